"""Cheapest routes on the chart (rules 7.1, 7.2).

A diagonal costs as much as the two straight steps that it needs open beside it, so distances are those of
the four-way grid. A route takes diagonals wherever they keep it nearer the straight line.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, distance, on_chart
from workbench.space.staircases import staircases

UNREACHABLE = np.iinfo(np.uint16).max
_SHAPE = (CHART_WIDTH + 2, CHART_HEIGHT + 2)
_STRAIGHT_STEPS = [
    (dx, dy, dx * _SHAPE[1] + dy, [(dx or n, dy or n, (dx or n) * _SHAPE[1] + (dy or n)) for n in (1, -1)])
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
]
"""Each with its change of node, and the two diagonals that pass beside it."""


class Terrain:
    """The chart with some squares closed."""

    def __init__(self, closed: frozenset[Square]) -> None:
        self.closed = closed
        self.distances = lru_cache(maxsize=512)(self._distances)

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
        return self.straight(start, end) or self._downhill(start, end)

    def straight(self, start: Square, end: Square) -> list[Square] | None:
        """The squares entered on the straight line between two squares, or None if it is blocked."""
        line, closed = _straight_line(start, end), self.closed
        if not closed.isdisjoint(line) or any(
            (a[0], b[1]) in closed and (b[0], a[1]) in closed for a, b in pairwise([start, *line])
        ):
            return None
        return line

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
        """The same field as `nearest([source])`. Every step costs 1, so a breadth-first search will do."""
        order, parents = breadth_first_order(self._graph, _node(source))
        rank = np.empty(parents.size, dtype=np.int32)
        rank[order] = np.arange(order.size, dtype=np.int32)
        # The search lists squares ring by ring, and the squares of a ring have their parents in the last.
        parent_ranks, ring_starts = rank[parents[order[1:]]].data, [0, 1]
        while ring_starts[-1] < order.size:
            ring_starts.append(1 + bisect_left(parent_ranks, ring_starts[-1]))
        field = np.full(parents.size, UNREACHABLE, dtype=np.uint16)
        field[order] = np.repeat(np.arange(len(ring_starts) - 1, dtype=np.uint16), np.diff(ring_starts))
        field.flags.writeable = False
        return field.reshape(_SHAPE)

    def _distances_between(self, start: Square, end: Square) -> NDArray[np.uint16]:
        """To `end`, at least along every cheapest way from `start`. Most need no search of the chart."""
        xs, ys = (slice(e, s + 1) if s >= e else slice(e, s - 1, -1) for s, e in zip(start, end, strict=True))
        reached = staircases(self._open[xs, ys])
        if not reached[-1, -1]:
            return self.distances(end)
        field = np.full(_SHAPE, UNREACHABLE, dtype=np.uint16)
        field[xs, ys] = np.where(reached, np.add.outer(*map(np.arange, reached.shape)), UNREACHABLE)
        return field

    @cached_property
    def _open(self) -> NDArray[np.bool_]:
        is_open = np.zeros(_SHAPE, dtype=bool)
        is_open[1:-1, 1:-1] = True
        if self.closed:
            is_open[tuple(np.array(list(self.closed)).T)] = False
        return is_open

    @cached_property
    def _graph(self) -> "csr_array[np.float64]":
        flat = self._open.ravel()
        nodes = np.flatnonzero(flat).astype(np.int32)
        ends = nodes[:, None] + np.array([-_SHAPE[1], -1, 1, _SHAPE[1]], dtype=np.int32)
        legal = flat[ends]
        # The steps come out in the order of a CSR array's rows, so they need no sorting.
        row_ends = np.zeros(flat.size + 1, dtype=np.int32)
        row_ends[nodes + 1] = legal.view(np.uint8) @ np.ones(4, dtype=np.uint8)
        steps = ends[legal]
        rows = row_ends.cumsum(dtype=np.int32)
        return csr_array((np.ones(steps.size), steps, rows), shape=(flat.size, flat.size))

    def _downhill(self, start: Square, end: Square) -> list[Square] | None:
        cost, column = self._distances_between(start, end).ravel().data, _SHAPE[1]
        (x, y), node = start, _node(start)
        across, up, off_line = end[0] - x, end[1] - y, 0
        left = min(cost[node], 1 + min(cost[node + way] for way in (1, column, -1, -column)))
        if left >= UNREACHABLE:
            return None
        squares = []
        while left:
            best, least = (0, 0, 0), UNREACHABLE**2
            for dx, dy, way, corners in _STRAIGHT_STEPS:
                if cost[node + way] != left - 1:
                    continue
                if (off := abs(off_line + dx * up - dy * across)) < least:
                    best, least = (dx, dy, 1), off
                for cx, cy, diagonal in corners:
                    if (
                        cost[node + diagonal] == left - 2
                        and (off := abs(off_line + cx * up - cy * across)) <= least
                    ):
                        best, least = (cx, cy, 2), off
            dx, dy, points = best
            x, y, node, left = x + dx, y + dy, node + dx * column + dy, left - points
            off_line += dx * up - dy * across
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
    (x, y), run, rise, whole = start, 2 * abs(dx), 2 * abs(dy), 2 * steps
    return [
        (x + sign_x * ((run * n + steps) // whole), y + sign_y * ((rise * n + steps) // whole))
        for n in range(1, steps + 1)
    ]
