// Turns a lesson or a deck into screens for a projector.

import { all, make, playerIn } from "./dom.js";
import { parse } from "./fragment.js";
import { say } from "./words.js";

/**
 * A card is one press of the clicker. A link is a trace, and takes a press for each step.
 * @typedef {{ title: string, card: HTMLElement } | { title: string, link: string, isBrief?: boolean }} Screen
 */

/** @type {(title: string, question: string, link: string) => Screen} */
function pause(title, question, link) {
  const { code, file, py } = parse(link);
  const parts = [
    make("p", { className: "kicker" }, say("predict") + (py ? ` · CPython ${py}` : "")),
    make("pre", {}, make("code", {}, code ?? file ?? "")),
    make("p", {}, question || say("present-question")),
  ];
  return { title, card: make("div", { className: "pause" }, ...parts) };
}

/** @type {(deck: import("./deck.js").Deck) => Screen[]} */
export const screensOfDeck = ({ slides }) => slides.flatMap(({ title, question, link }) => [pause(title, question, link), { title, link }]);

/** @param {HTMLElement} article @returns {Screen[]} */
export function screensOfLesson(article) {
  let hasPredicted = false;
  return all(article, ":scope > section").flatMap((section) => {
    const title = section.querySelector("h1, h2")?.textContent ?? "";
    const [[question], player] = [all(section, ".question"), playerIn(section)];
    if (question) {
      hasPredicted = true;
      all(question, "button").forEach((choice) => choice.replaceWith(make("span", { className: "label" }, ...choice.childNodes)));
      const answered = /** @type {HTMLElement} */ (question.cloneNode(true));
      answered.classList.add("answered");
      return [question, answered].map((card) => ({ title, card }));
    }
    if (!player) return [];
    if (section.querySelector(".challenge")) {
      const card = make("div", { className: "pause" }, ...all(section, ".prose > p").slice(0, 1), make("pre", {}, player.textContent));
      all(card, "button, a").forEach((link) => link.replaceWith(...link.childNodes));
      return [{ title, card }];
    }
    const link = player.getAttribute("link") ?? "";
    const screens = [...(hasPredicted ? [] : [pause(title, "", link)]), { title, link, isBrief: player.matches("[panes~=brief]") }];
    hasPredicted = false;
    return screens;
  });
}
