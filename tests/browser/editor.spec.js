// The editor that takes the text box's place.

import { expect, test } from "./player.js";

const lines = (page) => page.locator(".cm-line");
const resultsOf = (page) => lines(page).evaluateAll((all) => all.map((line) => line.dataset.result ?? ""));

test("a newcomer's program starts in Lines, with each result beside its line", async ({ page, player }) => {
  await player.open();
  await player.program.press("Control+a");
  await page.keyboard.type("len('é'.encode())\nfor c in 'ab':\nprint(c)");
  await expect(lines(page)).toHaveText(["len('é'.encode())", "for c in 'ab':", "    print(c)"]);
  await expect.poll(() => resultsOf(page)).toEqual(["2", "'b'", "b"]);
  await expect(page.getByRole("button", { name: "Lines" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".tok-keyword")).toHaveText(["for", "in"]);

  await lines(page).first().click();
  await expect(player.caption).toContainText("The answer is 2");
  await page.locator(".cm-gutterElement", { hasText: "3" }).last().click();
  await expect(page.locator(".cm-at-work")).toHaveText("    print(c)");
});

test("one history undoes typing, repairs and examples", async ({ page, player }) => {
  await player.open({ code: "" });
  await player.program.fill("print(“hi”)");
  await expect(page.locator(".cm-faulty-part")).toBeVisible();
  await player.press("Straighten the quotes");
  await expect(lines(page)).toHaveText(['print("hi")']);
  await player.choose("guess");
  for (const earlier of ['print("hi")', "print(“hi”)", ""]) {
    await player.program.press("Control+z");
    await expect(player.text).toHaveValue(earlier);
    await expect(lines(page)).toHaveText([earlier]);
  }
  await player.program.press("Control+y");
  await expect(player.text).toHaveValue("print(“hi”)");
});

test("invisible characters can be seen, and the line at work stays in view", async ({ page, player }) => {
  await player.open({ code: `s = 'a\u200b\u00a0\u200db👨\u200d👧'\n${"pass\n".repeat(60)}len(s)`, detail: "lines" });
  await expect(page.locator(".cm-invisible")).toHaveText(["U+200B", "U+00A0", "U+200D"]);
  await player.slider.press("End");
  await expect(page.locator(".cm-at-work")).toBeInViewport();
  await expect(page.locator(".cm-at-work")).toHaveText("len(s)");
});

test("a Chinese input method can compose while the trace follows", async ({ page, player }) => {
  await player.open({ code: "len('')" });
  await player.program.press("End");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  const session = await page.context().newCDPSession(page);
  for (const text of ["n", "ni", "nihao"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await expect.poll(() => resultsOf(page)).toEqual([String(text.length)]);
  }
  await session.send("Input.insertText", { text: "你好" });
  await expect(player.text).toHaveValue("len('你好')");
  await expect.poll(() => resultsOf(page)).toEqual(["2"]);
});

test("Tab indents for someone who is typing, and lets anyone else through", async ({ page, player }) => {
  await player.open({ code: "" });
  await player.program.focus();
  await page.keyboard.press("Tab");
  await expect(player.program).not.toBeFocused();
  await player.program.focus();
  await page.keyboard.type("x");
  await page.keyboard.press("Tab");
  await expect(player.text).toHaveValue("    x");
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(player.program).not.toBeFocused();
});

test("without the editor's file, the text box does its work", async ({ page, player }) => {
  await page.route("**/editor.js*", (route) => route.abort());
  await player.visit("code=1");
  await player.program.fill("6 * 7");
  await expect(player.slider).toBeVisible();
  await expect
    .poll(async () => (await player.slider.press("End"), page.locator(".terminal pre").textContent()))
    .toBe("42\n");
});
