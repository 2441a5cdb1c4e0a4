// Keeps the page's state in the address bar, without adding to the history.

import { withField } from "./fragment.js";
import { language } from "./words.js";

/** Browsers stop a page that rewrites its address much faster than this. Doing so also forces a layout. */
const PAUSE_MILLISECONDS = 120;

/** @type {string | undefined} */
let wanted;
let timer = 0;

/** @param {string} before The fragment when the pause began. If that has changed, the reader has followed a link. */
function write(before) {
  try {
    if (wanted !== undefined && wanted !== before && location.hash === before) history.replaceState(null, "", wanted);
  } catch {
    // A sandboxed frame may forbid this, and the page works without it.
  }
  wanted = undefined;
}

/** @param {string} fragment */
export function showAddress(fragment) {
  if (wanted === undefined) timer = window.setTimeout(write, PAUSE_MILLISECONDS, location.hash);
  wanted = withField(fragment, "lang", language);
}

/** The fragment that the address has, or is about to have. */
export const currentFragment = () => wanted ?? location.hash;

addEventListener("hashchange", () => (clearTimeout(timer), (wanted = undefined)));
