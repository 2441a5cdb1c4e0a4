// Compare's two tables. Values are compared whole, and only then shortened to where they differ.

import { button, make } from "./dom.js";
import { say } from "./words.js";

/** @import { Handle } from "wasm/strscope-player.js" */
/** What one run gave. @typedef {{ measures: string[], sizes: Map<number, string> }} Figures */
/** Where two runs first differ. A run that has ended has no caption. @typedef {{ line: number, captions: (string | undefined)[], show: () => void }} Parting */

const MEASURES = ["result", "allocations", "resizes", "allocated", "copied"];
const NOTHING = "–";
/** Past this many lines, only those that differ get a row. */
const FIRST_LINES = 12;
/** How much of a value is shown, and how much of that comes before its first difference. */
const [SHOWN_CHARACTERS, SHOWN_LINES, LEAD_CHARACTERS, LEAD_LINES] = [300, 10, 60, 3];

/** @type {(handle: Handle, name: string) => string} */
function measure(handle, name) {
  if (handle.refusal())
    return name === "result" ? say("compare-refused", { reason: String(handle.refusal()) }) : NOTHING;
  if (name === "result") return handle.result() || NOTHING;
  const [value, isFloor] = [handle.fact(name), name.startsWith("alloc") && Number(handle.fact("gaps")) > 0];
  return value ? (isFloor ? "≥ " : "") + value : NOTHING;
}

/** @param {Handle} handle @returns {Figures} */
export function figuresOf(handle) {
  const rows = handle.refusal() ? [] : (handle.sizes_by_line() ?? "").split("\n").filter(Boolean);
  const sizes = new Map(rows.map((row) => row.split(":")).map(([line, sizes]) => [Number(line), sizes]));
  return { measures: MEASURES.map((name) => measure(handle, name)), sizes };
}

/** As much of `text` as a cell has room for, from a little before where it parts from `other`. @type {(text: string, other: string) => string} */
function excerpt(text, other) {
  const [own, others] = [[...text], [...other]];
  const isShort = own.length <= SHOWN_CHARACTERS && text.split("\n").length <= SHOWN_LINES;
  if (isShort) return text;
  const parting = text === other ? 0 : [...own, ""].findIndex((character, index) => character !== others[index]);
  const before = own.slice(Math.max(0, parting - LEAD_CHARACTERS), parting).join("");
  const lead = before.split("\n").slice(-LEAD_LINES).join("\n");
  const start = parting - [...lead].length;
  const shown = own
    .slice(start, start + SHOWN_CHARACTERS)
    .join("")
    .split("\n")
    .slice(0, SHOWN_LINES)
    .join("\n");
  return (start > 0 ? "…" : "") + shown + (start + [...shown].length < own.length ? "…" : "");
}

/** @type {(text: string, other: string) => HTMLElement} */
function cell(text, other) {
  const [sign, shown] = [
    make("span", { className: "unseen" }, say("compare-differs")),
    make("bdi", {}, excerpt(text, other)),
  ];
  return make("td", {}, text === other ? shown : make("mark", {}, sign, shown));
}

/** @type {(heading: Node | string, cells: HTMLElement[]) => HTMLElement} */
const row = (heading, cells) => make("tr", {}, make("th", { scope: "row" }, heading), ...cells);

/** @type {(count: number) => HTMLElement[]} */
const running = (count) =>
  Array.from({ length: count }, (_, index) => make("td", {}, index ? "" : say("compare-running")));

/** @type {(headings: string[], rows: HTMLElement[]) => HTMLElement} */
function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** @param {Parting} parting */
const partingRow = ({ line, captions: [left = NOTHING, right = NOTHING], show }) =>
  row(button(say("compare-parting", { line }), show, { title: say("compare-parting-hint") }), [
    cell(left, right),
    cell(right, left),
  ]);

/** A side that is still running has no figures, and nothing is marked until it has.
 * @type {(names: string[], sides: (Figures | undefined)[], parting?: Parting) => HTMLElement[]} */
export function sidesTable(names, sides, parting) {
  const cells = (/** @type {(figures: Figures) => string} */ pick) => {
    const values = sides.map((figures) => figures && pick(figures));
    return values.map((value, side) => (value === undefined ? running(1)[0] : cell(value, values[1 - side] ?? value)));
  };
  const lines = [...new Set(sides.flatMap((figures) => [...(figures?.sizes.keys() ?? [])]))].sort((a, b) => a - b);
  const differs = (/** @type {number} */ line) =>
    sides.every(Boolean) && sides[0]?.sizes.get(line) !== sides[1]?.sizes.get(line);
  const shown = lines.filter((line, index) => index < FIRST_LINES || differs(line));
  const rows = [
    ...MEASURES.map((name, index) =>
      row(
        say(`compare-${name}`),
        cells(({ measures }) => measures[index]),
      ),
    ),
    ...shown.map((line) =>
      row(
        say("compare-line", { line }),
        cells(({ sizes }) => sizes.get(line) ?? NOTHING),
      ),
    ),
  ];
  if (parting) rows.splice(1, 0, partingRow(parting));
  const count = sides.every(Boolean) ? lines.length - shown.length : 0;
  const headings = [say("compare-what"), ...names];
  return [
    table(headings, rows),
    ...(count ? [make("p", { className: "hint" }, say("compare-more-lines", { count }))] : []),
  ];
}

/** `results` has the versions that have run so far. @type {(versions: string[], results: Figures[], choose: (version: string) => void) => HTMLElement} */
export function versionsTable(versions, results, choose) {
  const rows = versions.map((version, index) => {
    const [own, above] = [results[index], results[Math.max(0, index - 1)]];
    const cells = own?.measures.map((value, column) => cell(value, above.measures[column])) ?? running(MEASURES.length);
    return row(
      button(version, () => choose(version), { title: say("compare-choose") }),
      cells,
    );
  });
  return table([say("compare-version"), ...MEASURES.map((name) => say(`compare-${name}`))], rows);
}
