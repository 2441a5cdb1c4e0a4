// Uses the instrumented modules in a folder as a reader would, and writes their profiles there. src/split has the rest.

import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { panesOf } from "../../pages/attributes.js";
import { figure, folder, instantiate, playersIn, settle, text } from "./stand.js";
import { BASIC, DRAWN, ORDINARY, PASTES } from "./uses.js";

/** @typedef {typeof import("wasm/strscope-engine.js")} Engine */
/** @typedef {import("wasm/strscope-player.js").Handle} Handle */

const ALL_PANES = "examples program settings diagram controls terminal grid stack code legend editable";
const USUAL_PANES = "program diagram controls terminal";
/** One diagnosis in so many has its diagram drawn too. */
const DRAWN_PASTES = 5;
/** Longer than a player waits before it says that an answer is slow. */
const SLOW_MILLISECONDS = 170;
/** The stages of a phone, a column of prose, a low window and a desk. */
const SIZES = [
  [340, 380],
  [700, 280],
  [880, 200],
  [960, 630],
];
const PROFILE_BYTES = 1 << 20;

/** The player's own profiles have been written, so it may do anything. */
let isWhole = false;

/** Writes which functions an instance has called so far. @type {(name: string, wasm: any) => void} */
function writeCalls(name, wasm) {
  const start = wasm.__wbindgen_malloc(PROFILE_BYTES, 8);
  const length = wasm.__write_profile(start, PROFILE_BYTES);
  writeFileSync(join(folder, `${name}.profile`), new Uint8Array(wasm.memory.buffer, start, length));
}

/** Writes which branches any of some instances has taken. Each has marked them in its memory. @type {(name: string, instances: any[]) => void} */
function writeBranches(name, instances) {
  const memories = instances.map((wasm) => new Uint32Array(wasm.memory.buffer));
  const merged = new Uint32Array(Math.min(...memories.map(({ length }) => length)));
  for (const memory of memories) merged.forEach((_, index) => (merged[index] |= memory[index]));
  writeFileSync(join(folder, `${name}.profile`), merged);
}

/** All that a job tells. @type {(engine: Engine, begin: () => import("wasm/strscope-engine.js").Job) => any[]} */
function finish(engine, begin) {
  const job = begin();
  const told = [];
  for (let missing; !job.is_done();) {
    told.push(job.advance());
    if ((missing = job.missing()).length === 0) continue;
    missing.forEach((name) => engine.install(name, text(name)));
    job.free();
    return finish(engine, begin);
  }
  job.free();
  return told;
}

/** @type {(engine: Engine, link: string, panes: string, delay?: number) => Promise<[Handle, HTMLElement]>} */
async function open(engine, link, panes, delay = 0) {
  const root = document.body.appendChild(document.createElement("div"));
  /** @type {import("wasm/strscope-player.js").Host} */
  const host = {
    load: (name, isLate, done) =>
      void (
        (!isLate || isWhole || (player === linesPlayer && name.includes("-lines"))) &&
        setTimeout(() => done(text(name)))
      ),
    ask(number, question, file) {
      const isReadyMade = engine === readyMade && existsSync(join(folder, file));
      const asked = engine === readyMade ? common : engine;
      const replies = () =>
        isReadyMade ? [readFileSync(join(folder, file))] : finish(asked, () => asked.Job.answer(question));
      setTimeout(async () => {
        for (const isDownloading of [true, false]) {
          handle.hear_downloading(number, isDownloading);
          if (delay) await sleep(delay);
        }
        // The second time they are stale, as after a quick keystroke.
        for (const reply of [...replies(), ...(delay ? replies() : [])]) handle.hear(number, reply, 0);
      });
      return isReadyMade;
    },
    cancel() {},
    changed() {},
  };
  /** @type {Handle} */
  const handle = new player.Handle(root, link, "en", panes, host, false);
  await settle(handle);
  return [handle, root];
}

/** Draws each step as the first, since a link may open at any. @type {(...opening: Parameters<typeof open>) => Promise<void>} */
async function draw(engine, link, panes, delay) {
  const [handle, root] = await open(engine, link, panes, delay);
  if (panes === ALL_PANES) handle.list_own(["title"], true, () => {});
  for (let stop = 0; stop < handle.stops(); stop++) {
    // By way of a step that is not its neighbour, so that no bytes fly.
    for (const wanted of [(stop + 2) % handle.stops(), stop]) handle.seek(wanted);
    for (figure.size of stop ? [SIZES[stop % SIZES.length]] : SIZES) {
      handle.measure();
      await settle(handle);
    }
    for (const name of /** @type {const} */ (["link", "place", "caption", "program", "stop", "lags", "catch_up"]))
      handle[name]();
    for (const name of /** @type {const} */ (["listing", "number", "changes", "is_typed", "is_example"]))
      handle[name]();
  }
  root.addEventListener("keydown", (event) => handle.takes(event));
  for (const key of ["ArrowRight", " ", "+", "Tab"]) root.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const box = root.querySelector("textarea");
  if (box) box.value += "\n";
  box?.dispatchEvent(new Event("input", { bubbles: true }));
  await settle(handle);
  handle.destroy();
}

/** A player must be able to say that a download has failed without another. */
async function failToLoad() {
  for (const hasWords of [false, true]) {
    /** @type {import("wasm/strscope-player.js").Host} */
    const host = {
      load: (name, _, done) =>
        void setTimeout(() => done(hasWords && name.includes("player") ? text(name) : undefined)),
      ask: (number) => Boolean(setTimeout(() => handle.hear_failure(number, "a file"))),
      cancel() {},
      changed() {},
    };
    const root = document.body.appendChild(document.createElement("div"));
    /** @type {Handle} */
    const handle = new player.Handle(root, "", "zh-CN", USUAL_PANES, host, false);
    while (!root.querySelector("[role=alert]")) await sleep();
    handle.destroy();
  }
}

/** Only the engine's side counts. @type {(engine: Engine, links: string[]) => Promise<void>} */
async function answerAll(engine, links) {
  for (const link of links) (await open(engine, link, ""))[0].destroy();
}

/** @param {Engine} engine */
async function answerExamples(engine) {
  const [handle, root] = await open(engine, "", "examples legend");
  while (!root.querySelector("option")) await sleep();
  const menu = /** @type {HTMLSelectElement} */ (root.querySelector("select"));
  for (const id of [...root.querySelectorAll("option")].map(({ value }) => value)) {
    menu.value = id;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
    await settle(handle);
  }
  handle.destroy();
}

/** For each page that the build has written in one language, its players' links and panes. */
function figuresByPage() {
  const pages = readdirSync(folder).filter((name) => name.startsWith("page-en-"));
  return pages.map((name) =>
    playersIn(name).map((one) => ({ link: one.getAttribute("link") ?? "", panes: panesOf(one) })),
  );
}

/** @param {import("./uses.js").Program} program */
const linkTo = ([program, python]) => `#${python ? `py=${python}&` : ""}code=${encodeURIComponent(program)}`;

// Yew gives the page a turn whenever a frame's time has passed, as it will on a slow device.
let clock = 0;
Date.now = () => (clock += 20);

const [[storyPlayer, playerWasm], [linesPlayer, linesWasm]] = [
  await instantiate("player", "player-by-function.wasm"),
  await instantiate("player", "player-by-function.wasm"),
];
/** The one that is being used. */
let player = linesPlayer;
const [common, commonWasm] = await instantiate("engine", "engine-by-function.wasm");
const [basic, basicWasm] = await instantiate("engine", "engine-by-branch.wasm");
/** Stands for an engine where the build has made the replies. */
const readyMade = /** @type {Engine} */ ({});
const figures = figuresByPage();

/** Each error has an engine of its own, since what a job does depends on which tables it finds missing. */
const diagnoses = [];
for (const language of ["en", "zh-CN"]) {
  for (const pastes of PASTES) {
    const [engine, wasm] = await instantiate("engine", "engine-by-branch.wasm");
    const told = pastes.flatMap((paste) => finish(engine, () => engine.Job.diagnose_paste(paste, language)));
    // The page opens a player for the first finding.
    const links = told.flatMap(({ findings }) => findings[0]?.link ?? []);
    diagnoses.push({ engine, wasm, links: [...new Set(links)] });
  }
}

const releases = player.versions().split(" ");
for (const [name, glue, wasm] of [
  ["lines", linesPlayer, linesWasm],
  ["player", storyPlayer, playerWasm],
]) {
  player = glue;
  player.stack_mark();
  player.versions();
  await failToLoad();
  const first = figures.flatMap((own) => own.slice(0, 1));
  for (const [index, { link, panes }] of first
    .filter(({ link }) => link.includes("detail=lines") === (name === "lines"))
    .entries())
    await draw(readyMade, link, panes, index === 0 ? SLOW_MILLISECONDS : 0);
  writeCalls(`${name}-first`, wasm);
}
await draw(basic, "", ALL_PANES, SLOW_MILLISECONDS);
for (const program of DRAWN) await draw(basic, `${linkTo(program)}&at=1:alloc:1&detail=story&lang=en`, ALL_PANES);
for (const program of BASIC) await draw(basic, linkTo([program]), `${USUAL_PANES} editable`);
for (const { engine, links } of diagnoses.filter((_, index) => index % DRAWN_PASTES === 0))
  await draw(engine, links[0], `${USUAL_PANES} brief`);
writeCalls("player-middle", playerWasm);
isWhole = true;

const inPython3 = (/** @type {string[]} */ programs) =>
  releases.slice(1).flatMap((/** @type {string} */ python) => programs.map((program) => linkTo([program, python])));
await answerAll(basic, inPython3(BASIC));
writeBranches("engine-basic", [basicWasm]);

for (const { engine, links } of diagnoses) await answerAll(engine, links);
writeBranches(
  "engine-diagnosing",
  diagnoses.map(({ wasm }) => wasm),
);

await answerAll(common, [...inPython3([...BASIC, ...ORDINARY]), ...figures.flat().map(({ link }) => link)]);
await answerExamples(common);
for (const program of ORDINARY) finish(common, () => common.Job.trace({ program, terminal: "utf-8", lang: "en" }));
for (const ch of "\0a我😀") finish(common, () => common.Job.name_of(ch.codePointAt(0) ?? 0));
writeCalls("engine-first", commonWasm);
process.exit();
