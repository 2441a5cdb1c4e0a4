// Where the reader is in a page. The browser cannot restore that, since a page grows as its players load.

/** One of the page's parts, and how far its top is below the window's. @typedef {{ part: number, top: number }} Scroll */

let holding = new AbortController();
/** The place that is being held, and how the page stood when it was last put there.
 * @type {{ content: HTMLElement, scroll: Scroll, y: number, height: number } | undefined} */
let held;

/** A page that has changed its height may have scrolled by itself, so that is not the reader's doing. */
const hasReaderLeft = () => Boolean(held && scrollY !== held.y && held.content.offsetHeight === held.height);

/** @param {HTMLElement} content @returns {Scroll | undefined} */
export function scrollIn(content) {
  // A page that is still growing has other parts in view than it will have.
  if (held?.content === content && !hasReaderLeft()) return held.scroll;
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
  const hold = () => {
    const box = content.children[scroll.part]?.getBoundingClientRect();
    if (box?.height) scrollBy({ top: box.top - scroll.top, behavior: "instant" });
    held = { content, scroll, y: scrollY, height: content.offsetHeight };
  };
  const growing = new ResizeObserver(hold);
  growing.observe(content);
  // The browser would hold a place of its own choosing, and that would look like the reader's scrolling.
  content.style.overflowAnchor = "none";
  hold();
  signal.onabort = () => {
    growing.disconnect();
    content.style.overflowAnchor = "";
    held = undefined;
  };
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, () => holding.abort(), { signal, capture: true, passive: true });
  addEventListener("scroll", () => hasReaderLeft() && holding.abort(), { signal });
}
