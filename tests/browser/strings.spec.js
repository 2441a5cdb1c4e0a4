import { expect, test } from "./player.js";

test("strip('.md5') eats a 5, and one click mends it", async ({ page, player }) => {
  await player.open();
  await player.choose("md5");
  await player.stepTo("lights 4 of a mask's 64 bits");
  const unlit = [...Array(64).keys()].filter((bit) => ![36, 45, 46, 53].includes(bit));
  await expect(player.figure.locator(".bit:not(.lit)")).toHaveText(unlit.join(""));
  await expect(player.figure.locator(".bit.lit")).toHaveText(["36d", "45m", "46.", "535"]);
  await player.stepTo("a (U+0061) lands on bit 33, which is not lit");
  await expect(player.figure.locator(".item.chosen")).toHaveText("surely absent");
  const probe = await player.figure.locator(".probe .ring").boundingBox();
  const ringed = await player.figure.locator(".bit:not(.lit) text").evaluateAll((rows, ring) => {
    const isRinged = (row, index) => {
      const { x, y } = row.getStartPositionOfChar(index).matrixTransform(row.getScreenCTM());
      return x > ring.x && x < ring.x + ring.width && y > ring.y && y < ring.y + ring.height;
    };
    return rows.flatMap((row) => [...row.textContent].filter((_, index) => isRinged(row, index))).join("");
  }, probe);
  expect(ringed).toBe("33");
  await player.stepTo("at index 8, is in the argument");
  await expect(player.figure.locator(".dropped .glyph")).toHaveText(["5", ".", "m", "d", "5"]);
  await player.stepTo("5 went, not just");
  await player.stepTo("The terminal is sent");
  await expect(page.locator(".terminal pre")).toHaveText("'abc_0000'");

  await player.press("Use removesuffix");
  await expect(player.text).toHaveValue(/name\.removesuffix\('\.md5'\)/);
  await expect(page.locator(".terminal pre")).toHaveText("'abc_00005'");
});

test("n is a false positive", async ({ player }) => {
  await player.open();
  await player.choose("false-positive");
  await player.stepTo("n (U+006E) is a false positive");
  await expect(player.figure.locator(".item.chosen")).toHaveText("false positive");
});

test("a zero-width space survives strip()", async ({ page, player }) => {
  await player.open();
  await player.choose("zero-width");
  await player.stepTo("U+200B is not whitespace");
  await expect(player.figure.locator(".item.missing")).toContainText("ZWSP");
  await player.stepTo("The terminal is sent");
  await expect(page.locator(".terminal pre")).toHaveText("'\\u200bmenu'");
});

test("one emoji quadruples a string", async ({ player }) => {
  await player.open();
  await player.choose("emoji");
  await player.stepTo("6041 bytes: 40 + 6000 × 1 + 1");
  await player.stepTo("6001 slots of 4 bytes");
  await player.stepTo("24064 bytes: 56 + 6001 × 4 + 4");
});

test("two equal strings are two objects at the prompt, and one in a script", async ({ page, player }) => {
  const objects = player.figure.locator(".object");
  await player.open();
  await player.choose("twins");
  await player.stepTo("are equal, but they are two objects");
  await expect(objects).toHaveText([/#1'ready\?'refcnt 2/, /#2'ready\?'refcnt 2/]);
  await expect(player.figure.locator(".name")).toHaveText(["a", "b"]);
  await expect(player.figure.locator(".sharing .arrow")).toHaveCount(2);

  await page.locator("#mode").selectOption("script");
  await expect(player.caption).toContainText("both sides are the one object #1");
  await expect(objects).toHaveCount(1);
  await expect(player.figure.locator(".sharing .arrow")).toHaveCount(2);
});
