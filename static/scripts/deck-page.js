// Lines up a deck, and saves, opens or shares it.

import { MOST_BYTES, addSlides, keep, linkTo, ownDeck, parseDeck } from "./deck.js";
import { all, button, make, makePlayer } from "./dom.js";
import { format, withField } from "./fragment.js";
import { say } from "./words.js";

/** @import { Slide } from "./deck.js" */

const NEW_SLIDE = format({ code: "len('é'.encode())" });

/** @type {(label: string, value: string, change: (value: string) => void) => HTMLElement} */
function field(label, value, change) {
  const input = make("input", { type: "text", value, oninput: () => change(input.value) });
  return make("label", { className: "field" }, label, input);
}

/** @type {import("./main.js").Open} */
export function open(_, leaving) {
  let deck = ownDeck();
  const [body, notice] = [make("div"), make("div", { ariaLive: "polite" })];
  const warn = (/** @type {string} */ text) => notice.replaceChildren(make("p", { className: "problem", role: "alert" }, text));
  const save = () => keep(deck) || notice.textContent === say("deck-unsaved") || warn(say("deck-unsaved"));

  /** Saves, draws again, and puts the focus on a slide's button. @type {(index: number, action: string) => void} */
  function change(index, action) {
    save();
    draw();
    (all(body, `li:nth-child(${index + 1}) [name=${action}]`)[0] ?? all(body, "[name=new]")[0]).focus();
  }

  /** @type {(slide: Slide, index: number) => HTMLElement} */
  function row(slide, index) {
    const player = makePlayer({ link: slide.link, panes: "program settings diagram controls terminal", editable: "" });
    player.addEventListener("changed", (event) => {
      const link = withField(/** @type {CustomEvent<string | null>} */ (event).detail ?? slide.link, "lang");
      if (link !== slide.link) Object.assign(slide, { link }) && save();
    });
    const move = (/** @type {string} */ name, /** @type {number} */ to) => {
      const isPossible = to >= 0 && to < deck.slides.length;
      const act = () => isPossible && deck.slides.splice(to, 0, ...deck.slides.splice(index, 1)) && change(to, name);
      return button(say(`deck-${name}`), act, { name, ariaDisabled: isPossible ? null : "true" });
    };
    const remove = () => {
      deck.slides.splice(index, 1);
      const undo = () => {
        deck.slides.splice(index, 0, slide);
        notice.replaceChildren();
        change(index, "remove");
      };
      notice.replaceChildren(make("p", { className: "offer" }, say("deck-removed"), " ", button(say("deck-undo"), undo)));
      change(index, "remove");
    };
    const details = make(
      "div",
      {},
      make("h2", {}, say("deck-slide", { number: index + 1 })),
      field(say("deck-slide-title"), slide.title, (title) => Object.assign(slide, { title }) && save()),
      field(say("deck-slide-question"), slide.question, (question) => Object.assign(slide, { question }) && save()),
      make("p", { className: "actions" }, move("up", index - 1), move("down", index + 1), button(say("deck-remove"), remove, { name: "remove" })),
    );
    return make("li", {}, details, player);
  }

  function download() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(deck, null, 2)], { type: "application/json" }));
    make("a", { href, download: "strscope-deck.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function share() {
    const link = make("input", { type: "text", readOnly: true, value: new URL(linkTo(deck), location.href).href });
    notice.replaceChildren(make("label", { className: "field offer" }, say(location.protocol === "file:" ? "deck-link-offline" : "deck-link"), link));
    link.select();
  }

  /** @param {HTMLInputElement} input */
  async function openFile(input) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) return warn(say("deck-too-large"));
    try {
      const { slides, title } = parseDeck(await file.text());
      addSlides(slides, title);
      reload();
      notice.replaceChildren(make("p", { className: "offer" }, say("deck-opened", { count: slides.length })));
    } catch (problem) {
      warn(`${file.name}: ${Object(problem).message}`);
    }
  }

  function draw() {
    const add = () => change(deck.slides.push({ title: "", question: "", link: NEW_SLIDE }) - 1, "up");
    const opener = make("input", { type: "file", onchange: () => openFile(opener) });
    const uses = [
      make("a", { className: "button primary", href: "#page=present" }, say("present")),
      button(say("deck-save"), download),
      button(say("deck-share"), share),
    ];
    body.replaceChildren(
      field(say("deck-title"), deck.title, (title) => Object.assign(deck, { title }) && save()),
      make("p", { className: "actions" }, ...(deck.slides.length ? uses : []), make("label", { className: "opener button" }, opener, say("deck-open"))),
      notice,
      make("ol", { className: "slides" }, ...deck.slides.map(row)),
      button(say("deck-new"), add, { name: "new" }),
    );
  }

  function reload() {
    deck = ownDeck();
    draw();
  }

  // Another tab may add to the deck.
  addEventListener("storage", (event) => event.key?.endsWith("deck") && reload(), { signal: leaving });
  draw();
  const content = make("div", { className: "deck" }, make("h1", {}, say("deck")), make("p", {}, say("deck-intro")), body);
  return { content, section: "teach" };
}
