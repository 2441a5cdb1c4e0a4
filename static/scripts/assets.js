// Fetches the site's own files. In the offline copy, an import map gives them `data:` addresses.

/** Node has another way. */
export const source = { get: (/** @type {string} */ address) => fetch(address) };

/** @param {string} name */
export async function fetchAsset(name) {
  const response = await source.get(import.meta.resolve(`./${name}`));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** @type {Map<string, Promise<string>>} */
const ahead = new Map();

/** @param {string} name @returns {Promise<string>} */
export function fetchText(name) {
  const early = ahead.get(name);
  ahead.delete(name);
  return early ?? fetchAsset(name).then((response) => response.text());
}

/** Starts a download that the next `fetchText` of that name takes over. @param {string} name */
export function fetchAhead(name) {
  const text = fetchText(name);
  text.catch(() => {});
  ahead.set(name, text);
}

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

/** Gives a function that adds a style sheet to the page, once. @param {string} name */
export const adoptStyles = (name) => once(async () => document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(await fetchText(name))));
