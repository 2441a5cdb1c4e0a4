// A link's fragment: `#name=value&…`, percent-encoded, where `+` is a plus sign.
//
// Only this file makes sense of an address as it arrives. What a player's fields mean is for `link.rs`.

/** Each field as `name=value`, still encoded. A link copied out of HTML source has `&amp;` between them. @param {string} fragment */
function fieldsOf(fragment) {
  const fields = fragment
    .replace(/^#/, "")
    .split(/&(?:amp;)*/)
    .filter(Boolean);
  return fields.map((field) => field.replace(/^[^=]*/, (name) => name.toLowerCase()));
}

/** @param {string} fragment */
export const parse = (fragment) =>
  Object.fromEntries(new URLSearchParams(fieldsOf(fragment).join("&").replaceAll("+", "%2B")));

/** For a field that holds bytes, or that may come more than once. @type {(fragment: string, name: string) => string[]} */
export const encodedValues = (fragment, name) =>
  fieldsOf(fragment).flatMap((field) => (field.startsWith(`${name}=`) ? field.slice(name.length + 1) : []));

/** The fields that hold a link's files, each after its `&`. @param {string} link */
export const fileFields = (link) =>
  ["file", "data"].flatMap((name) => encodedValues(link, name).map((value) => `&${name}=${value}`)).join("");

/** Replaces lone surrogates, as `toWellFormed` does in newer browsers. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** Chat programs and Markdown end a link at most punctuation. @param {string} text */
const escaped = (text) =>
  encodeURIComponent(wellFormed(text)).replace(
    /[!'()*~]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** @param {Record<string, string | null | undefined>} fields */
export function format(fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value == null ? [] : `${name}=${escaped(value)}`));
  return `#${pairs.join("&")}`;
}

/**
 * Sets or removes one field, and leaves the others' values byte for byte.
 * @param {string} fragment
 * @param {string} name
 * @param {string} [value]
 */
export function withField(fragment, name, value) {
  const others = fieldsOf(fragment).filter((field) => !field.startsWith(`${name}=`));
  return `#${[...others, ...(value === undefined ? [] : [`${name}=${escaped(value)}`])].join("&")}`;
}

/** A fragment with no `page` is a player's link. @param {string} fragment */
export function pageOf(fragment) {
  const fields = fieldsOf(fragment);
  // Each step asks this, and decoding a long program would take longer than the step.
  const { page } = parse(fields.filter((field) => field.startsWith("page")).join("&"));
  return page?.trim().toLowerCase() ?? (fields.every((field) => field.startsWith("lang=")) ? "index" : "player");
}
