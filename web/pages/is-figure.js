// Which embeds are figures: those with only the parts that fit one height. It is part of embed.js.

/** In pixels, unless the page's own style gives another. figure.css has it too. */
export const FIGURE_HEIGHT = 520;
const FITTING = ["program", "diagram", "controls", "terminal", "brief"];

/** @param {{ panes?: string | null, editable?: string | null }} attributes */
export function isFigure({ panes, editable }) {
  const listed = (panes ?? "diagram").toLowerCase().match(/[a-z]+/g) ?? [""];
  return (
    /^(false|0)$/i.test(editable ?? "0") && listed.includes("diagram") && listed.every((pane) => FITTING.includes(pane))
  );
}

/** @param {Element} element */
export const fitsAFigure = (element) =>
  isFigure({ panes: element.getAttribute("panes"), editable: element.getAttribute("editable") });
