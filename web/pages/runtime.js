// The one instance of the player's wasm that all players share, and the files that they ask for.
//
// Its first part draws the written pages' figures, and its middle part the full player and the commonest programs. The
// rest is fetched as soon as a diagram is drawn. Until then, a call to a missing function traps. The players then start
// again from their links, on an instance that is whole. For a page that opens in Lines, it is cut in another way.

import makeGlue from "wasm/player-glue.js";
import { compiled, fetchAsset, once, onceEach } from "./assets.js";
import { addPart } from "./wasm-part.js";

/** Past this many fresh instances, the fault is not one that another will cure. */
const MOST_RESTARTS = 20;

/** Hears `restart` when the instance has failed, and `start` would give a fresh one. Its detail says whether that was a crash. */
export const watch = new EventTarget();

let parts = ["player-first.wasm", "player-middle.wasm", "player-rest.wasm"];
let isCutForLines = false;

/** Before anything has started, chooses the parts whose first draws Lines. */
export function cutForLines() {
  [parts, isCutForLines] = [["lines-first.wasm", "lines-rest.wasm"], true];
}

/** Whether the first part can show this file, which a player otherwise asks for late. @param {string} name */
export const isEarly = (name) => isCutForLines && name.endsWith("-lines.txt");

/** @param {number} restarts */
async function instantiate(restarts) {
  const own = current;
  const glue = makeGlue();
  const primary = { ...(await glue.default({ module_or_path: await fetchAsset(parts[0]) })) };
  const add = onceEach(async (part) => addPart(await compiled(part), primary));
  const complete = once(async () => {
    await Promise.all(parts.slice(1).map(add));
    if (current === own) whole = own;
  });
  if (restarts) await complete();

  const [mark, listening] = [glue.stack_mark(), new AbortController()];
  /** Once it has lacked a function, its timers and downloads may still come back to it, and trap again. */
  let isMissing = false;
  /** Any error on the page may be ours. A trap leaves the stack lower than it was. @param {Event} event */
  function check(event) {
    const problem = Object(event).error ?? Object(event).reason;
    const isTrap = problem instanceof WebAssembly.RuntimeError;
    isMissing ||= isTrap && whole !== own;
    if (isTrap && isMissing) event.preventDefault();
    if (isMissing) replace();
    // The error may have been reported from within a call that is still going on.
    else setTimeout(() => current === own && glue.stack_mark() !== mark && replace());
  }
  function replace() {
    if (current !== own || restarts === MOST_RESTARTS) return;
    current = once(() => instantiate(restarts + 1));
    watch.dispatchEvent(new CustomEvent("restart", { detail: !isMissing }));
    current()
      .finally(() => isMissing || listening.abort())
      .catch(() => {});
  }
  for (const type of ["error", "unhandledrejection"]) addEventListener(type, check, { signal: listening.signal });
  return { Handle: glue.Handle, versions: glue.versions().split(" "), add, complete };
}

let current = once(() => instantiate(0));

/** The last instance to be whole. @type {unknown} */
let whole;

export const isWhole = () => whole === current;

export const start = () => current();

/** Starts it for a program that the build has not traced. */
export async function startWithMiddle() {
  const [{ add }] = await Promise.all([current(), compiled(parts[1])]);
  await add(parts[1]);
}

/** An instance that traps while its parts come is replaced, and it is the new one that counts. */
export async function startWhole() {
  while (!isWhole()) await (await current()).complete();
}
