import { NINE_CHARACTERS, expect, test } from "./player.js";

test("the address holds the whole state", async ({ page, player }) => {
  await player.open();
  await page.getByLabel("Python version").selectOption("3.10");
  await page.getByLabel("How the program runs").selectOption("script");
  await player.program.fill("s = 'a&b=c#d%e+f é'\nprint(s)");
  await player.press("Every step");
  await player.idle();
  await player.slider.fill("12");
  await player.press("中文");
  await expect(page).toHaveURL(/#v=1&py=3\.10&code=.+&mode=script&at=\d:[\w-]+:\d+&detail=every&lang=zh-CN$/);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await player.idle();
  const caption = await player.caption.textContent();

  await player.open(await player.address());
  await expect(player.caption).toHaveText(caption);
  await expect(player.slider).toHaveValue("12");
  await expect(player.text).toHaveValue("s = 'a&b=c#d%e+f é'\nprint(s)");
});

test("a place that does not exist falls back to the start of its line", async ({ page, player }) => {
  await player.open({ py: "3.15", code: NINE_CHARACTERS, at: "2:widen:1" });
  await expect(page.locator(".context")).toHaveText("Line 2 · running");
  await expect(player.caption).toContainText("The decoder is given 27 bytes");
  await expect(player.alert).toHaveCount(0);
});

test("a link survives being copied out of HTML, and a change of case", async ({ player }) => {
  await player.open("#PY=3.9&amp;Code='a'+'b'&amp;DETAIL=Every&amp;Lang=ZH_cn");
  expect(await player.address()).toBe("#v=1&py=3.9&code=%27a%27%2B%27b%27&detail=every&lang=zh-CN");
});

test("a broken link says what is wrong, and keeps what can be read", async ({ page, player }) => {
  for (const [fragment, message, program] of [
    ["#v=1&code=s%20%3D%20%27ab%27%20%23%E6%8", "damaged", /^s = 'ab' #/],
    ["#v=1&py=3.3&code=%27x%27", "py=3.3", "'x'"],
    ["#v=2&code=%27x%27", "v=2", "'x'"],
    ["#code=%27x%27&at=nowhere", "at=nowhere", "'x'"],
  ]) {
    await player.open(fragment);
    await expect(player.alert).toContainText(message);
    await expect(player.text).toHaveValue(program);
    await expect(player.figure.locator("svg")).toBeVisible();
    expect(new URL(page.url()).hash).toBe(fragment);
  }

  await player.program.fill("typed = 'by hand'");
  await expect(page).toHaveURL(/hand/);
  await page.evaluate(() => (location.hash = "#v=1&py=3."));
  await expect(player.alert).toContainText("py=3.");
  await expect(player.text).toHaveValue("typed = 'by hand'");
});

test("a step takes a broken link's message away, as it mends the address", async ({ page, player }) => {
  await player.open("#code=%27x%27.encode()&at=nowhere");
  await expect(player.alert).toContainText("at=nowhere");
  await player.press("Next →");
  await expect(player.alert).toHaveCount(0);
  await expect(page).not.toHaveURL(/nowhere/);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is Chinese unless the link says otherwise", async ({ page, player }) => {
    await player.open();
    await expect(page.getByRole("button", { name: "播放" })).toBeVisible();
    await player.open({ code: "'x'", lang: "en" });
    await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  });
});
