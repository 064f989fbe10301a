// The side's fleets, as a draft's builds and formings leave them (rule 4.3).

import { orders } from "./data.js";
import { listed, readClause, unquoted } from "./phrases.js";
import { folded } from "./places.js";
import { same } from "./squares.js";

/** @import { Fleet, Ship, Square } from "./data.js" */
/** @import { Line } from "./lines.js" */
/** @import { Clause } from "./phrases.js" */
/**
 * @typedef {object} Drafted What the draft adds to a fleet.
 * @property {Line[]} lines Those of the first week that are addressed to it.
 * @property {Line} [last] The last of them that gives it tasks.
 * @property {Clause[]} plan The tasks that it will have.
 * @property {number} loaded How many of them are loadings in port, which are paid for.
 * @property {number} gu Aboard after those.
 * @property {number} room
 * @property {number} speed
 */
/** @typedef {Fleet & Drafted} PlannedFleet */

/** @type {(ships: Ship[]) => string[]} */
const rosterOf = (ships) =>
  [...new Set(ships.map((ship) => ship.type))].map(
    (type) => `${type} ×${ships.filter((ship) => ship.type === type).length}`,
  );

/**
 * By folded name.
 * @extends {Map<string, PlannedFleet>}
 */
export class Roster extends Map {
  /** @param {Fleet} fleet */
  enlist(fleet) {
    const plan = fleet.tasks.map(readClause);
    this.set(folded(fleet.name), { ...fleet, lines: [], plan, loaded: 0, gu: 0, room: 0, speed: 0 });
  }

  /**
   * @param {Clause} build
   * @param {string} words
   * @param {Square} at
   * @param {boolean} isBuilt Otherwise it waits for the money.
   */
  launch(build, words, at, isBuilt) {
    const ships = build.ships.flatMap(([count, { name, speed, hold }]) =>
      Array(Math.min(count, 10_000)).fill({ number: 0, type: name, speed, gu: 0, sgu: 0, room: hold }),
    );
    const roster = rosterOf(ships).map((line) => `${line}, to be built`);
    const host = this.get(folded(build.fleet));
    if (!host)
      this.raise(build.fleet, words, at, ships, roster, isBuilt ? "" : "It is built when there is money.");
    else if (isBuilt && same(host.at, at) && !host.detained) {
      Object.assign(host, { ships: [...host.ships, ...ships], roster: [...host.roster, ...roster] });
    }
  }

  /**
   * @param {Clause} clause
   * @param {string} words
   */
  form(clause, words) {
    /** @type {(ship: Ship) => boolean} */
    const isNamed = (ship) => clause.numbers.includes(ship.number);
    const parents = [...this.values()].filter((fleet) => fleet.ships.some(isNamed));
    const host = this.get(folded(clause.fleet));
    if (!parents.length || [...parents, host].some((fleet) => fleet && !same(fleet.at, parents[0].at))) {
      return "The ships of a fleet must be together in one square.";
    }
    const ships = parents.flatMap((fleet) => fleet.ships.filter(isNamed));
    for (const fleet of parents) {
      fleet.ships = fleet.ships.filter((ship) => !isNamed(ship));
      fleet.roster = rosterOf(fleet.ships);
      if (!fleet.ships.length && fleet !== host) this.delete(folded(fleet.name));
    }
    const { at, detained, standing, avoid } = parents[0];
    const fleet =
      host ?? Object.assign(this.raise(clause.fleet, words, at, [], [], detained), { standing, avoid });
    fleet.ships = [...fleet.ships, ...ships];
    fleet.roster = rosterOf(fleet.ships);
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {Square} at
   * @param {Ship[]} ships
   * @param {string[]} roster
   * @param {string} detained
   */
  raise(name, words, at, ships, roster, detained) {
    const idle = {
      tasks: [],
      programme: "",
      standing: "",
      avoid: [],
      armed: ships.some(({ type }) => orders.designs.find(({ name }) => name === type)?.range),
      damaged: false,
      grabbed: false,
      course: "",
      arrivals: [],
    };
    this.enlist({ name, words, at, ships, roster, detained, ...idle });
    return /** @type {PlannedFleet} */ (this.get(folded(name)));
  }

  /**
   * The fleet of that name, or else those that are numbered after it, such as `Eyes 1` and `Eyes 2`.
   * Failing those, `who` may be a list of names.
   * @param {string} who
   * @returns {PlannedFleet[]}
   */
  named(who) {
    const name = folded(unquoted(who.replace(/^each /i, "")));
    const fleet = this.get(name);
    if (fleet) return [fleet];
    const family = [...this].flatMap(([key, fleet]) => (key.replace(/ \d+$/, "") === name ? [fleet] : []));
    const parts =
      family.length || listed(who).length < 2 ? [family] : listed(who).map((part) => this.named(part));
    return parts.every((fleets) => fleets.length) ? parts.flat() : [];
  }
}
