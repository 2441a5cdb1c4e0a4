// The programs that the user has typed or opened, each a whole request. `docs/interfaces.md` has the stored format.

import { withField } from "./fragment.js";
import { keepFiles } from "./kept-files.js";
import { recall, remember } from "./storage.js";

/** @import { Handle } from "wasm/strscope-player.js" */
/** @typedef {{ link: string, title: string, typed: boolean }} Program */
/** `latest` is the link that was last worked on, which may be an example's.
 * @typedef {{ format: 1, latest: string, programs: Program[] }} Shelf */

const [MOST_TYPED, MOST_OPENED] = [12, 4];
/** The deck and the lessons' progress need the rest of the browser's storage. */
const MOST_CHARACTERS = 1_000_000;
const TITLE_CHARACTERS = 40;

/** What a link asks to have traced, apart from where and how it is shown. @param {string} link */
export const requestIn = (link) => ["at", "detail", "lang"].reduce((rest, name) => withField(rest, name), link);

/** @returns {Shelf} */
function shelf() {
  const { latest, programs } = Object(recall("programs"));
  const isSound = (/** @type {Program} */ one) => typeof one?.link === "string" && typeof one.title === "string";
  return {
    format: 1,
    latest: typeof latest === "string" ? latest : "",
    programs: Array.isArray(programs) ? programs.filter(isSound) : [],
  };
}

/** Typed ones first, since the others can be opened again, and the newest first among each. */
export const ownPrograms = () => shelf().programs;

export const latestLink = () => shelf().latest;

/** @param {string} link */
export const ownProgramFor = (link) => ownPrograms().find((one) => requestIn(one.link) === requestIn(link));

/** @param {Program[]} programs The newest first. */
function withinLimits(programs) {
  const [typed, opened] = [true, false].map((kind) => programs.filter((one) => one.typed === kind));
  let characters = 0;
  const fits = (/** @type {Program} */ { link }, /** @type {number} */ index) =>
    (characters += link.length) <= MOST_CHARACTERS || index === 0;
  return [...typed.slice(0, MOST_TYPED), ...opened.slice(0, MOST_OPENED)].filter(fits);
}

/** Its first line of code. @param {Handle} handle */
function titleOf(handle) {
  const lines = String(handle.listing())
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const characters = [...(lines.find((line) => !/^(#|import |from )/.test(line)) ?? lines[0] ?? "")];
  return characters.slice(0, TITLE_CHARACTERS).join("") + (characters.length > TITLE_CHARACTERS ? "…" : "");
}

/**
 * Puts a player's program on the shelf, which is read afresh since another tab may have changed it.
 * @param {Handle} handle
 * @param {string} link
 * @param {string} [earlier] The same program's link before this change.
 */
function shelve(handle, link, earlier = link) {
  const [{ programs }, requests] = [shelf(), [link, earlier].map(requestIn)];
  const replaced = programs.filter((one) => requests.includes(requestIn(one.link)));
  const typed = handle.is_typed() || replaced.some((one) => one.typed);
  const title = titleOf(handle);
  // An emptied text box, or a file whose text has yet to come, is no reason to forget what was there.
  const isKept = title !== "" && (typed || !handle.is_example());
  const others = programs.filter((one) => !isKept || !replaced.includes(one));
  remember("programs", {
    format: 1,
    latest: link,
    programs: withinLimits([...(isKept ? [{ link, title, typed }] : []), ...others]),
  });
  return isKept;
}

/**
 * Keeps whatever the user makes of a player's program.
 * @param {import("./element.js").StrScope} player
 * @param {{ onceChanged?: boolean, onKept?: () => void }} options `onceChanged` passes over a program that is only opened.
 */
export function keepWork(player, { onceChanged = false, onKept } = {}) {
  let [number, changes, seen] = [-1, 0, ""];
  /** A player that starts again has another. @type {Handle | undefined} */
  let known;
  /** The entry that this program takes the place of when it changes. @type {string | undefined} */
  let shelved;
  player.addEventListener("changed", (event) => {
    const [{ handle }, current] = [player, /** @type {CustomEvent<string | null>} */ (event).detail];
    // Only what the user has changed is worth holding a diagram up for. The player reports again once it has caught up.
    if (!handle || !current || (handle.lags() && handle.changes() === changes)) return;
    const link = withField(current, "lang");
    const state = requestIn(link) + handle.busy();
    if (handle === known && number === handle.number() && state === seen) return;
    if (number !== handle.number()) shelved = undefined;
    [known, number, changes, seen] = [handle, handle.number(), handle.changes(), state];
    const isPassedOver = onceChanged && handle.changes() === 0;
    if (isPassedOver || shelve(handle, link, shelved)) shelved = link;
    keepFiles(handle);
    onKept?.();
  });
}
