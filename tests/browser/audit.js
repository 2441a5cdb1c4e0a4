// Runs in the page: steps through the open trace, and reports what a reader would trip over.

/**
 * @typedef {object} Stop
 * @property {string} line
 * @property {string} caption
 * @property {number} markedLines How many lines of pseudo-code are marked as current.
 * @property {string[]} faults
 */

/** @param {boolean} [mustFit] The stage must be wholly in the window. @returns {Promise<Stop[]>} */
export async function auditEveryStop(mustFit) {
  /** Glyphs have some air inside their boxes, so boxes may touch by this much. */
  const SLACK = 1;
  const SMALLEST_TEXT = 11;
  const player = Object(document.querySelector("str-scope"));
  /** @type {ShadowRoot} */
  const root = player.shadowRoot;
  /** @type {(selector: string) => Element[]} */
  const all = (selector) => [...root.querySelectorAll(selector)];
  /** @type {(selector: string) => string} */
  const textOf = (selector) => root.querySelector(selector)?.textContent ?? "";

  /** A text's box, as high as its font size: fallback fonts make line boxes far taller than their ink.
   * @param {Element} element */
  function inkBoxes(element) {
    const text = /** @type {SVGTextElement} */ (element);
    const [size, origin] = [parseFloat(getComputedStyle(text).fontSize), text.getScreenCTM() ?? new DOMMatrix()];
    // A slide is magnified.
    const [baseline, height] = [origin.f + origin.d * Number(text.getAttribute("y")), origin.d * size];
    // A merged run of cells places each character on its own.
    const letters = () =>
      Array.from(text.x.baseVal, (_, index) => text.getExtentOfChar(index)).map(({ x, width }) => ({
        left: origin.e + origin.a * x,
        right: origin.e + origin.a * (x + width),
      }));
    const spans = text.x.baseVal.length > 1 ? letters() : [text.getBoundingClientRect()];
    return spans.map(({ left, right }) => ({
      left,
      right,
      top: baseline - 0.85 * height,
      bottom: baseline + 0.2 * height,
      label: text.textContent,
      size,
      text,
    }));
  }

  /** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */
  /** @type {(inner: Box, outer: Box) => boolean} */
  const isInside = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  /** @type {(one: Box, other: Box) => boolean} */
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

  /** A holder's box, or all of them if it is a merged run of cells. @param {Element} frame @returns {Box[]} */
  function boxesOf(frame) {
    if (!frame.matches(".boxes")) return [frame.getBoundingClientRect()];
    const { a, e, f } = /** @type {SVGPathElement} */ (frame).getScreenCTM() ?? new DOMMatrix();
    const outlines = [...String(frame.getAttribute("d")).matchAll(/M(\S+) (\S+?)h(\d+)q(\d+)[^v]*v(\d+)/g)].map(
      (found) => found.slice(1).map(Number),
    );
    return outlines.map(([x, y, across, radius, down]) => ({
      left: e + a * (x - radius),
      right: e + a * (x + across + radius),
      top: f + a * y,
      bottom: f + a * (y + down + 2 * radius),
    }));
  }

  /** Finding a point is slow, and an arrow outlasts many steps. @type {Map<string | null, DOMPoint[]>} */
  const routes = new Map();
  /** @param {SVGPathElement} arrow */
  function pointsOn(arrow) {
    const [route, spacing] = [arrow.getAttribute("d"), 6];
    const points =
      routes.get(route) ??
      Array.from({ length: Math.ceil(arrow.getTotalLength() / spacing) }, (_, index) =>
        arrow.getPointAtLength(index * spacing),
      );
    routes.set(route, points);
    return points;
  }

  /** @param {Element} svg */
  function layoutFaults(svg) {
    const faults = [];
    const texts = [...svg.querySelectorAll("text")].filter((text) => !text.closest(".flight"));
    const boxes = texts.flatMap(inkBoxes);
    const outlines = new Map([svg, ...svg.querySelectorAll(".boxes")].map((frame) => [frame, boxesOf(frame)]));
    for (const [index, box] of boxes.entries()) {
      const holders = [".slot", ".field", ".badge", ".bar", ".writer", ".point", ".utf8", ".seen", ".object"].map(
        (kind) => box.text.closest(kind),
      );
      const frames = [svg, ...holders.map((holder) => holder?.querySelector(":scope > :is(rect, .boxes)"))];
      if (
        frames.some((frame) => frame && !(outlines.get(frame) ?? boxesOf(frame)).some((outer) => isInside(box, outer)))
      )
        faults.push(`clipped: ${box.label}`);
      if (box.size < SMALLEST_TEXT) faults.push(`too small: ${box.label}`);
      if (box.label?.includes("⟨")) faults.push(`no message: ${box.label}`);
      for (const other of boxes.slice(index + 1)) {
        if (overlap(box, other)) faults.push(`overlap: ${box.label} / ${other.label}`);
      }
    }
    const origin = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? new DOMMatrix();
    for (const arrow of /** @type {NodeListOf<SVGPathElement>} */ (svg.querySelectorAll(".arrow"))) {
      for (const point of pointsOn(arrow)) {
        const { x, y } = point.matrixTransform(origin);
        const struck = boxes.find((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
        if (struck) faults.push(`arrow through: ${struck.label}`);
      }
    }
    return faults;
  }

  /** Whether the stage is wholly in the window, with its controls where they were. */
  function stageFaults() {
    const [caption, figure, picture] = ["[role=status]", "figure", "figure svg"].map((part) =>
      root.querySelector(part),
    );
    const buttons = [...all(".dock :is(button, input)"), ...document.querySelectorAll(".bar button")].filter(
      (one) => one.clientWidth,
    );
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const shown = [caption, picture, ...buttons, ...all(".slide .terminal pre")];
    const places = buttons
      .map((button) => Object.values(button.getBoundingClientRect().toJSON()).map(Math.round))
      .join();
    firstPlaces ??= places;
    return Object.entries({
      "not in the window": shown.some((part) => part && !isInside(part.getBoundingClientRect(), window)),
      "the caption is cut off": caption && caption.scrollHeight > caption.clientHeight,
      "the diagram is cut off": figure?.matches(".overfull"),
      "the controls have moved": places !== firstPlaces,
      "the block in focus is not drawn": handle.has_focus() && !root.querySelector("[data-focus]"),
    }).flatMap(([fault, holds]) => (holds ? [fault] : []));
  }

  /** @type {string | undefined} */
  let firstPlaces;
  const handle = await player.settled();
  // Hidden things are laid out but not painted, which would take as long again.
  document.body.style.visibility = "hidden";
  /** The page renders in a microtask. Waiting for no more than that spares the browser from painting each step. @param {number} stop */
  async function goTo(stop) {
    handle.seek(stop);
    for (let turn = 0; turn < 8 || handle.busy(); turn++)
      await (turn < 50 ? Promise.resolve() : new Promise((resolve) => setTimeout(resolve)));
  }
  let measured = "";
  const stops = [];
  /** Many steps leave a picture as it was. @type {Map<string, string[]>} */
  const audited = new Map();
  for (let stop = 0; stop < handle.stops(); stop++) {
    await goTo(stop);
    const [{ clientWidth, clientHeight }] = all("figure");
    const size = `${clientWidth}×${clientHeight}`;
    if (size !== measured) {
      measured = size;
      // Measuring does not make the player busy, and Yew may pause in the middle of the drawing that follows it.
      handle.measure();
      await goTo(stop);
    }
    const faults = all("svg")
      .filter((svg) => svg.getClientRects().length)
      .flatMap((svg) => {
        // The timeline's text stays where it is, and only its needle and colours follow the step.
        const picture = svg.matches(".diagram") ? svg.outerHTML : String(svg.textContent);
        const found = audited.get(picture) ?? layoutFaults(svg);
        audited.set(picture, found);
        return found;
      });
    if (mustFit) faults.push(...stageFaults());
    if (!root.querySelector("figure svg text")) faults.push("no diagram");
    // These two force a layout, so they are made once for each function and each kind of caption.
    const kind = textOf(".why").replace(/\d/g, "") + textOf(".terminal");
    const isNew = !audited.has(kind) && audited.set(kind, []);
    if (isNew && document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    if (isNew && all("svg, button, .panel").some((part) => part.getBoundingClientRect().right > innerWidth))
      faults.push("too wide");
    if (textOf(".player").includes("⟨")) faults.push("a message is missing");
    const line = textOf(".context").match(/\d+/)?.[0] ?? "";
    stops.push({
      line,
      caption: textOf("[role=status]"),
      markedLines: all(".pseudo-code [aria-current]").length,
      faults,
    });
  }
  document.body.style.visibility = "";
  return stops;
}
