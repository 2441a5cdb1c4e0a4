// The pictures of a GIF or a video, each with how long it stays.

import { breathe, picturesOf } from "./stills.js";

/** @import { Handle, Job, Picture } from "./stills.js" */

export const MOST_STEPS = 120;
/** In milliseconds. A step stays for as long as its caption takes to read. */
const [MOMENT, SHORTEST_PAUSE, LONGEST_PAUSE, PAUSE_PER_BYTE] = [80, 1800, 4500, 18];

/** @param {Handle} handle @param {Job} job @returns {AsyncGenerator<[Picture, number]>} */
export async function* film(handle, job) {
  const count = handle.stops();
  for (let stop = 0; stop < count; stop++) {
    const pictures = picturesOf(handle, "film", stop, job);
    const pause = Math.min(
      LONGEST_PAUSE,
      Math.max(SHORTEST_PAUSE, new Blob([pictures[0].caption]).size * PAUSE_PER_BYTE),
    );
    for (const [index, picture] of pictures.entries()) {
      yield [picture, index + 1 < pictures.length ? MOMENT : pause];
      job.report((stop + (index + 1) / pictures.length) / count);
      await breathe(job.signal);
    }
  }
}
