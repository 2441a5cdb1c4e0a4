// A lesson's questions, which hold back what follows them, and its challenge.

import { all, button, make, playerIn } from "./dom.js";
import { withField } from "./fragment.js";
import { progressOf, record } from "./progress.js";
import { say } from "./words.js";

/** @type {(article: HTMLElement, lesson: string) => void} */
export function runLesson(article, lesson) {
  const parts = all(article, ":scope > section, :scope > nav");
  let isAllShown = false;
  const showAll = () => {
    const next = parts.find((part) => part.hidden);
    isAllShown = true;
    reveal();
    next?.setAttribute("tabindex", "-1");
    next?.focus();
  };
  const gate = make("p", { className: "gate" }, say("gate"), " ", button(say("gate-skip"), showAll));
  const reveal = () => {
    const open = isAllShown ? -1 : parts.findIndex((part) => part.querySelector(".question:not(.answered)"));
    parts.forEach((part, index) => (part.hidden = open >= 0 && index > open));
    if (open < 0) gate.remove();
    else parts[open].after(gate);
  };
  const again = () => {
    record(lesson, { answers: {} });
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  all(article, ".question").forEach((question, index) => runQuestion(question, lesson, index, reveal));
  all(article, ".challenge").forEach((challenge) => runChallenge(challenge, lesson));
  article.querySelector(".onward")?.append(button(say("lesson-again"), again, { className: "plain" }));
  reveal();
}

/** @type {(question: HTMLElement, lesson: string, index: number, onAnswer: () => void) => void} */
function runQuestion(question, lesson, index, onAnswer) {
  const choices = all(question, ".choices > li");
  const mark = (/** @type {HTMLElement} */ choice) => {
    question.classList.add("answered");
    choice.classList.add("chosen");
    choice.querySelector("button")?.append(make("span", { className: "yours" }, say("choice-yours")));
    all(question, ".choices > li > button").forEach((one) => (one.ariaDisabled = "true"));
  };
  const earlier = choices.find((_, number) => number === progressOf(lesson).answers[index]);
  if (earlier) mark(earlier);
  for (const [number, choice] of choices.entries()) {
    choice.querySelector("button")?.addEventListener("click", () => {
      if (question.matches(".answered")) return;
      mark(choice);
      record(lesson, { answers: { ...progressOf(lesson).answers, [index]: number } });
      onAnswer();
      all(choice, ".explanation")[0].focus();
    });
  }
}

/** @type {(challenge: HTMLElement, lesson: string) => void} */
function runChallenge(challenge, lesson) {
  const [player, [verdict]] = [playerIn(challenge), all(challenge, ".verdict")];
  if (!player) return;
  const goals = all(challenge, "[data-goal]").map((item) => {
    const state = item.appendChild(make("span", { className: "state" }));
    return { item, state, condition: String(item.dataset.goal) };
  });
  const { program } = progressOf(lesson);
  /** @type {string | undefined} */
  let judged;
  /** @type {string | undefined} */
  let kept;
  if (program !== undefined) player.setAttribute("link", withField(player.getAttribute("link") ?? "", "code", program));
  /** Rewriting a live region with the same words would have them read out again. */
  const write = (/** @type {HTMLElement} */ element, /** @type {string} */ text) => element.textContent !== text && (element.textContent = text);
  player.addEventListener("changed", () => {
    const typed = player.handle?.program();
    if (kept !== undefined && typed !== kept) record(lesson, { program: typed });
    kept = typed;
  });
  player.addEventListener("drawn", () => {
    const { handle } = player;
    if (!handle) return;
    const met = goals.filter(({ item, state, condition }) => {
      const isMet = !handle.refusal() && handle.holds(condition);
      // A count of steps would mean nothing to the learner.
      const now = condition.includes("steps-") ? "" : handle.fact(condition.split(" ")[0]);
      item.className = isMet ? "met" : "";
      write(state, isMet ? say("goal-met") : now ? say("goal-now", { value: now.slice(0, 60) }) : say("goal-open"));
      return isMet;
    });
    const isSolved = met.length === goals.length;
    challenge.classList.toggle("solved", isSolved);
    const error = handle.fact("error") && `${handle.fact("error")}: ${handle.fact("message")}`;
    write(verdict, isSolved ? say("challenge-solved") : error || say("challenge-open"));
    if (handle.program() !== judged) {
      judged = handle.program();
      // The last step shows the blocks that are left, which is the result only in a lesson about memory.
      if (!player.getAttribute("panes")?.includes("brief")) handle.seek(handle.stops());
    }
    if (isSolved && !progressOf(lesson).solved) record(lesson, { solved: true });
  });
}
