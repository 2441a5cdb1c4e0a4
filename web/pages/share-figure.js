// The part of the Share dialog in which an author makes a figure, by stepping through its preview and pointing.

import { menu } from "./controls.js";
import { button, make, makePlayer } from "./dom.js";
import { encodedValues, format, parse, withField } from "./fragment.js";
import { FIGURE_HEIGHT, isFigure } from "./is-figure.js";
import { say } from "./words.js";

/** @typedef {Record<string, string>} Attributes */
/**
 * @typedef {object} Design
 * @property {string} link The figure, as it opens.
 * @property {string} shown The same at the step that the preview is on.
 * @property {Attributes} options What an element has beyond a link's fields.
 * @property {number} [height] Unless it is no figure, and sets its own.
 */

/** @type {Record<string, string | undefined>} */
const PANES = { usual: undefined, diagram: "diagram controls", all: "program diagram controls terminal stack code" };
const HEIGHTS = [FIGURE_HEIGHT, 440, 360].map(String);

/** @type {(name: string) => [HTMLElement, HTMLInputElement]} */
function toggle(name) {
  const box = make("input", { type: "checkbox", name });
  return [make("label", { className: "switch" }, box, say(`share-${name}`)), box];
}

/** What may stand beside the figure, as the element's `beside`. @type {(link: string, versions: string[], given?: string) => [HTMLElement, HTMLSelectElement]} */
function besideMenu(link, versions, given) {
  const platform = parse(link).platform === "windows" ? "linux" : "windows";
  const choices = [
    ["", say("share-beside-none")],
    ...(given ? [[given, say("share-beside-given")]] : []),
    ...versions.filter((py) => py !== parse(link).py).map((py) => [`py=${py}`, `CPython ${py}`]),
    [`platform=${platform}`, say(`share-beside-${platform}`)],
  ];
  const select = make("select", {}, ...choices.map(([value, label]) => make("option", { value }, label)));
  select.value = given ?? "";
  return [make("label", {}, make("span", {}, say("share-beside")), select), select];
}

/**
 * @param {{ link: string, versions: string[], beside?: string }} subject
 * @param {(design: Design) => void} onChange
 * @returns {HTMLElement[]}
 */
export function figureMaker({ link: given, versions, beside: givenBeside }, onChange) {
  let link = withField(given, "caption");
  /** By place. */
  const captions = new Map(
    encodedValues(given, "caption").map(
      (field) => /** @type {[string, string]} */ (decodeURIComponent(field).split(/ (.*)/s, 2)),
    ),
  );
  /** @type {string | undefined} */
  let place = parse(given).at;

  const [[panesMenu, panes], [themeMenu, theme], [heightMenu, height]] = [
    menu("panes", Object.keys(PANES)),
    menu("theme", ["auto", "light", "dark"]),
    menu("height", HEIGHTS),
  ];
  const [besideField, beside] = besideMenu(link, versions, givenBeside);
  const [[editableSwitch, editable], [autoplaySwitch, autoplay], [loopSwitch, loop], [setupSwitch, setup]] = [
    "editable",
    "autoplay",
    "loop",
    "setup",
  ].map(toggle);
  [loop.checked, setup.checked] = [parse(link).loop === "1", "setup" in parse(link)];
  const caption = make("input", {
    type: "text",
    maxLength: 300,
    oninput: () => place && (captions.set(place, caption.value), update()),
  });
  const blocks = make("fieldset", { onchange: chooseBlocks });
  const preview = makePlayer({ link: given, layout: "compact figure" });

  /** @returns {Design} */
  function design() {
    const chosen = { panes: PANES[panes.value], theme: theme.value === "auto" ? undefined : theme.value };
    const options = Object.fromEntries([
      ...Object.entries(chosen).filter(([, value]) => value),
      ...[editable, autoplay].filter((box) => box.checked).map((box) => [box.name, ""]),
    ]);
    const fits = isFigure(options);
    if (fits && beside.value) options.beside = beside.value;
    const { from, to } = parse(link);
    const hidden = setup.checked && parseInt(from ?? "") > 1 ? String(parseInt(from) - 1) : undefined;
    const said = [...captions]
      .filter(([, text]) => text.trim())
      .map((pair) => `&${format({ caption: pair.join(" ") }).slice(1)}`);
    const whole = withField(withField(link, "setup", hidden), "loop", loop.checked ? "1" : undefined) + said.join("");
    return {
      link: from || to ? withField(whole, "at") : whole,
      shown: withField(whole, "at", place),
      options,
      height: fits ? Number(height.value) : undefined,
    };
  }

  function update() {
    const made = design();
    const wanted = { ...made.options, layout: made.height ? "compact figure" : "compact", link: made.shown };
    for (const name of preview.getAttributeNames())
      if (!(name in wanted) && name !== "style") preview.removeAttribute(name);
    for (const [name, value] of Object.entries(wanted))
      if (preview.getAttribute(name) !== value) preview.setAttribute(name, value);
    preview.style.height = made.height ? `${made.height}px` : "";
    height.disabled = beside.disabled = !made.height;
    setup.disabled = !(parseInt(parse(link).from ?? "") > 1);
    onChange(made);
  }

  function chooseBlocks() {
    const boxes = [...blocks.querySelectorAll("input")];
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    link = withField(link, "blocks", chosen.length && chosen.length < boxes.length ? chosen.join(" ") : undefined);
    update();
  }

  async function followPreview() {
    const handle = await preview.settled();
    if (place !== handle.place()) caption.value = captions.get(handle.place() ?? "") ?? "";
    place = handle.place();
    onChange(design());
    const [listed, chosen] = [handle.blocks().map((names) => names.split(" ")), parse(link).blocks?.split(" ")];
    if (blocks.dataset.listed === listed.join()) return;
    blocks.dataset.listed = listed.join();
    const choice = (/** @type {string[]} */ [value, ...names]) =>
      make(
        "label",
        { className: "switch" },
        make("input", {
          type: "checkbox",
          value,
          checked: !chosen || [value, ...names].some((name) => chosen.includes(name)),
        }),
        [value === "writer" ? "_PyUnicodeWriter" : value.replace(/^(?=\d)/, "#"), ...names].join(" "),
      );
    blocks.replaceChildren(make("legend", {}, say("share-blocks")), ...listed.map(choice));
  }

  /** @param {Record<string, string | undefined>} ends */
  function bound(ends) {
    link = Object.entries(ends).reduce((rest, [name, value]) => withField(rest, name, value), link);
    update();
  }

  preview.addEventListener("drawn", followPreview);
  caption.value = captions.get(place ?? "") ?? "";
  update();
  queueMicrotask(() => preview.start());
  return [
    make("div", { className: "preview", role: "group", ariaLabel: say("share-preview") }, preview),
    make(
      "p",
      { className: "options" },
      button(say("share-from"), () => bound({ from: place })),
      button(say("share-to"), () => bound({ to: place })),
      button(say("share-all-steps"), () => bound({ from: undefined, to: undefined })),
    ),
    make("label", {}, make("span", {}, say("share-caption")), caption),
    blocks,
    make("p", { className: "options", onchange: update }, setupSwitch, autoplaySwitch, loopSwitch, editableSwitch),
    make("p", { className: "options", onchange: update }, panesMenu, besideField, heightMenu, themeMenu),
  ];
}
