// `<str-scope>`: one player, which starts when it nears the viewport. It is part of embed.js, and so imports nothing.

/** @import { Mount, Mounted } from "./mounted.js" */
/**
 * @typedef {object} Prepared
 * @property {Mount} mount
 * @property {() => Promise<Prepared | undefined>} [successor] The release that has replaced this one, if one has.
 */

/**
 * Where players come from, which main.js or embed.js says. An `obstacle` is a failure that trying again would not mend.
 * `reserve` gives the style that keeps room for a player until it comes.
 * @type {{ prepare: (element: Element) => Promise<Prepared>, obstacle?: string, reserve?: (element: Element) => string }}
 */
export const loader = { prepare: () => Promise.reject(new Error("no loader is set")) };

const PLAIN = ":host{display:block}:host([hidden]){display:none}p,button{margin:14px 14px 0}";

const waiting = new IntersectionObserver(
  (entries) =>
    entries.forEach(({ target, isIntersecting }) => isIntersecting && /** @type {StrScope} */ (target).start()),
  { rootMargin: "400px" },
);

export class StrScope extends HTMLElement {
  static observedAttributes =
    "link python platform at detail mode terminal locale utf8 saved bom eol prologue from to setup blocks loop lang panes editable theme autoplay".split(
      " ",
    );

  #root = this.attachShadow({ mode: "open" });
  /** @type {Mounted | undefined} */
  #mounted;
  /** @type {Promise<void> | undefined} */
  #starting;

  /** Where a player left off that could not go on. @type {string | undefined} */
  #interrupted;

  connectedCallback() {
    this.#showCode("Loading… 正在加载…");
    waiting.observe(this);
  }

  disconnectedCallback() {
    waiting.unobserve(this);
    this.#mounted?.destroy();
    this.#mounted = undefined;
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    this.#mounted?.follow(name);
  }

  /** @param {string} otherwise What to show for an element that has only a link. */
  #showCode(otherwise) {
    // A browser that is too old for this must still show the code.
    if (this.#root.adoptedStyleSheets) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(PLAIN + (loader.reserve?.(this) ?? ""));
      this.#root.adoptedStyleSheets = [sheet];
    }
    // Tab must not pass over a player just because it has not started.
    const slot = Object.assign(document.createElement("slot"), { tabIndex: 0, onfocus: () => this.start() });
    slot.style.cssText = "display: block; white-space: pre-wrap; font-family: monospace";
    if (otherwise) slot.append(Object.assign(document.createElement("p"), { textContent: otherwise }));
    this.#root.textContent = "";
    this.#root.append(slot);
  }

  /** Loads the player now, wherever it is. */
  start() {
    waiting.unobserve(this);
    return (this.#starting ??= this.#mount().finally(() => (this.#starting = undefined)));
  }

  async #mount() {
    if (loader.obstacle) return this.#showFailure();
    try {
      const prepared = await loader.prepare(this);
      if (this.isConnected && !this.#mounted) this.#run(prepared, this.#interrupted);
    } catch {
      this.#showFailure();
    }
  }

  /** @type {(prepared: Prepared, link?: string) => void} */
  #run({ mount, successor }, link) {
    const onMissing = async () => {
      const next = await successor?.();
      if (!next || this.#mounted !== mounted) return;
      this.#run(next, mounted.link());
      mounted.destroy();
    };
    const onBroken = (/** @type {string} */ latest) => {
      mounted.destroy();
      [this.#mounted, this.#interrupted] = [undefined, latest];
      this.#showFailure();
    };
    const mounted = mount(this, { root: this.#root, link, onMissing, onBroken });
    this.#interrupted = undefined;
    this.#mounted = mounted;
  }

  /** No catalogue has loaded to take these words from. */
  #showFailure() {
    // Coming into view must not try again, and take the button from under the pointer.
    waiting.unobserve(this);
    const [message, retry] = [document.createElement("p"), document.createElement("button")];
    message.setAttribute("role", "alert");
    message.textContent = loader.obstacle ?? "The player could not be loaded. 播放器加载失败。";
    Object.assign(retry, { type: "button", textContent: "Try again · 重试", onclick: () => this.start() });
    this.#showCode("");
    this.#root.append(message, loader.obstacle ? "" : retry);
  }

  /** The wasm's side of the player, while it is running. It is for the site's own pages. */
  get handle() {
    return this.#mounted?.handle;
  }

  /** Starts the player if need be, and waits until it shows all that it has been asked to. */
  async settled() {
    return (await this.#whole()).handle;
  }

  /** Whoever waits for this may go on to ask anything of the player. */
  async #whole() {
    await (await this.#ready()).complete();
    return this.#ready();
  }

  async #ready() {
    if (!this.#mounted) this.start();
    for (;;) {
      this.#mounted?.catchUp();
      if (this.#mounted && !this.#mounted.handle.busy()) return this.#mounted;
      await new Promise((done) => this.addEventListener("drawn", done, { once: true }));
    }
  }

  /** @param {(mounted: Mounted) => void} action */
  async #drive(action) {
    action(await this.#whole());
    return (await this.#ready()).position();
  }

  /** @param {string | number} place */
  goTo(place) {
    return this.#drive((mounted) => mounted.change("at", String(place)));
  }

  next() {
    return this.#drive(({ handle }) => handle.step(true));
  }

  back() {
    return this.#drive(({ handle }) => handle.step(false));
  }

  play() {
    return this.#drive(({ handle }) => handle.play(true));
  }

  pause() {
    return this.#drive(({ handle }) => handle.play(false));
  }

  /** For a page that gives the player its own keys. @param {KeyboardEvent} event */
  takeKey(event) {
    this.#mounted?.takeKey(event);
  }
}

/** A page that lists several posts may load this file from several addresses. `loader` must be set first. */
export function define() {
  if (!customElements.get("str-scope")) customElements.define("str-scope", StrScope);
}
