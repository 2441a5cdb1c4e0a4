// The Python package, installed in an empty environment, in each of its three hosts.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { recipeFiles, test } from "./folder.js";
import { expect } from "./player.js";

const MARKUP = "</str-scope><img src=x onerror=alert(1)> {{ a }} &amp;";

/** `scripts/test` has put all that this needs in uv's cache. */
function install(folder, host) {
  const wheel = readdirSync("dist").find((name) => name.endsWith(".whl"));
  const wanted = ["--constraint", resolve("tests/python-hosts.txt"), resolve("dist", wheel), host];
  folder.run("uv", "venv", "--offline", "--python", "python3", ".env");
  folder.run("uv", "pip", "install", "--offline", "--python", ".env", ...wanted);
}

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
  install(folder, "jupyterlab");
  const [, cell] = readFileSync("docs/embedding.md", "utf8").match(/```python\n(%%strscope.*?)```/s);
  const cells = ["%load_ext strscope", cell, `%%strscope caption="1 ${MARKUP}"\n${PROGRAM}`, "%%strscope form=1\n1"];
  const code = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null });
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  folder.write(
    "a.ipynb",
    JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { kernelspec }, cells: cells.map(code) }),
  );
  const options = [
    ...[
      "--no-browser",
      "--allow-root",
      "--ip=127.0.0.1",
      "--port=0",
      "--expose-app-in-browser",
      "--LabApp.news_url=None",
    ],
    ...["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"],
  ];
  const env = { HOME: folder.path, PATH: `${folder.path}/.env/bin` };
  const lab = spawn(join(folder.path, ".env/bin/jupyter-lab"), options, { cwd: folder.path, env });
  try {
    let log = "";
    lab.stderr.on("data", (chunk) => (log += chunk));
    const address = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\/lab\?(token=\w+)\s/;
    await expect.poll(() => log, { timeout: 90_000 }).toMatch(address);
    const [, origin, token] = log.match(address);
    const outside = [];
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && outside.push(request.url()),
    );
    await page.setViewportSize({ width: 1400, height: 1900 });
    await page.goto(`${origin}/lab/tree/a.ipynb?${token}`);
    const isReady = () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle";
    await page.waitForFunction(isReady, null, { timeout: 90_000 });
    await page.evaluate(() => void window.jupyterapp.commands.execute("notebook:run-all-cells"));
    await expect(page.getByText("strscope has no option 'form'")).toBeAttached({ timeout: 60_000 });
    await expectFigures(page, { alert: page.locator("str-scope").getByRole("alert") });
    expect(outside).toEqual([]);
  } finally {
    lab.kill();
    await once(lab, "close");
  }
});
