// Turns what a player shows into plain SVG, with no style sheet and no HTML, which any program can draw.

import { make } from "./dom.js";
import { wellFormed } from "./fragment.js";

const SVG = "http://www.w3.org/2000/svg";
export const XML = "http://www.w3.org/XML/1998/namespace";
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "marker-start",
  "marker-end",
];
const FONT = [
  "fill",
  "font-family",
  "font-size",
  "font-weight",
  "letter-spacing",
  "word-spacing",
  "text-anchor",
  "text-decoration-line",
  "unicode-bidi",
];
const USUAL = /^(normal|none|400|start|butt|miter|0px)$/;
const MOVING = ".flight, .vanishing";
/** A flag, or a character with the marks, skin tones and joined emoji that are drawn with it. Firefox 115 has no `Intl.Segmenter`. */
const GLYPH =
  /\p{Regional_Indicator}{2}|[^\n](?:[\p{Grapheme_Extend}\p{Mc}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic}?)*/gu;

/** XML has no way to write most control characters. @param {string} text */
const writable = (text) =>
  // eslint-disable-next-line no-control-regex
  wellFormed(text).replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, (mark) =>
    JSON.stringify(mark)
      .slice(1, -1)
      .replace(/[\ufffe\uffff]/, "\ufffd"),
  );

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, typeof value === "number" ? String(Math.round(value * 10) / 10) : value);
  if (tag === "text") element.setAttributeNS(XML, "xml:space", "preserve");
  element.append(...children.map((child) => (typeof child === "string" ? writable(child) : child)));
  return element;
}

/** @type {(style: CSSStyleDeclaration, names: string[]) => Record<string, string>} */
function presentation(style, names) {
  const values = names.map((name) => [
    name.replace(/-line$/, ""),
    style.getPropertyValue(name).replace(/^url\(".*#(.*)"\)$/, "url(#$1)"),
  ]);
  const painted = values.map(([name, value]) => [name, value === "rgba(0, 0, 0, 0)" ? "none" : value]);
  return Object.fromEntries(painted.filter(([name, value]) => name === "fill" || !USUAL.test(value)));
}

/** @param {Element} source @returns {SVGElement} */
function copy(source) {
  const [style, tag] = [getComputedStyle(source), source.localName];
  const own = [...source.attributes].filter(({ name }) => !/^(class|style|role|tabindex|aria-.*|data-.*)$/.test(name));
  /** @type {Record<string, string>} */
  const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  if (style.opacity !== "1") attributes.opacity = style.opacity;
  if (tag === "g" && style.transform !== "none") attributes.transform = style.transform;
  if (tag === "rect") attributes.rx = String(parseFloat(style.getPropertyValue("rx")) || 0);
  // Many programs misplace the letters of a text that has a position for each.
  if (tag === "text" && attributes.x?.includes(" ")) {
    const letter = (/** @type {string} */ x, /** @type {number} */ index) =>
      shape(tag, { x, y: attributes.y }, source.textContent[index]);
    return shape("g", presentation(style, FONT), ...attributes.x.trim().split(" ").map(letter));
  }
  if (tag === "text") return shape(tag, { ...attributes, ...presentation(style, FONT) }, source.textContent);
  const children = [...source.children].filter((child) => !child.matches(MOVING)).map(copy);
  return shape(
    tag,
    ["rect", "path", "circle"].includes(tag) ? { ...attributes, ...presentation(style, PAINT) } : attributes,
    ...children,
  );
}

/** Where the browser has put each line of a text. @param {Text} node */
function linesOf(node) {
  /** @type {{ text: string, left: number, right: number, top: number, height: number }[]} */
  const lines = [];
  const range = document.createRange();
  for (const { 0: segment, index } of node.data.matchAll(GLYPH)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = [...range.getClientRects()].at(-1);
    const line = lines.at(-1);
    if (!box || (!box.width && segment === " ")) continue;
    if (!line || box.top > line.top + line.height / 2)
      lines.push({ text: segment, left: box.left, right: box.right, top: box.top, height: box.height });
    else
      Object.assign(line, {
        text: line.text + segment,
        left: Math.min(line.left, box.left),
        right: Math.max(line.right, box.right),
      });
  }
  return lines;
}

/** @type {Map<string, number>} */
const ascents = new Map();

/** How far a font's baseline is below the top of its text. Firefox 115's canvas cannot tell, so a line is laid out. @param {string} font */
function ascentOf(font) {
  const known = ascents.get(font);
  if (known !== undefined) return known;
  const [line, text, baseline] = [make("div"), make("span", {}, "x"), make("span")];
  line.style.cssText = `position: fixed; top: 0; right: 100%; white-space: nowrap; font: ${font}`;
  // An empty inline block stands on the baseline.
  baseline.style.display = "inline-block";
  line.append(text, baseline);
  document.body.append(line);
  const ascent = baseline.getBoundingClientRect().top - text.getBoundingClientRect().top;
  line.remove();
  ascents.set(font, ascent);
  return ascent;
}

/** The shapes that draw `root`, measured from its own corner. @param {HTMLElement} root */
export function flatten(root) {
  const origin = root.getBoundingClientRect();

  /** @type {(node: Text, style: CSSStyleDeclaration) => SVGElement[]} */
  function words(node, style) {
    const ascent = ascentOf(`${style.fontWeight} ${style.fontSize} ${style.fontFamily}`);
    const font = {
      ...presentation(style, ["font-family", "font-size", "font-weight", "letter-spacing"]),
      fill: style.color,
    };
    return linesOf(node).map(({ text, left, right, top }) => {
      // With its length fixed, a line keeps clear of its neighbours on a machine with other fonts.
      const place = {
        x: left - origin.x,
        y: top - origin.y + ascent,
        textLength: right - left,
        lengthAdjust: "spacingAndGlyphs",
      };
      return shape("text", { ...place, ...font }, style.textTransform === "uppercase" ? text.toUpperCase() : text);
    });
  }

  /** @param {Element} element @returns {SVGElement[]} */
  function shapesOf(element) {
    const style = getComputedStyle(element);
    if (style.display === "none") return [];
    const boxes = [...element.getClientRects()].map(({ x, y, width, height }) => ({
      x: x - origin.x,
      y: y - origin.y,
      width,
      height,
    }));
    if (element instanceof SVGSVGElement)
      return [shape("g", { transform: `translate(${boxes[0].x} ${boxes[0].y})` }, ...copy(element).children)];
    const grounds =
      style.backgroundColor === "rgba(0, 0, 0, 0)"
        ? []
        : boxes.map((box) => shape("rect", { ...box, fill: style.backgroundColor }));
    const inside = [...element.childNodes].flatMap((node) =>
      node instanceof Text ? words(node, style) : node instanceof Element ? shapesOf(node) : [],
    );
    return [...grounds, ...inside];
  }

  return shapesOf(root);
}
