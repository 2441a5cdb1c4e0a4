// A step as SVG or PNG, and a story as one tall PNG, a GIF or a Markdown table.

import { fetchAsset, once } from "./assets.js";
import { pixelsOf, scaleFor, surface } from "./canvas.js";
import { MOST_STEPS, film } from "./film.js";
import { breathe, picturesOf, withPlayer } from "./stills.js";
import startWasm, { Animation, TallPicture, qr_code } from "wasm/strscope-pictures.js";
import { say } from "./words.js";

/** @import { Job, Picture } from "./stills.js" */

const MOST_ROWS = 2000;
const [QR_MODULE, QR_MARGIN] = [6, 4];

const encoders = once(async () => startWasm({ module_or_path: await fetchAsset("strscope-pictures_bg.wasm") }));

/** Frees the encoder if filling it fails or is cancelled. @type {(encoder: Animation | TallPicture, type: string, fill: () => Promise<void>) => Promise<Blob>} */
async function encode(encoder, type, fill) {
  try {
    await fill();
  } catch (problem) {
    encoder.free();
    throw problem;
  }
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (encoder.finish())], { type });
}

/** No canvas ever holds more than one of the pictures. @type {(pictures: Picture[], job: Job) => Promise<Blob>} */
async function stacked(pictures, { width, signal, report }) {
  const height = pictures.reduce((sum, picture) => sum + picture.height, 0);
  const scale = scaleFor([2, 1], pictures, height);
  await encoders();
  const stack = new TallPicture(width * scale, height * scale);
  return encode(stack, "image/png", async () => {
    for (const [index, picture] of pictures.entries()) {
      stack.add(await pixelsOf(picture, scale));
      report((index + 1) / pictures.length);
      await breathe(signal);
    }
  });
}

/** @param {Job} job */
const step = (job) => withPlayer(job, Infinity, async (handle) => picturesOf(handle, "still", handle.stop(), job));

/** @param {Job} job */
export const stepSvg = async (job) => new Blob([(await step(job))[0].svg], { type: "image/svg+xml" });

/** @param {Job} job */
export const stepPng = async (job) => stacked(await step(job), job);

/** @param {Job} job */
export const storyPng = (job) =>
  withPlayer(job, MOST_STEPS, (handle) =>
    stacked(Array.from({ length: handle.stops() }, (_, stop) => picturesOf(handle, "column", stop, job)).flat(), job),
  );

/** @param {Job} job */
export const storyGif = (job) =>
  withPlayer(job, MOST_STEPS, async (handle) => {
    const [first] = picturesOf(handle, "film", 0, job);
    const scale = scaleFor([job.width < 500 ? 2 : 1.5, 1], [first], first.height);
    await encoders();
    const animation = new Animation(Math.floor(first.width * scale), Math.floor(first.height * scale));
    return encode(animation, "image/gif", async () => {
      for await (const [picture, milliseconds] of film(handle, job))
        animation.add(await pixelsOf(picture, scale), milliseconds);
    });
  });

/** @param {Job} job */
export const storyMarkdown = (job) =>
  withPlayer(
    job,
    MOST_ROWS,
    async (handle) => new Blob([handle.markdown(say("export-columns")) ?? ""], { type: "text/markdown" }),
  );

/** A picture's address, unless the text is more than a QR code holds. @param {string} text */
export async function qrCode(text) {
  await encoders();
  const modules = qr_code(text);
  if (!modules) return undefined;
  const side = Math.sqrt(modules.length);
  const context = surface(side + 2 * QR_MARGIN, side + 2 * QR_MARGIN, QR_MODULE);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, side + 2 * QR_MARGIN, side + 2 * QR_MARGIN);
  context.fillStyle = "#000";
  modules.forEach(
    (isDark, index) =>
      isDark && context.fillRect(QR_MARGIN + (index % side), QR_MARGIN + Math.floor(index / side), 1, 1),
  );
  return context.canvas.toDataURL();
}
