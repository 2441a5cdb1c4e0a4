// Asks a player of its own, out of sight, for the pictures of an export. They are drawn from the scene, in Rust.

import { outOfSight } from "./out-of-sight.js";
import { say } from "./words.js";

/**
 * @typedef {object} Job
 * @property {string} link
 * @property {number} width
 * @property {string} theme
 * @property {AbortSignal} signal
 * @property {(share: number) => void} report Told how much is done, from 0 to 1.
 */
/** @typedef {import("wasm/strscope-player.js").Handle} Handle */
/** @typedef {{ svg: string, width: number, height: number, caption: string }} Picture */

/** Lets the page draw, and hear of a click on Cancel. @param {AbortSignal} signal */
export async function breathe(signal) {
  await new Promise((resume) => setTimeout(resume));
  signal.throwIfAborted();
}

/**
 * Throws an error whose message is for the user.
 * @template T
 * @param {Job} job
 * @param {number} most The most steps that the link may have.
 * @param {(handle: Handle) => Promise<T>} work
 */
export const withPlayer = ({ link }, most, work) =>
  outOfSight(link, (handle) => {
    const count = handle.stops();
    if (!count) throw new Error(say("export-nothing"));
    if (count > most) throw new Error(say("export-too-long", { count, most }));
    return work(handle);
  });

/** @type {(handle: Handle, kind: "still" | "column" | "film", stop: number, job: Job) => Picture[]} */
export const picturesOf = (handle, kind, stop, { width, theme }) =>
  handle.pictures(kind, stop, width, theme === "dark").map((svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return { svg, width, height: Number(root.getAttribute("height")), caption: root.firstChild?.textContent ?? "" };
  });
