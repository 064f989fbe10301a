"""The shape of a campaign file: its tables and their keys."""

from typing import Annotated

from msgspec import Meta, Struct

from workbench.rules.house import HouseRules
from workbench.rules.ship_keys import ShipStateKeys
from workbench.space.squares import Square

MOST_STARS = 5_000
LONGEST_NAME = 200

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Money = Annotated[float, Meta(ge=0, le=1_000_000_000)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class _Entry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class StarEntry(_Entry, kw_only=True):
    name: Name | None = None
    at: Square
    kind: str | None = None
    group: str | None = None
    home_of: str | None = None
    suns: Annotated[int, Meta(ge=1, le=9)] | None = None
    production: Money | None = None
    owner: str | None = None
    gu: Count = 0
    besiegers: Annotated[int, Meta(ge=0, le=6)] = 0
    landing: dict[str, Count] = {}
    stock: Money | None = None
    debt: Money = 0
    docks: Count = 0
    planets: list[Square] | None = None
    value: Square | None = None
    cards: list[str] = []


class ZoneEntry(_Entry, kw_only=True):
    kind: str
    name: Name | None = None
    group: str | None = None
    rectangles: list[tuple[int, int, int, int]] = []
    squares: list[Square] = []


class ShipEntry(ShipStateKeys, frozen=True):
    type: str


class FleetEntry(_Entry, kw_only=True):
    side: str
    name: Name | None = None
    at: Square
    ships: Annotated[list[str | ShipEntry], Meta(min_length=1)]
    grabbed: bool = False


class CargoEntry(_Entry):
    at: Square
    gu: Count = 0
    sgu: Count = 0
    docks: Count = 0
    drifting: bool = False


class PlayerEntry(_Entry):
    email: str | None = None
    pool: Money = 0


class CampaignFile(_Entry):
    name: Name | None = None
    seed: int | None = None
    week: Annotated[int, Meta(ge=1, le=10_000)] = 1
    guards: bool = True
    """False leaves the groups with only the fleets that are listed for them."""
    house_rules: HouseRules = HouseRules()
    players: dict[str, PlayerEntry] = {}
    stars: Annotated[list[StarEntry], Meta(max_length=MOST_STARS)] = []
    zones: list[ZoneEntry] = []
    fleets: list[FleetEntry] = []
    cargo: list[CargoEntry] = []
