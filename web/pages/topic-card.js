// What a topic tells, from the player's rows to a card. Text only ever becomes text nodes.

/**
 * @typedef {object} Topic
 * @property {string} row All that the player has said of it.
 * @property {number[]} box Left, top, width and height, on the diagram.
 * @property {string} title
 * @property {string} note
 * @property {string[][]} facts A label and a value. Where a name is wanted, the value is empty and a code point follows.
 */
/** @typedef {{ all: Topic[], none: Topic, keys: string }} Topics */

/** Those that the engine has given so far. A control character, for one, has none. @type {Map<number, string | undefined>} */
const names = new Map();

/** @param {string} row @returns {Topic} */
function parseTopic(row) {
  const [box, title, note, ...facts] = row.split("\n");
  return { row, box: box.split(" ").map(Number), title, note, facts: facts.map((fact) => fact.split("\t")) };
}

/** Takes what `Handle.topics` gives. @param {string[]} rows @returns {Topics | undefined} */
export function parseTopics([keys, ...rows]) {
  const [none, ...all] = rows.map(parseTopic);
  return none && { all, none, keys };
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function part(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {Topic} topic
 * @param {string} hint
 * @param {(ch: number) => Promise<string | undefined>} lookUp
 * @param {() => void} onGrown A name has come, or has turned out not to exist.
 */
export function card({ title, note, facts }, hint, lookUp, onGrown) {
  /** @param {string[]} fact */
  function line([label, text, wanted]) {
    const [value, ch] = [part("bdi", "value", text || "…"), Number(wanted)];
    const whole = part("div", "fact", part("span", "label", label), " ", value, " ");
    const fill = () => (names.get(ch) ? value.replaceChildren(names.get(ch) ?? "") : (whole.hidden = true));
    if (names.has(ch)) fill();
    else if (wanted)
      lookUp(ch)
        .then(
          (name) => names.set(ch, name),
          () => {},
        )
        .then(() => (fill(), onGrown()));
    return whole;
  }
  const heading = part("div", "heading", title);
  return part(
    "div",
    "topic",
    heading,
    part("div", "facts", ...facts.map(line)),
    part("p", "note", note),
    part("p", "hint", hint),
  );
}
