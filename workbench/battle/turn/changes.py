"""The parts of a ship, a plot and a battle that a turn may change, typed so that mypy checks each change."""

from typing import TypedDict

from workbench.battle.state import Hold, Lull, Observation, Offal
from workbench.intel.battles import Intent
from workbench.orders.combat import Volley
from workbench.rules.ships import Ship
from workbench.rules.sides import Side
from workbench.space.layout import Spot
from workbench.space.legs import Legs
from workbench.space.squares import Direction


class CombatantChanges(TypedDict, total=False):
    ship: Ship
    at: Spot
    heading: int | None
    landed: bool
    provoked: bool
    held: Hold | None
    contacts: dict[Side, Observation]
    delivered: int
    nearest_goal: int | None
    intent: Intent
    lowest_range: int | None
    drew_off: bool


class ShipChanges(TypedDict, total=False):
    gu: int
    sgu: int
    towing: int | None


class PlotChanges(TypedDict, total=False):
    legs: Legs
    guns: int
    fire: tuple[Volley, ...]
    lay_offal: bool | None
    land_gu: int | None
    take_off: bool | None
    leave: Direction | None


class ObservationChanges(TypedDict, total=False):
    factor_lost: int
    speed_lost: int
    most_points: int
    most_guns: int
    hulk: bool
    stopped: bool
    speed_shown: int
    advance: int
    drew_off_to: int
    fired_in: int
    defence_shown: int
    seen_since: int


class BattleChanges(TypedDict, total=False):
    turn: int
    next_ship: dict[Side, int]
    next_contact: dict[Side, int]
    ended: str | None
    offal: tuple[Offal, ...]
    lull: Lull
    escaped: tuple[Ship, ...]
    landed: tuple[Side, ...]
