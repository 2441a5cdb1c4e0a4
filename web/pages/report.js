// Shows a diagnosis: the cause, the fix, the readings, and a player for the chosen one.

import { copyBox } from "./controls.js";
import { button, make, makePlayer } from "./dom.js";
import { legible, wholeText } from "./whole-text.js";
import { say } from "./words.js";

/** @import { Diagnosis, Finding, Rich } from "./diagnosis.js" */

/** Past this many, a list's other entries are folded away. */
const UNFOLDED = 4;

/** @param {Rich} message */
const rich = (message) => message.map(([text, style]) => (style === "plain" ? text : make(style, {}, text)));

/**
 * @typedef {object} Subject What has been diagnosed.
 * @property {string} [title]
 * @property {string} [name] A file's name.
 * @property {(finding: number) => Promise<string>} read Gives all the text of a finding.
 */

/** @param {string | undefined} fix */
function fixBox(fix) {
  const [field, box] = copyBox(say("diagnose-fix"), fix?.split("\n").length ?? 1);
  box.value = fix ?? "";
  return fix ? field : "";
}

/** @type {(diagnosis: Diagnosis, subject: Subject) => HTMLElement[]} */
export function report({ kind, headline, notes, fix, findings }, { title, name, read }) {
  const stage = make("div", { className: "stage" });
  const remedy = make("div", {}, fixBox(fix));
  /** @type {HTMLButtonElement[]} */
  const choices = [];

  /** @type {(choice: HTMLButtonElement, finding: Finding) => void} */
  function trace(choice, { label, text, link }) {
    choices.forEach((other) => other.setAttribute("aria-pressed", String(other === choice)));
    if (!link) return stage.replaceChildren();
    const player = makePlayer({
      link,
      panes: `program diagram controls terminal ${text === undefined ? "brief" : ""}`,
    });
    stage.replaceChildren(make("h2", {}, ...rich(label)), player, make("a", { href: link }, say("open-in-player")));
    player.start();
  }

  /** @type {(finding: Finding, fix: string | undefined) => void} */
  function offer(finding, fix) {
    const { text, is_excerpt } = finding;
    if (text === undefined) return;
    const whole = async () => (is_excerpt ? read(findings.indexOf(finding)) : text);
    remedy.replaceChildren(fixBox(fix), wholeText(whole, is_excerpt, name));
  }

  /** @param {Finding} finding */
  function entry(finding) {
    function choose() {
      trace(choice, finding);
      offer(finding, finding.fix);
      (finding.is_failure ? stage : remedy).scrollIntoView({ block: "nearest" });
    }
    const verb = finding.is_failure ? "diagnose-jump" : finding.link ? "diagnose-trace" : "diagnose-choose-reading";
    const choice = button(say(verb), choose, { ariaPressed: "false" });
    // A text that is healthy as it is has no reading to start from.
    if (choices.push(choice) === 1 && (kind !== "healthy" || fix)) {
      trace(choice, finding);
      offer(finding, fix);
    }
    const text = finding.text === undefined ? "" : make("pre", { dir: "auto" }, legible(finding.text));
    return make("li", {}, make("div", {}, text, make("p", {}, ...rich(finding.label))), choice);
  }

  /** @type {(title: string, listed: Finding[]) => HTMLElement[]} */
  function list(title, listed) {
    const entries = listed.map(entry);
    // A lone program needs no list: its player is there.
    if (listed.every((finding) => finding.text === undefined && !finding.is_failure)) return [];
    const more = make("summary", {}, say("diagnose-more", { count: entries.length - UNFOLDED }));
    const rest =
      entries.length > UNFOLDED ? [make("details", {}, more, make("ul", {}, ...entries.slice(UNFOLDED)))] : [];
    return [make("h2", {}, say(title)), make("ul", {}, ...entries.slice(0, UNFOLDED)), ...rest];
  }

  const account = make(
    "div",
    {},
    title ? make("p", { className: "hint" }, title) : "",
    make("p", { className: kind === "refused" ? "problem" : "conclusion", role: "alert" }, ...rich(headline)),
    ...notes.map((note) => make("p", {}, ...rich(note))),
    remedy,
    ...list(
      kind === "bytes" ? "diagnose-accepted" : "diagnose-readings",
      findings.filter((finding) => !finding.is_failure),
    ),
    ...list(
      "diagnose-rejected",
      findings.filter((finding) => finding.is_failure),
    ),
  );
  return [account, stage];
}
