// How far the learner has got in each lesson. `docs/interfaces.md` has the format.

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Progress
 * @property {Record<number, number>} answers The choice made in each question, both counted from 0.
 * @property {boolean} solved
 * @property {string} [program] The learner's try at the challenge.
 */

/** @returns {Record<string, Partial<Progress>>} */
const stored = () => Object(Object(recall("progress")).lessons);

/** @param {string} lesson @returns {Progress} */
export function progressOf(lesson) {
  const { answers, solved, program } = Object(stored()[lesson]);
  return { answers: Object(answers), solved: solved === true, program: typeof program === "string" ? program : undefined };
}

/** @param {string} lesson @param {Partial<Progress>} change */
export function record(lesson, change) {
  remember("progress", { format: 1, lessons: { ...stored(), [lesson]: { ...progressOf(lesson), ...change } } });
}
