import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { AFTER_A_PAGE, AFTER_A_POSTER, LATER } from "./later.js";
import { LESSONS, NINE_CHARACTERS, expect, test } from "./player.js";

const WRITER = `py=3.9&code=${encodeURIComponent(NINE_CHARACTERS)}`;
const TRACEBACK = `Traceback (most recent call last):
  File "/srv/app/main.py", line 12, in <module>
    names = open('names.txt').read()
UnicodeDecodeError: 'utf-8' codec can't decode byte 0xfc in position 7: invalid start byte`;

/** Each with its budget. */
const FIRST_LOADS = {
  "the front door": ["", 200_000],
  ...Object.fromEntries(LESSONS.map((id) => [`the lesson ${id}`, [`page=${id}&`, 200_000]])),
  "a link to the writer example": [`${WRITER}&`, 300_000],
  "a link to a literal": ["code=s='你好'&", 300_000],
};

const DIAGNOSED = 450_000;

/** The gzipped size of all that is loaded until `arrive` is done, while whatever matches `withheld` never comes. */
async function weigh(page, withheld, arrive) {
  const bodies = [];
  await page.route(withheld, () => {});
  const keep = (response) => bodies.push(response.body());
  page.on("response", keep);
  await arrive();
  page.off("response", keep);
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`${total} bytes in ${sizes.length} files: ${test.info().title}`);
  expect(sizes.length).toBeGreaterThanOrEqual(4);
  return total;
}

for (const lang of ["en", "zh-CN"]) {
  for (const [name, [link, budget]] of Object.entries(FIRST_LOADS)) {
    // Chinese is the larger.
    if (lang === "en" && name.includes("lesson") && !name.includes("writer")) continue;
    test(`${name} has its first diagram in ${lang} within ${budget} bytes, gzipped`, async ({ page, player }) => {
      const total = await weigh(page, link.includes("code=") ? LATER : AFTER_A_PAGE, async () => {
        await player.visit(`${link}lang=${lang}`);
        if (name.includes("lesson")) await page.locator(".question button").first().click();
        await page.locator("str-scope").first().scrollIntoViewIfNeeded();
        await expect(page.locator(".frame:not(.poster) figure svg").first()).toBeVisible();
      });
      expect(total).toBeLessThanOrEqual(budget);
    });
  }

  for (const [shown, withheld] of [
    ["cause and fix", new RegExp(`${LATER.source}|player-first|player-middle`)],
    ["diagram", LATER],
  ]) {
    test(`a traceback has its ${shown} in ${lang} within ${DIAGNOSED} bytes, gzipped`, async ({ page, player }) => {
      const total = await weigh(page, withheld, async () => {
        await player.visit(`page=diagnose&text=${encodeURIComponent(TRACEBACK)}&lang=${lang}`);
        await expect(page.locator(".report textarea").first()).toHaveValue(/open\('names.txt', encoding=/);
        if (shown === "diagram") await expect(player.figure.locator("svg")).toBeVisible();
      });
      expect(total).toBeLessThanOrEqual(DIAGNOSED);
    });
  }
}

for (const [name, link, answer, withheld] of [
  ["the front door", "", "trace-*", AFTER_A_PAGE],
  ["a link", WRITER, "engine-basic.wasm", LATER],
]) {
  test(`${name} needs no more of the player when its answer is slow`, async ({ page, player }) => {
    await player.installClock();
    await player.doWithoutOpening();
    await page.route(withheld, () => {});
    const held = new Promise((resolve) => page.route(`**/${answer}`, resolve));
    await player.visit(link);
    await expect(player.caption).toContainText("Loading what this trace needs");
    await page.clock.runFor(1000);
    await (await held).continue();
    await expect(player.figure.locator("svg")).toBeVisible();
  });
}

for (const [name, link, later, files] of [
  ["the front door", "lang=zh-CN", AFTER_A_POSTER, "main.js opening-zh-CN-index.bin"],
  ["a link", WRITER, LATER, "main.js opening-en-player.bin player-first.wasm engine-worker.js"],
]) {
  test(`${name} asks for only a few files before its first diagram`, async ({ page, player }) => {
    const asked = [];
    await page.route(later, () => {});
    page.on("request", (request) => asked.push(...(request.url().match(/(?<=assets-\w+\/).*/) ?? [])));
    await player.visit(link);
    await expect(player.figure.locator("svg")).toBeVisible();
    expect(asked.filter((file) => !later.test(file)).sort()).toEqual(files.split(" ").sort());
  });
}

test("a link to a codec's example does without the whole engine", async ({ page, player }) => {
  await page.route("**/engine-rest.wasm", () => {});
  await player.open({ code: "'汉字'.encode('gbk')" });
  expect(await player.finish()).toBe("b'\\xba\\xba\\xd7\\xd6'\n");
});

test("an ordinary program has its first diagram and its menus without the rest of the player", async ({
  page,
  player,
}) => {
  await page.route("**/player-rest.wasm", () => {});
  for (const code of ["'汉'.encode('gbk')", "'a b'.split()", "b'\\xff'.decode()", "for c in 'ab':\n  print(c)"]) {
    await player.visit(`code=${encodeURIComponent(code)}`);
    await expect(player.figure.locator("svg")).toBeVisible();
    await expect(page.locator("#version")).toBeEnabled();
  }
});

test("a lesson loads the engine only once the reader edits", async ({ page, player }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await player.visit("page=gbk");
  await player.press("Skip the questions");
  await player.startAll();
  await page.locator("a[data-player]").first().click();
  await player.startAll();
  expect(fetched.filter((url) => url.includes("engine"))).toEqual([]);
  await page.locator(".challenge").getByRole("textbox").fill("s = '涓栫晫'\nprint(s.encode('cp936').decode())");
  await expect(page.locator(".challenge.solved")).toBeVisible();
});

test("a lesson's first figure has all its words, and gets those of Story when they are wanted", async ({
  page,
  player,
}) => {
  for (const id of LESSONS) {
    await page.goto("about:blank");
    await player.visit(`page=${id}`);
    await page.locator(".question button").first().click();
    const shown = await page
      .locator("str-scope")
      .first()
      .evaluate(async (figure) => {
        const texts = [];
        for (const detail of [undefined, "story"]) {
          if (detail) figure.setAttribute("detail", detail);
          const handle = await figure.settled();
          for (let stop = 0; stop < handle.stops(); stop++) {
            handle.seek(stop);
            await figure.settled();
            texts.push(figure.shadowRoot.textContent);
          }
        }
        return texts;
      });
    expect(new Set(shown).size, id).toBeGreaterThan(1);
    expect(
      shown.filter((text) => text.includes("⟨")),
      id,
    ).toEqual([]);
  }
});

for (const file of ["words-*", "page-*", "*-first.wasm", "lesson.css", "messages-*"]) {
  test(`if ${file} fails to load, the page says so, and can try again`, async ({ page, player }) => {
    await player.doWithoutOpening();
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(player.site);
    await expect(player.alert).toContainText("could not be loaded");
    await page.unrouteAll();
    await player.press("Try again · 重试");
    await expect(player.figure.locator("svg")).toBeVisible();
    await expect(player.alert).toHaveCount(0);
  });
}

test("a second language that fails to load leaves the first in place", async ({ page, player }) => {
  await player.open();
  // Some hosts answer for a missing file with a page.
  await page.route("**/messages-*", (route) => route.fulfill({ body: "<h1>Not here</h1>" }));
  await player.press("中文");
  await expect(player.alert).toContainText("could not be loaded");
  await expect(player.caption).toContainText("The compiler");
  await page.unrouteAll();
  await player.press("Try again · 重试");
  await expect(player.caption).toContainText("编译器");
  await expect(player.alert).toHaveCount(0);
});

test("a table is fetched once, when needed; the player says so, and can try again", async ({ page, player }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/table-(?!sources)\w+/) ?? [])));
  await player.open({ code: "'汉'.encode('utf-16')" });
  await expect(player.figure.locator("svg")).toBeVisible();
  expect(fetched).toEqual([]);

  const held = new Promise((resolve) => page.route("**/table-gbcommon*", resolve));
  await player.program.fill("'汉'.encode('gbk')");
  const route = await held;
  await expect(player.caption).toContainText("Loading what this trace needs");
  await route.fulfill({ body: "<h1>Not here</h1>" });
  await expect(player.alert).toContainText("gbcommon_encmap.txt could not be loaded");
  await expect(player.text).toHaveValue("'汉'.encode('gbk')");

  await page.unrouteAll();
  await player.press("Try again");
  await expect(player.figure.locator("svg")).toBeVisible();
  await player.program.fill("'字'.encode('gb2312')");
  expect(await player.finish()).toBe("b'\\xd7\\xd6'\n");
  expect(fetched).toEqual(["table-names", "table-gbcommon_encmap", "table-gbcommon_encmap"]);
});

test("the words for rarer steps follow a change of language, and the place is kept", async ({ player }) => {
  await player.open({ code: "'n.md5'.strip('.md5')", at: "1:false-positive:1" });
  await expect(player.caption).toContainText("is a false positive");
  await player.press("中文");
  await expect(player.caption).toContainText("被掩码误报");
});

for (const [file, code] of [
  ["engine-rest.wasm", "'a'.encode('euc_kr')"],
  ["engine-first.wasm", "'a'.encode('utf-16')"],
  ["engine-basic.wasm", "'a'"],
]) {
  test(`a run that needs ${file} says when that cannot be had, and can try again`, async ({ page, player }) => {
    await player.doWithoutOpening();
    await page.route(`**/${file}`, (route) => route.fulfill({ body: "<h1>Not here</h1>" }));
    await player.open({ code });
    await expect(player.alert).toContainText(`${file} could not be loaded`);
    await page.unrouteAll();
    await player.press("Try again");
    await expect(player.figure.locator("svg")).toBeVisible();
  });
}

test("a picture that the player's first part cannot draw waits for the rest, and keeps its link", async ({
  page,
  player,
}) => {
  const held = new Promise((resolve) => page.route("**/player-rest.wasm", resolve));
  await player.visit("py=2.7&mode=script&saved=gbk&code=print 'é'");
  await (await held).continue();
  await expect(page.locator("#saved")).toHaveValue("gbk");
  await expect(player.alert).toContainText("Non-ASCII character");
  await expect(player.text).toHaveValue("print 'é'");
});

test("a choice that is made before the rest of the player has come is not lost", async ({ page, player }) => {
  const held = new Promise((resolve) => page.route("**/player-rest.wasm", resolve));
  await player.visit("page=player");
  await expect(player.figure.locator("svg")).toBeVisible();
  await page.locator("#version").selectOption("3.10");
  await (await held).continue();
  await expect(page).toHaveURL(/py=3\.10/);
});

test("nor is a key, in the player or on its page", async ({ page, player }) => {
  const held = new Promise((resolve) => page.route("**/player-rest.wasm", resolve));
  await player.visit(WRITER);
  await expect(player.slider).toHaveValue("0");
  await expect(player.figure.locator("svg")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await page.locator(".frame").press("ArrowRight");
  await player.slider.press("ArrowRight");
  await (await held).continue();
  await expect(player.slider).toHaveValue("3");
});

// Constants are taken out too, and reading one that has not come would give a wrong answer in place of a trap.
for (const [engine, withheld] of [
  ["the basic engine", "engine-first.wasm"],
  ["the engine's first part", "engine-rest.wasm"],
]) {
  test(`whatever ${engine} finishes by itself, it answers as the whole engine does`, async ({ page, player }) => {
    const lines = readFileSync("core/tests/recorded.jsonl", "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const texts = ["", "a", "é", "plain words", "café au lait", "你好", "a😀", "\u00ff\u0100"];
    const programs = [
      ...texts.flatMap((text) => [
        `s = '${text}'`,
        `'${text}'.encode().decode()`,
        `print(len('${text}'.encode('utf-8')))`,
      ]),
      ...new Set(lines.map(({ program }) => program).filter((program) => program?.length < 30)),
    ];
    await page.route(`**/${withheld}`, (route) => route.abort());
    await player.open({ code: "" });
    const captions = () =>
      page.evaluate(async (programs) => {
        const scope = document.querySelector("str-scope");
        const told = [];
        for (const program of programs) {
          scope.setAttribute("link", `#py=3.9&detail=every&code=${encodeURIComponent(program)}`);
          const handle = await scope.settled();
          told.push(
            handle.stops() ? [handle.stops(), handle.result(), handle.sizes_by_line(), handle.caption()] : null,
          );
        }
        return told;
      }, programs);
    const partial = await captions();
    await page.unrouteAll();
    // A page with no worker starts with the whole engine.
    await page.addInitScript(() => delete Object(window).Worker);
    await player.open({ code: "" });
    const whole = await captions();
    expect(partial.filter(Boolean).length).toBeGreaterThan(10);
    expect(partial).toEqual(partial.map((told, index) => told && whole[index]));
  });
}

test("what is typed is kept while a download is still under way", async ({ page, player }) => {
  const code = "'kept 漢'.encode('big5')";
  const stored = () => page.evaluate(() => decodeURIComponent(Object.values(localStorage).join()));
  const type = async (kept) => {
    await page.locator("str-scope").getByRole("textbox").first().fill(code);
    await expect.poll(kept).toContain("kept");
    await expect(page.locator("[aria-busy]")).not.toHaveCount(0);
    await page.evaluate(() => localStorage.clear());
  };
  await page.route("**/table-big5*", () => {});

  await player.open();
  await type(() => page.url());
  await player.visit("page=compare");
  await player.startAll();
  await type(() => page.url());
  await player.visit("page=deck");
  await player.press("Add an example");
  await type(stored);
  await player.visit("page=utf-8");
  await player.press("Skip the questions");
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await type(stored);
});

test("a link keeps its place in the address while a download is still under way", async ({ page, player }) => {
  await page.route("**/table-big5*", () => {});
  await player.visit("code='漢'.encode('big5')&at=1:output:1");
  await expect(page).toHaveURL(/#v=1&.*&at=1:output:1/);
});
