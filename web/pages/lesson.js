// A lesson's questions, which hold back what follows them, and the links that move its players.

import { adoptStyles } from "./assets.js";
import { runChallenge } from "./challenge.js";
import { setDisabled } from "./controls.js";
import { explainTerms } from "./definitions.js";
import { all, make, playerIn } from "./dom.js";
import { parse } from "./fragment.js";
import { keepFigures, placeIn, recordPlace } from "./lesson-place.js";
import { progressOf, record } from "./progress.js";
import { labelListings } from "./settings.js";
import { singleButton, singleClick } from "./single-click.js";
import { say } from "./words.js";

const styles = adoptStyles("exercises.css");

/** @type {(article: HTMLElement, lesson: string, leaving: AbortSignal) => Promise<void>} */
export async function runLesson(article, lesson, leaving) {
  await styles();
  const [parts, questions] = [all(article, ":scope > section, :scope > nav"), all(article, ".question")];
  const skip = () => {
    const next = parts.find((part) => part.hidden);
    recordPlace(lesson, { isSkipped: true });
    reveal();
    next?.setAttribute("tabindex", "-1");
    next?.focus();
  };
  const gate = make("p", { className: "gate" }, say("gate"), " ", singleButton(say("gate-skip"), skip));
  const reveal = () => {
    const open = placeIn(lesson).isSkipped
      ? -1
      : parts.findIndex((part) => part.querySelector(".question:not(.answered)"));
    parts.forEach((part, index) => (part.hidden = open >= 0 && index > open));
    if (open < 0) gate.remove();
    else parts[open].after(gate);
  };
  const again = () => {
    record(lesson, { answers: {} });
    recordPlace(lesson, { isSkipped: false });
    questions.forEach((question) => mark(question, undefined));
    reveal();
    all(questions[0], ".choices button")[0].focus();
  };
  questions.forEach((question, index) => runQuestion(question, lesson, index, reveal));
  keepFigures(article, lesson, leaving);
  all(article, "[data-room]").forEach(trimStage);
  all(article, ".challenge").forEach((challenge) => runChallenge(challenge, lesson));
  labelListings(article);
  explainTerms(article);
  article.addEventListener("click", (event) => followStepLink(article, event));
  article.querySelector(".onward")?.append(singleButton(say("lesson-again"), again, { className: "plain" }));
  reveal();
}

/** The build has found how much room a figure needs, for as long as it stays in Lines. @param {HTMLElement} player */
function trimStage(player) {
  const follow = (/** @type {string | null} */ link) =>
    player.style.setProperty("--lines-room", parse(link ?? "").detail === "lines" ? `${player.dataset.room}px` : "");
  follow(player.getAttribute("link"));
  player.addEventListener("changed", (event) => follow(/** @type {CustomEvent<string | null>} */ (event).detail));
}

/** Shows a question as answered, or as open if nothing is chosen. @type {(question: HTMLElement, chosen: HTMLElement | undefined) => void} */
function mark(question, chosen) {
  question.classList.toggle("answered", chosen !== undefined);
  question.querySelector(".yours")?.remove();
  chosen?.querySelector("button")?.append(make("span", { className: "yours" }, say("choice-yours")));
  all(question, ".choices > li").forEach((choice) => choice.classList.toggle("chosen", choice === chosen));
  all(question, ".choices > li > button").forEach((button) => setDisabled(button, chosen !== undefined));
}

/** @type {(question: HTMLElement, lesson: string, index: number, onAnswer: () => void) => void} */
function runQuestion(question, lesson, index, onAnswer) {
  const choices = all(question, ".choices > li");
  const earlier = progressOf(lesson).answers[index];
  mark(
    question,
    choices.find((_, number) => number === earlier),
  );
  for (const [number, choice] of choices.entries()) {
    const answer = () => {
      if (question.matches(".answered")) return;
      mark(question, choice);
      record(lesson, { answers: { ...progressOf(lesson).answers, [index]: number } });
      onAnswer();
      all(choice, ".explanation")[0].focus();
    };
    choice.querySelector("button")?.addEventListener("click", singleClick(answer));
  }
}

/** A link in the prose moves its player. Opened in a new tab, it is the full player at the same step.
 * @type {(article: HTMLElement, event: MouseEvent) => Promise<void>} */
async function followStepLink(article, event) {
  const link = event.target instanceof Element ? event.target.closest("a[data-player]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const player = playerIn(article, `[data-name="${link.dataset.player}"]`);
  all(article, "a[data-player]").forEach((other) =>
    other.setAttribute("aria-current", other === link ? "step" : "false"),
  );
  player?.setAttribute("link", link.hash);
  await player?.settled();
  player?.shadowRoot?.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
}
