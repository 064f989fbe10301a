"""Where ships can safely go. The referee's routes avoid only the squares found; the pilot guesses more."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, product

from workbench.intel.view import KnownStar, PlayerView
from workbench.orders.places import Place, place_at
from workbench.orders.tasks import GoTo
from workbench.rules.sides import Side
from workbench.space.routes import UNREACHABLE, Terrain, terrain
from workbench.space.squares import Square, distance, on_chart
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
_SWERVE = 10
"""How far from the straight line a route round a nebula is taken to stray."""


class Pilot:
    def __init__(self, view: PlayerView, guarded: dict[Side, list[KnownStar]]) -> None:
        found = {zone.kind: zone.squares for zone in view.zones if not zone.kind.impassable}
        self._walls = impassable_squares(view.zones)
        self._hazards = frozenset(found.get(ZoneKind.ASTEROIDS, ()) + found.get(ZoneKind.GRABBER, ()))
        self._from_home = terrain(self._walls).distances(view.home.at)
        self._own = [star.at for star in view.stars if star.owner is view.side]
        entered = found.get(ZoneKind.DOMAIN, ())
        self._domains = [_guess_domain(group, stars, entered) for group, stars in guarded.items()]
        self._grabbers = [_around([square], _GRABBER_REACH) for square in found.get(ZoneKind.GRABBER, ())]

    def reaches(self, square: Square) -> bool:
        return bool(self._from_home[square] != UNREACHABLE)

    def is_safe(self, square: Square) -> bool:
        return square not in self._guarded and square not in self._hazards and self.reaches(square)

    def go(self, start: Square, place: Place) -> GoTo:
        return GoTo(place, self.waypoints(start, place.at))

    def waypoints(self, start: Square, end: Square) -> tuple[Place, ...]:
        """The squares to go by so as to keep clear of guards and grabbers; none if the direct way does."""
        around = _around([start, end], _SWERVE)
        if start in self._danger or end in self._danger:
            return ()
        if not any(_overlap(around, box) for box in self._domains + self._grabbers):
            return ()
        if self._danger.isdisjoint(terrain(self._walls | self._hazards).route(start, end) or ()):
            return ()
        return tuple(map(place_at, self._turns(start, self._careful.route(start, end) or [])))

    @cached_property
    def _guarded(self) -> frozenset[Square]:
        return _squares(self._domains).difference(self._own)

    @cached_property
    def _danger(self) -> frozenset[Square]:
        return self._guarded | _squares(self._grabbers)

    @cached_property
    def _careful(self) -> Terrain:
        return terrain(self._walls | self._hazards | self._danger)

    def _turns(self, start: Square, route: Sequence[Square]) -> list[Square]:
        """A few squares of the route, between which the straight line is clear."""
        turns, last_clear = [], start
        for square in [*route[1:-1:2], *route[-1:]]:
            if last_clear != start and not self._careful.straight(start, square):
                turns.append(start := last_clear)
            last_clear = square
        return turns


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
