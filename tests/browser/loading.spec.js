import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./player.js";

const BUDGET = 320_000;

for (const lang of ["en", "zh-CN"]) {
  for (const [name, link] of [["the front door", ""], ["the player", "code=s='你好'&"]]) {
    test(`all that ${name} loads for its first diagram in ${lang} is within ${BUDGET} bytes, gzipped`, async ({ page, player }) => {
      const bodies = [];
      // The source links are fetched only after the diagram, which must not wait for them.
      await page.route("**/table-sources*", () => {});
      page.on("response", (response) => bodies.push(response.body()));
      await player.open(`#${link}lang=${lang}`);
      await expect(player.figure.locator("svg")).toBeVisible();
      const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
      const total = sizes.reduce((sum, size) => sum + size);
      console.log(`First load of ${name} in ${lang}: ${total} bytes gzipped, in ${sizes.length} files`);
      expect(sizes.length).toBeGreaterThanOrEqual(4);
      expect(total).toBeLessThanOrEqual(BUDGET);
    });
  }
}

for (const file of ["words-*", "page-*", "*_bg.wasm", "player.css", "messages-*"]) {
  test(`if ${file} fails to load, the page says so, and can try again`, async ({ page, player }) => {
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(player.site);
    await expect(player.alert).toContainText("could not be loaded");
    await page.unrouteAll();
    await player.press("Try again · 重试");
    await expect(player.figure.locator("svg")).toBeVisible();
    await expect(player.alert).toHaveCount(0);
  });
}

test("a second language that fails to load leaves the first in place", async ({ page, player }) => {
  await player.open();
  // Some hosts answer for a missing file with a page.
  await page.route("**/messages-*", (route) => route.fulfill({ body: "<h1>Not here</h1>" }));
  await player.press("中文");
  await expect(player.alert).toContainText("could not be loaded");
  await expect(player.caption).toContainText("The compiler");
  await page.unrouteAll();
  await player.press("Try again · 重试");
  await expect(player.caption).toContainText("编译器");
  await expect(player.alert).toHaveCount(0);
});

test("a table is fetched once, when needed; the player says so, and can try again", async ({ page, player }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/table-(?!sources)\w+/) ?? [])));
  await player.open({ code: "'汉'.encode('utf-16')" });
  await expect(player.figure.locator("svg")).toBeVisible();
  expect(fetched).toEqual([]);

  const held = new Promise((resolve) => page.route("**/table-gbcommon*", resolve));
  await player.program.fill("'汉'.encode('gbk')");
  const route = await held;
  await expect(player.caption).toContainText("Loading what this trace needs");
  await route.fulfill({ body: "<h1>Not here</h1>" });
  await expect(player.alert).toContainText("gbcommon_encmap could not be loaded");
  await expect(player.program).toHaveValue("'汉'.encode('gbk')");

  await page.unrouteAll();
  await player.press("Try again");
  await expect(player.figure.locator("svg")).toBeVisible();
  await player.program.fill("'字'.encode('gb2312')");
  await player.slider.press("End");
  await expect(page.locator(".terminal pre")).toHaveText("b'\\xd7\\xd6'");
  expect(fetched).toEqual(["table-names", "table-gbcommon_encmap", "table-gbcommon_encmap"]);
});

test("the words for rarer steps follow a change of language, and the place is kept", async ({ player }) => {
  await player.open({ code: "'n.md5'.strip('.md5')", at: "1:false-positive:1" });
  await expect(player.caption).toContainText("is a false positive");
  await player.press("中文");
  await expect(player.caption).toContainText("被掩码误报");
});

test("the second wasm file is fetched only past the gate, and can be tried again", async ({ page, player }) => {
  await page.route("**/further.wasm", (route) => route.fulfill({ body: "<h1>Not here</h1>" }));
  await player.open({ code: "s = 'é\\n' * 1" });
  await expect(player.alert).toContainText("further.wasm could not be loaded");
  await page.unrouteAll();
  await player.press("Try again");
  await expect(player.figure.locator("svg")).toBeVisible();
});

for (const py of ["2.7", "3.15"]) {
  test(`every recorded program runs on ${py}, or stops at the gate, with only the first wasm file`, async ({ page, player }) => {
    await page.route("**/further.wasm", (route) => route.abort());
    await player.open({ py, code: "" });
    const lines = readFileSync("core/tests/recorded.jsonl", "utf8").trim().split("\n");
    const captions = await page.evaluate(async (programs) => {
      const root = document.querySelector("str-scope").shadowRoot;
      const box = root.querySelector("textarea");
      const seen = [];
      for (const program of programs) {
        box.value = program;
        box.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
        do await new Promise((resolve) => setTimeout(resolve));
        while (root.querySelector("[aria-busy]"));
        seen.push(root.querySelector("[role=status]").textContent);
      }
      return seen;
    }, [...new Set(lines.map((line) => JSON.parse(line).program ?? ""))]);
    const stopped = captions.filter((caption) => caption.includes("is missing")).length;
    expect(Math.min(stopped, captions.length - stopped)).toBeGreaterThan(py === "2.7" ? 0 : 30);
  });
}

test("what is typed is kept while a download is still under way", async ({ page, player }) => {
  const code = "'kept 漢'.encode('big5')";
  const stored = () => page.evaluate(() => decodeURIComponent(Object.values(localStorage).join()));
  const type = async (kept) => {
    await page.locator("#program").first().fill(code);
    await expect.poll(kept).toContain("kept");
    await expect(page.locator("[aria-busy]")).not.toHaveCount(0);
    await page.evaluate(() => localStorage.clear());
  };
  await page.route("**/table-big5*", () => {});

  await player.open();
  await type(() => page.url());
  await player.visit("page=compare");
  await player.startAll();
  await type(() => page.url());
  await player.visit("page=deck");
  await player.press("Add an example");
  await type(stored);
  await player.visit("page=utf-8");
  await player.press("Skip the questions");
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await type(stored);
});

test("a link keeps its place in the address while a download is still under way", async ({ page, player }) => {
  await page.route("**/table-big5*", () => {});
  await player.visit("code='漢'.encode('big5')&at=1:output:1");
  await expect(page).toHaveURL(/#v=1&.*&at=1:output:1/);
});
