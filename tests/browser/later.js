// What is fetched only after the first diagram, which must not wait for it.

export const LATER = /-rest\.wasm|engine-first|table-sources|-code\.txt|-lines\.txt|editor\.js/;
/** The front door and the lessons need even less. */
export const AFTER_A_PAGE = new RegExp(`${LATER.source}|player-middle`);
