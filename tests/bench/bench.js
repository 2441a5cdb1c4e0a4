// Prints the tables in docs/performance.md, which also gives the method. Any arguments after Pyodide's folder pick parts.

import { execFileSync } from "node:child_process";
import { inFolder } from "../browser/folder.js";
import { AFTER_A_PAGE, AFTER_A_POSTER, LATER } from "../browser/later.js";
import { withLab } from "../browser/python-hosts.js";
import { interactions, layOutDiagrams, replaceShapes, timeSecondCell, timeTrace } from "./in-page.js";
import {
  browser,
  close,
  medians,
  megabytes,
  memoryOf,
  ms,
  percentile,
  player,
  rival,
  row,
  sent,
  visit,
} from "./rig.js";

const PROGRAM = "'我是一个自由开发者'.encode().decode()";
const FRONT_DOOR = "/index.html#lang=zh-CN";
const LONG_PROGRAM = `import sys
name = 'Zoë 我是一个自由开发者 😀'
data = name.encode('utf-8')
text = data.decode('utf-8').strip('😀 ')
gbk = text[4:].encode('gbk')
print(len(data), sys.getsizeof(text), gbk.hex())
label = 'a longer café'`;
/** The elements in the median diagram of that program. */
const USUAL_SHAPES = 140;
const MILLION = "codes = [str(n) for n in range(1000000)]";
const [FRAME, TEN_MEGABITS] = [1000 / 60, 10e6 / 8];
/** By then an idle page has changed its first engine for the whole one. */
const WHOLE_MILLISECONDS = 2200;
const MIXED = "'Plain words, café, Привет, 你好 😀 '";
const SMALL_AND_LARGE = [PROGRAM, `s = (${MIXED}.encode() * 20000).decode()`];
/** Each with the smaller of its two values of `n`. @type {Record<string, [string, number]>} */
const KINDS = {
  "decoding UTF-8": [`s = (${MIXED}.encode() * n).decode()`, 20_000],
  "encoding GBK": ["b = ('汉字 abc' * n).encode('gbk')", 50_000],
  "an error handler": ["s = (b'caf\\xe9 ' * n).decode('utf-8', 'replace')", 20_000],
  "split and join": [`s = '-'.join((${MIXED} * n).split())`, 2000],
  "replace and upper": [`s = (${MIXED} * n).replace('é', 'ss').upper()`, 5000],
  "a search": ["('ab' * n + 'c').find('ab' * 50 + 'c')", 200_000],
  formatting: ["rows = [f'{i:>8}: {i / 7:.2f}' for i in range(n)]", 3000],
  "+= in a function": ["def f():\n    s = ''\n    for i in range(n):\n        s += 'é'\n\nf()", 10_000],
  "a dict of words": ["d = {str(i): i for i in range(n)}\nk = sorted(d)", 10_000],
  "a file's lines": ["from pathlib import Path\nPath('a').write_text('café\\n' * n)\nlen(open('a').readlines())", 5000],
  printing: ["for i in range(n):\n    print('é', i)\n", 2000],
};

const cold = (/** @type {string} */ path, throughput = -1) => visit(path, (_, time) => time, { throughput });

async function bytes() {
  /** @type {(path: string, later: RegExp) => Promise<number>} */
  const weigh = (path, later) =>
    visit(path, () => sent.reduce((sum, [url, size]) => sum + (later.test(url) ? 0 : size), 0), { takesPoster: false });
  const kilobytes = (/** @type {number} */ size) => `${Math.round(size / 1000)} KB`;
  const [poster, door, link] = [
    await weigh(FRONT_DOOR, AFTER_A_POSTER),
    await weigh(FRONT_DOOR, AFTER_A_PAGE),
    await weigh(player(PROGRAM), LATER),
  ];
  const figure = `${kilobytes(poster)}; ${kilobytes(door)} with its player`;
  row("Gzipped before the first diagram, the front door", figure, poster, [200e3, 160e3]);
  row("Gzipped before the first diagram, a link", kilobytes(link), link, [300e3, 250e3]);
}

async function starts() {
  /** On loopback a start is short, and so varies more. @type {[name: string, throughput: number, runs: number][]} */
  const links = [
    ["on loopback", -1, 5],
    ["at 10 Mbit/s", TEN_MEGABITS, 3],
  ];
  for (const [name, throughput, runs] of links) {
    const [door, usable, link, theirs] = await medians(
      async () => [
        await cold(FRONT_DOOR, throughput),
        await visit(FRONT_DOOR, (_, time) => time, { throughput, takesPoster: false }),
        await cold(player(PROGRAM), throughput),
        await cold(rival(PROGRAM), throughput),
      ],
      runs,
    );
    const figure = (/** @type {number} */ ours) => `${ms(ours)} against ${ms(theirs)}: 1/${(theirs / ours).toFixed(1)}`;
    const both = `${figure(door)}; its player after ${ms(usable)}`;
    row(`Cold start against Pyodide's, the front door ${name}`, both, door / theirs, [1 / 20, 1 / 40]);
    row(`Cold start against Pyodide's, a link ${name}`, figure(link), link / theirs, [1 / 15, 1 / 30]);
  }
}

async function responses() {
  const respond = (/** @type {number} */ slowdown) =>
    visit(
      player(LONG_PROGRAM),
      async (page) => (await page.evaluate(interactions)).map((times) => percentile(times, 0.95)),
      { slowdown },
    );
  const [usual, slowed] = [await respond(1), await respond(4)];
  for (const [index, name] of ["A step", "A seek", "A keystroke's echo", "The side panes after a seek"].entries())
    row(`${name}, with the CPU slowed 4×`, `${ms(slowed[index])}; ${ms(usual[index])} at full speed`, slowed[index], [
      FRAME,
      8,
    ]);
  row("A keystroke to its new diagram", ms(usual[4]), usual[4], [FRAME, 8]);
  const alone = await visit(player(LONG_PROGRAM), (page) => page.evaluate(layOutDiagrams), { slowdown: 4 });
  console.log(`| The browser alone, laying out each diagram, slowed 4× | ${ms(percentile(alone, 0.95))} | |`);
  const bare = await visit("/blank.html", (page) => page.evaluate(replaceShapes, USUAL_SHAPES), { slowdown: 4 });
  const floor = percentile(bare, 0.95);
  const ratio = `a step takes ${(slowed[0] / floor).toFixed(1)}× that`;
  console.log(`| A bare page that replaces ${USUAL_SHAPES} SVG elements, slowed 4× | ${ms(floor)}; ${ratio} | |`);
}

async function million() {
  const [[ours, size], theirs] = [
    await visit(player(MILLION, "3.14"), async (page, time) => [time, await memoryOf(page)]),
    await cold(rival(MILLION)),
  ];
  const figure = `${ms(ours)} against ${ms(theirs)}: ${(ours / theirs).toFixed(1)}×, in ${megabytes(size)}`;
  row("A million short strings, against Pyodide", figure, size > 500e6 ? Infinity : ours / theirs, [2, 0.5]);
}

async function growth() {
  /** @type {[name: string, growth: number][][]} */
  const [times, sizes] = [[], []];
  for (const [name, [code, count]] of Object.entries(KINDS)) {
    const [small, large] = await visit(player(`n = 9\n${code}`, "3.14"), async (page) => {
      const run = async (/** @type {number} */ n) => [
        await page.evaluate(timeTrace, `n = ${n}\n${code}`),
        await memoryOf(page),
      ];
      await page.waitForTimeout(WHOLE_MILLISECONDS);
      // A first run of each size has the browser compile what it needs, and hand over the memory.
      const warm = async (/** @type {number} */ n) => (await run(n + 1), run(n));
      return [await warm(count), await warm(count * 10)];
    });
    [times, sizes].forEach((found, column) => found.push([name, large[column] / small[column]]));
  }
  for (const [measure, found] of Object.entries({ Time: times, Memory: sizes })) {
    const [[name, most]] = found.toSorted((one, other) => other[1] - one[1]);
    row(
      `${measure} for 10× the work, in ${found.length} kinds`,
      `at most ${most.toFixed(1)}×, for ${name}`,
      most,
      [12, 10],
    );
  }
}

async function interfaces() {
  /** @type {Record<string, (code: string) => Promise<number>>} */
  const ways = {
    "The page": (code) => cold(player(code, "3.15")),
    "An embed": (code) => cold(`/embed.html#code=${encodeURIComponent(code)}`),
    "`trace()`": (code) => cold(`/trace.html#${encodeURIComponent(code)}`),
    async "The command"(code) {
      const start = performance.now();
      execFileSync("target/release/strscope", ["trace", "-c", code]);
      return performance.now() - start;
    },
  };
  console.log("\n| From cold | Nine characters | A megabyte |\n|---|--:|--:|");
  for (const [name, time] of Object.entries(ways))
    console.log(
      `| ${name} | ${(await medians(async () => [await time(SMALL_AND_LARGE[0]), await time(SMALL_AND_LARGE[1])], 1)).map(ms).join(" | ")} |`,
    );
  console.log(
    `| A page with one word and no script to load | ${ms((await medians(async () => [await cold("/blank.html")]))[0])} | |`,
  );
}

/** From running a notebook's first figure, whose files come from the kernel. */
const notebook = () =>
  inFolder((folder) =>
    withLab(folder, async (_, open) => {
      const time = async (/** @type {string} */ code) => {
        const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
        await open(page, ["%load_ext strscope", `%%strscope\n${code}`]);
        const milliseconds = await page.evaluate(timeSecondCell);
        await page.close();
        return milliseconds;
      };
      const times = await medians(async () => [await time(SMALL_AND_LARGE[0]), await time(SMALL_AND_LARGE[1])]);
      console.log(`| A notebook's cell | ${times.map(ms).join(" | ")} |`);
    }),
  );

console.log(`Chromium ${browser.version()}\n\n| Measure | Figure | |\n|---|---|---|`);
const wanted = process.argv.slice(3);
for (const part of [bytes, starts, responses, million, growth, interfaces])
  if (wanted.length === 0 || wanted.includes(part.name)) await part();
if (wanted.includes("notebook")) await notebook();
await close();
