// The element for a notebook, which has no server for its files. They come from the kernel instead.

import { fetchText, onceEach, source } from "../pages/assets.js";
import { define, loader } from "../pages/element.js";
import { prepareWithEngine } from "../pages/embedded/mounted.js";

/** @param {(name: string) => Promise<Blob>} get */
export function connect(get) {
  source.locate = (name) => name;
  source.get = async (name) => {
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/plain";
    return new Response(await get(name), { headers: { "Content-Type": type } });
  };
  source.script = onceEach(async (name) =>
    URL.createObjectURL(new Blob([await fetchText(name)], { type: "text/javascript" })),
  );
  loader.prepare = async () => ({ mount: await prepareWithEngine() });
  define();
}
