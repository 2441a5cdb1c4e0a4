// Lets the browser paint before more work is done.

/** A page that has not been painted after this long is hidden, and may never be. */
const UNPAINTED_MILLISECONDS = 100;

export const afterPaint = (/** @type {() => unknown} */ action) => requestAnimationFrame(() => setTimeout(action));

/** For work that a hidden page needs too. @returns {Promise<void>} */
export const paintedOrHidden = () =>
  new Promise((resume) => (afterPaint(resume), setTimeout(resume, UNPAINTED_MILLISECONDS)));
