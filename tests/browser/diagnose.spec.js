import { readFileSync } from "node:fs";
import { expect, test } from "./player.js";

const paste = (page, text) => page.getByLabel("Paste a traceback").fill(text);
const dropped = (page, name, bytes) =>
  page.evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([typeof bytes === "number" ? new Uint8Array(bytes) : Uint8Array.from(bytes)], name));
      return data;
    },
    [name, bytes],
  );

test("a traceback gets its cause, a fix, and a player at the fault", async ({ page, player }) => {
  await player.visit("page=diagnose");
  await paste(page, "mine");
  await player.press("A traceback");
  await expect(page.locator(".report")).toContainText("It means a code page");
  await expect(page.getByRole("textbox", { name: "The fix" })).toHaveValue(
    "text = open('notes.txt', encoding='utf-8').read()",
  );
  await expect(player.caption).toContainText("9D has no meaning in this code page");
  await page.getByLabel("Paste a traceback").press("ControlOrMeta+z");
  await expect(page.getByLabel("Paste a traceback")).toHaveValue("mine");
});

test("a fix keeps the user's mode, and warns in either language that appending mixes encodings", async ({
  page,
  player,
}) => {
  await player.visit("page=diagnose");
  const error = String.raw`UnicodeEncodeError: 'charmap' codec can't encode character '\u2714' in position 3: character maps to <undefined>`;
  await paste(page, `  File "job.py", line 4, in <module>\n    open('<b>.txt', 'a').write(line)\n${error}`);
  const fix = page.locator(".report .copy textarea");
  await expect(fix).toHaveValue("open('<b>.txt', 'a', encoding='utf-8').write(line)");
  await expect(page.locator(".report")).toContainText("two encodings in one file");
  await player.press("中文");
  await expect(page.locator(".report")).toContainText("混有两种编码");
  await expect(fix).toHaveValue(/'a', encoding='utf-8'/);
});

test("garbled text is repaired, stays text, and outlasts a change of language", async ({ page, player }) => {
  await player.visit("page=diagnose");
  await paste(page, "<img src=x>SeÃ±or");
  await expect(page.locator("li pre").first()).toHaveText("<img src=x>Señor");
  await expect(player.figure.locator("svg")).toBeVisible();
  expect(await player.finish()).toBe("<img src=x>Señor\n");
  await player.press("中文");
  await expect(player.alert).toContainText("这是乱码，可以修复。原文是：<img src=x>Señor");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a dropped file is tried with every codec, and one of 100 MB is refused", async ({ page, player }) => {
  await player.visit("page=diagnose");
  const gbk = [...Buffer.from("name,city\r\n".repeat(500)), ...Buffer.from("d5c5c8fd2cb1b1bea9cad0", "hex")];
  await page.dispatchEvent("main", "drop", { dataTransfer: await dropped(page, "people.csv", gbk) });
  await expect(page.locator("li pre").first()).toContainText("张三,北京市");
  await page
    .getByRole("listitem")
    .filter({ hasText: "utf-8 stops at position 5500, byte D5" })
    .getByRole("button")
    .click();
  await expect(player.caption).toContainText("D5 starts a character");
  await page.dispatchEvent("main", "drop", { dataTransfer: await dropped(page, "huge.csv", 100e6) });
  await expect(player.alert).toContainText("16 MiB");
});

test("a reading gives its own fix, and all its text to read and to save", async ({ page, player }) => {
  await player.visit("page=diagnose");
  const rows = "José,<b>Málaga</b>\n".repeat(2000);
  const content = [...Buffer.from(rows), ...Buffer.from("René,Nîmes\n", "latin1")];
  await page.dispatchEvent("main", "drop", { dataTransfer: await dropped(page, "people.csv", content) });
  await expect(player.alert).toContainText("This is utf-8, damaged on these lines: 2001.");
  const fix = page.getByRole("textbox", { name: "The fix" });
  await expect(fix).toHaveValue(/errors='backslashreplace'/);
  await page.getByRole("listitem").filter({ hasText: "stray bytes as cp1252" }).getByRole("button").click();
  await expect(fix).toHaveValue(/decode\('cp1252'/);
  await page.getByRole("button", { name: "Read the whole text" }).dblclick();
  await player.press("Show more");
  expect(await page.getByRole("region", { name: "Read the whole text" }).textContent()).toBe(rows + "René,Nîmes\n");
  const [download] = await Promise.all([page.waitForEvent("download"), player.press("Save as UTF-8")]);
  expect(download.suggestedFilename()).toBe("people-utf-8.csv");
  expect(readFileSync(await download.path(), "utf8")).toBe(rows + "René,Nîmes\n");
});

test("if a table fails to load, the paste is kept and can be tried again", async ({ page, player }) => {
  await page.route("**/table-letters*", (route) => route.abort());
  await player.visit("page=diagnose&text=浣犲ソ");
  await expect(player.alert).toContainText("could not be loaded");
  await page.unrouteAll();
  await player.press("Try again");
  await expect(player.alert).toContainText("你好");
});

test("open() reads a dropped file in the locale's encoding, and in UTF-8 from 3.15", async ({ page, player }) => {
  await player.open({ py: "3.14", code: "open('新 a.txt').read()" });
  await page.dispatchEvent(".player", "drop", {
    dataTransfer: await dropped(page, "新 a.txt", [...Buffer.from("é\r\n")]),
    composed: true,
  });
  await expect(page.locator(".data")).toContainText("新 a.txt, 4 bytes");
  await page.getByRole("combobox", { name: "Locale" }).selectOption("cp1252");
  await expect(page).toHaveURL(/locale=cp1252.*&data=/);
  await page.reload();
  await expect(player.caption).toBeVisible();
  expect(await player.finish()).toBe("'Ã©\\n'\n");
  await page.locator("#version").selectOption("3.15");
  expect(await player.finish()).toBe("'é\\n'\n");
  await page.dispatchEvent(".player", "drop", { dataTransfer: await dropped(page, "huge", 100e6), composed: true });
  await expect(player.alert).toContainText("16 MiB");
});
