// What the side knows of that lies on a route.

import { data } from "./data.js";
import { areasToAvoid } from "./navigation.js";
import { zonesAt } from "./places.js";
import { COMPASS, same, step } from "./squares.js";

/** @import { Square } from "./data.js" */
/** @typedef {{at: Square, text: string}} Danger */

/** @type {Record<string, string>} */
const RISKS = {
  grabber: "enters a Galactic Grabber, which holds each ship for 1 GU",
  domain: "enters an independent group's domain, whose guard hunts ships there",
  asteroids: "enters asteroids, which disarm one ship in six",
};

/** @type {(at: Square, kind: string) => boolean} */
export const isIn = (at, kind) => zonesAt(at).some((zone) => zone.kind === kind);

/** @type {(at: Square) => boolean} */
const isBesideDomain = (at) => COMPASS.some((_, direction) => isIn(step(at, direction), "domain"));

/**
 * Each danger once, where it is first met.
 * @type {(start: Square, squares: Square[], avoid: string[]) => Danger[]}
 */
export function dangersOn(start, squares, avoid) {
  const isOutside = !isBesideDomain(start) && !squares.some((at) => isIn(at, "domain"));
  /** @typedef {[string, (at: Square) => boolean]} Risk */
  const risks = /** @type {Risk[]} */ ([
    ...Object.entries(RISKS).map(([kind, words]) => /** @type {Risk} */ ([words, (at) => isIn(at, kind)])),
    [
      "passes beside a domain, of which you know only the squares entered",
      (at) => isOutside && isBesideDomain(at),
    ],
    ...areasToAvoid(avoid).map(({ text, holds }) => [`goes against “${text}”`, holds]),
    ...data.sightings.map(
      (seen) => /** @type {Risk} */ ([`may meet ships (${seen.text})`, (at) => same(at, seen.at)]),
    ),
  ]);
  return risks.flatMap(([words, isMet]) => {
    const at = squares.find(isMet);
    return at ? [{ at, text: `At (${at}) the route ${words}.` }] : [];
  });
}
