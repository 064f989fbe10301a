"""All that a view puts on the chart, within one window (rule 13)."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView
from workbench.post.captions import cargo_text, one_line
from workbench.post.chart import symbols
from workbench.post.chart.hatching import HATCHES, hatching, wash
from workbench.post.chart.window import ChartWindow, grid
from workbench.post.drawing.colours import INK, PAPER, side_colour
from workbench.post.drawing.figure import Box, Mark, Point
from workbench.post.drawing.fonts import shortened
from workbench.post.drawing.labels import ANY_DISTANCE, Label, Lettering
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square, distance
from workbench.space.zones import Zone, ZoneKind

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_LONGEST_NAME = 22
"""In squares."""


def own_side(view: PlayerView) -> Side:
    """The side drawn with solid, round symbols. On the referee's chart it is the first player."""
    return view.side or PLAYERS[0]


class StarMap:
    def __init__(self, view: PlayerView, window: ChartWindow) -> None:
        self._view, self._window, self._unit = view, window, window.scale
        self._size = min(window.scale * 0.92, 7)
        self._own = own_side(view)
        self._stars = [star for star in view.stars if star.at in window]
        self._zones = [
            (zone, inside)
            for zone in sorted(view.zones, key=lambda zone: zone.kind is not ZoneKind.DOMAIN)
            if (inside := {square for square in zone.squares if square in window})
        ]
        self._fleets = _grouped((f for f in view.fleets if f.at in window), lambda f: (f.side, f.at))
        self._sightings = [seen for seen in view.sightings if seen.at in window]
        self._contacts = [at for met in view.contacts if (at := met.board.square) and at in window]
        charted = {star.at for star in self._stars}
        self._adrift = [
            pile for pile in view.piles if pile.at in window and (pile.drifting or pile.at not in charted)
        ]

    def marks(self) -> Iterator[Mark]:
        """From the bottom layer to the top."""
        yield from (wash(zone.kind, squares, self._window) for zone, squares in self._zones)
        yield from grid(self._window)
        for zone, squares in self._zones:
            yield from hatching(zone.kind, squares, self._window)
        yield from self._voyages()
        yield from self._ships()
        yield from self._star_symbols()
        yield from self._lettering().marks()

    def _points(self, squares: Iterable[Square]) -> list[Point]:
        return [self._window.point(*square) for square in squares]

    def _voyages(self) -> Iterator[Mark]:
        view, window = self._view, self._window
        voyages = (voyage for week in view.weeks for voyage in week.voyages)
        for side, flown in _grouped(voyages, lambda voyage: voyage.side).items():
            yield from symbols.tracks(window.lines(voyage.squares for voyage in flown), side)
        routes = list(_routes(view))
        yield from symbols.later_routes(window.lines(later for _, _, later in routes), self._unit)
        for side, ahead in _grouped(routes, lambda route: route[0]).items():
            yield from symbols.routes(window.lines(soon for _, soon, _ in ahead), side, self._unit)

    def _ships(self) -> Iterator[Mark]:
        yield from symbols.contacts(self._points(self._contacts), self._unit)
        for side, seen in _grouped(self._sightings, lambda sighting: sighting.side).items():
            yield from symbols.sightings(self._points(sighting.at for sighting in seen), self._unit, side)
        yield from symbols.drifting(self._points(pile.at for pile in self._adrift), self._unit)
        for side, places in _grouped(self._fleets, lambda place: place[0]).items():
            yield from symbols.flags(
                self._points(at for _, at in places), self._unit, side, side is self._own
            )

    def _star_symbols(self) -> Iterator[Mark]:
        def points(stars: Iterable[KnownStar]) -> list[Point]:
            return self._points(star.at for star in stars)

        unit, unowned = self._unit, [star for star in self._stars if not star.owner]
        yield from symbols.visited(points(s for s in unowned if self._is_visited(s) and not s.group), unit)
        yield from symbols.independent(points(star for star in unowned if star.group), unit)
        for owner, stars in _grouped(self._stars, lambda star: star.owner).items():
            if owner:
                yield from symbols.held(points(stars), unit, owner, owner is self._own)
        yield from symbols.yard(points(star for star in self._stars if star.is_yard), unit)
        for (count, owned), stars in _grouped(self._stars, lambda s: (s.suns, bool(s.owner))).items():
            yield from symbols.suns(points(stars), count, unit, PAPER if owned else INK)

    def _is_visited(self, star: KnownStar) -> bool:
        return self._view.side is not None and star.seen is not None

    def _reach(self, star: KnownStar) -> float:
        if star.is_yard or star.group:
            return self._unit * (symbols.YARD_RIM + 0.06)
        return self._unit * (symbols.RIM + 0.04 if star.owner or self._is_visited(star) else 0.46)

    def _lettering(self) -> Lettering:
        lettering, point, unit = Lettering(self._window.box), self._window.point, self._unit
        for star in self._stars:
            lettering.keep_clear(Box.around([point(*star.at)], self._reach(star)))
        for side, at in self._fleets:
            lettering.keep_clear(Box.around([point(*at)], unit * 0.3))
            lettering.keep_clear(symbols.flag_box(point(*at), unit, side is self._own))
        for at, reach in self._marked_squares():
            lettering.keep_clear(Box.around([point(*at)], unit * reach))
        for label in self._labels():
            lettering.place(label)
        return lettering

    def _marked_squares(self) -> Iterator[tuple[Square, float]]:
        yield from ((at, symbols.BURST) for at in self._contacts)
        yield from ((sighting.at, symbols.CROSS) for sighting in self._sightings)
        yield from ((pile.at, 0.5) for pile in self._adrift)
        for zone, squares in self._zones:
            if zone.kind in (ZoneKind.ASTEROIDS, ZoneKind.GRABBER):
                yield from ((square, 0.5) for square in sorted(squares))

    def _labels(self) -> Iterator[Label]:
        """In order of their claim to the best places."""
        point, unit, small = self._window.point, self._unit, self._size * 0.92
        yield from map(self._star_label, sorted(self._stars, key=lambda star: star.name is None))
        yield from (self._fleet_label(fleets) for fleets in self._fleets.values())
        for seen in reversed(self._sightings):
            colour = side_colour(seen.side)
            yield Label(
                point(*seen.at), unit * symbols.CROSS, f"{len(seen.sizes)} seen wk {seen.week}", small, colour
            )
        for pile in self._adrift:
            yield Label(point(*pile.at), unit * 0.5, cargo_text(pile.gu, pile.sgu, pile.docks), small)
        for zone, squares in self._zones:
            if (name := _zone_name(zone)) and 3 * len(squares) >= len(zone.squares):
                name = self._fitted(name)
                yield Label(point(*_heart(squares)), 0, name, self._size, HATCHES[zone.kind].ink, bold=True)

    def _fitted(self, name: str) -> str:
        return shortened(one_line(name), self._size, self._unit * _LONGEST_NAME)

    def _star_label(self, star: KnownStar) -> Label:
        text = f"{star.number} {self._fitted(star.name)}" if star.name else str(star.number)
        if star.owner and self._view.side not in (None, star.owner) and star.seen is not None:
            text += f" (wk {star.seen})"
        colour = side_colour(star.owner) if star.owner else INK
        at = self._window.point(*star.at)
        return Label(
            at, self._reach(star), text, self._size, colour, bold=bool(star.name), rings=ANY_DISTANCE
        )

    def _fleet_label(self, fleets: list[Fleet]) -> Label:
        """One label for a square: its largest fleet, and how many others are there."""
        largest = max(fleets, key=lambda fleet: len(fleet.ships))
        text = self._fitted(largest.name) + (f" +{len(fleets) - 1}" if len(fleets) > 1 else "")
        left, _, right, top = symbols.flag_box(
            self._window.point(*largest.at), self._unit, largest.side is self._own
        )
        at = (left + right) / 2, top - self._unit * 0.55
        return Label(at, (right - left) / 2, text, self._size * 0.92, side_colour(largest.side))


def _routes(view: PlayerView) -> Iterator[tuple[Side, Sequence[Square], Sequence[Square]]]:
    """Each fleet's side, as much of its route as it can fly in the next mailing, and the rest."""
    fleets = _grouped(view.fleets, lambda fleet: fleet.name)
    for outlook in view.outlooks:
        if outlook.route and outlook.fleet in fleets:
            # In the referee's view, two sides' fleets may share a name.
            fleet = min(fleets[outlook.fleet], key=lambda fleet: distance(fleet.at, outlook.route[0]))
            way = (fleet.at, *outlook.route)
            steps = len(way)
            if view.letter:
                costs = list(accumulate(map(distance, way, outlook.route)))
                steps = bisect_right(costs, fleet.speed * view.letter.next_weeks)
            yield fleet.side, way[: steps + 1], way[steps:]


def _zone_name(zone: Zone) -> str | None:
    return f"{zone.group} domain" if zone.group else zone.name


def _heart(squares: set[Square]) -> Square:
    """The square nearest the middle of them all."""
    x, y = (sum(axis) / len(squares) for axis in zip(*squares, strict=True))
    return min(squares, key=lambda square: ((square[0] - x) ** 2 + (square[1] - y) ** 2, square))


def _grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
