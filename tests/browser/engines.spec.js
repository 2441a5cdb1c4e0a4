// A short pass in the oldest supported Firefox, and in WebKit.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { By, Key } from "selenium-webdriver";
import { ENGINES, launch } from "./engines.js";
import { census, cropped, expectDiagram } from "./pixels.js";
import { expect as strictly } from "./player.js";
import { test as base } from "./releases.js";

const expect = strictly.configure({ timeout: 30_000 });
const ALLOCATING = `#v=1&py=3.9&code=${encodeURIComponent("b = 'aé我'.encode()\nb.decode()")}&at=2:alloc:2`;
const GBK = "'汉'.encode('gbk')";
const PAGE = { light: "f6f5f1", dark: "12151c" };

/** Drives one browser. `a >> b` selects in the shadow root of `a`. */
class Tab {
  constructor(driver) {
    this.driver = driver;
  }

  async open(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
  }

  /** Waits for an element, and gives what `read` makes of it in the page. */
  async read(selector, read = (element) => element) {
    const script = `const [outer, inner] = arguments[0].split(" >> ");
      const found = inner ? document.querySelector(outer)?.shadowRoot?.querySelector(inner) : document.querySelector(outer);
      return found ? { value: (${read})(found) } : null;`;
    return (
      await this.driver.wait(() => this.driver.executeScript(script, selector), 30_000, `nothing is ${selector}`, 50)
    ).value;
  }

  text(selector) {
    return this.read(selector, (element) => element.textContent);
  }

  async reveal(selector) {
    await this.read(selector, (element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
    return this.read(selector);
  }

  /** By key, since a pointer may miss while the page scrolls, and two quick clicks in one spot are a double click. */
  async press(label) {
    const find = async () => (await this.driver.findElements(By.xpath(`//button[.="${label}"]`)))[0];
    const button = await this.driver.wait(find, 30_000, `no button says ${label}`, 50);
    await button.sendKeys(Key.ENTER);
  }

  /** Replaces a player's program, as an input method would. */
  async write(player, program) {
    await this.settle(player);
    await this.read(`${player} >> .cm-content`, (box) => box.focus());
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
    await this.driver.executeScript("document.execCommand('insertText', false, arguments[0])", program);
    await expect.poll(() => this.read(`${player} >> textarea`, (box) => box.value)).toBe(program);
  }

  async settle(player = "str-scope") {
    await this.driver.executeScript("return arguments[0].settled().then(() => {})", await this.read(player));
  }

  /** The window, or as much of an element as is in it. WebKit's own picture of an element misses once the page has scrolled. */
  async screenshot(selector = "html") {
    const box = await this.read(selector, (element) => element.getBoundingClientRect().toJSON());
    return cropped(Buffer.from(await this.driver.takeScreenshot(), "base64"), box);
  }

  /** Presses one of Share's buttons, and gives the file that it has made. */
  async exported(label) {
    await this.driver.executeScript("document.querySelector('.sheet')?.remove()");
    await this.press(label);
    const source = await this.read(".sheet img", (image) => image.src);
    const script = `return fetch(arguments[0]).then((response) => response.arrayBuffer())
      .then((bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")))`;
    return Buffer.from(await this.driver.executeScript(script, source), "base64");
  }
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  start: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), "strscope-"));
    let browser;
    await use(async (engine, scheme) => {
      browser = await launch(engine, scheme, home);
      await browser.driver.manage().window().setRect({ width: 1366, height: 950 });
      return new Tab(browser.driver);
    });
    await browser?.close();
    rmSync(home, { recursive: true, maxRetries: 5 });
  },
});

/** A screenshot may be a frame behind the page. */
const expectDrawn = (tab, scheme) =>
  expect(async () => expectDiagram(await tab.screenshot("str-scope >> figure"), scheme)).toPass({ timeout: 30_000 });

async function checkPlayer(tab, site, scheme) {
  await tab.open(`${site}${ALLOCATING}&lang=en`);
  await expectDrawn(tab, scheme);
  expect(census(await tab.screenshot()).share(PAGE[scheme])).toBeGreaterThan(0.02);
  // These need nested rules, a container query, and ARIA's attributes.
  expect(await tab.read("str-scope >> .theatre", (theatre) => theatre.getBoundingClientRect().left)).toBeGreaterThan(
    340,
  );
  expect(await tab.text("header nav[aria-label] [aria-current=page]")).toBe("Player");
  const before = await tab.text("str-scope >> [role=status]");
  await tab.driver.actions().sendKeys(Key.ARROW_RIGHT).perform();
  await expect.poll(() => tab.text("str-scope >> [role=status]")).not.toBe(before);
  await tab.read("str-scope >> [role=listbox]", (cells) => cells.focus());
  await tab.read("str-scope >> [role=listbox] [role=option]");
  await tab.driver.actions().sendKeys(Key.ARROW_RIGHT).perform();
  await expect.poll(() => tab.text("str-scope >> [role=option]")).toContain("LATIN SMALL LETTER E WITH ACUTE");
  expect(await tab.read("str-scope >> [role=option]", (card) => getComputedStyle(card).position)).toBe("absolute");
}

async function checkExport(tab, site, scheme) {
  await tab.open(`${site}${ALLOCATING}&lang=en`);
  await tab.settle();
  await tab.press("Share");
  await (await tab.read(`.for-files option[value=${scheme}]`)).click();
  const file = await tab.exported("This step as PNG");
  expect(census(file).width).toBe(1520);
  expectDiagram(file, scheme);
  const svg = String(await tab.exported("This step as SVG"));
  expect(svg).toMatch(/<tspan[^>]*>Slots stay one byte wide/);
  expect(svg).not.toMatch(/NaN|undefined|var\(/);
}

async function checkTracing(tab, site) {
  await tab.open(`${site}#page=player&lang=zh-CN`);
  await tab.write("str-scope", GBK);
  await expect.poll(() => tab.driver.getCurrentUrl()).toContain("gbk");
  await tab.settle();
  await tab.read("str-scope", (player) => player.handle.seek(player.handle.stops()));
  await expect.poll(() => tab.text("str-scope >> .terminal pre")).toBe("b'\\xba\\xba'\n");
  expect(await tab.text("str-scope >> [role=status]")).toMatch(/\p{Script=Han}/u);
}

/** The button could not be drawn or pressed if the statement were holding the page. */
async function checkCancelling(tab, site) {
  await tab.open(`${site}#page=player&lang=en`);
  await tab.write("str-scope", "s = '我' * 30000000\nfor n in range(9): s.encode('cp1252', 'backslashreplace')");
  await (await tab.read("str-scope >> .offer button")).sendKeys(Key.ENTER);
  expect(await tab.text("str-scope >> [role=alert]")).toContain("cancelled");
}

async function checkLesson(tab, site) {
  await tab.open(`${site}#page=gbk&lang=en`);
  const questions = await tab.read("article", (article) => article.querySelectorAll(".question").length);
  for (let answered = 1; answered <= questions; answered++) {
    await (await tab.reveal(".question:not(.answered) .right > button")).sendKeys(Key.ENTER);
    await expect
      .poll(() => tab.read("article", (article) => article.querySelectorAll(".question.answered").length))
      .toBe(answered);
  }
  await tab.reveal(".challenge str-scope");
  await tab.write(".challenge str-scope", "s = '涓栫晫'\nprint(s.encode('cp936').decode())");
  expect(await tab.text(".challenge.solved .verdict")).not.toBe("");
}

async function checkRedeploy(tab, host) {
  await tab.open(`${host.origin}#page=player&lang=en`);
  await tab.write("str-scope", "mine = 1");
  await (await tab.read("nav a[href='#page=glossary']")).click();
  await tab.read("article.glossary", () => scrollTo({ top: 900, behavior: "instant" }));
  await tab.driver.navigate().refresh();
  await expect.poll(() => tab.read("article.glossary", () => Math.round(scrollY))).toBe(900);
  host.publish();
  await tab.press("中文");
  await tab.read("html[lang=zh-CN] script[src*='assets-2/']", () => true);
  await tab.driver.navigate().back();
  await tab.settle();
  expect(await tab.read("str-scope >> textarea", (box) => box.value)).toBe("mine = 1");
  await expect.poll(() => tab.text("str-scope >> [role=status]")).toMatch(/\p{Script=Han}/u);
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}, light: the player, an export, a lesson and an embed`, async ({ start, site }) => {
    const tab = await start(engine, "light");
    const version = (await tab.driver.getCapabilities()).getBrowserVersion();
    if (engine.startsWith("Firefox")) expect(`Firefox ${parseInt(version)}`).toBe(engine);
    await checkPlayer(tab, site, "light");
    await checkTracing(tab, site);
    await checkCancelling(tab, site);
    await checkExport(tab, site, "light");
    await checkLesson(tab, site);
    await tab.open(`${site}embed.html${ALLOCATING}&theme=dark`);
    await expectDrawn(tab, "dark");
  });

  test(`${engine}: a reload, a redeploy and Back`, async ({ start, host }) =>
    checkRedeploy(await start(engine, "light"), host));

  test(`${engine}, dark: the same from the offline file`, async ({ start }) => {
    const [tab, file] = [await start(engine, "dark"), pathToFileURL("dist/strscope-offline.html").href];
    await checkPlayer(tab, file, "dark");
    await checkTracing(tab, file);
    await checkExport(tab, file, "dark");
    await checkLesson(tab, file);
  });
}
