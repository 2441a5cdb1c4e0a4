// The full player, with its state in the address bar.

import { showAddress } from "./address.js";
import { button, make, makePlayer } from "./dom.js";
import { format, withField } from "./fragment.js";
import { language, say } from "./words.js";

const PANES = "examples program settings diagram controls lifetimes terminal grid stack code legend";

/** The last program, so that a visit to another page does not lose it. */
let latest = "";

/** @param {string} fragment */
function linkIn(fragment) {
  const link = withField(withField(fragment, "page"), "lang");
  return link === "#" ? latest : link;
}

/** @type {import("./main.js").Open} */
export function open(fragment, leaving) {
  const player = makePlayer({ link: linkIn(fragment), layout: "full", panes: PANES, editable: "" });
  const [title, actions] = [make("h1", { className: "unseen" }), make("p", { className: "actions" })];
  const openShare = async () => {
    const handle = await player.settled();
    handle.play(false);
    const link = handle.link() ?? withField(fragment, "page");
    await (await import("./share.js")).share(link, handle.program() ?? "", leaving);
  };
  const tool = button("", () => openShare().catch(() => actions.append(make("span", { className: "problem", role: "alert" }, say("share-failed")))), { className: "primary" });
  const draw = () => {
    const added = make("span", { ariaLive: "polite" });
    const add = async () => {
      (await import("./deck.js")).addSlides([{ title: "", question: "", link: latest }]);
      added.replaceChildren(make("a", { href: "#page=deck" }, say("deck-added")));
    };
    const compare = () => (location.hash = format({ page: "compare", left: latest }));
    tool.textContent = say("share");
    title.textContent = say("nav-player");
    actions.replaceChildren(button(say("compare-this"), compare), button(say("deck-add"), add), added);
    player.lang = String(language);
  };
  player.addEventListener("changed", (event) => {
    const link = /** @type {CustomEvent<string | null>} */ (event).detail;
    if (link) showAddress((latest = link));
  });
  player.addEventListener("drawn", (event) => {
    if (/** @type {CustomEvent<{ hasStepped: boolean }>} */ (event).detail.hasStepped) player.showFocus();
  });
  // With nothing else in focus, the keys are the player's.
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isElsewhere = event.target === player || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (!isElsewhere) player.handle?.key(event);
  };
  addEventListener("keydown", onKey, { signal: leaving });
  draw();
  player.start();
  return {
    content: make("div", {}, title, player, actions),
    section: "player",
    tool,
    update(fragment, isNavigation) {
      if (isNavigation) player.setAttribute("link", linkIn(fragment));
      draw();
    },
  };
}
