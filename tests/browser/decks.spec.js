// The deck's page, used badly.

import { readFileSync } from "node:fs";
import { expect, test } from "./player.js";

const deckOf = (titles) => ({
  format: 1,
  title: "",
  slides: [...titles].map((title) => ({ title, question: "", link: `#code='${title}'` })),
});
const storedText = (page) => page.evaluate(() => localStorage.getItem("strscope.deck"));
const shownTitles = (page) =>
  page.getByLabel("Title", { exact: true }).evaluateAll((all) => all.map((one) => one.value).join(""));
const expectTitles = (page, titles) => expect.poll(() => shownTitles(page)).toBe(titles);
const named = (page, name) => page.getByRole("button", { name, exact: true });

async function openStored(page, player, deck) {
  await player.visit("page=glossary");
  await page.evaluate(
    (text) => localStorage.setItem("strscope.deck", text),
    typeof deck === "string" ? deck : JSON.stringify(deck),
  );
  await player.visit("page=deck");
  await player.startAll();
}

test("a double click, or a held Enter, adds, moves, removes or undoes once", async ({ page, player }) => {
  await openStored(page, player, deckOf("abcde"));
  await named(page, "Move down").first().dblclick();
  await expectTitles(page, "bacde");
  await named(page, "Remove").first().dblclick();
  await expectTitles(page, "acde");
  await named(page, "Remove").first().focus();
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expectTitles(page, "cde");
  await named(page, "Undo").dblclick();
  await expectTitles(page, "acde");
  await named(page, "Add an example").dblclick();
  await expect(page.locator(".slides > li")).toHaveCount(5);
});

test("a double tap that the browser does not count removes one slide", async ({ page, player }) => {
  await openStored(page, player, deckOf("abc"));
  await page.evaluate(() => {
    const tap = (count) => [
      new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }),
      new MouseEvent("click", { detail: count, bubbles: true }),
    ];
    for (const event of [...tap(1), ...tap(1)]) document.querySelector("[name=remove]").dispatchEvent(event);
  });
  await expectTitles(page, "bc");
});

test("every removal can be undone, from wherever the page is, and after a reload", async ({ page, player }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await openStored(page, player, deckOf("abcdef"));
  for (const index of [5, 0, 2]) {
    await named(page, "Remove").nth(index).click();
    await expect(named(page, "Undo")).toBeInViewport({ ratio: 1 });
  }
  await player.press("Share as a link");
  await page.reload();
  for (const titles of ["bcde", "abcde", "abcdef"]) {
    await expect(named(page, "Undo")).toBeInViewport({ ratio: 1 });
    await player.press("Undo");
    await expectTitles(page, titles);
  }
  await expect(named(page, "Undo")).toBeHidden();
  expect(JSON.parse(await storedText(page))).toEqual(deckOf("abcdef"));
});

test("the link that is shown follows every edit", async ({ page, player }) => {
  const shared = async () =>
    JSON.parse(decodeURIComponent((await page.getByLabel("Copy this link").inputValue()).split("deck=")[1]));
  await openStored(page, player, deckOf("abc"));
  await player.press("Share as a link");
  await page.getByLabel("The deck's title").fill("Week 2");
  await page.getByLabel("Question for the class").first().fill("Why?");
  await page.locator("str-scope").getByRole("textbox").first().fill("'edited'");
  await named(page, "Move down").first().click();
  await named(page, "Remove").last().click();
  const edited = { title: "a", question: "Why?", link: expect.stringContaining("edited") };
  expect(await shared()).toMatchObject({ title: "Week 2", slides: [{ title: "b" }, edited] });
  await expect(page.locator("#program").last()).toHaveValue("'edited'");
});

test("opening the page rewrites nothing, and an edit keeps fields that it does not know", async ({ page, player }) => {
  const deck = { ...deckOf("a"), term: "spring" };
  deck.slides.push({ title: "b", question: "", link: "#py=3.8&code=1", notes: "Mine" });
  await openStored(page, player, deck);
  expect(await storedText(page)).toBe(JSON.stringify(deck));
  await page.getByLabel("The deck's title").fill("T");
  expect(JSON.parse(await storedText(page))).toEqual({ ...deck, title: "T" });
});

for (const [text, cause] of [
  ['{"format":2,"pages":["mine"]}', "format 2"],
  ['{"format":1,"slides":[{"title":"mine","li', "not whole JSON"],
  ['{"format":1,"slides":[{"link":"#code=1"},{"title":"mine"}]}', "Example 2"],
]) {
  test(`a stored deck that cannot be read stays until it is discarded: ${cause}`, async ({ page, player }) => {
    await openStored(page, player, text);
    await player.press("Add an example");
    await player.open({ code: "'x'" });
    await player.press("Add to my deck");
    await page.getByRole("link", { name: "See the deck" }).click();
    await expect(player.alert).toContainText(cause);
    await expect(page.locator(".slides > li")).toHaveCount(2);
    expect(await storedText(page)).toBe(text);

    const [download] = await Promise.all([page.waitForEvent("download"), player.press("Download that deck")]);
    expect(readFileSync(await download.path(), "utf8")).toBe(text);
    page.once("dialog", (dialog) => dialog.accept());
    await player.press("Discard that deck");
    await expect(player.alert).toHaveCount(0);
    expect(JSON.parse(await storedText(page)).slides).toHaveLength(2);
  });
}

test("two tabs keep each other's changes, even one that has not heard of them", async ({ page, player, context }) => {
  await openStored(page, player, deckOf("ab"));
  const other = await context.newPage();
  await other.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await other.goto(`${player.site}#page=deck`);
  await expectTitles(other, "ab");
  await named(page, "Remove").first().click();
  await player.press("Add an example");
  await page.getByLabel("Title", { exact: true }).last().fill("c");
  await expect.poll(() => storedText(other)).toContain('"c"');
  await other.getByLabel("Title", { exact: true }).last().fill("B");
  await expectTitles(page, "Bc");
  await player.press("Undo");
  await expectTitles(page, "aBc");
});

test("a deck's file that is not UTF-8 is refused, not garbled", async ({ page, player }) => {
  await player.visit("page=deck");
  const text = JSON.stringify(deckOf("é"));
  for (const [index, buffer] of [Buffer.from(text, "latin1"), Buffer.from(`\uFEFF${text}`, "utf16le")].entries()) {
    await page.getByLabel("Add from a file").setInputFiles({ name: `${index}.json`, mimeType: "", buffer });
    await expect(player.alert).toContainText(`${index}.json: This deck is not UTF-8`);
  }
  await expect(page.locator(".slides > li")).toHaveCount(0);
});

test("a slide with a file too large for its link is whole in this browser, and says so in another", async ({
  page,
  player,
}) => {
  await openStored(page, player, { format: 1, slides: [{ link: "#code=len(open('big.txt').read())" }] });
  await page
    .locator(".folder input[type=file]")
    .setInputFiles({ name: "big.txt", mimeType: "", buffer: Buffer.from("a".repeat(70_000)) });
  await expect(page.locator(".slides")).toContainText("stays in this browser only", { useInnerText: true });
  await player.press("Share as a link");
  const link = await page.getByLabel("Copy this link").inputValue();
  await page.getByRole("link", { name: "Present" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.locator(".pause")).toContainText("big.txt, 70000 bytes");
  await expect(page).toHaveURL(/screen=2/);
  await page.reload();
  await expect(page.locator(".pause")).toContainText("big.txt, 70000 bytes");
  expect(await page.locator("str-scope").evaluate(async (one) => (await one.settled()).fact("output"))).toBe("70000");

  const elsewhere = await (await page.context().browser().newContext({ locale: "en-US" })).newPage();
  await elsewhere.goto(`${link}&screen=2`);
  await expect(elsewhere.locator(".pause")).toContainText("which this browser does not have");
  await elsewhere.context().close();
});
