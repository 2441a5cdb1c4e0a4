// What a page shows before all of it is there: the front door's poster, and a link's stage ahead of its menus.

import { LATER } from "./later.js";
import { expect, test } from "./player.js";

const hold = (page, file) => new Promise((resolve) => page.route(`**/${file}`, resolve));

/** Every piece of the player that has no other in it, with its text, its place and its colour. */
const looksOf = (page) =>
  page.locator(".frame").evaluate((frame) =>
    [...frame.querySelectorAll(":is(.player *):not(:has(*), defs *)")].map((piece) => {
      const [{ x, y, width, height }, { fill, backgroundColor }] = [
        piece.getBoundingClientRect(),
        getComputedStyle(piece),
      ];
      return [piece.localName, piece.value ?? piece.textContent, x, y, width, height, fill, backgroundColor].join(" ");
    }),
  );

for (const [lang, width, colorScheme] of [
  ["en", 360, "light"],
  ["zh-CN", 390, "dark"],
  ["zh-CN", 768, "light"],
  ["en", 1366, "dark"],
]) {
  test(`the front door's poster looks as its player will, in ${lang} at ${width} px`, async ({ page, player }) => {
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ colorScheme, reducedMotion: "no-preference" });
    await page.route(LATER, () => {});
    const held = hold(page, "lines-first.wasm");
    await player.visit(`lang=${lang}`);
    await expect(player.figure).toContainText("U+00EB");
    await expect(player.text).toBeDisabled();
    await expect(page.locator(".contents").first()).toBeVisible();
    const promised = await looksOf(page);
    expect(promised.length).toBeGreaterThan(50);

    await page.locator("str-scope").evaluate(({ shadowRoot }) => {
      window.counts = new Set();
      const count = () => window.counts.add(shadowRoot.querySelectorAll("figure svg").length);
      new MutationObserver(count).observe(shadowRoot, { childList: true, subtree: true });
    });
    await (await held).continue();
    await expect(player.text).toBeEnabled();
    await expect.poll(() => looksOf(page)).toEqual(promised);
    expect(await page.evaluate(() => [...window.counts])).toEqual([1]);
  });
}

test("a reader who has typed at the front door is not shown the poster's program", async ({ page, player }) => {
  await player.visit("lang=en");
  await player.idle();
  await player.program.fill("mine = 'Åsa'");
  await expect(player.figure).toContainText("U+00C5");
  const held = hold(page, "lines-first.wasm");
  await page.reload();
  const route = await held;
  await expect(player.figure).toHaveCount(0);
  await route.continue();
  await expect(player.figure).toContainText("U+00C5");
});

test("a poster whose player cannot be had gives way to a message, and to another try", async ({ page, player }) => {
  await page.route("**/lines-first.wasm", (route) => route.abort());
  await player.visit("lang=en");
  await expect(player.alert).toContainText("could not be loaded");
  await page.unrouteAll();
  await player.press("Try again · 重试");
  await player.press("Next →");
  await expect(player.slider).toHaveValue("1");
});

test("a link whose engine is slow has its menus meanwhile, and its program is kept", async ({ page, player }) => {
  await page.route("**/engine-first.wasm", () => {});
  await player.visit("code='kept'.encode('utf-16')");
  await expect(page.locator("#version")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("opacity", "1");
  await expect.poll(() => page.evaluate(() => localStorage.getItem("strscope.programs"))).toContain("kept");
  await expect(player.figure.locator("svg")).toHaveCount(0);
});

test("a link's menus come without moving its program or its diagram", async ({ page, player }) => {
  for (const width of [390, 1366]) {
    await page.setViewportSize({ width, height: 650 });
    await page.route(LATER, () => {});
    await page.addInitScript(() => {
      window.places = new Set();
      const look = () => {
        const root = document.querySelector("str-scope")?.shadowRoot;
        const boxes = ["figure svg", ".editor"].map((part) => root?.querySelector(part)?.getBoundingClientRect());
        if (boxes.every(Boolean)) window.places.add(JSON.stringify(boxes));
        requestAnimationFrame(look);
      };
      look();
    });
    await player.visit("code='é'.encode()");
    await expect(page.locator("#version")).toBeVisible();
    await expect(player.figure.locator("svg")).toBeVisible();
    await expect.poll(() => page.evaluate(() => window.places.size)).toBe(1);
  }
});
