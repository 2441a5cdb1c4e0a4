// Python 2, and a script's file.

import { expect, test } from "./player.js";

const ENDINGS = {
  "echo-and-print": "'\\xba\\xba'\nu'\\u6c49'\n汉\n汉\n",
  softspace: "a b\nc\n",
  "implicit-ascii": "UnicodeDecodeError: 'ascii' codec can't decode byte 0xe4 in position 0",
  "encode-a-str": "UnicodeDecodeError: 'ascii' codec can't decode byte 0xe4 in position 0",
  "default-utf-8": "你好中国\n",
  "default-gbk": "浣犲ソ中国\n",
  "no-cookie": "SyntaxError: Non-ASCII character '\\xe4' in file demo.py on line 1",
  "bom-only": "2\n",
  "byte-literal-utf-8": "'\\xe4\\xb8\\xad\\xe6\\x96\\x87' 中文\n",
  "byte-literal-gbk": "'\\xd6\\xd0\\xce\\xc4' ����\n",
  "unicode-literal-utf-8": "u'\\u4e2d\\u6587'\n",
  "unicode-literal-gbk": "SyntaxError: (unicode error) 'utf8' codec can't decode byte 0xd6 in position 0",
  "gbk-cookie-utf-8": "SyntaxError: 'gbk' codec can't decode bytes in position 7-8: illegal multibyte sequence",
  "gbk-cookie-gbk": "'\\xd6\\xd0\\xce\\xc4' ����\n",
};

const upload = (page, buffer) =>
  page.getByLabel("Open a .py file").setInputFiles({ name: "a.py", mimeType: "", buffer });

test("each Python 2 example ends as it really does, and its link gives it back", async ({ page, player }) => {
  await player.open();
  for (const [example, ending] of Object.entries(ENDINGS)) {
    await player.choose(example);
    expect(await player.finish(), example).toContain(ending);
    const link = await player.address();
    expect(link).toMatch(/py=2\.7.*&at=/);
    await player.open(link);
    await expect(page.locator("#examples")).toHaveValue(example);
    await expect(page.locator(".terminal pre")).toContainText(ending);
  }
  await expect(page).toHaveURL(/&saved=gbk/);
});

test("a unicode is a header that points to a buffer", async ({ player }) => {
  await player.open({ py: "2.7", code: "s = '\\xe6\\xb1\\x89'.decode('utf-8')", at: "1:shrink:1" });
  await expect(player.figure.getByRole("img", { name: /PyUnicodeObject 48 bytes/ })).toBeVisible();
  await expect(player.figure.getByRole("img", { name: /8 bytes = 1 × 4 \+ 4/ })).toBeVisible();
  await expect(player.figure.locator(".arrow")).toHaveCount(1);
});

test("saved as, declared as and the terminal are three settings", async ({ page, player }) => {
  await player.open({ py: "2.7", mode: "script", code: "print '中'" });
  await expect(player.alert).toContainText("Non-ASCII character '\\xe4'");
  await page.getByLabel("Saved as", { exact: true }).selectOption("gbk");
  await expect(player.alert).toContainText("Non-ASCII character '\\xd6'");
  await page.getByLabel("Declared as", { exact: true }).selectOption("gbk");
  await expect(player.text).toHaveValue(/^#.*gbk.*\nprint '中'$/);
  expect(await player.finish()).toBe("��\n");
  await page.locator("#terminal").selectOption("cp936");
  expect(await player.finish()).toBe("中\n");
});

test("each cell of the grid opens its trace", async ({ page, player }) => {
  await player.open({ py: "3.13", mode: "script", code: "print('é')" });
  const cell = page.getByRole("button", { name: "misread. Saved as utf-8, declared as cp1252" });
  await cell.click();
  await expect(cell).toHaveAttribute("aria-pressed", "true");
  expect(await player.finish()).toBe("Ã©\n");
  await page.getByRole("button", { name: "rejected. Saved as cp1252, declared as nothing" }).click();
  await expect(player.alert).toContainText("Non-UTF-8 code starting with '\\xe9'");
});

test("a real file is read, even where it cannot be run, and typed text is kept", async ({ page, player }) => {
  await player.open();
  await player.program.fill("'mine'");
  await upload(page, Buffer.from("# coding: gbk\r\nasync def f():\r\n    name = '\xd6\xd0'\r\n", "latin1"));
  await expect(player.alert).toContainText("The script is not run: strscope does not model async");
  await expect(player.text).toHaveValue("# coding: gbk\nasync def f():\n    name = '中'\n");
  await expect(page.locator("#line-ends")).toHaveValue("crlf");
  await player.stepTo("decoded as gbk");

  await upload(page, Buffer.from("s = '\xd6\xd0'", "latin1"));
  await expect(page.locator("#saved")).toHaveValue("");
  await expect(page).toHaveURL(/file=s%20%3D%20%27%D6%D0%27/);
  await page.locator("#saved").selectOption("gbk");
  await expect(player.text).toHaveValue("s = '中'");

  await upload(page, Buffer.alloc(17 << 20));
  await expect(player.alert).toContainText("limit of 16 MiB");
  await page.locator("#examples").selectOption("own");
  await expect(player.text).toHaveValue("'mine'");
});
