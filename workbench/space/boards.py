"""The board of each game, and the stars and planets of Games II, III and IV (rule 14)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.space.board import Board
from workbench.space.hex_board import HexBoard
from workbench.space.layout import Game, Layout, Spot
from workbench.space.square_board import SquareBoard
from workbench.space.squares import Direction
from workbench.space.table_board import PLANET, STAR, TableBoard, ahead

STARS_APART = 1600
END_DEPTH = 6
"""How deep a side's own end is, in hexes or inches."""


def board_for(layout: Layout, house: HouseRules | None = None, offal: Iterable[Spot] = ()) -> Board:
    return _board(layout, house is not None and house.hex_range == "direct", frozenset(offal))


@lru_cache(maxsize=32)
def _board(layout: Layout, direct: bool, offal: frozenset[Spot]) -> Board:
    if layout.game is Game.SQUARES:
        return SquareBoard(layout, offal)
    return TableBoard(layout, offal) if layout.game is Game.TABLE else HexBoard(layout, offal, direct)


def star_spots(game: Game, stars: int = 1) -> tuple[Spot, ...]:
    """One star stands at the centre. Two, on the table only, stand 16" apart across it."""
    x, y = board_for(Layout(game)).centre
    if stars == 2 and game is Game.TABLE:
        return (x - STARS_APART // 2, y), (x + STARS_APART // 2, y)
    if stars not in (0, 1):
        raise Illegal(f"Game {game} cannot have {stars} stars (rule 14).")
    return ((x, y),) * stars


def roll_layout(game: Game, dice: Dice, stars: int = 1) -> Layout:
    """The stars of Game II, III or IV, each with planets by dice and one that holds its value."""
    centres = star_spots(game, stars)
    board = board_for(Layout(game, centres))
    planets: list[Spot] = []
    values = []
    for number, star in enumerate(centres, 1):
        own = list(_roll_planets(board, star, planets, dice.within(f"star {number}")))
        planets += own
        values.append(own[dice.pick(f"star {number} value", len(own))] if own else star)
    return Layout(game, centres, tuple(planets), tuple(values))


def _roll_planets(board: Board, star: Spot, others: list[Spot], dice: Dice) -> Iterator[Spot]:
    taken = list(others)
    for planet in range(1, 2 * dice.roll("planets").value + 1):
        for attempt in count(1):
            label = f"planet {planet} try {attempt}"
            direction, distance = dice.roll(f"{label} direction"), dice.roll(f"{label} distance")
            spot = _orbit(board, star, direction.value, distance.value)
            if not _crowded(board, spot, taken):
                break
        if board.on_board(spot):
            taken.append(spot)
            yield spot


def _orbit(board: Board, star: Spot, direction: int, distance: int) -> Spot:
    if not isinstance(board, HexBoard):
        return ahead(star, 60 * (direction - 1), 300 * distance)
    spot = star
    for _ in range(2 * distance):
        spot = board.neighbour(spot, list(board.compass)[direction - 1])
    return spot


def _crowded(board: Board, spot: Spot, planets: list[Spot]) -> bool:
    if isinstance(board, HexBoard):
        return spot in planets
    in_star = any(board.distance(spot, star) < STAR + PLANET for star in board.layout.stars)
    return in_star or any(board.distance(spot, planet) < 2 * PLANET for planet in planets)


def in_own_end(board: Board, spot: Spot, end: Direction) -> bool:
    """Whether a spot lies in the south or the north end, where a side starts."""
    (_, south), (_, north) = board.extent
    y = board.point(spot)[1]
    return board.on_board(spot) and (north - y if end is Direction.N else y - south) <= END_DEPTH + 0.25


def line_up(board: Board, end: Direction, ships: int) -> list[Spot]:
    """Starting spots for a fleet at the south or the north end, from the middle of it outwards."""
    top = (board.corner or (0, round(board.extent[1][1])))[1]
    inset = 2 * board.unit
    middle = board.centre[0], top - inset if end is Direction.N else inset + (board.unit == 1)
    spots: list[Spot] = []
    for spot in board.free_spots(middle):
        if len(spots) == ships:
            break
        if board.corner is None or in_own_end(board, spot, end):
            spots.append(spot)
    if len(spots) < ships:
        raise Illegal(f"A side's own end has room for {len(spots)} ships, not {ships} (rule 14).")
    return spots
