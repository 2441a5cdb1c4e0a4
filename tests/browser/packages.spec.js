// The packages and the recipes, used as docs/embedding.md says, in folders outside the checkout.

import { join, resolve } from "node:path";
import { recipeFiles, test } from "./folder.js";
import { expect } from "./player.js";

async function expectGbk(player) {
  await expect(player.caption).toContainText("GB2312");
  await expect(player.figure.locator("svg")).toContainText("BA");
}

function followRecipe(folder, name, statics) {
  for (const [path, text] of recipeFiles(name)) folder.write(path, text);
  folder.run("unzip", "-q", resolve("dist/strscope-site.zip"), "-d", statics);
}

test("the npm package traces in Node, has types, and draws in a page", async ({ player, blog, folder }) => {
  folder.write("package.json", '{"type": "module"}');
  folder.run("npm", "install", "--offline", "--no-audit", "--no-fund", resolve("dist/strscope.tgz"));
  folder.write(
    "use.js",
    `import { trace } from "strscope";
    const answer = await trace({ program: "'汉'.encode('gbk')" });
    for (const step of answer.steps ?? []) for (const effect of step.effects) if (effect.op === "output") console.log(effect.hex);`,
  );
  expect(Buffer.from(folder.run("node", "use.js").replaceAll("\n", ""), "hex").toString()).toBe("b'\\xba\\xba'\n");
  folder.run(
    resolve("tests/node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--checkJs",
    "--module",
    "nodenext",
    "use.js",
  );
  const html = `<script type="module" src="/node_modules/strscope/embed.js"></script><str-scope at="1:rule">'汉'.encode('gbk')</str-scope>`;
  await blog({ html, folder: folder.path });
  await expectGbk(player);
});

test("the Hugo recipe", async ({ player, blog, folder }) => {
  followRecipe(folder, "Hugo", "static");
  folder.write("hugo.toml", "");
  folder.write("layouts/_default/single.html", '<!doctype html><meta charset="utf-8">{{ .Content }}');
  folder.run("hugo");
  await blog({ folder: join(folder.path, "public"), path: "/strings/index.html" });
  await expectGbk(player);
});

test("the mdBook recipe, whose own keys stay out of the player", async ({ page, player, blog, folder }) => {
  followRecipe(folder, "mdBook", "src");
  folder.write("src/SUMMARY.md", "- [Strings](strings.md)\n- [Next](next.md)");
  folder.run("mdbook", "build");
  await blog({ folder: join(folder.path, "book"), path: "/strings.html" });
  await expectGbk(player);
  await player.slider.press("ArrowRight");
  await expect(player.caption).not.toContainText("GB2312");
  await expect(page).toHaveURL(/strings.html$/);
});
