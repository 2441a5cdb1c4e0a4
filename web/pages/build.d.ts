/** The name of this release's folder of assets. The build defines it in the scripts whose addresses never change. */
declare const ASSET_FOLDER: string;
/** For preload.js, from `openings.rs`. A file that has a twin in each language is the pair of them. */
declare const OPENINGS: { inLines: string[] } & Record<"index" | "player", (string | [string, string])[]>;
