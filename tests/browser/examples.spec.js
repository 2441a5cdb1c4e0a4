// Visits every entry of the examples menu, so a new example is checked as soon as it is added.

import { auditEveryStop } from "./audit.js";
import { expect, test } from "./player.js";

function expectSound(stops, name, hasCode = true) {
  expect(stops.length, name).toBeGreaterThan(hasCode ? 1 : 0);
  const faults = stops.flatMap((stop, index) =>
    [
      ...new Set(stop.faults),
      ...(stop.markedLines === Number(hasCode) ? [] : ["no pseudo-code line"]),
      ...(stop.caption.trim() && stop.caption !== stops[index - 1]?.caption ? [] : ["no caption of its own"]),
    ].map((fault) => `step ${index + 1}: ${fault}`),
  );
  expect.soft(faults, name).toEqual([]);
}

/** Chooses each in turn. */
async function* examplesIn(page, player, lang) {
  await player.open({ code: "", lang });
  await expect(page.locator("#examples optgroup").first()).toBeAttached();
  const examples = await page.locator("#examples optgroup option").evaluateAll((all) => all.map((one) => one.value));
  expect(examples.length).toBeGreaterThan(20);
  for (const example of examples) {
    // An example that names no version keeps the chosen one, so each language takes one end of the range.
    await page.locator("#version").selectOption(lang === "en" ? "3.15" : "3.9");
    await player.choose(example);
    await expect(player.alert.filter({ hasNotText: "SyntaxError" })).toHaveCount(0);
    yield example;
  }
}

for (const lang of ["en", "zh-CN"]) {
  for (const [width, height] of [
    [1366, 650],
    [390, 740],
  ]) {
    test(`every step of every example is in view at ${width}×${height} in ${lang}`, async ({ page, player }) => {
      test.setTimeout(600_000);
      await page.setViewportSize({ width, height });
      for await (const example of examplesIn(page, player, lang)) {
        for (const [index, detail] of ["lines", "story", "every"].entries()) {
          await page.locator(".levels button").nth(index).dispatchEvent("click");
          await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
          const stops = await page.evaluate(auditEveryStop, true);
          expectSound(stops, `${example}, ${detail}`, detail !== "lines");
          const longest = Math.max(...stops.map(({ line }) => stops.filter((stop) => stop.line === line).length));
          if (detail === "story") expect(longest, example).toBeLessThanOrEqual(20);
        }
      }
    });
  }

  test(`every step of every example is in view on a slide in ${lang}`, async ({ page, player }) => {
    test.setTimeout(600_000);
    await page.setViewportSize({ width: 1280, height: 720 });
    const slides = [];
    for await (const title of examplesIn(page, player, lang))
      slides.push({ title, link: await page.locator("str-scope").evaluate((one) => one.handle.link()) });
    await player.visit(`page=present&lang=${lang}&deck=${encodeURIComponent(JSON.stringify({ format: 1, slides }))}`);
    for (const { title } of slides) {
      await page.keyboard.press("n");
      await expect(page.locator(".bar h1")).toHaveText(title);
      await page.keyboard.press("n");
      await expect(player.caption).toBeVisible();
      expectSound(await page.evaluate(auditEveryStop, true), title, false);
    }
  });
}

for (const width of [1440, 768, 360]) {
  test(`awkward text and unfolded headers at ${width} px`, async ({ page, player }) => {
    await page.setViewportSize({ width, height: 900 });
    const code = [
      "a_very_long_name_for_a_string = 另一个名字 = 'WM@\\0\\x85\\xa0‮abc﷽𒐫👩‍👩‍👧️\\udc80\\U000e0041\\U0010ffff'",
      "b = ('é' * 3000000).encode()",
      "b.decode()[:1]",
    ].join("\n");
    await player.open({ code, py: "3.11" });
    expectSound(await page.evaluate(auditEveryStop), "folded");
    await player.open({ code, py: "3.11", at: "3:alloc:1" });
    await player.figure.getByRole("button").first().click();
    await expect(player.figure).toContainText("wstr");
    expectSound(await page.evaluate(auditEveryStop), "unfolded");
  });
}
