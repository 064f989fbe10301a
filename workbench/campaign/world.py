"""The true state of a campaign between two weeks."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, msgpack, structs

from workbench.battle.state import Battle
from workbench.campaign.power import Power
from workbench.errors import Illegal
from workbench.galaxy.map import Galaxy, Star
from workbench.intel.fleets import Fleet
from workbench.intel.view import Outcome, Pile
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.rules.house import HouseRules
from workbench.rules.money import OPENING_STOCK, Quarters
from workbench.rules.ships import SHIP_TYPES, ShipId
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.squares import Square
from workbench.space.zones import ZoneKind

_RAIDERS = ("Gorgon",) * 2 + ("Alpha",) * 2 + ("Galleon",) * 2 + ("Scout",) * 4
GUARDS = {Side.PIRATE: _RAIDERS, Side.BUCCANEER: _RAIDERS, Side.ANDROID: ("Dreadnought",) * 4}
"""Rule 8.5."""


class Holding(Struct, omit_defaults=True):
    """Who holds a star, and what lies there."""

    owner: Side | None = None
    gu: int = 0
    besiegers: int = 0
    stock: Quarters = 0
    debt: Quarters = 0
    docks: int = 0
    navy_gone: bool = False


class Status(StrEnum):
    FACING = "facing"
    FIGHTING = "fighting"
    TRUCE = "truce"
    """A battle ended here by rule 9.6, and no other has begun."""


class Member(Struct, frozen=True, omit_defaults=True):
    """How one ship came to a meeting."""

    since: int
    came_from: Square | None = None
    followed: bool = False
    forced: bool = False
    """Pursued, so it has no free retreat (rule 8.3)."""
    option: Option | None = None
    """The option with which it went into battle."""
    escorted: int = 0
    """For an unarmed ship, the last week that it ended with an armed friend (rule 8.4)."""


class Encounter(Struct):
    """Enemies in contact. The board is set at the meeting, whether or not they come to fight."""

    at: Square
    battle: Battle
    members: dict[ShipId, Member] = {}
    status: Status = Status.FACING
    aloof: list[ShipId] = []
    """Shadowers that refused this battle (rule 8.3)."""

    @property
    def sides(self) -> set[Side]:
        return {side for side, _ in self.members}

    def members_of(self, fleet: Fleet) -> list[Member]:
        return [self.members[ship.id] for ship in fleet.ships if ship.id in self.members]


class Lapse(Struct):
    """One side's ships that let a battle lapse, and the enemies that they may now only shadow (rule 9.6)."""

    side: Side
    ships: list[ShipId]
    enemies: list[ShipId]
    lifted: bool = False
    """By a new order to close, which is allowed once."""
    fled: list[ShipId] = []
    """The ships of those enemies' fleets that had already left the battle, and will rejoin them."""


class World(Struct):
    name: str
    galaxy: Galaxy
    house: HouseRules
    week: int = 1
    """The next week to be played."""
    mailing: int = 1
    mailing_start: int = 1
    """The mailing that the next week belongs to, and its first week."""
    powers: dict[Side, Power] = {}
    holdings: dict[Square, Holding] = {}
    landed: dict[Square, dict[Side, int]] = {}
    """GU that take effect next week (rule 6.1)."""
    waiting: dict[Square, Pile] = {}
    drifting: dict[Square, Pile] = {}
    encounters: list[Encounter] = []
    outcome: Outcome | None = None
    imagined: bool = False
    """Built from one side's view for a forecast, so the enemy's absence means nothing."""
    lapses: list[Lapse] = []
    great_battle_week: int = 0
    """The last week that ended a mailing early (rule 8.1)."""

    @classmethod
    def begin(cls, name: str, galaxy: Galaxy, house: HouseRules, week: int = 1) -> "World":
        """The opening position: two homes with their stocks (rule 1.3) and the guard fleets (rule 8.5)."""
        world = cls(
            name, galaxy, house, week, mailing_start=week, powers={side: Power(side) for side in Side}
        )
        for side in PLAYERS:
            if home := galaxy.home(side):
                world.holdings[home.at] = Holding(side, stock=OPENING_STOCK)
        for group in GROUPS:
            power = world.powers[group]
            power.defaults = Standing(OnMeeting(Option.ATTACK_AND_PURSUE))
            if home := galaxy.home(group):
                power.raise_fleet("Guard", home.at, [power.new_ship(SHIP_TYPES[t]) for t in GUARDS[group]], 0)
        return world

    def copy(self) -> "World":
        """A copy to change freely. The galaxy cannot be changed, so it is shared."""
        copy = _DECODER.decode(msgpack.encode(structs.replace(self, galaxy=Galaxy(()))))
        copy.galaxy = self.galaxy
        return copy

    @property
    def is_mid_mailing(self) -> bool:
        """A week of the mailing has run, so its orders are fixed."""
        return self.week > self.mailing_start

    @property
    def reported_mailing(self) -> int:
        """The one that packets would report now: the open one, or else the last."""
        return self.mailing if self.is_mid_mailing else self.mailing - 1

    @property
    def is_cut_short(self) -> bool:
        """The players have met in force in this mailing, which ends it (rule 8.1)."""
        return self.great_battle_week >= self.mailing_start

    def check_not_over(self) -> None:
        if self.outcome:
            raise Illegal(f"The campaign ended in week {self.outcome.week}: {self.outcome.reason}.")

    def fleets_of(self, ships: Iterable[ShipId]) -> list[Fleet]:
        """Each fleet once, of those ships that still exist."""
        fleets = (self.powers[side].fleet_of.get(number) for side, number in ships)
        return list({(fleet.side, fleet.name): fleet for fleet in fleets if fleet}.values())

    def in_grabber(self, square: Square) -> bool:
        return any(zone.kind is ZoneKind.GRABBER for zone in self.galaxy.secret_zones.get(square, ()))

    def star(self, square: Square) -> Star:
        return self.galaxy.expect_star(square)

    def holding(self, square: Square) -> Holding:
        """A star's holding, to read. `claim` gives one to change."""
        return self.holdings.get(square) or Holding()

    def claim(self, square: Square) -> Holding:
        return self.holdings.setdefault(square, Holding())

    def owner(self, square: Square) -> Side | None:
        holding = self.holdings.get(square)
        return holding.owner if holding else None


_DECODER = msgpack.Decoder(World)
