// The range and the odds of a plotted attack, against the player's guess at the defence (rules 10.1, 10.2).

import { oddsRow } from "../model/board.js";
import { orders } from "../model/data.js";
import { Plot } from "../model/plots.js";
import { session } from "../model/session.js";
import { distance } from "../model/squares.js";
import { counts, note, numberMenu, row } from "./dom.js";

/** @import { Board } from "../model/board.js" */
/** @import { Battle, Contact, Warship } from "../model/data.js" */

/** By contact number. @type {Map<number, number>} */
const guesses = new Map();

/** @type {(ship: Warship) => Plot} */
const plotOf = (ship) => new Plot(session.plan, ship);

/** @type {(battle: Battle, board: Board, picked: Warship, target: Contact) => HTMLElement[]} */
export function oddsNotes(battle, board, picked, target) {
  /** @type {(ship: Warship, limit: number) => number} */
  const rangeOf = (ship, limit) => board.range(plotOf(ship).end(board).at, target.at, limit);
  const range = rangeOf(picked, distance(plotOf(picked).end(board).at, target.at) + picked.range);
  const where = `If contact ${target.number} stays where it is, ${range < Infinity ? `the range is ${range}` : "fire is blocked"}`;
  if (range > picked.range) return [note(`${where}, and these guns reach ${picked.range}.`, "warning")];
  const firing = battle.ships.filter((ship) => {
    const joins =
      (orders.board.combine || target.fragile) && plotOf(ship).clause("fire")?.n === target.number;
    return ship === picked || (joins && rangeOf(ship, ship.range) < Infinity);
  });
  const guns = firing.reduce((sum, ship) => sum + plotOf(ship).guns, 0);
  const whose = `${guns} gun${guns === 1 ? "" : "s"} of ${firing.map(({ number }) => `#${number}`).join(", ")}`;
  if (target.fragile)
    return [note(`${where}. It faces ${whose}: one stops it, and two destroy it.`, "arrival")];
  const guess =
    guesses.get(target.number) ??
    (target.guns ? Math.max(0, target.factor - target.guns) : target.factor >> 1);
  const odds = oddsRow(guns, guess);
  const guessed = (/** @type {number} */ n) => (guesses.set(target.number, n), session.show());
  return [
    note(`${where}.`, "arrival"),
    row(
      "Your guess at its defence",
      numberMenu("Guess at the defence", counts(0, Math.max(target.factor, guess)), guess, guessed),
    ),
    note(
      `${whose} against a guess of ${guess}: ` +
        (odds
          ? `odds ${odds.name}. Hits for a die of 1 to 6: ${odds.hits.join(", ")}.`
          : "below 1:5, so no effect."),
      "odds",
    ),
    ...(firing.every((ship) => plotOf(ship).clause("guns"))
      ? []
      : [
          note(
            "This counts every gun of a ship whose Guns you have not chosen. Its guidelines may man fewer.",
          ),
        ]),
  ];
}
