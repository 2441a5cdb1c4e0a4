// Full screen for a classroom, driven by a clicker. The address holds the screen and the step.

import { showAddress } from "./address.js";
import { adoptPageStyles, adoptStyles } from "./assets.js";
import { problem } from "./controls.js";
import { addSlides, ownDeck, parseDeck, store } from "./deck.js";
import { button, make } from "./dom.js";
import { parse, withField } from "./fragment.js";
import { canFillScreen, fillScreen, toggleFullScreen } from "./full-screen.js";
import { singleButton } from "./single-click.js";
import { screensOfDeck, screensOfLesson } from "./slides.js";
import { Slideshow } from "./slideshow.js";
import { fetchPage, say } from "./words.js";

/** The screen is laid out at this size and then magnified, which keeps the smallest text legible from the back. */
const [WIDTH, HEIGHT] = [800, 450];
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"];

const styles = [adoptPageStyles, ...["exercises.css", "present.css"].map(adoptStyles)];

/** What the cover says or offers about a deck. @type {(deck: import("./deck.js").Deck, isShared: boolean) => HTMLElement[]} */
function extrasFor({ slides, title }, isShared) {
  const unread = isShared ? undefined : store.unread();
  if (unread) return [problem(say("deck-unread", { cause: unread.cause }))];
  if (slides.length === 0) return [make("p", {}, say("present-empty"))];
  const copy = () => {
    addSlides(slides, title);
    location.hash = "#page=deck";
  };
  return isShared ? [singleButton(say("present-keep"), copy)] : [];
}

/** @param {Record<string, string>} fields */
async function material({ lesson, deck: shared }) {
  if (lesson) {
    const article = await fetchPage(lesson);
    return {
      title: article.querySelector("h1")?.textContent ?? "",
      screens: screensOfLesson(article),
      exit: `#page=${lesson}`,
      extras: [],
    };
  }
  try {
    const deck = shared === undefined ? ownDeck() : parseDeck(shared);
    return {
      title: deck.title || say("deck"),
      screens: await screensOfDeck(deck),
      exit: "#page=deck",
      extras: extrasFor(deck, shared !== undefined),
    };
  } catch (cause) {
    return { title: say("deck"), screens: [], exit: "#page=deck", extras: [problem(Object(cause).message)] };
  }
}

/** @type {(show: Slideshow, event: KeyboardEvent) => void} */
function takeKey(show, event) {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    (event.key === " " && event.target instanceof HTMLButtonElement)
  )
    return;
  // The cells of a diagram have their own use for the arrows.
  if (event.key.startsWith("Arrow") && Object(event.composedPath()[0]).matches?.("[role=listbox]")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (FORWARD.includes(key) || BACKWARD.includes(key)) show.press(FORWARD.includes(key) ? 1 : -1);
  else if (key === "n" || key === "p") show.skip(key === "n" ? 1 : -1);
  // A clicker's start button sends F5.
  else if (key === "f" || key === "F5") toggleFullScreen();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** The address counts from 1. @param {string | undefined} field */
const indexIn = (field) => Math.max(0, (parseInt(field ?? "") || 1) - 1);

/** @type {import("./main.js").Open} */
export async function open(fragment, leaving) {
  const fields = parse(fragment);
  const [{ title, screens: rest, exit, extras }] = await Promise.all([
    material(fields),
    ...styles.map((adopt) => adopt()),
  ]);
  const start = () => {
    fillScreen(true);
    show.goTo(1);
  };
  const begin = singleButton(say(canFillScreen() ? "present-start" : "present-start-plain"), start, {
    className: "primary",
  });
  const keys = make("p", {}, say("present-keys"), canFillScreen() ? say("present-keys-full") : "");
  const cover = make("div", { className: "cover" }, make("h2", {}, title), keys, rest.length ? begin : "", ...extras);
  const ending = make("div", { className: "cover" }, make("h2", {}, say("present-end")));
  /** @type {import("./slides.js").Screen[]} */
  const screens = [{ title, card: () => cover }, ...rest, ...(rest.length ? [{ title, card: () => ending }] : [])];
  const [heading, counter] = [make("h1"), make("span")];
  const show = new Slideshow(screens, (index, stop) => {
    heading.textContent = screens[index].title || title;
    counter.textContent = `${index + 1} / ${screens.length}`;
    const address = withField(fragment, "screen", index > 0 ? String(index + 1) : undefined);
    if (content.isConnected) showAddress(withField(address, "step", stop ? String(stop + 1) : undefined));
  });

  const bar = make(
    "div",
    { className: "bar" },
    heading,
    counter,
    button("←", () => show.press(-1), { ariaLabel: say("present-back") }),
    button("→", () => show.press(1), { ariaLabel: say("present-next") }),
    button(say("present-skip"), () => show.skip(1)),
    canFillScreen() ? singleButton(say("present-full"), toggleFullScreen) : "",
    make("a", { href: exit }, say("present-exit")),
  );
  /** @type {HTMLElement} */
  const content = make("div", { className: "presentation" }, show.cards, bar);
  const magnify = () =>
    content.style.setProperty("--scale", String(Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT))));
  addEventListener("keydown", (event) => takeKey(show, event), { signal: leaving, capture: true });
  addEventListener("resize", magnify, { signal: leaving });
  // A change of language brings another presentation, which keeps the full screen.
  leaving.addEventListener("abort", () =>
    setTimeout(() => document.querySelector(".presentation") || fillScreen(false)),
  );
  magnify();
  show.goTo(Math.min(indexIn(fields.screen), screens.length - 1), indexIn(fields.step));
  return { content, section: "teach" };
}
