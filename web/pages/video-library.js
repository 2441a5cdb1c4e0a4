// What video.js uses of Mediabunny. It is bundled apart, since its stub for Node would have esbuild wrap every page's code.

export {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "mediabunny";
