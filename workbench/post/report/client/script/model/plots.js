// One ship's plot for the first week, read from the draft and written back to it (rule 9.7).

import { legsText, pathOf } from "./board.js";
import { withClauses, withLine } from "./lines.js";
import { say } from "./phrases.js";

/** @import { Board } from "./board.js" */
/** @import { Warship } from "./data.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Line } from "./lines.js" */

/** The phrases for each part of a plot, in the order in which the parts are written. */
const PARTS = {
  move: ["plot", "plotNone", "plotAuto", "takeOff"],
  leave: ["leave"],
  guns: ["guns"],
  fire: ["fire", "holdFire"],
  beams: ["hold", "holdNone"],
  landing: ["land"],
};
/** @typedef {keyof typeof PARTS} Part */

export class Plot {
  /**
   * @param {Plan} plan
   * @param {Warship} ship
   */
  constructor(plan, ship) {
    this.ship = ship;
    /** @type {Line | undefined} */
    this.line = plan.lines.findLast(({ who, later, clauses }) => {
      const isPlot = clauses.some(({ is }) => is !== "land" && Object.values(PARTS).flat().includes(is));
      return who === `#${ship.number}` && !later && isPlot;
    });
  }

  /** @param {Part} part */
  clause(part) {
    return this.line?.clauses.findLast(({ is }) => PARTS[part].includes(is));
  }

  get path() {
    return pathOf(this.clause("move")?.legs ?? "");
  }

  /**
   * Where the legal part of the move ends.
   * @param {Board} board
   */
  end(board) {
    return board.walk(this.ship, this.path).slice(-1)[0];
  }

  get guns() {
    return Math.min(this.clause("guns")?.n ?? Infinity, this.ship.guns);
  }

  /**
   * The draft with other words, or none, for one part of the plot.
   * @param {string} draft
   * @param {Part} part
   * @param {string} words
   */
  with(draft, part, words) {
    const parts = /** @type {Part[]} */ (Object.keys(PARTS));
    const known = parts.map((each) => (each === part ? words : (this.clause(each)?.text ?? "")));
    const others = this.line?.clauses.filter(({ is }) => !Object.values(PARTS).flat().includes(is)) ?? [];
    const rest = [...known.slice(1), ...others.map(({ text }) => text)].filter(Boolean);
    const move = known[0] === say("plotAuto") ? "" : known[0];
    // With no clause that only a plot can hold, `guns` would be a guideline and `land` a task.
    const clauses = move || rest.length ? [move || say("plotAuto"), ...rest] : [];
    if (this.line) return withClauses(draft, this.line, clauses);
    return clauses.length ? withLine(draft, `#${this.ship.number}: ${clauses.join("; ")}`) : draft;
  }
}

/** @type {(path: number[]) => string} */
export const moveText = (path) => (path.length ? say("plot", { legs: legsText(path) }) : say("plotNone"));
