// The part of the Share dialog that makes files.

import { button, make } from "./dom.js";
import { storyMarkdown } from "./markdown.js";
import { stepPng, stepSvg, storyGif, storyPng } from "./pictures.js";
import { copyBox, menu } from "./controls.js";
import { say } from "./words.js";

/** By the name of the file. */
const EXPORTS = { "step.png": stepPng, "step.svg": stepSvg, "story.png": storyPng, "story.gif": storyGif, "steps.md": storyMarkdown };

/** @type {(link: string, closing: AbortSignal) => HTMLElement[]} */
export function exportsOf(link, closing) {
  const [[widthMenu, width], [themeMenu, theme]] = [menu("width", ["760", "360"]), menu("theme", ["light", "dark"])];
  const [extentMenu, extent] = menu("extent", ["program", "line"]);
  const result = make("div", { className: "result" });
  let [running, address] = [new AbortController(), ""];
  closing.addEventListener("abort", () => (running.abort(), URL.revokeObjectURL(address)));

  /** @type {(name: string, file: Blob) => Promise<void>} */
  async function deliver(name, file) {
    URL.revokeObjectURL(address);
    address = URL.createObjectURL(file);
    const save = make("a", { href: address, download: `strscope-${name}` }, `strscope-${name}`);
    const [text, box] = copyBox("Markdown", 6);
    const isText = name.endsWith(".md");
    if (isText) box.value = await file.text();
    const preview = make("div", { className: "sheet", tabIndex: 0 }, make("img", { src: isText ? "data:," : address, alt: say("export-preview"), width: Number(width.value) }));
    result.replaceChildren(make("p", { ariaLive: "polite" }, say("export-saved"), save, ` (${Math.ceil(file.size / 1000)} KB)`), isText ? text : preview);
    save.click();
  }

  /** @type {(name: string, write: (job: import("./stills.js").Job) => Promise<Blob>) => Promise<void>} */
  async function run(name, write) {
    running.abort();
    const { signal } = (running = new AbortController());
    const [progress, opener] = [make("progress", { value: 0, ariaLabel: say("export-progress") }), document.activeElement];
    const cancel = () => (running.abort(), result.replaceChildren(), opener instanceof HTMLElement && opener.focus());
    result.replaceChildren(make("p", { className: "working" }, progress, button(say("export-cancel"), cancel)));
    const choices = { extent: /** @type {"program" | "line"} */ (extent.value), width: Number(width.value), theme: theme.value };
    try {
      const file = await write({ link, ...choices, signal, report: (share) => (progress.value = share) });
      if (!signal.aborted) await deliver(name, file);
    } catch (problem) {
      if (!signal.aborted) result.replaceChildren(make("p", { className: "problem", role: "alert" }, say("export-failed"), Object(problem).message));
    }
  }

  const buttons = Object.entries(EXPORTS).map(([name, write]) => button(say(`export-${name}`), () => run(name, write)));
  return [
    make("p", { className: "options" }, widthMenu, themeMenu, extentMenu),
    make("p", { className: "options" }, ...buttons),
    result,
    make("p", { className: "hint" }, say("export-free")),
  ];
}
