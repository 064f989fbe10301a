"""What it takes to win a star (rules 6.2 to 6.4)."""

from typing import Protocol

from workbench.rules.house import HouseRules
from workbench.rules.sides import Side
from workbench.rules.stars import StarKind

LOYAL_GU = 6


class _Held(Protocol):
    @property
    def owner(self) -> Side | None: ...
    @property
    def gu(self) -> int | None: ...
    @property
    def besiegers(self) -> int: ...


def gu_to_take(kind: StarKind | None, star: _Held, house: HouseRules) -> int:
    """For a star that is not the side's own, as it is or as it was last seen (rules 6.2, 6.4)."""
    if star.owner is None:
        return 1
    return max(1, defending_gu(kind, star) + (house.capture == "exceed"))


def defending_gu(kind: StarKind | None, star: _Held) -> int:
    """The owner's GU and an ally's unopposed loyal ones. Taking the star uses up as many."""
    loyal = LOYAL_GU - star.besiegers if kind is StarKind.ALLIED_HOME else 0
    return loyal + (star.gu or 0)
