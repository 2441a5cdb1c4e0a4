import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./player.js";

const loader = (site) => `<script type="module" src="${site}embed.js"></script>`;
const DECODE = String.raw`b'\xe6\x88\x91'.decode()`;
const HOSTILE = `<style>
  html { font-size: 40px }
  * { color: #600 !important; font: italic 31px/3 serif !important; letter-spacing: 9px; word-spacing: 20px; text-transform: uppercase;
      direction: rtl; white-space: nowrap; text-indent: 50px; --ink: lime; --paper: black; fill: red; stroke: red; box-sizing: content-box }
  svg, button, figure, p, .player, .frame { display: none !important }
</style>`;

async function looks(scope) {
  // It comes after the first diagram.
  await expect(scope.getByRole("listbox")).toBeAttached();
  return scope.evaluate(async (element) => {
    await element.settled();
    return [...element.shadowRoot.querySelectorAll(".frame *")].map((part) => {
      const [{ width, height }, { color, fill, stroke, font }] = [part.getBoundingClientRect(), getComputedStyle(part)];
      return [Math.round(width), Math.round(height), color, fill, stroke, font].join();
    });
  });
}

test("twenty elements on a hostile page of another origin share one wasm, fetched only once one is near", async ({
  page,
  player,
  blog,
}) => {
  const element = (index) =>
    `<str-scope style="width: 700px; margin-bottom: 900px" python="3.9">s = 'é${index}'</str-scope>`;
  await blog({ html: loader(player.site) + element(0) });
  const plain = await looks(page.locator("str-scope"));

  const fetched = [];
  page.on(
    "request",
    (request) => request.url().startsWith(player.site) && fetched.push(request.url().split("/").pop()),
  );
  await blog({
    html: `${HOSTILE}${loader(player.site)}<div style="height: 4000px"></div>${Array.from({ length: 20 }, (_, index) => element(index)).join("")}`,
  });
  await page.waitForLoadState("networkidle");
  expect(fetched).toEqual(["embed.js"]);
  expect(gzipSync(readFileSync("dist/embed.js")).length).toBeLessThanOrEqual(4000);

  const scopes = await page.locator("str-scope").all();
  for (const [index, scope] of scopes.entries()) {
    await scope.scrollIntoViewIfNeeded();
    await expect(scope.locator(".marks")).toHaveText(`s = 'é${index}'`);
  }
  expect(fetched.filter((name) => name.endsWith(".wasm"))).toEqual(
    expect.arrayContaining(["player-first.wasm", "engine-basic.wasm"]),
  );
  expect(new Set(fetched).size).toBe(fetched.length);
  expect(await looks(scopes[0])).toEqual(plain);

  await page.evaluate(() => addEventListener("keydown", () => (document.title = "heard")));
  await scopes[3].locator("figure").click({ position: { x: 5, y: 5 } });
  await page.keyboard.press("ArrowRight");
  await expect(scopes[3].getByRole("slider")).toHaveValue("1");
  expect((await player.slider.evaluateAll((all) => all.map((one) => one.value))).join("")).toBe(
    `0001${"0".repeat(16)}`,
  );
  const traces = () => [
    document.title,
    location.hash,
    localStorage.length,
    sessionStorage.length,
    document.cookie,
    document.styleSheets.length + document.adoptedStyleSheets.length,
  ];
  expect(await page.evaluate(traces)).toEqual(["Post", "", 0, 0, "", 1]);
});

test("a strict content security policy changes nothing", async ({ page, player, blog }) => {
  const html = `${loader("/")}<str-scope python="3.9" at="1:alloc:3" panes="program diagram controls code">${DECODE}; '汉'.encode('gbk')</str-scope>`;
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const looksUnder = async (policy) => {
    await blog({ html, folder: "dist", policy });
    // It is the last thing to come.
    await expect(page.locator(".pseudo-code a")).toBeVisible();
    return looks(page.locator("str-scope"));
  };
  const free = await looksUnder(undefined);
  expect(await looksUnder(policy)).toEqual(free);
  await expect(player.figure.locator(".card").first()).toHaveCSS("transform", /matrix/);
  await blog({ path: "/embed.html#code='a'", folder: "dist", policy });
  await expect(player.figure.locator("svg")).toBeVisible();
});

test("attributes and text update the player, and keep what the reader typed", async ({ page, player, blog }) => {
  await blog({
    html: `${loader(player.site)}<main><h1>Post</h1><str-scope python="3.9" at="2:shrink">\n    b = '你好'.encode()\n    b.decode()\n  </str-scope></main>`,
  });
  const scope = page.locator("str-scope");
  const set = (attributes) =>
    scope.evaluate((element, all) => Object.entries(all).forEach((pair) => element.setAttribute(...pair)), attributes);
  await expect(player.caption).toContainText("shrinks from 86 to 78");
  await set({ python: "3.13", lang: "zh-cn", panes: "Diagram, stack", detail: "every" });
  await expect(player.caption).toContainText(/70.*62 字节/);
  await expect(scope.locator(".stack")).toBeVisible();
  await expect(scope.locator(".program, .dock")).toHaveCount(0);
  await set({ python: "4.0" });
  await expect(player.alert).toContainText("4.0");
  await set({ python: "3.13", editable: "", lang: "en", panes: "diagram controls" });
  await player.program.fill("t = 'mine'");
  await set({ python: "3.15", at: "1:bind" });
  await expect(scope.locator(".fixed-settings")).toHaveText("CPython 3.15");
  await expect(player.text).toHaveValue("t = 'mine'");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await scope.evaluate((element) => (element.textContent = "u = 1 < 2"));
  await expect(player.text).toHaveValue("u = 1 < 2");
});

test("the theme follows the page, unless an attribute sets it", async ({ page, player, blog }) => {
  await blog({ html: `${loader(player.site)}<str-scope>'a'</str-scope><str-scope theme="light">'a'</str-scope>` });
  const [follower, fixed] = [page.locator(".player").first(), page.locator(".player").nth(1)];
  await expect(follower).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.evaluate(() => (document.body.style.color = "#bcbdd0"));
  await expect(follower).toHaveCSS("background-color", "rgb(27, 32, 42)");
  await expect(fixed).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("prose drives a player that has not started, and hears of its steps", async ({ page, player, blog }) => {
  await blog({
    html: `${loader(player.site)}<div style="height: 4000px"></div><str-scope python="3.9">${DECODE}</str-scope>`,
  });
  const { there, next, heard } = await page.evaluate(async () => {
    const [scope, heard] = [document.querySelector("str-scope"), []];
    document.addEventListener("step", ({ detail }) => heard.push(detail));
    return { there: await scope.goTo("1:switch:1"), next: await scope.next(), heard };
  });
  expect(there).toMatchObject({ line: 1, place: "1:switch:1", caption: expect.stringContaining("freed") });
  expect(heard.map(({ step }) => step)).toEqual([1, there.step, there.step + 1]);
  expect(heard.at(-1)).toEqual(next);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("autoplay plays, unless the reader prefers reduced motion", async ({ page, player, blog }) => {
  const html = `${loader(player.site)}<str-scope autoplay>${DECODE}</str-scope>`;
  await blog({ html });
  await expect(page.locator(".play")).toHaveText("Play");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await blog({ html });
  await expect(page.locator(".play")).toHaveText("Pause");
  await page.evaluate(() => document.querySelector("str-scope").pause());
  await expect(page.locator(".play")).toHaveText("Play");
});

test("removing an element frees it, and its trace", async ({ page, player, blog }) => {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => (window.wasm = await instantiate(...given));
  });
  await blog({ html: loader(player.site) });
  const sizes = await page.evaluate(async () => {
    const sizes = [];
    for (window.gone = []; sizes.length < 24; sizes.push(window.wasm.instance.exports.memory.buffer.byteLength)) {
      const scope = Object.assign(document.createElement("str-scope"), { textContent: "s = 'é' * 500000" });
      await document.body.appendChild(scope).next();
      scope.remove();
      window.gone.push(new WeakRef(scope));
    }
    return sizes;
  });
  // The allocator may take a few more pages once, at any time. All the elements together must not cost one more trace.
  expect(sizes.at(-1) - sizes[0]).toBeLessThan(500_000);
  await expect
    .poll(() => page.requestGC().then(() => page.evaluate(() => window.gone.filter((one) => one.deref()).length)))
    .toBe(0);
});

test("an iframe has a title, follows its fragment, and posts its height", async ({ page, player, blog }) => {
  const listener = readFileSync("docs/embedding.md", "utf8").match(/```js\n(addEventListener[^`]*)```/)[1];
  await blog({
    html: `<script>${listener}</script><iframe width="700" height="50" src="${player.site}embed.html#code=len('é')&theme=dark&editable=1&lang=zh-CN"></iframe>`,
  });
  const frame = page.locator("iframe").contentFrame();
  await expect(frame.locator("textarea")).toHaveValue("len('é')");
  await expect(frame.getByRole("status")).toContainText("编译器");
  await expect(frame.locator(".player")).toHaveCSS("background-color", "rgb(27, 32, 42)");
  await expect
    .poll(() => frame.locator("html").evaluate((root) => [document.title, root.scrollHeight - innerHeight]))
    .toEqual(["strscope: len('é')", 0]);
  await player.open(`embed.html#code='a'`);
  expect((await new AxeBuilder({ page }).disableRules("page-has-heading-one").analyze()).violations).toEqual([]);
});

test("trace() gives plain objects, or a refusal", async ({ page, player, blog }) => {
  await blog({ html: "" });
  const ask = (request) =>
    page.evaluate(async ([site, request]) => (await import(`${site}embed.js`)).trace(request), [player.site, request]);
  const { format, steps } = await ask({ python: "3.9", program: "print('汉'.encode('gbk').hex())", lang: "zh-CN" });
  expect([
    format,
    steps
      .flatMap((step) => step.effects)
      .filter(({ op }) => op === "output")
      .map(({ hex }) => hex)
      .join(""),
  ]).toEqual([1, "626162610a"]);
  expect(steps.find((step) => step.event === "rule")).toMatchObject({
    line: 1,
    phase: "run",
    stack: expect.arrayContaining(["gbk_encode"]),
    caption: expect.stringContaining("GB2312"),
  });
  expect((await ask({ program: "for n in range(9000): pass" })).steps.length).toBeGreaterThan(0);
  expect(await ask({ program: "input()" })).toEqual({ refused: expect.stringContaining("input") });
  const stopped = await ask({ program: "s = 'a'\nimport re" });
  expect([stopped.steps.at(-1).event, stopped.refused]).toEqual(["stop", expect.stringContaining("model re.")]);
  expect(await ask({ python: "3.1", program: "" })).toEqual({ refused: expect.stringContaining("3.1") });
  await expect(ask({ python: 3.1, program: "" })).rejects.toThrow("python must be a string");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });
  test("the code still shows", async ({ page, player, blog }) => {
    await blog({ html: `${loader(player.site)}<str-scope>${DECODE}</str-scope>` });
    await expect(page.getByText(DECODE)).toBeVisible();
  });
});
