// Full screen for a classroom, driven by a clicker.

import { addSlides, ownDeck, parseDeck } from "./deck.js";
import { button, make, makePlayer } from "./dom.js";
import { parse } from "./fragment.js";
import { screensOfDeck, screensOfLesson } from "./slides.js";
import { fetchPage, say } from "./words.js";

/** The screen is laid out at this size and then magnified, which keeps the smallest text legible from the back. */
const [WIDTH, HEIGHT] = [800, 450];
const PANES = "program diagram terminal";
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"];

/** @param {Record<string, string>} fields */
async function material({ lesson, deck: shared }) {
  if (lesson) {
    const article = await fetchPage(lesson);
    return { title: article.querySelector("h1")?.textContent ?? "", screens: screensOfLesson(article), exit: `#page=${lesson}`, extras: [] };
  }
  try {
    const deck = shared === undefined ? ownDeck() : parseDeck(shared);
    const copy = () => {
      addSlides(deck.slides, deck.title);
      location.hash = "#page=deck";
    };
    const extras = deck.slides.length ? (shared ? [button(say("present-keep"), copy)] : []) : [make("p", {}, say("present-empty"))];
    return { title: deck.title || say("deck"), screens: screensOfDeck(deck), exit: "#page=deck", extras };
  } catch (problem) {
    const extras = [make("p", { className: "problem", role: "alert" }, Object(problem).message)];
    return { title: say("deck"), screens: [], exit: "#page=deck", extras };
  }
}

const toggleFullScreen = () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => {});

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const { title, screens: rest, exit, extras } = await material(parse(fragment));
  const begin = button(say("present-start"), () => (document.fullscreenElement || toggleFullScreen(), press(1)), { className: "primary" });
  const cover = make("div", { className: "cover" }, make("h2", {}, title), make("p", {}, say("present-keys")), ...(rest.length ? [begin] : []), ...extras);
  const ending = make("div", { className: "cover" }, make("h2", {}, say("present-end")));
  /** @type {import("./slides.js").Screen[]} */
  const screens = [{ title, card: cover }, ...rest, ...(rest.length ? [{ title, card: ending }] : [])];
  const player = makePlayer({ layout: "slide", panes: PANES });
  const [heading, counter, cards] = [make("h1"), make("span"), make("div", { className: "cards", tabIndex: 0, ariaLive: "polite" })];
  let [index, firstStop, queue] = [0, 0, Promise.resolve()];

  /** @type {(to: number, isFromEnd?: boolean) => Promise<void>} */
  async function show(to, isFromEnd = false) {
    const screen = screens[to];
    if (!screen) return;
    index = to;
    heading.textContent = screen.title || title;
    counter.textContent = `${to + 1} / ${screens.length}`;
    [player.hidden, cards.hidden] = ["card" in screen, "link" in screen];
    if ("card" in screen) return cards.replaceChildren(screen.card);
    player.setAttribute("panes", screen.isBrief ? `${PANES} brief` : PANES);
    player.setAttribute("link", screen.link);
    const handle = await player.settled();
    firstStop = handle.stop();
    if (isFromEnd) handle.seek(handle.stops() - 1);
  }

  /** Presses wait their turn, so that none is lost while a trace loads. @param {1 | -1} way */
  function press(way) {
    queue = queue.then(async () => {
      const handle = "link" in screens[index] ? await player.settled() : undefined;
      if (handle && (way > 0 ? handle.stop() + 1 < handle.stops() : handle.stop() > firstStop)) handle.step(way > 0);
      else await show(index + way, way < 0);
    });
  }
  const skip = (/** @type {1 | -1} */ way) => (queue = queue.then(() => show(index + way)));

  const content = make(
    "div",
    { className: "presentation" },
    cards,
    player,
    make(
      "div",
      { className: "bar" },
      heading,
      counter,
      button("←", () => press(-1), { ariaLabel: say("present-back") }),
      button("→", () => press(1), { ariaLabel: say("present-next") }),
      button(say("present-skip"), () => skip(1)),
      button(say("present-full"), toggleFullScreen),
      make("a", { href: exit }, say("present-exit")),
    ),
  );
  const magnify = () => (content.style.zoom = String(Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT))));
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && event.target instanceof HTMLButtonElement)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (FORWARD.includes(key) || BACKWARD.includes(key)) press(FORWARD.includes(key) ? 1 : -1);
    else if (key === "n" || key === "p") skip(key === "n" ? 1 : -1);
    // A clicker's start button sends F5.
    else if (key === "f" || key === "F5") toggleFullScreen();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", onKey, { signal: leaving, capture: true });
  addEventListener("resize", magnify, { signal: leaving });
  leaving.addEventListener("abort", () => document.fullscreenElement && toggleFullScreen());
  player.addEventListener("drawn", () => player.showFocus());
  magnify();
  show(0);
  return { content, section: "teach" };
}
