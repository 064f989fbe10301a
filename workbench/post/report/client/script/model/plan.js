// What a draft comes to: the fleets with their tasks, and the money left.

import { data, orders } from "./data.js";
import { readLines } from "./lines.js";
import { listed, quoted, readClause, unquoted } from "./phrases.js";
import { folded, placeAt } from "./places.js";
import { Purse } from "./purse.js";
import { same } from "./squares.js";

/** @import { Fleet, Ship, Square } from "./data.js" */
/** @import { Line } from "./lines.js" */
/** @import { Clause, Ships } from "./phrases.js" */
/**
 * @typedef {object} Orders What the draft adds to a fleet.
 * @property {Line[]} lines Those of the first week that are addressed to it.
 * @property {Line} [last] The last of them that gives it tasks.
 * @property {Clause[]} plan The tasks that it will have.
 * @property {number} loaded How many of them are loadings in port, which are paid for.
 * @property {number} gu Aboard after those.
 * @property {number} room
 * @property {number} speed
 */
/** @typedef {Fleet & Orders} PlannedFleet */
/** @typedef {{clause: Clause, stands: boolean, line?: Line}} SideOrder With no line, it is from before. */

const TO_SIDE = /^(?:build|buy|landAtYard|form|cancel|nothing)/;
const SETTINGS = new Set(orders.menus.flatMap((menu) => menu.choices.map(([, clause]) => folded(clause))));
const NOT_A_TASK =
  /^(?:on meeting|in battle|avoid|never pay|pay ransoms|plot|guns|fire|hold|swing|leave|take off)\b/i;

/** @type {(clause: Clause) => boolean} */
export const isTask = (clause) => !NOT_A_TASK.test(clause.text) && !SETTINGS.has(folded(clause.text));

/** @type {(ships: Ships) => number} */
export const priceOf = (ships) => ships.reduce((sum, [count, design]) => sum + count * design.price, 0);

/** @type {(ships: Ship[]) => string[]} */
const rosterOf = (ships) =>
  [...new Set(ships.map((ship) => ship.type))].map(
    (type) => `${type} ×${ships.filter((ship) => ship.type === type).length}`,
  );

/** @type {(order: SideOrder) => boolean} */
const goesFirst = ({ clause }) => clause.is.includes("First");

/** @type {(order: SideOrder) => boolean} */
const givesWay = (order) => !goesFirst(order) && (order.stands || order.clause.is.includes("Later"));

/**
 * An order that stands is tried only after every build that goes first (rule 5.2).
 * @type {(due: SideOrder[]) => SideOrder[]}
 */
function inTurn(due) {
  const sorted = due.toSorted((a, b) => Number(goesFirst(b) && !b.line) - Number(goesFirst(a) && !a.line));
  const early = sorted.splice(0, sorted.findLastIndex(goesFirst) + 1);
  return [...early.filter((order) => !givesWay(order)), ...early.filter(givesWay), ...sorted];
}

export class Plan {
  /** @param {string} draft */
  constructor(draft) {
    this.lines = readLines(draft);
    this.purse = new Purse();
    /** @type {Map<string, PlannedFleet>} */
    this.fleets = new Map();
    this.avoid = orders.avoid;
    /** Lines that the page cannot follow. @type {Set<string>} */
    this.unread = new Set();
    /** Lines that look set to fail, and why. @type {Map<Line, string>} */
    this.faults = new Map();
    for (const fleet of data.fleets) this.enlist(fleet);

    const now = this.lines.filter((line) => !line.later);
    const toSide = now.filter((line) => !line.who);
    const cancelled = toSide
      .filter((line) => line.clauses[0].is === "cancel")
      .map((line) => line.clauses[0].n);
    const standing = orders.recurring.filter(({ number, due }) => due && !cancelled.includes(number));
    /** @type {SideOrder[]} */
    const due = [
      ...standing.map(({ words, due }) => ({ clause: readClause(due), stands: words !== due })),
      ...toSide.map((line) => ({ clause: line.clauses[0], stands: /Every/.test(line.clauses[0].is), line })),
    ];
    for (const order of inTurn(due)) this.takeTurn(order);
    for (const line of now) if (line.who) this.address(line);
    for (const line of this.lines) if (line.later) this.unread.add(line.text);
    const fleets = [...this.fleets.values()];
    for (const fleet of fleets.sort((a, b) => (a.last?.index ?? -1) - (b.last?.index ?? -1)))
      this.load(fleet);
  }

  /** @param {Fleet} fleet */
  enlist(fleet) {
    const plan = fleet.tasks.map(readClause);
    this.fleets.set(folded(fleet.name), { ...fleet, lines: [], plan, loaded: 0, gu: 0, room: 0, speed: 0 });
  }

  /** @param {SideOrder} order */
  takeTurn(order) {
    const { clause, line } = order;
    if (!TO_SIDE.test(clause.is)) this.unread.add(line?.text ?? clause.text);
    const [at, before] = [clause.places[0]?.at ?? data.home, this.purse.total];
    const price = priceOf(clause.ships) || clause.n * orders.cargo[clause.cargo];
    const isKept = (goesFirst(order) || givesWay(order)) && this.purse.isSavedFor(at, price);
    const fault = this.obey(clause, line?.text.includes('"') === false ? clause.fleet : "", isKept);
    if (goesFirst(order) && before === this.purse.total) this.purse.saveAt(at);
    if (fault && line) this.faults.set(line, fault);
  }

  /**
   * Carries out an order to the side, or says why it cannot be.
   * @param {Clause} clause
   * @param {string} words For the fleet that it makes.
   * @param {boolean} isKept The money is being saved for another.
   * @returns {string | undefined}
   */
  obey(clause, words, isKept) {
    const { is, cargo, n, ships } = clause;
    const at = clause.places[0]?.at ?? data.home;
    const short = `There is too little money at ${placeAt(at).label}.`;
    if (is === "form") return this.form(clause, words);
    if (isKept && !ships.length) return;
    if (is.startsWith("buy")) return this.purse.buy(at, cargo, n) ? undefined : short;
    if (is === "landAtYard") return this.purse.take(at, cargo, n) ? undefined : short;
    if (!ships.length) return;
    const early = ships.find(([, design]) => design.from > orders.week)?.[1];
    const fault = early ? `A ${early.name} cannot be built before week ${early.from}.` : short;
    const isBuilt = !early && !isKept && this.purse.pay(at, priceOf(ships));
    const waits = isKept || /Later|First/.test(is);
    if (clause.fleet && (isBuilt || waits)) this.launch(clause, words || quoted(clause.fleet), at, isBuilt);
    return isBuilt || waits ? undefined : fault;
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
    const host = this.fleets.get(folded(build.fleet));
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
    const parents = [...this.fleets.values()].filter((fleet) => fleet.ships.some(isNamed));
    const host = this.fleets.get(folded(clause.fleet));
    if (!parents.length || [...parents, host].some((fleet) => fleet && !same(fleet.at, parents[0].at))) {
      return "The ships of a fleet must be together in one square.";
    }
    const ships = parents.flatMap((fleet) => fleet.ships.filter(isNamed));
    for (const fleet of parents) {
      fleet.ships = fleet.ships.filter((ship) => !isNamed(ship));
      fleet.roster = rosterOf(fleet.ships);
      if (!fleet.ships.length && fleet !== host) this.fleets.delete(folded(fleet.name));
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
    return /** @type {PlannedFleet} */ (this.fleets.get(folded(name)));
  }

  /**
   * The fleet of that name, or else those that are numbered after it, such as `Eyes 1` and `Eyes 2`.
   * Failing those, `who` may be a list of names.
   * @param {string} who
   * @returns {PlannedFleet[]}
   */
  named(who) {
    const name = folded(unquoted(who.replace(/^each /i, "")));
    const fleet = this.fleets.get(name);
    if (fleet) return [fleet];
    const family = [...this.fleets].flatMap(([key, fleet]) =>
      key.replace(/ \d+$/, "") === name ? [fleet] : [],
    );
    const parts =
      family.length || listed(who).length < 2 ? [family] : listed(who).map((part) => this.named(part));
    return parts.every((fleets) => fleets.length) ? parts.flat() : [];
  }

  /** @param {Line} line */
  address(line) {
    const tasks = line.clauses.filter(isTask);
    const isAll = folded(line.who) === "all";
    const fleets = !isAll ? this.named(line.who) : tasks.length ? [...this.fleets.values()] : [];
    const isStrange = line.clauses.some(
      (clause) => clause.is === "other" && (isTask(clause) || /^avoid/i.test(clause.text)),
    );
    const isPlot = line.who.startsWith("#") && !tasks.length;
    if ((!fleets.length && !isAll && !isPlot) || isStrange) this.unread.add(line.text);
    const avoid = line.clauses.filter(({ is }) => is.startsWith("avoid")).map(({ text }) => text);
    if (isAll) this.avoid = [...this.avoid, ...avoid];
    for (const fleet of fleets) {
      fleet.lines.push(line);
      if (!isAll) fleet.avoid = [...fleet.avoid, ...avoid];
      if (!tasks.length) continue;
      fleet.plan = fleet.last || line.adds ? [...fleet.plan, ...tasks] : tasks;
      fleet.last = line;
    }
  }

  /**
   * Pays for what the fleet loads at a yard before it moves.
   * @param {PlannedFleet} fleet
   */
  load(fleet) {
    for (const ship of fleet.ships) [fleet.gu, fleet.room] = [fleet.gu + ship.gu, fleet.room + ship.room];
    fleet.speed = fleet.ships.reduce((least, ship) => Math.min(least, ship.speed ?? least), Infinity);
    if (fleet.detained || !this.purse.yards.has(`${fleet.at}`)) return;
    for (const { is, n, cargo } of fleet.plan) {
      if (is !== "loadFull" && !(is === "load" && cargo === "GU")) return;
      const count = is === "load" ? n : fleet.room;
      fleet.loaded++;
      if (count <= fleet.room && this.purse.take(fleet.at, "GU", count)) {
        [fleet.gu, fleet.room] = [fleet.gu + count, fleet.room - count];
      } else if (fleet.last) {
        this.faults.set(
          fleet.last,
          `${fleet.name} has too little ${count > fleet.room ? "room" : "money"} to load.`,
        );
      }
    }
  }
}
