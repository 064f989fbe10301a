"""A battle as one side sees it (rule 13). With no viewer it is the referee's, who sees all."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.combat import Guidelines
from workbench.rules.dice import Roll
from workbench.rules.ships import Ship, Size
from workbench.rules.sides import Side
from workbench.space.layout import Layout, Spot
from workbench.space.squares import Square


class Counter(Struct, frozen=True, omit_defaults=True):
    """A ship on the board. For an enemy, `ship` is None and `number` is the viewer's contact number."""

    side: Side
    number: int
    size: Size
    at: Spot
    heading: int | None = None
    """Degrees clockwise from north; None at rest."""
    ship: Ship | None = None
    fleet: str | None = None
    guidelines: Guidelines | None = None
    factor_lost: int = 0
    speed_lost: int = 0
    """For an enemy, only the damage that the viewer saw done."""
    most_points: int = 0
    most_guns: int = 0
    """The longest move and the heaviest fire seen from it."""
    landed: bool = False
    held_by: Spot | None = None
    towed_by: Spot | None = None

    @property
    def label(self) -> str:
        return f"#{self.number}" if self.ship else f"contact {self.number}"


class BattleView(Struct, frozen=True, omit_defaults=True):
    viewer: Side | None
    layout: Layout
    turn: int
    """The number of turns fought."""
    counters: tuple[Counter, ...]
    offal: tuple[Spot, ...] = ()
    square: Square | None = None
    """In a campaign, the chart square of the first board."""


class Phase(StrEnum):
    """The parts of a battle turn (rule 9.1)."""

    PLOT = "plot"
    MOVE = "move"
    FIRE = "gunfire"
    BEAMS = "beams"
    END = "end of turn"


class Entry(Struct, frozen=True, omit_defaults=True):
    """A line of the log, which explains itself."""

    phase: Phase
    rule: str
    text: str
    rolls: tuple[Roll, ...] = ()


class Track(Struct, frozen=True):
    side: Side
    spots: tuple[Spot, ...]
    """From where the ship began to where it ended."""


class Shot(Struct, frozen=True):
    side: Side
    start: Spot
    end: Spot
    guns: int


class TurnRecord(Struct, frozen=True, omit_defaults=True):
    before: BattleView
    after: BattleView
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    log: tuple[Entry, ...] = ()
    replotted: bool = False
    """The referee replaced a plot of a ship in the viewer's sight."""
