// Figures in a post: their one height, what an author can make of them, and making one in the Share dialog.

import AxeBuilder from "@axe-core/playwright";
import { NINE_CHARACTERS, expect, test } from "./player.js";

const loader = (site) => `<script type="module" src="${site}embed.js"></script>`;
const MARKUP = "<img src=x onerror=alert(1)> & **bold** {x}";
const positionOf = (scope) => scope.evaluate((one) => one.pause());

for (const width of [724, 360]) {
  test(`the sample post never shifts at ${width} px, while it loads or steps`, async ({ page, player }) => {
    const warnings = [];
    page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
    await page.setViewportSize({ width, height: 700 });
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/embed.js", (route) => released.then(() => route.continue()));
    await page.goto(`${player.site}post.html`, { waitUntil: "commit" });
    await expect(page.getByText("model-written")).toBeAttached();
    const layout = () =>
      page.evaluate(() => [...document.querySelectorAll("main > *")].map((one) => [one.offsetTop, one.offsetHeight]));
    const before = await layout();
    await page.evaluate(() => {
      const observer = new ResizeObserver(() => (window.resizes = (window.resizes ?? 0) + 1));
      document.querySelectorAll("main > *").forEach((one) => observer.observe(one));
    });
    await page.waitForFunction(() => window.resizes === 1);
    release();
    await page.evaluate(() => customElements.whenDefined("str-scope").then(() => {}));

    const figures = await page.locator("main > str-scope").all();
    expect(figures).toHaveLength(6);
    for (const figure of figures) {
      await figure.scrollIntoViewIfNeeded();
      const { steps } = await positionOf(figure);
      for (let step = 1; step <= steps; step++) {
        const overflow = await figure.evaluate(async (one) => {
          const [stage, caption] = ["figure", ".caption"].map((part) => one.shadowRoot.querySelector(part));
          const found = [one, stage, caption].map((box) => Math.max(0, box.scrollHeight - box.clientHeight - 1));
          await one.next();
          return found;
        });
        expect(overflow, `${await figure.getAttribute("from")}, step ${step}`).toEqual([0, 0, 0]);
      }
    }
    expect(await layout()).toEqual(before);
    expect(await page.evaluate(() => [window.resizes, document.documentElement.scrollWidth])).toEqual([1, width]);
    expect(warnings).toEqual([]);
    expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
  });
}

test("a plain element is 520 px high before it loads, and at every step", async ({ page, player, blog }) => {
  await blog({
    html: `${loader(player.site)}<div style="height: 3000px"></div><str-scope style="width: 700px" python="3.9">${NINE_CHARACTERS}</str-scope>`,
  });
  const heights = await page.locator("str-scope").evaluate(async (one) => {
    const seen = new Set([one.offsetHeight]);
    for (let { step, steps } = await one.pause(); step < steps; { step } = await one.next()) seen.add(one.offsetHeight);
    return [...seen.add(one.offsetHeight)];
  });
  expect(heights).toEqual([520]);
});

test("an author picks steps, lines, blocks and captions, and the captions stay text", async ({
  page,
  player,
  blog,
}) => {
  const caption = `<p data-at="2:widen">${MARKUP.replace("&", "&amp;").replace("<", "&lt;")}</p>`;
  await blog({
    html: `${loader(player.site)}<str-scope python="3.9" from="2:widen" to="2:store" setup="1" blocks="5"><pre>${NINE_CHARACTERS}</pre>${caption}</str-scope>`,
  });
  const scope = page.locator("str-scope");
  expect(await positionOf(scope)).toMatchObject({ step: 1, steps: 3, line: 2 });
  await expect(player.caption).toHaveText(MARKUP);
  await expect(scope.locator(".marks")).toHaveText("b.decode()");
  await expect(scope.locator("figure .card")).toHaveCount(1);
  await expect(scope.locator("img")).toHaveCount(0);
  await player.slider.press("End");
  await expect(player.caption).toContainText("goes into slot 0");

  const [whole] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Open" }).click()]);
  await expect(whole.locator("textarea")).toHaveValue(NINE_CHARACTERS);
  await expect(whole.getByRole("status")).toContainText("goes into slot 0");
});

test("a figure that loops starts again", async ({ page, player, blog }) => {
  await player.installClock();
  await blog({
    html: `${loader(player.site)}<str-scope python="3.9" from="2:widen" to="2:switch" loop>${NINE_CHARACTERS}</str-scope>`,
  });
  await page.locator("str-scope").evaluate((one) => {
    window.seen = [];
    one.addEventListener("step", ({ detail }) => window.seen.push(detail.step));
    return one.play();
  });
  await expect
    .poll(() => page.clock.runFor(2000).then(() => page.evaluate(() => window.seen.join(""))))
    .toMatch(/2121/);
});

test("a place or a block that does not exist warns the author", async ({ page, player, blog }) => {
  const warning = page.waitForEvent("console", (message) => message.type() === "warning");
  await blog({
    html: `${loader(player.site)}<str-scope from="1:widen:7" to="9" blocks="t"><pre>s = 'é'</pre><p data-at="1:strip">No</p></str-scope>`,
  });
  expect((await warning).text()).toContain("from=1:widen:7, to=9, caption=1:strip:1, blocks=t");
  await expect(player.figure.locator("svg")).toBeVisible();
});

test("two machines step together in one figure, and take turns on a phone", async ({ page, player, blog }) => {
  await blog({
    html: `${loader(player.site)}<str-scope python="3.13" detail="lines" beside="platform=windows&terminal=pipe">s = '汉'\nprint(s)</str-scope>`,
  });
  const terminals = page.locator(".terminal pre");
  await expect(player.slider).toHaveCount(2);
  await player.idle();
  await player.slider.last().press("End");
  await expect(terminals).toContainText(["汉", "UnicodeEncodeError"]);
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(terminals.last()).toBeHidden();
  await page.getByRole("button", { name: /Windows/ }).click();
  await expect(terminals.last()).toBeVisible();
  await expect(terminals.first()).toBeHidden();
});

test("Share makes a figure by pointing, whose snippets work in a dark page with no charset", async ({
  page,
  player,
  blog,
}) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:widen:1" });
  await player.press("Share");
  const preview = page.locator(".preview str-scope");
  await expect(preview.getByRole("status")).toContainText("does not fit");
  await player.press("Start here");
  await page.getByLabel("Your own caption").fill(`更宽。${MARKUP}`);
  await expect(preview.getByRole("status")).toContainText(MARKUP);
  await preview.getByRole("button", { name: "Next" }).click();
  await expect(page.getByLabel("Your own caption")).toHaveValue("");
  await player.press("End here");
  await page.getByLabel("Hide the lines").check();
  await page.getByRole("checkbox", { name: "_PyUnicodeWriter" }).uncheck();
  await page.getByLabel("Height").selectOption("440");
  await expect(preview.locator("figure")).not.toContainText("_PyUnicodeWriter");
  const snippets = await Promise.all(
    ["Element", "Iframe"].map((name) => page.getByRole("textbox", { name }).inputValue()),
  );
  expect(snippets.join("")).toMatch(/^[\n -~]*$/);

  await blog({ html: `<body style="background: #111; color: #ddd">${snippets.join("")}` });
  const frame = page.locator("iframe").contentFrame();
  for (const place of [page, frame]) {
    await place.locator("str-scope").scrollIntoViewIfNeeded();
    await expect(place.getByRole("status")).toHaveText(`更宽。 ${MARKUP}`);
    await expect(place.getByRole("slider")).toHaveAttribute("max", "1");
    await expect(place.locator(".marks")).toHaveText("b.decode()");
    await expect(place.locator("figure")).not.toContainText("_PyUnicodeWriter");
    await expect(place.locator(".player")).toHaveCSS("background-color", "rgb(27, 32, 42)");
    await expect(place.locator("str-scope")).toHaveCSS("height", "440px");
  }
  expect(await frame.locator("html").evaluate((root) => [root.scrollHeight, innerHeight])).toEqual([440, 440]);
});

test("Share completes an address that has no scheme, and questions one that is none", async ({ page, player }) => {
  await player.open({ code: "'a'" });
  await player.press("Share");
  const [site, element] = [page.getByLabel("Only this computer"), page.getByRole("textbox", { name: "Element" })];
  for (const [typed, meant] of [
    ["ada.example/strscope", "https://ada.example/strscope/"],
    [" /strscope/index.html#page=player", "/strscope/"],
  ]) {
    await site.fill(typed);
    expect(await element.inputValue()).toContain(`src="${meant}embed.js"`);
  }
  await site.fill("my blog");
  await expect(player.alert).toContainText("not an address");
});

test("Share in Compare makes a figure of both sides", async ({ page, player, blog }) => {
  const side = (py) => encodeURIComponent(`#py=${py}&code=${encodeURIComponent(NINE_CHARACTERS)}`);
  await player.visit(`page=compare&left=${side("3.9")}&right=${side("3.14")}`);
  await player.startAll();
  await player.press("Share");
  await expect(page.getByRole("textbox", { name: "Address", exact: true })).toHaveValue(/page=compare/);
  await expect(page.locator(".preview .fixed-settings")).toHaveText(["CPython 3.9", "CPython 3.14"]);
  await blog({ html: await page.getByRole("textbox", { name: "Element" }).inputValue() });
  await expect(page.locator(".fixed-settings")).toHaveText(["CPython 3.9", "CPython 3.14"]);
});
