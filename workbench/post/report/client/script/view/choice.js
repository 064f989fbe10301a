// The card under the chart: what is known of the chosen place, and what the picked fleet can do there.

import { orders, takesOrders } from "../model/data.js";
import { areasToAvoid } from "../model/navigation.js";
import { say } from "../model/phrases.js";
import { zonesAt } from "../model/places.js";
import { session } from "../model/session.js";
import { same } from "../model/squares.js";
import { foresee } from "../model/voyage.js";
import { factsOf, titleOf } from "./chart.js";
import { button, byId, counts, element, fill, note, numberMenu, row } from "./dom.js";
import { buildAt } from "./yards.js";

/** @import { Place } from "../model/data.js" */
/** @import { PlannedFleet } from "../model/roster.js" */

const MOST_BUTTONS = 8;
const HINT = "Drag to move the chart; pinch, or hold Ctrl and scroll, to zoom.";
const amounts = { gu: 1, within: 5 };

/** @type {(key: keyof typeof amounts, title: string, numbers: number[]) => HTMLElement} */
const amountMenu = (key, title, numbers) =>
  numberMenu(title, numbers, amounts[key], (n) => (amounts[key] = n));

/**
 * What the fleet can sensibly do at the place: each a label, and the tasks that say it.
 * @type {(fleet: PlannedFleet, place: Place) => [string, () => string[]][]}
 */
function deeds(fleet, place) {
  const before = foresee(session.plan, fleet, session.kept(fleet));
  const blanks = { place: place.label, places: place.label };
  const go = before.at && same(before.at, place.at) ? [] : [say("go", blanks)];

  /** @type {(label: string, tasks: () => string[]) => [string, () => string[]]} */
  const laden = (label, tasks) =>
    before.isEmptyAtYard
      ? [`Load and ${label.toLowerCase()}`, () => [say("loadFull"), ...tasks()]]
      : [label, tasks];
  const carries = before.gu + before.room > 0 && place.number;
  const isYard = session.plan.purse.yards.has(`${place.at}`);
  const land = () => [...go, say("land", { n: amounts.gu, cargo: "GU" })];
  /** @type {(false | 0 | undefined | [string, () => string[]])[]} */
  const offers = [
    go.length && ["Go here", () => go],
    go.length && place.number && place.owner !== "ours" && ["Explore", () => [say("explore", blanks)]],
    carries && place.owner === "unowned" && laden("Colonise", () => [say("colonise", blanks)]),
    carries && place.owner === "enemy" && !place.major && laden("Take", () => [say("take", blanks)]),
    carries && isYard && ["Load full", () => [...go, say("loadFull")]],
    isYard && ["Repair", () => [...go, say("repair")]],
    (go.length || !session.kept(fleet).some(({ is }) => is === "patrol")) && [
      "Patrol",
      () => [say("patrol", blanks)],
    ],
    carries &&
      place.owner === "ours" &&
      laden("Garrison", () => [say("garrison", { ...blanks, n: amounts.gu })]),
    carries && place.owner === "enemy" && laden(place.major ? "Raid" : "Land", land),
  ];
  const last = session.kept(fleet).at(-1)?.is ?? "";
  const open = offers.filter((offer) => Array.isArray(offer));
  return orders.last.includes(last)
    ? open.filter(([label]) => last === "patrol" && label === "Patrol")
    : open;
}

/** @type {(fleet: PlannedFleet, place: Place) => HTMLElement[]} */
function forFleet(fleet, place) {
  const leg = foresee(session.plan, fleet, session.kept(fleet)).legTo(place);
  if (leg === null) return [note(`${fleet.name} has no way there.`, "warning")];
  const when = leg?.week
    ? `would arrive in week ${leg.week}`
    : "would arrive in a week that the receipt will give";
  const stays = same(fleet.at, place.at) ? "is here. Choose where it is to go" : "ends its tasks here";
  const buttons = deeds(fleet, place).map(([label, tasks]) =>
    button(label, () => {
      session.place = undefined;
      session.write(session.tasked(fleet, tasks()));
    }),
  );
  const counted = buttons.some(({ textContent }) => /garrison|raid|land/i.test(textContent));
  return [
    note(`${fleet.name} ${leg?.squares.length === 0 ? stays : when}.`, "arrival"),
    ...(leg?.dangers ?? []).map((danger) => note(danger.text, "warning")),
    buttons.length
      ? row(
          ...buttons,
          counted && element("span", {}, "with ", amountMenu("gu", "GU to land", counts(1, 32)), " GU"),
        )
      : note("No task can follow its last one. Strike that out to give it more."),
  ];
}

/** @type {(place: Place) => HTMLElement[]} */
function forSide(place) {
  const here = [...session.plan.fleets.values()].filter(
    (fleet) => same(fleet.at, place.at) && fleet !== session.fleet,
  );
  const isYard = session.plan.purse.yards.has(`${place.at}`);
  const who = session.fleet?.words ?? "all";
  const avoid = () => session.add(`${who}: ${say("avoidWithin", { n: amounts.within, place: place.label })}`);
  return [
    row(
      ...here
        .slice(0, MOST_BUTTONS)
        .map((fleet) => button(`Pick ${fleet.name}`, () => session.pick(fleet.name))),
      isYard && button("Build here", () => buildAt(place.at)),
      place.owner !== "ours" &&
        element(
          "span",
          {},
          button(session.fleet ? "Avoid" : "All fleets avoid", avoid),
          " within ",
          amountMenu("within", "Squares to keep clear", [1, 2, 3, 5, 8, 10, 15, 20]),
        ),
    ),
  ];
}

function draw() {
  const { place, fleet } = session;
  if (!place) {
    const ask = fleet ? `where ${fleet.name} is to go${fleet.last ? " next" : ""}` : "to learn of it";
    const last = fleet?.last && foresee(session.plan, fleet, fleet.plan).legs.at(-1);
    return fill(
      byId("choice"),
      last?.week ? note(`${fleet?.name} reaches ${last.place.label} in week ${last.week}.`, "arrival") : null,
      note(`Click or tap a star or square ${ask}. ${HINT}`),
      fleet &&
        areasToAvoid([...session.plan.avoid, ...fleet.avoid]).length > 0 &&
        note("It is to avoid what is shaded red."),
    );
  }
  const isClosed = zonesAt(place.at).some((zone) => zone.closed);
  fill(
    byId("choice"),
    element(
      "p",
      {},
      element("b", {}, titleOf(place)),
      `: ${factsOf(place).join("\n") || "empty, as far as you know"}`,
    ),
    isClosed && note("No ship can go there."),
    ...(isClosed || !takesOrders ? [] : [...(fleet ? forFleet(fleet, place) : []), ...forSide(place)]),
  );
}

export const startChoice = () => session.watch(draw);
