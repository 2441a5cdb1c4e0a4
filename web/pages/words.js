// The site's own words, which the build takes from the Fluent catalogues `pages` and `tools`.

import { fetchText, onceEach } from "./assets.js";

/** Each language's tag, and what it calls itself. */
export const LANGUAGES = { en: "English", "zh-CN": "中文" };
/** @typedef {keyof typeof LANGUAGES} Language */

/** @type {Language | undefined} */
export let language;
/** @type {Record<string, string>} */
let words = {};

/** Takes any spelling of a tag. @param {unknown} tag */
export function languageNamed(tag) {
  const primary = String(tag).trim().toLowerCase().split(/[-_]/)[0];
  return /** @type {Language[]} */ (Object.keys(LANGUAGES)).find((known) => known.slice(0, 2) === primary);
}

/** @type {Language | undefined} */
let lastWanted;
/** The first diagram does not wait for the words of decks, Compare, Share and the like. */
let shelves = ["pages"];
/** @type {(file: string) => Promise<Record<string, string>>} */
const catalogue = onceEach(async (file) => JSON.parse(await fetchText(file)));

/** @type {(wanted: Language, withTools?: boolean) => Promise<void>} */
export async function speak(wanted, withTools = false) {
  lastWanted = wanted;
  if (withTools) shelves = ["pages", "tools"];
  const spoken = await Promise.all(shelves.map((shelf) => catalogue(`words-${wanted}-${shelf}.json`)));
  // A slow download must not undo a later choice.
  if (wanted === lastWanted) [language, words] = [wanted, Object.assign(wanted === language ? words : {}, ...spoken)];
}

export const addToolWords = () => speak(lastWanted ?? "en", true);

/** @type {(key: string, values?: Record<string, string | number>) => string} */
export const say = (key, values = {}) =>
  (words[key] ?? `⟨${key}⟩`).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** One of the pages that the build has written. @param {string} id */
export async function fetchPage(id) {
  const template = document.createElement("template");
  template.innerHTML = /^[\w-]+$/.test(id) ? await fetchText(`page-${language}-${id}.txt`) : "";
  const article = template.content.firstElementChild;
  if (article?.localName !== "article") throw new Error(`there is no page ${id}`);
  return /** @type {HTMLElement} */ (document.importNode(article, true));
}
