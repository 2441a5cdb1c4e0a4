// Choosing the machine, and seeing which one a result depends on.

import { expect, test } from "./player.js";

const CHECK_MARK = "print('done ✓')";

test("one menu picks the machine, and a reload keeps it", async ({ page, player }) => {
  await player.open({ py: "3.14", code: CHECK_MARK });
  const menu = page.locator("#computer");
  await expect(menu.locator("option:checked")).toHaveText("Linux");
  await menu.selectOption("windows-cp1252");
  await expect.poll(() => player.finish()).toMatch(/^done ✓\s*$/);
  await menu.selectOption("windows-cp1252-redirected");
  await expect.poll(() => player.finish()).toContain("UnicodeEncodeError");
  await page.locator("#utf8").selectOption("on");
  await expect.poll(() => player.finish()).not.toContain("Error");

  expect(await player.address()).toMatch(/platform=windows.*utf8=1/);
  await page.reload();
  await expect(menu).toHaveValue("windows-cp1252-redirected");
  await expect(page.locator("#utf8")).toHaveValue("on");
});

test("an embed names the settings that its result depends on", async ({ page, player, blog }) => {
  const element = `<str-scope python="3.14" platform="windows" locale="cp936" terminal="pipe" utf8="0">${CHECK_MARK}</str-scope>`;
  await blog({ html: `<script type="module" src="${player.site}embed.js"></script>${element}` });
  await expect(page.locator(".fixed-settings")).toHaveText(/3\.14 · Chinese Windows.*redirected.*UTF-8 mode/);
  expect(await player.finish()).toContain("'gbk' codec can't encode");
});

test("Compare marks the step at which two machines part", async ({ page, player }) => {
  const linux = `#v=1&py=3.14&code=${encodeURIComponent(`n = 1\n${CHECK_MARK}`)}`;
  const [left, right] = [linux, `${linux}&platform=windows&terminal=pipe`].map(encodeURIComponent);
  await player.visit(`page=compare&left=${left}&right=${right}`);
  await expect(page.getByRole("columnheader", { name: /^B .*Western Windows/ })).toBeVisible();
  await page.getByRole("rowheader").getByRole("button", { name: "They part on line 2" }).click();
  await expect(page.locator(".context")).toHaveText([/^Line 2/, /^Line 2/]);
  await expect(player.caption.last()).toContainText("cp1252");
  await expect(player.caption.first()).not.toContainText("cp1252");
});
