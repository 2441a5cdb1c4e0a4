// A cell tells its code point, name, bytes and offset, by pointer, touch or keyboard.

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./player.js";

const cardOf = (page) => page.getByRole("listbox").getByRole("option");

/** The middle of a text of the diagram, or of one character in it. */
async function placeOf(player, text, selector = "text") {
  await expect(player.page.getByRole("listbox").first()).toBeAttached();
  const holder = player.figure.locator(selector, { hasText: text }).last();
  await holder.scrollIntoViewIfNeeded();
  return holder.evaluate((element, text) => {
    const { x, y, width, height } = element.getExtentOfChar(element.textContent.trim().indexOf(text));
    const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(element.getScreenCTM());
    return [middle.x, middle.y];
  }, text);
}

test("a pointer that rests on a slot is told of it, until it leaves or Escape is pressed", async ({ page, player }) => {
  await player.open({ py: "3.13", code: "import sys\nsys.getsizeof('a我😀')", at: "2:sizeof:1" });
  const place = await placeOf(player, "😀");
  await page.mouse.move(...place);
  for (const fact of ["Slot 2", "U+1F600", "GRINNING FACE", "00 F6 01 00", "F0 9F 98 80", "64 = 56 + 2 × 4"])
    await expect(cardOf(page)).toContainText(fact);
  await page.keyboard.press("Escape");
  await expect(cardOf(page)).toHaveCount(0);
  await page.mouse.dblclick(...place);
  await expect(cardOf(page)).toContainText("Slot 2");
  expect(await page.evaluate(() => String(getSelection()))).toBe("");
  // A click leaves the arrows to the steps.
  const stop = await player.slider.inputValue();
  await page.keyboard.press("ArrowLeft");
  await expect(player.slider).not.toHaveValue(stop);
  await page.mouse.move(5, 5);
  await expect(cardOf(page)).toHaveCount(0);
});

test("the keyboard goes from cell to cell without stepping, and a screen reader is told", async ({ page, player }) => {
  await player.open({ code: "x = 1\ns = 'ae\\u0301\\0'", detail: "lines", at: "2" });
  const list = page.getByRole("listbox", { name: "Cells" });
  await expect(list).toBeAttached();
  await page.getByRole("button", { name: "Look inside" }).press("Tab");
  await expect(list).toBeFocused();
  await expect(cardOf(page)).toContainText("LATIN SMALL LETTER A");
  await expect(list).toHaveAttribute("aria-activedescendant", await cardOf(page).getAttribute("id"));
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  for (const [key, told] of [
    ["ArrowLeft", "At index 0"],
    ["ArrowRight", "U+0065 U+0301"],
    ["ArrowDown", "At index 2"],
    ["ArrowUp", "U+0065 U+0301"],
    ["End", "At index 3"],
  ]) {
    await page.keyboard.press(key);
    await expect(cardOf(page)).toContainText(told);
  }
  await expect(cardOf(page).getByText("Name")).toBeHidden();
  await expect(player.slider).toHaveValue("1");
  await page.keyboard.press("Escape");
  await expect(cardOf(page)).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await expect(player.slider).toHaveValue("0");
  await list.focus();
  await expect(cardOf(page)).toContainText("This step has no cells");
});

test("a card follows an edit and a change of language, and the program's text stays text", async ({ page, player }) => {
  await player.open({ code: "s = 'a'", detail: "lines" });
  await page.mouse.move(...(await placeOf(player, "U+0061")));
  await expect(cardOf(page)).toContainText("U+0061");
  await player.program.fill("s = '<'");
  await expect(cardOf(page)).toContainText("Character < Code point U+003C = 60 Name LESS-THAN SIGN");
  await page.getByRole("button", { name: "中文" }).press("Enter");
  await expect(page.getByRole("listbox", { name: "格子" })).toContainText("码点 U+003C");
});

test("with no words for it, nothing is told and the player goes on; a later question tries again", async ({
  page,
  player,
}) => {
  await page.route("**/*-topics.txt", (route) => route.abort());
  await player.open({ code: "s = 'a'\nt = 'b'", detail: "lines", at: "1" });
  const place = await placeOf(player, "U+0061");
  await Promise.all([page.waitForEvent("requestfailed"), page.mouse.click(...place)]);
  await player.slider.press("End");
  await expect(player.caption).toContainText("'b'");
  await page.unrouteAll();
  await page.mouse.click(...(await placeOf(player, "U+0062")));
  await expect(cardOf(page)).toContainText("U+0062");
});

test("an embed tells of its cells under a strict content security policy", async ({ page, player, blog }) => {
  const html = `<script type="module" src="embed.js"></script><str-scope detail="lines">s = '我'</str-scope>`;
  await blog({ html, folder: "dist", policy: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" });
  await page.mouse.click(...(await placeOf(player, "U+6211")));
  await expect(cardOf(page)).toContainText("CJK UNIFIED IDEOGRAPH-6211");
  await expect(cardOf(page)).toHaveCSS("position", "absolute");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a tap opens a card and another closes it", async ({ page, player }) => {
    await player.open({ py: "3.9", code: "b = b'caf\\xc3\\xa9'\nb.decode()", at: "2:guess:1" });
    const place = await placeOf(player, "A9", ".input text");
    await page.touchscreen.tap(...place);
    await expect(cardOf(page)).toContainText("This is byte 2 of the 2 that spell the character.");
    await expect(cardOf(page)).toContainText("LATIN SMALL LETTER E WITH ACUTE");
    await page.touchscreen.tap(...place);
    await expect(cardOf(page)).toHaveCount(0);
    await page.touchscreen.tap(...place);
    await expect(cardOf(page)).toBeVisible();
    await player.caption.tap();
    await expect(cardOf(page)).toHaveCount(0);
  });

  test("every card is wholly in view, even where an unfolded header scrolls", async ({ page, player }) => {
    await player.open({ py: "3.9", code: "import sys\nsys.getsizeof('a我')", at: "2:sizeof:1" });
    await player.figure.getByRole("button").tap();
    await expect(player.figure).toHaveClass("overfull");
    await page.getByRole("listbox").focus();
    const count = Number(await cardOf(page).getAttribute("aria-setsize"));
    expect(count).toBeGreaterThan(10);
    for (let position = 1; position <= count; position++) {
      await expect(cardOf(page)).toHaveAttribute("aria-posinset", String(position));
      await expect(cardOf(page)).toBeInViewport({ ratio: 0.99 });
      await page.keyboard.press("ArrowRight");
    }
  });
});
