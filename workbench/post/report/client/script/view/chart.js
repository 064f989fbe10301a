// The star chart: its tools, its layers, and the picked fleet's route on it.

import { data, takesOrders } from "../model/data.js";
import { areasToAvoid } from "../model/navigation.js";
import { onChart, placeAt, zonesAt } from "../model/places.js";
import { session } from "../model/session.js";
import { same, step } from "../model/squares.js";
import { foresee } from "../model/voyage.js";
import { byId, checkbox, fill } from "./dom.js";
import { Viewport, caption, cells, disc, nearest, track } from "./viewport.js";

/** @import { Place, Square } from "../model/data.js" */
/** @import { Leg } from "../model/voyage.js" */

const READABLE = 11;
const MOST_FACTS = 6;

/** @type {(place: Place) => string} */
export const titleOf = (place) => (place.number ? `${place.label} at (${place.at})` : place.label);

/** @type {(place: Place) => string[]} */
export function factsOf(place) {
  const facts = [...zonesAt(place.at).map((zone) => zone.name), ...place.facts];
  const more = facts.length - MOST_FACTS;
  return more > 1 ? [...facts.slice(0, MOST_FACTS), `and ${more} more`] : facts;
}

/** @type {(at: Square, reach: number) => Place | undefined} */
function placeUnder(at, reach) {
  const place = nearest(data.places, at, reach) ?? placeAt([Math.round(at[0]), Math.round(at[1])]);
  return onChart(place.at) ? place : undefined;
}

/** @type {(at: Square, reach: number) => void} */
function hover(at, reach) {
  const [place, tip] = [placeUnder(at, reach), byId("tip")];
  tip.hidden = !place;
  tip.className = at[0] < viewport.middle[0] ? "right" : "left";
  tip.textContent = place ? [titleOf(place), ...factsOf(place)].join("\n") : "";
}

/**
 * While no fleet is picked, a tap on one that is alone in its square picks it.
 * @type {(at: Square, reach: number) => void}
 */
function tap(at, reach) {
  const place = placeUnder(at, reach);
  const here = [...session.plan.fleets.values()].filter((fleet) => place && same(fleet.at, place.at));
  if (takesOrders && !session.fleet && here.length === 1) session.pick(here[0].name);
  session.show({ place });
}

const viewport = new Viewport(byId("chart-frame"), [[1, 1], data.size], tap, hover);

/** @type {(at: Square) => void} */
export const lookAt = (at) => viewport.look(at, Math.max(viewport.zoom, READABLE));

/** @type {(legs: Leg[], className: string) => SVGElement[]} */
const drawn = (legs, className) =>
  legs.flatMap(({ from, squares, place, week, dangers }) => [
    track([from, ...squares], className),
    ...dangers.map((danger) => disc(danger.at, 1, "danger")),
    ...(week ? [caption(place.at, `week ${week}`)] : []),
  ]);

/** The route on its old tasks, as the engine foresaw it, or on those that the draft gives it. */
function routeMarks() {
  const { fleet, place } = session;
  if (!fleet) return [];
  const marks = areasToAvoid([...session.plan.avoid, ...fleet.avoid]).map(({ squares }) =>
    cells(squares, "avoided"),
  );
  if (fleet.last) marks.push(...drawn(foresee(session.plan, fleet, fleet.plan).legs, "route"));
  else {
    const squares = [fleet.at];
    for (const digit of fleet.course) squares.push(step(squares[squares.length - 1], Number(digit)));
    marks.push(
      track(squares, "old-route"),
      ...fleet.arrivals.map(([at, week]) => caption(at, `week ${week}`, "old")),
    );
  }
  const next = place && foresee(session.plan, fleet, session.kept(fleet)).legTo(place);
  return [...marks, ...drawn(next ? [next] : [], "next-route"), disc(fleet.at, 1.2, "picked-fleet")];
}

function drawLayers() {
  const groups = /** @type {SVGElement[]} */ ([...document.querySelectorAll("#chart [data-layer]")]);
  const titles = new Map(groups.map(({ dataset }) => [dataset.layer, dataset.title ?? ""]));
  const boxes = [...titles].map(([layer, title]) =>
    checkbox(title, true, (shown) => {
      for (const group of groups)
        if (group.dataset.layer === layer) group.style.display = shown ? "" : "none";
    }),
  );
  fill(byId("layers"), ...boxes);
}

export function startChart() {
  byId("zoom-in").onclick = () => viewport.zoomBy(1.5);
  byId("zoom-out").onclick = () => viewport.zoomBy(1 / 1.5);
  byId("zoom-home").onclick = () => viewport.look(data.home, READABLE);
  byId("zoom-all").onclick = () => viewport.zoomBy(0.001);
  byId("chart-frame").onpointerleave = () => (byId("tip").hidden = true);
  viewport.look(data.home, READABLE);
  drawLayers();
  session.watch(() =>
    fill(byId("overlay"), ...routeMarks(), session.place && disc(session.place.at, 1.4, "chosen")),
  );
}
