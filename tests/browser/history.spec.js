// What Back, Forward and a reload keep: the language, the place in a page, and the last thing typed.

import { expect, test } from "./player.js";

const expectLanguage = (page, tag) => expect(page.locator("html")).toHaveAttribute("lang", tag);
const follow = (page, id) =>
  page
    .locator(`nav a[href="#page=${id}"]`)
    .first()
    .evaluate((link) => link.click());
const topOf = (element) => element.evaluate((one) => Math.round(one.getBoundingClientRect().top));

test("Back keeps a change of language, even after a reload, and a followed link has its own", async ({
  page,
  player,
}) => {
  await player.open({ code: "mine = 1", lang: "en" });
  await follow(page, "glossary");
  await expect(page.locator("article.glossary")).toBeVisible();
  await player.press("中文");
  await expectLanguage(page, "zh-CN");
  await page.reload();
  await expectLanguage(page, "zh-CN");
  await page.goBack();
  await expect(player.caption).toContainText(/\p{Script=Han}/u);
  await expect(page).toHaveURL(/mine.*lang=zh-CN$/);
  await page.evaluate(() => (location.hash = "#page=teach&lang=en"));
  await expectLanguage(page, "en");
  await player.visit("page=teach&lang=zh-CN");
  await expectLanguage(page, "zh-CN");
});

for (const viewport of [
  { width: 1366, height: 650 },
  { width: 390, height: 740 },
]) {
  for (const [id, landmark] of [
    ["writer", ".challenge"],
    ["glossary", "section:nth-of-type(20)"],
    ["compare", ".versions"],
    ["diagnose&text=C4 E3 BA C3", ".stage > a"],
  ]) {
    test(`Back and a reload keep the place in ${id} at ${viewport.width} px`, async ({ page, player }) => {
      await page.setViewportSize(viewport);
      await player.visit(`page=${id}`);
      if (id === "writer") await player.press("Skip the questions");
      const mark = page.locator(landmark).first();
      await expect(mark).not.toBeEmpty();
      await player.startAll();
      await mark.evaluate((one) => one.scrollIntoView({ block: "center", behavior: "instant" }));
      const top = await topOf(mark);
      expect(await page.evaluate(() => scrollY)).toBeGreaterThan(50);
      const expectPlace = () =>
        expect.poll(async () => Math.abs((await topOf(mark)) - top), { timeout: 30_000 }).toBeLessThanOrEqual(2);

      await follow(page, "teach");
      await expect(page.locator("article.teach")).toBeVisible();
      expect(await page.evaluate(() => scrollY)).toBe(0);
      await page.goBack();
      await expectPlace();
      await page.reload();
      await expectPlace();
    });
  }
}

test("a restored place gives way to the reader", async ({ page, player }) => {
  await player.visit("page=glossary");
  await page.evaluate(() => scrollTo({ top: 900, behavior: "instant" }));
  await page.reload();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(900);
  const afterGrowing = await page.evaluate(async () => {
    const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    scrollTo({ top: 200, behavior: "instant" });
    await frames();
    document.querySelector("article").style.paddingBottom = "500px";
    await frames();
    return scrollY;
  });
  expect(afterGrowing).toBe(200);
});

test("a restored place outlasts a reload that comes just as the page grows", async ({ page, player }) => {
  await player.visit("page=glossary");
  const mark = page.locator("section:nth-of-type(20)");
  await mark.evaluate((one) => one.scrollIntoView({ block: "start", behavior: "instant" }));
  await page.reload();
  await expect.poll(() => topOf(mark)).toBeLessThan(100);
  const top = await topOf(mark);
  const noted = () => page.evaluate(() => sessionStorage.getItem("strscope.visit"));
  const before = await noted();
  await mark.evaluate((one) => {
    // No frame comes between the growth and the leaving, but the browser has moved the page already.
    one.parentElement.querySelector("section").style.paddingBottom = "300px";
    one.style.marginTop = "900px";
    scrollBy({ top: 300, behavior: "instant" });
    dispatchEvent(new Event("pagehide"));
  });
  expect(await noted()).toBe(before);
  await page.reload();
  await expect.poll(() => topOf(mark)).toBe(top);
});

for (const [id, text] of [
  ["player", "last = 'key'"],
  ["compare", "last = 'key'"],
  ["diagnose", "SeÃ±or"],
]) {
  test(`${id}: what had not reached the address outlasts a reload, a link and a change of language`, async ({
    page,
    player,
  }) => {
    await player.installClock();
    await player.visit(`page=${id}`);
    const box = player.program.first();
    const ways = [
      () => page.reload(),
      async () => (await follow(page, "teach"), await expect(page.locator(".teach")).toBeVisible(), page.goBack()),
      () => player.press("中文"),
    ];
    for (const [index, leave] of ways.entries()) {
      await player.startAll();
      // With the clock stopped, the address cannot be written.
      await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
      await box.fill(text + index);
      // The player takes a keystroke up in the next turn, long before the address is due.
      await page.clock.runFor(1);
      await leave();
      await page.clock.resume();
      await expect(page.locator("textarea").first()).toHaveValue(text + index);
      await expect.poll(() => decodeURIComponent(decodeURIComponent(page.url()))).toContain(text + index);
    }
  });
}

test("what is typed while the other language loads is kept", async ({ page, player }) => {
  await player.visit("page=compare");
  await player.startAll();
  const held = new Promise((resolve) => page.route("**/words-zh-CN-pages.json", resolve));
  await player.press("中文");
  const route = await held;
  await player.program.first().fill("meanwhile = 1");
  await route.continue();
  await expectLanguage(page, "zh-CN");
  await expect(player.text.first()).toHaveValue("meanwhile = 1");
});

test("a page that is still running does not take the next page's address", async ({ page, player }) => {
  await player.open({ code: "'a'" });
  const held = new Promise((resolve) => page.route("**/page-en-teach.txt", resolve, { times: 1 }));
  await follow(page, "teach");
  const route = await held;
  await player.slider.press("End");
  await route.continue();
  await expect(page.locator("article.teach")).toBeVisible();
  await page.reload();
  await expect(page.locator("article.teach")).toBeVisible();
});
