"""The regions of the chart (rules 2.3 to 2.5)."""

from collections.abc import Iterable, Iterator, Set
from enum import StrEnum

from msgspec import Struct

from workbench.rules.sides import Side
from workbench.space.squares import Square


class ZoneKind(StrEnum):
    GAS_CLOUD = "gas cloud"
    NEBULA = "nebula"
    MAGNETIC = "magnetic zone"
    ASTEROIDS = "asteroids"
    GRABBER = "grabber"
    DOMAIN = "domain"

    @property
    def impassable(self) -> bool:
        """These are on every chart; the others are secret until entered."""
        return self in (ZoneKind.GAS_CLOUD, ZoneKind.NEBULA, ZoneKind.MAGNETIC)


class Zone(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    kind: ZoneKind
    squares: tuple[Square, ...]
    """Sorted, so that equal zones compare equal."""
    name: str | None = None
    group: Side | None = None
    """Whose domain it is."""


def impassable_squares(zones: Iterable[Zone]) -> frozenset[Square]:
    return frozenset(square for zone in zones if zone.kind.impassable for square in zone.squares)


def runs(squares: Set[Square], direction: Square = (0, 1)) -> Iterator[tuple[Square, Square]]:
    """The first and last square of each unbroken line of them, by default from south to north."""
    dx, dy = direction
    for first in sorted((x, y) for x, y in squares if (x - dx, y - dy) not in squares):
        x, y = first
        while (x + dx, y + dy) in squares:
            x, y = x + dx, y + dy
        yield first, (x, y)
