// Goes through screens, and through the steps of those that are traces.

import { make } from "./dom.js";

/** @import { Screen } from "./slides.js" */
/** @typedef {import("wasm/strscope-player.js").Handle} Handle */

const SMALLEST_PERCENT = 55;

export class Slideshow {
  /** Where a card is shown. */
  cards = make("div", { className: "cards", tabIndex: 0, ariaLive: "polite" });
  #screens;
  #onMove;
  #index = 0;
  /** The stop at which each trace that has been shown begins. @type {Map<Screen, number>} */
  #firstStops = new Map();
  #queue = Promise.resolve();

  /**
   * @param {Screen[]} screens
   * @param {(index: number, stop?: number) => void} onMove
   */
  constructor(screens, onMove) {
    this.#screens = screens;
    this.#onMove = onMove;
    new ResizeObserver(() => this.#fitCard()).observe(this.cards);
    for (const player of new Set(screens.map((screen) => screen.player)))
      // The stage gives way as the output grows.
      player?.addEventListener("drawn", () => player.handle?.measure());
  }

  /** Makes a card smaller until none of it is cut off, or it would be too small to read. */
  #fitCard() {
    const { cards } = this;
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      cards.style.setProperty("--fit", `${percent / 100}px`);
      if (cards.scrollHeight <= cards.clientHeight) return;
    }
  }

  /** Moves wait their turn, so that none is lost while a trace loads. @param {() => Promise<void>} move */
  #enqueue(move) {
    this.#queue = this.#queue.then(move);
  }

  /** @param {number} index @param {number} [stop] Without it, a trace is at its beginning. */
  goTo(index, stop) {
    this.#enqueue(() => this.#show(index, stop));
  }

  /** @param {1 | -1} way */
  skip(way) {
    this.#enqueue(() => this.#show(this.#index + way));
  }

  /** @param {1 | -1} way */
  press(way) {
    this.#enqueue(async () => {
      const screen = this.#screens[this.#index];
      const handle = screen.card ? undefined : await screen.player?.settled();
      const stop = (handle?.stop() ?? 0) + way;
      if (!handle || stop < this.#firstStop(screen, handle) || stop >= handle.stops())
        return this.#show(this.#index + way, way < 0 ? Infinity : undefined);
      handle.step(way > 0);
      this.#onMove(this.#index, stop);
    });
  }

  /** A trace plays from the place in its link, unless that would leave nothing to play. @type {(screen: Screen, handle: Handle) => number} */
  #firstStop(screen, handle) {
    const first = this.#firstStops.get(screen) ?? (handle.stop() + 1 < handle.stops() ? handle.stop() : 0);
    if (handle.stops() > 0) this.#firstStops.set(screen, first);
    return first;
  }

  /** @param {number} index @param {number} [wanted] */
  async #show(index, wanted = 0) {
    const [before, screen] = [this.#screens[this.#index], this.#screens[index]];
    if (!screen) return;
    const { card, player } = screen;
    this.#index = index;
    if (before.player !== player) before.player?.remove();
    if (player) {
      player.hidden = Boolean(card);
      if (!player.isConnected) this.cards.after(player);
    }
    this.cards.hidden = !card;
    this.cards.replaceChildren(card?.() ?? "");
    this.cards.scrollTop = 0;
    this.#fitCard();
    if (card || !player) return this.#onMove(index);
    // A reload while the trace is on its way must come back to the same step.
    this.#onMove(index, Number.isFinite(wanted) ? wanted : undefined);
    const handle = await player.settled();
    const stop = Math.max(this.#firstStop(screen, handle), Math.min(wanted, handle.stops() - 1));
    handle.seek(stop);
    this.#onMove(index, stop);
  }
}
