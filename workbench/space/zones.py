"""The regions of the chart (rules 2.3 to 2.5)."""

from collections.abc import Iterable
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
