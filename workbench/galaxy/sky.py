"""The shapes of a generated galaxy: a spiral of stars, and ragged zones."""

import heapq
import math
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from workbench.galaxy.pattern import beside
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square

Mask = NDArray[np.bool_]
"""Indexed `[x, y]`, with a border of one square round the chart."""

_X, _Y = np.mgrid[: CHART_WIDTH + 2, : CHART_HEIGHT + 2]
_MIDDLE = ((CHART_WIDTH + 1) / 2, (CHART_HEIGHT + 1) / 2)
# The disc is an ellipse that touches the chart's edges at radius 1.
_EAST, _NORTH = (_X - _MIDDLE[0]) / _MIDDLE[0], (_Y - _MIDDLE[1]) / _MIDDLE[1]
_RADIUS, _BEARING = np.hypot(_EAST, _NORTH), np.arctan2(_NORTH, _EAST)
_STAR_SPACING = 2


def mask(squares: Iterable[Square], margin: int = 0) -> Mask:
    """These squares, and all within `margin` of them."""
    marked = np.zeros(_X.shape, dtype=np.bool_)
    for square in squares:
        marked[_about(square, margin) if margin else square] = True
    return marked


def _about(square: Square, margin: int) -> tuple[slice, slice]:
    x, y = square
    return slice(max(x - margin, 0), x + margin + 1), slice(max(y - margin, 0), y + margin + 1)


def inland(margin: int) -> Mask:
    """The chart without `margin` squares along each edge."""
    inside = np.zeros(_X.shape, dtype=np.bool_)
    inside[1 + margin : -1 - margin, 1 + margin : -1 - margin] = True
    return inside


def open_space(closed: Iterable[Square]) -> Mask:
    """The largest part of the chart that hangs together, which leaves out pockets inside zones."""
    parts, _ = ndimage.label(inland(0) & ~mask(closed))
    largest: Mask = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
    return largest


class Sky:
    """One source of chance, and the spiral that it chose."""

    def __init__(self, chance: np.random.Generator) -> None:
        self.chance = chance
        arms = int(chance.choice([2, 2, 3]))
        self._winding = chance.choice([-1, 1]) * chance.uniform(5.6, 6.8) / arms
        phase = arms * (_BEARING - self._winding * np.log(_RADIUS + 0.12)) + chance.uniform(0, math.tau)
        self._arms = ((1 + np.cos(phase)) / 2) ** 7
        self._grain = self._noise(1.3) + 1.2 * self._noise(3.5)

    def stars(self, count: int, allowed: Mask) -> list[Square]:
        """Squares for stars, thick in the core and along the arms, and never side by side."""
        core = np.exp(-((_RADIUS / 0.24) ** 2))
        disc = 1 / (1 + np.exp((_RADIUS - 1.08) * 14))
        density = core + (1 - core) * self._arms * disc * (0.85 - 0.2 * _RADIUS) + 0.016
        order = np.argsort((self.chance.exponential(size=_X.shape) / density).ravel(), kind="stable")
        free, squares = allowed.copy(), list[Square]()
        for index in order:
            x, y = divmod(int(index), CHART_HEIGHT + 2)
            if free[x, y]:
                squares.append((x, y))
                free[_about((x, y), _STAR_SPACING)] = False
            if len(squares) == count:
                break
        return squares

    def lane_square(self, allowed: Mask) -> Square:
        """A square in the dark between the arms, where dust gathers."""
        return self._square((1 - self._arms) ** 6 * (_RADIUS < 1.1) * allowed)

    def any_square(self, allowed: Mask) -> Square:
        return self._square(allowed * 1.0)

    def along_arm(self, square: Square) -> float:
        """The angle at which the arms run past a square."""
        return float(_BEARING[square] + math.atan(self._winding))

    def patch(
        self, start: Square, size: int, allowed: Mask, stretch: float = 1, angle: float = 0
    ) -> frozenset[Square] | None:
        """A ragged, connected patch, drawn out along `angle`; None if there is no room for it."""
        along = (_X - start[0]) * math.cos(angle) + (_Y - start[1]) * math.sin(angle)
        across = (_Y - start[1]) * math.cos(angle) - (_X - start[0]) * math.sin(angle)
        reach = np.hypot(along / math.sqrt(stretch), across * math.sqrt(stretch))
        return _flood(start, size, allowed, reach + self._grain * math.sqrt(size) / 10)

    def territory(
        self, stars: Collection[Square], others: Collection[Square], size: int, allowed: Mask
    ) -> frozenset[Square] | None:
        """A connected patch that holds these stars and keeps away from the others."""
        to_ours = ndimage.distance_transform_edt(~mask(stars))
        to_others = ndimage.distance_transform_edt(~mask(others))
        height = np.asarray(to_ours) - np.minimum(np.asarray(to_others), 3) + self._grain / 3
        squares = _flood(min(stars), size, allowed & ~mask(others, 1), height)
        return squares if squares and squares.issuperset(stars) else None

    def _square(self, weights: NDArray[np.floating]) -> Square:
        index = self.chance.choice(weights.size, p=weights.ravel() / weights.sum())
        return divmod(int(index), CHART_HEIGHT + 2)

    def _noise(self, blur: float) -> NDArray[np.float64]:
        smooth = ndimage.gaussian_filter(self.chance.normal(size=_X.shape), blur)
        scaled: NDArray[np.float64] = smooth / smooth.std()
        return scaled


def _flood(start: Square, size: int, allowed: Mask, height: NDArray[np.float64]) -> frozenset[Square] | None:
    """The `size` squares that water poured at `start` would cover first."""
    shore, reached, covered = [(0.0, start)], {start}, list[Square]()
    while shore and len(covered) < size:
        covered.append(heapq.heappop(shore)[1])
        for square in beside(covered[-1]):
            if square not in reached and allowed[square]:
                reached.add(square)
                heapq.heappush(shore, (height.item(square), square))
    return frozenset(covered) if len(covered) == size else None
