// What a run costs: the bytes that it copies and keeps as it goes, and where those are when there are most.

import { adoptStyles } from "./assets.js";
import { make } from "./dom.js";
import { language, say } from "./words.js";

/** @import { StrScope } from "./element.js" */
/** @typedef {{ name: string, copied: number[], live: number[], fullest: number[] }} Cost */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM, RIGHT] = [360, 190, 58, 10, 22, 22];
const PARTS = ["headers", "text", "terminators", "rounding", "containers"];
/** How far apart the lines' names must be. */
const NAME_HEIGHT = 13;

export const costStyles = adoptStyles("cost.css");

/** @param {number} count */
function bytes(count) {
  const unit = count >= 1e6 ? "MB" : count >= 1e4 ? "kB" : "B";
  const scaled = count / { MB: 1e6, kB: 1e3, B: 1 }[unit];
  return `${scaled.toLocaleString(language, { maximumFractionDigits: 1 })} ${unit}`;
}

/** @type {(name: string, player: StrScope) => Cost | undefined} */
export function costOf(name, { handle }) {
  const points = handle && !handle.busy() ? [...handle.cost()] : [];
  if (!handle || points.length === 0) return undefined;
  const [copied, live] = [0, 1].map((column) => [0, ...points.filter((_, index) => index % 2 === column)]);
  return { name, copied, live, fullest: [...handle.fullest()] };
}

/** The least round number that is not below it. @param {number} most */
function ceilingOf(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 10)));
  return ([1, 2, 4, 6, 8, 10].find((digit) => digit * power >= most) ?? 10) * power;
}

/** @type {(measure: "copied" | "live", costs: Cost[]) => HTMLElement} */
function chart(measure, costs) {
  const ceiling = ceilingOf(Math.max(...costs.flatMap((cost) => cost[measure])));
  const y = (/** @type {number} */ value) => HEIGHT - BOTTOM - (value / ceiling) * (HEIGHT - BOTTOM - TOP);
  const axis = [0, ceiling / 2, ceiling].flatMap((value) => [
    shape("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
    shape("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, bytes(value)),
  ]);
  const end = (/** @type {Cost} */ cost) => y(cost[measure].at(-1) ?? 0);
  let below = HEIGHT - BOTTOM + NAME_HEIGHT;
  const lines = [...costs]
    .sort((one, other) => end(other) - end(one))
    .map((cost) => {
      const x = (/** @type {number} */ index) => LEFT + (index / (cost[measure].length - 1)) * (WIDTH - LEFT - RIGHT);
      const points = cost[measure].map((value, index) => `${x(index).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
      below = Math.min(end(cost), below - NAME_HEIGHT);
      const name = shape("text", { x: WIDTH - RIGHT + 5, y: below + 4 }, cost.name);
      return shape("g", { class: `series ${cost.name}` }, shape("polyline", { points }), name);
    });
  const totals = costs.map((cost) => `${cost.name} ${bytes(Math.max(...cost[measure]))}`.trim()).join(" · ");
  const picture = shape(
    "svg",
    {
      viewBox: `0 ${-2 * TOP} ${WIDTH} ${HEIGHT + 2 * TOP}`,
      role: "img",
      "aria-label": `${say(`cost-${measure}`)}: ${totals}`,
    },
    ...axis,
    shape("text", { x: LEFT, y: HEIGHT - 5 }, say("cost-start")),
    shape("text", { x: WIDTH - RIGHT, y: HEIGHT - 5, "text-anchor": "end" }, say("cost-end")),
    ...lines,
  );
  return make(
    "section",
    { className: measure },
    make("h3", {}, say(`cost-${measure}`)),
    make("p", {}, totals),
    picture,
  );
}

/** @param {Cost} cost */
function breakdown({ name, fullest }) {
  const total = fullest.reduce((sum, part) => sum + part);
  const parts = PARTS.map((part, index) => ({ part, size: fullest[index] })).filter(({ size }) => size > 0);
  const swatch = (/** @type {string} */ part) => make("span", { className: `swatch ${part}` });
  const bar = make("div", { className: "shares" }, ...parts.map(({ part }) => swatch(part)));
  parts.forEach(({ size }, index) =>
    /** @type {HTMLElement} */ (bar.children[index]).style.setProperty("flex-grow", String(size)),
  );
  const rows = parts.map(({ part, size }) =>
    make("li", {}, swatch(part), say(`cost-${part}`), make("b", {}, bytes(size))),
  );
  return make(
    "section",
    { className: "breakdown" },
    make("h3", {}, [name, say("cost-where")].filter(Boolean).join(" · ")),
    make("p", {}, say("cost-fullest", { total: bytes(total), text: bytes(fullest[1]) })),
    bar,
    make("ul", {}, ...rows),
  );
}

/** @param {(Cost | undefined)[]} runs A run that has no trace yet is left out. */
export function costCharts(runs) {
  const costs = runs.filter((cost) => cost !== undefined);
  if (costs.length === 0) return make("div");
  return make("div", { className: "cost" }, chart("copied", costs), chart("live", costs), ...costs.map(breakdown));
}

/** @type {WeakSet<HTMLElement>} */
const following = new WeakSet();

/** Fills `holder` with a player's cost, and keeps that up to date. @type {(player: StrScope, holder: HTMLElement) => Promise<void>} */
export async function showCost(player, holder) {
  await Promise.all([costStyles(), player.settled()]);
  const draw = () =>
    holder.replaceChildren(make("h2", { className: "unseen" }, say("cost")), costCharts([costOf("", player)]));
  draw();
  holder.scrollIntoView({ block: "nearest" });
  if (following.has(holder)) return;
  following.add(holder);
  player.addEventListener("drawn", (event) => /** @type {CustomEvent} */ (event).detail.hasStepped || draw());
}

/** An element of SVG. @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
