"""Routes by what one side knows (rule 7.2)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from workbench.campaign.power import Power
from workbench.galaxy.map import Galaxy
from workbench.intel.fleets import Course, Fleet
from workbench.space.routes import Terrain, terrain
from workbench.space.squares import Direction, Square, step
from workbench.space.zones import ZoneKind

OFFSETS = {str(digit): direction.offset for digit, direction in enumerate(Direction)}
_DIGITS = {offset: digit for digit, offset in OFFSETS.items()}


class Navigator:
    """One side's chart for one week. A hazard found this week changes routes from the next."""

    def __init__(self, walls: frozenset[Square], hazards: frozenset[Square] = frozenset()) -> None:
        self.hazards = hazards
        self.open = terrain(walls)
        self.safe = terrain(walls | hazards) if hazards else self.open

    @classmethod
    def of(cls, galaxy: Galaxy, power: Power, week: int) -> "Navigator":
        found = (power.zones_found.get(kind, {}) for kind in (ZoneKind.ASTEROIDS, ZoneKind.GRABBER))
        hazards = frozenset(square for weeks in found for square, when in weeks.items() if when < week)
        return cls(galaxy.impassable, hazards)

    def steps(self, fleet: Fleet, end: Square) -> str | None:
        """The fleet's way to `end`, as a course's digits: the one that it is on, if that is still good."""
        course = fleet.course
        if course and (course.start, course.end) == (fleet.at, end):
            unchanged = course.hazards_known == len(self.hazards)
            if unchanged or self.hazards.isdisjoint(squares_along(fleet.at, course.steps)):
                return course.steps
        route = self.route(fleet.at, end, fleet.barred)
        return None if route is None else digits([fleet.at, *route])

    def course(self, start: Square, end: Square, steps: str) -> Course | None:
        return Course(start, end, steps, len(self.hazards)) if steps else None

    def route(self, start: Square, end: Square, barred: tuple[Square, ...] = ()) -> list[Square] | None:
        for chart in self._charts(start, end):
            route = chart.route(start, end)
            if route and barred and not set(barred).isdisjoint(_skirted(start, route)):
                route = Terrain(chart.closed | set(barred)).route(start, end)
            if route is not None:
                return route
        return None

    def _charts(self, start: Square, end: Square) -> Iterator[Terrain]:
        """The safest chart first; then with the hazard at either end opened; then with all of them."""
        if end not in self.hazards:
            yield self.safe
        if patches := self._patches([start, end]):
            yield Terrain(self.safe.closed - patches)
        if self.hazards:
            yield self.open

    def _patches(self, squares: Iterable[Square]) -> set[Square]:
        patch: set[Square] = set()
        edge = [square for square in squares if square in self.hazards]
        while edge:
            square = edge.pop()
            if square not in patch:
                patch.add(square)
                edge += [near for way in Direction if (near := step(square, way)) in self.hazards]
        return patch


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
