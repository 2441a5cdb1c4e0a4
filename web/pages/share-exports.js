// The part of the Share dialog that makes files.

import { make } from "./dom.js";
import { IS_IN_APP, dataAddress, saveFile } from "./save-file.js";
import { withFiles } from "./kept-files.js";
import { parse, withField } from "./fragment.js";
import { stepPng, stepSvg, storyGif, storyMarkdown, storyPng } from "./pictures.js";
import { copyBox, menu, problem } from "./controls.js";
import { singleButton } from "./single-click.js";
import { say } from "./words.js";

/** By the name of the file. */
const EXPORTS = {
  "step.png": stepPng,
  "step.svg": stepSvg,
  "story.png": storyPng,
  "story.gif": storyGif,
  ...("VideoEncoder" in globalThis && {
    "story.video": async (/** @type {import("./stills.js").Job} */ job) => (await import("./video.js")).storyVideo(job),
  }),
  "steps.md": storyMarkdown,
};

/**
 * A page never learns whether a download worked, so the file is also shown: a picture to press and hold, or text to copy.
 * @type {(name: string, file: Blob, width: number) => Promise<HTMLElement[]>}
 */
async function offerOf(name, file, width) {
  const [isMarkdown, isSvg] = [name.endsWith(".md"), name.endsWith(".svg")];
  const save = singleButton(say("export-download"), () => saveFile(name, file));
  const advice = say(isMarkdown || isSvg ? "export-copy" : "export-hold");
  /** @type {HTMLElement[]} */
  const parts = [
    make(
      "p",
      { ariaLive: "polite" },
      say("export-ready", { name, size: Math.ceil(file.size / 1000) }),
      advice,
      " ",
      save,
    ),
  ];
  if (file.type.startsWith("video")) {
    parts.push(
      make("video", { src: await dataAddress(file), controls: true, width, ariaLabel: say("export-preview") }),
    );
  } else if (!isMarkdown) {
    // An app's own "Save picture" cannot read a `blob:` address.
    const picture = make("img", { src: await dataAddress(file), alt: say("export-preview"), width });
    await picture.decode().catch(() => {});
    parts.push(make("div", { className: "sheet", tabIndex: 0 }, picture));
  }
  if (isMarkdown || isSvg) {
    const [field, box] = copyBox(isSvg ? "SVG" : "Markdown", isSvg ? 2 : 6);
    box.value = await file.text();
    parts.push(field);
  }
  return parts;
}

/** The steps of the line that a link opens on. @param {string} link */
function oneLineOf(link) {
  const line = String(parseInt(parse(link).at ?? parse(link).from ?? "1"));
  return withField(withField(link, "from", line), "to", line);
}

/** `shown` gives the figure, at the step that is in view. @type {(shown: () => string, closing: AbortSignal) => HTMLElement[]} */
export function exportsOf(shown, closing) {
  const [[widthMenu, width], [themeMenu, theme]] = [menu("width", ["760", "360"]), menu("theme", ["light", "dark"])];
  const [extentMenu, extent] = menu("extent", ["program", "line"]);
  const result = make("div", { className: "result" });
  let running = new AbortController();
  closing.addEventListener("abort", () => running.abort());

  /** @type {(name: string, write: (job: import("./stills.js").Job) => Promise<Blob>) => Promise<void>} */
  async function run(name, write) {
    running.abort();
    const { signal } = (running = new AbortController());
    const [progress, opener] = [
      make("progress", { value: 0, ariaLabel: say("export-progress") }),
      document.activeElement,
    ];
    const cancel = () => (running.abort(), result.replaceChildren(), opener instanceof HTMLElement && opener.focus());
    result.replaceChildren(make("p", { className: "working" }, progress, singleButton(say("export-cancel"), cancel)));
    const choices = { width: Number(width.value), theme: theme.value };
    const link = extent.value === "line" && !name.startsWith("step.") ? oneLineOf(shown()) : shown();
    try {
      const file = await write({
        link: await withFiles(link),
        ...choices,
        signal,
        report: (share) => (progress.value = share),
      });
      const fileName = `strscope-${name.replace("video", file.type.split("/")[1])}`;
      const offer = await offerOf(fileName, file, choices.width);
      if (signal.aborted) return;
      result.replaceChildren(...offer);
      result.scrollIntoView({ block: "nearest" });
      if (!IS_IN_APP) saveFile(fileName, file);
    } catch (cause) {
      if (!signal.aborted) result.replaceChildren(problem(say("export-failed") + Object(cause).message));
    }
  }

  const buttons = Object.entries(EXPORTS).map(([name, write]) =>
    singleButton(say(`export-${name.replace(".", "-")}`), () => run(name, write)),
  );
  return [
    make("p", { className: "options for-files" }, widthMenu, themeMenu, extentMenu),
    make("p", { className: "options" }, ...buttons),
    result,
    make("p", { className: "hint" }, say("export-free")),
  ];
}
