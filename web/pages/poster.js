// The front door's player as the build drew it, which a reader can look at while the real one loads and compiles.

import { source } from "./assets.js";
import { make } from "./dom.js";
import { styleSheet } from "./mounted.js";
import { language } from "./words.js";

/**
 * @typedef {object} Poster
 * @property {string} player The markup of all but the diagram, with every control disabled.
 * @property {[leastWidth: number, svg: string][]} diagrams The narrowest first.
 */

/**
 * Gives what puts the poster in a player that is on the page. Only the door's opening has one.
 * @returns {Promise<((player: HTMLElement) => void) | undefined>}
 */
export async function findPoster() {
  const [files, sheet] = await Promise.all([source.atHand, styleSheet()]);
  const file = files?.get(`poster-${language}.json`);
  if (!file) return undefined;
  /** @type {Poster} */
  const { player, diagrams } = JSON.parse(new TextDecoder().decode(file));
  return ({ shadowRoot }) => {
    const frame = make("div", { className: "frame compact has-editable poster", innerHTML: player });
    frame.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
    Object(shadowRoot).adoptedStyleSheets = [sheet];
    shadowRoot?.replaceChildren(frame);
    const figure = /** @type {HTMLElement} */ (frame.querySelector("figure"));
    const { clientWidth } = figure;
    figure.innerHTML = (diagrams.findLast(([leastWidth]) => leastWidth <= clientWidth) ?? diagrams[0])[1];
  };
}
