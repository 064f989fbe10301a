"""A ship's paths on an empty grid, laid out so that a few array steps strike out those that are barred."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.space.board import Moves, Spots, spots_array
from workbench.space.layout import Spot
from workbench.space.legs import Leg, Legs
from workbench.space.squares import Direction

Path = tuple[Direction, ...]
Window = NDArray[np.bool_]
"""A mark for each cell of the square round a ship, by column and then by row."""

TOP_SPEED = 10


class Way(NamedTuple):
    cost: int
    end: Spot
    path: Path


class Fan:
    def __init__(self, ways: list[Way], reach: int, flanks: Callable[[Spot, Direction], tuple[Spot, ...]]):
        """`ways` go cheapest first from the one that stays, and hold every first part of each other."""
        self.reach, self._ways = reach, ways
        self._costs = [way.cost for way in ways]
        self._ends = spots_array(way.end for way in ways) - ways[0].end
        self._single = np.array([len(way.path) <= 1 for way in ways])
        index = {way.path: number for number, way in enumerate(ways)}
        before = np.array([index[way.path[:-1]] for way in ways])
        lineage = [np.arange(len(ways))]
        while lineage[-1].any():
            lineage.append(before[lineage[-1]])
        sides = [flanks(ways[index[w.path[:-1]]].end, w.path[-1]) if w.path else () for w in ways]
        left, right = (spots_array(s[i] if s else ways[0].end for s in sides) - ways[0].end for i in (0, 1))
        steps = np.array(lineage)
        self._cells, self._left, self._right = (
            self._cell(spots)[steps] for spots in (self._ends, left, right)
        )
        """By step, last first, and then by path: the cell entered, and the two beside a diagonal."""
        self._returning = ((self._cells == self._cells[0, 0]) & (steps > 0)).any(axis=0)
        """The paths that cross their own start."""
        self._cheapest = self._one_to_a_spot(lineage[0])

    def _cell(self, offsets: Spots) -> Spots:
        return (offsets[:, 0] + self.reach) * (2 * self.reach + 1) + offsets[:, 1] + self.reach

    def _one_to_a_spot(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        return rows[np.sort(np.unique(self._cells[0, rows], return_index=True)[1])]

    def window(self, cells: Spots, start: Spot) -> Window | None:
        """Which of these cells lie round a ship; None if none does."""
        if not len(cells):
            return None
        offsets = cells - start
        near = offsets[np.abs(offsets).max(axis=1) <= self.reach] + self.reach
        if not len(near):
            return None
        window = np.zeros((2 * self.reach + 1, 2 * self.reach + 1), dtype=np.bool_)
        window[near[:, 0], near[:, 1]] = True
        return window

    def moves(self, start: Spot, points: int, solid: Window | None, offal: Window | None) -> Moves:
        """The cheapest path to each spot among those that nothing bars."""
        paid = bisect_right(self._costs, points)
        if solid is None and offal is None:
            rows = self._cheapest[self._cheapest < paid]
        else:
            rows = self._one_to_a_spot(np.flatnonzero(~self._barred(paid, solid, offal)))
        return Moves(self._ends[rows] + start, lambda row: legs_of(self._ways[rows[row]].path))

    def _barred(self, paid: int, solid: Window | None, offal: Window | None) -> NDArray[np.bool_]:
        shut = np.zeros((2 * self.reach + 1) ** 2, dtype=np.bool_)
        barred = np.zeros(paid, dtype=np.bool_)
        for window, exempt in (solid, np.False_), (offal, self._single[:paid]):
            if window is not None:
                marked = window.flatten()
                marked[len(marked) // 2] = False
                shut |= marked
                barred |= marked[self._cells[:, :paid]].any(axis=0) & ~exempt
        if offal is not None and offal[self.reach, self.reach]:
            barred |= self._returning[:paid]
        return np.asarray(barred | (shut[self._left[:, :paid]] & shut[self._right[:, :paid]]).any(axis=0))


def legs_of(path: Iterable[Direction]) -> Legs:
    return tuple(Leg(direction, len(list(run))) for direction, run in groupby(path))
