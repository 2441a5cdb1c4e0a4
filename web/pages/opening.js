// The files that the first page waits for, which come as one. `openings.rs` joins them, and preload.js asks for them.

import { fetchAsset, source } from "./assets.js";

const NEWLINE = 10;

/** @param {string} name */
async function filesIn(name) {
  const bytes = new Uint8Array(await (await fetchAsset(name)).arrayBuffer());
  let end = bytes.indexOf(NEWLINE) + 1;
  /** @type {[name: string, length: number][]} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(listing.map(([file, length]) => [file, bytes.subarray(end, (end += length))]));
}

/** If that fails, each file is fetched by itself. */
export function takeOpening() {
  const { opening } = document.documentElement.dataset;
  if (opening) source.atHand = filesIn(opening).catch(() => undefined);
}
