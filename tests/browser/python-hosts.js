// Installs the Python package beside one of its hosts, and runs JupyterLab.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";

/** @import { Page } from "@playwright/test" */
/** @import { Folder } from "./folder.js" */

const LAB_OPTIONS = [
  ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"],
  ...["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
];

/** `need_python_hosts` has put all that this needs in uv's cache. @type {(folder: Folder, host: string) => void} */
export function install(folder, host) {
  const wheel = String(readdirSync("dist").find((name) => name.endsWith(".whl")));
  const wanted = ["--constraint", resolve("tests/python-hosts.txt"), resolve("dist", wheel), host];
  folder.run("uv", "venv", "--offline", "--python", "python3", ".env");
  folder.run("uv", "pip", "install", "--offline", "--python", ".env", ...wanted);
}

/** @param {string[]} sources */
function notebookOf(sources) {
  const cells = sources.map((source) => ({
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { kernelspec }, cells });
}

/**
 * `use` gets the server's origin, and a function that opens a new notebook and waits until its kernel is idle.
 * @param {Folder} folder
 * @param {(origin: string, open: (page: Page, cells: string[]) => Promise<void>) => Promise<void>} use
 */
export async function withLab(folder, use) {
  install(folder, "jupyterlab");
  const env = { HOME: folder.path, PATH: `${folder.path}/.env/bin` };
  const lab = spawn(join(folder.path, ".env/bin/jupyter-lab"), LAB_OPTIONS, { cwd: folder.path, env });
  try {
    let [log, opened] = ["", 0];
    lab.stderr.on("data", (chunk) => (log += chunk));
    const address = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\/lab\?(token=\w+)\s/;
    await expect.poll(() => log, { timeout: 90_000 }).toMatch(address);
    const [, origin, token] = log.match(address) ?? [];
    await use(origin, async (page, cells) => {
      folder.write(`${++opened}.ipynb`, notebookOf(cells));
      await page.goto(`${origin}/lab/workspaces/${opened}/tree/${opened}.ipynb?${token}`);
      const isReady = () =>
        Object(window).jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle";
      await page.waitForFunction(isReady, null, { timeout: 90_000 });
    });
  } finally {
    lab.kill();
    await once(lab, "close");
  }
}
