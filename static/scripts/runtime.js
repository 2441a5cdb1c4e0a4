// The one wasm instance and style sheet that all players share, and the files that they ask for.

import { fetchAsset, fetchText, once } from "./assets.js";
import startWasm, { Handle, versions } from "./strscope-web.js";

const FURTHER = "further.wasm";

const primary = once(async () => startWasm({ module_or_path: await fetchAsset("strscope-web_bg.wasm") }));
const styles = once(async () => new CSSStyleSheet().replace(await fetchText("player.css")));
/** It fills in the functions that the build took out of the first file. */
const further = once(async () => {
  await WebAssembly.instantiate(await (await fetchAsset(FURTHER)).arrayBuffer(), { primary: await primary() });
  return "";
});

/** @type {Map<string, Promise<string>>} */
const underway = new Map();

/** @type {import("./strscope-web.js").Host["load"]} */
export function load(name, done) {
  const text = underway.get(name) ?? (name === FURTHER ? further() : fetchText(name)).finally(() => underway.delete(name));
  underway.set(name, text);
  text.then(done, () => done());
}

export async function start() {
  const [sheet] = await Promise.all([styles(), primary()]);
  return { sheet, Handle, versions: versions().split(" ") };
}
