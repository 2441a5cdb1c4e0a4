// Turns a picture's SVG into pixels.

import { make } from "./dom.js";
import { say } from "./words.js";

/** @import { Picture } from "./stills.js" */

/** Browsers make no canvas much higher than this, and many programs open no such picture. */
const MOST_HEIGHT = 32_000;
/** iOS draws nothing on a larger canvas. */
const MOST_PIXELS = 4096 * 4096;

/** @type {(width: number, height: number, scale: number) => CanvasRenderingContext2D} */
export function surface(width, height, scale) {
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.scale(scale, scale);
  return context;
}

/**
 * The sharpest of `scales` at which each picture fits on a canvas, and the file is not too high.
 * @type {(scales: number[], pictures: Picture[], fileHeight: number) => number}
 */
export function scaleFor(scales, pictures, fileHeight) {
  const area = Math.max(...pictures.map(({ width, height }) => width * height));
  const scale = scales.find((scale) => area * scale ** 2 <= MOST_PIXELS && fileHeight * scale <= MOST_HEIGHT);
  if (!scale) throw new Error(say("export-too-tall"));
  return scale;
}

/** @type {(picture: Picture, context: CanvasRenderingContext2D) => Promise<void>} */
export async function paint({ svg, width, height }, context) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  context.drawImage(image, 0, 0, width, height);
}

/** As RGBA. @type {(picture: Picture, scale: number) => Promise<Uint8Array>} */
export async function pixelsOf(picture, scale) {
  const context = surface(picture.width, picture.height, scale);
  await paint(picture, context);
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  // iOS also limits all canvases together, and is slow to collect them.
  context.canvas.width = 0;
  return new Uint8Array(data.buffer);
}
