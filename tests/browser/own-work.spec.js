// What the user types or opens outlasts examples, reloads, other pages and other tabs.

import { expect, test } from "./player.js";

const GBK = Buffer.from("s = '\xd6\xd0\xce\xc4'\nprint(s)\n", "latin1");
const openScript = (page, buffer) =>
  page.getByLabel("Open a .py file").setInputFiles({ name: "a.py", mimeType: "", buffer });
const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();

async function openGbk(page, player) {
  await player.open();
  await openScript(page, GBK);
  await expect(player.alert).toContainText("Non-UTF-8 code starting with '\\xd6'");
}

test("typing the advised coding line mends a GBK file, and the caret stays", async ({ page, player }) => {
  await openGbk(page, player);
  await player.program.press("Control+Home");
  await page.keyboard.type("# coding: gbk\n");
  await expect(player.text).toHaveValue("# coding: gbk\ns = '中文'\nprint(s)\n");
  await page.keyboard.type("print(1)\n");
  expect(await player.finish()).toBe("1\n中文\n");
});

test("bytes that cannot be shown outlast deleting and undo", async ({ page, player }) => {
  await openGbk(page, player);
  await player.program.press("Control+Home");
  for (let right = 0; right < 7; right++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Backspace");
  await expect(page).toHaveURL(/%27%D6%CE%C4%27/);
  await page.keyboard.press("Control+z");
  await expect(page).toHaveURL(/%27%D6%D0%CE%C4%27/);
});

test("a wrong guess does no harm, and UTF-8 asks what to convert from", async ({ page, player }) => {
  await openGbk(page, player);
  await expect(page.getByRole("columnheader", { name: "gbk" })).toBeVisible();
  await page.locator("#saved").selectOption("big5");
  await expect(player.text).toHaveValue(/笢恅/);
  await page.locator("#saved").selectOption("gbk");
  await expect(player.text).toHaveValue(/中文/);
  await expect(page).toHaveURL(/%27%D6%D0%CE%C4%27.*saved=gbk/);

  await openGbk(page, player);
  await page.locator("#saved").selectOption("utf-8");
  await player.press("中文 gbk");
  expect(await player.finish()).toBe("中文\n");
});

test("the whole request comes back after a reload, an example and an edit of that", async ({ page, player }) => {
  await player.open({ py: "2.7", mode: "script", saved: "gbk", terminal: "cp936", code: "1" });
  await player.program.fill("# coding: gbk\nprint '中'");
  const own = await player.address();
  await page.reload();
  await player.choose("guess");
  await player.address();
  await page.reload();
  await expect(page.locator("#examples option[value=own]")).toHaveText("Back to my own program");
  await page.locator("#examples").selectOption("own");
  expect(await player.address()).toBe(own);

  await player.choose("guess");
  await player.program.fill("'second'");
  await page.locator("#examples").selectOption({ label: "print '中'" });
  expect(await player.finish()).toBe("中\n");
  await page.locator("#examples").selectOption({ label: "'second'" });
  await expect(player.text).toHaveValue("'second'");
});

test("a program follows its owner to other pages, and another tab does not replace it", async ({
  context,
  page,
  player,
}) => {
  await player.open();
  await player.program.fill("'first tab'");
  await goTo(page, "Glossary");
  await expect(page.locator("main h1")).toHaveText(/Glossary/);
  await page.reload();
  await goTo(page, "Compare");
  await expect(player.text.first()).toHaveValue("'first tab'");
  await player.program.first().fill("'in Compare'");
  await expect(player.text.last()).toHaveValue("'in Compare'");
  await goTo(page, "Player");
  await expect(page.locator("#examples")).toBeVisible();
  await expect(player.text).toHaveValue("'in Compare'");

  const other = await context.newPage();
  await other.goto(`${player.site}#code=1`);
  await other.getByRole("textbox").fill("'second tab'");
  await expect(page.locator("#examples")).toContainText("'second tab'");
  await expect(other.locator("#examples")).toContainText("'in Compare'");
});

test("a file too large for a link outlasts a reload and reaches Compare", async ({ browser, page, player }) => {
  await player.open({ py: "3.13", code: "len(open('big.txt').read())" });
  await page
    .getByLabel("Add a file for open()")
    .setInputFiles({ name: "big.txt", mimeType: "", buffer: Buffer.alloc(200_000, "a") });
  await expect(page).toHaveURL(/kept=/);
  expect(await player.finish()).toBe("200000\n");
  const link = await player.address();
  await page.reload();
  await expect(player.caption).toBeVisible();
  expect(await player.finish()).toBe("200000\n");
  await player.press("Compare across versions");
  await expect(
    page
      .getByRole("row", { name: /^Result/ })
      .first()
      .locator("bdi"),
  ).toHaveText(["200000", "200000"]);

  const stranger = await browser.newPage();
  await stranger.goto(player.site + link);
  await expect(stranger.getByRole("alert")).toContainText("leaves out files");
  await stranger.close();
});

test("keys go to what has the focus, and a double click acts once", async ({ page, player }) => {
  await player.open({ py: "3.13", mode: "script", code: "print('é')" });
  await page.getByLabel("with a BOM").press("Space");
  await expect(page).toHaveURL(/bom=1/);
  await player.idle();
  const choosing = page.waitForEvent("filechooser");
  await page.getByLabel("Open a .py file").press("Space");
  await choosing;
  await expect(player.slider).toHaveValue("0");

  await page.getByRole("button", { name: "Add to my deck" }).dblclick();
  await expect(page.getByRole("link", { name: "Added" })).toBeVisible();
  const link = await player.address();
  await page.getByRole("button", { name: "Share", exact: true }).dblclick();
  const site = page.locator("dialog input[type=url]");
  await site.clear();
  await site.pressSequentially("https://ada-dev.example/docs/");
  await expect(site).toHaveValue("https://ada-dev.example/docs/");
  await expect(page).toHaveURL(player.site + link);
  await expect(page.locator("dialog")).toHaveCount(1);
  expect(await page.evaluate(() => JSON.parse(localStorage["strscope.deck"]).slides.length)).toBe(1);
});

test("a transcript shows which lines are output, and runs a line that is added", async ({ page, player }) => {
  await player.open({ code: ">>> s = 'é'\n>>> len(s)\n1" });
  await expect(page.locator(".marks samp")).toHaveText(["1"]);
  await expect(page.locator("#program-note")).toContainText("are not run");
  await player.program.press("Control+End");
  await page.keyboard.type("\ns * 2");
  await expect(page.locator(".marks samp")).toHaveText(["1"]);
  expect(await player.finish()).toBe("1\n'éé'\n");
});
