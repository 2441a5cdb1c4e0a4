// An empty folder outside the checkout, in which a test follows docs/embedding.md.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base } from "./player.js";

/** @typedef {{ path: string, write: (name: string, text: string) => void, run: (command: string, ...given: string[]) => string }} Folder */

/** @param {(folder: Folder) => Promise<void>} use */
export async function inFolder(use) {
  const path = mkdtempSync(join(tmpdir(), "strscope-"));
  await use({
    path,
    write(name, text) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), text);
    },
    run: (command, ...given) => execFileSync(command, given, { cwd: path, encoding: "utf8", stdio: "pipe" }),
  });
  rmSync(path, { recursive: true });
}

/** @type {import("@playwright/test").Fixtures<{ folder: Folder }>} */
// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
const fixtures = { folder: async ({}, use) => inFolder(use) };

export const test = base.extend(fixtures);

/** The name and the text of each file that a recipe lists. @param {string} name */
export function recipeFiles(name) {
  const recipe = readFileSync("docs/embedding.md", "utf8")
    .split("\n### ")
    .find((part) => part.startsWith(name));
  return [...String(recipe).matchAll(/^`([^`\n]*)`\n\n(```+)\w*\n(.*?)^\2$/gms)].map(([, path, , text]) => [
    path,
    text,
  ]);
}
