// Has the real player draw the front door's figure, and writes down its markup. `pages/poster.js` shows that.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkOf, panesOf } from "../../pages/attributes.js";
import { LANGUAGES } from "../../pages/words.js";
import { figure, folder, instantiate, playersIn, settle, text } from "./stand.js";

/** The least and the most that the figure measures, and its lesser height. */
const [NARROWEST, WIDEST, HEIGHT] = [270, 1040, 340];
const WIDTH_STEP = 5;

const [{ Handle }] = await instantiate("player", "strscope-player_bg.wasm");

/** @param {string} language @returns {Promise<import("../../pages/poster.js").Poster>} */
async function posterIn(language) {
  const [[element], root] = [playersIn(`page-${language}-index.txt`), document.createElement("div")];
  /** @type {import("wasm/strscope-player.js").Host} */
  const host = {
    load: (name, _, done) => void setTimeout(() => done(text(name))),
    ask: (number, _, file) => Boolean(setTimeout(() => handle.hear(number, readFileSync(join(folder, file)), 0))),
    cancel() {},
    changed() {},
  };
  /** @type {import("wasm/strscope-player.js").Handle} */
  const handle = new Handle(root, linkOf(element), language, panesOf(element), host, false);
  const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));
  /** @type {Map<string, [number, string]>} */
  const diagrams = new Map();
  for (let width = NARROWEST; width <= WIDEST; width += WIDTH_STEP) {
    figure.size = [width, HEIGHT];
    handle.measure();
    await settle(handle);
    const { innerHTML, outerHTML } = find("figure svg");
    if (!diagrams.has(innerHTML)) diagrams.set(innerHTML, [width, outerHTML]);
  }
  find("figure").replaceChildren();
  find("figure").setAttribute("aria-busy", "true");
  // Markup has only the values that are attributes.
  find("[type=range]").setAttribute("value", find("[type=range]").value);
  root.querySelectorAll("button, input, textarea").forEach((control) => control.setAttribute("disabled", ""));
  return { player: root.innerHTML, diagrams: [...diagrams.values()] };
}

for (const language of Object.keys(LANGUAGES))
  writeFileSync(join(folder, `poster-${language}.json`), JSON.stringify(await posterIn(language)));
process.exit();
