// The HTML that a blogger pastes. It has to pass through Markdown and template languages unchanged.

import { parse, withField } from "./fragment.js";

/** @typedef {Record<string, string>} Attributes */

const ATTRIBUTE_OF = {
  py: "python",
  platform: "platform",
  at: "at",
  detail: "detail",
  mode: "mode",
  terminal: "terminal",
  locale: "locale",
  utf8: "utf8",
  saved: "saved",
  bom: "bom",
  eol: "eol",
  prologue: "prologue",
  lang: "lang",
};
const IFRAME_HEIGHT = 720;

/** Braces start templates, backticks start code, and a line end can end a block of HTML or pick up an indent. @param {string} text */
const escaped = (text) =>
  text.replace(
    /[&<>{}`$\n\t]/g,
    (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] ?? `&#${mark.charCodeAt(0)};`,
  );

/** @param {Attributes} attributes */
const listed = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => (value ? ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"` : ` ${name}`))
    .join("");

/** The attributes of an element that shows `link`, apart from its program. @type {(link: string, options: Attributes) => Attributes} */
export function attributesFor(link, options) {
  const fields = parse(link);
  const hasFiles = ["file", "data", "kept"].some((name) => name in fields);
  // HTML cannot hold a file's own bytes, nor a NUL.
  if (fields.code === undefined || hasFiles || fields.code.includes("\0"))
    return { link: withField(link, "lang"), lang: fields.lang, ...options };
  const settings = Object.entries(ATTRIBUTE_OF).flatMap(([field, name]) =>
    field in fields ? [[name, fields[field]]] : [],
  );
  return { ...Object.fromEntries(settings), ...options };
}

/** @type {(site: string, attributes: Attributes, program: string) => string} */
export const elementSnippet = (site, attributes, program) =>
  `<script${listed({ type: "module", src: `${site}embed.js` })}></script>\n` +
  `<div><str-scope${listed(attributes)}><pre><code>${escaped(program)}</code></pre></str-scope></div>`;

/** @type {(site: string, link: string, options: Attributes, title: string) => string} */
export function iframeSnippet(site, link, options, title) {
  const fragment = Object.entries(options).reduce(
    (fragment, [name, value]) => withField(fragment, name, value || "1"),
    link,
  );
  const src = `${site}embed.html${fragment}`;
  return `<iframe${listed({ src, title, width: "100%", height: String(IFRAME_HEIGHT), frameborder: "0", loading: "lazy" })}></iframe>`;
}
