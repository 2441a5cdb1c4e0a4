// A worker takes as long to start as the page's own scripts do, so preload.js starts the first one for engine-thread.js.

const KEY = Symbol.for("strscope.worker");

/** Resolves once the worker's script has run. @param {string} address @returns {Promise<Worker>} */
export const startWorker = (address) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(address);
    Object.assign(worker, { onmessage: () => resolve(worker), onerror: reject });
  });

/** @param {string} address */
export function startEarlyWorker(address) {
  Object(globalThis)[KEY] = startWorker(address).catch(() => undefined);
}

/** Gives it only once. @returns {Promise<Worker | undefined> | undefined} */
export function takeEarlyWorker() {
  const early = Object(globalThis)[KEY];
  delete Object(globalThis)[KEY];
  return early;
}
