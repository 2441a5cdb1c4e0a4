// A new release is published under open pages, and under caches that hold the last one.

import { expect } from "./player.js";
import { test } from "./releases.js";

const GBK = "mine = '汉'.encode('gbk')\nmine";

test.beforeEach(({ player, host }) => player.origins.push((player.site = host.origin)));

/** Counts the documents that a page loads from now on. */
function countLoads(page) {
  const loads = { count: 0 };
  page.on("domcontentloaded", () => (loads.count += 1));
  return loads;
}

/** The player was made anew, and so no file of the new release went to the old one's wasm. */
const expectWholeRelease = (host) => expect(host.served).toContain(`assets-${host.release}/player-first.wasm`);
const retry = (within) =>
  within
    .getByRole("button", { name: /^Try again/ })
    .first()
    .click();

async function expectGbk(player) {
  await expect(player.alert).toHaveCount(0);
  await expect(player.figure.locator("svg")).toBeVisible();
  await expect(player.text).toHaveValue(GBK);
  expect(await player.finish()).toBe("b'\\xba\\xba'\n");
}

for (const answersWithIndex of [false, true]) {
  test(`the player keeps its text and version, and does not reload under the keys (${answersWithIndex ? "a page" : "404"} for what is gone)`, async ({
    page,
    player,
    host,
  }) => {
    host.answersWithIndex = answersWithIndex;
    await player.open({ py: "3.9", code: "'a'" });
    const loads = countLoads(page);
    for (const release of [2, 3]) {
      await player.idle();
      host.publish();
      const program = release === 2 ? GBK : `${GBK}; '漢'.encode('big5')`;
      await player.program.fill(program);
      await expect(player.alert).toContainText("could not be loaded");
      expect(loads.count).toBe(release - 2);
      await retry(page);
      await expect.poll(() => loads.count).toBe(release - 1);
      await expect(player.figure.locator("svg")).toBeVisible();
      await expect(player.text).toHaveValue(program);
      await expect(page).toHaveURL(/py=3\.9/);
      expectWholeRelease(host);
    }
  });
}

test("a link to another page, and a change of language, arrive without a word", async ({ page, player, host }) => {
  await player.open({ code: "mine = 1" });
  host.publish();
  await page.getByRole("link", { name: "Glossary" }).click();
  await expect(page.locator("article.glossary")).toBeVisible();
  host.publish();
  await player.press("中文");
  await expect(page.locator("h1")).toHaveText(/\p{Script=Han}/u);
  await page.goBack();
  await expect(player.text).toHaveValue("mine = 1");
  await expect(player.alert).toHaveCount(0);
});

test("Compare keeps both programs", async ({ page, player, host }) => {
  await player.visit("page=compare");
  await player.startAll();
  host.publish();
  await player.program.first().fill(GBK);
  await Promise.all([page.waitForEvent("domcontentloaded"), retry(page)]);
  await expect(page.locator("td").first()).toContainText("\\xba\\xba");
  for (const side of [0, 1]) await expect(player.text.nth(side)).toHaveValue(GBK);
  expectWholeRelease(host);
});

for (const isBlocked of [false, true]) {
  test.describe(isBlocked ? "with storage blocked" : "with storage", () => {
    test.beforeEach(({ page }) =>
      page.addInitScript((isBlocked) => {
        const refuse = () => {
          throw new DOMException("blocked", "SecurityError");
        };
        if (isBlocked)
          for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
      }, isBlocked),
    );

    test("Diagnose keeps a paste that is too long for the address", async ({ page, player, host }) => {
      const paste = "SeÃ±or ".repeat(1000);
      await player.visit("page=diagnose");
      await player.program.fill(paste);
      await expect(player.alert).toContainText("Señor");
      await player.startAll();
      host.publish();
      await Promise.all([page.waitForEvent("domcontentloaded"), player.press("中文")]);
      await expect(player.alert).toContainText(/\p{Script=Han}/u);
      await expect(player.program.first()).toHaveValue(paste);
    });

    test("a lesson keeps its answers and the challenge's program", async ({ page, player, host }) => {
      await player.visit("page=utf-8");
      for (const question of await page.locator(".question").all()) await question.locator(".right > button").click();
      await player.startAll();
      host.publish();
      const challenge = page.locator(".challenge");
      await player.program.fill(GBK);
      await Promise.all([page.waitForEvent("domcontentloaded"), retry(challenge)]);
      await expect(challenge).toBeInViewport();
      await expect(player.text).toHaveValue(GBK);
      await expect(challenge.locator("figure svg")).toBeVisible();
    });
  });
}

for (const path of ["index.html", "embed.html"]) {
  test(`a cached ${path} opens its link`, async ({ page, player, host }) => {
    // The cache gets the fixed addresses, and none of the assets.
    await page.goto(`${host.origin}watchdog.js`);
    await page.evaluate(
      (paths) => Promise.all(paths.map(async (path) => (await fetch(path)).text())),
      [path, "embed.js", "iframe.js"],
    );
    host.publish();
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.goto(`${host.origin}${path}#code=${encodeURIComponent(GBK)}&editable=1`, { waitUntil: "commit" });
    await expectGbk(player);
    expect(asked.join()).toContain("assets-1/");
  });
}

test("a host that always names a release that it lacks causes one reload, and then one for each click", async ({
  page,
  player,
  host,
}) => {
  let named = 100;
  host.named = () => (named += 1);
  const loads = countLoads(page);
  await page.goto(host.origin, { waitUntil: "commit" });
  for (const count of [2, 3]) {
    await expect.poll(() => loads.count).toBe(count);
    await expect(player.alert).toContainText("could not be loaded");
    await page.waitForLoadState("networkidle");
    expect(loads.count).toBe(count);
    if (count === 3) host.named = () => host.release;
    await retry(page);
  }
  await expect(player.figure.locator("svg")).toBeVisible();
});

test("the Share dialog is fetched from the new release", async ({ page, player, host }) => {
  await player.open({ code: "mine = 'é'" });
  host.publish();
  await Promise.all([page.waitForEvent("domcontentloaded"), player.press("Share")]);
  await expect(player.text).toHaveValue("mine = 'é'");
  await player.press("Share");
  await expect(page.locator(".qr img")).toBeVisible();
});

test.describe("on someone else's page, under the documented policy", () => {
  const post = (host, body) => ({
    html: `<script type="module" src="${host.origin}embed.js"></script>${body}`,
    policy: `default-src ${host.origin}; script-src ${host.origin} 'wasm-unsafe-eval'`,
  });

  test("a cached embed.js draws, and traces", async ({ page, player, blog, host }) => {
    await blog(post(host, ""));
    host.publish();
    await blog(post(host, `<str-scope editable><pre>${GBK}</pre></str-scope>`));
    expect(
      await page.evaluate(async (origin) => (await import(`${origin}embed.js`)).release.address, host.origin),
    ).toContain("assets-1/");
    await expectGbk(player);
  });

  test("an editable player keeps its text and version, and the page is not reloaded", async ({
    page,
    player,
    blog,
    host,
  }) => {
    await blog(post(host, `<str-scope editable python="3.9">'a'</str-scope>`));
    await expect(player.figure.locator("svg")).toBeVisible();
    await player.idle();
    const loads = countLoads(page);
    host.publish();
    await player.program.fill(GBK);
    await retry(page);
    await expectGbk(player);
    await expect(page.locator(".fixed-settings")).toHaveText("CPython 3.9");
    expectWholeRelease(host);
    expect(loads.count).toBe(0);
  });

  test("a file that is too large for a link goes along", async ({ page, player, blog, host }) => {
    await blog(
      post(
        host,
        `<str-scope editable panes="program settings diagram controls terminal">len(open('large.txt').read())</str-scope>`,
      ),
    );
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "large.txt", mimeType: "text/plain", buffer: Buffer.alloc(100_000, "a") });
    await expect(page.locator(".data")).toContainText("large.txt");
    expect(await player.finish()).toBe("100000\n");
    host.publish();
    await page.locator("str-scope").evaluate((scope) => scope.setAttribute("locale", "big5"));
    await expect.poll(() => host.served).toContain("assets-2/player-first.wasm");
    await page.locator("str-scope").evaluate((scope) => scope.goTo(1));
    expect(await player.finish()).toBe("100000\n");
  });

  test("a player further down, and one driven by prose, recover by themselves", async ({
    page,
    player,
    blog,
    host,
  }) => {
    await blog(post(host, `<str-scope>'a'</str-scope>${"<br>".repeat(200)}<str-scope>'汉'.encode('gbk')</str-scope>`));
    await expect(page.locator("figure svg")).toHaveCount(1);
    await player.idle();
    host.publish();
    const { caption } = await page
      .locator("str-scope")
      .last()
      .evaluate((scope) => scope.goTo("1:rule:1"));
    expect(caption).toContain("GB2312");
    expectWholeRelease(host);
  });

  test("trace() answers, whether or not it had started", async ({ page, blog, host }) => {
    await blog(post(host, ""));
    const steps = (program) =>
      page.evaluate(
        async ([origin, program]) => (await (await import(`${origin}embed.js`)).trace({ program })).steps.length,
        [host.origin, program],
      );
    for (const program of ["'a'", "'汉'.encode('gbk')", "'漢'.encode('big5')"]) {
      host.publish();
      expect(await steps(program)).toBeGreaterThan(0);
      expect(host.served).toContain(`assets-${host.release}/engine-basic.wasm`);
    }
  });
});
