// Chromium made to look older. engines.spec.js has a real old browser.

import { readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { census, expectDiagram } from "./pixels.js";
import { expect, test } from "./player.js";

const ALLOCATING = `py=3.9&code=${encodeURIComponent("b = 'aé我'.encode()\nb.decode()")}&at=2:alloc:2`;

/** Takes away what Chromium 109 lacks, and makes its newer CSS functions unknown. */
async function actAsChromium109(page) {
  await page.addInitScript(() => {
    const newer = [
      [String.prototype, "toWellFormed isWellFormed"],
      [Array.prototype, "toSorted toReversed toSpliced with"],
      [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
      [Promise, "withResolvers try"],
      [Object, "groupBy"],
      [AbortSignal, "any"],
      [URL, "parse canParse"],
      [WebAssembly, "Suspending promising"],
    ];
    for (const [owner, names] of newer) for (const name of names.split(" ")) delete owner[name];
  });
  await page.route(/(\/|\.css|\.html|main\.js)$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/light-dark\(|color-mix\(/g, "unknown(") });
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`as Chromium 109, the player and its export are drawn in ${colorScheme}`, async ({ page, player }) => {
    await actAsChromium109(page);
    await page.emulateMedia({ colorScheme });
    await player.open(`#${ALLOCATING}`);
    expectDiagram(await player.figure.screenshot(), colorScheme);
    await player.press("Share");
    await page.locator(".for-files select").nth(1).selectOption(colorScheme);
    const [download] = await Promise.all([page.waitForEvent("download"), player.press("This step as PNG")]);
    expectDiagram(readFileSync(await download.path()), colorScheme);
  });
}

test("the built styles have no nested rule", async ({ page, player }) => {
  await player.open();
  const [folder] = readdirSync("dist").filter((name) => name.startsWith("assets-"));
  const sheets = readdirSync(`dist/${folder}`)
    .filter((name) => name.endsWith(".css"))
    .map((name) => readFileSync(`dist/${folder}/${name}`, "utf8"));
  const [, inline] = readFileSync("dist/index.html", "utf8").match(/<style>(.*)<\/style>/s);
  const rules = await page.evaluate(
    async (text) => {
      const within = ({ cssRules = [] }) =>
        [...cssRules].flatMap((rule) => (rule instanceof CSSStyleRule ? rule : within(rule)));
      const sheets = [
        await new CSSStyleSheet().replace(text),
        ...document.querySelector("str-scope").shadowRoot.adoptedStyleSheets,
      ];
      return sheets.flatMap(within).map((rule) => [rule.selectorText, rule.cssRules.length]);
    },
    inline + sheets.join(""),
  );
  expect(rules.length).toBeGreaterThan(300);
  expect(rules.filter(([, nested]) => nested)).toEqual([]);
});

const TOO_OLD = {
  "Safari 16.3": () => {
    for (const owner of [Document, ShadowRoot]) delete owner.prototype.adoptedStyleSheets;
    window.CSSStyleSheet = undefined;
  },
  "Chromium 104": () => (CSS.supports = () => false),
  "a browser with WebAssembly turned off": () => delete window.WebAssembly,
};
for (const [name, age] of Object.entries(TOO_OLD)) {
  test(`${name} is told so, in both languages, wherever it comes in`, async ({ page, player, blog }) => {
    await page.addInitScript(age);
    const expectTold = async () => {
      await expect(player.alert).toContainText(/too old.*版本过旧/);
      await expect(page.getByText("Firefox 115, Safari 16.4")).toBeVisible();
      await expect(page.getByText("Firefox 115、Safari 16.4")).toBeVisible();
      await expect(page.getByRole("button")).toHaveCount(0);
    };
    for (const address of [
      player.site,
      `${player.site}embed.html#code='a'`,
      pathToFileURL("dist/strscope-offline.html").href,
    ]) {
      await page.goto(address);
      await expectTold();
    }
    await blog({
      html: `<script type="module" src="${player.site}embed.js"></script><str-scope>len('mine')</str-scope>`,
    });
    await expectTold();
    await expect(page.getByText("len('mine')")).toBeVisible();
    await expect(
      page.evaluate(async (site) => (await import(`${site}embed.js`)).trace({ program: "1" }), player.site),
    ).rejects.toThrow("too old");
  });
}

test("a long story is as sharp as ever, with no canvas past what iOS allows", async ({ page, player }) => {
  const IOS_PIXELS = 4096 * 4096;
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.areas = [];
    HTMLCanvasElement.prototype.getContext = function (...given) {
      window.areas.push(this.width * this.height);
      return getContext.apply(this, given);
    };
  });
  await player.open({ py: "3.9", code: "s = 'aé我😀'" });
  await player.press("Share");
  const [download] = await Promise.all([page.waitForEvent("download"), player.press("Story as a tall PNG")]);
  const { width, height, share } = census(readFileSync(await download.path()));
  expect(width).toBe(1520);
  expect(width * height).toBeGreaterThan(IOS_PIXELS);
  expect(share("000000")).toBeLessThan(0.001);
  expect(share("e8eefb")).toBeGreaterThan(0.005);
  const areas = await page.evaluate(() => window.areas);
  expect(areas.length).toBeGreaterThan(10);
  expect(Math.max(...areas)).toBeLessThanOrEqual(IOS_PIXELS);
});
