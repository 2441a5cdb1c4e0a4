// Fetches the site's own files. In the offline copy, an import map gives them `data:` addresses.

import { download, downloads } from "./download.js";

export { download } from "./download.js";

/**
 * Node and notebooks have other ways. `script` gives an address that a module can be imported from, and
 * `atHand` the files that need no request of their own.
 * @type {{
 *   locate: (name: string) => string,
 *   get: (address: string, signal: AbortSignal) => Promise<Response>,
 *   script: (name: string) => string | Promise<string>,
 *   atHand?: Promise<Map<string, Uint8Array<ArrayBuffer>> | undefined>,
 * }}
 */
export const source = {
  locate: (name) => import.meta.resolve(`./${name}`),
  get: (address, signal) => fetch(address, { signal }),
  script: (name) => source.locate(name),
};

/** @type {(name: string, signal: AbortSignal) => Promise<Response>} */
async function request(name, signal) {
  const response = await source.get(source.locate(name), signal);
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html"))
    throw new Error(`${name} is missing (${response.status})`);
  return response;
}

/** Reads a copy of the body, to tell a slow download from one that has stopped. @param {Response} response */
async function follow(response) {
  const reader = response.clone().body?.getReader();
  while (reader && !(await reader.read()).done) downloads.dispatchEvent(new Event("progress"));
}

/** @param {string} name */
export function fetchAsset(name) {
  const fetching = new AbortController();
  const response = request(name, fetching.signal);
  download(response.then(follow)).catch(() => fetching.abort());
  return response;
}

/** @param {string} name */
export const fetchBytes = async (name) =>
  (await source.atHand)?.get(name) ?? new Uint8Array(await (await fetchAsset(name)).arrayBuffer());

export const fetchText = async (/** @type {string} */ name) => new TextDecoder().decode(await fetchBytes(name));

/**
 * Shares one attempt among all callers, and tries again only if that failed.
 * @template T
 * @param {() => Promise<T>} attempt
 */
export function once(attempt) {
  /** @type {Promise<T> | undefined} */
  let shared;
  return () =>
    (shared ??= attempt().catch((problem) => {
      shared = undefined;
      throw problem;
    }));
}

/**
 * The same for each name. `forget` drops an outcome that has turned out to be worthless.
 * @template T
 * @param {(name: string) => Promise<T>} attempt
 */
export function onceEach(attempt) {
  /** @type {Map<string, () => Promise<T>>} */
  const attempts = new Map();
  const get = (/** @type {string} */ name) => {
    const own = attempts.get(name) ?? once(() => attempt(name));
    attempts.set(name, own);
    return own();
  };
  return Object.assign(get, { forget: (/** @type {string} */ name) => attempts.delete(name) });
}

/** A table or a catalogue, which the player and the engine may both want. Forget one that turns out to be damaged. */
export const texts = onceEach(fetchText);

/** A wasm file, compiled once. */
export const compiled = onceEach(async (name) => WebAssembly.compile(await fetchBytes(name)));

export const sheetOf = async (/** @type {string} */ name) => new CSSStyleSheet().replace(await fetchText(name));

/** Gives a function that adds a style sheet to the page, once. @param {string} name */
export const adoptStyles = (name) => once(async () => document.adoptedStyleSheets.push(await sheetOf(name)));

/** The written pages' sheet, which goes first since others build on it. */
export const adoptPageStyles = once(async () => document.adoptedStyleSheets.unshift(await sheetOf("lesson.css")));
