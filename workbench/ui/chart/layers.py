"""A PlayerView as the columns that the star chart draws. Nothing here is not in the view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView
from workbench.post.drawing.colours import side_colour
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.rules.sides import Side
from workbench.space.squares import CHART_WIDTH, Square, square_text
from workbench.space.zones import Zone, ZoneKind, runs
from workbench.ui.framework.look import INK

Columns = dict[str, Any]

ZONE_COLOURS = {
    ZoneKind.GAS_CLOUD: "#a9b8c6",
    ZoneKind.NEBULA: "#c3a6dc",
    ZoneKind.MAGNETIC: "#7cc4ec",
    ZoneKind.ASTEROIDS: "#b08850",
    ZoneKind.GRABBER: "#d1342b",
    ZoneKind.DOMAIN: "#f6e7a6",
}
_UNNAMED = "#6b7785"
_NAME_SQUARES = (28, 7)
"""The room that a name takes when the whole chart is in view."""


def _columns(names: str, rows: Iterable[Sequence[object]]) -> Columns:
    listed = list(rows)
    return {name: [row[n] for row in listed] for n, name in enumerate(names.split())}


def layers(view: PlayerView) -> dict[str, Columns]:
    """The data of each of the chart's sources, by its name."""
    zones = sorted(view.zones, key=lambda zone: zone.kind is not ZoneKind.DOMAIN)
    voyages = [voyage for week in view.weeks for voyage in week.voyages if voyage.squares[1:]]
    return {
        "zones": _columns("left right bottom top colour about", (r for zone in zones for r in _strips(zone))),
        "zone names": _columns(
            "x y text", (_zone_name(zone) for zone in zones if zone.name and zone.squares)
        ),
        "stars": _columns("x y size marker colour about", map(_star, view.stars)),
        "yard names": _names(star for star in view.stars if star.is_yard),
        "star names": _names(star for star in view.stars if not star.is_yard),
        "star numbers": _columns("x y text", ((*s.at, str(s.number)) for s in view.stars if not s.name)),
        "owners": _columns("x y colour", ((*s.at, side_colour(s.owner)) for s in view.stars if s.owner)),
        "tracks": _columns("xs ys colour", (_line(voyage.squares, voyage.side) for voyage in voyages)),
        "routes": _columns("xs ys colour", _routes(view)),
        "sightings": _columns(
            "x y colour about",
            (
                (
                    *seen.at,
                    side_colour(seen.side),
                    f"{seen.side} seen in week {seen.week}: {_tally(seen.sizes)}",
                )
                for seen in view.sightings
            ),
        ),
        "fleets": _columns("x y colour about", _fleets(view.fleets)),
    }


def describe(star: KnownStar) -> str:
    """All that is known of a star, in a line."""
    facts = [
        " ".join(filter(None, [star.group, star.kind])),
        counted(star.suns, "sun"),
        f"{mt_text(star.production)} a week" if star.production is not None else "",
        f"{star.owner}'s{'' if star.gu is None else f', with {star.gu} GU'}" if star.owner else "",
        f"seen in week {star.seen}" if star.seen else "",
    ]
    name = f"{star.name}, star" if star.name else "Star"
    return f"{name} {star.number} at {square_text(star.at)}: {', '.join(filter(None, facts))}"


def _names(stars: Iterable[KnownStar]) -> Columns:
    """A name goes to the right of its star, unless the chart's edge or another name is in the way."""
    named = {star.at: star.name for star in stars if star.name}
    rows = (
        (*at, name, *(("right", -8) if _cramped(at, named) else ("left", 8))) for at, name in named.items()
    )
    return _columns("x y text align offset", rows)


def _cramped(at: Square, others: Iterable[Square]) -> bool:
    (x, y), (wide, high) = at, _NAME_SQUARES
    if x > CHART_WIDTH - wide:
        return True
    return x > wide and any(abs(up - y) < high and at < (east, up) < (x + wide, 0) for east, up in others)


@lru_cache(maxsize=4096)
def _star(star: KnownStar) -> tuple[object, ...]:
    if star.is_yard:
        side = star.home_of or star.group
        return (
            *star.at,
            16 if star.home_of else 12,
            "star",
            side_colour(side) if side else INK,
            describe(star),
        )
    size, marker = (4, "circle") if star.suns == 1 else (7, "diamond") if star.suns == 2 else (7, "hex")
    colour = side_colour(star.group) if star.group else INK if star.name else _UNNAMED
    return *star.at, size, marker, colour, describe(star)


@lru_cache(maxsize=256)
def _strips(zone: Zone) -> list[tuple[object, ...]]:
    """A zone as runs of squares from south to north: far fewer shapes than a square each."""
    about = f"{zone.name} ({zone.kind})" if zone.name else zone.kind.capitalize()
    return [
        (x - 0.5, x + 0.5, south - 0.5, north + 0.5, ZONE_COLOURS[zone.kind], about)
        for (x, south), (_, north) in runs(set(zone.squares))
    ]


def _zone_name(zone: Zone) -> tuple[object, ...]:
    xs, ys = zip(*zone.squares, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys), "" if zone.kind is ZoneKind.DOMAIN else zone.name


def _line(squares: Sequence[Square], side: Side) -> tuple[object, ...]:
    return [x for x, _ in squares], [y for _, y in squares], side_colour(side)


def _routes(view: PlayerView) -> Iterable[tuple[object, ...]]:
    """In the referee's view two sides can have a fleet of one name: a route is that of the nearest."""
    named = defaultdict(list)
    for fleet in view.fleets:
        named[fleet.name].append(fleet)
    for outlook in view.outlooks:
        if not outlook.route:
            continue
        x, y = outlook.route[0]
        owner = min(named[outlook.fleet], key=lambda f: abs(f.at[0] - x) + abs(f.at[1] - y), default=None)
        if owner:
            yield _line([owner.at, *outlook.route], owner.side)
        elif view.side:
            yield _line(outlook.route, view.side)


def _fleets(fleets: Iterable[Fleet]) -> Iterable[tuple[object, ...]]:
    stacks = defaultdict(list)
    for fleet in fleets:
        stacks[fleet.at, fleet.side].append(f"{fleet.name} ({_tally(ship.type for ship in fleet.ships)})")
    for (at, side), names in stacks.items():
        more = f" and {len(names) - 4} more" if names[4:] else ""
        yield *at, side_colour(side), f"{side} at {square_text(at)}: {'; '.join(names[:4])}{more}"


def _tally(kinds: Iterable[str]) -> str:
    return ", ".join(f"{len(list(alike))} {kind}" for kind, alike in groupby(sorted(kinds)))
