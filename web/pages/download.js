// Gives every download an end, so that whoever waits for one can say that it failed, and try again.

/** A slow connection is waited for. One that brings nothing at all for this long is not. */
const STALL_MILLISECONDS = 15_000;

/** Hears `progress` when bytes arrive for any download, and `failure` when one has failed. */
export const downloads = new EventTarget();

/** Settles as `work` does, or fails if downloads stall. @template T @param {Promise<T>} work @returns {Promise<T>} */
export async function download(work) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let wait = () => {};
  /** @type {Promise<never>} */
  const stall = new Promise((_, reject) => {
    wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(new Error("the download has stalled")), STALL_MILLISECONDS);
    };
  });
  wait();
  downloads.addEventListener("progress", wait);
  try {
    return await Promise.race([work, stall]);
  } catch (problem) {
    downloads.dispatchEvent(new Event("failure"));
    throw problem;
  } finally {
    clearTimeout(timer);
    downloads.removeEventListener("progress", wait);
  }
}

/** @type {Map<string, number>} */
const failures = new Map();

/**
 * Imports a module that has no imports of its own. A browser may never ask twice for an address that failed,
 * so each new try has another.
 * @param {string} address
 */
export async function importAnew(address) {
  // A request that hangs holds up those for the same file with another fragment.
  const [url, [file]] = [new URL(address), address.split("#")];
  const failed = failures.get(file) ?? 0;
  if (failed) url.search = `try=${failed + 1}`;
  try {
    return await download(import(url.href));
  } catch (problem) {
    failures.set(file, failed + 1);
    throw problem;
  }
}
