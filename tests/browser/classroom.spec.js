import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { LESSONS, expect, test } from "./player.js";

const AWKWARD = "s = '<img src=x onerror=alert(1)> &amp; %41 + \"'";
const upload = (page, text) =>
  page.getByLabel("Add from a file").setInputFiles({ name: "deck.json", mimeType: "", buffer: Buffer.from(text) });

test("compare marks what differs, follows an edit, and tabulates every version", async ({ page, player }) => {
  await player.visit("page=compare");
  const row = (name) => page.getByRole("row", { name }).first();
  await expect(row("Block sizes, line 2").locator("mark bdi")).toHaveText(["76, 128→92", "76"]);
  await expect(row(/^Result/).locator("mark")).toHaveCount(0);

  await player.program.last().fill("import sys; sys.getsizeof('abc')");
  await expect(row(/^Result/).locator("mark bdi")).toHaveText(["52", "44"]);
  await expect(page.locator(".versions tbody td:first-of-type bdi")).toHaveText([
    "40",
    "52",
    "52",
    "52",
    "44",
    "44",
    "44",
    "44",
  ]);
  await player.press("3.11");
  await expect(row(/^Result/).locator("bdi")).toHaveText(["52", "52"]);

  await page.getByLabel("Keep both programs the same").uncheck();
  await player.program.last().fill("input()");
  await expect(row(/^Result/)).toContainText("No result: strscope does not model");
  await expect(page).toHaveURL(/input/);
  await page.reload();
  await expect(player.text.first()).toHaveValue("import sys; sys.getsizeof('abc')");
  await expect(player.text.last()).toHaveValue("input()");
});

test("a clicker drives a lesson, which pauses before each reveal and is legible", async ({ page, player }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await player.visit("page=present&lesson=writer");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".question")).toContainText("It bets that everything is ASCII");
  await expect(page.locator(".explanation:visible")).toHaveCount(0);
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".explanation:visible")).toContainText("Right.");
  for (const key of ["PageDown", "ArrowRight", "ArrowRight", "PageUp"]) await page.keyboard.press(key);
  await expect(player.caption).toContainText("The guess is wrong");
  await expect(player.caption).toBeInViewport({ ratio: 1 });
  const sizes = await player.figure
    .locator("text")
    .evaluateAll((all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a));
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(16);
  for (let presses = 0; presses < 60; presses++) await page.keyboard.press("PageDown");
  await expect(page.locator(".cover")).toHaveText("The end");
});

test("every question and answer fits a 1280×720 projector", async ({ page, player }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await player.visit("page=teach");
  const links = await page
    .getByRole("link", { name: "Present" })
    .evaluateAll((all) => all.map((link) => link.hash.slice(1)));
  expect(links).toHaveLength(LESSONS.length + 2);
  for (const link of links.flatMap((link) => [link, `${link}&lang=zh-CN`])) {
    await player.visit(link);
    const overflowing = await page.evaluate(async () => {
      const [cards, counter, found] = [document.querySelector(".cards"), document.querySelector(".bar span"), []];
      for (let screen = 2; screen <= Number(counter.textContent.split("/")[1]); screen++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
        while (parseInt(counter.textContent) < screen) await new Promise((resolve) => setTimeout(resolve));
        if (cards.scrollHeight > cards.clientHeight + 1) found.push(screen);
      }
      return found;
    });
    expect.soft(overflowing, link).toEqual([]);
  }
});

test("a deck is lined up, saved, opened and shared, and its text stays text", async ({ page, player }) => {
  await player.open({ py: "3.9", code: AWKWARD });
  await player.press("Add to my deck");
  await page.getByRole("link", { name: "See the deck" }).click();
  await player.press("Add an example");
  await page.getByLabel("Question for the class").first().fill("<b>How many?</b>");
  await page.getByRole("button", { name: "Move down" }).first().click();
  await page.getByRole("button", { name: "Remove" }).last().click();
  await player.press("Undo");

  const [download] = await Promise.all([page.waitForEvent("download"), player.press("Save as a file")]);
  const saved = readFileSync(await download.path(), "utf8");
  expect(JSON.parse(saved)).toMatchObject({ format: 1, slides: [{ question: "" }, { question: "<b>How many?</b>" }] });
  await player.press("Share as a link");
  const link = await page.getByLabel("Copy this link").inputValue();
  await upload(page, `\uFEFF${saved.replaceAll("\n", "\r\n")}`);
  await expect(page.locator(".slides > li")).toHaveCount(4);

  await page.evaluate(() => localStorage.clear());
  await player.visit(new URL(link).hash.slice(1));
  for (const key of "nnn") await page.keyboard.press(key);
  await expect(page.locator(".pause pre")).toHaveText(AWKWARD);
  await expect(page.locator(".pause")).toContainText("<b>How many?</b>");
  await page.keyboard.press("PageDown");
  await expect(player.caption).toContainText("The compiler meets a string literal");
});

test("a deck of format 1 opens whole, and a bad one is refused by its cause", async ({ page, player }) => {
  await player.visit("page=deck");
  await upload(
    page,
    '{"format":1,"title":"Week 1","slides":[{"title":"GBK","question":"Why?","link":"#v=1&py=3.9&code=%27a%27"}]}',
  );
  await expect(page.getByLabel("The deck's title")).toHaveValue("Week 1");
  await expect(page.getByLabel("Question for the class")).toHaveValue("Why?");
  await expect(page.getByLabel("Python version")).toHaveValue("3.9");
  for (const [text, cause] of [
    ['{"format":1,"slides":[', "not whole JSON"],
    ["[]", "not a strscope deck"],
    ['{"format":2}', "format 2"],
    ['{"format":1,"slides":[{"link":"#"},{}]}', "Example 2"],
    [" ".repeat(5 << 20), "4 MiB"],
  ]) {
    await upload(page, text);
    await expect(player.alert).toContainText(cause);
  }
  await expect(page.locator(".slides > li")).toHaveCount(1);
});

test("a worksheet keeps its answers back, and prints on one page", async ({ page, player }) => {
  await player.visit("page=strip-key");
  await expect(page.locator(".right")).toHaveCount(3);
  await expect(page.locator("article")).toContainText("removesuffix");
  await player.visit("page=strip-worksheet");
  await expect(page.locator(".tasks > li")).toHaveCount(4);
  await expect(page.locator("article")).not.toContainText(/Right\.|removesuffix/);
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test("the offline file traces GBK and runs a lesson, from disk with the network off", async ({
  page,
  context,
  player,
}) => {
  const [file, requested] = [pathToFileURL("dist/strscope-offline.html").href, new Set()];
  await context.setOffline(true);
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || requested.add(request.url().split("#")[0]));
  await page.goto(`${file}#code=${encodeURIComponent("'汉'.encode('gbk')")}`);
  await expect(player.figure.locator("svg")).toBeVisible();
  expect(await player.finish()).toBe("b'\\xba\\xba'\n");
  await player.press("中文");
  await page.getByRole("link", { name: "教程" }).click();
  await page.getByRole("link", { name: "GBK 的原理" }).click();
  await expect(page.locator("article")).toHaveAttribute("data-lesson", "gbk");
  for (const question of await page.locator(".question").all()) await question.locator(".right > button").click();
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await player.program.fill("s = '涓栫晫'\nprint(s.encode('cp936').decode())");
  await expect(page.locator(".challenge")).toHaveClass(/solved/);
  await page.getByRole("link", { name: "诊断" }).click();
  await player.press("SeÃ±or");
  await expect(player.alert).toContainText("Señor");
  expect([...requested]).toEqual([file]);
});
