// Steps, range and odds on the battle board (rules 9.2, 10.1, 10.2, 10.6), as `space/grid_board.py` has them.

import { orders } from "./data.js";
import { COMPASS, distance, same, step } from "./squares.js";

/** @import { Battle, OddsRow, Square, Warship } from "./data.js" */
/** @typedef {{at: Square, path: number[], spent: number}} Way The path has a direction for each step. */

/** @type {(path: number[]) => string} */
export const legsText = (path) =>
  (path.join("").match(/(.)\1*/g) ?? []).map((run) => `${COMPASS[Number(run[0])]}${run.length}`).join(" ");

/** @type {(legs: string) => number[]} */
export const pathOf = (legs) =>
  [...legs.toUpperCase().matchAll(/([NS][EW]?|[EW]) ?(\d{0,3})/g)].flatMap(([, way, steps]) =>
    Array(Number(steps || 1)).fill(COMPASS.indexOf(way)),
  );

/** @type {(guns: number, defence: number) => OddsRow | undefined} */
export function oddsRow(guns, defence) {
  const { odds, zeroIsTop } = orders.board;
  if (guns && !defence && zeroIsTop) return odds.at(-1);
  return odds.findLast((row) => row.guns * (defence || 0.5) <= guns * row.defence);
}

export class Board {
  /** @param {Battle} battle */
  constructor(battle) {
    this.bodies = new Set([...battle.stars, ...battle.planets].map(String));
    this.offal = new Set(battle.offal.map(String));
    this.walls = new Set(battle.walls.map(String));
  }

  /** @param {Square} at */
  isOpen(at) {
    const board = at.map((along) => Math.floor((along - 1) / orders.board.size));
    return !this.bodies.has(`${at}`) && !this.walls.has(`${board}`);
  }

  /** @param {Square} at */
  isClear(at) {
    return this.isOpen(at) && !this.offal.has(`${at}`);
  }

  /**
   * The way after one more step, if the rules allow that step.
   * @param {Warship} ship
   * @param {Way} way
   * @param {number} direction
   * @returns {Way | undefined}
   */
  stepped(ship, { at, path, spent }, direction) {
    const there = step(at, direction);
    const facing = path.at(-1) ?? (ship.heading === null ? direction : ship.heading / 45);
    const isSharp = [3, 4, 5].includes((direction - facing + 8) % 8);
    const isPinched = direction % 2 && !this.isClear([there[0], at[1]]) && !this.isClear([at[0], there[1]]);
    const isFouled = path.length && (this.offal.has(`${at}`) || this.offal.has(`${there}`));
    const way = { at: there, path: [...path, direction], spent: spent + distance(at, there) };
    const isLegal = !ship.fixed && way.spent <= ship.points && this.isOpen(there);
    return isLegal && !isSharp && !isPinched && !isFouled ? way : undefined;
  }

  /**
   * The start, and the way after each step, as far as the path is legal.
   * @param {Warship} ship
   * @param {number[]} path
   */
  walk(ship, path) {
    /** @type {Way[]} */
    const ways = [{ at: ship.at, path: [], spent: 0 }];
    for (const direction of path) {
      const next = this.stepped(ship, ways[ways.length - 1], direction);
      if (!next) break;
      ways.push(next);
    }
    return ways;
  }

  /**
   * A cheapest way to each square where the ship can end its move.
   * @param {Warship} ship
   */
  reachable(ship) {
    /** @type {Way[][]} */
    const byCost = [this.walk(ship, [])];
    /** @type {Map<string, Way>} */
    const found = new Map();
    const seen = new Set();
    /** @type {(way: Way) => number} */
    const bends = (way) => legsText(way.path).length;
    for (let spent = 0; spent <= ship.points; spent++) {
      for (const way of (byCost[spent] ?? []).sort((a, b) => bends(a) - bends(b))) {
        const state = `${way.at} ${way.path.at(-1)}`;
        if (seen.has(state)) continue;
        seen.add(state);
        if (!found.has(`${way.at}`)) found.set(`${way.at}`, way);
        for (const direction of COMPASS.keys()) {
          const next = this.stepped(ship, way, direction);
          if (next) (byCost[next.spent] ??= []).push(next);
        }
      }
    }
    return [...found.values()];
  }

  /**
   * The range round stars, planets and offal; Infinity past the limit. What lies under either end is no bar.
   * @param {Square} from
   * @param {Square} to
   * @param {number} limit
   */
  range(from, to, limit) {
    const seen = new Set([`${from}`]);
    let ring = [from];
    for (let range = 0; range <= limit && ring.length; range++) {
      if (ring.some((at) => same(at, to))) return range;
      ring = ring
        .flatMap((at) => [0, 2, 4, 6].map((direction) => step(at, direction)))
        .filter((at) => range + 1 + distance(at, to) <= limit && (same(at, to) || this.isClear(at)))
        .filter((at) => !seen.has(`${at}`) && seen.add(`${at}`));
    }
    return Infinity;
  }
}
