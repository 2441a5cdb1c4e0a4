// Finds a topic by where it is on the diagram.

/** @import { Topic } from "./topic-card.js" */
/** @typedef {[x: number, y: number]} Point */

/** A pointer this near counts as on it: cells have gaps between them, and a terminator's part of a bar is a sliver. */
const REACH = 5;

/** @type {(topic: Topic) => Point} */
export const centreOf = ({ box: [x, y, width, height] }) => [x + width / 2, y + height / 2];

/** @type {(topic: Topic, point: Point) => number} */
const distance = ({ box: [left, top, width, height] }, [x, y]) =>
  Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));

/** @type {(topics: Topic[], point: Point) => Topic | undefined} */
const nearest = (topics, point) => [...topics].sort((one, other) => distance(one, point) - distance(other, point))[0];

/** @type {(topics: Topic[], point: Point) => Topic | undefined} */
export const topicAt = (topics, point) =>
  nearest(
    topics.filter((topic) => distance(topic, point) <= REACH),
    point,
  );

/** Where a key leads from a topic. At an edge it stays. @type {(topics: Topic[], from: Topic, key: string) => Topic} */
export function neighbourOf(topics, from, key) {
  const index = topics.indexOf(from);
  const inOrder = { Home: 0, End: topics.length - 1, ArrowLeft: index - 1, ArrowRight: index + 1 }[key];
  if (inOrder !== undefined) return topics[inOrder] ?? from;
  const [, top, , height] = from.box;
  const isBeyond = (/** @type {Topic} */ { box }) =>
    key === "ArrowUp" ? box[1] + box[3] <= top : box[1] >= top + height;
  return nearest(topics.filter(isBeyond), centreOf(from)) ?? from;
}
