// A lesson's challenge: judges the learner's program, keeps it, and can go back to the start.

import { setDisabled, write } from "./controls.js";
import { all, make, playerIn } from "./dom.js";
import { parse, withField } from "./fragment.js";
import { outOfSight } from "./out-of-sight.js";
import { progressOf, record } from "./progress.js";
import { singleButton } from "./single-click.js";
import { say } from "./words.js";

/** @import { Handle } from "wasm/strscope-player.js" */
/** @import { StrScope } from "./element.js" */

/** @type {(challenge: HTMLElement, lesson: string) => void} */
export function runChallenge(challenge, lesson) {
  const player = playerIn(challenge);
  if (!player) return;
  const start = parse(player.getAttribute("link") ?? "").code;
  player.before(keepTries(player, lesson, start));
  judge(challenge, player, lesson, start);
}

/** Gives the buttons that reset the program, and undo that. @type {(player: StrScope, lesson: string, start: string) => HTMLElement} */
function keepTries(player, lesson, start) {
  const link = player.getAttribute("link") ?? "";
  let program = progressOf(lesson).program ?? start;

  /** @type {(wanted: string, earlier: string[]) => void} */
  function replace(wanted, earlier) {
    program = wanted;
    record(lesson, { program, earlier });
    player.setAttribute("link", withField(link, "code", program));
    drawButtons();
  }
  const reset = singleButton(say("challenge-reset"), () => {
    if (program !== start) replace(start, [...progressOf(lesson).earlier.filter((one) => one !== program), program]);
  });
  const undo = singleButton(say("challenge-undo"), () => {
    const { earlier } = progressOf(lesson);
    const latest = earlier.pop() ?? program;
    // What has been typed since the reset waits its turn, so that undoing loses nothing either.
    replace(latest, program === start || program === latest ? earlier : [program, ...earlier]);
    if (undo.hidden) reset.focus();
  });
  function drawButtons() {
    setDisabled(reset, program === start);
    undo.hidden = progressOf(lesson).earlier.length === 0;
  }

  player.setAttribute("link", withField(link, "code", program));
  /** The text as the player last had it, which is not always as it was stored. @type {string | undefined} */
  let seen;
  player.addEventListener("changed", () => {
    const typed = player.handle?.program() ?? program;
    if (seen !== undefined && typed !== seen) record(lesson, { program: typed });
    program = seen = typed;
    drawButtons();
  });
  drawButtons();
  return make("p", { className: "actions" }, reset, undo);
}

/** @typedef {{ isMet: boolean, fact: string }} Finding */

/** A goal may need a run of its own: with other data, or with a question added. @type {(handle: Handle, goal: string) => Promise<Finding>} */
async function examine(handle, goal) {
  const [program, condition] = handle.trial(goal);
  if (program === undefined || handle.refusal()) return { isMet: false, fact: "" };
  const read = (/** @type {Handle} */ run) => ({
    isMet: !run.refusal() && run.holds(condition),
    fact: run.fact(condition.split(" ")[0]) ?? "",
  });
  return program === handle.program()
    ? read(handle)
    : outOfSight(withField(handle.link() ?? "", "code", program), read);
}

/** @type {(goal: HTMLElement, finding: Finding) => void} */
function showFinding(goal, { isMet, fact }) {
  // A count of steps, or a bare yes or no, would mean nothing to the learner.
  const isTelling = fact && !/^(steps-|\S+\.\w+ )|= (True|False)$/.test(String(goal.dataset.goal));
  goal.className = isMet ? "met" : "";
  write(
    all(goal, ".state")[0],
    isMet ? say("goal-met") : isTelling ? say("goal-now", { value: fact.slice(0, 60) }) : say("goal-open"),
  );
}

/** @type {(challenge: HTMLElement, player: StrScope, lesson: string, start: string) => void} */
function judge(challenge, player, lesson, start) {
  const [[verdict], goals] = [all(challenge, ".verdict"), all(challenge, "[data-goal]")];
  goals.forEach((goal) => goal.append(make("span", { className: "state" })));
  // A player that has been put back at the reader's step stays there.
  let placed = "resumed" in player.dataset ? parse(player.getAttribute("link") ?? "").code : undefined;
  /** @type {string | undefined} */
  let judged;
  player.addEventListener("drawn", async () => {
    const { handle } = player;
    const program = handle?.program();
    // A run that was refused for a failed download may succeed with the same text.
    const subject = JSON.stringify([program, handle?.refusal(), handle?.stops() === 0]);
    if (!handle || subject === judged) return;
    judged = subject;
    // The last step shows what the program has come to, unless the lesson names a better one.
    if (program !== placed && !("stays" in player.dataset)) handle.seek(handle.stops());
    placed = program;
    const error = handle.fact("error") && `${handle.fact("error")}: ${handle.fact("message")}`;
    // The build has judged the starting program, so that it needs no engine.
    const findingFor = async (/** @type {HTMLElement} */ { dataset: { goal = "", isMet, fact = "" } }) =>
      program === start ? { isMet: isMet === "true", fact } : examine(handle, goal);
    const findings = await Promise.all(goals.map(findingFor));
    if (subject !== judged) return;
    findings.forEach((finding, index) => showFinding(goals[index], finding));
    const isSolved = findings.every(({ isMet }) => isMet);
    challenge.classList.toggle("solved", isSolved);
    write(verdict, isSolved ? say("challenge-solved") : error || say("challenge-open"));
    if (isSolved && !progressOf(lesson).solved) record(lesson, { solved: true });
  });
}
