"""Where ships can safely go. The referee's routes avoid only the squares found; the pilot guesses more."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, product

from workbench.intel.view import KnownStar, PlayerView
from workbench.orders.areas import Area, Between
from workbench.rules.sides import Side
from workbench.space.routes import UNREACHABLE, terrain
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, distance, on_chart
from workbench.space.zones import ZoneKind, impassable_squares

Box = tuple[int, int, int, int]
"""West, south, east and north, inclusive."""

_CENTRE: Box = (71, 101, 100, 120)
"""Where the Android domain lies (rule 2.5)."""
_SPAN = 20
_BERTH = 3
"""A domain is 20 by 10, so a guess at one is about that wide, and gives what is known of it a berth."""
_GRABBER_REACH = 2
"""A grabber is usually 3 by 3, and a ship finds only the square that it is held in."""
_MOST_AREAS = 20


class Pilot:
    def __init__(self, view: PlayerView, guarded: dict[Side, list[KnownStar]]) -> None:
        found = {zone.kind: zone.squares for zone in view.zones if not zone.kind.impassable}
        self._hazards = frozenset(found.get(ZoneKind.ASTEROIDS, ()) + found.get(ZoneKind.GRABBER, ()))
        self._from_home = terrain(impassable_squares(view.zones)).distances(view.home.at)
        self._own = [star.at for star in view.stars if star.owner is view.side]
        entered = found.get(ZoneKind.DOMAIN, ())
        self._domains = [_guess_domain(group, stars, entered) for group, stars in guarded.items()]
        self._grabbers = [_around([square], _GRABBER_REACH) for square in found.get(ZoneKind.GRABBER, ())]

    def reaches(self, square: Square) -> bool:
        return bool(self._from_home[square] != UNREACHABLE)

    def is_safe(self, square: Square) -> bool:
        return square not in self._guarded and square not in self._hazards and self.reaches(square)

    @property
    def areas(self) -> tuple[Area, ...]:
        """What all fleets are to avoid: each guarded domain, and the whole of each grabber."""
        boxes = list(dict.fromkeys(self._domains + self._grabbers))[:_MOST_AREAS]
        return tuple(
            Between((max(west, 1), max(south, 1)), (min(east, CHART_WIDTH), min(north, CHART_HEIGHT)))
            for west, south, east, north in boxes
        )

    @cached_property
    def _guarded(self) -> frozenset[Square]:
        return _squares(self._domains).difference(self._own)


def _guess_domain(group: Side, stars: list[KnownStar], entered: Iterable[Square]) -> Box:
    squares = [star.at for star in stars]
    if group is Side.ANDROID and _overlap(_around(squares, 0), _CENTRE):
        return _around([*squares, _CENTRE[:2], _CENTRE[2:]], 0)
    near = [square for square in entered if any(distance(square, at) <= 28 for at in squares)]
    west, south, east, north = _around(squares + near, 0)
    wide, high = east - west + 1, north - south + 1
    spare_x = max(_BERTH, ((10 if high > 10 else _SPAN) - wide + 1) // 2 + 1)
    spare_y = max(_BERTH, ((10 if wide > 10 else _SPAN) - high + 1) // 2 + 1)
    return west - spare_x, south - spare_y, east + spare_x, north + spare_y


def _squares(boxes: list[Box]) -> frozenset[Square]:
    inside = (product(range(west, east + 1), range(south, north + 1)) for west, south, east, north in boxes)
    return frozenset(filter(on_chart, chain.from_iterable(inside)))


def _around(squares: Sequence[Square], margin: int) -> Box:
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
