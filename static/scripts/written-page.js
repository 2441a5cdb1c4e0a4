// A page that the build has written: the front door, a lesson, a handout or the glossary.

import { all, make, playerIn } from "./dom.js";
import { parse } from "./fragment.js";
import { runLesson } from "./lesson.js";
import { progressOf } from "./progress.js";
import { fetchPage, say } from "./words.js";

/** @type {import("./main.js").Open} */
export async function open(fragment) {
  const id = parse(fragment).page;
  const article = await fetchPage(id);
  article.addEventListener("click", (event) => followStepLink(article, event));
  all(article, "[data-print]").forEach((button) => button.addEventListener("click", () => print()));
  all(article, "[data-progress]").forEach(markProgress);
  // The offline copy has no copy of itself beside it.
  if (location.protocol === "file:") all(article, "a[href$='.html']").forEach((link) => link.removeAttribute("href"));
  all(article, "a[href$='.html']").forEach((link) => link.setAttribute("download", ""));
  if (article.dataset.lesson) runLesson(article, article.dataset.lesson);
  return { content: article, section: article.dataset.lesson ? "index" : article.matches(".handout") ? "teach" : id };
}

/** @param {HTMLElement} entry */
function markProgress(entry) {
  const { answers, solved } = progressOf(String(entry.dataset.progress));
  const state = solved ? "finished" : Object.keys(answers).length > 0 && "started";
  if (state) entry.append(make("p", { className: `state ${state}` }, say(`progress-${state}`)));
}

/** A link in the prose moves its player. Opened in a new tab, it is the full player at the same step.
 * @type {(article: HTMLElement, event: MouseEvent) => Promise<void>} */
async function followStepLink(article, event) {
  const link = event.target instanceof Element ? event.target.closest("a[data-player]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const player = playerIn(article, `[data-name="${link.dataset.player}"]`);
  all(article, "a[data-player]").forEach((other) => (other.ariaCurrent = other === link ? "step" : null));
  player?.setAttribute("link", link.hash);
  await player?.settled();
  const caption = player?.shadowRoot?.querySelector(".stage");
  const top = caption?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight * 0.6) player?.scrollIntoView({ block: "start" });
}
