// One text in many codecs. The model encodes it, as it would for any program.

import { problem } from "./controls.js";
import { make } from "./dom.js";
import { singleButton } from "./single-click.js";
import { trace } from "./trace.js";
import { say } from "./words.js";

const CODECS = "ascii latin-1 cp1252 cp1251 utf-8 utf-16-le utf-32-le gbk gb18030 big5 shift_jis euc_kr".split(" ");
const MOST_CHARACTERS = 60;

/** It prints a line for each codec: the bytes, or `!` and the place of the first character that has none. @param {string[]} characters */
function programFor(characters) {
  const escaped = characters.map((one) => `\\U${Number(one.codePointAt(0)).toString(16).padStart(8, "0")}`).join("");
  return `for name in ${JSON.stringify(CODECS)}:
    try:
        print('${escaped}'.encode(name).hex(' ').upper())
    except UnicodeEncodeError as error:
        print('!', error.start)`;
}

/** @param {string} text */
async function rowsFor(text) {
  const characters = [...text];
  const { steps = [], refused } = await trace({ program: programFor(characters), mode: "script" });
  if (refused) throw new Error(refused);
  const sent = steps.flatMap(({ effects }) => effects).map((effect) => (effect.op === "output" ? effect.hex : ""));
  const lines = decodeURIComponent(sent.join("").replace(/../g, "%$&")).split("\n");
  return CODECS.map((name, index) => {
    const line = lines[index];
    const cells = line.startsWith("!")
      ? ["–", make("mark", {}, say("codecs-lacks", { character: characters[Number(line.slice(2))] }))]
      : [String(line ? line.split(" ").length : 0), line];
    return make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell)));
  });
}

export function codecTable() {
  const input = make("input", { type: "text", value: "Zoë 你好 €", maxLength: MOST_CHARACTERS, spellcheck: false });
  const result = make("div", { className: "codecs", ariaLive: "polite" });
  let asked = 0;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const own = ++asked;
    result.replaceChildren(say("compare-running"));
    const head = make(
      "tr",
      {},
      ...["codec", "size", "bytes"].map((key) => make("th", { scope: "col" }, say(`codecs-${key}`))),
    );
    const shown = await rowsFor(input.value).then(
      (rows) => make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows)),
      () => problem(say("codecs-failed")),
    );
    if (own === asked) result.replaceChildren(shown);
  }
  const form = make(
    "form",
    { onsubmit },
    make("label", {}, say("codecs-text"), " ", input),
    " ",
    make("button", {}, say("codecs-run")),
  );
  const opener = singleButton(say("codecs-open"), () => {
    opener.replaceWith(form);
    input.focus();
    form.requestSubmit();
  });
  return [make("h2", {}, say("codecs")), opener, result];
}
