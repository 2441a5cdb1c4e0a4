// A file that fails or hangs leaves a message, and Try again works once it is back.

import { expect, test } from "./player.js";

const FAULTS = { fails: (route) => route.abort(), hangs: () => {} };

/** Breaks a file, and gives the function that waits for the message, mends the file, and tries again. */
async function breakFile(page, player, file, fault) {
  await player.installClock();
  let isBroken = true;
  await player.doWithoutOpening();
  await page.route(`**/${file}*`, (route) => (isBroken ? FAULTS[fault](route) : route.continue()));
  return async (shown = player.figure.locator("svg")) => {
    await expect(async () => {
      if (fault === "hangs") await page.clock.fastForward(20_000);
      await expect(player.alert.first()).toContainText(/could not be loaded|slow to load/, { timeout: 1000 });
    }).toPass();
    isBroken = false;
    await page
      .getByRole("button", { name: /^Try again/ })
      .first()
      .click();
    await expect(shown).toBeVisible();
    await expect(player.alert).toHaveCount(0);
  };
}

for (const fault of Object.keys(FAULTS)) {
  for (const file of ["main.js", "player-first.wasm", "engine-basic.wasm", "words-", "messages-", "table-gbcommon"]) {
    test(`the site, when ${file} ${fault}`, async ({ page, player }) => {
      const recover = await breakFile(page, player, file, fault);
      await page.goto(`${player.site}#code='汉'.encode('gbk')`, { waitUntil: "commit" });
      await recover();
      await expect(player.text).toHaveValue("'汉'.encode('gbk')");
    });
  }

  test(`the site does without its opening file when that ${fault}`, async ({ page, player }) => {
    await player.installClock();
    await page.route("**/opening-*", FAULTS[fault]);
    await page.goto(`${player.site}#code='a'`, { waitUntil: "commit" });
    await expect(async () => {
      if (fault === "hangs" && !(await page.locator("str-scope").count())) await page.clock.fastForward(4000);
      await expect(player.figure.locator("svg")).toBeVisible({ timeout: 1000 });
    }).toPass();
    await expect(player.alert).toHaveCount(0);
  });

  test(`a page, when its own script ${fault}`, async ({ page, player }) => {
    const recover = await breakFile(page, player, "lesson-", fault);
    await page.goto(`${player.site}#page=utf-8`, { waitUntil: "commit" });
    await recover(page.locator("article h1"));
  });

  for (const file of ["mounted.js", "player-first.wasm"]) {
    test(`an embed, when ${file} ${fault}`, async ({ page, player, blog }) => {
      const recover = await breakFile(page, player, file, fault);
      await blog({
        html: `<script type="module" src="${player.site}embed.js"></script><str-scope>s = 'é'</str-scope>`,
      });
      await recover();
    });
  }

  test(`embed.html is not blank when its script ${fault}`, async ({ page, player }) => {
    await page.route("**/iframe.js", FAULTS[fault]);
    await page.goto(`${player.site}embed.html#code='a'`, { waitUntil: "commit" });
    await expect(page.getByText("reload the page")).toBeVisible();
  });
}

test("a download that is slow but alive is waited for, and one that stops halfway is not", async ({
  page,
  player,
  blog,
}) => {
  await player.installClock();
  await page.addInitScript(() => {
    const { fetch } = window;
    // The test hands the table over, piece by piece.
    window.fetch = async (address, options) => {
      const response = await fetch(address, options);
      if (!/table-(gbcommon|big5)/.test(address)) return response;
      const bytes = new Uint8Array(await response.arrayBuffer());
      const size = Math.ceil(bytes.length / 4);
      const start = (stream) => {
        let sent = 0;
        options.signal.onabort = () => stream.error(options.signal.reason);
        window.sendPiece = () => (
          stream.enqueue(bytes.slice(sent, (sent += size))),
          sent >= bytes.length && (stream.close(), delete window.sendPiece)
        );
      };
      return new Response(new ReadableStream({ start }));
    };
  });
  const sendPiece = async () => {
    await page.waitForFunction(() => window.sendPiece);
    await page.evaluate(() => window.sendPiece());
  };
  await blog({
    html: `<script type="module" src="${player.site}embed.js"></script><str-scope editable>'汉'.encode('gbk')</str-scope>`,
  });
  for (let piece = 0; piece < 4; piece++) {
    await sendPiece();
    await page.clock.fastForward(7000);
  }
  await expect(player.figure.locator("svg")).toBeVisible();
  await player.program.fill("'漢'.encode('big5')");
  await sendPiece();
  await page.clock.fastForward(20_000);
  await expect(player.alert).toContainText("could not be loaded");
});
