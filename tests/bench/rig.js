// What every measurement uses: a server for the site and for Pyodide, fresh visits, and rows of the table.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { watchLoading, watchMemory } from "./in-page.js";

const PYODIDE = process.argv[2];
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
/** Pages that the site does not have. Each takes its program from the fragment. @type {Record<string, string>} */
const PAGES = {
  "/rival.html": `<script type="module">
    import { loadPyodide } from "./pyodide/pyodide.mjs";
    (await loadPyodide()).runPython(decodeURIComponent(location.hash.slice(1)));
    finish();
  </script>`,
  "/trace.html": `<script type="module">
    import { trace } from "./embed.js";
    await trace({ program: decodeURIComponent(location.hash.slice(1)) });
    finish();
  </script>`,
  "/blank.html": "<p>Text<script>requestAnimationFrame(() => setTimeout(() => finish()))</script>",
};

/** @param {string} url */
function contentOf(url) {
  if (url in PAGES) return `<!doctype html><meta charset="utf-8">${PAGES[url]}`;
  const content = readFileSync(url.startsWith("/pyodide/") ? join(PYODIDE, url.slice(9)) : join("dist", url));
  return url.endsWith("engine-worker.js") ? `(${watchMemory})();${content}` : content;
}

/** @type {Map<string, Buffer>} */
const compressed = new Map();
/** The size of each response to the latest visit. @type {[url: string, bytes: number][]} */
export let sent = [];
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
export const browser = await chromium.launch(config.use?.launchOptions);

/** @type {(values: number[], share?: number) => number} */
export const percentile = (values, share = 0.5) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const player = (/** @type {string} */ code, python = "3.9") =>
  `/index.html#py=${python}&code=${encodeURIComponent(code)}`;
export const rival = (/** @type {string} */ code) => `/rival.html#${encodeURIComponent(code)}`;

/**
 * Opens a page with empty caches, and gives `use` the time until it had something to show.
 * @template T
 * @param {string} path
 * @param {(page: import("@playwright/test").Page, milliseconds: number) => T | Promise<T>} use
 */
export async function visit(path, use, { throughput = -1, slowdown = 1, takesPoster = true } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  if (throughput > 0) {
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: throughput,
      uploadThroughput: -1,
    });
  }
  await page.addInitScript(watchLoading, takesPoster);
  await page.addInitScript(watchMemory);
  // Opening this window and closing the last keep the machine busy for a moment.
  await page.waitForTimeout(500);
  sent = [];
  // Asking the page would put Playwright's own scripts into it while it loads.
  const finished = page.waitForEvent("console", { predicate: (said) => said.type() === "debug", timeout: 120_000 });
  await page.goto(origin + path, { waitUntil: "commit" });
  const milliseconds = Number((await finished).text());
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const result = await use(page, milliseconds);
  await context.close();
  return result;
}

/** @type {(measure: () => Promise<number[]>, count?: number) => Promise<number[]>} */
export async function medians(measure, count = 3) {
  /** @type {number[][]} */
  const runs = [];
  // The first run warms the server and the disk, and is not counted.
  while (runs.length <= count) runs.push(await measure());
  return runs[0].map((_, column) => percentile(runs.slice(1).map((run) => run[column])));
}

/** The wasm memory of a page's player and of its engine, which never shrinks. @param {import("@playwright/test").Page} page */
export async function memoryOf(page) {
  const size = () => Object(self).memory.buffer.byteLength;
  return (await page.evaluate(size)) + (await page.workers().slice(-1)[0].evaluate(size));
}

/** @type {(name: string, figure: string, value: number, limits: [must: number, goal: number]) => void} */
export function row(name, figure, value, [must, goal]) {
  console.log(
    `| ${name} | ${figure} | ${value <= goal ? "goal met" : value <= must ? "must met, goal missed" : "**must missed**"} |`,
  );
  if (value > must) process.exitCode = 1;
}

export const ms = (/** @type {number} */ time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
export const megabytes = (/** @type {number} */ size) => `${Math.round(size / 1e6)} MB`;

export async function close() {
  await browser.close();
  server.close();
}
