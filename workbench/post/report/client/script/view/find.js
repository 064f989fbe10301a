// Find: a star, a square, a fleet or a ship, written in any way that the report prints it.

import { data, takesOrders } from "../model/data.js";
import { unquoted } from "../model/phrases.js";
import { folded, placeAt, placeNamed, stars } from "../model/places.js";
import { session } from "../model/session.js";
import { lookAt } from "./chart.js";
import { byId, fill, note } from "./dom.js";

/** @import { Fleet, Place } from "../model/data.js" */

/** @type {(typed: string) => Place | Fleet | undefined} */
function found(typed) {
  const text = folded(typed).replace(/[“”]/g, '"');
  // Less what the chart and the tables add: a week, a worth, a count of fleets, or a full stop.
  const bare = unquoted(text.replace(/ \(wk \d+\)| \+\d+$|[.,;:…]+$/g, ""));
  if (!bare) return session.plan.fleets.get(text);
  const fleets = [...session.plan.fleets.values()];
  const ship = Number(/^(?:ship )?# ?(\d+)/.exec(text)?.[1]);
  const contact = Number(/^contact (\d+)/.exec(text)?.[1]);
  const battle = data.orders.battles.find(({ contacts }) =>
    contacts.some(({ number }) => number === contact),
  );
  const zone = data.zones.find(({ name }) => folded(name).includes(bare));
  const named = stars.filter(({ label, number }) => label !== `star ${number}`);
  return (
    session.plan.fleets.get(text) ??
    placeNamed(bare.replace(/^(\d+) (\d+)$/, "$1,$2")) ??
    session.plan.fleets.get(bare) ??
    fleets.find((fleet) => fleet.ships.some(({ number }) => number === ship)) ??
    (battle && placeAt(battle.at)) ??
    named.find(({ label }) => folded(label).startsWith(bare)) ??
    fleets.find((fleet) => folded(fleet.name).includes(bare)) ??
    placeNamed(/\(\d+, ?\d+\)|^(?:star )?\d+(?= )/.exec(bare)?.[0] ?? "") ??
    named.find(({ label }) => folded(label).includes(bare) || bare.startsWith(`${folded(label)} `)) ??
    (zone && placeAt(zone.squares[zone.squares.length >> 1]))
  );
}

export function startFind() {
  const box = /** @type {HTMLInputElement} */ (byId("find"));
  const find = () => {
    const thing = box.value.trim() ? found(box.value) : undefined;
    if (!thing) {
      session.show({ place: undefined });
      return fill(byId("choice"), note(`Nothing called “${box.value.trim()}” is on your chart.`, "warning"));
    }
    if ("ships" in thing && takesOrders) session.pick(thing.name);
    lookAt(thing.at);
    session.show({ place: placeAt(thing.at) });
  };
  // No form: the workbench shows this page in a frame that forbids them.
  box.onkeydown = (event) => void (event.key === "Enter" && find());
  byId("find-button").onclick = find;
}
