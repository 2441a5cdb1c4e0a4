// Two programs, versions or computers side by side, and one program on every version.

import { showAddress } from "./address.js";
import { adoptStyles } from "./assets.js";
import { codecTable } from "./codec-table.js";
import { figuresOf, sidesTable, versionsTable } from "./compare-tables.js";
import { problem } from "./controls.js";
import { costCharts, costOf, costStyles } from "./cost.js";
import { make, makePlayer } from "./dom.js";
import { format, parse, withField } from "./fragment.js";
import { withFiles } from "./kept-files.js";
import { keepWork, latestLink, ownProgramFor, requestIn } from "./own-programs.js";
import { start } from "./runtime.js";
import { singleButton } from "./single-click.js";
import { say } from "./words.js";

/** @import { Figures, Parting } from "./compare-tables.js" */
/** @import { StrScope } from "./element.js" */

const OPENING = format({ py: "3.9", code: "b = '我是一个自由开发者'.encode()\ns = b.decode()\ns", at: "2" });
const PANES = "program settings diagram controls terminal";
/** Typing comes first: the table of versions waits this long for a pause. */
const PAUSE_MILLISECONDS = 250;

const styles = adoptStyles("compare.css");
/** The two links that were last compared, and the user's latest program at the time. */
let last = { links: /** @type {string[]} */ ([]), latest: "" };

/** The fields that say where a program runs. Each side keeps its own. */
const WHERE = ["py", "platform", "terminal", "locale", "utf8"];

/** The program with its files. @param {string} link */
const programIn = (link) => WHERE.reduce((rest, name) => withField(rest, name), requestIn(link));

/** @param {StrScope} player */
function linkOf({ handle }) {
  const link = handle?.link();
  return link && withField(link, "lang");
}

/** The computers are named only if they differ. @param {StrScope[]} players */
function headingsOf(players) {
  const computers = players.map(({ handle }) => handle?.computer());
  const isNamed = computers.every(Boolean) && computers[0] !== computers[1];
  return players.map((player, side) =>
    ["AB"[side], `CPython ${parse(linkOf(player) ?? "").py ?? ""}`, isNamed && computers[side]]
      .filter(Boolean)
      .join(" · "),
  );
}

/** The first step that is not the same on both sides. @type {(players: StrScope[]) => Parting | undefined} */
function partingOf(players) {
  const [left, right] = players.map(({ handle }) => [...(handle?.marks() ?? [])]);
  const stop = (left.length > right.length ? left : right).findIndex((_, stop) => left[stop] !== right[stop]);
  if (stop < 0 || !left.length || !right.length) return undefined;
  const steps = players.map(({ handle }) => handle?.marked_step(stop) ?? []);
  return {
    line: Math.min(...steps.flatMap(([place]) => (place ? parseInt(place) : []))),
    captions: steps.map(([, caption]) => caption),
    show: () => steps.forEach(([place], side) => place && players[side].goTo(place)),
  };
}

/** With no links given, it is the last comparison, or else the user's own program. @type {(fragment: string, newest: string) => string[]} */
function linksIn(fragment, newest) {
  const [{ left, right }, latest] = [parse(fragment), latestLink()];
  if (!left && !right && last.links.length && requestIn(last.latest) === requestIn(latest)) return last.links;
  const first = left || (ownProgramFor(latest)?.typed ? latest : OPENING);
  return [first, right || withField(first, "py", (parse(first).py ?? newest) === newest ? "3.9" : newest)];
}

/** Runs a program on every version, and never shows another's figures meanwhile.
 * @type {(versions: string[], choose: (link: string) => void, leaving: AbortSignal) => { parts: HTMLElement[], follow: (link: string) => void }} */
function everyVersion(versions, choose, leaving) {
  const [prober, holder] = [
    makePlayer({ link: format({ code: "" }), panes: "", hidden: "" }),
    make("div", { className: "versions" }),
  ];
  let [wanted, pause] = [{ link: "" }, 0];
  const draw = (/** @type {Figures[]} */ results) =>
    holder.replaceChildren(
      versionsTable(versions, results, (version) => choose(withField(wanted.link, "py", version))),
    );

  /** @param {{ link: string }} job */
  async function tabulate(job) {
    const whole = await withFiles(job.link);
    /** @type {Figures[]} */
    const results = [];
    for (const version of versions) {
      if (job !== wanted || leaving.aborted) return;
      prober.setAttribute("link", withField(whole, "py", version));
      results.push(figuresOf(await prober.settled()));
    }
    if (job === wanted) draw(results);
  }

  /** @param {string} link */
  function follow(link) {
    const unversioned = withField(requestIn(link), "py");
    if (unversioned === wanted.link) return;
    wanted = { link: unversioned };
    draw([]);
    clearTimeout(pause);
    pause = window.setTimeout(tabulate, PAUSE_MILLISECONDS, wanted);
  }

  return {
    parts: [make("h2", {}, say("compare-all")), make("p", {}, say("compare-all-hint")), holder, prober],
    follow,
  };
}

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const [{ versions }] = await Promise.all([start(), styles(), costStyles()]);
  const links = linksIn(fragment, versions[versions.length - 1]);
  const players = (await Promise.all(links.map(withFiles))).map((link) =>
    makePlayer({ link, panes: PANES, editable: "" }),
  );
  const same = make("input", { type: "checkbox", checked: programIn(links[0]) === programIn(links[1]) });
  const openIn = async (/** @type {number} */ side, /** @type {string} */ link) =>
    players[side].setAttribute("link", await withFiles(link));
  const [sides, allVersions] = [make("div"), everyVersion(versions, (link) => openIn(1, link), leaving)];
  /** The program and the change to it that each side last showed. */
  const seen = ["", ""];

  const [cost, extra] = [make("div"), make("div", { className: "third" })];
  /** A program that is only on the charts. @type {StrScope | undefined} */
  let third;
  const drawCost = () =>
    cost.replaceChildren(
      costCharts([...players, ...(third ? [third] : [])].map((player, index) => costOf("ABC"[index], player))),
    );

  function showLinks() {
    const [left, right] = players.map((player, side) => linkOf(player) ?? links[side]);
    const address = format({ page: "compare", left, right });
    showAddress(withField(address, "third", third && (linkOf(third) ?? third.getAttribute("link") ?? undefined)));
  }

  /** @param {string} link */
  async function addThird(link) {
    const player = (third = makePlayer({ link: await withFiles(link), panes: "program settings", editable: "" }));
    keepWork(player, { onceChanged: true });
    player.addEventListener("changed", showLinks);
    player.addEventListener("drawn", drawCost);
    extra.replaceChildren(make("h3", {}, "C"), player);
    setTimeout(() => player.start());
  }

  const thirdLink = parse(fragment).third;
  if (thirdLink) await addThird(thirdLink);
  else extra.append(singleButton(say("cost-third"), () => addThird(linkOf(players[1]) ?? links[1])));

  /** Gives the other side this one's program, and leaves it its version, its computer and its place. @param {number} side */
  function mirror(side) {
    const [own, other] = [linkOf(players[side]), linkOf(players[1 - side]) ?? links[1 - side]];
    if (!own || programIn(own) === programIn(other)) return;
    const fields = parse(other);
    openIn(
      1 - side,
      [...WHERE, "at", "detail"].reduce((link, name) => withField(link, name, fields[name]), own),
    );
  }

  /** @param {number} side */
  function follow(side) {
    const [{ handle }, [left, right]] = [players[side], players.map(linkOf)];
    if (!handle) return;
    if (left && right) {
      last = { links: [left, right], latest: latestLink() };
      showLinks();
    }
    const state = [handle.number(), handle.changes(), handle.busy(), Boolean(handle.refusal())].join();
    if (state === seen[side]) return;
    seen[side] = state;
    if (same.checked && handle.changes() > 0) mirror(side);
    // A side that has yet to take the other's program is as good as running.
    const isBehind = (/** @type {number} */ other) =>
      same.checked && other !== side && programIn(left ?? "") !== programIn(right ?? "");
    const figures = players.map(({ handle }, index) =>
      handle && !handle.busy() && !isBehind(index) ? figuresOf(handle) : undefined,
    );
    const isOneProgram = figures.every(Boolean) && programIn(left ?? "") === programIn(right ?? "");
    sides.replaceChildren(...sidesTable(headingsOf(players), figures, isOneProgram ? partingOf(players) : undefined));
    if (left) allVersions.follow(left);
    drawCost();
  }

  players.forEach((player, side) => {
    keepWork(player, { onceChanged: true });
    player.addEventListener("changed", () => follow(side));
  });
  async function openShare() {
    const [left, right] = players.map((player, side) => linkOf(player) ?? links[side]);
    const fields = parse(right);
    // With one program, only the version and the machine differ.
    const machine = format(
      Object.fromEntries(WHERE.map((name) => [name, fields[name] ?? (name === "platform" ? "linux" : undefined)])),
    );
    const beside = (
      programIn(left) === programIn(right)
        ? machine
        : withField(requestIn(right), "platform", fields.platform ?? "linux")
    ).slice(1);
    const [{ share }, handle] = await Promise.all([import("./share.js"), players[0].settled()]);
    await share(handle.link() ?? left, handle.listing() ?? "", leaving, {
      beside,
      page: format({ page: "compare", left, right }),
    });
  }
  const sharer = singleButton(say("share"), () => openShare().catch(() => sharer.after(problem(say("share-failed")))));

  same.onchange = () => same.checked && mirror(0);
  // The tables need both players, even on a phone, where the second is far down the page.
  setTimeout(() => players.forEach((player) => player.start()));
  const content = make(
    "div",
    { className: "compare" },
    make("h1", {}, say("nav-compare")),
    make("p", {}, say("compare-intro"), " ", make("label", {}, same, " ", say("compare-same")), " ", sharer),
    sides,
    make(
      "div",
      { className: "pair" },
      ...players.map((player, index) => make("div", {}, make("h2", {}, "AB"[index]), player)),
    ),
    make("h2", {}, say("cost")),
    cost,
    extra,
    ...allVersions.parts,
    ...codecTable(),
  );
  return { content, section: "compare" };
}
