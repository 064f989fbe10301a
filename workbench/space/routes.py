"""Cheapest routes on the chart (rules 7.1, 7.2).

A diagonal costs as much as the two straight steps that it needs open beside it, so distances are those of
the four-way grid. A route takes diagonals wherever they keep it nearer the straight line.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, distance, on_chart

UNREACHABLE = np.iinfo(np.uint16).max
_SHAPE = (CHART_WIDTH + 2, CHART_HEIGHT + 2)
_STEPS = ((1, 1), (1, -1), (-1, -1), (-1, 1), (0, 1), (1, 0), (0, -1), (-1, 0))


class Terrain:
    """The chart with some squares closed."""

    def __init__(self, closed: frozenset[Square]) -> None:
        self.closed = closed
        self.distances = lru_cache(maxsize=256)(self._distances)

    def is_open(self, square: Square) -> bool:
        return on_chart(square) and square not in self.closed

    def can_step(self, start: Square, end: Square) -> bool:
        """Whether one step is legal: a diagonal needs one of the squares beside it open (rule 7.1)."""
        if start[0] == end[0] or start[1] == end[1]:
            return self.is_open(end)
        return self.is_open(end) and (self.is_open((start[0], end[1])) or self.is_open((end[0], start[1])))

    def route(self, start: Square, end: Square) -> list[Square] | None:
        """The squares entered on a cheapest way, or None if there is no way. It may start in a closed one."""
        if start == end:
            return []
        if not self.is_open(end):
            return None
        line = _straight_line(start, end)
        if all(self.can_step(a, b) for a, b in pairwise([start, *line])):
            return line
        return self._downhill(start, end)

    def nearest(self, sources: Sequence[Square]) -> NDArray[np.uint16]:
        """The cost from the nearest source to every square, indexed `[x, y]`; UNREACHABLE if no way."""
        nodes = np.array([_node(source) for source in sources], dtype=np.int32)
        costs = dijkstra(self._graph, indices=nodes, min_only=True)
        field: NDArray[np.uint16] = np.minimum(costs, UNREACHABLE).astype(np.uint16).reshape(_SHAPE)
        field.flags.writeable = False
        return field

    def within(self, source: Square, cost: int) -> NDArray[np.bool_]:
        """Whether each square, indexed `[x, y]`, can be reached for `cost` points."""
        return np.isfinite(dijkstra(self._graph, indices=[_node(source)], limit=cost)).reshape(_SHAPE)

    def _distances(self, source: Square) -> NDArray[np.uint16]:
        return self.nearest([source])

    @cached_property
    def _graph(self) -> "csr_array[np.float64]":
        is_open = np.zeros(_SHAPE, dtype=bool)
        is_open[1:-1, 1:-1] = True
        if self.closed:
            is_open[tuple(np.array(list(self.closed)).T)] = False
        flat = is_open.ravel()
        nodes = np.flatnonzero(flat).astype(np.int32)
        starts = np.repeat(nodes, 4)
        ends = (nodes[:, None] + np.array([-_SHAPE[1], -1, 1, _SHAPE[1]], dtype=np.int32)).ravel()
        legal = flat[ends]
        return csr_array((np.ones(legal.sum()), (starts[legal], ends[legal])), shape=(flat.size, flat.size))

    def _downhill(self, start: Square, end: Square) -> list[Square] | None:
        cost = self.distances(end).item
        (x, y), (x0, y0) = start, start
        across, up = end[0] - x0, end[1] - y0
        left = cost(x, y)
        if left == UNREACHABLE:
            left = 1 + min(cost(x + dx, y + dy) for dx, dy in _STEPS[4:])
        if left > UNREACHABLE:
            return None
        squares = []
        while left:
            best = None
            for dx, dy in _STEPS:
                points = 2 if dx and dy else 1
                if cost(x + dx, y + dy) != left - points:
                    continue
                if points == 2 and left - 1 not in (cost(x + dx, y), cost(x, y + dy)):
                    continue
                off_line = abs((x + dx - x0) * up - (y + dy - y0) * across)
                if best is None or off_line < best[0]:
                    best = (off_line, dx, dy, points)
            assert best is not None
            x, y, left = x + best[1], y + best[2], left - best[3]
            squares.append((x, y))
        return squares


@lru_cache(maxsize=12)
def terrain(closed: frozenset[Square]) -> Terrain:
    """The shared Terrain for these closed squares, which keeps its graph and its distances."""
    return Terrain(closed)


def route_cost(start: Square, squares: Sequence[Square]) -> int:
    return sum(distance(a, b) for a, b in pairwise([start, *squares]))


def weeks_needed(cost: int, speed: int) -> int:
    """No point is wasted (rule 7.2)."""
    return -(-cost // speed)


def _node(square: Square) -> int:
    return square[0] * _SHAPE[1] + square[1]


def _straight_line(start: Square, end: Square) -> list[Square]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    sign_x, sign_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    return [
        (
            start[0] + sign_x * ((2 * abs(dx) * n + steps) // (2 * steps)),
            start[1] + sign_y * ((2 * abs(dy) * n + steps) // (2 * steps)),
        )
        for n in range(1, steps + 1)
    ]
