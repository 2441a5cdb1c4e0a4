import AxeBuilder from "@axe-core/playwright";
import { NINE_CHARACTERS, expect, test } from "./player.js";

const SCREENS = [
  { py: "3.9", code: NINE_CHARACTERS, at: "2:alloc:2" },
  { code: "b'caf\\xe9'.decode()", at: "1:raise:1", lang: "zh-CN" },
  { code: "print('汉'.encode('cp936'))", at: "1:alias:1", terminal: "cp936" },
  { code: "'汉'.encode('gbk')", at: "1:rule:1" },
  { code: "a = 'n.md5'.strip('.md5')", at: "1:false-positive:1" },
  { code: "a = b = 'plover'", at: "1:bind:2" },
  { py: "2.7", mode: "script", code: "# coding: gbk\ns = u'中'", saved: "gbk", at: "2:bind:1" },
  { code: "open('a').read()", py: "3.14" },
  { code: "s = 'e\\u0301'\nall = [s, {s: 1}]\nall.pop()\ns.encode('ascii')", detail: "lines", at: "4" },
  { code: "just some words!" },
  { code: "" },
];

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1440, 360]) {
    test(`axe finds nothing at ${width} px in ${colorScheme}`, async ({ page, player }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      for (const screen of SCREENS) {
        await player.open(screen);
        for (const toggle of await player.figure.getByRole("button").first().all()) await toggle.click();
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
      }
    });
  }
}

const PAGES = [
  "index",
  "errors",
  "source&lang=zh-CN",
  "glossary",
  "teach",
  "utf-8-worksheet",
  "utf-8-key",
  "diagnose&text=C4 E3 BA C3",
  "compare",
  "deck",
  "present&lesson=strip",
];

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1440],
]) {
  test(`axe finds nothing on any other kind of page, at ${width} px in ${colorScheme}`, async ({ page, player }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const audit = async (name) => {
      await player.startAll();
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect
        .soft(
          violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]),
          name,
        )
        .toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
    };
    for (const name of PAGES) {
      await player.visit(`page=${name}`);
      for (const question of await page.locator("article .question").all())
        await question.getByRole("button").first().click();
      if (name === "deck") await player.press("Add an example");
      if (name === "compare") await expect(page.locator(".versions table")).toBeVisible();
      if (name.startsWith("diagnose")) await expect(player.caption).toBeVisible();
      await audit(name);
    }
    for (const screen of ["question", "answer", "trace"]) {
      await page.keyboard.press("PageDown");
      await audit(screen);
    }
  });
}

test("a screen reader is told what the diagram shows", async ({ player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:shrink:1" });
  await expect(player.caption).toHaveCount(1);
  await expect(player.slider).toHaveAttribute("aria-valuetext", /^Step \d+ of \d+$/);
  for (const name of [
    "Input, 27 bytes in #3",
    "9 written: 我是一个自由开发者",
    "_PyUnicodeWriter: buffer NULL",
    "92 bytes = 72 + 9 × 2 + 2",
  ]) {
    await expect(player.figure.getByRole("img", { name })).toBeVisible();
  }
});
