// For a moment after its first diagram a player lacks part of its code. It would trap on an order that needs that part,
// and start again without it. So whatever changes a player passes this gate, which keeps things in order until it is whole.

import { isWhole, startWhole } from "./runtime.js";

/** The controls that the wasm listens to itself. Typing is let through: a player that starts again reads its text box. */
const CONTROLS = {
  click: "button, [role=button]",
  change: "select, input",
  input: "[type=range]",
  keydown: "[role=button]",
};

export class Gate {
  /** It is there while anything waits. @type {Promise<void> | undefined} */
  #opening;

  /** Acts once the player is whole, or once that has failed. @param {() => unknown} action */
  pass(action) {
    const open = () => (this.#opening = undefined);
    if (!isWhole()) this.#opening ??= startWhole().then(open, open);
    this.queue(action);
  }

  /** Acts at once, unless that would overtake something that waits. @param {() => unknown} action */
  queue(action) {
    if (this.#opening) this.#opening.then(action);
    else action();
  }

  /** Sends what the reader does to the controls in `frame` through the gate. @type {(frame: HTMLElement, signal: AbortSignal) => void} */
  guard(frame, signal) {
    /** @type {WeakSet<Event>} */
    const repeated = new WeakSet();
    for (const [type, controls] of Object.entries(CONTROLS)) {
      /** @param {Event} event */
      const hold = (event) => {
        const { target } = event;
        if (isWhole() || repeated.has(event) || !(target instanceof Element && target.closest(controls))) return;
        event.stopImmediatePropagation();
        const again = new (Object(event).constructor)(type, event);
        repeated.add(again);
        this.pass(() => target.dispatchEvent(again));
      };
      frame.addEventListener(type, hold, { capture: true, signal });
    }
  }
}
