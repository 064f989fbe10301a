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
        self._lying_under: dict[Spot, set[int]] = {}
        self._whole = shapely.multilinestrings(links)
        shapely.prepare(self._whole)

    def _meet(self, shapes: object, spare: int = 0) -> NDArray[np.bool_]:
        """Whether each shape passes inside any trail. Quicker than asking which."""
        return np.asarray(shapely.dwithin(self._whole, np.asarray(shapes), INSIDE + spare))

    def _touched(self, a: Spot, b: Spot) -> set[int]:
        shape = shapely.points(a) if a == b else shapely.linestrings((a, b))
        if not self._meet(shape):
            return set()
        return set(self._tree.query(shape, "dwithin", distance=INSIDE).tolist())

    def _under(self, spot: Spot) -> set[int]:
        if spot not in self._lying_under:
            self._lying_under[spot] = self._touched(spot, spot)
        return self._lying_under[spot]

    def block(self, a: Spot, b: Spot) -> bool:
        """Whether offal stops fire. The part of a trail that either ship lies in does not."""
        exempt = self._under(a) | self._under(b)
        return bool(self._touched(a, b) - exempt if exempt else self._meet(shapely.linestrings((a, b))))

    def entered(self, a: Spot, b: Spot) -> Spot | None:
        """The drop nearest the end of a step that enters offal; None for a step that does not."""
        crossed = self._touched(a, b)
        pieces = crossed and (crossed - self._under(a)) | self._under(b)
        drops = [(int(x), int(y)) for piece in pieces for x, y in self._drops[self._ends[piece]]]
        return min(drops, key=lambda drop: (math.dist(drop, b), drop), default=None)

    def passable(self, start: Spot, bends: Spots, ends: Spots, reach: int) -> NDArray[np.bool_]:
        """Which moves from `start` by a first step to an end enter no offal, or are a single step."""
        clear = np.ones(len(ends), dtype=np.bool_)
        if np.abs(self._drops - start).max(axis=1).min() > reach + LINK:
            return clear
        starts = np.broadcast_to(start, bends.shape)
        if self._meet(shapely.points(start), spare=1):
            firsts, which = np.unique(bends, axis=0, return_inverse=True)
            clear &= np.array([not self.entered(start, (x, y)) for x, y in firsts.tolist()])[which]
            starts = bends
        clear &= ~self._meet(shapely.linestrings(np.stack([starts, bends, ends], axis=1)), spare=1)
        return np.asarray(clear | (bends == ends).all(axis=1))
