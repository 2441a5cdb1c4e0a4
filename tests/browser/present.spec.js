// What a projector shows: each trace after its own program, with all that the question depends on.

import { LESSONS, expect, test } from "./player.js";

const present = (player, links, fields = "") =>
  player.visit(
    `page=present&deck=${encodeURIComponent(JSON.stringify({ format: 1, slides: links.map((link) => ({ link })) }))}${fields}`,
  );
const counter = (page) => page.locator(".bar > span");
const trace = (page) => page.locator("str-scope:visible");
const stopOf = (page) => trace(page).evaluate(async (one) => (await one.settled()).stop());

async function skip(page) {
  const before = await counter(page).textContent();
  await page.keyboard.press("n");
  await expect(counter(page)).not.toHaveText(before);
}

for (const lang of ["en", "zh-CN"]) {
  test(`every trace of every lesson is of the program on the screen before it, in ${lang}`, async ({
    page,
    player,
  }) => {
    test.setTimeout(300_000);
    for (const lesson of LESSONS) {
      await player.visit(`page=present&lesson=${lesson}&lang=${lang}`);
      let [shown, traces] = [undefined, 0];
      for (let left = Number((await counter(page).textContent()).split("/")[1]) - 1; left > 0; left--) {
        await skip(page);
        if (await trace(page).count()) {
          const { program, link, steps } = await trace(page).evaluate(async (one) => {
            const handle = await one.settled();
            return { program: handle.program(), link: handle.link(), steps: handle.stops() - handle.stop() };
          });
          expect(shown?.program, lesson).toBe(program);
          for (const [, value] of link.matchAll(/&(?:py|saved|terminal)=([^&]+)/g))
            expect(shown.settings, lesson).toContain(value === "pipe" && lang === "zh-CN" ? "管道" : value);
          expect(steps, program).toBeGreaterThan(1);
          traces++;
        }
        const [program, settings] = await Promise.all(
          [".cards pre:visible", ".conditions:visible"].map(async (part) =>
            (await page.locator(part).allTextContents()).at(-1),
          ),
        );
        shown = { program, settings };
      }
      expect(traces, lesson).toBeGreaterThanOrEqual(2);
    }
  });
}

test("a slide shows its program as it is, with every setting that matters", async ({ page, player }) => {
  const slides = [
    ["#py=3.9&code=len('é')", "len('é')", "CPython 3.9 · typed at the >>> prompt"],
    [
      "https://example.org/#py=2.7&code=print u'é'&mode=script&bom=1&eol=crlf&terminal=cp936",
      "print u'é'",
      "CPython 2.7 · run as a script · saved as utf-8 · with a BOM · CRLF line ends · terminal: cp936",
    ],
    [
      "#py=3.13&code=print('中')&mode=script&saved=gbk&terminal=pipe",
      "print('中')",
      "CPython 3.13 · run as a script · saved as gbk · output to a pipe",
    ],
    [
      "#py=3.13&code=open('a.txt').read()&locale=cp1252&data=a.txt:caf%C3%A9",
      "open('a.txt').read()",
      /locale: cp1252The file a.txt, 5 bytes: b'caf\\xc3\\xa9'$/,
    ],
    [
      '#py=3.13&file=%23%20coding:%20gbk%0D%0Aprint("%D6%D0%CE%C4")',
      '# coding: gbk\nprint("中文")',
      /script · not saved as utf-8 · CRLF/,
    ],
    ['#py=3.13&file=print("%D6%D0%CE%C4")&saved=gbk', 'print("中文")', /saved as gbk/],
    ['#py=3.13&file=print("%EF%BF%BD")', 'print("\uFFFD")', /· saved as utf-8/],
    ['#py=3.13&file=print("%D6%D0%CE%C4%C4%A3")', 'print("\\xd6\\xd0\\xce\\xc4\\xc4\\xa3")', /not saved as utf-8/],
  ];
  await present(
    player,
    slides.map(([link]) => link),
  );
  for (const [, program, settings] of slides) {
    await skip(page);
    await expect(page.locator(".pause pre")).toHaveText(program);
    await expect(page.locator(".conditions").first()).toHaveText(settings);
    await skip(page);
  }
  await expect(counter(page)).toHaveText(/^17 /);
  await expect(trace(page).locator(".marks")).toContainText("\\xd6");
  await expect(trace(page).locator(".player")).not.toContainText("\uFFFD");
});

test("a slide whose link is damaged says so, and does not borrow the program before it", async ({ page, player }) => {
  await present(player, ["#code='before'", "#v=1&py=3.9"]);
  for (let screens = 0; screens < 3; screens++) await skip(page);
  await expect(page.locator(".pause")).toContainText("link is damaged");
  await expect(page.locator(".pause")).not.toContainText("before");
});

test("a slide plays from its place, or from the start if that is its last step", async ({ page, player }) => {
  await player.open({ code: "s = 'é我'", py: "3.13" });
  await player.slider.press("End");
  const last = Number(await player.slider.inputValue());
  const atEnd = await player.address();
  await player.slider.fill("2");
  await present(player, [atEnd, await player.address()]);
  for (const first of [0, 2]) {
    await skip(page);
    for (let stop = first; stop <= last; stop++) {
      await page.keyboard.press("PageDown");
      await expect.poll(() => stopOf(page)).toBe(stop);
    }
  }
});

test("a reload, Back and a change of language keep the screen and the step", async ({ page, player }) => {
  await player.visit("page=present&lesson=writer");
  for (let screens = 0; screens < 3; screens++) await skip(page);
  const first = await stopOf(page);
  await page.getByRole("button", { name: "Next" }).dblclick();
  await expect(page).toHaveURL(new RegExp(`screen=4&step=${first + 3}`));
  const exitAndReturn = async () => {
    await page.getByRole("link", { name: "Exit" }).click();
    await expect(page.locator("article")).toBeVisible();
    await page.goBack();
  };
  const changeLanguage = async () => {
    await page.goto(page.url().replace("lang=en", "lang=zh-CN"));
    await expect(page.getByRole("link", { name: "退出" })).toBeVisible();
  };
  for (const comeBack of [() => page.reload(), exitAndReturn, changeLanguage]) {
    await comeBack();
    await expect(counter(page)).toHaveText(/^4 /);
    await expect.poll(() => stopOf(page)).toBe(first + 2);
  }
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("PageUp");
  await expect(page.locator(".answered")).toBeVisible();
});

test("Start works once on a double click, with or without full screen", async ({ page, player }) => {
  for (const name of ["Start in full screen", "Start"]) {
    await player.visit("page=present&lesson=writer");
    await page.getByRole("button", { name, exact: true }).dblclick();
    await page.keyboard.press("f");
    await page.keyboard.press("PageDown");
    await expect(counter(page)).toHaveText(/^3 /);
    await page.addInitScript(() => delete Element.prototype.requestFullscreen);
  }
  await expect(page.getByRole("button", { name: "Full screen" })).toHaveCount(0);
});

test("a double click keeps a shared deck once", async ({ page, player }) => {
  await present(player, ["#code=1", "#code=2"]);
  await page.getByRole("button", { name: "Add these to my deck" }).dblclick();
  await expect(page.locator(".slides > li")).toHaveCount(2);
});
