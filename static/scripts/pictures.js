// A step as SVG or PNG, and a story as one tall PNG or a GIF.

import { fetchAsset, once } from "./assets.js";
import { make } from "./dom.js";
import { breathe, picture, stills } from "./stills.js";
import startWasm, { Animation, qr_code } from "./strscope-pictures.js";
import { say } from "./words.js";

/** @import { Job, Picture } from "./stills.js" */

const MOST_STEPS = 120;
/** Browsers make no canvas much higher than this. */
const MOST_PIXELS = 32_000;
/** A GIF stays on a step for as long as its caption takes to read. */
const [SHORTEST_PAUSE, LONGEST_PAUSE, PAUSE_PER_BYTE] = [2500, 7000, 25];
const [QR_MODULE, QR_MARGIN] = [6, 4];

const encoders = once(async () => startWasm({ module_or_path: await fetchAsset("strscope-pictures_bg.wasm") }));

/** @type {(width: number, height: number, scale: number) => CanvasRenderingContext2D} */
function surface(width, height, scale) {
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.scale(scale, scale);
  return context;
}

/** @type {(context: CanvasRenderingContext2D, picture: Picture, top: number) => Promise<void>} */
async function paint(context, { svg, width, height }, top) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  context.drawImage(image, 0, top, width, height);
}

/** @type {(pictures: Picture[], job: Job) => Promise<Blob>} */
async function stacked(pictures, { width, signal, report }) {
  const height = pictures.reduce((sum, picture) => sum + picture.height, 0);
  // A phone may refuse the sharper size.
  for (const scale of [2, 1].filter((scale) => height * scale <= MOST_PIXELS)) {
    const context = surface(width, height, scale);
    let top = 0;
    for (const picture of pictures) {
      await paint(context, picture, top);
      report(0.5 + (top += picture.height) / height / 2);
      await breathe(signal);
    }
    const file = await new Promise((done) => context.canvas.toBlob(done));
    if (file) return file;
  }
  throw new Error(say("export-too-tall"));
}

/** @type {(job: Job, take?: (still: import("./stills.js").Still) => Picture) => Promise<Picture[]>} */
async function gather(job, take = picture) {
  const pictures = [];
  for await (const still of stills(job, MOST_STEPS)) job.report(pictures.push(take(still)) / still.count / 2);
  return pictures;
}

/** @param {Job} job */
export const stepSvg = async (job) => new Blob([(await gather({ ...job, extent: "step" }))[0].svg], { type: "image/svg+xml" });

/** @param {Job} job */
export const stepPng = async (job) => stacked(await gather({ ...job, extent: "step" }), job);

/** The program stands once at the top, and the terminal only where it changes. @param {Job} job */
export async function storyPng(job) {
  /** @type {string | undefined} */
  let printed;
  const pictures = await gather(job, (still) => {
    const before = printed;
    printed = still.frame.querySelector(".terminal pre")?.textContent;
    if (still.index > 0) still.frame.classList.add("one-line", "sequel");
    still.frame.classList.toggle("no-terminal", printed === before);
    return picture(still, still.index + 1 === still.count);
  });
  return stacked(pictures, job);
}

/** @param {Job} job */
export async function storyGif(job) {
  const [pictures] = await Promise.all([gather(job, (still) => (still.frame.classList.add("steady"), picture(still))), encoders()]);
  const [height, scale] = [Math.max(...pictures.map((picture) => picture.height)), job.width < 500 ? 2 : 1.5];
  if (height * scale > MOST_PIXELS) throw new Error(say("export-too-tall"));
  const context = surface(job.width, height, scale);
  const animation = new Animation(context.canvas.width, context.canvas.height);
  try {
    for (const [index, picture] of pictures.entries()) {
      context.fillStyle = picture.ground;
      context.fillRect(0, 0, job.width, height);
      await paint(context, picture, 0);
      const pause = Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, new Blob([picture.caption]).size * PAUSE_PER_BYTE));
      animation.add(new Uint8Array(context.getImageData(0, 0, context.canvas.width, context.canvas.height).data.buffer), pause);
      job.report(0.5 + (index + 1) / pictures.length / 2);
      await breathe(job.signal);
    }
  } catch (problem) {
    animation.free();
    throw problem;
  }
  return new Blob([animation.finish()], { type: "image/gif" });
}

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
  modules.forEach((isDark, index) => isDark && context.fillRect(QR_MARGIN + (index % side), QR_MARGIN + Math.floor(index / side), 1, 1));
  return context.canvas.toDataURL();
}
