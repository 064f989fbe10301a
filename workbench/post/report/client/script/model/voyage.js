// Where a fleet's tasks take it, and in which weeks (rules 6.1, 7.2). A browser test holds it to the forecast.

import { data, orders } from "./data.js";
import { route } from "./navigation.js";
import { dangersOn, isIn } from "./dangers.js";
import { placeAt } from "./places.js";
import { distance, same } from "./squares.js";

/** @import { Place, Square } from "./data.js" */
/** @import { Danger } from "./dangers.js" */
/** @import { Clause } from "./phrases.js" */
/** @import { Plan } from "./plan.js" */
/** @import { PlannedFleet } from "./roster.js" */
/**
 * @typedef {object} Leg
 * @property {Square} from
 * @property {Square[]} squares
 * @property {Place} place
 * @property {number | null} week Null if it cannot be foreseen.
 * @property {Danger[]} dangers
 */

export class Voyage {
  /**
   * @param {Plan} plan
   * @param {PlannedFleet} fleet
   */
  constructor(plan, fleet) {
    this.plan = plan;
    this.fleet = fleet;
    /** Null once the engine chooses the way. @type {Square | null} */
    this.at = fleet.at;
    /** @type {number | null} */
    this.week = fleet.detained || partsCompany(fleet) ? null : orders.week;
    this.points = fleet.speed;
    this.gu = fleet.ships.reduce((sum, ship) => sum + ship.gu, 0);
    this.sgu = fleet.ships.reduce((sum, ship) => sum + ship.sgu, 0);
    this.room = fleet.ships.reduce((sum, ship) => sum + ship.room, 0);
    /** @type {Leg[]} */
    this.legs = [];
    /** @type {string[]} */
    this.notes = [];
    /** The GU that it has landed on the way. @type {Map<Place, number>} */
    this.landed = new Map();
  }

  get isEmptyAtYard() {
    return !this.gu && this.room > 0 && this.plan.purse.yards.has(`${this.at}`);
  }

  /**
   * Null if there is no way, and undefined if it is not known where the fleet would start from.
   * @param {Place} place
   * @returns {Leg | null | undefined}
   */
  legTo(place) {
    const [from, speed, avoid] = [this.at, this.fleet.speed, [...this.plan.avoid, ...this.fleet.avoid]];
    if (!from) return;
    const squares = route(from, place.at, avoid);
    if (!squares || (squares.length && !speed)) return null;
    const isHeld = squares.slice(0, -1).some(isGrabber);
    const beyond = Math.max(0, costOf(from, squares) - this.points);
    const week = this.week && !isHeld ? this.week + (beyond && Math.ceil(beyond / speed)) : null;
    return { from, squares, place, week, dangers: dangersOn(from, squares, avoid) };
  }

  /** @param {Place} place */
  sail(place) {
    const leg = this.legTo(place);
    if (leg === null) this.notes.push(`There is no way to ${place.label}.`);
    if (leg === undefined) [this.at, this.week] = [place.at, null];
    if (!leg?.squares.length) return leg !== null;
    this.points += ((leg.week ?? 0) - (this.week ?? 0)) * this.fleet.speed - costOf(leg.from, leg.squares);
    [this.at, this.week] = [place.at, isGrabber(place.at) ? null : leg.week];
    this.legs.push(leg);
    return true;
  }

  /**
   * The fewest GU aboard that make up the count, since an SGU cannot be split (4.2). It ends the move (6.1).
   * @param {number} count
   */
  land(count) {
    if (count > this.gu || !this.at) return;
    const singles = this.gu - 4 * this.sgu;
    const supers = Math.max(Math.min(this.sgu, count >> 2), Math.ceil((count - singles) / 4));
    const [spent, star] = [Math.max(count, 4 * supers), placeAt(this.at)];
    [this.gu, this.sgu, this.room, this.points] = [this.gu - spent, this.sgu - supers, this.room + spent, 0];
    this.landed.set(star, spent + (this.landed.get(star) ?? 0));
  }

  /** @param {number} count */
  load(count) {
    const isYard = this.plan.purse.yards.has(`${this.at}`);
    if (!isYard) this.week = null;
    if (count <= this.room) [this.gu, this.room] = [this.gu + count, this.room - count];
  }

  /**
   * The GU that the task would land at the star, as the side knows it.
   * @param {Clause} task
   * @param {Place} star
   */
  wanted({ is, n }, star) {
    const landed = this.landed.get(star) ?? 0;
    const isEnemys = star.owner === "enemy" && (star.major || landed < (star.needs ?? 0));
    if (is === "garrison") return isEnemys ? 0 : Math.min(this.gu, n - (star.gu ?? 0) - landed);
    return is === "colonise" && isEnemys ? 0 : (star.needs ?? 0) - landed;
  }

  /**
   * A stop that the side knows to be pointless is passed over, as in `campaign/week/movement/stops.py`.
   * @param {Clause} task
   */
  settle(task) {
    for (const star of task.places) {
      const count = this.wanted(task, star);
      if (!this.gu) this.notes.push(`It will pass over ${star.label}, having no GU aboard.`);
      else if (count <= 0)
        this.notes.push(`It will pass over ${star.label}, where there is nothing to land.`);
      else if (this.sail(star)) this.putDown(count, star.label);
    }
  }

  /**
   * @param {number} count
   * @param {string} purpose
   */
  putDown(count, purpose) {
    if (count > this.gu) this.notes.push(`It will have ${this.gu} GU, and ${purpose} needs ${count}.`);
    this.land(count);
  }

  /** @param {Clause} task */
  landExactly({ n, text }) {
    const isSplit = n <= this.gu && n % 4 > this.gu - 4 * this.sgu;
    if (isSplit) this.notes.push(`“${text}” would split an SGU, which cannot be done.`);
    else this.putDown(n, `“${text}”`);
  }

  /**
   * An empty fleet makes no trip whose only purpose is to land, unless it is armed and that is its last stop.
   * @param {Clause[]} tasks From the trip on.
   */
  isPointless([trip, ...later]) {
    const landings = later.findIndex(({ is }) => !["land", "landEnough"].includes(is));
    const isPost = landings < 0 && this.fleet.armed;
    const staysOn = orders.inPlace.includes(later[landings]?.is);
    const isThere = this.at && trip.is === "go" && same(this.at, trip.places[0].at);
    return (
      trip.is === "go" && !this.gu && later.length > 0 && landings !== 0 && !isPost && !staysOn && !isThere
    );
  }

  nearestYard() {
    const legs = [...this.plan.purse.yards.values()].flatMap(({ at }) => this.legTo(placeAt(at)) ?? []);
    /** @type {(leg: Leg) => number} */
    const cost = (leg) => costOf(leg.from, leg.squares);
    legs.sort((a, b) => cost(a) - cost(b) || a.place.at[0] - b.place.at[0] || a.place.at[1] - b.place.at[1]);
    if (legs.length) this.sail(legs[0].place);
  }

  /**
   * The engine chooses the way for this task.
   * @param {Clause} task
   */
  loseSight(task) {
    const lands = ["coloniseNearest", "takeNearest"].includes(task.is);
    if (lands && !this.gu) this.notes.push(`It will have no GU aboard for “${task.text}”.`);
    if (lands) [this.gu, this.sgu, this.room] = [0, 0, this.room + this.gu];
    [this.at, this.week] = [null, null];
  }

  /** @param {number} week */
  resume(week) {
    if (this.week && week > this.week) [this.week, this.points] = [week, this.fleet.speed];
  }

  /**
   * Says whether a later task can be reached.
   * @param {Clause} task
   */
  carryOut(task) {
    const { is, n, places } = task;
    if (["go", "explore", "patrol"].includes(is)) for (const place of places) this.sail(place);
    else if (is === "via") for (const place of [...places.slice(1), places[0]]) this.sail(place);
    else if (is === "home") this.sail(placeAt(data.home));
    else if (["colonise", "take", "garrison"].includes(is)) this.settle(task);
    else if (is === "loadFull") this.load(this.room);
    else if (is === "load" && task.cargo === "GU") this.load(n);
    else if (is === "land" && task.cargo === "GU") this.landExactly(task);
    else if (is === "yard") this.nearestYard();
    else if (is === "unload") [this.gu, this.sgu, this.room] = [0, 0, this.room + this.gu];
    else if (is === "wait") this.resume((this.week ?? 0) + n + Number(this.points < this.fleet.speed));
    else if (is === "waitUntil") this.resume(n);
    else if (is === "repair") this.week = this.fleet.damaged ? null : this.week;
    else if (!["stop", "repeat"].includes(is)) this.loseSight(task);
    return !orders.last.includes(is);
  }
}

/**
 * Under `each`, ships of different speeds or with cargo do not keep together.
 * @type {(fleet: PlannedFleet) => boolean}
 */
const partsCompany = ({ last, ships, speed, gu }) =>
  /^each /i.test(last?.who ?? "") &&
  ships.length > 1 &&
  (gu > 0 || ships.some((ship) => ship.speed !== speed));

/** @type {(at: Square) => boolean} */
const isGrabber = (at) => isIn(at, "grabber");

/** @type {(from: Square, squares: Square[]) => number} */
const costOf = (from, squares) =>
  squares.reduce((sum, at, n) => sum + distance(squares[n - 1] ?? from, at), 0);

/** @type {WeakMap<PlannedFleet, Voyage>} */
const foreseen = new WeakMap();

/**
 * The fleet after these tasks: either all of its plan, or none.
 * @type {(plan: Plan, fleet: PlannedFleet, tasks: Clause[]) => Voyage}
 */
export function foresee(plan, fleet, tasks) {
  const voyage = (tasks.length && foreseen.get(fleet)) || new Voyage(plan, fleet);
  if (tasks.length && !foreseen.has(fleet)) {
    [voyage.gu, voyage.room] = [fleet.gu, fleet.room];
    tasks.every((task, n) => n < fleet.loaded || voyage.isPointless(tasks.slice(n)) || voyage.carryOut(task));
    foreseen.set(fleet, voyage);
  }
  return voyage;
}
