// All that a program's result depends on besides its text, in words, for whoever is asked to predict it.

import { all, make } from "./dom.js";
import { parse } from "./fragment.js";
import { dataIn, scriptIn, spelled, utf8Text } from "./link-files.js";
import { say } from "./words.js";

/** Of a data file. */
const SHOWN_BYTES = 40;

/** A link need not name the encoding of a file whose own bytes it has. @param {string} link */
function savingOf(link) {
  const [{ saved, bom, eol }, script] = [parse(link), scriptIn(link)];
  const name = saved ?? (script && utf8Text(script) === undefined ? undefined : "utf-8");
  return [
    name ? say("stated-saved", { name }) : say("stated-not-utf-8"),
    bom === "1" && say("stated-bom"),
    eol && say("stated-eol", { name: eol.toUpperCase() }),
  ];
}

/** @param {import("./link-files.js").DataFile} file */
function dataLine({ name, size, start }) {
  const literal = `b'${spelled(start, /[^ -~]|['\\]/g)}'`;
  return make(
    "p",
    {},
    say("stated-data", { name, count: size }),
    make("code", {}, size > start.length ? `${literal}…` : literal),
  );
}

/** `link` is one that a player or the build has written. @type {(link: string, program: string) => HTMLElement} */
export function settingsOf(link, program) {
  const { py, platform, mode, terminal, locale, utf8 } = parse(link);
  const [isScript, isWindows] = [mode === "script", platform === "windows"];
  const output = isWindows && !terminal ? say("stated-console") : say("stated-terminal", { name: terminal ?? "utf-8" });
  // The usual terminal and locale are worth a word only where the program uses them.
  const parts = [
    py && `CPython ${py}`,
    isWindows && "Windows",
    say(isScript ? "stated-script" : "stated-prompt"),
    ...(isScript ? savingOf(link) : []),
    terminal === "pipe" ? say("stated-pipe") : (terminal || /print|stdout/.test(program)) && output,
    (locale || isWindows || program.includes("open")) &&
      say("stated-locale", { name: locale ?? (isWindows ? "cp1252" : "utf-8") }),
    utf8 && say(`stated-utf8-${utf8}`),
  ];
  return make(
    "div",
    { className: "conditions" },
    make("p", {}, parts.filter(Boolean).join(" · ")),
    ...dataIn(link, SHOWN_BYTES).map(dataLine),
  );
}

/** Says how each program that a page lists is run. @param {HTMLElement} article */
export function labelListings(article) {
  for (const listing of all(article, "pre[data-link]"))
    listing.before(settingsOf(String(listing.dataset.link), listing.textContent));
}
