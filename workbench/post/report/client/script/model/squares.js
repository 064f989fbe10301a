// Squares, compass steps and money, as the rules count them (1.3, 2.1, 7.1).

/** @import { Square } from "./data.js" */

/** Clockwise from north. */
export const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** @type {Square[]} */
// prettier-ignore
const OFFSETS = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/** @type {(at: Square, direction: number) => Square} */
export const step = (at, direction) => [at[0] + OFFSETS[direction][0], at[1] + OFFSETS[direction][1]];

/** @type {(a: Square, b: Square) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Square, b: Square) => number} */
export const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(quarters: number) => string} */
export const money = (quarters) => {
  const [whole, part] = [Math.floor(quarters / 4), quarters % 4];
  return `${whole || !part ? whole.toLocaleString("en") : ""}${["", "¼", "½", "¾"][part]} MT`;
};
