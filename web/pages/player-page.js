// The full player, with its state in the address bar.

import { showAddress } from "./address.js";
import { download } from "./assets.js";
import { make, makePlayer } from "./dom.js";
import { format, parse, withField } from "./fragment.js";
import { withFiles } from "./kept-files.js";
import { keepWork, latestLink, ownProgramFor, ownPrograms, requestIn } from "./own-programs.js";
import { singleButton } from "./single-click.js";
import { addToolWords, language, say } from "./words.js";

/** @import { StrScope } from "./element.js" */

const PANES = "examples program settings diagram controls terminal grid stack code legend";
const VEILED_MILLISECONDS = 250;

/** The player's link with its step, which the stored one does not follow. */
let shown = "";

/** A module that is loaded on a click, once its words have come too. @template T @param {Promise<T>} loading */
const withWords = async (loading) => (await Promise.all([download(loading), addToolWords()]))[0];

/** A fragment that names no program asks for the last one. @param {string} fragment */
function linkIn(fragment) {
  const link = withField(withField(fragment, "page"), "lang");
  if (link !== "#") return link;
  return requestIn(shown) === requestIn(latestLink()) ? withField(shown, "lang") : latestLink();
}

/** What each player's menu has. Telling it again would draw it again, twice for each keystroke. @type {WeakMap<object, string>} */
const listed = new WeakMap();

/** @type {(player: StrScope, openLink: (link: string) => void) => void} */
function listOwnPrograms({ handle }, openLink) {
  if (!handle) return;
  const current = ownProgramFor(handle.link() ?? "");
  const [others, leadsBack] = [ownPrograms().filter((one) => one.link !== current?.link), !current?.typed];
  const menu = JSON.stringify([others, leadsBack]);
  if (listed.get(handle) === menu) return;
  listed.set(handle, menu);
  handle.list_own(
    others.map((one) => one.title),
    leadsBack,
    (index) => openLink(others[index].link),
  );
}

/** Keys are the player's unless something that takes keys has the focus. @param {KeyboardEvent} event */
function isForPlayer({ target, key }) {
  const takers = `str-scope, dialog, input, textarea, select${key === " " ? ", button" : ""}`;
  return !document.querySelector("dialog[open]") && !(target instanceof Element && target.closest(takers));
}

/** A link's page comes with its diagram, if that is quick. Painting it in pieces would only hold that up. @param {StrScope} player */
function veilUntilDrawn({ shadowRoot }) {
  const due = performance.now() + VEILED_MILLISECONDS;
  const look = () => {
    const isWaiting = !shadowRoot?.querySelector("figure svg, [role=alert]") && performance.now() < due;
    if (document.body.classList.toggle("veiled", isWaiting)) requestAnimationFrame(look);
  };
  look();
}

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const opening = linkIn(fragment);
  const player = makePlayer({ link: await withFiles(opening), layout: "full", panes: PANES, editable: "" });
  const [title, actions] = [make("h1", { className: "unseen" }), make("p", { className: "actions" })];
  const cost = make("div");
  const openLink = async (/** @type {string} */ link) => player.setAttribute("link", await withFiles(link));
  const currentLink = () => player.handle?.link() ?? opening;
  const openShare = async () => {
    const handle = await player.settled();
    handle.play(false);
    await (await withWords(import("./share.js"))).share(currentLink(), handle.listing() ?? "", leaving);
  };
  const problem = (/** @type {string} */ key) => make("span", { className: "problem", role: "alert" }, say(key));
  const tool = singleButton("", () => openShare().catch(() => actions.append(problem("share-failed"))), {
    className: "primary",
  });
  const draw = () => {
    const added = make("span", { ariaLive: "polite" });
    const add = async () => {
      const link = withField(currentLink(), "lang");
      const isStored = (await withWords(import("./deck.js"))).addSlides([{ title: "", question: "", link }]);
      const warning = !isStored ? "deck-unsaved" : "kept" in parse(link) && "deck-file-left-out";
      added.replaceChildren(
        make("a", { href: "#page=deck" }, say("deck-added")),
        ...(warning ? [problem(warning)] : []),
      );
    };
    const compare = () => (location.hash = format({ page: "compare", left: withField(currentLink(), "lang") }));
    tool.textContent = say("share");
    title.textContent = say("nav-player");
    const showCost = async () => (await withWords(import("./cost.js"))).showCost(player, cost);
    actions.replaceChildren(
      singleButton(say("cost-show"), () => showCost().catch(() => actions.append(problem("share-failed")))),
      singleButton(say("compare-this"), compare),
      singleButton(say("deck-add"), add),
      added,
    );
    if (cost.firstChild) showCost();
    player.lang = String(language);
  };
  keepWork(player, { onKept: () => listOwnPrograms(player, openLink) });
  addEventListener("storage", () => listOwnPrograms(player, openLink), { signal: leaving });
  player.addEventListener("changed", (event) => {
    const link = /** @type {CustomEvent<string | null>} */ (event).detail;
    if (link) showAddress((shown = link));
  });
  addEventListener("keydown", (event) => isForPlayer(event) && player.takeKey(event), { signal: leaving });
  draw();
  player.start();
  if (!document.documentElement.dataset.page) veilUntilDrawn(player);
  return {
    content: make("div", {}, title, player, actions, cost),
    section: "player",
    tool,
    update(fragment, isNavigation) {
      if (isNavigation) openLink(linkIn(fragment));
      draw();
    },
  };
}
