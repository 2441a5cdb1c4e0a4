// Where the reader is in a page. The browser cannot restore that, since a page grows as its players load.

/** One of the page's parts, and how far its top is below the window's. @typedef {{ part: number, top: number }} Scroll */

let holding = new AbortController();
/** The place that is being held. @type {{ content: HTMLElement, scroll: Scroll, y: number } | undefined} */
let kept;

/** @param {HTMLElement} content @returns {Scroll | undefined} */
export function scrollIn(content) {
  // A page that is still growing has other parts in view than it will have.
  if (kept?.content === content && kept.y === scrollY) return kept.scroll;
  const boxes = [...content.children].map((child) => child.getBoundingClientRect());
  // An edge that is in view is best: a player far above it may not load again, and so be shorter.
  const inView = boxes.findIndex((box) => box.height > 0 && box.top >= 0 && box.top < innerHeight);
  const part = inView >= 0 ? inView : boxes.findIndex((box) => box.bottom > 0);
  return scrollY > 0 && part >= 0 ? { part, top: boxes[part].top } : undefined;
}

/** Scrolls back to where the reader was, or else to the top, and stays there until the reader acts. @type {(content: HTMLElement, scroll?: Scroll) => void} */
export function restoreScroll(content, scroll) {
  holding.abort();
  scrollTo({ top: 0, behavior: "instant" });
  if (!scroll) return;
  const { signal } = (holding = new AbortController());
  let held = { y: 0, height: 0 };
  const hold = () => {
    const box = content.children[scroll.part]?.getBoundingClientRect();
    if (box?.height) scrollBy({ top: box.top - scroll.top, behavior: "instant" });
    held = { y: scrollY, height: content.offsetHeight };
    kept = { content, scroll, y: scrollY };
  };
  const growing = new ResizeObserver(hold);
  growing.observe(content);
  hold();
  signal.onabort = () => (growing.disconnect(), (kept = undefined));
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => holding.abort(), { signal, capture: true });
  // A page that has changed its height may have scrolled by itself.
  const isReaders = () => scrollY !== held.y && content.offsetHeight === held.height;
  addEventListener("scroll", () => isReaders() && holding.abort(), { signal });
}
