// Stands in index.html itself, and asks at once for the files that the first page would find out about one by one.

import { startEarlyWorker } from "./early-worker.js";
import { pageOf, parse } from "./fragment.js";
import { isSupported } from "./support.js";

/** If main.js has not run by then, it may never. */
const DOUBT_MILLISECONDS = 1000;

/** @type {(tag: string, properties: object) => void} */
const addToHead = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));

const preload = (/** @type {string} */ name) =>
  addToHead("link", { rel: "preload", as: "fetch", crossOrigin: "", href: `./ASSETS/${name}` });

function callWatchdog() {
  if (!document.querySelector("main")) addToHead("script", { type: "module", src: "./watchdog.js" });
}

function storedLanguage() {
  try {
    return localStorage.getItem("strscope.language");
  } catch {
    return null;
  }
}

if (isSupported()) {
  const [page, { dataset }] = [pageOf(location.hash), document.documentElement];
  // A wrong guess at the language costs only a few small files.
  const isChinese = /zh/i.test(parse(location.hash).lang ?? storedLanguage() ?? navigator.language);
  if (PAGES_WITH_OPENINGS.includes(page))
    preload((dataset.opening = `opening-${isChinese ? "zh-CN" : "en"}-${page}.bin`));
  const isInLines = PAGES_IN_LINES.includes(page);
  if (isInLines) dataset.lines = "";
  // The front door has a poster, which is not to wait for the player.
  if (page !== "index") preload(isInLines ? "lines-first.wasm" : "player-first.wasm");
  if (page === "player") startEarlyWorker("./ASSETS/engine-worker.js");
}
addEventListener("load", callWatchdog);
setTimeout(callWatchdog, DOUBT_MILLISECONDS);
