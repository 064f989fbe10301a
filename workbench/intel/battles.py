"""A battle as one side sees it (rule 13). With no viewer it is the referee's, who sees all."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.combat import Guidelines
from workbench.rules.dice import Roll
from workbench.rules.ships import Ship, Size
from workbench.rules.sides import Side
from workbench.space.layout import Layout, Spot
from workbench.space.squares import Direction, Square


class Duty(Struct, frozen=True, omit_defaults=True):
    """What a ship's fleet is there for, which the tactics heed where its guidelines are silent (rule 9.7)."""

    pursues: bool = False
    """Its option is `pursue` or `attack and pursue`."""
    shadows: bool = False
    busy: bool = False
    """Its fleet has tasks to get on with."""
    star: Spot | None = None
    """The value planet of the star that it is to keep."""
    convoy: tuple[str, ...] = ()
    """The other fleets that it escorts."""
    enemy_yard: bool = False
    """It fights where the enemy builds and mends his ships, so one at rest is new, and no hulk."""


class Intent(StrEnum):
    """What the tactics make of a ship's guidelines and duty for one turn (rule 9.7)."""

    FIGHT = "fight"
    """It does as its plot or its guidelines say, or else attacks."""
    LET_GO = "let go"
    KEEP_OFF = "keep off"
    """It stays out of the enemy's reach, but in the battle."""
    FLEE = "flee"
    WAIT = "wait"
    """It stays well out of range while others fight."""
    LAND = "land"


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
    """For an enemy, the damage that the viewer saw rolled, which may be more than it had to lose."""
    most_points: int = 0
    most_guns: int = 0
    """The longest move and the heaviest fire seen from it."""
    landed: bool = False
    held_by: Spot | None = None
    towed_by: Spot | None = None
    held_turns: int = 0
    """The turns that count towards its capture (rule 10.5)."""
    hulk: bool = False
    """For an enemy, only if the viewer saw it become one or saw hits stop at it."""
    stopped: bool = False
    """A Spy or merchant that a gun has stopped dead (rule 10.4); for an enemy, if the viewer saw it."""
    delivered: int = 0
    """The GU that an own ship has put down in this battle."""
    surrendering: bool = False
    """Due to surrender this week, so not fired on (rule 8.4)."""
    stands: bool = False
    """An own ship under option 2 of rule 8.3: it stays still."""
    holds_fire: bool = False
    """An own ship that stands or shadows, and has not yet been fired on or held."""
    duty: Duty | None = None
    """For an own ship."""
    speed_shown: int = 0
    advance: int = 0
    drew_off_to: int = 0
    fired_in: int = 0
    defence_shown: int = 0
    seen_since: int = 0
    """For an enemy: see `Observation`."""
    intent: Intent = Intent.FIGHT
    """What an own ship meant to do in the last turn."""

    @property
    def label(self) -> str:
        return f"#{self.number}" if self.ship else f"contact {self.number}"


class Goal(StrEnum):
    """The ways to win of rule 14. Destroying or capturing every enemy ship wins any of them."""

    DESTROY = "destroy"
    MERCHANTS = "merchants"
    STAR = "star"
    CONVOY = "convoy"


class Mission(Struct, frozen=True, omit_defaults=True):
    """What a battle by itself is fought for. Both sides know all of it."""

    goal: Goal = Goal.DESTROY
    runners: tuple[Side, ...] = ()
    """Who must get merchants off the far end or, for `STAR`, land one on a value planet."""
    needed: int = 0
    """How many merchants must get off the far end, or land."""
    turns: int | None = None
    """The turns that the runners have."""
    ends: dict[Side, Direction] = {}
    """The edge at which each side starts: N, S, E or W."""

    def way_out(self, side: Side) -> Direction | None:
        """The edge that this side's merchants must run off to win: the far end, if they are runners."""
        running = side in self.runners and self.goal in (Goal.MERCHANTS, Goal.CONVOY)
        return self.far_end(side) if running else None

    def far_end(self, side: Side) -> Direction | None:
        """The edge that any of this side's merchants may run off (rule 14)."""
        return self.ends[side].opposite if side in self.ends else None


class BattleView(Struct, frozen=True, omit_defaults=True):
    viewer: Side | None
    layout: Layout
    turn: int
    """The number of turns fought."""
    counters: tuple[Counter, ...]
    offal: tuple[Spot, ...] = ()
    square: Square | None = None
    """In a campaign, the chart square of the first board."""
    mission: Mission | None = None
    """None in a campaign."""
    escaped: dict[Side, int] = {}
    """The merchants that each side has got off the far end."""
    quiet_turns: int = 0
    """The turns running in which nothing happened. At 3 the battle ends (rule 9.6)."""


class Phase(StrEnum):
    """The parts of a battle turn (rule 9.1)."""

    PLOT = "plot"
    MOVE = "move"
    FIRE = "gunfire"
    BEAMS = "beams"
    END = "end of turn"


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """A line of the log, which explains itself."""

    phase: Phase
    rule: str
    text: str
    rolls: tuple[Roll, ...] = ()
    fault: bool = False
    """It reports a part of the viewer's plot that the rule forbade, and that was left out."""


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
    log: tuple[LogEntry, ...] = ()
    replotted: bool = False
    """The referee replaced a plot of a ship in the viewer's sight."""
    ended: str | None = None
    """Why the battle ended with this turn (rule 9.6)."""
