// Keeps the page's state in the address bar, without adding to the history.

import { withField } from "./fragment.js";
import { language } from "./words.js";

/** Browsers stop a page that rewrites its address much faster than this. */
const PAUSE_MILLISECONDS = 120;

/** @type {string | undefined} */
let wanted;
let isPausing = false;

function write() {
  const fragment = wanted;
  wanted = undefined;
  isPausing = fragment !== undefined && fragment !== location.hash;
  if (!isPausing) return;
  setTimeout(write, PAUSE_MILLISECONDS);
  try {
    history.replaceState(null, "", fragment);
  } catch {
    // A sandboxed frame may forbid this, and the page works without it.
  }
}

/** @param {string} fragment */
export function showAddress(fragment) {
  wanted = withField(fragment, "lang", language);
  if (!isPausing) write();
}

/** The fragment that the address has, or is about to have. */
export const currentFragment = () => wanted ?? location.hash;

addEventListener("hashchange", () => (wanted = undefined));
