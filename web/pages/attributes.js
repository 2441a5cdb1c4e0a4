// What a `<str-scope>` asks for with its attributes and its text. `docs/embedding.md` describes them.

import { withField } from "./fragment.js";

const USUAL_PANES = "program diagram controls terminal";
const FLAGS = ["bom", "prologue", "utf8", "loop"];
/** The attributes that are fields of a link. */
export const SETTINGS = [
  ..."python platform at detail mode terminal locale saved eol from to setup blocks".split(" "),
  ...FLAGS,
];

/** @type {(element: Element, name: string) => boolean} */
export const isOn = (element, name) => !/^(false|0)$/i.test(element.getAttribute(name) ?? "false");

/** The field that one of `SETTINGS` sets, and its value. @type {(element: Element, name: string) => [string, string | undefined]} */
export function fieldOf(element, name) {
  const value = FLAGS.includes(name) ? (isOn(element, name) ? "1" : "0") : element.getAttribute(name)?.trim();
  return [name === "python" ? "py" : name, value || undefined];
}

/** Text in a `<pre>` is exact. Bare text is laid out like the HTML around it, and that is taken off. @param {Element} element */
function programOf(element) {
  const listing = element.querySelector("pre code") ?? element.querySelector("pre");
  if (listing) return listing.textContent;
  const lines = element.textContent.replace(/^\s*\n|\s+$/g, "").split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The page chooses the language, whatever a link says. @param {Element} element */
export function linkOf(element) {
  const given = element.getAttribute("link")?.replace(/^[^#]*#/, "");
  const base = given === undefined ? withField("", "code", programOf(element)) : withField(given, "lang");
  const captions = [...element.querySelectorAll("[data-at]")].map((caption) =>
    withField("", "caption", `${caption.getAttribute("data-at")} ${caption.textContent}`).replace("#", "&"),
  );
  return SETTINGS.filter((name) => element.hasAttribute(name)).reduce(
    (link, name) => withField(link, ...fieldOf(element, name)),
    base + captions.join(""),
  );
}

/** @param {Element} element */
export const languageOf = (element) => element.closest("[lang]")?.getAttribute("lang") ?? navigator.language;

/** @param {Element} element */
export function panesOf(element) {
  const panes = (element.getAttribute("panes") ?? USUAL_PANES).toLowerCase().replace(/[\s,]+/g, " ");
  return isOn(element, "editable") ? `${panes} program editable` : panes;
}
