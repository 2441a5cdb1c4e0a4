import { expect, test } from "./player.js";

const row = (player, name) => player.figure.getByRole("img", { name });

test("cp936 is searched for once, and then found in the cache", async ({ player }) => {
  await player.open();
  await player.choose("cp936");
  await player.stepTo("is not in the interpreter's cache");
  await expect(row(player, "Interpreter's cache, not here")).toBeVisible();
  await player.stepTo("cp936 is an alias for gbk");
  await player.stepTo("MultibyteCodec");
  await expect(row(player, "Import, found")).toContainText("PyCapsule");
  await player.stepTo("high byte, 6C, picks a row");
  await player.stepTo("holds the code 3A3A");
  await player.stepTo("top bit is 0");
  await expect(player.figure.locator(".chosen .code")).toHaveText(["00–FF", "3A3A", "BA BA"]);
  await player.stepTo("cp936 is in the cache");
  await expect(row(player, /not needed/)).toHaveCount(5);
});

test("UTF-8 read as cp1252 gives two characters for one", async ({ page, player }) => {
  await player.open();
  await player.choose("as-cp1252");
  await player.stepTo("In cp1252, C3 means Ã");
  await player.stepTo("In cp1252, B1 means ±");
  await player.stepTo("The terminal is sent");
  await expect(page.locator(".terminal pre")).toHaveText("'SeÃ±or'");
});

test("GBK read as UTF-8 marks the byte that fails", async ({ page, player }) => {
  await player.open();
  await player.choose("gbk-as-utf-8");
  await player.stepTo("D6 starts a character that the next byte does not continue");
  await expect(player.figure.locator(".cell.invalid .code")).toHaveText(["D6"]);
  await player.stepTo("UnicodeDecodeError");
  await expect(page.locator(".terminal .error")).toContainText("can't decode byte 0xd6 in position 0");
});

test("two replacement characters become 锟斤拷", async ({ page, player }) => {
  await player.open();
  await player.choose("kunjinkao");
  await player.stepTo("replace puts U+FFFD");
  await player.stepTo("becomes EF BF BD");
  await player.stepTo("6 bytes have given 3 characters");
  await expect(player.figure.locator(".input .glyph")).toHaveText("锟斤拷");
  await player.stepTo("The terminal is sent");
  await expect(page.locator(".terminal pre")).toHaveText("'锟斤拷'");
});

test("the terminal shows its bytes, and its encoding is in the link", async ({ page, player }) => {
  await player.open({ code: "print('汉')", at: "1:output:1" });
  await expect(page.locator(".sent code")).toHaveText("E6 B1 89 0A");
  await page.getByLabel("The terminal's encoding").selectOption("cp936");
  await expect(page.locator(".sent code")).toHaveText("BA BA 0A");
  await expect(page.locator(".terminal pre")).toHaveText("汉");
  await expect(page).toHaveURL(/&terminal=cp936&/);

  await player.open({ code: "print('汉')", terminal: "utf-16" });
  await expect(player.alert).toContainText("no terminal in utf-16");
  await page.getByLabel("The terminal's encoding").selectOption("ascii");
  await player.stepTo("UnicodeEncodeError");
});

test("the prologue can be switched on, and a failed lookup suggests a name", async ({ page, player }) => {
  await player.open({ code: "'a'.encode('uft-8')" });
  await page.getByRole("checkbox").check();
  await expect(player.caption).toContainText("makes an empty codec registry");
  await expect(page).toHaveURL(/&prologue=1/);
  await player.stepTo("registers its search function");
  await player.stepTo("No codec is called uft-8");
  await expect(player.caption).toContainText("you may have meant: utf-8");
  await expect(row(player, /not here/)).toHaveCount(5);
});
