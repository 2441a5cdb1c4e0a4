// The frame around every page, and which page the address asks for.

import { currentFragment, leaveAddress, showAddress } from "./address.js";
import { texts } from "./assets.js";
import { button, make } from "./dom.js";
import { download, downloads } from "./download.js";
import { define, loader } from "./element.js";
import { warmUp } from "./engine.js";
import { pageOf, parse, withField } from "./fragment.js";
import { lastAct } from "./last-act.js";
import { prepare } from "./mounted.js";
import { takeOpening } from "./opening.js";
import * as playerPage from "./player-page.js";
import { ifReplaced } from "./renewal.js";
import { cutForLines, start, startWhole, startWithMiddle } from "./runtime.js";
import { restoreScroll, scrollIn } from "./scroll.js";
import { recall, remember, unsaved } from "./storage.js";
import { isSupported } from "./support.js";
import { enter, note, saveVisit, visit } from "./visit.js";
import { LANGUAGES, language, languageNamed, say, speak } from "./words.js";
import * as writtenPage from "./written-page.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} content
 * @property {string} section The entry of the navigation that it belongs to.
 * @property {HTMLElement} [tool] Its own button for the header.
 * @property {() => void} [onShown] Called as soon as it is in the document.
 * @property {(fragment: string, isNavigation: boolean) => void} [update] Follows the address or language in place.
 */
/** @typedef {(fragment: string, leaving: AbortSignal) => Page | Promise<Page>} Open */

const ENGINE_MILLISECONDS = 30;
/** preload.js has found that out. */
const OPENS_IN_LINES = "lines" in document.documentElement.dataset;
const SECTIONS = ["index", "player", "diagnose", "compare", "teach", "glossary"];
/** Any other page is one that the build has written. @type {Record<string, () => Promise<{ open: Open }>>} */
const SCRIPTED = {
  player: async () => playerPage,
  diagnose: () => import("./diagnose.js"),
  compare: () => import("./compare.js"),
  deck: () => import("./deck-page.js"),
  present: () => import("./present.js"),
};

/** As much of the player as each of those opens with, so that it need not trap first. @type {Record<string, () => Promise<unknown>>} */
const STARTS = {
  player: startWithEngine,
  diagnose: startWithMiddle,
  compare: startWhole,
  deck: startWhole,
  present: startWhole,
};

const [header, main, footer] = [make("header"), make("main", { tabIndex: -1 }), make("footer")];
/** @type {{ id: string, page: Page, leaving: AbortController, note: import("./visit.js").Note } | undefined} */
let shown;
let turn = 0;

/** An engine that is nearly there is waited for, so that it traces the link while the player draws its controls. */
async function startWithEngine() {
  const engine = warmUp("basic");
  await startWithMiddle();
  await Promise.race([engine, new Promise((resume) => setTimeout(resume, ENGINE_MILLISECONDS))]);
}

/** @param {string} id */
const startFor = (id) => (Object.hasOwn(STARTS, id) ? STARTS[id]() : start());

/** @param {Page} page */
function drawFrame({ section, tool }) {
  const other = language === "en" ? "zh-CN" : "en";
  const links = SECTIONS.map((id) =>
    make("a", { href: `#page=${id}`, ariaCurrent: id === section ? "page" : null }, say(`nav-${id}`)),
  );
  const change = async () => {
    remember("language", other);
    await show("language", other);
    document.getElementById("language")?.focus();
  };
  header.replaceChildren(
    make("a", { className: "brand", href: "#page=index" }, "strscope"),
    make("nav", { ariaLabel: say("nav") }, ...links),
    make("div", { className: "tools" }, tool ?? "", button(LANGUAGES[other], change, { id: "language", lang: other })),
  );
  footer.replaceChildren(make("p", {}, say("footer")));
  document.documentElement.lang = String(language);
}

/** There may be no words to say this with. @param {() => void} retry */
function showFailure(retry) {
  const message = "This page could not be loaded. Check the link and your connection. 页面加载失败，请检查链接和网络。";
  const home = make("a", { href: "#page=index" }, "Tutorial · 教程");
  document.getElementById("waiting")?.remove();
  main.prepend(
    make(
      "div",
      { className: "problem failure" },
      make("p", { role: "alert" }, message),
      button("Try again · 重试", retry),
      " ",
      home,
    ),
  );
}

/**
 * @param {"link" | "return" | "language"} cause A return is Back, Forward or a reload.
 * @param {string} [wanted] A language that comes before the one in the address.
 */
async function show(cause, wanted) {
  let fragment = currentFragment();
  const [id, own, leaving, isNavigation] = [pageOf(fragment), ++turn, new AbortController(), cause !== "language"];
  main.querySelector(".failure")?.remove();
  try {
    const tags = [wanted, parse(fragment).lang, language, recall("language"), navigator.language];
    // Any other page opens with a player, whose files can load meanwhile.
    if (id !== "diagnose" && id !== "index") startFor(id).catch(() => {});
    if (Object.hasOwn(SCRIPTED, id)) warmUp(id === "diagnose" ? "diagnosing" : "basic");
    const module = Object.hasOwn(SCRIPTED, id) ? SCRIPTED[id]() : Promise.resolve(writtenPage);
    const tag = (visit.language = tags.map(languageNamed).find(Boolean) ?? "en");
    // A written page's traces bring their own captions.
    const shelves = Object.hasOwn(SCRIPTED, id) ? ["-player", ""] : ["-player", ...(OPENS_IN_LINES ? ["-lines"] : [])];
    if (!shown) shelves.forEach((shelf) => texts(`messages-${tag}${shelf}.txt`).catch(() => {}));
    const [{ open }] = await Promise.all([
      download(module),
      speak(tag, Object.hasOwn(SCRIPTED, id) && id !== "player"),
    ]);
    if (own !== turn) return;
    // The reader may have typed on while the words were loading.
    if (!isNavigation) fragment = currentFragment();
    if (!isNavigation || (cause === "return" && parse(fragment).lang)) showAddress(fragment);
    const kept = shown?.id === id && shown.page.update ? shown : undefined;
    const page = kept?.page ?? (await download(Promise.resolve(open(withField(fragment, "page", id), leaving.signal))));
    if (own !== turn) return leaving.abort();
    drawFrame(page);
    const isFirst = !shown;
    if (kept) {
      kept.note = note();
      page.update?.(fragment, isNavigation);
    } else {
      shown?.leaving.abort();
      shown = { id, page, leaving, note: note() };
      document.documentElement.dataset.page = id;
      document.getElementById("waiting")?.remove();
      main.replaceChildren(page.content);
      page.onShown?.();
      if (isNavigation && !isFirst) main.focus({ preventScroll: true });
    }
    if (cause === "return") restoreScroll(page.content, note().scroll);
    // The first page is at the top already, and scrolling would lay it out before its player is there.
    else if (cause === "link" && !kept && !isFirst) restoreScroll(page.content);
    document.title = `${main.querySelector("h1")?.textContent} · strscope`;
  } catch {
    leaving.abort();
    if (own !== turn) return;
    // A browser does not ask again for a module that failed, unless the page is loaded anew.
    showFailure(isNavigation ? reload : () => show(cause, wanted));
    ifReplaced(reload);
  }
}

function noteScroll() {
  if (shown) shown.note.scroll = scrollIn(shown.page.content);
}

/** A link opens in the language that it names. Going back changes the page, and not the language. */
function arrive() {
  noteScroll();
  if (enter()) show("return", visit.language);
  else show("link");
}

/** Saves what is only in this page's memory. */
function keepVisit() {
  noteScroll();
  visit.unsaved = [...unsaved];
  saveVisit();
}

function reload() {
  // Safari on a phone sends no `beforeunload`.
  leaveAddress();
  keepVisit();
  location.reload();
}

// In an older browser, watchdog.js has the word.
if (isSupported()) {
  loader.prepare = async (element) => {
    // The first part has the code for a page's first figure. Another that trapped would take that one down with it.
    const isLater = element !== (element.closest("article")?.querySelector("str-scope") ?? element);
    const [mount] = await Promise.all([prepare(), isLater ? startWhole() : startFor(pageOf(currentFragment()))]);
    return { mount };
  };
  takeOpening();
  if (OPENS_IN_LINES) cutForLines();
  define();
  history.scrollRestoration = "manual";
  visit.unsaved?.forEach(([name, value]) => unsaved.set(name, value));
  document.body.append(header, main, footer);
  addEventListener("hashchange", arrive);
  addEventListener("pagehide", keepVisit);
  // A phone may discard a hidden page without notice.
  document.addEventListener("visibilitychange", () => document.hidden && keepVisit());
  // A player that works may be fetching something unasked, which is no reason to disturb its reader.
  let hasDrawn = false;
  addEventListener("step", () => (hasDrawn = true), { once: true });
  downloads.addEventListener("failure", () => (lastAct || !hasDrawn) && ifReplaced(reload));
  arrive();
}
