// What is fetched only after the first diagram, which must not wait for it.

const AFTER_ANY = /-rest\.wasm|engine-first|table-sources|-code\.txt|editor\.js/;
export const LATER = new RegExp(`${AFTER_ANY.source}|-lines\\.txt`);
/** The front door and the lessons need even less, but may open in Lines. */
export const AFTER_A_PAGE = new RegExp(`${AFTER_ANY.source}|player-middle|engine-basic`);
/** The front door shows a poster until its player has come. */
export const AFTER_A_POSTER = new RegExp(`${AFTER_A_PAGE.source}|lines-first`);
