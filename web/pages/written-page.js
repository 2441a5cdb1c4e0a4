// A page that the build has written: the front door, a lesson, a handout or the glossary.

import { afterPaint } from "./after-paint.js";
import { expectReplies } from "./answers.js";
import { adoptPageStyles } from "./assets.js";
import { all, make, playerIn } from "./dom.js";
import { parse, withField } from "./fragment.js";
import { findPoster } from "./poster.js";
import { progressOf } from "./progress.js";
import { isWhole } from "./runtime.js";
import { recallInTab, rememberInTab } from "./tab-storage.js";
import { fetchPage, say } from "./words.js";

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const id = parse(fragment).page;
  const [article] = await Promise.all([fetchPage(id), adoptPageStyles()]);
  // The first figure's trace can load while its player does.
  all(article, "[data-replies]").slice(0, 1).forEach(expectReplies);
  const onShown = id === "index" ? await openDoor(article) : undefined;
  all(article, "[data-progress]").forEach(markProgress);
  // The offline copy has no copy of itself beside it.
  if (location.protocol === "file:") all(article, "a[href$='.html']").forEach((link) => link.removeAttribute("href"));
  all(article, "a[href$='.html']").forEach((link) => link.setAttribute("download", ""));
  if (article.dataset.lesson) await (await import("./lesson.js")).runLesson(article, article.dataset.lesson, leaving);
  if (article.matches(".handout")) await (await import("./handout.js")).prepareHandout(article);
  const section = article.dataset.lesson ? "index" : article.matches(".handout") ? "teach" : id;
  return { content: article, section, onShown };
}

/** Gives what shows its figure at once. Behind a poster, the player starts a frame later, as any does. @param {HTMLElement} article */
async function openDoor(article) {
  const player = /** @type {import("./element.js").StrScope} */ (playerIn(article));
  const isAsBuilt = keepTyping(article);
  const showPoster = isAsBuilt && !isWhole() && (await findPoster());
  if (!showPoster) return () => player.start();
  return () => {
    article.classList.add("opening");
    showPoster(player);
    afterPaint(() => article.classList.remove("opening"));
  };
}

/**
 * What is typed at the front door outlasts Back and a reload, and goes along to the full player.
 * @param {HTMLElement} article
 * @returns Whether the program is still the one that the build has drawn.
 */
function keepTyping(article) {
  const [player, away] = all(article, "str-scope, .away");
  const [link, typed] = [player.getAttribute("link") ?? "", recallInTab("door")];
  if (typeof typed === "string") player.setAttribute("link", withField(link, "code", typed));
  player.addEventListener("changed", (event) => {
    const latest = /** @type {CustomEvent<string | null>} */ (event).detail;
    if (!latest) return;
    away.setAttribute("href", latest);
    rememberInTab("door", parse(latest).code);
  });
  return typeof typed !== "string" || typed === parse(link).code;
}

/** @param {HTMLElement} entry */
function markProgress(entry) {
  const { answers, solved } = progressOf(String(entry.dataset.progress));
  const state = solved ? "finished" : Object.keys(answers).length > 0 && "started";
  if (state) entry.append(make("p", { className: `state ${state}` }, say(`progress-${state}`)));
}
