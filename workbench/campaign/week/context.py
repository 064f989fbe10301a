"""A week in progress: the world being changed, and what its phases pass to one another."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypedDict, Unpack

from workbench.battle.state import Battle, Observation, Ruling, TurnSetup
from workbench.campaign.journal import Journal
from workbench.campaign.knowledge import known_place
from workbench.campaign.power import Power
from workbench.campaign.week.movement.navigation import Navigator
from workbench.campaign.world import Encounter, Status, World
from workbench.intel.events import Event, EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar
from workbench.orders.areas import Area
from workbench.orders.combat import Plot
from workbench.orders.tasks import Task
from workbench.rules.dice import Dice, Roll
from workbench.rules.money import Quarters
from workbench.rules.ships import ShipId
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.layout import Spot
from workbench.space.squares import Square

FleetKey = tuple[Side, str]
StarSearch = tuple[Side, Task, tuple[Area, ...]]
"""A `nearest` task, and the areas that its fleet avoids."""
Halts = dict[FleetKey, tuple[Square, ...]]
"""The moves that head-on meetings cut short, as far as they go."""


class Skipped(Exception):
    """An order or task that cannot be done. It has changed nothing, and the report says why."""

    def __init__(self, rule: str, why: str) -> None:
        super().__init__(why)
        self.rule = rule


@dataclass(slots=True, eq=False)
class Passage:
    """One fleet's move this week."""

    fleet: Fleet
    speed: int
    points: int
    squares: list[Square]
    """Where it began, then each square entered."""
    spent: list[int] = field(default_factory=list)
    """The points spent on entering each."""
    halt_after: int | None = None
    """The number of steps after which a head-on meeting stops it."""
    begun: bool = False
    engaged: bool = False
    """It is in a battle, or has refused one."""
    busy: bool = False
    """It has a task to finish in phase 6."""
    waits: bool = False
    """The condition that it waits on did not hold when the moves began."""
    repeated_at: int | None = None
    retreat_to: Square | None = None
    was_followed: bool = False
    """The enemy from whom it retreats came after it."""
    quarry: "Passage | None" = None
    pursuing: bool = False
    shadowing: bool = False

    @property
    def key(self) -> FleetKey:
        return self.fleet.side, self.fleet.name

    @property
    def moved(self) -> bool:
        return bool(self.spent)

    @property
    def time(self) -> Fraction:
        """When in the week it came to rest (rule 8.1)."""
        return Fraction(self.spent[-1], self.speed) if self.spent else Fraction(0)


class WeekDice(NamedTuple):
    public: Dice
    """This week's dice that the players can check."""
    hidden: Dice
    """This week's dice from the key that is never shown."""
    undated: Dice
    """The hidden dice without the week, for what must not depend on it."""


@dataclass(eq=False)
class OrdersGiven:
    """What the week's lines have said so far."""

    plots: dict[ShipId, Plot] = field(default_factory=dict)
    plot_lines: dict[ShipId, int | None] = field(default_factory=dict)
    tasked: set[FleetKey] = field(default_factory=set)
    """The fleets given tasks this week: a second line adds to the first."""
    tasked_in_advance: set[FleetKey] = field(default_factory=set)


@dataclass(eq=False)
class Fighting:
    """The week's battle turns, and the ships and squares that were in them."""

    setups: list[TurnSetup] = field(default_factory=list)
    ships: set[ShipId] = field(default_factory=set)
    squares: dict[Square, set[Side]] = field(default_factory=dict)
    """With the sides that had ships in each."""
    followed: set[ShipId] = field(default_factory=set)
    """The ships that are in a battle because the enemy came after them."""
    threats: dict[tuple[Side, Square], tuple[Battle, int]] = field(default_factory=dict)
    """What each side makes of the enemy's strength in a meeting, with the board that it was read from."""
    observed: dict[ShipId, dict[Side, Observation]] = field(default_factory=dict)
    """What was known of each ship as its turn began."""
    places: dict[ShipId, Spot] = field(default_factory=dict)
    """Where each ship lay on its board, if another battle has spread onto it (rule 9.3)."""


@dataclass(eq=False)
class ChartMoves:
    """The week's moves on the chart, so far."""

    halts: Halts
    passages: dict[FleetKey, Passage] = field(default_factory=dict)
    navigators: dict[Side, Navigator] = field(default_factory=dict)
    rounds_begun: set[FleetKey] = field(default_factory=set)
    """The fleets that have been at the start of their list of tasks this week."""
    asteroid_rolls: Counter[tuple[Side, Square]] = field(default_factory=Counter)
    claims: dict[tuple[Side, type], set[Square]] = field(default_factory=dict)
    """The stars on each side's lists, by the kind of task."""
    choosing: dict[Side, dict[StarSearch, list[Fleet]]] = field(default_factory=dict)
    """The fleets that have yet to choose their stars, by their task."""
    known_stars: dict[Side, list[KnownStar]] = field(default_factory=dict)
    stars_left: dict[StarSearch, list[KnownStar]] = field(default_factory=dict)
    """Those among which each such task last chose. Within a week they only grow fewer."""


class Changes(TypedDict, total=False):
    """What an event changed, and the line that it answers: see `Event`."""

    mt: Quarters
    ships: int
    gu: int
    landed: int
    line: int | None


class Details(Changes, total=False):
    at: Square | None
    fleet: str | None
    rolls: tuple[Roll, ...]


@dataclass(eq=False)
class WeekContext:
    world: World
    dice: WeekDice
    ruling: Ruling
    journal: Journal
    moves: ChartMoves
    given: OrdersGiven = field(default_factory=OrdersGiven)
    fighting: Fighting = field(default_factory=Fighting)
    new_docks: Counter[Square] = field(default_factory=Counter)

    @classmethod
    def of(cls, world: World, dice: Dice, hidden: Dice, ruling: Ruling, halts: Halts) -> "WeekContext":
        week = f"week {world.week}"
        week_dice = WeekDice(dice.afresh().within(week), hidden.afresh(ruling.dice).within(week), hidden)
        return cls(world, week_dice, ruling, Journal(world.week), ChartMoves(halts))

    @property
    def week(self) -> int:
        return self.journal.week

    @cached_property
    def powers(self) -> list[Power]:
        """The sides, in an order that owes nothing to their names (rule 12)."""
        homes = {side: home.at for side in PLAYERS if (home := self.world.galaxy.home(side))}
        players = sorted(PLAYERS, key=lambda side: homes.get(side, (0, 0)))
        return [self.world.powers[side] for side in (*self.dice.hidden.shuffled("sides", players), *GROUPS)]

    def power(self, fleet: Fleet) -> Power:
        return self.world.powers[fleet.side]

    def navigator(self, side: Side) -> Navigator:
        navigators = self.moves.navigators
        if side not in navigators:
            navigators[side] = Navigator(self.world.galaxy.impassable, self.world.powers[side], self.week)
        return navigators[side]

    def passage(self, fleet: Fleet) -> Passage:
        """The fleet's move this week. One that takes the name of a fleet that is no more starts afresh."""
        key, passages = (fleet.side, fleet.name), self.moves.passages
        passage = passages.get(key)
        if passage is None or passage.fleet is not fleet:
            speed, halt = fleet.speed, self.moves.halts.get(key)
            passages.pop(key, None)
            passage = passages[key] = Passage(
                fleet, speed, speed, [fleet.at], halt_after=len(halt) - 1 if halt else None
            )
        return passage

    def encounter_of(self, fleet: Fleet) -> Encounter | None:
        for encounter in self.world.encounters:
            near = encounter.at == fleet.at or encounter.status is Status.FIGHTING
            if near and any(ship.id in encounter.members for ship in fleet.ships):
                return encounter
        return None

    def in_battle(self, fleet: Fleet) -> bool:
        encounter = self.encounter_of(fleet)
        return encounter is not None and encounter.status is Status.FIGHTING

    def fleets_in(self, encounter: Encounter) -> list[Fleet]:
        return self.world.fleets_of(encounter.members)

    def whereabouts(self, fleet: Fleet) -> tuple[Square, bool, bool]:
        """Fleets can mix their ships only where this is the same."""
        return fleet.at, fleet.grabbed, self.in_battle(fleet)

    def where(self, side: Side, square: Square) -> str:
        """The square as that side's chart names it."""
        return known_place(self.world, side, square).label

    def tell(
        self, side: Side | None, kind: EventKind, rule: str, text: str, **details: Unpack[Details]
    ) -> None:
        self.journal.events.append(Event(self.week, kind, rule, text, side, **details))

    def report(self, fleet: Fleet, kind: EventKind, rule: str, text: str, **changes: Unpack[Changes]) -> None:
        """Tells a fleet's side what it did, in a sentence that begins with its name."""
        self.tell(fleet.side, kind, rule, f"{fleet.name} {text}", at=fleet.at, fleet=fleet.name, **changes)
