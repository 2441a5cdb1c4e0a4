// Lets the reader ask about a cell of the diagram: by resting the pointer on it, by a tap, or with the keyboard.
//
// For the keyboard and for screen readers, the cells are a list box whose one option is the cell that is asked about.

import styles from "wasm/topics.css";
import { card, parseTopics } from "./topic-card.js";
import { centreOf, neighbourOf, topicAt } from "./topic-places.js";

/** @import { Topic, Topics } from "./topic-card.js" */
/** @import { Point } from "./topic-places.js" */

/** A pointer that only crosses the diagram asks nothing. */
const REST_MILLISECONDS = 300;
/** Between a cell and its card. */
const GAP = 6;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Asker {
  #frame;
  #handle;
  #run;
  #list = Object.assign(document.createElement("div"), { className: "topics", tabIndex: 0 });
  #leaving = new AbortController();
  /** Those of the diagram as it stands, once anything has been asked. @type {Promise<Topics | undefined> | undefined} */
  #topics;
  /** The place on the diagram that is asked about. It stays while the steps change beneath it. @type {Point | undefined} */
  #place;
  /** @type {Topic | undefined} */
  #shown;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;
  #cards = 0;

  /**
   * @param {HTMLElement} frame
   * @param {import("wasm/strscope-player.js").Handle} handle
   * @param {typeof import("./engine.js").run} run Only the engine knows the names of characters.
   */
  constructor(frame, handle, run) {
    this.#frame = frame;
    this.#handle = handle;
    this.#run = run;
    const [list, listening] = [this.#list, { signal: this.#leaving.signal }];
    list.setAttribute("role", "listbox");
    list.addEventListener("focus", () => this.#ask([0, 0]));
    list.addEventListener("blur", () => this.#close());
    list.addEventListener("keydown", (event) => this.#takeKey(event));
    frame.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#hover(event), listening);
    frame.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#hover(event), listening);
    frame.addEventListener("pointerup", (event) => this.#tap(event), listening);
    // A double click on a cell would select its neighbour's text.
    frame.addEventListener(
      "mousedown",
      (event) => event.detail > 1 && this.#placeOf(event) && event.preventDefault(),
      listening,
    );
    const anywhere = { ...listening, capture: true };
    addEventListener("pointerdown", (event) => event.composedPath().includes(frame) || this.#close(), anywhere);
    addEventListener("keydown", (event) => event.key === "Escape" && !this.#hasFocus() && this.#close(), anywhere);
    this.follow();
  }

  destroy() {
    this.#leaving.abort();
    this.#close();
    this.#list.remove();
  }

  /** The player has drawn something. */
  follow() {
    const figure = this.#frame.querySelector("figure");
    const label = figure?.dataset.cells ?? "";
    if (figure && this.#list.parentNode !== figure) this.#joinFigure(figure);
    if (this.#list.getAttribute("aria-label") !== label) this.#list.setAttribute("aria-label", label);
    this.#topics = undefined;
    if (this.#place) requestAnimationFrame(() => this.#place && this.#ask(this.#place));
  }

  /** @param {HTMLElement} figure */
  #joinFigure(figure) {
    const root = /** @type {ShadowRoot} */ (figure.getRootNode());
    if (!root.adoptedStyleSheets?.includes(sheet)) root.adoptedStyleSheets?.push(sheet);
    figure.append(this.#list);
  }

  #hasFocus() {
    return this.#list.matches(":focus");
  }

  /** Where on the diagram an event is, unless that is elsewhere or on a button. @type {(event: MouseEvent) => Point | undefined} */
  #placeOf({ target, clientX, clientY }) {
    const isOnDiagram = target instanceof Element && target.closest("figure") && !target.closest("[role=button]");
    const diagram = /** @type {SVGSVGElement | null} */ (isOnDiagram && this.#frame.querySelector(".diagram"));
    if (!diagram) return undefined;
    // A slide is magnified.
    const { left, top, width } = diagram.getBoundingClientRect();
    const scale = diagram.width.baseVal.value / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (this.#hasFocus()) return;
    const place = this.#placeOf(event);
    clearTimeout(this.#resting);
    if (!place) this.#close();
    else if (this.#shown) this.#ask(place);
    else this.#resting = setTimeout(() => this.#ask(place), REST_MILLISECONDS);
  }

  /** A finger cannot leave a cell, so it closes a card by tapping that cell again. @param {PointerEvent} event */
  #tap(event) {
    const place = this.#placeOf(event);
    const isAgain = place && this.#shown && event.pointerType === "touch" && topicAt([this.#shown], place);
    if (place && !isAgain) this.#ask(place);
    else this.#close();
  }

  /** @param {KeyboardEvent} event */
  async #takeKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !/^(Arrow.*|Home|End|Escape)$/.test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Escape") return this.#frame.focus({ preventScroll: true });
    const { all = [] } = (await this.#load()) ?? {};
    const current = this.#place && (topicAt(all, this.#place) ?? all[0]);
    if (current) this.#ask(centreOf(neighbourOf(all, current, key)));
  }

  #load() {
    return (this.#topics ??= new Promise((resolve) => this.#handle.topics((rows) => resolve(parseTopics(rows)))));
  }

  /** @param {Point} place */
  async #ask(place) {
    this.#place = place;
    const loading = this.#load();
    const topics = await loading;
    if (place !== this.#place || loading !== this.#topics) return;
    // The words could not be had, or there is no diagram. The next question tries again.
    if (!topics) {
      this.#topics = undefined;
      return this.#clear();
    }
    const fallback = this.#hasFocus() ? (topics.all[0] ?? topics.none) : undefined;
    const topic = topicAt(topics.all, place) ?? fallback;
    if (topic?.row !== this.#shown?.row) this.#show(topic, topics);
  }

  #close() {
    clearTimeout(this.#resting);
    this.#place = undefined;
    if (this.#shown) this.#clear();
  }

  #clear() {
    this.#shown = undefined;
    this.#list.replaceChildren();
    this.#list.removeAttribute("aria-activedescendant");
  }

  /** @type {(topic: Topic | undefined, topics: Topics) => void} */
  #show(topic, { all, keys }) {
    if (!topic) return this.#clear();
    const [x, y, width, height] = (this.#shown = topic).box;
    const ring = Object.assign(document.createElement("div"), { className: "ring" });
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    const option = card(
      topic,
      this.#hasFocus() ? keys : "",
      (ch) => this.#run({ name: ch }),
      () => this.#fit(option),
    );
    // A screen reader speaks when the id changes.
    option.id = `topic-${++this.#cards}`;
    const position = { "aria-posinset": all.indexOf(topic) + 1 || 1, "aria-setsize": all.length || 1 };
    for (const [name, value] of Object.entries({ role: "option", "aria-selected": true, ...position }))
      option.setAttribute(name, String(value));
    this.#list.replaceChildren(ring, option);
    this.#list.setAttribute("aria-activedescendant", option.id);
    if (this.#hasFocus()) ring.scrollIntoView({ block: "nearest" });
    this.#fit(option);
  }

  /** Puts a card below its cell if that hides no control and can be seen, and else where more of it can. @param {HTMLElement} option */
  #fit(option) {
    const [figure, ring] = [this.#list.parentElement, option.previousElementSibling];
    if (!figure || !ring || !this.#shown) return;
    const [x, y, width, height] = this.#shown.box;
    const bounds = figure.matches(".overfull") ? figure : this.#frame;
    const [cell, own, stage, outer] = [ring, option, figure, bounds].map((one) => one.getBoundingClientRect());
    const [above, below] = [cell.top - Math.max(0, outer.top), Math.min(innerHeight, outer.bottom) - cell.bottom];
    const fitsBelow = Math.min(below, stage.bottom - cell.bottom) >= own.height + GAP;
    const isBelow = fitsBelow || (above < own.height + GAP && below > above);
    const left = Math.min(x + (width - option.offsetWidth) / 2, figure.clientWidth - option.offsetWidth);
    option.style.left = `${Math.max(0, left)}px`;
    // With too little room on either side, it covers some of its cell and stays whole.
    const spare = (((isBelow ? below : above) - own.height) * option.offsetHeight) / own.height;
    const distance = Math.min(GAP, Math.floor(spare));
    option.style.top = `${isBelow ? y + height + distance : y - option.offsetHeight - distance}px`;
  }
}
