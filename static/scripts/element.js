// `<str-scope>`: one player, which starts when it nears the viewport.

import { withField } from "./fragment.js";

/** @import { Handle } from "./strscope-web.js" */

const USUAL_PANES = "program diagram controls terminal";
const waiting = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && /** @type {StrScope} */ (target).start()),
  { rootMargin: "400px" },
);

export class StrScope extends HTMLElement {
  static observedAttributes = ["link", "lang", "panes"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Handle | undefined} */
  #handle;
  #isStarting = false;
  #resizing = new ResizeObserver(() => this.#handle?.measure());

  connectedCallback() {
    this.#showCode();
    waiting.observe(this);
  }

  disconnectedCallback() {
    waiting.unobserve(this);
    this.#resizing.disconnect();
    this.#handle?.destroy();
    this.#handle = undefined;
  }

  /** @type {(name: string, before: string | null, value: string | null) => void} */
  attributeChangedCallback(name) {
    if (name === "lang") this.#handle?.speak(this.#language);
    else if (name === "panes") this.#handle?.show(this.#panes);
    else this.#handle?.open(this.#link);
  }

  get #language() {
    return this.closest("[lang]")?.getAttribute("lang") ?? navigator.language;
  }

  get #panes() {
    return (this.getAttribute("panes") ?? USUAL_PANES) + (this.hasAttribute("editable") ? " editable" : "");
  }

  /** The page chooses the language, whatever the link says. */
  get #link() {
    return withField(this.getAttribute("link") ?? "", "lang");
  }

  #showCode() {
    const code = document.createElement("pre");
    code.style.whiteSpace = "pre-wrap";
    code.append(document.createElement("slot"));
    this.#root.replaceChildren(code);
  }

  async start() {
    if (this.#handle || this.#isStarting) return;
    this.#isStarting = true;
    waiting.unobserve(this);
    try {
      const runtime = await import("./runtime.js");
      const { sheet, Handle } = await runtime.start();
      if (!this.isConnected) return;
      const frame = document.createElement("div");
      frame.className = this.getAttribute("layout") ?? "compact";
      frame.addEventListener("keydown", (event) => this.#handle?.key(event));
      this.#root.adoptedStyleSheets = [sheet];
      this.#root.replaceChildren(frame);
      // The player is in the middle of drawing when it calls, and cannot be asked anything until that is over.
      const changed = (/** @type {boolean} */ hasStepped) => queueMicrotask(() => this.#announce(hasStepped));
      this.#handle = new Handle(frame, this.#link, this.#language, this.#panes, { load: runtime.load, changed });
      this.#resizing.observe(this);
    } catch {
      this.#offerRetry();
    } finally {
      this.#isStarting = false;
    }
  }

  /** No catalogue has loaded to take these words from. */
  #offerRetry() {
    const [message, retry] = [document.createElement("p"), document.createElement("button")];
    Object.assign(message, { role: "alert", textContent: "The player could not be loaded. 播放器加载失败。" });
    Object.assign(retry, { type: "button", textContent: "Try again · 重试", onclick: () => this.start() });
    this.#showCode();
    this.#root.append(message, retry);
  }

  /** @param {boolean} hasStepped */
  #announce(hasStepped) {
    if (this.#handle?.busy() === false) this.dispatchEvent(new CustomEvent("step", { detail: { hasStepped } }));
  }

  /** The player, while it is running. */
  get handle() {
    return this.#handle;
  }

  /** Starts the player if need be, and waits until it shows all that it has been asked to. @returns {Promise<Handle>} */
  async settled() {
    this.start();
    while (this.#handle?.busy() !== false) await new Promise((done) => this.addEventListener("step", done, { once: true }));
    return this.#handle;
  }

  /** Scrolls to the part of the diagram that the step is about. */
  showFocus() {
    this.#root.getElementById("focus")?.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("str-scope", StrScope);
