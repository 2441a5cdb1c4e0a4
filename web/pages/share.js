// The Share dialog: a link and its QR code, a figure with its snippets, and pictures.

import { adoptStyles } from "./assets.js";
import { make } from "./dom.js";
import { allowFigures } from "./figure.js";
import { parse } from "./fragment.js";
import { qrCode } from "./pictures.js";
import { copyBox, problem } from "./controls.js";
import { exportsOf } from "./share-exports.js";
import { figureMaker } from "./share-figure.js";
import { start } from "./runtime.js";
import { singleButton } from "./single-click.js";
import { elementSnippet, iframeSnippet } from "./snippets.js";
import { say } from "./words.js";

const styles = adoptStyles("share.css");

/** @type {(title: string, ...content: (Node | string)[]) => HTMLElement} */
const part = (title, ...content) =>
  make("section", {}, make("h3", {}, say(title)), make("p", { className: "hint" }, say(`${title}-hint`)), ...content);

/** @param {string} link @returns {[HTMLElement, (site: string) => void]} */
function linkPart(link) {
  const [[field, box], code] = [copyBox(say("share-address"), 4), make("div", { className: "qr" })];
  const follow = async (/** @type {string} */ site) => {
    const address = (box.value = site + link);
    const picture = await qrCode(address).then(
      (src) => (src ? make("img", { src, alt: say("share-qr") }) : say("share-qr-too-long")),
      () => say("share-qr-failed"),
    );
    if (address === box.value) code.replaceChildren(picture);
  };
  return [part("share-link", make("div", { className: "beside" }, field, code)), follow];
}

/**
 * @param {{ link: string, versions: string[], beside?: string }} subject
 * @param {string} program
 * @returns {[HTMLElement, (site: string) => void, () => string]} The last gives the figure at the step in view.
 */
function embedPart(subject, program) {
  const [[elementField, element], [iframeField, iframe]] = [
    copyBox(say("share-element"), 4),
    copyBox(say("share-iframe"), 4),
  ];
  let site = "";
  /** @type {import("./share-figure.js").Design} */
  let design;
  const write = () => {
    element.value = elementSnippet(site, design, program);
    iframe.value = iframeSnippet(site, design, say("share-iframe-title"));
  };
  const maker = figureMaker(subject, (latest) => ((design = latest), write()));
  const content = part("share-embed", ...maker, make("div", { className: "pair" }, elementField, iframeField));
  return [content, (address) => ((site = address), write()), () => design.shown];
}

/** The folder that an address means, or nothing if it is not one. Without a scheme, a host would be taken for a folder of the post. @param {string} typed */
function siteAt(typed) {
  const folder = typed
    .trim()
    .replace(/[?#].*/, "")
    .replace(/(\/index\.html)?\/*$/, "/");
  if (/^\.{0,2}\//.test(folder)) return folder;
  try {
    const { protocol, hostname, href } = new URL(folder.includes("://") ? folder : `https://${folder}`);
    const isHost = /[.:]|^localhost$/.test(hostname) && !hostname.includes("%");
    return protocol === "file:" || (protocol.startsWith("http") && isHost) ? href : undefined;
  } catch {
    return undefined;
  }
}

/** The page behind must hear no key, even when the focus has fallen out of the dialog. @type {(dialog: HTMLElement, signal: AbortSignal) => void} */
function keepKeys(dialog, signal) {
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  addEventListener("keydown", (event) => event.composedPath().includes(dialog) || event.stopPropagation(), {
    signal,
    capture: true,
  });
}

/**
 * Does nothing while the dialog is open.
 * @param {string} link
 * @param {string} program
 * @param {AbortSignal} leaving
 * @param {{ beside: string, page: string }} [pair] What stands beside the figure, and the link of the page that shows both.
 */
export async function share(link, program, leaving, pair) {
  const [{ versions }] = await Promise.all([start(), styles(), allowFigures(() => false)]);
  if (leaving.aborted || document.querySelector("dialog.share[open]")) return;
  const closing = new AbortController();
  const [links, followLink] = linkPart(pair?.page ?? link);
  const [embeds, followEmbed, shown] = embedPart({ link, versions, beside: pair?.beside }, program);
  const [site, doubt] = [make("input", { type: "url", value: new URL(".", location.href).href }), make("div")];
  function follow() {
    const address = siteAt(site.value);
    doubt.replaceChildren(address ? "" : problem(say("share-no-address")));
    if (address) [followLink, followEmbed].forEach((one) => one(address));
  }
  const isPrivate = location.protocol === "file:" || /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const dialog = make(
    "dialog",
    { className: "share", ariaLabel: say("share"), onclose: () => (closing.abort(), dialog.remove()) },
    make(
      "div",
      { className: "top" },
      make("h2", {}, say("share-title")),
      singleButton(say("share-close"), () => dialog.close()),
    ),
    ...(isPrivate
      ? [make("label", { className: "offer", oninput: follow }, make("span", {}, say("share-private")), site), doubt]
      : []),
    ...("kept" in parse(link) ? [problem(say("share-file-left-out"))] : []),
    links,
    embeds,
    part("share-pictures", ...exportsOf(shown, closing.signal)),
  );
  leaving.addEventListener("abort", () => dialog.close(), { signal: closing.signal });
  keepKeys(dialog, closing.signal);
  follow();
  // The offline copy is the only file in its folder, so its own link names it.
  if (location.protocol === "file:") followLink(location.href.split("#")[0]);
  document.body.append(dialog);
  dialog.showModal();
}
