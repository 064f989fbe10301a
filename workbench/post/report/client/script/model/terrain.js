// Cheapest routes over the chart with some squares closed. It mirrors `space/routes.py`, step for step.

import { data } from "./data.js";
import { same } from "./squares.js";

/** @import { Square } from "./data.js" */

const COLUMN = data.size[1] + 2;
const NODES = (data.size[0] + 2) * COLUMN;
const NEIGHBOURS = [1, COLUMN, -1, -COLUMN];
const UNREACHABLE = 0xffff;

/** @type {(at: Square) => number} */
const nodeOf = (at) => at[0] * COLUMN + at[1];

/** @type {(start: Square, end: Square) => Square[]} */
function straightLine([x, y], end) {
  const [dx, dy] = [end[0] - x, end[1] - y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  /** @type {(span: number, n: number) => number} */
  const along = (span, n) => Math.sign(span) * Math.floor((2 * Math.abs(span) * n + steps) / (2 * steps));
  return Array.from({ length: steps }, (_, n) => [x + along(dx, n + 1), y + along(dy, n + 1)]);
}

export class Terrain {
  /** @param {Square[]} closed */
  constructor(closed) {
    this.open = new Uint8Array(NODES);
    for (let x = 1; x <= data.size[0]; x++) this.open.fill(1, nodeOf([x, 1]), nodeOf([x + 1, -1]));
    for (const square of closed) this.open[nodeOf(square)] = 0;
  }

  /** @param {Square} at */
  isOpen(at) {
    return this.open[nodeOf(at)] === 1;
  }

  /**
   * The squares entered on a cheapest way, or null if there is no way. It may start in a closed one.
   * @param {Square} start
   * @param {Square} end
   * @returns {Square[] | null}
   */
  route(start, end) {
    if (same(start, end)) return [];
    if (!this.isOpen(end)) return null;
    const line = straightLine(start, end);
    const isClear = line.every((to, n) => {
      const from = line[n - 1] ?? start;
      return this.isOpen(to) && (this.isOpen([from[0], to[1]]) || this.isOpen([to[0], from[1]]));
    });
    return isClear ? line : this.downhill(start, end);
  }

  /**
   * The cost of reaching each node. A diagonal costs as much as its two straight steps (rule 7.1).
   * @param {Square} source
   */
  costs(source) {
    const cost = new Uint16Array(NODES).fill(UNREACHABLE);
    const queue = new Int32Array(NODES);
    queue[0] = nodeOf(source);
    cost[queue[0]] = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (const way of NEIGHBOURS) {
        const next = queue[head] + way;
        if (this.open[next] && cost[next] === UNREACHABLE) {
          cost[next] = cost[queue[head]] + 1;
          queue[tail++] = next;
        }
      }
    }
    return cost;
  }

  /**
   * Of the cheapest ways, the one that keeps nearest the straight line.
   * @param {Square} start
   * @param {Square} end
   */
  downhill(start, end) {
    const cost = this.costs(end);
    const [across, up] = [end[0] - start[0], end[1] - start[1]];
    let [x, y] = start;
    let left = Math.min(cost[nodeOf(start)], ...NEIGHBOURS.map((way) => 1 + cost[nodeOf(start) + way]));
    if (left >= UNREACHABLE) return null;
    /** @type {(dx: number, dy: number) => number} */
    const astray = (dx, dy) => Math.abs((x + dx - start[0]) * up - (y + dy - start[1]) * across);
    /** @type {Square[]} */
    const squares = [];
    while (left) {
      let [best, least] = [[0, 0], Infinity];
      // prettier-ignore
      for (const [dx, dy] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
        if (cost[nodeOf([x + dx, y + dy])] !== left - 1) continue;
        if (astray(dx, dy) < least) [best, least] = [[dx, dy], astray(dx, dy)];
        for (const [cx, cy] of [1, -1].map((side) => [dx || side, dy || side])) {
          const isCheapest = cost[nodeOf([x + cx, y + cy])] === left - 2;
          if (isCheapest && astray(cx, cy) <= least) [best, least] = [[cx, cy], astray(cx, cy)];
        }
      }
      [x, y, left] = [x + best[0], y + best[1], left - Math.abs(best[0]) - Math.abs(best[1])];
      squares.push([x, y]);
    }
    return squares;
  }
}
