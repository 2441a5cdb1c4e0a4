import { NINE_CHARACTERS, expect, test } from "./player.js";

test("the call stack has the program's own frames, with a recursion folded", async ({ page, player }) => {
  await player.open({ code: "def down(n):\n    return down(n - 1) if n else 'a'\ndown(3)", at: "2:return:1" });
  await expect(page.locator(".stack .python")).toHaveText("down() × 4");
});

test("it opens paused on an example, on the newest version", async ({ page, player }) => {
  await player.open();
  await expect(page.getByLabel("Python version")).toHaveValue("3.15");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await expect(player.slider).toHaveValue("0");
  await expect(player.figure.locator("svg")).toContainText("😀");
});

test("3.9 guesses 76 bytes, widens to 128 and shrinks to 92", async ({ player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS });
  expect(await player.blockSizes(2)).toEqual([
    "76 bytes = 48 + 27 × 1 + 1",
    "128 bytes = 72 + 27 × 2 + 2",
    "92 bytes = 72 + 9 × 2 + 2",
  ]);
});

test("3.15 allocates one block of 76", async ({ player }) => {
  await player.open({ py: "3.15", code: NINE_CHARACTERS });
  expect(await player.blockSizes(2)).toEqual(["76 bytes = 56 + 9 × 2 + 2"]);
});

test("the widening step shows its bits, pointers, stack, source and counters", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:alloc:2" });
  await expect(player.caption).toContainText("does not fit in one byte");
  await expect(player.figure.locator(".payload")).toHaveText(["0110", "001000", "010001", "0110", "001000", "010001"]);
  await expect(player.figure.locator(".arrow")).toHaveCount(2);
  await expect(page.locator(".stack li").last()).toHaveText("_PyUnicodeWriter_PrepareInternal");
  await expect(page.locator("[aria-current=step]")).toHaveText("allocate a wider one");
  await expect(page.locator(".pseudo-code").getByRole("link")).toHaveAttribute(
    "href",
    /cpython\/blob\/v3\.9\.23\/Objects\/unicodeobject\.c#L\d+$/,
  );
  await expect(page.locator(".counters")).toContainText("2 allocations · 0 resizes · 204 bytes live · 0 copied");
  await expect(player.figure.locator(".card .label")).toContainText(["the ASCII guess"]);
});

test("buttons and keys move through the trace", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2" });
  await player.press("Next allocation");
  await expect(player.caption).toContainText("guesses that it is all ASCII");
  await page.keyboard.press("a");
  await expect(player.caption).toContainText("does not fit");
  await page.keyboard.press("ArrowRight");
  await expect(player.caption).toContainText("#4 is freed");
  await player.press("← Back");
  await expect(player.caption).toContainText("does not fit");

  const story = await player.slider.inputValue();
  await player.press("Every step");
  await expect(player.caption).toContainText("does not fit");
  await page.keyboard.press("ArrowLeft");
  await expect(player.caption).toContainText("The header of #5 is filled in");
  await page.keyboard.press("d");
  await expect(player.slider).toHaveValue(story);

  await page.keyboard.press("End");
  await expect(page.locator(".terminal pre")).toHaveText("'我是一个自由开发者'");
  await page.keyboard.press("Home");
  await expect(page.locator(".terminal pre")).toHaveText("");
});

test("playing advances, follows the speed, pauses, and stops at the end", async ({ page, player }) => {
  await player.installClock();
  await player.open({ code: "s = '你好'" });
  await page.clock.pauseAt(Date.now() + 60_000);
  const settle = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return Number(await player.slider.inputValue());
  };
  await page.keyboard.press("Space");
  expect(await settle(3000)).toBe(1);
  expect(await settle(400)).toBe(2);
  await page.getByLabel("Speed").selectOption("4×");
  expect(await settle(1000)).toBe(3);
  await player.press("Pause");
  expect(await settle(10_000)).toBe(3);
  await player.press("Play");
  expect(await settle(30_000)).toBe(Number(await player.slider.getAttribute("max")));
  await expect(page.getByRole("button", { name: "Replay" })).toBeVisible();
});

test("typing retraces at once, and its keys do not drive the player", async ({ page, player }) => {
  await player.open({ py: "3.9", code: "s = 'é'", at: "1:widen:1" });
  await player.program.fill("");
  await player.program.pressSequentially("s = 'a d-😀'");
  await expect(player.caption).toContainText("😀 (U+1F600) needs more than two bytes");
  await player.program.press("Home");
  await player.program.press("x");
  await expect(player.text).toHaveValue("xs = 'a d-😀'");
  await expect(page.getByRole("button", { name: "Story" })).toHaveAttribute("aria-pressed", "true");
});

test("choosing an example does not lose the user's own program", async ({ page, player }) => {
  await player.open();
  await player.program.fill("mine = 'précieux'");
  await page.getByLabel("Examples").selectOption("guess");
  await expect(page.getByLabel("Python version")).toHaveValue("3.9");
  await page.getByLabel("Examples").selectOption("strict");
  await expect(page.getByLabel("Python version")).toHaveValue("3.15");
  await page.getByLabel("Examples").selectOption("Back to my own program");
  await expect(player.text).toHaveValue("mine = 'précieux'");
});

test("a header unfolds to offsets and raw bytes, by keyboard too", async ({ page, player }) => {
  await player.open({ py: "3.12", code: "s = '你好'", at: "1:done:1" });
  await player.figure.getByRole("button").focus();
  await page.keyboard.press("Space");
  await expect(player.figure.locator(".table")).toContainText("+16length202 00 00 00 00 00 00 00");
  await expect(player.figure.locator(".table")).toContainText("+33padding?? ??");
  await page.keyboard.press("Enter");
  await expect(player.figure.locator(".table")).toHaveCount(0);
});
