// The money at each yard as the first week's orders spend it (rule 5.2).

import { orders } from "./data.js";

/** @import { Square, Yard } from "./data.js" */

export class Purse {
  constructor() {
    this.pool = orders.pool;
    this.yards = new Map(structuredClone(orders.yards).map((yard) => [`${yard.at}`, yard]));
    /** The yards at which a build that goes first is being saved up for. @type {Yard[]} */
    this.savers = [];
  }

  get total() {
    return [...this.yards.values()].reduce((sum, yard) => sum + yard.stock, this.pool);
  }

  /** @param {Square} at */
  saveAt(at) {
    const yard = this.yards.get(`${at}`);
    if (yard) this.savers.push(yard);
  }

  /**
   * Whether a purchase would spend money that is being saved up. Two homes share only the pool.
   * @param {Square} at
   * @param {number} price
   */
  isSavedFor(at, price) {
    const yard = this.yards.get(`${at}`);
    return this.savers.some(
      (saver) => saver === yard || (saver.pooled && yard?.pooled && price > yard.stock),
    );
  }

  /**
   * What can be spent there: the yard's stock and, at a home, the pool.
   * @param {Square} at
   */
  left(at) {
    const yard = this.yards.get(`${at}`);
    return yard ? yard.stock + (yard.pooled ? this.pool : 0) : 0;
  }

  /**
   * From the yard's stock first, then the pool; in full or not at all.
   * @param {Square} at
   * @param {number} price
   */
  pay(at, price) {
    const yard = this.yards.get(`${at}`);
    if (!yard || price > this.left(at)) return false;
    const fromStock = Math.min(price, yard.stock);
    yard.stock -= fromStock;
    this.pool -= price - fromStock;
    return true;
  }

  /**
   * Cargo to wait at the yard.
   * @param {Square} at
   * @param {string} cargo
   * @param {number} count
   */
  buy(at, cargo, count) {
    const yard = this.yards.get(`${at}`);
    if (!yard || !this.pay(at, count * orders.cargo[cargo])) return false;
    yard.waiting[cargo] += count;
    return true;
  }

  /**
   * What is waiting there, and what the money would buy.
   * @param {Square} at
   * @param {string} cargo
   */
  toBeHad(at, cargo) {
    const price = orders.cargo[cargo];
    return (
      (this.yards.get(`${at}`)?.waiting[cargo] ?? 0) + (price ? Math.floor(this.left(at) / price) : Infinity)
    );
  }

  /**
   * Takes cargo away, buying what is not waiting.
   * @param {Square} at
   * @param {string} cargo
   * @param {number} count
   */
  take(at, cargo, count) {
    const yard = this.yards.get(`${at}`);
    if (!yard || !this.buy(at, cargo, Math.max(0, count - yard.waiting[cargo]))) return false;
    yard.waiting[cargo] -= count;
    return true;
  }
}
