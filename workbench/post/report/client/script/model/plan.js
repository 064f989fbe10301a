// What a draft comes to: the fleets with their tasks, and the money left.

import { data, orders } from "./data.js";
import { readLines } from "./lines.js";
import { quoted, readClause } from "./phrases.js";
import { folded, placeAt } from "./places.js";
import { Purse } from "./purse.js";
import { Roster } from "./roster.js";

/** @import { PlannedFleet } from "./roster.js" */
/** @import { Line } from "./lines.js" */
/** @import { Clause, Ships } from "./phrases.js" */
/** @typedef {{clause: Clause, stands: boolean, line?: Line}} SideOrder With no line, it is from before. */

const TO_SIDE = /^(?:build|buy|landAtYard|form|cancel|nothing)/;
const SETTINGS = new Set(orders.menus.flatMap((menu) => menu.choices.map(([, clause]) => folded(clause))));
const NOT_A_TASK =
  /^(?:on meeting|in battle|avoid|never pay|pay ransoms|plot|guns|fire|hold|swing|leave|take off)\b/i;

/** @type {(clause: Clause) => boolean} */
const isTask = (clause) => !NOT_A_TASK.test(clause.text) && !SETTINGS.has(folded(clause.text));

/** @type {(ships: Ships) => number} */
export const priceOf = (ships) => ships.reduce((sum, [count, design]) => sum + count * design.price, 0);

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
    this.fleets = new Roster();
    this.avoid = orders.avoid;
    /** Lines that the page cannot follow. @type {Set<string>} */
    this.unread = new Set();
    /** Lines that look set to fail, and why. @type {Map<Line, string>} */
    this.faults = new Map();
    for (const fleet of data.fleets) this.fleets.enlist(fleet);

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
    if (is === "form") return this.fleets.form(clause, words);
    if (isKept && !ships.length) return;
    if (is.startsWith("buy")) return this.purse.buy(at, cargo, n) ? undefined : short;
    if (is === "landAtYard") return this.purse.take(at, cargo, n) ? undefined : short;
    if (!ships.length) return;
    const early = ships.find(([, design]) => design.from > orders.week)?.[1];
    const fault = early ? `A ${early.name} cannot be built before week ${early.from}.` : short;
    const isBuilt = !early && !isKept && this.purse.pay(at, priceOf(ships));
    const waits = isKept || /Later|First/.test(is);
    if (clause.fleet && (isBuilt || waits))
      this.fleets.launch(clause, words || quoted(clause.fleet), at, isBuilt);
    return isBuilt || waits ? undefined : fault;
  }

  /** @param {Line} line */
  address(line) {
    const tasks = line.clauses.filter(isTask);
    const isAll = folded(line.who) === "all";
    const fleets = !isAll ? this.fleets.named(line.who) : tasks.length ? [...this.fleets.values()] : [];
    const isStrange = line.clauses.some(
      (clause) => clause.is === "other" && (isTask(clause) || /^avoid/i.test(clause.text)),
    );
    const isPlot = line.who.startsWith("#") && tasks.length < line.clauses.length;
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
      fleet.loaded++;
      const count = is === "load" ? n : this.fillUp(fleet);
      if (!count) continue;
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

  /**
   * For `load full`: takes the SGU that make up for a lack of money, and gives the single GU to load.
   * @param {PlannedFleet} fleet
   */
  fillUp(fleet) {
    const singles = this.purse.toBeHad(fleet.at, "GU");
    if (singles >= fleet.room) return fleet.room;
    const kept = fleet.plan.some(({ is }) => is.startsWith("colonise")) ? singles : 0;
    const waiting = this.purse.yards.get(`${fleet.at}`)?.waiting.SGU ?? 0;
    const supers = Math.min(waiting, (fleet.room - kept) >> 2);
    this.purse.take(fleet.at, "SGU", supers);
    [fleet.gu, fleet.room] = [fleet.gu + 4 * supers, fleet.room - 4 * supers];
    if (singles < fleet.room && fleet.last)
      this.faults.set(fleet.last, `${fleet.name} has too little money to load in full.`);
    return Math.min(singles, fleet.room);
  }
}
