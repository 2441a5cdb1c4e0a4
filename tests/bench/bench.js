// Prints the table in docs/performance.md, which also gives the method.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { AFTER_A_PAGE, LATER } from "../browser/later.js";
import config from "../playwright.config.js";
import { interactions, timeTrace, watchLoading, watchMemory } from "./in-page.js";

const PYODIDE = process.argv[2];
const PROGRAM = "'我是一个自由开发者'.encode().decode()";
const FRONT_DOOR = "/index.html#lang=zh-CN";
const LONG_PROGRAM = `import sys
name = 'Zoë 我是一个自由开发者 😀'
data = name.encode('utf-8')
text = data.decode('utf-8').strip('😀 ')
gbk = text[4:].encode('gbk')
print(len(data), sys.getsizeof(text), gbk.hex())
label = 'a longer café'`;
/** It has characters of every width. */
const MIXED = "Plain words, café, Привет, 你好 😀 ok";
const [RUNS, FRAME, TEN_MEGABITS] = [5, 1000 / 60, 10e6 / 8];
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const PYODIDE_PAGE = `<!doctype html><meta charset="utf-8"><script type="module">
  import { loadPyodide } from "./pyodide/pyodide.mjs";
  document.title = (await loadPyodide()).runPython(${JSON.stringify(PROGRAM)});
  window.finish(performance.now());
</script>`;

/** @param {string} url */
function contentOf(url) {
  const content = readFileSync(url.startsWith("/pyodide/") ? join(PYODIDE, url.slice(9)) : join("dist", url));
  return url.endsWith("engine-worker.js") ? `(${watchMemory})();${content}` : content;
}

/** @type {Map<string, Buffer>} */
const compressed = new Map([["/rival.html", gzipSync(PYODIDE_PAGE)]]);
/** The size of each response to the latest visit. @type {[url: string, bytes: number][]} */
let sent = [];
const server = createServer(({ url = "" }, response) => {
  if (url === "/favicon.ico") return response.writeHead(404).end();
  const body = compressed.get(url) ?? gzipSync(contentOf(url));
  compressed.set(url, body);
  sent.push([url, body.length]);
  return response
    .writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "text/plain", "Content-Encoding": "gzip" })
    .end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const browser = await chromium.launch(config.use?.launchOptions);

/** @type {(values: number[], share?: number) => number} */
const percentile = (values, share = 0.5) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const player = (/** @type {string} */ code) => `/index.html#py=3.9&code=${encodeURIComponent(code)}`;

/**
 * Opens a page with empty caches, and gives `use` the time until it had something to show.
 * @template T
 * @param {string} path
 * @param {(page: import("@playwright/test").Page, milliseconds: number) => T | Promise<T>} use
 */
async function visit(path, use, { throughput = -1, slowdown = 1 } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: throughput,
    uploadThroughput: -1,
  });
  await page.addInitScript(watchLoading);
  // Opening this window and closing the last keep the machine busy for a moment.
  await page.waitForTimeout(700);
  sent = [];
  await page.goto(origin + path, { waitUntil: "commit" });
  const milliseconds = await page.evaluate(() => Object(window).finished);
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const result = await use(page, milliseconds);
  await context.close();
  return result;
}

/** @type {(measure: () => Promise<number[]>) => Promise<number[]>} */
async function medians(measure) {
  /** @type {number[][]} */
  const runs = [];
  // The first run warms the server and the disk, and is not counted.
  while (runs.length <= RUNS) runs.push(await measure());
  return runs[0].map((_, column) => percentile(runs.slice(1).map((run) => run[column])));
}

/** @type {(name: string, figure: string, value: number, limits: [must: number, goal: number]) => void} */
function row(name, figure, value, [must, goal]) {
  console.log(`| ${name} | ${figure} | ${value <= goal ? "goal met" : value <= must ? "met" : "MISSED"} |`);
  if (value > must) process.exitCode = 1;
}

const ms = (/** @type {number} */ time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const fraction = (/** @type {number} */ ours, /** @type {number} */ theirs) =>
  `${ms(ours)} against ${ms(theirs)}: 1/${(theirs / ours).toFixed(1)}`;

console.log(`Chromium ${browser.version()}\n\n| Measure | Figure | |\n|---|---|---|`);
/** @type {[name: string, path: string, later: RegExp, limits: [must: number, goal: number]][]} */
const FIRST_LOADS = [
  ["the front door", FRONT_DOOR, AFTER_A_PAGE, [200e3, 160e3]],
  ["a link", player(PROGRAM), LATER, [300e3, 250e3]],
];
for (const [name, path, later, limits] of FIRST_LOADS) {
  const bytes = await visit(path, () => sent.reduce((sum, [url, size]) => sum + (later.test(url) ? 0 : size), 0));
  row(`Gzipped bytes before the first diagram, ${name}`, `${Math.round(bytes / 1000)} KB`, bytes, limits);
}

const starts = [];
for (const [name, throughput] of Object.entries({ "on loopback": -1, "at 10 Mbit/s": TEN_MEGABITS })) {
  const cold = (/** @type {string} */ path) => visit(path, (_, milliseconds) => milliseconds, { throughput });
  const [door, link, theirs] = await medians(async () => [
    await cold(FRONT_DOOR),
    await cold(player(PROGRAM)),
    await cold("/rival.html"),
  ]);
  starts.push(theirs);
  for (const [page, ours] of Object.entries({ "the front door": door, "a link": link })) {
    row(`Cold start against Pyodide's, ${page} ${name}`, fraction(ours, theirs), ours / theirs, [1 / 10, 1 / 30]);
  }
}

const respond = (/** @type {number} */ slowdown) =>
  visit(
    player(LONG_PROGRAM),
    async (page) => (await page.evaluate(interactions)).map((times) => percentile(times, 0.95)),
    { slowdown },
  );
const [usual, slowed] = [await medians(() => respond(1)), await respond(4)];
for (const [index, name] of ["A step", "A seek", "A retrace after a keystroke"].entries()) {
  const figure = `${ms(usual[index])}; ${ms(slowed[index])} with the CPU slowed 4×`;
  row(`${name}, 95th percentile`, figure, usual[index], [FRAME, slowed[index] <= FRAME ? FRAME : 0]);
}

const decoding = (/** @type {number} */ bytes) =>
  `b = '${MIXED}'.encode() * ${Math.round(bytes / Buffer.byteLength(MIXED))}\ns = b.decode()`;
/** The time, and the size of the engine's memory, which never shrinks. @type {(page: import("@playwright/test").Page, bytes: number) => Promise<number[]>} */
const decode = async (page, bytes) => [
  await page.evaluate(timeTrace, decoding(bytes)),
  await page
    .workers()
    .slice(-1)[0]
    .evaluate(() => Object(self).memory.buffer.byteLength),
];
const scaled = [];
for (const bytes of [1e5, 1e6, 1e7]) {
  scaled.push(await medians(() => visit(player(decoding(1000)), (page) => decode(page, bytes))));
}
for (const [column, [name, show]] of /** @type {const} */ ([
  ["Time", ms],
  ["Peak memory", (/** @type {number} */ size) => `${(size / 1e6).toFixed(1)} MB`],
]).entries()) {
  const values = scaled.map((figures) => figures[column]);
  const growth = Math.max(values[1] / values[0], values[2] / values[1]);
  row(
    `${name} for 100 KB, 1 MB and 10 MB`,
    `${values.map(show).join(", ")}: at most ${growth.toFixed(1)}×`,
    growth,
    [12, 10],
  );
}
row("A 1 MB decode against Pyodide's cold start", fraction(scaled[1][0], starts[0]), scaled[1][0] / starts[0], [
  1 / 10,
  1 / 50,
]);

await browser.close();
server.close();
