"""Where the ships of a new battle may stand (rules 9.2, 14)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product

from msgspec import structs

from workbench.battle.standalone.deployment import check_free
from workbench.battle.standalone.scenery import read_place
from workbench.battle.standalone.schema import ShipKeys
from workbench.errors import Illegal, Unreadable
from workbench.post.board.plane import extent
from workbench.post.drawing.figure import Box
from workbench.rules.sides import PLAYERS, Side
from workbench.space.board import Board, Crowd, Point
from workbench.space.boards import END_DEPTH, in_own_end, line_up
from workbench.space.layout import Spot
from workbench.space.square_board import board_of
from workbench.space.squares import Direction

ENDS = dict(zip(PLAYERS, (Direction.S, Direction.N), strict=True))
_APART, _FILES = 3, 10


def typed_spot(board: Board, text: str) -> Spot:
    """A place as the fleet's list writes it."""
    match re.findall(r"-?\d{1,6}(?:\.\d+)?", text):
        case [x, y]:
            return board.read_spot(float(x), float(y))
    raise Unreadable(f'"{text}" is not a place. Write two numbers, such as 18,3.')


def own_end(board: Board, side: Side) -> tuple[Point, ...]:
    """Its corners, for drawing."""
    edge, depth = extent(board), END_DEPTH + 0.25
    low = edge.bottom if ENDS[side] is Direction.S else edge.top - depth
    return tuple(Box(edge.left, low, edge.right, low + depth).corners)


def check_berth(board: Board, spot: Spot, others: Iterable[Spot], kept_to_end: Side | None) -> None:
    read_place(board, board.written(spot))
    check_free(board, Crowd(board), spot)
    if kept_to_end and not in_own_end(board, spot, ENDS[kept_to_end]):
        edge = "south" if ENDS[kept_to_end] is Direction.S else "north"
        depth = board.range_text(END_DEPTH * board.unit)
        raise Illegal(f"{kept_to_end} starts at his own end, within {depth} of the {edge} edge (rule 14).")
    # Last, or a click at the far end would find the enemy's ships.
    check_free(board, Crowd(board, others), spot)


def berthed(board: Board, ships: Sequence[ShipKeys]) -> tuple[ShipKeys, ...]:
    """A ship with no place, or one that a planet now covers, lines up at its own end."""
    spots = [board.read_spot(*ship.at) if ship.at else None for ship in ships]
    spots = [spot if spot and board.is_open(spot) else None for spot in spots]
    crowd = Crowd(board, filter(None, spots))
    for side, end in ENDS.items():
        waiting = [n for n, ship in enumerate(ships) if ship.side == side and spots[n] is None]
        middle = line_up(board, end, 1)[0]
        berths = chain(_in_open_order(board, middle, end), board.free_spots(middle))
        free = (s for s in berths if board.is_open(s) and _at_own_end(board, s, end) and not crowd.at(s))
        for place in waiting:
            if (spot := next(free, None)) is None:
                raise Illegal(f"There is no room left at {side}'s own end (rule 14).")
            spots[place] = spot
            crowd.add(spot)
    return tuple(
        structs.replace(ship, at=spot and board.written(spot))
        for ship, spot in zip(ships, spots, strict=True)
    )


def _in_open_order(board: Board, middle: Spot, end: Direction) -> Iterator[Spot]:
    """Ranks from the middle outwards, far enough apart for each counter to be seen and clicked."""
    (x, y), ahead = board.point(middle), 1 if end is Direction.S else -1
    files = sorted(range(-_FILES, _FILES + 1), key=abs)
    for rank, file in product((0, 1), files):
        yield board.spot_at((x + file * _APART, y + rank * _APART * ahead))


def _at_own_end(board: Board, spot: Spot, end: Direction) -> bool:
    """Game I has no ends, so there any square of the first board will do."""
    return in_own_end(board, spot, end) if board.corner else board_of(spot) == (0, 0)
