// Two programs or versions side by side, and one program on every version.

import { showAddress } from "./address.js";
import { button, make, makePlayer } from "./dom.js";
import { format, parse, withField } from "./fragment.js";
import { start } from "./runtime.js";
import { say } from "./words.js";

/** @import { Handle } from "./strscope-web.js" */

const OPENING = format({ py: "3.9", code: "b = '我是一个自由开发者'.encode()\ns = b.decode()\ns", at: "2" });
const PANES = "program settings diagram controls terminal";
const MEASURES = ["result", "allocations", "resizes", "allocated", "copied"];
const MOST_LINES = 12;
/** Typing comes first: the table of versions waits this long for a pause. */
const PAUSE_MILLISECONDS = 250;

/** @type {(handle: Handle, name: string) => string} */
function measure(handle, name) {
  if (handle.refusal()) return name === "result" ? say("compare-refused", { reason: String(handle.refusal()) }) : "–";
  if (name !== "result") {
    const isFloor = name.startsWith("alloc") && Number(handle.fact("gaps")) > 0;
    return (isFloor ? "≥ " : "") + (handle.fact(name) || "–");
  }
  const error = handle.fact("error") && `${handle.fact("error")}: ${handle.fact("message")}`;
  return [handle.fact("output"), error].filter(Boolean).join("\n") || "–";
}

/** @type {(text: string, differs: boolean) => HTMLElement} */
function cell(text, differs) {
  const sign = make("span", { className: "unseen" }, say("compare-differs"));
  return make("td", {}, differs ? make("mark", {}, sign, make("bdi", {}, text)) : make("bdi", {}, text));
}

/** @type {(headings: string[], rows: HTMLElement[]) => HTMLElement} */
function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** @param {Handle[]} handles */
function differences(handles) {
  const lines = Math.min(MOST_LINES, Math.max(...handles.map((handle) => Number(handle.fact("line") ?? 0))));
  const blocks = Array.from({ length: lines }, (_, index) => [say("compare-line", { line: index + 1 }), `${index + 1}:sizes`]);
  const rows = [...MEASURES.map((name) => [say(`compare-${name}`), name]), ...blocks].flatMap(([label, name]) => {
    const values = handles.map((handle) => measure(handle, name));
    if (name.includes(":") && values.every((value) => value === "–")) return [];
    return make("tr", {}, make("th", { scope: "row" }, label), ...values.map((value) => cell(value, values[0] !== values[1])));
  });
  const sides = handles.map((handle, index) => `${"AB"[index]} · CPython ${parse(handle.link() ?? "").py ?? ""}`);
  return table([say("compare-what"), ...sides], rows);
}

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const [{ versions }, fields] = [await start(), parse(fragment)];
  const left = fields.left || OPENING;
  const newest = versions[versions.length - 1];
  const links = [left, fields.right || withField(left, "py", (parse(left).py ?? newest) === newest ? "3.9" : newest)];
  const players = links.map((link) => makePlayer({ link, panes: PANES, editable: "" }));
  const [prober, sides, everyVersion] = [makePlayer({ link: left, panes: "", hidden: "" }), make("div"), make("div")];
  const same = make("input", { type: "checkbox", checked: parse(links[0]).code === parse(links[1]).code });
  let [tabulated, pause, queue] = ["", 0, Promise.resolve()];

  /** @param {string} link */
  async function tabulate(link) {
    /** @type {string[][]} */
    const results = [];
    for (const version of versions) {
      if (link !== tabulated || leaving.aborted) return;
      prober.setAttribute("link", withField(link, "py", version));
      const handle = await prober.settled();
      results.push(MEASURES.map((name) => measure(handle, name)));
    }
    const rows = results.map((values, row) => {
      const choose = () => players[1].setAttribute("link", withField(link, "py", versions[row]));
      const version = button(versions[row], choose, { title: say("compare-choose") });
      const cells = values.map((value, column) => cell(value, row > 0 && value !== results[row - 1][column]));
      return make("tr", {}, make("th", { scope: "row" }, version), ...cells);
    });
    everyVersion.replaceChildren(table([say("compare-version"), ...MEASURES.map((name) => say(`compare-${name}`))], rows));
  }

  const currentLinks = () => players.map(({ handle }) => handle?.link()).map((link) => link && withField(link, "lang"));

  function keep() {
    const [left, right] = currentLinks();
    if (left && right) showAddress(format({ page: "compare", left, right }));
  }

  /** @param {number} changed */
  function refresh(changed) {
    const handles = players.flatMap(({ handle }) => (handle?.busy() === false ? handle : []));
    if (handles.length < players.length) return;
    const [own, other] = [handles[changed], handles[1 - changed]];
    if (same.checked && own.program() !== other.program()) return other.edit(own.program() ?? "");
    sides.replaceChildren(differences(handles));
    const [left, right] = currentLinks();
    if (!left || !right) return;
    const program = ["at", "py", "detail"].reduce((link, name) => withField(link, name), left);
    if (program === tabulated) return;
    tabulated = program;
    clearTimeout(pause);
    pause = window.setTimeout(() => (queue = queue.then(() => tabulate(program))), PAUSE_MILLISECONDS);
  }

  players.forEach((player, index) => player.addEventListener("drawn", () => refresh(index)));
  players.forEach((player) => player.addEventListener("changed", keep));
  same.onchange = () => refresh(0);
  // The tables need both players, even on a phone, where the second is far down the page.
  setTimeout(() => players.forEach((player) => player.start()));
  const content = make(
    "div",
    { className: "compare" },
    make("h1", {}, say("nav-compare")),
    make("p", {}, say("compare-intro"), " ", make("label", {}, same, " ", say("compare-same"))),
    sides,
    make("div", { className: "pair" }, ...players.map((player, index) => make("div", {}, make("h2", {}, "AB"[index]), player))),
    make("h2", {}, say("compare-all")),
    make("p", {}, say("compare-all-hint")),
    Object.assign(everyVersion, { className: "versions" }),
    prober,
  );
  return { content, section: "compare" };
}
