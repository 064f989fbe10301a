// The draft, what it comes to, and what the player has picked. Every part of the page is drawn from this.

import { orders } from "./data.js";
import { withLine, withTasks } from "./lines.js";
import { folded } from "./places.js";
import { Plan } from "./plan.js";

/** @import { Place } from "./data.js" */
/** @import { PlannedFleet } from "./roster.js" */

class Session {
  draft = "";
  plan = new Plan("");
  /** @type {string[]} */
  earlier = [];
  fleetName = "";
  /** @type {Place | undefined} */
  place;
  tab = "Fleet";
  /** New tasks are for each ship by itself. */
  each = false;
  /** New tasks come after those that the fleet has. */
  adding = false;
  /** @type {(() => void)[]} */
  watchers = [];

  get fleet() {
    return this.plan.fleets.get(folded(this.fleetName));
  }

  /** @param {() => void} draw */
  watch(draw) {
    this.watchers.push(draw);
    draw();
  }

  /** @param {Partial<Pick<Session, "place" | "tab" | "each" | "adding" | "fleetName">>} [picked] */
  show(picked = {}) {
    Object.assign(this, picked);
    for (const draw of this.watchers) draw();
  }

  /** @param {string} fleetName */
  pick(fleetName) {
    this.show({ fleetName, tab: "Fleet", place: undefined, each: false, adding: false });
  }

  /**
   * @param {string} draft
   * @param {boolean} [undoable] False for a key that carries on a run of typing.
   */
  write(draft, undoable = true) {
    if (draft === this.draft) return;
    if (undoable) this.earlier.push(this.draft);
    [this.draft, this.plan] = [draft, new Plan(draft)];
    this.show();
  }

  undo() {
    this.write(this.earlier.pop() ?? this.draft, false);
  }

  /** @param {string[]} lines */
  add(...lines) {
    this.write(lines.reduce(withLine, this.draft));
  }

  /**
   * The draft with these tasks for the fleet.
   * @param {PlannedFleet} fleet
   * @param {string[]} tasks
   */
  tasked(fleet, tasks) {
    const isItsOwn = fleet.last && this.plan.fleets.named(fleet.last.who).length === 1;
    const who = (isItsOwn && fleet.last?.who) || `${this.each ? "each " : ""}${fleet.words}`;
    const lead = this.adding && !fleet.last ? `${orders.phrases.afterwards} ` : "";
    return withTasks(this.draft, who, fleet.last, [lead + tasks[0], ...tasks.slice(1)]);
  }

  /**
   * The tasks that a new one would come after.
   * @param {PlannedFleet} fleet
   */
  kept(fleet) {
    return fleet.last || this.adding ? fleet.plan : [];
  }
}

export const session = new Session();
