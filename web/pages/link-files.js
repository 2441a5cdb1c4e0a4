// The files in a link that a player has written, as bytes, and bytes as text that hides none of them.

import { encodedValues } from "./fragment.js";

/** @typedef {{ name: string, size: number, start: Uint8Array }} DataFile */

/** @param {string} encoded */
function bytesOf(encoded) {
  const pieces = encoded.split(/(%[\da-f]{2})/i);
  return Uint8Array.from(
    pieces.flatMap((piece, index) => (index % 2 ? parseInt(piece.slice(1), 16) : [...new TextEncoder().encode(piece)])),
  );
}

/** As much of it as a player shows. @param {string} link */
export function scriptIn(link) {
  const [encoded] = encodedValues(link, "file");
  return encoded === undefined ? undefined : bytesOf(encoded);
}

/** Only the start of each is decoded, since it may have megabytes. @type {(link: string, most: number) => DataFile[]} */
export const dataIn = (link, most) =>
  encodedValues(link, "data").map((value) => {
    const [name, content] = value.split(":");
    const start = bytesOf(content.slice(0, most * "%00".length)).subarray(0, most);
    return { name: decodeURIComponent(name), size: content.replace(/%../g, "%").length, start };
  });

/** Nothing, if the bytes are not UTF-8. @param {Uint8Array} bytes */
export function utf8Text(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Each byte is one character, and those that `hidden` matches become `\xd6`. @type {(bytes: Uint8Array, hidden: RegExp) => string} */
export function spelled(bytes, hidden) {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return text.replace(hidden, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
