// Turns a lesson or a deck into screens for a projector. A trace always follows a card that shows its program.

import { problem } from "./controls.js";
import { all, make, makePlayer, playerIn } from "./dom.js";
import { parse, withField } from "./fragment.js";
import { withFiles } from "./kept-files.js";
import { scriptIn, spelled } from "./link-files.js";
import { requestIn } from "./own-programs.js";
import { labelListings, settingsOf } from "./settings.js";
import { say } from "./words.js";

/** @import { StrScope } from "./element.js" */

/**
 * A screen with a card is one press of the clicker. One without shows its player, and takes a press for each step.
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => HTMLElement} [card]
 * @property {StrScope} [player] Behind a card it is hidden, and can be asked about its program.
 */

const PANES = "program diagram terminal";

/** @type {(link: string, isBrief?: boolean) => StrScope} */
const slidePlayer = (link, isBrief = false) =>
  makePlayer({ link, layout: "slide", panes: isBrief ? `${PANES} brief` : PANES });

/** @type {(question: string, ...program: HTMLElement[]) => HTMLElement} */
const pause = (question, ...program) =>
  make(
    "div",
    { className: "pause" },
    make("p", { className: "kicker" }, say("predict")),
    ...program,
    make("p", {}, question || say("present-question")),
  );

/** @param {string} text */
const listing = (text) => make("pre", {}, make("code", {}, text));

/** Only the player knows how a file's bytes are read, and what a link leaves unsaid. @param {StrScope} player */
async function programIn(player) {
  const handle = await player.settled();
  const [link, text] = [handle.link(), handle.listing() ?? ""];
  if (link === undefined) {
    const lacksFiles = "kept" in parse(player.getAttribute("link") ?? "");
    return [problem(say(lacksFiles ? "present-files-missing" : "present-damaged")), listing(text)];
  }
  const [{ saved, code }, script, hasStrayBytes] = [parse(link), scriptIn(link), text !== handle.program()];
  // In an unknown encoding, the bytes that happen to be UTF-8 would show as characters that nobody wrote.
  const isUnread = script && code === undefined && (!text || (hasStrayBytes && !saved));
  const shown = isUnread ? spelled(script, /[^\t\n\r -~]/g).replace(/\r\n?/g, "\n") : text;
  const note = shown === handle.program() ? [] : [make("p", { className: "conditions" }, say("present-bytes"))];
  return [settingsOf(await withFiles(link), shown), listing(shown), ...note];
}

/** @type {(slide: import("./deck.js").Slide) => Promise<Screen[]>} */
async function screensOfSlide({ title, question, link }) {
  const player = slidePlayer(await withFiles(link));
  const card = () => {
    const program = make("div", {}, say("present-loading"));
    programIn(player).then((parts) => program.replaceChildren(...parts));
    return pause(question, program);
  };
  return [
    { title, card, player },
    { title, player },
  ];
}

/** @param {import("./deck.js").Deck} deck */
export const screensOfDeck = async ({ slides }) => (await Promise.all(slides.map(screensOfSlide))).flat();

/** A question, and then its answer. @param {HTMLElement} question */
function cardsOf(question) {
  all(question, "button").forEach((choice) =>
    choice.replaceWith(make("span", { className: "label" }, ...choice.childNodes)),
  );
  const answered = /** @type {HTMLElement} */ (question.cloneNode(true));
  answered.classList.add("answered");
  return [question, answered];
}

/** @param {HTMLElement} article @returns {Screen[]} */
export function screensOfLesson(article) {
  labelListings(article);
  /** The request whose program is on the latest screen, if that is a question. @type {string | undefined} */
  let asked;
  return all(article, ":scope > section").flatMap((section) => {
    const title = section.querySelector("h1, h2")?.textContent ?? "";
    const screenOf = (/** @type {HTMLElement} */ card) => /** @type {Screen} */ ({ title, card: () => card });
    const [[question], figure] = [all(section, ".question"), playerIn(section)];
    if (question) {
      asked = requestIn(all(question, "pre[data-link]").at(-1)?.dataset.link ?? "");
      return cardsOf(question).map(screenOf);
    }
    if (!figure) return [];
    const link = figure.getAttribute("link") ?? "";
    const program = [settingsOf(link, figure.textContent), listing(figure.textContent)];
    const isShown = asked === requestIn(link);
    asked = undefined;
    if (section.querySelector(".challenge")) {
      const card = make(
        "div",
        { className: "pause" },
        ...all(section, ".prose > p").slice(0, 1),
        make("div", {}, ...program),
        ...all(section, ".goals ul"),
      );
      all(card, "button, a").forEach((control) => control.replaceWith(...control.childNodes));
      return [screenOf(card)];
    }
    // On a page, Lines opens at the line that the prose is about. A class has no prose, and watches every line.
    const opening = parse(link).detail === "lines" ? withField(link, "at") : link;
    const trace = { title, player: slidePlayer(opening, figure.matches("[panes~=brief]")) };
    return isShown ? [trace] : [screenOf(pause("", make("div", {}, ...program))), trace];
  });
}
