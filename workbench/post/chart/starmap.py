"""All that a view puts on the chart, within one window (rule 13)."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import TypeVar

from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView, Sighting
from workbench.orders.ships import numbers_words
from workbench.post.captions import by_name, cargo_text, one_line
from workbench.post.chart import symbols
from workbench.post.chart.hatching import HATCHES, hatching, wash
from workbench.post.chart.window import ChartWindow, grid
from workbench.post.drawing.colours import INK, PAPER, side_colour, tint
from workbench.post.drawing.figure import Box, Mark, Point
from workbench.post.drawing.fonts import shortened
from workbench.post.drawing.labels import ANY_DISTANCE, Label, Lettering
from workbench.rules.money import mt_text
from workbench.rules.sides import PLAYERS, Side
from workbench.rules.stars import NUMBERED_PRODUCTION
from workbench.space.squares import Square, distance
from workbench.space.zones import Zone, ZoneKind

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_LONGEST_NAME = 22
"""In squares."""
FRESH_WEEKS = 16
"""An older sighting is drawn small and pale."""
_MOST_NAMED_IN_A_SQUARE = 8
_MOST_FLEET_LABELS = 700
"""More would not fit on the sheet, so they stay beside their flags or are left to the index of fleets."""


class ChartLayer(StrEnum):
    """What a screen can turn off, each with its title."""

    ZONES = "Zones"
    GRID = "Grid"
    TRACKS = "Tracks flown"
    ROUTES = "Routes ahead"
    CHANGES = "What changed"
    SIGHTINGS = "Ships seen"
    FLEETS = "Fleets and cargo"
    STARS = "Stars"
    NAMES = "Star names"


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
        return (mark for _, marks in self.layers() for mark in marks)

    def layers(self) -> Iterator[tuple[ChartLayer, Iterable[Mark]]]:
        """From the bottom to the top. All labels lie above all symbols."""
        window, lettering = self._window, self._lettering()
        yield ChartLayer.ZONES, [wash(zone.kind, squares, window) for zone, squares in self._zones]
        yield ChartLayer.GRID, grid(window)
        yield (
            ChartLayer.ZONES,
            [mark for z, squares in self._zones for mark in hatching(z.kind, squares, window)],
        )
        yield ChartLayer.TRACKS, self._tracks()
        yield ChartLayer.ROUTES, self._routes()
        yield ChartLayer.CHANGES, self._changes()
        yield ChartLayer.SIGHTINGS, self._enemies()
        yield ChartLayer.FLEETS, self._flags()
        yield ChartLayer.STARS, self._star_symbols()
        # In order of their claim to the best places.
        for layer, labels in (
            (
                ChartLayer.NAMES,
                map(self._star_label, sorted(self._stars, key=lambda star: star.name is None)),
            ),
            (ChartLayer.FLEETS, self._fleet_labels()),
            (ChartLayer.SIGHTINGS, map(self._sighting_label, reversed(self._sightings))),
            (ChartLayer.ZONES, self._zone_labels()),
        ):
            for label in labels:
                lettering.place(label)
            yield layer, lettering.marks()

    def _points(self, squares: Iterable[Square]) -> list[Point]:
        return [self._window.point(*square) for square in squares]

    def _is_fresh(self, seen: Sighting) -> bool:
        return seen.week >= self._view.week - FRESH_WEEKS

    def _tracks(self) -> Iterator[Mark]:
        voyages = (voyage for week in self._view.weeks for voyage in week.voyages)
        by_side = _grouped(voyages, lambda voyage: voyage.side)
        for side, flown in by_side.items():
            yield from symbols.tracks(self._window.lines(voyage.squares for voyage in flown), side)
        if by_side and self._view.side:
            enemy = (star.at for star in self._stars if star.owner not in (None, self._own))
            seen = (seen.at for seen in self._sightings if self._is_fresh(seen))
            yield from symbols.clearing(self._points(dict.fromkeys([*enemy, *seen])), self._unit)

    def _routes(self) -> Iterator[Mark]:
        window, routes = self._window, list(_routes(self._view))
        yield from symbols.later_routes(window.lines(later for _, _, later in routes), self._unit)
        for side, ahead in _grouped(routes, lambda route: route[0]).items():
            yield from symbols.routes(window.lines(soon for _, soon, _ in ahead), side, self._unit)

    def _changes(self) -> Iterator[Mark]:
        """The stars that changed hands in this mailing, by how they last did, and its battles."""
        weeks, window = self._view.weeks, self._window
        kinds = {EventKind.STAR_GAINED: symbols.gained, EventKind.STAR_LOST: symbols.lost}
        events = (event for week in weeks for event in week.events if event.kind in kinds)
        changed = {e.at: e.kind for e in events if e.at and e.at in window and e.side is self._own}
        for kind, symbol in kinds.items():
            yield from symbol(self._points(at for at, how in changed.items() if how is kind), self._unit)
        fought = dict.fromkeys(turn.before.square for week in weeks for turn in week.battles)
        yield from symbols.battles(self._points(at for at in fought if at and at in window), self._unit)

    def _enemies(self) -> Iterator[Mark]:
        yield from symbols.contacts(self._points(self._contacts), self._unit)
        for (side, fresh), seen in _grouped(self._sightings, lambda s: (s.side, self._is_fresh(s))).items():
            symbol = symbols.sightings if fresh else symbols.old_sightings
            yield from symbol(self._points(sighting.at for sighting in seen), self._unit, side)

    def _flags(self) -> Iterator[Mark]:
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
        return lettering

    def _marked_squares(self) -> Iterator[tuple[Square, float]]:
        yield from ((at, symbols.BURST) for at in self._contacts)
        yield from (
            (s.at, symbols.CROSS if self._is_fresh(s) else symbols.OLD_CROSS) for s in self._sightings
        )
        yield from ((pile.at, 0.5) for pile in self._adrift)
        for zone, squares in self._zones:
            if zone.kind in (ZoneKind.ASTEROIDS, ZoneKind.GRABBER):
                yield from ((square, 0.5) for square in sorted(squares))

    def _sighting_label(self, seen: Sighting) -> Label:
        at, size, colour = self._window.point(*seen.at), self._size * 0.92, side_colour(seen.side)
        if self._is_fresh(seen):
            return Label(
                at, self._unit * symbols.CROSS, f"{len(seen.sizes)} seen wk {seen.week}", size, colour
            )
        return Label(
            at, self._unit * symbols.OLD_CROSS, f"wk {seen.week}", size * 0.85, tint(colour, 0.7), rings=0
        )

    def _zone_labels(self) -> Iterator[Label]:
        point = self._window.point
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
        worth = star.production or 0
        note = f" · {mt_text(worth)}" if worth and (star.name or worth > NUMBERED_PRODUCTION) else ""
        return Label(
            at, self._reach(star), text, self._size, colour, bool(star.name), ANY_DISTANCE, note=note
        )

    def _fleet_labels(self) -> Iterator[Label]:
        names = {place: _fleet_names(fleets) for place, fleets in self._fleets.items()}
        rings = ANY_DISTANCE if sum(map(len, names.values())) <= _MOST_FLEET_LABELS else 0
        unit, size = self._unit, self._size * 0.92
        for (side, square), listed in names.items():
            flag = symbols.flag_box(self._window.point(*square), unit, side is self._own)
            at = (flag.left + flag.right) / 2, flag.top - unit * 0.55
            for name in listed:
                yield Label(at, flag.width / 2, self._fitted(name), size, side_colour(side), rings=rings)
        for pile in self._adrift:
            yield Label(
                self._window.point(*pile.at), unit * 0.5, cargo_text(pile.gu, pile.sgu, pile.docks), size
            )


def _fleet_names(fleets: list[Fleet]) -> list[str]:
    """Of those in one square. Where they are many, a numbered family has one label: `Eyes 1-40`."""
    names = [fleet.name for fleet in by_name(fleets)]
    if len(names) <= _MOST_NAMED_IN_A_SQUARE:
        return names
    families: dict[str, list[int]] = {}
    others = []
    for name in names:
        if member := re.fullmatch(r"(.+) ([1-9][0-9]{0,8})", name):
            families.setdefault(member[1], []).append(int(member[2]))
        else:
            others.append(name)
    runs = (
        (family, run) for family, numbers in families.items() for run in numbers_words(numbers).split(", ")
    )
    return [*others, *(f"{family} {run.replace('#', '')}" for family, run in runs)]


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
