// Names for new fleets, so that a player need type none.

import { orders } from "./data.js";
import { folded } from "./places.js";

/** @import { Plan } from "./plan.js" */

/**
 * The name, or else `Name B`, `Name C` and on. A number would make it one of a family (rule 4.3).
 * @type {(name: string, plan: Plan) => string}
 */
export function freshName(name, plan) {
  const taken = new Set(
    [...orders.taken.map(folded), ...plan.fleets.keys()].map((key) => key.replace(/ \d+$/, "")),
  );
  let fresh = name;
  for (let n = 1; taken.has(folded(fresh)); n++) {
    fresh = `${name} ${String.fromCharCode(66 + ((n - 1) % 25))}${Math.floor((n - 1) / 25) || ""}`;
  }
  return fresh;
}
