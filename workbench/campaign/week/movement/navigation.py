"""Routes by what one side knows (rule 7.2)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from workbench.campaign.power import Power
from workbench.intel.fleets import Course, Fleet
from workbench.orders.areas import Area, Within
from workbench.space.routes import Terrain, terrain
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Direction, Square
from workbench.space.zones import ZoneKind

OFFSETS = {str(digit): direction.offset for digit, direction in enumerate(Direction)}
_DIGITS = {offset: digit for digit, offset in OFFSETS.items()}


class Navigator:
    """One side's chart for one week. A danger found this week changes routes from the next."""

    def __init__(self, walls: frozenset[Square], power: Power | None = None, week: int = 0) -> None:
        self._power = power
        self.hazards = self._found(week, ZoneKind.ASTEROIDS, ZoneKind.GRABBER)
        self.grabbers = self._found(week, ZoneKind.GRABBER)
        self.domains = self._found(week, ZoneKind.DOMAIN)
        self.dangers = self.hazards | self.domains
        self.open = terrain(walls)
        self._terrains: dict[_Closure, Terrain] = {}

    def avoided(self, fleet: Fleet) -> tuple[Area, ...]:
        return self._power.standing(fleet).avoid if self._power else ()

    def steps(self, fleet: Fleet, end: Square) -> str | None:
        """The fleet's way to `end`, as a course's digits: the one that it is on, if that is still good."""
        course = fleet.course
        if course and (course.start, course.end, course.avoid) == (fleet.at, end, self.avoided(fleet)):
            unchanged = course.hazards_known == len(self.dangers)
            if unchanged or self.dangers.isdisjoint(squares_along(fleet.at, course.steps)):
                return course.steps
        route = self.route(fleet, end)
        return None if route is None else digits([fleet.at, *route])

    def course(self, fleet: Fleet, end: Square, steps: str) -> Course | None:
        return Course(fleet.at, end, steps, len(self.dangers), self.avoided(fleet)) if steps else None

    def route(self, fleet: Fleet, end: Square) -> list[Square] | None:
        start, barred = fleet.at, set(fleet.barred)
        is_way_out = fleet.way_in is not None and end == fleet.way_in[0]
        avoid = () if is_way_out else self.avoided(fleet)
        for chart in map(self._terrain, self._closures((start, end), avoid)):
            route = chart.route(start, end)
            if route and barred and not barred.isdisjoint(_skirted(start, route)):
                route = Terrain(chart.closed | barred).route(start, end)
            if route is not None:
                return route
        return None

    def _found(self, week: int, *kinds: ZoneKind) -> frozenset[Square]:
        found = [self._power.zones_found.get(kind, {}) for kind in kinds if self._power]
        return frozenset(square for weeks in found for square, when in weeks.items() if when < week)

    def _closures(self, ends: tuple[Square, Square], avoid: tuple[Area, ...]) -> Iterable["_Closure"]:
        """What to keep out of, the most first. An area that holds an end is crossed, if only just."""
        hazards, domains = _without_patches(self.hazards, ends), _without_patches(self.domains, ends)
        others = tuple(area for area in avoid if not any(map(area.holds, ends)))
        if others != avoid:
            yield _Closure(
                hazards, domains, avoid, self._ways_out(ends, _Closure(hazards, domains, others), avoid)
            )
        closures = [
            _Closure(hazards, domains, others),
            _Closure(hazards, avoid=others),
            _Closure(avoid=others),
            _Closure(hazards, domains),
            _Closure(hazards),
            _Closure(),
        ]
        yield from dict.fromkeys(closures)

    def _ways_out(
        self, ends: Iterable[Square], rest: "_Closure", avoid: tuple[Area, ...]
    ) -> frozenset[Square]:
        """The avoided squares that are nearer to an end than the nearest square that is free."""
        chart, areas = self._terrain(rest), [_squares_of(area) for area in avoid]
        opened: set[Square] = set()
        for end in ends:
            for reach in range(CHART_WIDTH + CHART_HEIGHT):
                ring = list(filter(chart.is_open, _ring(end, reach)))
                if not all(any(square in area for area in areas) for square in ring):
                    break
                opened.update(ring)
        return frozenset(opened)

    def _terrain(self, closure: "_Closure") -> Terrain:
        if closure not in self._terrains:
            closed = self.open.closed.union(
                closure.hazards, closure.domains, *map(_squares_of, closure.avoid)
            )
            closed = closed - closure.opened if closure.opened else closed
            is_usual = (
                closure.hazards is self.hazards and closure.domains is self.domains and not closure.opened
            )
            self._terrains[closure] = terrain(closed) if is_usual else Terrain(closed)
        return self._terrains[closure]


class _Closure(NamedTuple):
    hazards: frozenset[Square] = frozenset()
    domains: frozenset[Square] = frozenset()
    avoid: tuple[Area, ...] = ()
    opened: frozenset[Square] = frozenset()
    """The squares of those areas that may be crossed all the same."""


def _ring(centre: Square, reach: int) -> set[Square]:
    x, y = centre
    return {(x + dx, y + side * (reach - abs(dx))) for dx in range(-reach, reach + 1) for side in (1, -1)}


def _without_patches(known: frozenset[Square], ends: Iterable[Square]) -> frozenset[Square]:
    """The known squares, less those that join on to either end."""
    inside = [_patches(known)[square] for square in ends if square in known]
    return known.difference(*inside) if inside else known


@lru_cache(maxsize=8)
def _patches(known: frozenset[Square]) -> dict[Square, set[Square]]:
    """For each square, all that join on to it."""
    patches: dict[Square, set[Square]] = {}
    for first in known:
        patch, edge = set[Square](), [first]
        while edge:
            x, y = square = edge.pop()
            if square in known and square not in patches:
                patches[square] = patch
                patch.add(square)
                edge += [(x + dx, y + dy) for dx, dy in OFFSETS.values()]
    return patches


@lru_cache(maxsize=32)
def _squares_of(area: Area) -> frozenset[Square]:
    (west, south), (east, north) = area.bounds
    box = product(
        range(max(west, 1), min(east, CHART_WIDTH) + 1), range(max(south, 1), min(north, CHART_HEIGHT) + 1)
    )
    return frozenset(filter(area.holds, box) if isinstance(area, Within) else box)


def digits(squares: Iterable[Square]) -> str:
    return "".join([_DIGITS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(squares)])


def squares_along(start: Square, steps: str) -> Iterator[Square]:
    x, y = start
    for digit in steps:
        dx, dy = OFFSETS[digit]
        x, y = x + dx, y + dy
        yield x, y


def _skirted(start: Square, route: list[Square]) -> Iterator[Square]:
    """The route's squares and those beside its diagonals, which a split diagonal would enter."""
    for a, b in pairwise([start, *route]):
        yield from (b, (a[0], b[1]), (b[0], a[1])) if a[0] != b[0] and a[1] != b[1] else (b,)
