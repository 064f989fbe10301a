"""The hexes of Games II and III (rule 14). Columns run north; even ones stand half a hex further north."""

import math
from collections.abc import Iterable, Iterator
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from workbench.space.board import FAR, Fault, Point, Spots
from workbench.space.grid_board import GridBoard
from workbench.space.layout import Game, Layout, Spot
from workbench.space.squares import Direction

CORNERS = {Game.HEXES: (35, 45), Game.DOUBLE_HEXES: (70, 45)}
GUN_RANGES = {Game.HEXES: {40: 4, 32: 3, 24: 2, 16: 1}, Game.DOUBLE_HEXES: {40: 6, 32: 5, 24: 4, 16: 3}}
COLUMN_WIDTH = math.sqrt(3) / 2


class HexBoard(GridBoard):
    compass: ClassVar = {Direction(name): 60 * i for i, name in enumerate(["N", "NE", "SE", "S", "SW", "NW"])}
    sharpest_turn = 150
    turn_fault = Fault("14", "a ship never goes straight back to the hex just left")
    tractor_range = 1
    star_radius = 1.5
    corner: Spot

    def __init__(self, layout: Layout, offal: frozenset[Spot], direct: bool = False) -> None:
        self.corner = CORNERS[layout.game]
        self.centre = (self.corner[0] + 1) // 2, (self.corner[1] + 1) // 2
        self._direct = direct
        super().__init__(layout, offal)

    def on_board(self, spot: Spot) -> bool:
        return 1 <= spot[0] <= self.corner[0] and 1 <= spot[1] <= self.corner[1]

    def neighbour(self, spot: Spot, direction: Direction) -> Spot:
        (x, y), (dx, dy) = spot, direction.offset
        return (x + dx, y + (dy > 0) - x % 2) if dx else (x, y + dy)

    def touching(self, spot: Spot) -> Iterable[Spot]:
        x, y = spot
        low = y - x % 2
        return (x, y + 1), (x + 1, low + 1), (x + 1, low), (x, y - 1), (x - 1, low), (x - 1, low + 1)

    def spots_round(self, near: Spot) -> Iterator[Spot]:
        ring, seen = [near], {near}
        for _ in range(self.steps(near, self.centre) + sum(self.corner)):
            yield from ring
            ring = list(dict.fromkeys(s for spot in ring for s in self.touching(spot) if s not in seen))
            seen.update(ring)

    def _walls_near(self, spot: Spot, reach: int) -> NDArray[np.bool_] | None:
        (x, y), (east, north) = spot, self.corner
        if reach < x <= east - reach and reach < y <= north - reach:
            return None
        walls = np.ones((2 * reach + 1, 2 * reach + 1), dtype=np.bool_)
        left, bottom = x - reach, y - reach
        walls[max(0, 1 - left) : east + 1 - left, max(0, 1 - bottom) : north + 1 - bottom] = False
        return walls

    def gun_range(self, printed: int) -> int:
        return GUN_RANGES[self.layout.game].get(min(printed, 40), 0)

    def steps(self, a: Spot, b: Spot) -> int:
        across, up = _axial(a, b)
        return max(abs(across), abs(up), abs(across + up))

    def distance(self, a: Spot, b: Spot) -> int:
        if not self._direct:
            return self.steps(a, b)
        across, up = _axial(a, b)
        return round(math.sqrt(across * across + across * up + up * up))

    def distances(self, these: Spots, those: Spots) -> NDArray[np.int64]:
        across = those[:, 0] - these[:, :1]
        up = (those[:, 1] - (those[:, 0] + 1) // 2) - (these[:, 1:] - (these[:, :1] + 1) // 2)
        if self._direct:
            direct: NDArray[np.int64] = np.rint(np.sqrt(across * (across + up) + up * up)).astype(np.int64)
            return direct
        return np.asarray((np.abs(across) + np.abs(up) + np.abs(across + up)) >> 1)

    def range(self, a: Spot, b: Spot, limit: int = 200) -> int:
        direct, steps = self.distance(a, b), self.steps(a, b)
        if direct > limit:
            return FAR
        found = super().range(a, b, max(limit, steps))
        return direct if found == steps else found

    def _unobstructed(self, a: Spot, b: Spot) -> bool:
        steps = self.steps(a, b)
        west, east = sorted((a[0], b[0]))
        near = (cell for cell in self._opaque if west <= cell[0] <= east)
        return steps <= 1 or all(self.steps(a, cell) + self.steps(cell, b) > steps for cell in near)

    def point(self, spot: Spot) -> Point:
        return spot[0] * COLUMN_WIDTH, spot[1] + (0.0 if spot[0] % 2 else 0.5)

    def spot_at(self, point: Point) -> Spot:
        guess = round(point[0] / COLUMN_WIDTH), round(point[1])
        return min([guess, *self.touching(guess)], key=lambda spot: math.dist(self.point(spot), point))

    def outline(self, spot: Spot) -> tuple[Point, ...]:
        (x, y), radius = self.point(spot), 1 / math.sqrt(3)
        angles = (math.radians(60 * corner) for corner in range(6))
        return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)

    @property
    def extent(self) -> tuple[Point, Point]:
        radius = 1 / math.sqrt(3)
        return (COLUMN_WIDTH - radius, 0.5), (self.corner[0] * COLUMN_WIDTH + radius, self.corner[1] + 1)


def _axial(a: Spot, b: Spot) -> tuple[int, int]:
    """The way from one hex to another as steps north-east and steps north."""
    return b[0] - a[0], (b[1] - (b[0] + 1) // 2) - (a[1] - (a[0] + 1) // 2)
