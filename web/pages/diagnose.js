// The Diagnose page: takes a paste or a file, and asks the engine about it.

import { showAddress } from "./address.js";
import { adoptStyles } from "./assets.js";
import { button, make } from "./dom.js";
import * as engine from "./engine.js";
import { format, parse } from "./fragment.js";
import { report } from "./report.js";
import { visit } from "./visit.js";
import { language, say } from "./words.js";

const EXAMPLES = {
  error: String.raw`Traceback (most recent call last):
  File "C:\work\count.py", line 2, in <module>
    text = open('notes.txt').read()
  File "C:\Python312\Lib\encodings\cp1252.py", line 23, in decode
    return codecs.charmap_decode(input,self.errors,decoding_table)[0]
UnicodeDecodeError: 'charmap' codec can't decode byte 0x9d in position 12: character maps to <undefined>`,
  western: "SeÃ±or",
  chinese: "浣犲ソ",
  bytes: "C4 E3 BA C3 A3 AC CA C0 BD E7",
};
const PAUSE_MILLISECONDS = 250;
/** One byte past the limit is enough for a file to be refused, and a longer paste is not kept in the address. */
const [MOST_READ, MOST_LINKED] = [(16 << 20) + 1, 4000];

const styles = adoptStyles("diagnose.css");

/** What was last given, so that a reload or another page does not lose it. @type {{ text: string, file?: File }} */
const given = { text: visit.paste ?? "" };

function keepText() {
  const { text } = given;
  visit.paste = text;
  showAddress(format({ page: "diagnose", text: (text.length <= MOST_LINKED && text) || undefined }));
}

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  await styles();
  const { text = given.text } = parse(fragment);
  if (text !== given.text) Object.assign(given, { text, file: undefined });
  const tag = String(language);
  const box = make("textarea", { value: text, rows: 7, spellcheck: false, autocapitalize: "off", dir: "ltr" });
  const chooser = make("input", { type: "file", onchange: () => (take(chooser.files?.[0]), (chooser.value = "")) });
  const result = make("div", { className: "report" });
  let [asking, timer] = [new AbortController(), 0];
  leaving.addEventListener("abort", () => asking.abort());

  async function run() {
    asking.abort();
    const [{ signal }, { text, file }] = [(asking = new AbortController()), given];
    if (!file && !text.trim()) return result.replaceChildren();
    if (!result.hasChildNodes()) result.append(make("p", { className: "hint" }, say("diagnose-loading")));
    try {
      const content = await file?.slice(0, MOST_READ).arrayBuffer();
      if (signal.aborted) return;
      const task = { ...(content ? { file: new Uint8Array(content) } : { paste: text }), language: tag };
      const diagnosis = await engine.run(task, { signal });
      const subject = {
        title: file && say("diagnose-file", { name: file.name, count: file.size }),
        name: file?.name,
        read: (/** @type {number} */ reading) => engine.run({ ...task, reading }, { signal }),
      };
      result.replaceChildren(...report(diagnosis, subject));
    } catch {
      const problem = make("p", { role: "alert" }, say("diagnose-failed"));
      if (!signal.aborted)
        result.replaceChildren(make("div", { className: "problem" }, problem, button(say("diagnose-retry"), run)));
    }
  }

  /** @param {File | undefined} file */
  function take(file) {
    if (file) ((given.file = file), run());
  }

  /** @param {number} delay */
  function typed(delay) {
    Object.assign(given, { text: box.value, file: undefined });
    keepText();
    clearTimeout(timer);
    timer = window.setTimeout(() => leaving.aborted || run(), delay);
  }

  /** An example goes in as typing would, so that Undo brings the user's own text back. @param {string} text */
  const tryOut = (text) => (box.focus(), box.select(), document.execCommand("insertText", false, text), typed(0));
  box.oninput = () => typed(PAUSE_MILLISECONDS);
  /** @param {DragEvent} event */
  const onDrag = (event) =>
    event.dataTransfer?.types.includes("Files") && (event.preventDefault(), take(event.dataTransfer.files[0]));
  for (const name of /** @type {const} */ (["dragover", "drop"])) addEventListener(name, onDrag, { signal: leaving });

  const examples = Object.entries(EXAMPLES).map(([id, text]) =>
    button(id === "error" || id === "bytes" ? say(`diagnose-${id}`) : text, () => tryOut(text)),
  );
  const content = make(
    "div",
    { className: "diagnose" },
    make("h1", {}, say("diagnose-title")),
    make("label", {}, make("span", {}, say("diagnose-intro")), box),
    make(
      "p",
      { className: "ways" },
      make("label", { className: "opener button" }, chooser, say("diagnose-choose")),
      make("span", {}, say("diagnose-try")),
      ...examples,
    ),
    result,
  );
  if (text) keepText();
  if (text || given.file) run();
  return { content, section: "diagnose" };
}
