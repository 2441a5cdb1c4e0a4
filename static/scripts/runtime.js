// The one wasm instance that all players share, and the files that they ask for. It needs no page.

import { fetchAsset, fetchText, once } from "./assets.js";
import startWasm, { Handle, Tracer, versions } from "./strscope-web.js";

const FURTHER = "further.wasm";

const primary = once(async () => startWasm({ module_or_path: await fetchAsset("strscope-web_bg.wasm") }));
/** It fills in the functions that the build took out of the first file. */
const further = once(async () => {
  await WebAssembly.instantiate(await (await fetchAsset(FURTHER)).arrayBuffer(), { primary: await primary() });
  return "";
});

/** @type {Map<string, Promise<string>>} */
const underway = new Map();

/** @param {string} name */
export function fetchPart(name) {
  const text = underway.get(name) ?? (name === FURTHER ? further() : fetchText(name)).finally(() => underway.delete(name));
  underway.set(name, text);
  return text;
}

/** @type {import("./strscope-web.js").Host["load"]} */
export const load = (name, done) => void fetchPart(name).then(done, () => done());

export async function start() {
  await primary();
  return { Handle, Tracer, versions: versions().split(" ") };
}
