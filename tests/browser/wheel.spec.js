// The Python package, installed in an empty environment, in each of its three hosts.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { recipeFiles, test } from "./folder.js";
import { expect } from "./player.js";
import { install, withLab } from "./python-hosts.js";

const MARKUP = "</str-scope><img src=x onerror=alert(1)> {{ a }} &amp;";

async function expectFigures(page, player) {
  const [recipe, awkward] = [page.locator("str-scope").first(), page.locator("str-scope").nth(1)];
  await recipe.scrollIntoViewIfNeeded();
  await expect(recipe.getByRole("status")).toContainText("你 needs wider slots.", { timeout: 30_000 });
  await expect(recipe.locator("figure svg")).toContainText("94 bytes");
  await expect(recipe.locator(".marks")).toHaveText("s = b.decode()");
  await awkward.scrollIntoViewIfNeeded();
  await expect(awkward.getByRole("status")).toHaveText(MARKUP);
  await awkward.getByRole("slider").press("End");
  await expect(awkward.locator(".terminal pre")).toHaveText(`b'\\xba\\xba' ${MARKUP}\n`);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await expect(player.alert).toHaveCount(0);
}

const PROGRAM = `print('汉'.encode('gbk'), '${MARKUP}')`;

for (const { name, command, page: added } of [
  {
    name: "Sphinx",
    command: ["sphinx-build", "--fail-on-warning", "source", "site"],
    page: `\n.. strscope::\n   :caption: 1 ${MARKUP}\n\n   ${PROGRAM}\n`,
  },
  {
    name: "MkDocs",
    command: ["mkdocs", "build", "--strict"],
    page: `\n\`\`\`strscope caption="1 ${MARKUP}"\n${PROGRAM}\n\`\`\`\n`,
  },
]) {
  test(`a site of ${name} draws its figures, and says why not from disk`, async ({ page, player, blog, folder }) => {
    install(folder, name.toLowerCase());
    for (const [path, text] of recipeFiles(name)) folder.write(path, path.includes("index") ? text + added : text);
    folder.run(`.env/bin/${command[0]}`, ...command.slice(1));
    await blog({ folder: join(folder.path, "site"), path: "/index.html" });
    await expectFigures(page, player);
    await expect(page.getByText("opened from disk").first()).toBeHidden();

    // Its refused scripts are errors, which the player's page must not have.
    const fromDisk = await page.context().newPage();
    await fromDisk.goto(pathToFileURL(join(folder.path, "site/index.html")).href);
    await expect(fromDisk.getByText("s = b.decode()")).toBeVisible();
    await expect(fromDisk.getByText("opened from disk").first()).toBeVisible();
  });
}

test("JupyterLab draws a cell's figure, with no network", async ({ page, folder }) => {
  test.setTimeout(240_000);
  const [, cell] = readFileSync("docs/embedding.md", "utf8").match(/```python\n(%%strscope.*?)```/s);
  const cells = ["%load_ext strscope", cell, `%%strscope caption="1 ${MARKUP}"\n${PROGRAM}`, "%%strscope form=1\n1"];
  await withLab(folder, async (origin, open) => {
    const outside = [];
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && outside.push(request.url()),
    );
    await page.setViewportSize({ width: 1400, height: 1900 });
    await open(page, cells);
    await page.evaluate(() => void window.jupyterapp.commands.execute("notebook:run-all-cells"));
    await expect(page.getByText("strscope has no option 'form'")).toBeAttached({ timeout: 60_000 });
    await expectFigures(page, { alert: page.locator("str-scope").getByRole("alert") });
    expect(outside).toEqual([]);
  });
});
