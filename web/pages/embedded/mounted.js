// What embed.js loads: a player for someone else's page, where it is a figure unless it asks for more than one has.

import { allowFigures } from "../figure.js";
import { fitsAFigure } from "../is-figure.js";
import * as mounted from "../mounted.js";

// trace() needs these, and embed.js and Node load no other script.
export { source } from "../assets.js";
export { trace } from "../trace.js";

export const prepareWithEngine = async () =>
  (await Promise.all([mounted.prepareWithEngine(), allowFigures(fitsAFigure)]))[0];
