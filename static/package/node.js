// `trace()` for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { source } from "../scripts/assets.js";

export { trace } from "../scripts/trace.js";

source.get = async (address) => new Response(await readFile(new URL(address)), { headers: { "Content-Type": "application/wasm" } });
