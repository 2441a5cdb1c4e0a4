// What other sites load: the element and `trace()`. The build publishes it at an address that every release shares,
// in syntax that old browsers read. It fetches nothing until a player starts.
//
// A cached copy, or an open page, may outlive its release's files. Someone else's page must not be reloaded, so this
// then loads the embed.js that is published now, and takes whole players from that.

import { download, importAnew } from "./download.js";
import { define, loader } from "./element.js";
import { FIGURE_HEIGHT, fitsAFigure } from "./is-figure.js";
import { lastAct } from "./last-act.js";
import { isSupported } from "./support.js";

export { StrScope } from "./element.js";

const TOO_OLD =
  "This browser is too old for strscope, or has WebAssembly turned off. It needs Chrome or Edge 109, Firefox 115, Safari 16.4 or later. " +
  "浏览器版本过旧或未启用 WebAssembly，无法运行 strscope。需要 Chrome 或 Edge 109、Firefox 115、Safari 16.4 或更新的版本。";

const address = new URL(`./${ASSET_FOLDER}/mounted.js`, import.meta.url).href;
/** @returns {Promise<typeof import("./embedded/mounted.js")>} */
const load = () => importAnew(address);

/** An earlier release's embed.js calls this, and `Mounted`, so what they have today must keep its meaning. */
export const release = {
  address,
  prepare: async () => (await load()).prepareWithEngine(),
  /** @type {typeof import("../packages/embed.js").trace} */
  trace: async (request) => (await load()).trace(request),
};
/** @typedef {typeof release} Release */

let newest = release;
/** @type {Promise<void> | undefined} */
let looking;

async function lookForNewer() {
  try {
    // No cache has seen this address.
    const published = (await download(import(new URL(`../embed.js?at=${Date.now()}`, address).href))).release;
    if (published && published.address !== newest.address) newest = published;
  } catch {
    // The host is out of reach, so the failure that led here stands.
  }
  looking = undefined;
}

/** @param {Release} failed */
async function isReplaced(failed) {
  if (failed === newest) await (looking ??= lookForNewer());
  return failed !== newest;
}

/** Tries once more if the release turns out to have been replaced. @template T @param {(release: Release) => Promise<T>} work */
async function onNewest(work) {
  const used = newest;
  try {
    return await work(used);
  } catch (problem) {
    if (await isReplaced(used)) return work(newest);
    throw problem;
  }
}

const isTyping = () => lastAct === "typed";

/** @param {Release} used @returns {Promise<import("./element.js").Prepared>} */
async function prepare(used) {
  async function successor() {
    if (isTyping() || !(await isReplaced(used))) return undefined;
    const next = await prepare(newest).catch(() => undefined);
    return isTyping() ? undefined : next;
  }
  return { mount: await used.prepare(), successor };
}

loader.prepare = () => onNewest(prepare);
loader.reserve = (element) => (fitsAFigure(element) ? `:host{height:${FIGURE_HEIGHT}px;overflow:auto}` : "");
if (!isSupported()) loader.obstacle = TOO_OLD;
define();

/** @type {typeof import("../packages/embed.js").trace} */
export async function trace(request) {
  if (loader.obstacle) throw new Error(loader.obstacle);
  return onNewest((used) => used.trace(request));
}
