"""The key to the chart, drawn with the chart's own symbols."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from workbench.intel.view import PlayerView
from workbench.post.chart import symbols
from workbench.post.chart.hatching import hatching, wash
from workbench.post.chart.starmap import FRESH_WEEKS, own_side
from workbench.post.chart.window import ChartWindow
from workbench.post.drawing.colours import PAPER
from workbench.post.drawing.figure import Mark, Point, Words
from workbench.rules.sides import Side, opponent
from workbench.space.zones import ZoneKind

Sample = Callable[[Point], Iterable[Mark]]

ROW_HEIGHT = 15
_UNIT = 6.5
_ZONES = {
    ZoneKind.GAS_CLOUD: "Gas cloud: impassable",
    ZoneKind.NEBULA: "Nebula: impassable",
    ZoneKind.MAGNETIC: "Magnetic zone: impassable",
    ZoneKind.ASTEROIDS: "Asteroids",
    ZoneKind.GRABBER: "Galactic Grabber",
    ZoneKind.DOMAIN: "Independents' domain",
}


def legend(view: PlayerView, top_left: Point, width: float, rows: int) -> Iterator[Mark]:
    entries = samples(view)
    columns = -(-len(entries) // rows)
    for index, (words, sample) in enumerate(entries):
        column, row = divmod(index, rows)
        x, y = top_left[0] + column * width / columns, top_left[1] - (row + 0.5) * ROW_HEIGHT
        yield from sample((x + 11, y))
        yield Words((x + 28, y - 2.8), words, 7.8, anchor="start")


def samples(view: PlayerView) -> list[tuple[str, Sample]]:
    """What each symbol means, and how to draw it around a point."""
    found = " found" if view.side else ""
    zones: list[tuple[str, Sample]] = [
        (words + ("" if kind.impassable else found), partial(_zone, kind)) for kind, words in _ZONES.items()
    ]
    return [*_stars(view), *_ships(view), *zones]


def _stars(view: PlayerView) -> Iterator[tuple[str, Sample]]:
    own, enemy = own_side(view), opponent(own_side(view))

    def marked(mark: Callable[[list[Point], float], list[Mark]]) -> Sample:
        return lambda at: mark([at], _UNIT) + symbols.suns([at], 1, _UNIT)

    def halo(mark: Callable[[list[Point], float], list[Mark]]) -> Sample:
        return marked(lambda points, unit: mark(points, unit * 0.8))

    def held(side: Side) -> Sample:
        return lambda at: symbols.held([at], _UNIT, side, side is own) + symbols.suns([at], 1, _UNIT, PAPER)

    yield (
        "Star: a dot for each sun",
        lambda at: [dot for n in (1, 2, 3) for dot in symbols.suns([(at[0] + 9 * (n - 2), at[1])], n, _UNIT)],
    )
    if view.side:
        yield "Visited, and unowned then", marked(symbols.visited)
    yield "Your star" if view.side else f"{own}'s star", held(own)
    yield f"{enemy}'s star{' (week seen)' if view.side else ''}", held(enemy)
    yield "An independent group's star", marked(symbols.independent)
    yield "Yard: ships are built here", marked(symbols.yard)
    yield "Star gained in this mailing", halo(symbols.gained)
    yield "Star lost in this mailing", halo(symbols.lost)


def _ships(view: PlayerView) -> Iterator[tuple[str, Sample]]:
    own, enemy = own_side(view), opponent(own_side(view))

    def flag(side: Side) -> Sample:
        return lambda at: symbols.flags([(at[0], at[1] - 5)], _UNIT * 0.85, side, side is own)

    def line(at: Point) -> list[list[Point]]:
        return [[(at[0] - 10, at[1]), (at[0] + 10, at[1])]]

    def route(at: Point) -> list[Mark]:
        ((start, end),) = line(at)
        return symbols.routes([[start, at]], own, _UNIT) + symbols.later_routes([[at, end]], _UNIT)

    if view.side:
        yield "Your fleets", flag(own)
        yield "Ships seen: how many, when", lambda at: symbols.sightings([at], _UNIT, enemy)
        yield f"Ships seen over {FRESH_WEEKS} weeks ago", lambda at: symbols.old_sightings([at], _UNIT, enemy)
    else:
        yield from ((f"{side}'s fleets", flag(side)) for side in (own, enemy))
        yield "Independents' fleet", flag(Side.PIRATE)
    yield "Track flown this mailing", lambda at: symbols.tracks(line(at), own)
    yield "Route: next mailing, and later" if view.side else "Route ahead", route
    yield "Battle in this mailing", lambda at: symbols.battles([at], _UNIT * 0.55)
    yield "Meeting or battle still open", lambda at: symbols.contacts([at], _UNIT * 0.75)
    yield "Cargo adrift", lambda at: symbols.drifting([at], _UNIT)


def _zone(kind: ZoneKind, at: Point) -> list[Mark]:
    window = ChartWindow((at[0] - 1.5 * _UNIT, at[1] - _UNIT), _UNIT, last=(3, 2))
    squares = set(product((1, 2, 3), (1, 2)))
    return [wash(kind, squares, window), *hatching(kind, squares, window)]
