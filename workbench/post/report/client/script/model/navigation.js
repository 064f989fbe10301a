// Routes by what the side knows (rule 7.2). It mirrors `campaign/week/movement/navigation.py`.

import { data } from "./data.js";
import { readClause } from "./phrases.js";
import { COMPASS, distance, step } from "./squares.js";
import { Terrain } from "./terrain.js";

/** @import { Square } from "./data.js" */
/** @import { Clause } from "./phrases.js" */
/** @typedef {{text: string, holds: (at: Square) => boolean, squares: Square[]}} Area */

/** @type {(...kinds: string[]) => Square[]} */
const squaresOf = (...kinds) =>
  data.zones.filter(({ kind }) => kinds.includes(kind)).flatMap((zone) => zone.squares);

const walls = data.zones.filter((zone) => zone.closed).flatMap((zone) => zone.squares);
const [hazards, domains] = [squaresOf("asteroids", "grabber"), squaresOf("domain")];

/** @type {(avoid: Clause) => (at: Square) => boolean} */
function holds({ is, n, way, places }) {
  const [mark = [n, n], corner] = places.map(({ at }) => at);
  if (is === "avoidWithin") return (at) => distance(at, mark) <= n;
  if (is === "avoidBox")
    return (at) => at.every((along, axis) => (along - mark[axis]) * (along - corner[axis]) <= 0);
  const signs = step([0, 0], COMPASS.indexOf(way.replace(/orth|outh|ast|est|-/gi, "").toUpperCase()));
  return (at) => signs.every((sign, axis) => !sign || sign * (at[axis] - mark[axis]) > 0);
}

/** @type {Map<string, Area>} */
const areas = new Map();

/** @type {(text: string) => Area} */
function areaOf(text) {
  const area = areas.get(text) ?? { text, holds: holds(readClause(text)), squares: [] };
  for (let x = 1; !areas.has(text) && x <= data.size[0]; x++) {
    for (let y = 1; y <= data.size[1]; y++) if (area.holds([x, y])) area.squares.push([x, y]);
  }
  areas.set(text, area);
  return area;
}

/**
 * What these `avoid` orders come to: those after the last `avoid nothing`.
 * @type {(avoid: string[]) => Area[]}
 */
export function areasToAvoid(avoid) {
  const kinds = avoid.map((text) => readClause(text).is);
  return avoid.filter((_, n) => n > kinds.lastIndexOf("avoidNothing") && kinds[n] !== "other").map(areaOf);
}

/**
 * The squares, less each connected patch of them that holds one of the ends.
 * @type {(squares: Square[], ends: Square[]) => Square[]}
 */
function withoutPatches(squares, ends) {
  const left = new Map(squares.map((at) => [`${at}`, at]));
  for (const edge = [...ends]; edge.length;) {
    const at = /** @type {Square} */ (edge.pop());
    if (left.delete(`${at}`)) edge.push(...COMPASS.map((_, direction) => step(at, direction)));
  }
  return [...left.values()];
}

/**
 * The squares of the areas, less those that are nearer to an end than the nearest square that is free.
 * @type {(inside: Square[], closed: Square[], ends: Square[]) => Square[]}
 */
function withoutWaysOut(inside, closed, ends) {
  const [avoided, blocked] = [inside, closed].map((squares) => new Set(squares.map(String)));
  /** @type {(at: Square) => boolean} */
  const isFree = (at) =>
    at.every((along, axis) => along >= 1 && along <= data.size[axis]) &&
    !avoided.has(`${at}`) &&
    !blocked.has(`${at}`);
  const depths = ends.map(([x, y]) => {
    for (let reach = 0; reach < data.size[0] + data.size[1]; reach++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const dy = reach - Math.abs(dx);
        if (isFree([x + dx, y + dy]) || isFree([x + dx, y - dy])) return reach;
      }
    }
    return Infinity;
  });
  return inside.filter((at) => ends.every((end, n) => distance(at, end) >= depths[n]));
}

/** @type {(start: Square, end: Square, avoid: string[]) => Square[] | null} */
export function route(start, end, avoid) {
  const [risky, guarded] = [hazards, domains].map((squares) => withoutPatches(squares, [start, end]));
  const areas = areasToAvoid(avoid);
  const entered = areas.filter(({ holds }) => holds(start) || holds(end));
  const shunned = areas.filter((area) => !entered.includes(area)).map(({ squares }) => squares);
  const charts = [[risky, guarded], [risky], []];
  const choices = [...charts.map((closed) => [...closed, ...shunned]), ...charts];
  if (entered.length) {
    const inside = entered.flatMap(({ squares }) => squares);
    choices.unshift([...choices[0], withoutWaysOut(inside, walls.concat(...choices[0]), [start, end])]);
  }
  for (const layers of choices) {
    const found = new Terrain(walls.concat(...layers)).route(start, end);
    if (found) return found;
  }
  return null;
}
