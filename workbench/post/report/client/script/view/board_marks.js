// The picture of a battle board, with the plotted moves and the squares that the picked ship can reach.

import { orders } from "../model/data.js";
import { Plot } from "../model/plots.js";
import { session } from "../model/session.js";
import { step } from "../model/squares.js";
import { caption, cells, disc, track } from "./viewport.js";

/** @import { Board } from "../model/board.js" */
/** @import { Battle, Contact, Square, Warship } from "../model/data.js" */

const SIZE = orders.board.size;

/** @type {(battle: Battle, board: Board, picked: Warship, target?: Contact) => (SVGElement | undefined)[]} */
export function boardMarks(battle, board, picked, target) {
  const { stars, planets, offal, walls, ships, contacts } = battle;
  /** @type {(board: Square) => Square} */
  const corner = ([x, y]) => [x * SIZE + 1, y * SIZE + 1];
  const boards = [...ships, ...contacts].map(({ at }) =>
    corner([Math.floor((at[0] - 1) / SIZE), Math.floor((at[1] - 1) / SIZE)]),
  );
  /** @type {(piece: Warship | Contact, label: string, side: string) => SVGElement[]} */
  const counter = ({ at, heading }, label, side) => [
    track(heading === null ? [] : [at, step(at, heading / 45)], `heading ${side}`),
    side === "own" ? disc(at, 0.5, side) : cells([at], side),
    caption(at, label, side),
  ];
  return [
    cells([corner([0, 0]), ...boards], "board", SIZE),
    cells(walls.map(corner), "wall", SIZE),
    cells(
      board.reachable(picked).map(({ at }) => at),
      "reach",
    ),
    cells(stars, "star"),
    cells(offal, "offal"),
    ...planets.map((at) => disc(at, 0.5, "planet")),
    target && track([new Plot(session.plan, picked).end(board).at, target.at], "aim"),
    ...ships.map((ship) =>
      track(
        board.walk(ship, new Plot(session.plan, ship).path).map(({ at }) => at),
        "route",
      ),
    ),
    ...contacts.flatMap((contact) => counter(contact, `${contact.number}`, "enemy")),
    ...ships.flatMap((ship) => counter(ship, `#${ship.number}`, "own")),
    disc(new Plot(session.plan, picked).end(board).at, 1, "chosen"),
  ];
}
