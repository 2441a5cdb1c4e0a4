// Files that are too large for a link. The browser stores them, and the link names them by its field `kept`.

import { once } from "./assets.js";
import { fileFields, parse, withField } from "./fragment.js";
import { unsaved } from "./storage.js";

const STORE = "files";

/** Where storage is blocked or full, they last until the page closes. @type {Map<string, string>} */
const atHand = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = once(async () => {
  const opening = indexedDB.open("strscope", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return outcomeOf(opening);
});

/** @param {IDBTransactionMode} mode */
const store = async (mode) => (await database()).transaction(STORE, mode).objectStore(STORE);

/** The keys that anything stored names: a program, a slide, or a removed slide that may be brought back. */
function keysInUse() {
  const texts = [JSON.stringify([...unsaved.values()])];
  try {
    texts.push(...Object.values(localStorage), ...Object.values(sessionStorage));
  } catch {
    // Then nothing is stored there.
  }
  return texts.flatMap((text) => [...text.matchAll(/kept=(\w+)/g)].map(([, key]) => key));
}

/** Stores the files that a player's link leaves out, and drops those that are no longer in use. @param {import("wasm/strscope-player.js").Handle} handle */
export async function keepFiles(handle) {
  const key = parse(handle.link() ?? "").kept;
  if (!key || atHand.has(key)) return;
  const wanted = new Set([key, ...keysInUse()]);
  const fields = fileFields(handle.files_link() ?? "");
  [...atHand.keys()].filter((other) => !wanted.has(other)).forEach((other) => atHand.delete(other));
  atHand.set(key, fields);
  try {
    const files = await store("readwrite");
    files.put(fields, key);
    for (const other of await outcomeOf(files.getAllKeys())) if (!wanted.has(String(other))) files.delete(other);
  } catch {
    // A player that is opened without them says so.
  }
}

/** The link with its files in it again, if this browser has them. @param {string} link */
export async function withFiles(link) {
  const key = parse(link).kept;
  if (!key) return link;
  const stored = async () => outcomeOf((await store("readonly")).get(key));
  const fields = atHand.get(key) ?? (await stored().catch(() => undefined));
  return typeof fields === "string" ? withField(link, "kept") + fields : link;
}
