// Finds the engine a thread: a worker, or else the page's own.

import { source, texts } from "./assets.js";
import { download, importAnew } from "./download.js";
import { startWorker, takeEarlyWorker } from "./early-worker.js";

/** @import { Order, Report } from "./engine-server.js" */
/** @typedef {{ send: (order: Order) => void, stop: () => void }} Thread */

const WORKER = "engine-worker.js";

let [isWorkerRefused, pageThreads] = [false, 0];

/** A worker's script must be of the page's own origin, as a blob is. */
async function workerAddress() {
  const address = source.locate(WORKER);
  if (address.startsWith(`${location.origin}/`)) return address;
  return URL.createObjectURL(new Blob([await texts(WORKER)], { type: "text/javascript" }));
}

/** @param {(report: Report) => void} hear @returns {Promise<Thread>} */
async function inWorker(hear) {
  const address = await workerAddress();
  try {
    const worker = await download(Promise.resolve(takeEarlyWorker()).then((early) => early ?? startWorker(address)));
    Object.assign(worker, { onmessage: (/** @type {MessageEvent} */ { data }) => hear(data), onerror: null });
    return { send: (order) => worker.postMessage(order), stop: () => worker.terminate() };
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {(report: Report) => void} hear @returns {Promise<Thread>} */
async function onPage(hear) {
  // The glue holds one instance, and is loaded afresh only from another address.
  const address = (await source.script("engine-server.js")) + (pageThreads++ ? `#${pageThreads}` : "");
  /** @type {typeof import("./engine-server.js")} */
  const { serve } = await importAnew(address);
  // Such a thread always answers, so it is stopped only once it has trapped, and then it stops by itself.
  return { send: serve((report) => queueMicrotask(() => hear(report))), stop: () => {} };
}

/** Node has no such workers, and a content security policy may forbid them. @param {(report: Report) => void} hear */
export async function startThread(hear) {
  const worker = isWorkerRefused ? undefined : await inWorker(hear).catch(() => undefined);
  const thread = worker ?? (await onPage(hear));
  isWorkerRefused = !worker;
  return { ...thread, isWorker: !isWorkerRefused };
}
