// Gets a player the answers to its questions: ready-made if the build has them, and otherwise from the engine.

import { fetchBytes, onceEach } from "./assets.js";
import { Missing, run } from "./engine.js";

/** @import { Handle } from "wasm/strscope-player.js" */
/** Tells the player some news, if it is still wanted. @typedef {(tell: (handle: Handle) => void) => void} Deliver */

/** A trace has every byte that its run stored, and copying many megabytes into the player at once would hold the page. */
const PIECE_BYTES = 4 << 20;

/** The files of replies that the page's players name. @type {Set<string>} */
const expected = new Set();
const readyMade = onceEach(fetchBytes);

export const isReadyMade = (/** @type {string} */ file) => expected.has(file);

/** Starts to fetch the replies that the build has made for a player, if it has. @param {HTMLElement} element */
export function expectReplies({ dataset: { replies: file } }) {
  if (!file) return;
  expected.add(file);
  readyMade(file).catch(() => {});
}

/**
 * @param {{ number: number, question: Uint8Array, file: string }} asked
 * @param {object} player
 * @param {Deliver} player.deliver
 * @param {() => Promise<void>} player.onMissing Awaited before it hears that a file could not be had.
 * @param {AbortSignal} signal
 */
export async function answer({ number, question, file }, { deliver, onMissing }, signal) {
  /** The replies that the player has yet to hear all of. @type {Uint8Array[]} */
  const untold = [];
  const tell = () => {
    const [piece, rest] = [untold[0].subarray(0, PIECE_BYTES), untold[0].subarray(PIECE_BYTES)];
    untold.splice(0, 1, ...(rest.length > 0 ? [rest] : []));
    if (untold.length > 0 && !signal.aborted) setTimeout(tell);
    deliver((handle) => handle.hear(number, piece, rest.length));
  };
  const onTold = (/** @type {Uint8Array} */ replies) => untold.push(replies) === 1 && tell();
  const onDownloading = (/** @type {boolean} */ isOn) => deliver((handle) => handle.hear_downloading(number, isOn));
  try {
    if (!isReadyMade(file)) return void (await run({ answer: question }, { onTold, onDownloading, signal }));
    onDownloading(true);
    onTold(await readyMade(file).catch(() => Promise.reject(new Missing(file))));
  } catch (problem) {
    const missing = problem instanceof Missing ? problem.file : undefined;
    if (missing) await onMissing();
    deliver((handle) => handle.hear_failure(number, missing));
  }
}
