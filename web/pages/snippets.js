// The HTML that a blogger pastes. It has to pass through Markdown and template languages unchanged.

import { encodedValues, parse, withField } from "./fragment.js";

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
  from: "from",
  to: "to",
  setup: "setup",
  blocks: "blocks",
  loop: "loop",
  lang: "lang",
};
/** For a player that is no figure. */
const IFRAME_HEIGHT = 720;
/** Many dark pages set no `color-scheme`, so the frame is told the colour of the page's text. */
const FOLLOW_PAGE = "this.contentWindow.postMessage(getComputedStyle(this).color,'*')";

/** Braces start templates, backticks start code, and a line end can end a block of HTML or pick up an indent. A page with no charset would garble all but ASCII. @param {string} text */
const escaped = (text) =>
  text.replace(
    /[&<>{}`$]|[^ -~\x80-\x9f]/gu,
    (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] ?? `&#${mark.codePointAt(0)};`,
  );

/** @param {Attributes} attributes */
const listed = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => (value ? ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"` : ` ${name}`))
    .join("");

/** The attributes of an element that shows `link`, apart from its program. @type {(link: string, options: Attributes) => Attributes} */
function attributesFor(link, options) {
  const fields = parse(link);
  const hasFiles = ["file", "data", "kept"].some((name) => name in fields);
  // HTML cannot hold a file's own bytes, nor a NUL, and reads the entity of a C1 control as another character.
  if (fields.code === undefined || hasFiles || /[\0\x80-\x9f]/.test(fields.code))
    return { link: withField(link, "lang"), lang: fields.lang, ...options };
  const settings = Object.entries(ATTRIBUTE_OF).flatMap(([field, name]) =>
    field in fields ? [[name, fields[field]]] : [],
  );
  return { ...Object.fromEntries(settings), ...options };
}

/** @param {string} link */
const captionsOf = (link) =>
  encodedValues(link, "caption").map((field) => {
    const [place, text = ""] = decodeURIComponent(field).split(/ (.*)/s);
    return `<p${listed({ "data-at": place })}>${escaped(text)}</p>`;
  });

/** @type {(site: string, design: import("./share-figure.js").Design, program: string) => string} */
export function elementSnippet(site, { link, options, height }, program) {
  // With this, the page has room for the figure before any script has run.
  const attributes = attributesFor(
    link,
    height ? { ...options, style: `display: block; height: ${height}px; overflow: auto` } : options,
  );
  const captions = "link" in attributes ? "" : captionsOf(link).join("");
  return (
    `<script${listed({ type: "module", src: `${site}embed.js` })}></script>\n` +
    `<div><str-scope${listed(attributes)}><pre><code>${escaped(program)}</code></pre>${captions}</str-scope></div>`
  );
}

/** @type {(site: string, design: import("./share-figure.js").Design, title: string) => string} */
export function iframeSnippet(site, { link, options, height }, title) {
  const fields = Object.entries({ ...options, ...(height && { height: String(height) }) });
  const src = `${site}embed.html${fields.reduce((fragment, [name, value]) => withField(fragment, name, value || "1"), link)}`;
  const size = { width: "100%", height: String(height ?? IFRAME_HEIGHT) };
  return `<iframe${listed({ src, title, ...size, frameborder: "0", loading: "lazy", ...(!options.theme && { onload: FOLLOW_PAGE }) })}></iframe>`;
}
