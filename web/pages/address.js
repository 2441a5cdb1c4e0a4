// Keeps the page's state in the address bar, without adding to the history.

import { pageOf, withField } from "./fragment.js";
import { note, rewriteEntry } from "./visit.js";
import { language } from "./words.js";

/** Browsers stop a page that rewrites its address much faster than this. Doing so also forces a layout, so it waits for a lull. */
const PAUSE_MILLISECONDS = 120;

let timer = 0;
/** The fragment when the pause began. If that has changed, the reader has followed a link. */
let before = "";

function write() {
  const { unwritten } = note();
  timer = 0;
  if (location.hash !== before) return;
  if (unwritten === before || rewriteEntry(unwritten)) delete note().unwritten;
}

/** A reader who leaves or reloads during the pause still comes back to this fragment. @param {string} fragment */
export function showAddress(fragment) {
  // A page runs on until the next one has loaded, and must not take the address back.
  if (pageOf(fragment) !== pageOf(location.hash)) return;
  note().unwritten = withField(fragment, "lang", language);
  if (!timer) before = location.hash;
  clearTimeout(timer);
  timer = window.setTimeout(write, PAUSE_MILLISECONDS);
}

/** The fragment that the address has, or is about to have. */
export const currentFragment = () => note().unwritten ?? location.hash;

/** The note keeps the fragment. WebKit loses the state of every entry if the address changes once a reload has begun. */
export function leaveAddress() {
  clearTimeout(timer);
  timer = 0;
}

for (const type of ["hashchange", "beforeunload"]) addEventListener(type, leaveAddress);
