// A running player: keeps the wasm's side in step with its element, and keeps the page around it apart.

import styles from "wasm/player.css";
import { afterPaint, paintedOrHidden } from "./after-paint.js";
import { answer, expectReplies, isReadyMade } from "./answers.js";
import { once, onceEach, source, texts } from "./assets.js";
import { SETTINGS, fieldOf, isOn, languageOf, linkOf, panesOf } from "./attributes.js";
import { run, warmUp } from "./engine.js";
import { fileFields, parse, withField } from "./fragment.js";
import { Gate } from "./gate.js";
import { isEarly, start, startWhole, startWithMiddle, watch } from "./runtime.js";

/** @typedef {Awaited<ReturnType<typeof start>>} Runtime */
/**
 * @typedef {object} Setting
 * @property {ShadowRoot} root
 * @property {string} [link] Where another release's player left off, in place of what the element says.
 * @property {() => Promise<void>} onMissing Awaited when a file cannot be had. It may destroy this player.
 * @property {(link: string) => void} onBroken The player has stopped at that link, and cannot start again.
 */
/** @typedef {(element: HTMLElement, setting: Setting) => Mounted} Mount */

/** What only some pages load. @type {{ dress?: (element: HTMLElement, root: ShadowRoot, leaving: AbortSignal) => void }} */
export const extras = {};

export const styleSheet = once(() => new CSSStyleSheet().replace(styles));
/** A player does without these, so a failure is no reason to look for another release. */
const lateScript = onceEach(async (name) => import(await source.script(name)));
/** Text lighter than this, on Oklab's scale of 0 to 1, is on a dark page. */
const LIGHT_TEXT = 0.68;

/** A file that only the whole player can show. Its download must not compete with the first diagram. @param {string} name */
async function lateText(name) {
  await paintedOrHidden();
  return (await Promise.all([texts(name), startWhole()]))[0];
}

/** On Oklab's scale. The style sheet has the browser convert the colour, but Chromium 109 cannot, and gives RGB. @param {string} colour */
function lightness(colour) {
  const [first, green, blue] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  if (!colour.startsWith("rgb")) return first;
  const luminance = 0.21 * (first / 255) ** 2.2 + 0.72 * (green / 255) ** 2.2 + 0.07 * (blue / 255) ** 2.2;
  return Math.cbrt(luminance);
}

/** Loads what all players share. @returns {Promise<Mount>} */
export async function prepare() {
  const [sheet, runtime] = await Promise.all([styleSheet(), start()]);
  return (element, setting) => {
    setting.root.adoptedStyleSheets = [sheet];
    return new Mounted(element, setting, runtime);
  };
}

/** The same, for a page whose players have no ready-made traces. */
export async function prepareWithEngine() {
  warmUp("basic");
  return (await Promise.all([prepare(), startWithMiddle()]))[0];
}

export class Mounted {
  #element;
  #onMissing;
  #onBroken;
  #frame = document.createElement("div");
  /** It takes the page's text colour, and has a transition that tells when that changes. */
  #swatch = document.createElement("div");
  /** What stands in for the frame until that has a diagram. @type {Element | null} */
  #poster;
  #leaving = new AbortController();
  #resizing = new ResizeObserver(() => (this.handle.measure(), this.#chooseTheme()));
  #editing = new MutationObserver(() => linkOf(this.#element) !== this.#opened && this.follow("link"));
  #arriving = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#autoplay(), {
    rootMargin: "-15% 0px",
  });
  /** The link that the element last gave in full. */
  #opened;
  /** A link that is not drawn yet. @type {string | undefined} */
  #asked;
  #asking = new AbortController();
  #gate = new Gate();
  /** @type {import("./editor.js").Editor | undefined} */
  #editor;
  /** @type {import("./topics.js").Asker | undefined} */
  #asker;
  /** A wasm instance that has trapped can be asked nothing more. */
  #isAlive = true;
  /** An input method is at work in the text box, which must stay until that is over. */
  #isComposing = false;
  /** How often the stage has gone ahead of the panes beside it. */
  #drawings = 0;
  #announced = "";
  /** The link and program that were last drawn, since a failed player cannot be asked for them. */
  #drawn = { link: "", program: "" };

  /**
   * @param {HTMLElement} element
   * @param {Setting} setting
   * @param {Runtime} runtime
   */
  constructor(element, { root, link, onMissing, onBroken }, runtime) {
    const { signal } = this.#leaving;
    const hadFocus = root.activeElement !== null;
    this.#element = element;
    this.#onMissing = onMissing;
    this.#onBroken = onBroken;
    this.#opened = linkOf(element);
    this.#swatch.className = "swatch";
    this.#poster = root.querySelector(".poster");
    root.replaceChildren(this.#swatch, this.#poster ?? this.#frame);
    extras.dress?.(element, root, signal);
    expectReplies(element);
    this.handle = this.#attach(runtime, link ?? this.#opened, false);
    if (hadFocus) this.#frame.focus({ preventScroll: true });
    watch.addEventListener("restart", (event) => this.#recover(/** @type {CustomEvent<boolean>} */ (event).detail), {
      signal,
    });
    this.#swatch.addEventListener("transitionend", () => this.#chooseTheme(), { signal });
    this.#resizing.observe(element);
    this.#editing.observe(element, { childList: true, characterData: true, subtree: true });
    if (isOn(element, "autoplay")) this.follow("autoplay");
  }

  /** @type {(runtime: Runtime, link: string, hasCrashed: boolean) => import("wasm/strscope-player.js").Handle} */
  #attach({ Handle }, link, hasCrashed) {
    const [element, frame, { signal }] = [this.#element, document.createElement("div"), this.#leaving];
    Object.assign(frame, { className: `frame ${element.getAttribute("layout") ?? "compact"}`, tabIndex: -1 });
    this.#dropEditor();
    this.#frame.replaceWith(frame);
    [this.#frame, this.#asked] = [frame, link];
    this.#chooseTheme();
    this.#gate.guard(frame, signal);
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"]))
      frame.addEventListener(type, (event) => this.#keepKey(event), { signal });
    for (const type of /** @type {const} */ (["dragover", "drop"]))
      frame.addEventListener(type, (event) => this.#takeFiles(event), { signal });
    for (const type of ["compositionstart", "compositionend"])
      frame.addEventListener(type, () => (this.#isComposing = type === "compositionstart"), { signal });
    // What is typed during a download or a long run overtakes the link that was asked for.
    frame.addEventListener("input", () => (this.#asked = undefined), { signal });
    frame.addEventListener("focusin", ({ target }) => target instanceof HTMLTextAreaElement && warmUp("basic"), {
      signal,
    });
    /** @type {import("wasm/strscope-player.js").Host} */
    const host = {
      load: (name, isLate, done) =>
        void (isLate && !isEarly(name) ? lateText(name) : texts(name)).then(
          (text) => done(text) || texts.forget(name),
          () => this.#onMissing().finally(done),
        ),
      ask: (number, question, file) => {
        host.cancel();
        const asking = (this.#asking = new AbortController()).signal;
        // A reply that trapped would take away the controls whose events wait at the gate.
        // The player is in the middle of drawing when it calls, and cannot be told anything until that is over.
        /** @type {import("./answers.js").Deliver} */
        const deliver = (news) => queueMicrotask(() => this.#gate.queue(() => asking.aborted || news(handle)));
        answer({ number, question, file }, { deliver, onMissing: this.#onMissing }, asking);
        return isReadyMade(file);
      },
      // With no reason, the browser would make an exception for each keystroke.
      cancel: () => this.#asking.abort("cancelled"),
      changed: (hasStepped) => queueMicrotask(() => handle === this.handle && this.#announce(hasStepped)),
    };
    const handle = new Handle(frame, link, languageOf(element), this.#choosePanes(), host, hasCrashed);
    this.#isAlive = true;
    return handle;
  }

  /** @param {boolean} hasCrashed Otherwise the first part of the wasm was only not enough. */
  async #recover(hasCrashed) {
    this.#asking.abort();
    this.#isAlive = false;
    this.#asker?.destroy();
    this.#asker = undefined;
    const hadFocus = this.#frame.querySelector(".editor")?.matches(":focus-within");
    this.#frame.querySelectorAll("button, select, input").forEach((control) => control.setAttribute("disabled", ""));
    const runtime = await start().catch(() => undefined);
    if (this.#leaving.signal.aborted) return;
    const [link, typed] = [
      this.#asked ?? this.#drawn.link,
      this.#frame.querySelector("textarea")?.value ?? this.#drawn.program,
    ];
    const latest = !this.#drawn.link || typed === this.#drawn.program ? link : withField(link, "code", typed);
    if (!runtime) return this.#onBroken(latest);
    this.handle = this.#attach(runtime, latest, hasCrashed);
    if (hadFocus)
      this.#element.addEventListener("changed", () => this.#frame.querySelector("textarea")?.focus(), { once: true });
  }

  destroy() {
    this.#asking.abort();
    this.#leaving.abort();
    [this.#resizing, this.#editing, this.#arriving].forEach((observer) => observer.disconnect());
    this.#dropEditor();
    this.#asker?.destroy();
    if (this.#isAlive) this.handle.destroy();
    // Yew never takes its listeners off the frame, which would keep the element alive.
    this.#frame.remove();
  }

  /** @param {() => unknown} action */
  #order(action) {
    this.#gate.pass(() => this.#leaving.signal.aborted || action());
  }

  /** Resolves once anything may be asked of the player. @returns {Promise<void>} */
  complete() {
    return new Promise((resolve) => this.#gate.pass(resolve));
  }

  /** Takes up an attribute's new value. @param {string} name */
  follow(name) {
    if (name === "theme") this.#chooseTheme();
    else if (name === "autoplay" && isOn(this.#element, name)) this.#arriving.observe(this.#element);
    else this.#order(() => this.#takeUp(name));
  }

  /** @param {string} name */
  #takeUp(name) {
    const element = this.#element;
    if (SETTINGS.includes(name)) this.change(...fieldOf(element, name));
    else if (name === "link") this.#open((this.#opened = linkOf(element)));
    else if (name === "lang") this.handle.speak(languageOf(element));
    else if (name === "autoplay") this.handle.play(false);
    else this.handle.show(this.#choosePanes());
  }

  /** All that the player shows, with what the reader has typed. The page chooses the language. */
  link() {
    const link = withField(this.#asked ?? this.handle.link() ?? linkOf(this.#element), "lang");
    const files = "kept" in parse(link) && this.handle.files_link();
    if (!files) return link;
    // An embed stores nothing, so files that are too large for an address must go along.
    return withField(link, "kept") + fileFields(files);
  }

  /** Changes one field of the link, and keeps what the reader has typed. @type {(field: string, value?: string) => void} */
  change(field, value) {
    this.#open(withField(this.link(), field, value));
  }

  /** @param {string} link */
  #open(link) {
    this.handle.open((this.#asked = link));
  }

  /** @returns {import("../packages/embed.js").Position} */
  position() {
    const [place, steps] = [this.handle.place() ?? "", this.handle.stops()];
    return {
      step: Math.min(steps, this.handle.stop() + 1),
      steps,
      line: parseInt(place) || 0,
      place,
      caption: this.handle.caption() ?? "",
    };
  }

  /** @param {boolean} hasStepped */
  #announce(hasStepped) {
    if (this.#leaving.signal.aborted) return;
    const link = this.handle.link();
    // Whoever keeps the reader's text must not have to wait for a download or a long run.
    this.#drawn = { link: link ?? this.#opened, program: this.handle.program() ?? "" };
    this.#element.dispatchEvent(new CustomEvent("changed", { detail: link }));
    if (this.#editor && !this.#editor.box) this.#dropEditor();
    this.#editor?.follow();
    this.#asker?.follow();
    if (this.handle.lags()) this.#catchUpSoon();
    else this.#editor?.mark();
    if (this.handle.busy()) return;
    if (this.#poster) this.#replacePoster();
    if (!this.#editor) afterPaint(() => this.#loadEditor().catch(() => {}));
    if (!this.#asker) afterPaint(() => this.#loadAsker().catch(() => {}));
    const [detail, before] = [this.position(), this.#announced];
    [this.#asked, this.#announced] = [undefined, JSON.stringify(detail)];
    this.#element.dispatchEvent(new CustomEvent("drawn", { detail: { hasStepped } }));
    if (this.#announced !== before) this.#element.dispatchEvent(new CustomEvent("step", { detail, bubbles: true }));
  }

  #replacePoster() {
    this.#poster?.replaceWith(this.#frame);
    this.#poster = null;
    this.handle.measure();
  }

  /** A step is painted first, and the panes beside the stage follow. */
  #catchUpSoon() {
    const own = ++this.#drawings;
    afterPaint(() => own === this.#drawings && this.catchUp());
  }

  catchUp() {
    if (this.#isAlive && !this.#leaving.signal.aborted) this.handle.catch_up();
  }

  /** Until the editor has come, and if it never does, the text box does its work. */
  async #loadEditor() {
    await startWhole();
    if (this.#editor || !this.#frame.querySelector("textarea")) return;
    /** @type {typeof import("./editor.js")} */
    const { Editor } = await lateScript("editor.js");
    const box = this.#frame.querySelector("textarea");
    if (this.#editor || !box || !this.#isAlive || this.#isComposing || this.#leaving.signal.aborted) return;
    this.#editor = new Editor(box, this.handle);
    this.handle.show(this.#choosePanes());
  }

  async #loadAsker() {
    await startWhole();
    /** @type {typeof import("./topics.js")} */
    const { Asker } = await lateScript("topics.js");
    if (this.#isAlive && !this.#leaving.signal.aborted) this.#asker ??= new Asker(this.#frame, this.handle, run);
  }

  #dropEditor() {
    this.#editor?.destroy();
    this.#editor = undefined;
  }

  /** Acts on a short-cut. @param {KeyboardEvent} event */
  takeKey(event) {
    if (!this.#isAlive || !this.handle.takes(event)) return;
    event.preventDefault();
    this.#order(() => this.handle.press(event.key));
  }

  /** The page cannot see that a text box has the focus, and would take typing for its own short-cuts. @param {KeyboardEvent} event */
  #keepKey(event) {
    if (event.type === "keydown") this.takeKey(event);
    const isInControl =
      event.target !== this.#frame && !["Tab", "Escape"].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (event.defaultPrevented || isInControl) event.stopPropagation();
  }

  /** @param {DragEvent} event */
  #takeFiles(event) {
    if (!event.dataTransfer?.types.includes("Files") || !this.#frame.querySelector(".settings")) return;
    event.preventDefault();
    const files = event.type === "drop" ? [...event.dataTransfer.files] : [];
    this.#order(() => files.forEach((file) => this.handle.take(file)));
  }

  /** Gives the panes to show, and tells the style sheet what it cannot find out without `:has()`. */
  #choosePanes() {
    const panes = panesOf(this.#element);
    for (const pane of ["settings", "brief", "lesson", "editable"])
      this.#frame.classList.toggle(`has-${pane}`, panes.split(" ").includes(pane));
    return this.#editor && panes.includes("editable") ? `${panes} rich` : panes;
  }

  #chooseTheme() {
    const asked = this.#element.getAttribute("theme")?.trim().toLowerCase();
    const isDark =
      asked === "dark" || (asked !== "light" && lightness(getComputedStyle(this.#swatch).color) > LIGHT_TEXT);
    this.#frame.classList.toggle("dark", isDark);
    this.#frame.style.colorScheme = isDark ? "dark" : "light";
  }

  #autoplay() {
    this.#arriving.disconnect();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const { signal } = this.#leaving;
    const play = () =>
      this.#order(() => {
        if (this.handle.busy()) this.#element.addEventListener("drawn", play, { once: true, signal });
        else if (isOn(this.#element, "autoplay")) this.handle.play(true);
      });
    play();
  }
}
