// `trace()` for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

/** @type {typeof import("../pages/embedded/mounted.js")} */
const release = await import(new URL(`./${ASSET_FOLDER}/mounted.js`, import.meta.url).href);
release.source.get = async (address) => new Response(await readFile(new URL(address)));

export const { trace } = release;
