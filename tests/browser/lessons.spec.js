// Goes through every lesson that the front door lists, so a new one is checked as soon as it is added.

import { LESSONS, expect, test } from "./player.js";

for (const [lang, width] of [
  ["en", 1440],
  ["zh-CN", 360],
]) {
  test(`every lesson can be finished in ${lang} at ${width} px`, async ({ page, player }) => {
    test.setTimeout(300_000);
    await page.setViewportSize({ width, height: 900 });
    await player.visit(`lang=${lang}`);
    await page.locator(".contents a").first().click();
    for (const lesson of LESSONS) {
      await expect(page.locator("article")).toHaveAttribute("data-lesson", lesson);
      for (const [index, question] of (await page.locator(".question").all()).entries()) {
        await expect(page.locator(".challenge")).toBeHidden();
        await expect(question.locator(".explanation:visible")).toHaveCount(0);
        await question
          .locator(index % 2 ? ".wrong > button" : ".right > button")
          .first()
          .click();
        await expect(question.locator(".explanation:visible")).toHaveCount(
          await question.locator(".choices > li").count(),
        );
      }
      const misses = await page.locator("a[data-player]").evaluateAll(async (links) => {
        const found = [];
        for (const link of links) {
          link.click();
          const scope = document.querySelector(`[data-name="${link.dataset.player}"]`);
          const [wanted, reached] = [link.hash, (await scope.settled()).link()].map(
            (hash) => hash.match(/&(?:at|from)=(\d+)/)?.[1] ?? "1",
          );
          const isSound =
            scope.shadowRoot.querySelector("figure svg text") && !scope.shadowRoot.textContent.includes("⟨");
          if (wanted !== reached || !isSound) found.push(link.textContent);
        }
        return found;
      });
      expect(misses, lesson).toEqual([]);

      const challenge = page.locator(".challenge");
      await challenge.scrollIntoViewIfNeeded();
      await expect(challenge.locator(".verdict")).not.toBeEmpty();
      await expect(challenge).not.toHaveClass(/solved/);
      await challenge.getByRole("textbox").fill(await challenge.locator("details > pre").textContent());
      await expect(challenge).toHaveClass(/solved/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), lesson).toBeLessThanOrEqual(width);
      await expect(page.locator("article")).not.toContainText("⟨");
      await page.locator(".onward .primary").click();
    }
    await player.visit(`lang=${lang}`);
    await expect(page.locator(".contents .finished")).toHaveCount(LESSONS.length);
  });
}

test("a link in the prose moves its own player, and a term explains itself", async ({ page, player }) => {
  await player.visit("page=writer");
  await player.press("Skip the questions");
  await page.getByRole("link", { name: "shrinks from 78 bytes to 70" }).click();
  await expect(player.caption.first()).toContainText("shrinks from 78 to 70 bytes");
  await expect(player.caption.first()).toBeInViewport();
  await player.press("heap");
  await expect(page.getByRole("dialog", { name: "Heap" })).toContainText("lasts until it is freed");
});

test("a whole lesson can be done by keyboard", async ({ page, player }) => {
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((one) => one.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
  };
  await player.visit("page=writer");
  for (const question of await page.locator(".question").all()) {
    await tabTo(question.getByRole("button").last());
    await page.keyboard.press("Enter");
    await tabTo(page.locator("section:has(.answered) + section").last().locator("a[data-player]").nth(1));
    await page.keyboard.press("Enter");
  }
  await expect(player.caption.first()).toContainText("The guess is wrong");
  await tabTo(page.locator(".challenge str-scope"));
  await tabTo(page.locator(".challenge").getByRole("textbox"));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText("t = 'ßΩ🙂'");
  await expect(page.locator(".verdict")).toContainText("Solved");
  await page.keyboard.press("Escape");
  await tabTo(page.locator(".onward .primary"));
  await page.keyboard.press("Enter");
  await expect(page.locator("h1")).toContainText("Equal, or the same object?");
});

test("answers and the learner's program outlast a reload and a change of language", async ({ page, player }) => {
  await player.visit("page=utf-8");
  for (const question of await page.locator(".question").all()) await question.getByRole("button").first().click();
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await player.program.fill("s = '<b>mine'");
  await expect(page.locator(".goals")).not.toContainText("done");
  await player.press("中文");
  await expect(page).toHaveURL(/lang=zh-CN/);
  await page.reload();
  await expect(page.locator(".choices > .chosen")).toHaveCount(2);
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await expect(player.text).toHaveValue("s = '<b>mine'");
  await player.press("重新答题");
  await expect(page.locator(".choices > .chosen")).toHaveCount(0);
});

test("progress of format 1 opens whole, and damaged progress is passed over", async ({ page, player }) => {
  await player.visit("");
  const lessons = {
    strip: { answers: { 0: 1, 1: 0 }, solved: true, program: "'x'" },
    gbk: { answers: { 0: 99 } },
    lookup: 7,
  };
  await page.evaluate(
    (text) => localStorage.setItem("strscope.progress", text),
    JSON.stringify({ format: 1, lessons }),
  );
  await player.visit("");
  await expect(page.locator(".contents .state")).toHaveText(["Started", "✓ Finished"]);
  await player.visit("page=strip");
  await expect(page.locator(".choices > .chosen")).toHaveClass([/right/, /wrong/]);
});

test("with storage blocked, a lesson and a deck still work", async ({ page, player }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("blocked");
      },
    }),
  );
  await player.visit("page=utf-8");
  await page.locator(".right > button").first().click();
  await expect(player.figure.locator("svg").first()).toBeVisible();
  await page.getByRole("link", { name: "Tutorial" }).click();
  await expect(page.locator(".contents .state")).toHaveText("Started");
  await page.evaluate(() => (location.hash = "#page=deck"));
  await player.press("Add an example");
  await expect(player.alert).toContainText("Save it as a file");
  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.locator(".cover")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".pause")).toContainText("len(");
});

test("a tap outside a definition only closes it, and so does a double click", async ({ page, player }) => {
  await player.visit("page=utf-8");
  const { x, y } = await page.locator(".choices button").first().boundingBox();
  for (const click of ["click", "dblclick"]) {
    await page.getByRole("button", { name: "bytes", exact: true })[click]();
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.mouse[click](x + 600, y + 10);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.locator(".answered")).toHaveCount(0);
  }
  await page.mouse.click(x + 600, y + 10);
  await expect(page.locator(".answered")).toHaveCount(1);
});

test("a challenge shows the step that its lesson is about, and stays there as the learner types", async ({
  page,
  player,
}) => {
  const caption = page.locator(".challenge").getByRole("status");
  await player.visit("page=layouts");
  await player.press("Skip the questions");
  await page.locator(".challenge").scrollIntoViewIfNeeded();
  await expect(caption).toContainText("measures 44 bytes");
  await player.program.fill("import sys\ns = 'abc");
  await expect(player.alert).toContainText("SyntaxError");
  await player.program.fill("import sys\ns = 'abcé'\nlen(s)\nsys.getsizeof(s)");
  await expect(caption).toContainText("measures 61 bytes");
});

test("on a phone, a figure in Lines is as tall as its steps need, and grows to look inside", async ({
  page,
  player,
}) => {
  const scope = page.locator("[data-name=fallback]");
  const height = async (part) => (await scope.locator(part).boundingBox()).height;
  await page.setViewportSize({ width: 360, height: 740 });
  await player.visit("page=untrusted");
  await player.press("Skip the questions");
  await scope.scrollIntoViewIfNeeded();
  await scope.getByRole("slider").press("Home");
  const [room, drawn] = [await height("figure"), []];
  for (let step = 1; step <= 5; step++) {
    await expect(scope.locator(".progress")).toHaveText(`Step ${step} of 5`);
    expect(await height("figure")).toBe(room);
    drawn.push(await height(".diagram"));
    await scope.getByRole("slider").press("ArrowRight");
  }
  expect(Math.max(...drawn)).toBe(room);
  expect(room).toBeLessThan(350);
  await scope.getByRole("button", { name: "Look inside" }).click();
  await expect.poll(() => height("figure")).toBe(400);
  await scope.getByRole("button", { name: "Lines" }).click();
  await expect.poll(() => height("figure")).toBe(room);
});

test("a challenge goes back to its starting program, and no try is lost by that", async ({ page, player }) => {
  const [reset, undo] = ["Reset the program", "Undo: bring back my try"].map((name) =>
    page.getByRole("button", { name }),
  );
  const arrive = () => page.locator(".challenge").scrollIntoViewIfNeeded();
  await player.visit("page=writer");
  await player.press("Skip the questions");
  await arrive();
  await expect(reset).toBeDisabled();
  await expect(undo).toBeHidden();
  await player.program.fill("s = 'first'");
  await reset.dblclick();
  await expect(player.text).toHaveValue("s = 'hello'");
  await page.reload();
  await arrive();
  await expect(player.text).toHaveValue("s = 'hello'");
  await player.program.fill("s = 'second'");
  await undo.dblclick();
  await expect(player.text).toHaveValue("s = 'first'");
  await reset.click();
  for (const text of ["s = 'first'", "s = 'second'", "s = 'first'"]) {
    await undo.click();
    await expect(player.text).toHaveValue(text);
  }
});

test("Back, a reload and a change of language bring a lesson back as it was left", async ({ page, player }) => {
  const places = () =>
    page.locator("str-scope").evaluateAll((all) => Promise.all(all.map(async (one) => (await one.settled()).place())));
  const challengeTop = () =>
    page.locator(".challenge").evaluate((one) => Math.round(one.getBoundingClientRect().top + scrollY));
  await page.setViewportSize({ width: 390, height: 740 });
  await player.visit("page=writer");
  await player.press("Skip the questions");
  const first = await places();
  await page.getByRole("link", { name: "shrinks from 78 bytes to 70" }).click();
  await page.locator("[data-name=rising]").getByRole("slider").press("End");
  await page.locator(".challenge").getByRole("slider").press("ArrowLeft");
  await page.getByText("Show one solution").click();
  const [left, top] = [await places(), await challengeTop()];
  expect(left.map((place, index) => place !== first[index])).toEqual([true, true, false, true]);

  const leaveAndReturn = async () => {
    await page.getByRole("link", { name: "Worksheet" }).click();
    await expect(page.locator(".handout")).toBeVisible();
    await page.goBack();
  };
  for (const comeBack of [() => page.reload(), leaveAndReturn]) {
    await comeBack();
    await expect(page.locator(".challenge details > pre")).toBeVisible();
    await expect.poll(challengeTop).toBe(top);
    expect(await places()).toEqual(left);
  }
  await player.press("中文");
  await expect(page.getByText("查看一种解法")).toBeVisible();
  expect(await places()).toEqual(left);
  await player.press("重新答题");
  await expect(page.locator(".challenge")).toBeHidden();
});

test("a question says how its program is run, on the page and on paper", async ({ page, player }) => {
  for (const id of ["source", "source-worksheet"]) {
    await player.visit(`page=${id}`);
    await expect(page.locator(".conditions").first()).toHaveText(
      "CPython 3.13 · run as a script · saved as gbk · terminal: utf-8",
    );
  }
  await expect(page.locator(".conditions").last()).toContainText("saved as cp1251");
  await player.visit("page=python-2");
  await expect(page.locator(".conditions").first()).toHaveText(
    "CPython 2.7 · Windows · typed at the >>> prompt · output to the console · locale: cp936",
  );
});

for (const text of ['{"format":2,"courses":{}}', '{"format":1,"lessons":{"gbk":{"program":"mine']) {
  test(`progress that cannot be read is not written over: ${text}`, async ({ page, player }) => {
    await player.visit("");
    await page.evaluate((text) => localStorage.setItem("strscope.progress", text), text);
    await player.visit("page=utf-8");
    await page.locator(".right > button").first().click();
    await page.reload();
    await expect(page.locator(".choices > .chosen")).toHaveCount(1);
    expect(await page.evaluate(() => localStorage.getItem("strscope.progress"))).toBe(text);
  });
}

test("a challenge is judged by what the program does, however it is written", async ({ page, player }) => {
  await player.visit("page=strip");
  await player.press("Skip the questions");
  const challenge = page.locator(".challenge");
  await challenge.scrollIntoViewIfNeeded();
  await challenge.getByRole("textbox").fill("name = 'md5_55.md5'\nprint('md5_55')");
  await expect(challenge.locator(".state")).toHaveText(["done", "now: md5_55"]);
  await expect(challenge).not.toHaveClass(/solved/);
  await challenge.getByRole("textbox").fill("name = 'md5_55.md5'\n# four characters\nprint(name[:-4])");
  await expect(challenge).toHaveClass(/solved/);
});

test("what is typed at the front door is drawn, kept, and taken along to the full player", async ({ page, player }) => {
  await player.visit("");
  await player.startAll();
  await player.idle();
  await player.program.fill("name = '李雷'\nlen(name.encode())");
  await expect(player.figure).toContainText("李");
  await page.reload();
  await expect(player.text).toHaveValue(/李雷/);
  await page.getByRole("link", { name: "Edit this in the full player" }).click();
  await expect(page.locator("#examples")).toBeVisible();
  await expect(player.text).toHaveValue(/李雷/);
});

test("on a phone, lines have numbers, a figure quotes its line, and a challenge offers no answer", async ({
  page,
  player,
}) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await player.visit("page=strip");
  await expect(page.locator(".question").first().locator("pre [data-line]")).toHaveCount(2);
  await player.press("Skip the questions");
  await page.getByRole("link", { name: "no difference" }).click();
  const figure = page.locator("str-scope").first();
  await expect(figure.locator(".quote")).toHaveText("name.strip('5dm.')");
  await expect(figure.locator(".quote")).toBeInViewport();
  await expect(figure.locator(".at-work [data-line]")).toHaveAttribute("data-line", "3");
  await player.startAll();
  await expect(page.locator(".challenge figure svg")).toBeAttached();
  await expect(page.locator(".challenge").getByRole("button", { name: /removesuffix/ })).toHaveCount(0);
});

test("on a phone, the front door shows what is typed without scrolling", async ({ page, player }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await player.visit("lang=zh-CN");
  await expect(player.figure.locator(".seen").first()).toBeInViewport();
});
