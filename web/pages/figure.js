// Makes a figure of a player: one height, a word to its author about what is missing, and a second player beside it.

import { once, sheetOf } from "./assets.js";
import { languageOf, linkOf } from "./attributes.js";
import { encodedValues, parse, withField } from "./fragment.js";
import { extras } from "./mounted.js";

/** @import { StrScope } from "./element.js" */

/** Below this width two players take turns, and do not stand side by side. */
const WIDE = 640;
/** A machine's settings go together, and blocks and captions belong to one trace. */
const [OF_A_MACHINE, OF_A_TRACE] = [
  ["terminal", "locale", "utf8"],
  ["blocks", "caption", "at", "loop"],
];
const FRAMING = ["from", "to", "setup", "blocks", "caption", "loop"];

const styles = once(() => sheetOf("figure.css"));

/** `link`, with the fields of `beside` in place of its own. @type {(link: string, beside: string) => string} */
function besideLink(link, beside) {
  const named = Object.keys(parse(beside));
  const dropped = [...named, ...OF_A_TRACE, ...(named.includes("platform") ? OF_A_MACHINE : [])];
  const kept = dropped.reduce((rest, name) => withField(rest, name), link);
  return kept + named.flatMap((name) => encodedValues(beside, name).map((value) => `&${name}=${value}`)).join("");
}

class Figure {
  #element;
  #root;
  #sheet;
  #isWanted;
  #opener = Object.assign(document.createElement("a"), { className: "open", target: "_blank", rel: "noopener" });
  #sides = Object.assign(document.createElement("div"), { className: "sides" });
  /** @type {StrScope | undefined} */
  #second;
  /** The stage's room changes when the program or the terminal comes, and the element's does not. */
  #resizing = new ResizeObserver(() => this.#resize());
  /** @type {Element | null} */
  #stage = null;
  #warned = "";

  /**
   * @param {StrScope} element
   * @param {{ root: ShadowRoot, sheet: CSSStyleSheet, signal: AbortSignal, isWanted: (element: Element) => boolean }} setting
   */
  constructor(element, { root, sheet, signal, isWanted }) {
    this.#element = element;
    this.#root = root;
    this.#sheet = sheet;
    this.#isWanted = isWanted;
    const changing = new MutationObserver(() => this.#follow());
    changing.observe(element, { attributes: true });
    element.addEventListener("changed", () => this.#dress(), { signal });
    element.addEventListener("drawn", () => (this.#warn(), this.#lead(element, this.#second)), { signal });
    signal.addEventListener("abort", () => [changing, this.#resizing].forEach((observer) => observer.disconnect()));
    this.#resizing.observe(element);
    this.#follow();
  }

  #follow() {
    const [element, root, isFigure] = [this.#element, this.#root, this.#isWanted(this.#element)];
    const others = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    root.adoptedStyleSheets = isFigure ? [...others, this.#sheet] : others;
    const beside = isFigure && element.getAttribute("beside")?.trim();
    if (!isFigure) this.#opener.remove();
    if (!beside) {
      [this.#second, this.#sides].forEach((part) => part?.remove());
      this.#second = undefined;
      return;
    }
    const second = (this.#second ??= this.#addSecond());
    const [link, theme, panes] = [
      besideLink(linkOf(element), beside),
      ...["theme", "panes"].map((name) => element.getAttribute(name)),
    ];
    // With another link it starts afresh, and must catch up.
    if (link !== second.getAttribute("link")) this.#stops.delete(second);
    for (const [name, value] of Object.entries({ link, theme, panes, lang: languageOf(element) })) {
      if (value === null) second.removeAttribute(name);
      else if (value !== second.getAttribute(name)) second.setAttribute(name, value);
    }
    this.#resize();
  }

  #addSecond() {
    const second = /** @type {StrScope} */ (document.createElement("str-scope"));
    second.setAttribute("layout", "compact figure");
    second.addEventListener("drawn", () => {
      this.#nameSides();
      if (this.#stops.has(second)) this.#lead(second, this.#element);
      else this.#bring(second, this.#element.handle?.stop() ?? 0);
    });
    const turn = (/** @type {number} */ side) =>
      Object.assign(document.createElement("button"), {
        type: "button",
        textContent: "AB"[side],
        onclick: () => this.#show(side),
      });
    this.#sides.replaceChildren(turn(0), turn(1));
    this.#show(0);
    this.#root.prepend(this.#sides);
    this.#root.append(second);
    queueMicrotask(() => second.start());
    return second;
  }

  /** @param {number} side */
  #show(side) {
    this.#sides.dataset.shown = String(side);
    [...this.#sides.children].forEach((turn, index) => turn.setAttribute("aria-pressed", String(index === side)));
  }

  #nameSides() {
    for (const [side, root] of [this.#root, this.#second?.shadowRoot].entries()) {
      const name = root?.querySelector(".fixed-settings")?.textContent;
      if (name && this.#sides.children[side]) this.#sides.children[side].textContent = name;
    }
  }

  /** The stop that each side was last seen at. @type {Map<StrScope, number>} */
  #stops = new Map();

  /** A step on one side takes the other to the same step, or to its last. @type {(own: StrScope, other?: StrScope) => void} */
  #lead(own, other) {
    const [stop, before] = [own.handle?.stop() ?? 0, this.#stops.get(own)];
    this.#stops.set(own, stop);
    if (other && before !== stop) this.#bring(other, stop);
  }

  /** @type {(side: StrScope, stop: number) => void} */
  #bring(side, stop) {
    if (!side.handle || side.handle.busy()) return;
    const wanted = Math.max(0, Math.min(stop, side.handle.stops() - 1));
    this.#stops.set(side, wanted);
    if (wanted !== side.handle.stop()) side.handle.seek(wanted);
  }

  #resize() {
    this.#sides.classList.toggle("in-turn", this.#element.clientWidth < WIDE);
    if (this.#stage?.isConnected) this.#element.handle?.measure();
  }

  #dress() {
    const [root, link] = [this.#root, this.#element.handle?.link()];
    if (!this.#isWanted(this.#element)) return;
    const fields = parse(link ?? "");
    root.querySelector(".frame")?.classList.toggle("bounded", "from" in fields || "to" in fields);
    const stage = root.querySelector("figure");
    if (stage !== this.#stage) {
      if (this.#stage) this.#resizing.unobserve(this.#stage);
      if ((this.#stage = stage)) this.#resizing.observe(stage);
    }
    this.#keepInView(".editor", ".at-work, .faulty");
    this.#keepInView(".terminal pre", "span:last-child");
    this.#nameSides();
    this.#offerToOpen(link);
  }

  /** Scrolls only the box, and never the page. @type {(box: string, wanted: string) => void} */
  #keepInView(box, wanted) {
    const outer = this.#root.querySelector(box);
    if (!(outer instanceof HTMLElement)) return;
    const inner = outer.querySelector(wanted);
    if (outer.scrollHeight > outer.clientHeight) outer.tabIndex = 0;
    if (inner) outer.scrollTop += inner.getBoundingClientRect().bottom - outer.getBoundingClientRect().bottom;
  }

  /** @param {string | undefined} link */
  #offerToOpen(link) {
    const site = import.meta.url.startsWith("http") && new URL("../embed.html", import.meta.url).href;
    // It stands beside the settings, and one side of a pair has no room for it.
    const isAlone = !this.#second && !(this.#element.getRootNode() instanceof ShadowRoot);
    const isOffered = Boolean(site && isAlone && this.#root.querySelector(".program"));
    this.#root.querySelector(".frame")?.classList.toggle("openable", isOffered);
    if (!isOffered || !link) return this.#opener.remove();
    const whole = FRAMING.reduce((rest, name) => withField(rest, name), link);
    // An embed has no catalogue but the player's own.
    this.#opener.textContent = parse(link).lang === "zh-CN" ? "打开 ↗" : "Open ↗";
    this.#opener.href =
      site + withField(withField(whole, "editable", "1"), "panes", "settings diagram controls terminal stack code");
    if (!this.#opener.isConnected) this.#root.append(this.#opener);
  }

  async #warn() {
    const link = linkOf(this.#element);
    if (link === this.#warned || !["at", ...FRAMING].some((name) => name in parse(link))) return;
    this.#warned = link;
    const lacking = (await this.#element.settled()).misplaced(link);
    if (lacking.length)
      console.warn(`strscope: the steps of this figure do not have ${lacking.join(", ")}`, this.#element);
  }
}

/** From now on, the players that `isWanted` picks are figures. @param {(element: Element) => boolean} isWanted */
export async function allowFigures(isWanted) {
  const sheet = await styles();
  const isAsked = (/** @type {Element} */ element) =>
    element.getAttribute("layout")?.includes("figure") ?? isWanted(element);
  extras.dress = (element, root, signal) =>
    new Figure(/** @type {StrScope} */ (element), { root, sheet, signal, isWanted: isAsked });
}
