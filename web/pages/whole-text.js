// All the text of a diagnosis's chosen reading: to read on the page, and to save as UTF-8.

import { problem } from "./controls.js";
import { button, make } from "./dom.js";
import { saveFile } from "./save-file.js";
import { say } from "./words.js";

/** So many characters are added to the page at once, since a file may have millions. */
const PAGE = 20_000;

/** Controls would be invisible, or would reorder the text around them. @param {string} text */
export const legible = (text) =>
  text.replace(
    /(?![\n\t\r\u200d])[\p{Cc}\p{Cf}\p{Co}]/gu,
    (ch) => `⟦${ch.codePointAt(0)?.toString(16).toUpperCase().padStart(2, "0")}⟧`,
  );

/** `people.csv` is saved as `people-utf-8.csv`, so that it never takes the original's place. @param {string} name */
const savedName = (name) => name.replace(/(\.[^.]*)?$/, (ending) => `-utf-8${ending}`);

/** @param {string} text */
function reader(text) {
  const shown = make("pre", {
    className: "whole",
    dir: "auto",
    tabIndex: 0,
    role: "region",
    ariaLabel: say("diagnose-whole"),
  });
  const more = button(say("diagnose-further"), add);
  let end = 0;
  function add() {
    const start = end;
    // It does not part a surrogate pair.
    end += PAGE + Number(/[\udc00-\udfff]/.test(text.charAt(end + PAGE)));
    shown.append(legible(text.slice(start, end)));
    more.hidden = end >= text.length;
  }
  add();
  return [shown, more];
}

/** @type {(read: () => Promise<string>, isExcerpt: boolean, name?: string) => HTMLElement} */
export function wholeText(read, isExcerpt, name = "text.txt") {
  const below = make("div");
  /** @type {Promise<string> | undefined} */
  let reading;
  let isBusy = false;

  /** @type {(use: (text: string) => Node[]) => () => Promise<void>} */
  const withText = (use) => async () => {
    if (isBusy) return;
    isBusy = true;
    const before = [...below.querySelectorAll(".whole, button")];
    below.append(make("p", { className: "hint" }, say("diagnose-reading")));
    try {
      const made = use(await (reading ??= read()));
      below.replaceChildren(...(made.length ? made : before));
    } catch {
      reading = undefined;
      below.replaceChildren(problem(say("diagnose-failed")));
    }
    isBusy = false;
  };
  /** @param {string} text */
  const save = (text) => (saveFile(savedName(name), new Blob([text], { type: "text/plain;charset=utf-8" })), []);
  const saver = button(say("diagnose-save"), withText(save));
  return make(
    "div",
    {},
    make("p", { className: "ways" }, isExcerpt ? button(say("diagnose-whole"), withText(reader)) : "", saver),
    below,
  );
}
