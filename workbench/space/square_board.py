"""The squares of Game I, which run on from one chart square's board to the next (rules 8.2, 9.3)."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from workbench.space.board import FAR, Fault, Point, Spots
from workbench.space.grid_board import GridBoard
from workbench.space.layout import Layout, Spot
from workbench.space.squares import Direction, Square, distance, step
from workbench.space.systems import BOARD_SIZE, CENTRE

FROM_FRIENDS = 10
FROM_ENEMIES = 61
"""How far a ship must be from each, to leave the board (rule 9.4)."""
STRIKING_RANGE = 50
"""A gun range of 40 and a move of 10. To close to no nearer than this is not yet to fight (rule 9.6)."""


def board_of(spot: Spot) -> Square:
    """The chart offset, from the first board, of the board that a spot lies on (rule 9.3)."""
    return (spot[0] - 1) // BOARD_SIZE, (spot[1] - 1) // BOARD_SIZE


def on_its_board(spot: Spot, board: Square) -> Spot:
    """Where a spot of the first board lies on the board at this chart offset."""
    return spot[0] + BOARD_SIZE * board[0], spot[1] + BOARD_SIZE * board[1]


def on_the_first_board(spot: Spot) -> Spot:
    """The spot of the first board that has the same place on it."""
    return (spot[0] - 1) % BOARD_SIZE + 1, (spot[1] - 1) % BOARD_SIZE + 1


def edge_point(side: Direction, board: Square = (0, 0)) -> Spot:
    """The point where ships enter from this side, and leave towards it (rules 8.2, 9.4)."""
    x, y = ((1, middle, BOARD_SIZE)[sign + 1] for sign, middle in zip(side.offset, CENTRE, strict=True))
    return on_its_board((x, y), board)


def is_walled(layout: Layout, board: Square, side: Direction) -> bool:
    """Whether the chart allows no step between a board and its neighbour on this side (rule 7.1)."""
    (x, y), (dx, dy), walls = board, side.offset, layout.walls
    return (x + dx, y + dy) in walls or ((x + dx, y) in walls and (x, y + dy) in walls)


def straight_line(a: Spot, b: Spot) -> list[Spot]:
    """The squares under the straight line from one to the other (rule 9.4)."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = max(abs(dx), abs(dy), 1)
    return [(a[0] + round(dx * i / length), a[1] + round(dy * i / length)) for i in range(length + 1)]


class SquareBoard(GridBoard):
    compass: ClassVar = {direction: direction.degrees for direction in Direction}
    sharpest_turn = 90
    turn_fault = Fault("9.2", "a ship turns at most 90° per step")
    tractor_range = 10
    star_radius = 1.5
    centre = CENTRE

    def on_board(self, spot: Spot) -> bool:
        return not self.layout.walls or board_of(spot) not in self.layout.walls

    def neighbour(self, spot: Spot, direction: Direction) -> Spot:
        return step(spot, direction)

    def touching(self, spot: Spot) -> Iterable[Spot]:
        x, y = spot
        return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)

    def _flanks(self, spot: Spot, direction: Direction) -> tuple[Spot, ...]:
        dx, dy = direction.offset
        return ((spot[0] + dx, spot[1]), (spot[0], spot[1] + dy)) if dx and dy else ()

    def spots_round(self, near: Spot) -> Iterator[Spot]:
        yield near
        for ring in count(1):
            for along in sorted(range(ring), key=lambda along: abs(ring - 2 * along)):
                across = ring - along
                for dx, dy in (along, across), (-along, -across), (across, -along), (-across, along):
                    yield near[0] + dx, near[1] + dy

    def _walls_near(self, spot: Spot, reach: int) -> NDArray[np.bool_] | None:
        corners = [(spot[0] + dx, spot[1] + dy) for dx in (-reach, reach) for dy in (-reach, reach)]
        if all(map(self.on_board, corners)):
            return None
        xs, ys = ((np.arange(middle - reach, middle + reach + 1) - 1) // BOARD_SIZE for middle in spot)
        walls: NDArray[np.bool_] = np.any([np.outer(xs == x, ys == y) for x, y in self.layout.walls], axis=0)
        return walls

    def gun_range(self, printed: int) -> int:
        return printed

    def steps(self, a: Spot, b: Spot) -> int:
        return distance(a, b)

    def distance(self, a: Spot, b: Spot) -> int:
        return distance(a, b)

    def distances(self, these: Spots, those: Spots) -> NDArray[np.int64]:
        return np.asarray(np.abs(these[:, :1] - those[:, 0]) + np.abs(these[:, 1:] - those[:, 1]))

    def _unobstructed(self, a: Spot, b: Spot) -> bool:
        (ax, ay), (bx, by) = a, b
        if self.layout.walls and board_of(a) != board_of(b):
            return False
        west, east, south, north = min(ax, bx), max(ax, bx), min(ay, by), max(ay, by)
        between = [(x, y) for x, y in self._opaque if west <= x <= east and south <= y <= north]
        return all(y != ay and x != bx for x, y in between) or all(x != ax and y != by for x, y in between)

    def _steps_round(self, a: Spot, b: Spot, limit: int) -> int:
        """Spreads from `a` through the squares that a path within the limit could use, one to a bit."""
        margin = (limit - distance(a, b)) // 2
        (west, east), (south, north) = (
            (min(ends) - margin, max(ends) + margin) for ends in zip(a, b, strict=True)
        )
        corners = [(x, y) for x in (west, east) for y in (south, north)]
        if self.layout.walls and not (len(set(map(board_of, corners))) == 1 and self.on_board(a)):
            return super()._steps_round(a, b, limit)
        # A shut column keeps each row from running into the next.
        width = east - west + 2

        def bit(spot: Spot) -> int:
            return 1 << (spot[1] - south) * width + spot[0] - west

        clear = int(("0" + "1" * (width - 1)) * (north - south + 1), 2)
        clear -= sum(
            bit(s) for s in self._opaque if west <= s[0] <= east and south <= s[1] <= north and s != b
        )
        reached, goal = bit(a), bit(b)
        for steps in range(1, limit + 1):
            reached = (reached << 1 | reached >> 1 | reached << width | reached >> width) & clear
            if reached & goal:
                return steps
        return FAR

    def point(self, spot: Spot) -> Point:
        return spot

    def spot_at(self, point: Point) -> Spot:
        return round(point[0]), round(point[1])

    def outline(self, spot: Spot) -> tuple[Point, ...]:
        x, y = spot
        return (x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)

    @property
    def extent(self) -> tuple[Point, Point]:
        return (0.5, 0.5), (BOARD_SIZE + 0.5, BOARD_SIZE + 0.5)
