"""The keys of a battle file."""

from typing import Annotated

from msgspec import Meta, Struct

from workbench.battle.state import MOST_SHIPS
from workbench.rules.house import HouseRules
from workbench.rules.ship_keys import ShipStateKeys

Place = tuple[float, float]
Name = Annotated[str, Meta(max_length=200)]


class _Keys(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class ShipKeys(ShipStateKeys, frozen=True):
    side: Name
    type: Name
    at: Place | None = None
    """Left out, it is lined up at its side's own end."""
    heading: Name | int | None = None
    fleet: Annotated[str, Meta(max_length=40)] = ""
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS)] = 1


class VictoryKeys(_Keys, frozen=True):
    goal: Name = "destroy"
    side: Name | None = None
    """Who runs or attacks, or "both". Left out, it is whoever has merchants."""
    merchants: Annotated[int, Meta(ge=1)] | None = None
    turns: Annotated[int, Meta(ge=1, le=64)] | None = None


class BattleKeys(_Keys, frozen=True):
    name: Name = ""
    about: str = ""
    game: Name | int = "I"
    seed: int = 1
    budget: float | None = None
    star: bool | None = None
    stars: Annotated[int, Meta(ge=0, le=2)] | None = None
    planets: Annotated[tuple[Place, ...], Meta(max_length=100)] | None = None
    value: Place | None = None
    south: Name | None = None
    """The side whose own end is the south."""
    house_rules: HouseRules = HouseRules()
    victory: VictoryKeys = VictoryKeys()
    ships: tuple[ShipKeys, ...] = ()
    orders: dict[str, str] = {}
