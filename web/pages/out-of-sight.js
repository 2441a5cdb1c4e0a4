// A player that nobody sees, for asking about a trace.

import { makePlayer } from "./dom.js";

/**
 * @template T
 * @param {string} link
 * @param {(handle: import("wasm/strscope-player.js").Handle) => T | Promise<T>} ask
 */
export async function outOfSight(link, ask) {
  const player = makePlayer({ link, panes: "", hidden: "" });
  document.body.append(player);
  try {
    return await ask(await player.settled());
  } finally {
    player.remove();
  }
}
