import { expect, test } from "./player.js";

for (const [name, program, message, marked] of [
  ["a syntax error", "s = '好'\nt = 'abc", "Line 2, column 5 SyntaxError: unterminated string literal", "'abc"],
  ["a bad escape", "path = 'D:\\Users'", "Line 1, column 8 SyntaxError: (unicode error)", "'D:\\Users'"],
  ["an unclosed bracket", "'😀'.encode(", "Line 1, column 11 This cannot be read as Python: ( is never closed", "("],
  [
    "a statement outside the subset",
    "s = '我'\nasync def f(): pass",
    "Line 2, column 1 strscope does not model async",
    "async",
  ],
  [
    "a builtin outside the subset",
    "'我' + input()",
    "Line 1, column 7 strscope does not model input. Put the answer in the program",
    "input",
  ],
  ["a limit", "'a' * 9999999999", "limit of 64 MiB", "'a' * 9999999999"],
]) {
  test(`${name} is marked where it is, and the text stays`, async ({ page, player }) => {
    await player.open();
    await player.program.fill(program);
    await expect(player.alert).toContainText(message);
    await expect(page.locator(".faulty mark")).toHaveText(marked);
    await expect(player.text).toHaveValue(program);
    await player.program.fill("'mended'");
    await expect(player.alert).toHaveCount(0);
  });
}

test("what comes before a refusal is traced, and all that the program lacks is named", async ({ page, player }) => {
  await player.open({ code: "print('é'.upper())\nimport re\nname = input()" });
  await expect(player.alert).toContainText(/does not model re\. For fixed text.* lacks input, which is on line 3/);
  expect(await player.finish()).toBe("É\n");
  await expect(page.getByRole("status")).toContainText("The trace stops here");
});

test("text with no quotes is offered as a string", async ({ player }) => {
  await player.open();
  await player.program.fill("It's 5 o'clock, 世界");
  await player.press("Trace it as a string");
  await expect(player.text).toHaveValue("s = 'It\\'s 5 o\\'clock, 世界'");
  await expect(player.alert).toHaveCount(0);
});

test("a pasted transcript is traced, with its own lines marked", async ({ page, player }) => {
  await player.open({
    code: "\ufeff>>> b = 'é'.encode()\r\n>>> b\r\nb'\\xc3\\xa9'\r\n>>> b.decode()\r\n'é'\r\n",
    at: "4",
  });
  await expect(page.locator(".at-work mark")).toHaveText("decode()");
  await expect(player.alert).toHaveCount(0);
});

test("markup in a program stays text", async ({ page, player }) => {
  const markup = "<img src=x onerror=alert(1)>**`</textarea>";
  await player.open({ code: `print('${markup}')\nb'\\xff'.decode('utf-8', '${markup}')`, at: "2:raise:1" });
  await expect(player.caption).toContainText(markup);
  await expect(page.locator(".terminal")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a long run finishes, with its output right", async ({ page, player }) => {
  await player.open({ code: "b = 'é我'.encode()\nfor n in range(30000): s = b.decode()\nprint(n, s)" });
  await expect(player.figure.locator("svg")).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator(".terminal pre")).toHaveText("29999 é我");
});

test("curly quotes and Python 2 are mended in one click", async ({ player }) => {
  await player.open({ code: "In [1]: s = ‘“a”’\nIn [2]: print s" });
  await player.press("Rewrite it for Python 3");
  await expect(player.text).toHaveValue("In [1]: s = '“a”'\nIn [2]: print(s)");
  expect(await player.finish()).toBe("“a”\n");
});

/** Keeps back all that workers say after a run's first report of progress, until the returned function is called. */
async function holdRuns(page) {
  await page.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(hear) {
        set.call(this, (event) => (window.heardAtMost-- <= 0 ? undefined : hear(event)));
      },
    });
  });
  return (count) => page.evaluate((count) => (window.heardAtMost = count), count);
}

test("a long run shows its progress, and can be cancelled and run again", async ({ page, player }) => {
  const [code, hearAtMost] = ["for n in range(8000): s = str(n)", await holdRuns(page)];
  await player.open({ code: "for n in range(2): s = str(n)" });
  await hearAtMost(2);
  await player.program.fill(code);
  await expect(page.getByRole("progressbar")).toHaveAccessibleName(/^1000 of at most/);
  await player.press("Cancel");
  await expect(player.alert).toContainText("cancelled");
  await expect(player.text).toHaveValue(code);
  await hearAtMost(Infinity);
  await player.press("Try again");
  await expect(player.figure.locator("svg")).toBeVisible({ timeout: 30_000 });
});

test("Cancel ends a worker that does not give way, and the next run gets another", async ({ page, player }) => {
  await player.open({ code: "'a'.encode('cp1252')" });
  // An earlier one, which lacked the codec, may still be closing.
  const worker = page.workers().at(-1);
  const ended = new Promise((resolve) => worker.on("close", resolve));
  // This stands in for one endless statement, which lasts as long on any machine.
  await worker.evaluate(() => {
    self.postMessage = () => {
      for (;;);
    };
  });
  await player.program.fill("s = '我' * 30000000");
  await player.press("Cancel");
  await expect(player.alert).toContainText("cancelled");
  await ended;
  await player.program.fill("len(('é' * 1000000).encode().decode())");
  expect(await player.finish()).toBe("1000000\n");
});

test("where no worker can start, a run is made on the page's thread", async ({ page, player }) => {
  await page.addInitScript(() => delete window.Worker);
  await player.open({ code: "for n in range(3000): s = str(n)\nlen(s.encode('utf-16'))" });
  expect(await player.finish()).toBe("10\n");
});

test("if the wasm fails, the player says so and recovers with the text", async ({ page, site }) => {
  await page.addInitScript(() => {
    const set = Element.prototype.setAttribute;
    // An exception in the middle of drawing leaves the instance as a trap would.
    Element.prototype.setAttribute = function (...given) {
      if (window.isBroken && this instanceof SVGElement) {
        window.isBroken = false;
        throw new WebAssembly.RuntimeError("unreachable");
      }
      set.apply(this, given);
    };
  });
  await page.goto(`${site}#py=3.9&code=len('a')`);
  await page.locator("str-scope").evaluate((player) => player.settled().then(() => {}));
  // The editor's arrival draws too, and it is the typed text that must meet the fault.
  await page.evaluate(() => addEventListener("beforeinput", () => (window.isBroken = true), { capture: true }));
  await page.getByRole("textbox").fill("'汉字'.encode('utf-16')");
  await expect(page.getByRole("alert")).toContainText("The player failed, and has started again");
  await expect(page.locator("textarea")).toHaveValue("'汉字'.encode('utf-16')");
  await expect(page.locator("#version")).toHaveValue("3.9");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("figure svg")).toBeVisible();
});
