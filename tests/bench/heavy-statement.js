// Prints the table of docs/performance.md that says whether one heavy statement holds the page, in each browser.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import serve from "serve-handler";
import { ENGINES, launch } from "../browser/engines.js";
import config from "../playwright.config.js";
import { timeHeavyRun } from "./in-page.js";

const PROGRAM = "s = '我' * 30000000\ns.encode('cp1252', 'backslashreplace')";
/** It is still running when Cancel is offered, however fast the machine is. */
const LONGER = "s = '我' * 30000000\nfor n in range(9): s.encode('cp1252', 'backslashreplace')";
const SCRIPT = `(${timeHeavyRun})(...${JSON.stringify([PROGRAM, LONGER])})`;
const [RUNS, MOST_MILLISECONDS] = [3, 100];

const server = createServer((request, response) => serve(request, response, { public: "dist", cleanUrls: false }));
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const address = `http://127.0.0.1:${port}/index.html#page=player&lang=en`;

/** @returns {Promise<number[]>} */
async function inChromium() {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(address);
    await page.locator("figure svg").waitFor();
    return await page.evaluate(SCRIPT);
  } finally {
    await browser.close();
  }
}

/** @param {string} engine @returns {Promise<number[]>} */
async function byWebDriver(engine) {
  const home = mkdtempSync(join(tmpdir(), "strscope-"));
  const { driver, close } = await launch(engine, "light", home);
  try {
    await driver.manage().setTimeouts({ script: 300_000 });
    await driver.get(address);
    await driver.wait(() => driver.executeScript("return Boolean(document.querySelector('str-scope'))"));
    return await driver.executeScript(`return ${SCRIPT}`);
  } finally {
    await close();
    rmSync(home, { recursive: true, maxRetries: 5 });
  }
}

console.log("\n| Browser | The run | Longest hold | Cancel is shown | The next trace | |\n|---|---|---|---|---|---|");
for (const browser of ["Chromium", ...Object.keys(ENGINES)]) {
  /** @type {number[][]} */
  const runs = [];
  while (runs.length < RUNS) runs.push(await (browser === "Chromium" ? inChromium() : byWebDriver(browser)));
  const medians = runs[0].map((_, column) => runs.map((run) => run[column]).sort((a, b) => a - b)[RUNS >> 1]);
  const [, hold, cancel] = medians;
  const isMet = Math.max(hold, cancel) <= MOST_MILLISECONDS;
  console.log(
    `| ${browser} | ${medians.map((time) => `${Math.round(time)} ms`).join(" | ")} | ${isMet ? "met" : "MISSED"} |`,
  );
  if (!isMet) process.exitCode = 1;
}
server.close();
