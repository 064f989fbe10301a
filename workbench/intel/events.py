"""What happened in a week, as one side is told it."""

from enum import StrEnum

from msgspec import Struct

from workbench.intel.battles import TurnRecord
from workbench.rules.dice import Roll
from workbench.rules.money import Quarters
from workbench.rules.sides import Side
from workbench.space.squares import Square


class EventKind(StrEnum):
    STAR_GAINED = "star gained"
    STAR_LOST = "star lost"
    RAID = "raid"
    SHIP_GAINED = "ship gained"
    SHIP_LOST = "ship lost"
    SIGHTING = "sighting"
    DISCOVERY = "discovery"
    HAZARD = "hazard"
    ORDER_FAILED = "order failed"
    ORDER = "order"
    CAUTION = "caution"
    """An order was carried out, but perhaps not to the effect that was meant."""
    BUILD = "build"
    CARGO = "cargo"
    LANDING = "landing"
    ARRIVAL = "arrival"
    MEETING = "meeting"
    BATTLE = "battle"
    REPAIR = "repair"
    PRODUCTION = "production"
    CORRECTION = "correction"
    VICTORY = "victory"


class Event(Struct, frozen=True, omit_defaults=True):
    week: int
    kind: EventKind
    rule: str
    text: str
    side: Side | None = None
    """Who is told. None is the referee alone."""
    at: Square | None = None
    mt: Quarters = 0
    ships: int = 0
    """The change in that side's money and in its number of ships."""
    gu: int = 0
    """The change in GU carried, waiting or drifting."""
    landed: int = 0
    """The change in GU that stand at stars."""
    line: int | None = None
    """The line of the orders that this answers."""
    fleet: str | None = None
    rolls: tuple[Roll, ...] = ()


class Voyage(Struct, frozen=True, gc=False):
    side: Side
    fleet: str
    squares: tuple[Square, ...]
    """From where the fleet began the week to where it ended."""


class Standings(Struct, frozen=True):
    """One side's totals at the end of a week."""

    side: Side
    stars: int
    production: Quarters
    money: Quarters
    ships: int
    strength: int
    """The sum of its ships' factors."""


class WeekRecord(Struct, frozen=True, omit_defaults=True):
    week: int
    events: tuple[Event, ...] = ()
    voyages: tuple[Voyage, ...] = ()
    battles: tuple[TurnRecord, ...] = ()
    standings: tuple[Standings, ...] = ()
