// What the stage promises: sizes to scale, Lines, the C function's variables, and the cost of a run.

import { NINE_CHARACTERS, expect, test } from "./player.js";

/** Each block's size, as its title says, and the width of its bar. */
const barsOf = (player) =>
  player.figure.locator(".card").evaluateAll((cards) =>
    cards.map((card) => ({
      size: parseInt(card.querySelector(".size").textContent),
      width: Number(card.querySelector(".outline").getAttribute("width")),
      header: Number(card.querySelector(".part.header").getAttribute("width")),
      isBroken: Boolean(card.querySelector(".break")),
    })),
  );

for (const width of [1366, 390]) {
  test(`blocks have widths in the ratio of their sizes at ${width} px`, async ({ page, player }) => {
    await page.setViewportSize({ width, height: 900 });
    await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:alloc:2" });
    const bars = await barsOf(player);
    expect(bars.map(({ size }) => size)).toEqual([60, 76, 128]);
    const scale = bars[2].width / 128;
    for (const bar of bars) expect(Math.abs(bar.width - bar.size * scale)).toBeLessThan(1.5);
    expect(bars.map(({ header }) => Math.round(header / scale))).toEqual([32, 48, 72]);
    expect(bars.some(({ isBroken }) => isBroken)).toBe(false);

    await player.open({ py: "3.9", code: "n = 9000; s = 'é' * 9\nt = s * n", at: "2:repeated:1" });
    const unequal = await barsOf(player);
    const [small, large] = [unequal[0], unequal.at(-1)];
    expect([small.isBroken, large.isBroken, large.size]).toEqual([false, true, 81073]);
    expect(large.header).toBe(small.header);
  });
}

test("Lines tells six lines about café in six steps, with no C on the screen", async ({ page, player }) => {
  const code = "s = 'café'\nprint(len(s))\nb = s.encode()\nprint(len(b))\nt = b.decode()\nprint(s == t)";
  await player.open({ code, detail: "lines" });
  await expect(player.slider).toHaveAttribute("max", "5");
  await expect(player.figure).toContainText("WITH ACUTE");
  for (let stop = 0; stop < 6; stop++) {
    await player.slider.fill(String(stop));
    await expect(page.locator(".context")).toContainText(`Line ${stop + 1}`);
    expect((await page.locator(".editor, .theatre, .inspector").allInnerTexts()).join()).not.toMatch(
      /Py[A-Z_]|[a-z]_[a-z]+_|malloc|refcnt/,
    );
  }
  await player.slider.fill("2");
  await player.press("Look inside →");
  await expect(page.getByRole("button", { name: "Story" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".context")).toContainText("Line 3");
  await page.keyboard.press("l");
  await expect(player.caption).toContainText("b is now");
  expect(await player.address()).toContain("detail=lines");
  await page.reload();
  await expect(player.caption).toContainText("b is now");
});

test("Lines joins code points as a reader does, and marks an error's place", async ({ player }) => {
  await player.open({ code: "s = '👨\u200d👩\u200d👧🇯🇵e\u0301'\n'5 €€'.encode('latin-1')", detail: "lines" });
  await expect(player.figure.locator(".seen")).toHaveText(["👨\u200d👩\u200d👧", "🇯🇵", "e\u0301"]);
  await expect(player.figure).toContainText("JOINER");
  await player.press("Next →");
  await expect(player.figure.locator(".point.invalid")).toHaveText([/U\+20AC/, /U\+20AC/]);
  await expect(player.caption).toContainText("e.start, which is 2");
});

test("the decoder's own variables stand beside its pseudo-code", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:char:3", detail: "every" });
  await expect(page.locator(".locals code")).toHaveText(["s = &input[12]", "ch = 0x4E2A", "p = &data[4]"]);
});

test("an embed can show each block's lifetime", async ({ page, player, blog }) => {
  const element = `<str-scope python="3.9" at="2:alloc:2" panes="diagram controls lifetimes">${NINE_CHARACTERS}</str-scope>`;
  await blog({ html: `<script type="module" src="${player.site}embed.js"></script>${element}` });
  await expect(page.locator(".lifetimes .alive")).toHaveText(["#3 60 bytes", "#4 76 bytes", "#5 128 bytes"]);
});

test("the cost of a run says where the memory goes", async ({ page, player }) => {
  await player.open({ py: "3.13", code: "xs = [str(i) for i in range(1000, 2000)]" });
  await player.press("What this run costs");
  await expect(page.locator(".breakdown li")).toHaveText([/Headers40 kB/, /4,00\d B/, /1,00\d B/, /Rounding/, /Lists/]);
});

test("Compare puts three programs on one chart, and a text in many codecs", async ({ page, player }) => {
  const link = (code) => encodeURIComponent(`#v=1&py=3.13&code=${encodeURIComponent(code)}`);
  const loop = "s = ''\nfor i in range(200): s += 'ab'";
  await player.visit(`page=compare&left=${link(loop)}&right=${link("s = ''.join('ab' for i in range(200))")}`);
  await expect(page.locator(".copied polyline")).toHaveCount(2);
  await player.press("Add a third program to the charts");
  await expect(page.locator(".copied polyline")).toHaveCount(3);
  await expect(page.locator(".copied p")).toHaveText(/^A 40\.\d kB · B \d+ B · C \d+ B$/);
  await expect(page).toHaveURL(/third=/);
  await page.reload();
  await expect(page.locator(".copied polyline")).toHaveCount(3);

  await player.press("Try a text");
  await page.getByLabel("Text", { exact: true }).fill("é'<我");
  await player.press("Encode it");
  await expect(page.getByRole("row", { name: /^utf-8/ })).toHaveText("utf-87C3 A9 27 3C E6 88 91");
  await expect(page.getByRole("row", { name: /^cp1252/ })).toContainText("has no “我”");
});
