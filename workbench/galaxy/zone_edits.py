"""The referee's changes to the zones. Each gives a new galaxy, or refuses."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import structs

from workbench.errors import Illegal
from workbench.galaxy import pattern
from workbench.galaxy.map import Galaxy
from workbench.rules.sides import Side
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, on_chart
from workbench.space.zones import Zone, ZoneKind

Squares = frozenset[Square]


def stroke(points: Sequence[tuple[float, float]], width: int) -> Squares:
    """The chart's squares under a brush, `width` squares across, drawn through these points."""
    centres = set()
    for (x0, y0), (x1, y1) in pairwise([*points[:1], *points]):
        steps = 1 + 2 * math.ceil(math.hypot(x1 - x0, y1 - y0))
        for n in range(steps + 1):
            centres.add((round(x0 + (x1 - x0) * n / steps), round(y0 + (y1 - y0) * n / steps)))
    reach = range(-(width // 2), width // 2 + 1)
    brush = [(dx, dy) for dx in reach for dy in reach if math.hypot(dx, dy) <= width / 2]
    return frozenset(filter(on_chart, ((x + dx, y + dy) for x, y in centres for dx, dy in brush)))


def paint(
    galaxy: Galaxy, kind: ZoneKind, squares: Squares, group: Side | None = None, *, mirrored: bool = True
) -> Galaxy:
    """Adds to the zone of that kind which the squares touch, or starts one. Paint flows round what is there.

    Where rule 2.4 asks for symmetry, the same is done half a turn away unless `mirrored` is off.
    """
    taken = _taken(galaxy, kind, group)
    mirrored = mirrored and kind in pattern.SYMMETRIC
    squares -= (taken | pattern.half_turn(taken)) if mirrored else taken
    if not squares:
        raise Illegal(
            "There is no room to paint there: it is off the chart, or under a star or another zone."
        )
    zones = _joined(galaxy.zones, kind, squares, group)
    return Galaxy(
        galaxy.stars, _joined(zones, kind, pattern.half_turn(squares), group) if mirrored else zones
    )


def erase(galaxy: Galaxy, squares: Squares, kind: ZoneKind | None = None, *, mirrored: bool = True) -> Galaxy:
    """Rubs out one kind of zone, or every kind."""
    both = squares | pattern.half_turn(squares)
    zones = []
    for zone in galaxy.zones:
        rubbed = both if mirrored and zone.kind in pattern.SYMMETRIC else squares
        left = tuple(at for at in zone.squares if at not in rubbed or kind not in (None, zone.kind))
        if left:
            zones.append(structs.replace(zone, squares=left))
    return Galaxy(galaxy.stars, tuple(zones))


def place_domain(galaxy: Galaxy, group: Side, middle: Square, *, upright: bool = False) -> Galaxy:
    """Rule 2.5: two inch-squares about `middle`. Android gets the central six, less other stars' squares."""
    if group is Side.ANDROID:
        squares = pattern.CENTRAL_SQUARES - _taken(galaxy, ZoneKind.DOMAIN, group)
    else:
        width, height = pattern.DOMAIN_SHAPES[upright]
        x = min(max(middle[0] - width // 2, 1), CHART_WIDTH - width + 1)
        y = min(max(middle[1] - height // 2, 1), CHART_HEIGHT - height + 1)
        squares = pattern.rectangle((x, y), width, height)
    others = [zone for zone in galaxy.zones if zone.group is not group]
    for zone in others:
        if zone.kind is ZoneKind.DOMAIN and not squares.isdisjoint(zone.squares):
            raise Illegal(f"That would overlap the {zone.group} domain.")
    return Galaxy(galaxy.stars, _joined(others, ZoneKind.DOMAIN, squares, group))


def _taken(galaxy: Galaxy, kind: ZoneKind, group: Side | None) -> Squares:
    stars = (star.at for star in galaxy.stars if group is None or star.group is not group)
    zones = (zone.squares for zone in galaxy.zones if (zone.kind, zone.group) != (kind, group))
    return frozenset(stars).union(*zones)


def _joined(zones: Sequence[Zone], kind: ZoneKind, squares: Squares, group: Side | None) -> tuple[Zone, ...]:
    """The squares and every zone of their kind that they touch, made one. A group has only one domain."""
    around = squares.union(*map(pattern.beside, squares))
    alike = [zone for zone in zones if (zone.kind, zone.group) == (kind, group)]
    touched = [zone for zone in alike if group or not around.isdisjoint(zone.squares)]
    name = touched[0].name if touched else group.value if group else _unused_name(kind, alike)
    merged = Zone(kind, tuple(sorted(squares.union(*(zone.squares for zone in touched)))), name, group)
    return (*(zone for zone in zones if zone not in touched), merged)


def _unused_name(kind: ZoneKind, alike: Iterable[Zone]) -> str | None:
    used = {zone.name for zone in alike}
    return next((name for name in pattern.NAMES.get(kind, ()) if name not in used), None)
