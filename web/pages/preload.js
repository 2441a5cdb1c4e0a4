// Stands in index.html itself, and asks at once for the files that the first page would find out about one by one.

import { startEarlyWorker } from "./early-worker.js";
import { pageOf, parse } from "./fragment.js";
import { isSupported } from "./support.js";

/** @param {string} name */
function preload(name) {
  const kind = name.endsWith(".js") ? { rel: "modulepreload" } : { rel: "preload", as: "fetch", crossOrigin: "" };
  document.head.append(Object.assign(document.createElement("link"), kind, { href: `./ASSETS/${name}` }));
}

function storedLanguage() {
  try {
    return localStorage.getItem("strscope.language");
  } catch {
    return null;
  }
}

if (isSupported()) {
  const page = pageOf(location.hash);
  // A wrong guess at the language costs only a few small files.
  const isChinese = /zh/i.test(parse(location.hash).lang ?? storedLanguage() ?? navigator.language);
  const isInLines = OPENINGS.inLines.includes(page);
  if (isInLines) document.documentElement.dataset.lines = "";
  preload(isInLines ? "lines-first.wasm" : "player-first.wasm");
  if (page === "player") startEarlyWorker("./ASSETS/engine-worker.js");
  const files = page === "index" || page === "player" ? OPENINGS[page] : [];
  for (const names of files) preload(typeof names === "string" ? names : names[Number(isChinese)]);
}
