// A running player: keeps the wasm's side in step with its element, and keeps the page around it apart.

import { fetchText, once } from "./assets.js";
import { SETTINGS, fieldOf, isOn, languageOf, linkOf, panesOf } from "./attributes.js";
import { withField } from "./fragment.js";
import { load, start } from "./runtime.js";

const styles = once(async () => new CSSStyleSheet().replace(await fetchText("player.css")));
/** Text lighter than this, on Oklab's scale of 0 to 1, is on a dark page. */
const LIGHT_TEXT = 0.68;

/** Loads what all players share. @returns {Promise<(element: HTMLElement, root: ShadowRoot) => Mounted>} */
export async function prepare() {
  const [sheet, { Handle }] = await Promise.all([styles(), start()]);
  return (element, root) => {
    root.adoptedStyleSheets = [sheet];
    return new Mounted(element, root, Handle);
  };
}

export class Mounted {
  #element;
  #frame = document.createElement("div");
  /** It takes the page's text colour, and has a transition that tells when that changes. */
  #swatch = document.createElement("div");
  #leaving = new AbortController();
  #resizing = new ResizeObserver(() => (this.handle.measure(), this.#chooseTheme()));
  #editing = new MutationObserver(() => linkOf(this.#element) !== this.#opened && this.follow("link"));
  #arriving = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#autoplay(), { rootMargin: "-15% 0px" });
  /** The link that the element last gave in full. */
  #opened;
  /** A link that is not drawn yet. @type {string | undefined} */
  #asked;
  #announced = "";

  /**
   * @param {HTMLElement} element
   * @param {ShadowRoot} root
   * @param {typeof import("./strscope-web.js").Handle} Handle
   */
  constructor(element, root, Handle) {
    const { signal } = this.#leaving;
    this.#element = element;
    this.#swatch.className = "swatch";
    Object.assign(this.#frame, { className: `frame ${element.getAttribute("layout") ?? "compact"}`, tabIndex: -1 });
    const hadFocus = root.activeElement !== null;
    root.replaceChildren(this.#swatch, this.#frame);
    if (hadFocus) this.#frame.focus({ preventScroll: true });
    this.#opened = this.#asked = linkOf(element);
    // The player is in the middle of drawing when it calls, and cannot be asked anything until that is over.
    const changed = (/** @type {boolean} */ hasStepped) => queueMicrotask(() => this.#announce(hasStepped));
    this.handle = new Handle(this.#frame, this.#opened, languageOf(element), panesOf(element), { load, changed });
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
      this.#frame.addEventListener(type, (event) => this.#takeKey(event), { signal });
    }
    this.#swatch.addEventListener("transitionend", () => this.#chooseTheme(), { signal });
    this.#resizing.observe(element);
    this.#editing.observe(element, { childList: true, characterData: true, subtree: true });
    this.follow("theme");
    if (isOn(element, "autoplay")) this.follow("autoplay");
  }

  destroy() {
    this.#leaving.abort();
    [this.#resizing, this.#editing, this.#arriving].forEach((observer) => observer.disconnect());
    this.handle.destroy();
    // Yew never takes its listeners off the frame, which would keep the element alive.
    this.#frame.remove();
  }

  /** Takes up an attribute's new value. @param {string} name */
  follow(name) {
    const element = this.#element;
    if (SETTINGS.includes(name)) this.change(...fieldOf(element, name));
    else if (name === "link") this.#open((this.#opened = linkOf(element)));
    else if (name === "lang") this.handle.speak(languageOf(element));
    else if (name === "theme") this.#chooseTheme();
    else if (name !== "autoplay") this.handle.show(panesOf(element));
    else if (isOn(element, name)) this.#arriving.observe(element);
    else this.handle.play(false);
  }

  /** Changes one field of the link, and keeps what the reader has typed. @type {(field: string, value?: string) => void} */
  change(field, value) {
    const current = this.#asked ?? this.handle.link() ?? linkOf(this.#element);
    this.#open(withField(withField(current, "lang"), field, value));
  }

  /** @param {string} link */
  #open(link) {
    this.handle.open((this.#asked = link));
  }

  /** @returns {import("../package/embed.js").Position} */
  position() {
    const [place, steps] = [this.handle.place() ?? "", this.handle.stops()];
    return { step: Math.min(steps, this.handle.stop() + 1), steps, line: parseInt(place) || 0, place, caption: this.handle.caption() ?? "" };
  }

  /** @param {boolean} hasStepped */
  #announce(hasStepped) {
    if (this.#leaving.signal.aborted || this.handle.busy()) return;
    const [detail, before] = [this.position(), this.#announced];
    [this.#asked, this.#announced] = [undefined, JSON.stringify(detail)];
    this.#element.dispatchEvent(new CustomEvent("drawn", { detail: { hasStepped } }));
    if (this.#announced !== before) this.#element.dispatchEvent(new CustomEvent("step", { detail, bubbles: true }));
  }

  /** The page cannot see that a text box has the focus, and would take typing for its own short-cuts. @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.type === "keydown") this.handle.key(event);
    const isInControl = event.target !== this.#frame && !["Tab", "Escape"].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (event.defaultPrevented || isInControl) event.stopPropagation();
  }

  #chooseTheme() {
    const asked = this.#element.getAttribute("theme")?.trim().toLowerCase();
    const isPageDark = () => Number(getComputedStyle(this.#swatch).color.match(/[\d.]+/)) > LIGHT_TEXT;
    this.#frame.style.colorScheme = asked === "dark" || (asked !== "light" && isPageDark()) ? "dark" : "light";
  }

  #autoplay() {
    this.#arriving.disconnect();
    const play = () => isOn(this.#element, "autoplay") && this.handle.play(true);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (this.handle.busy()) this.#element.addEventListener("drawn", play, { once: true, signal: this.#leaving.signal });
    else play();
  }
}
