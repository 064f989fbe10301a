"""The zones that the rules call for: their numbers, names, sizes and places (rules 2.3 to 2.5)."""

from collections.abc import Iterable

from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square
from workbench.space.zones import ZoneKind

INCH = 10
CLOUD_SQUARES = 900
NAMES = {
    ZoneKind.GAS_CLOUD: tuple(f"GC-{number}" for number in range(1000, 1008)),
    ZoneKind.NEBULA: ("Alpha", "Beta", "Gamma", "Delta", "Epsilon"),
}
COUNTS = {
    **{kind: len(names) for kind, names in NAMES.items()},
    ZoneKind.MAGNETIC: 4,
    ZoneKind.ASTEROIDS: 4,
    ZoneKind.GRABBER: 4,
}
SIZES = {ZoneKind.NEBULA: 150, ZoneKind.MAGNETIC: 60, ZoneKind.ASTEROIDS: 40, ZoneKind.GRABBER: 9}
SYMMETRIC = (ZoneKind.MAGNETIC, ZoneKind.ASTEROIDS, ZoneKind.GRABBER)
DOMAIN_SHAPES = ((2 * INCH, INCH), (INCH, 2 * INCH))


def rectangle(corner: Square, width: int, height: int) -> frozenset[Square]:
    """The squares north and east from `corner`."""
    return frozenset((corner[0] + dx, corner[1] + dy) for dx in range(width) for dy in range(height))


CENTRAL_SQUARES = rectangle((71, 101), 3 * INCH, 2 * INCH)


def half_turn(squares: Iterable[Square]) -> frozenset[Square]:
    """The same squares, turned about the centre of the chart."""
    return frozenset((CHART_WIDTH + 1 - x, CHART_HEIGHT + 1 - y) for x, y in squares)


def beside(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)


def is_connected(squares: Iterable[Square]) -> bool:
    left = set(squares)
    edge = [left.pop()] if left else []
    while edge:
        found = left.intersection(beside(edge.pop()))
        left -= found
        edge += found
    return not left
