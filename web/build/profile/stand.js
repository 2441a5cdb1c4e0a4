// Lets the player run in Node, on the files in the folder that the command line names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

export const folder = process.argv[2];
export const text = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
/** What a player finds when it measures its figure. */
export const figure = { size: [340, 380] };

let instances = 0;
/** @type {Map<string, WebAssembly.Module>} */
const modules = new Map();

/** A fresh instance's glue, and its exports. @type {(module: string, file: string) => Promise<[any, any]>} */
export async function instantiate(module, file) {
  modules.set(file, modules.get(file) ?? new WebAssembly.Module(readFileSync(join(folder, file))));
  const source = `${text(`strscope-${module}.js`)}\n// ${instances++}`;
  const glue = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  return [glue, glue.initSync({ module: modules.get(file) })];
}

/** @param {import("wasm/strscope-player.js").Handle} handle */
export async function settle(handle) {
  do await sleep();
  while (handle.busy());
}

/** The `<str-scope>` elements of a page that the build has written. @param {string} file */
export const playersIn = (file) => [
  ...Object.assign(document.createElement("div"), { innerHTML: text(file) }).querySelectorAll("str-scope"),
];

GlobalRegistrator.register();
// Happy DOM only prints an error, and the player that it has stopped would be awaited for ever.
addEventListener("error", () => process.exit(1));
// The registrator fills Node's own global object, which Yew must take for a window.
Object.defineProperty(Window, Symbol.hasInstance, { value: (/** @type {unknown} */ value) => value === globalThis });
Object.defineProperty(HTMLElement.prototype, "clientWidth", { get: () => figure.size[0] });
Object.defineProperty(HTMLElement.prototype, "clientHeight", { get: () => figure.size[1] });
