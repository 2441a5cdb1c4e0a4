// A figure's steps as a video, in the first format that the browser can encode.

import { source } from "./assets.js";
import { paint, surface } from "./canvas.js";
import { importAnew } from "./download.js";
import { MOST_STEPS, film } from "./film.js";
import { picturesOf, withPlayer } from "./stills.js";
import { say } from "./words.js";

/** It also makes each side even, as H.264 needs. */
const SCALE = 2;

/** @param {import("./stills.js").Job} job */
export const storyVideo = (job) =>
  withPlayer(job, MOST_STEPS, async (handle) => {
    /** @type {typeof import("./video-library.js")} */
    const library = await importAnew(await source.script("video-library.js"));
    const { BufferTarget, CanvasSource, Mp4OutputFormat, Output, QUALITY_HIGH, WebMOutputFormat } = library;
    const [{ width, height }] = picturesOf(handle, "film", 0, job);
    const context = surface(width, height, SCALE);
    const codec = await library.getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], {
      width: width * SCALE,
      height: height * SCALE,
    });
    if (!codec) throw new Error(say("export-no-video"));
    const [format, target] = [codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat(), new BufferTarget()];
    const [output, track] = [
      new Output({ format, target }),
      new CanvasSource(context.canvas, { codec, bitrate: QUALITY_HIGH }),
    ];
    output.addVideoTrack(track);
    await output.start();
    try {
      let seconds = 0;
      for await (const [picture, milliseconds] of film(handle, job)) {
        await paint(picture, context);
        await track.add(seconds, milliseconds / 1000);
        seconds += milliseconds / 1000;
      }
      // Some programs end a video as soon as its last picture is shown.
      await track.add(seconds, 0.1);
      await output.finalize();
    } catch (problem) {
      await output.cancel();
      throw problem;
    }
    return new Blob([target.buffer ?? ""], { type: format.mimeType });
  });
