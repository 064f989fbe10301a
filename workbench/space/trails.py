"""Offal on the table: trails ½" wide through the spots where it was dropped (rules 10.6, 14)."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from workbench.space.board import Spots, spots_array
from workbench.space.layout import Spot

INSIDE = 25 - 1e-6
"""Just under half a trail's width, so that a line which only grazes one is clear."""
LINK = 52
"""Drops this near are one trail: a step of ½", and what rounding adds."""


class Trails:
    def __init__(self, offal: frozenset[Spot]) -> None:
        self._drops = spots_array(sorted(offal))
        points = np.asarray(shapely.points(self._drops))
        pairs = shapely.STRtree(points).query(points, "dwithin", distance=LINK)
        self._ends = pairs[:, pairs[0] <= pairs[1]].T
        links = np.asarray(shapely.linestrings(self._drops[self._ends]))
        self._pieces = np.where(self._ends[:, 0] == self._ends[:, 1], points[self._ends[:, 0]], links)
        self._tree = shapely.STRtree(self._pieces)

    def _touched(self, *spots: Spot) -> set[int]:
        shape = shapely.LineString(spots) if len(set(spots)) > 1 else shapely.Point(spots[0])
        return set(self._tree.query(shape, "dwithin", distance=INSIDE).tolist())

    def block(self, a: Spot, b: Spot) -> bool:
        """Whether offal stops fire. The part of a trail that either ship lies in does not."""
        crossed = self._touched(a, b)
        return bool(crossed and crossed - self._touched(a) - self._touched(b))

    def entered(self, a: Spot, b: Spot) -> Spot | None:
        """The drop nearest the end of a step that enters offal; None for a step that does not."""
        crossed = self._touched(a, b)
        pieces = crossed and (crossed - self._touched(a)) | self._touched(b)
        drops = [(int(x), int(y)) for piece in pieces for x, y in self._drops[self._ends[piece]]]
        return min(drops, key=lambda drop: (math.dist(drop, b), drop), default=None)

    def passable(self, start: Spot, bends: Spots, ends: Spots, reach: int) -> NDArray[np.bool_]:
        """Which moves from `start` by a bend to an end enter no offal, or are a single step."""
        clear = np.ones(len(ends), dtype=np.bool_)
        if np.abs(self._drops - start).max(axis=1).min() > reach + LINK:
            return clear
        paths = shapely.linestrings(np.stack([np.broadcast_to(start, ends.shape), bends, ends], axis=1))
        rows, pieces = self._tree.query(np.asarray(paths), "dwithin", distance=INSIDE + 1)
        clear[rows[~np.isin(pieces, list(self._touched(start)))]] = False
        single: NDArray[np.bool_] = np.hypot(*(ends - start).T) <= LINK
        return clear | single
