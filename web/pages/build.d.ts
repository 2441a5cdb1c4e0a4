/** The name of this release's folder of assets. The build defines it in the scripts whose addresses never change. */
declare const ASSET_FOLDER: string;
/** For preload.js: the pages that `openings.rs` has a file for, and those whose first figure opens in Lines. */
declare const PAGES_WITH_OPENINGS: string[], PAGES_IN_LINES: string[];

declare module "wasm/player-glue.js" {
  /** Gives wasm-bindgen's module afresh, with no instance yet. */
  export default function makeGlue(): typeof import("wasm/strscope-player.js");
}

declare module "wasm/*.css" {
  const text: string;
  export default text;
}
