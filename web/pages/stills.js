// Walks a player of its own, out of sight, through the steps that an export asks for.

import { makePlayer } from "./dom.js";
import { XML, flatten, shape } from "./flatten.js";
import { say } from "./words.js";

/**
 * @typedef {object} Job
 * @property {string} link
 * @property {"step" | "line" | "program"} extent
 * @property {number} width
 * @property {string} theme
 * @property {AbortSignal} signal
 * @property {(share: number) => void} report Told how much is done, from 0 to 1.
 */
/** @typedef {{ frame: HTMLElement, handle: import("wasm/strscope-player.js").Handle, index: number, count: number }} Still */
/** @typedef {{ svg: string, width: number, height: number, ground: string, caption: string }} Picture */

/** A longer program is shown one line at a time. */
const MOST_LINES = 8;
const MOST_CHARACTERS = 600;
const FOOT = 26;

/** Lets the page draw, and hear of a click on Cancel. @param {AbortSignal} signal */
export async function breathe(signal) {
  await new Promise((resume) => setTimeout(resume));
  signal.throwIfAborted();
}

/** Throws an error whose message is for the user. @param {Job} job @param {number} most @returns {AsyncGenerator<Still>} */
export async function* stills({ link, extent, width, theme, signal }, most) {
  const player = makePlayer({
    link,
    theme,
    layout: "compact still",
    panes: "program diagram terminal whole",
    inert: "",
  });
  player.style.cssText = `position: fixed; top: 0; right: 100%; max-width: none; width: ${width}px`;
  document.body.append(player);
  try {
    const handle = await player.settled();
    const frame = /** @type {HTMLElement} */ (player.shadowRoot?.querySelector(".frame"));
    const program = handle.program() ?? "";
    const stops = extent === "step" ? [handle.stop()] : [...handle.stops_of(extent === "line")];
    if (!handle.stops()) throw new Error(say("export-nothing"));
    if (stops.length > most) throw new Error(say("export-too-long", { count: stops.length, most }));
    frame.classList.toggle(
      "one-line",
      program.length > MOST_CHARACTERS || program.trim().split("\n").length > MOST_LINES,
    );
    for (const [index, stop] of stops.entries()) {
      handle.seek(stop);
      await player.settled();
      await breathe(signal);
      yield { frame, handle, index, count: stops.length };
    }
  } finally {
    player.remove();
  }
}

/** @type {(still: Still, isSigned?: boolean) => Picture} */
export function picture({ frame, handle }, isSigned = true) {
  const [box, context] = [frame.getBoundingClientRect(), /** @type {HTMLElement} */ (frame.querySelector(".context"))];
  const [width, height] = [box.width, Math.ceil(box.height) + (isSigned ? FOOT : 8)];
  const { color, fontFamily } = getComputedStyle(context);
  const [ground, row] = [
    getComputedStyle(/** @type {Element} */ (frame.firstElementChild)).backgroundColor,
    context.getBoundingClientRect(),
  ];
  const note = (/** @type {number} */ y, /** @type {string} */ text) =>
    shape(
      "text",
      { x: row.right - box.x, y, "text-anchor": "end", fill: color, "font-family": fontFamily, "font-size": 11 },
      text,
    );
  const caption = handle.caption() ?? "";
  const svg = shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" },
    shape("title", {}, caption),
    shape("desc", {}, handle.program() ?? ""),
    shape("rect", { width, height, fill: ground }),
    ...flatten(frame),
    note(row.bottom - box.y - 4, String(context.dataset.progress)),
    ...(isSigned ? [note(height - 10, `CPython ${handle.release()} · strscope`)] : []),
  );
  svg.setAttributeNS(XML, "xml:lang", document.documentElement.lang);
  return { svg: new XMLSerializer().serializeToString(svg), width, height, ground, caption };
}
