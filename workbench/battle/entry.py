"""Ships come onto the board, or are taken off it (rule 8.2)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product

import msgspec
import numpy as np
from msgspec import structs

from workbench.battle.sight import look_around
from workbench.battle.state import MOST_SHIPS, Arrival, Battle, Combatant
from workbench.battle.turn.field import place_label
from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.board import Board, spots_array
from workbench.space.boards import board_for
from workbench.space.layout import Layout, Spot
from workbench.space.legs import turn_between
from workbench.space.square_board import board_of, edge_point, is_walled, on_its_board
from workbench.space.squares import Direction, Square
from workbench.space.systems import BOARD_SIZE, CENTRE


def enter(battle: Battle, arrivals: Sequence[Arrival], dice: Dice, hidden: Dice, house: HouseRules) -> Battle:
    """The battle with these ships placed on it, and numbered as contacts by those who see them."""
    if not arrivals:
        return look_around(battle)
    check_size(len(battle.combatants) + len(arrivals))
    placer = EntryPlacer(battle, board_for(battle.layout, house), hidden)
    arrivals = _apart(arrivals, battle.layout, dice, hidden)
    groups: dict[Spot, list[Arrival]] = defaultdict(list)
    followers: dict[tuple[Spot, int], list[Arrival]] = defaultdict(list)
    for arrival in arrivals:
        if arrival.following_at is None:
            groups[_starting_point(battle, arrival)].append(arrival)
        else:
            followers[_entry_point(arrival), arrival.following_at].append(arrival)
    for point, group in sorted(groups.items()):
        placer.place(group, point, placer.round(point))
    for (point, gap), group in sorted(followers.items()):
        placer.place(group, point, placer.astern(group[0].combatant.ship.side, point, gap))
    lull = structs.replace(battle.lull, turns=0)
    return look_around(structs.replace(battle, combatants=tuple(placer.combatants), lull=lull))


def without(battle: Battle, ids: Collection[ShipId]) -> Battle:
    """The battle with these ships taken off, and with them their holds, tows and sightings."""
    gone = set(ids)
    kept = tuple(_untied(c, gone) for c in battle.combatants if c.ship.id not in gone)
    return look_around(structs.replace(battle, combatants=kept))


def check_size(ships: int) -> None:
    if ships > MOST_SHIPS:
        raise Illegal(f"A battle can hold {MOST_SHIPS:,} ships, and this one would have {ships:,}.")


class EntryPlacer:
    """The board as it fills."""

    def __init__(self, battle: Battle, board: Board, hidden: Dice) -> None:
        self.combatants = list(battle.combatants)
        self._taken = {combatant.at for combatant in battle.combatants}
        self._board = board
        self._hidden = hidden

    def round(self, point: Spot) -> Iterator[Spot]:
        return (spot for spot in self._board.spots_round(point) if board_of(spot) == board_of(point))

    def astern(self, follower: Side, point: Spot, gap: int) -> Iterator[Spot]:
        """The squares of the point's board: those at this range from the enemy first, nearest the point."""
        board = board_of(point)
        enemies = [c.at for c in self.combatants if c.ship.side is not follower and board_of(c.at) == board]
        spots = [on_its_board((x, y), board) for x, y in product(range(1, BOARD_SIZE + 1), repeat=2)]
        squares = spots_array(spots)
        ranges = self._board.distances(squares, spots_array(enemies or [on_its_board(CENTRE, board)]))
        off_course = ((squares - point) ** 2).sum(axis=1)
        return (spots[row] for row in np.lexsort((off_course, np.abs(ranges.min(axis=1) - gap))))

    def place(self, group: list[Arrival], point: Spot, spots: Iterator[Spot]) -> None:
        """Tugs go first, so that there is room beside them for their tows."""
        by_id = {arrival.combatant.ship.id: arrival for arrival in group}
        tows = {
            a.combatant.ship.id: by_id.get((a.combatant.ship.side, a.combatant.ship.towing or 0))
            for a in group
        }
        towed = {tow.combatant.ship.id for tow in tows.values() if tow}
        leaders = sorted((a for a in group if a.combatant.ship.id not in towed), key=_state)
        shuffled = self._hidden.shuffled(f"entry {place_label(point)}", leaders)
        for arrival in sorted(shuffled, key=lambda arrival: not tows[arrival.combatant.ship.id]):
            at = self._put(arrival, spots)
            if tow := tows[arrival.combatant.ship.id]:
                self._put(tow, self.round(at))

    def _put(self, arrival: Arrival, spots: Iterable[Spot]) -> Spot:
        at = next(spot for spot in spots if spot not in self._taken and self._board.is_open(spot))
        heading = arrival.came_from.opposite.degrees if arrival.came_from else None
        self._taken.add(at)
        self.combatants.append(structs.replace(arrival.combatant, at=at, heading=heading))
        return at


def _apart(arrivals: Sequence[Arrival], layout: Layout, dice: Dice, hidden: Dice) -> list[Arrival]:
    """Where enemies came by one point, the earlier starts at the opposite one."""
    by_point: dict[tuple[Square, Direction], list[Arrival]] = defaultdict(list)
    placed = []
    for arrival in arrivals:
        if arrival.came_from and not arrival.followed and arrival.following_at is None:
            by_point[arrival.board, arrival.came_from].append(arrival)
        else:
            placed.append(arrival)
    for (board, came_from), group in sorted(by_point.items()):
        shared = len({arrival.combatant.ship.side for arrival in group}) > 1
        first = _earliest(group, place_label(edge_point(came_from, board)), dice, hidden) if shared else None
        placed += [
            structs.replace(a, came_from=_across(layout, board, came_from))
            if a.combatant.ship.side is first
            else a
            for a in group
        ]
    return placed


def _across(layout: Layout, board: Square, came_from: Direction) -> Direction | None:
    """The opposite side or, as no ship enters from a wall, the open side nearest it, if any."""
    sides = [side for side in Direction if side is not came_from and not is_walled(layout, board, side)]
    return max(sides, key=lambda side: turn_between(came_from.degrees, side.degrees), default=None)


def _earliest(group: list[Arrival], point: str, dice: Dice, hidden: Dice) -> Side:
    soonest = min(arrival.time for arrival in group)
    tied = [side for side in Side if any(a.combatant.ship.side is side and a.time == soonest for a in group)]
    if len(tied) == 1:
        return tied[0]

    def fleet(side: Side) -> tuple[list[int], list[bytes], int]:
        states = sorted(_state(a) for a in group if a.combatant.ship.side is side)
        return [state[0] for state in states], [state[1] for state in states], states[0][2]

    order = hidden.shuffled(f"entry {point} sides", sorted(tied, key=fleet))
    return order[(dice.roll(f"entry {point} first").value - 1) % len(order)]


def _state(arrival: Arrival) -> tuple[int, bytes, int, ShipId]:
    """An order for ships in one square. What an enemy can see leads, and side and number come last."""
    combatant, ship = arrival.combatant, arrival.combatant.ship
    secret = (
        ship.type,
        ship.factor,
        ship.speed,
        ship.beams,
        ship.gu,
        ship.sgu,
        ship.docks,
        ship.asteroid_damage,
    )
    return (
        ship.design.size.rank,
        msgspec.json.encode((secret, combatant.guidelines, combatant.stands, combatant.fleet)),
        arrival.lot,
        ship.id,
    )


def _entry_point(arrival: Arrival) -> Spot:
    if arrival.came_from is None:
        return on_its_board(CENTRE, arrival.board)
    return edge_point(arrival.came_from, arrival.board)


def _starting_point(battle: Battle, arrival: Arrival) -> Spot:
    centre = on_its_board(CENTRE, arrival.board)
    if arrival.place:
        return on_its_board(arrival.place, arrival.board)
    if arrival.followed:
        return centre
    if arrival.came_from:
        return _entry_point(arrival)
    return next((value for value in battle.layout.values if board_of(value) == arrival.board), centre)


def _untied(combatant: Combatant, gone: set[ShipId]) -> Combatant:
    ship = combatant.ship
    if (ship.side, ship.towing) in gone:
        combatant = structs.replace(combatant, ship=structs.replace(ship, towing=None))
    if combatant.held and combatant.held.by in gone:
        combatant = structs.replace(combatant, held=None)
    return combatant
