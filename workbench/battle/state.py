"""The true state of a battle, and what goes into and comes out of a turn."""

from fractions import Fraction

from msgspec import Struct

from workbench.intel.battles import Duty, Intent, Mission, Phase, TurnRecord
from workbench.orders.combat import Guidelines, Plot
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.odds import Odds
from workbench.rules.ships import Kind, Ship, ShipId
from workbench.rules.sides import Side
from workbench.space.layout import Layout, Spot
from workbench.space.squares import Direction, Square

MOST_SHIPS = 2000


class Observation(Struct, frozen=True, omit_defaults=True):
    """All that one side has seen of an enemy ship while contact has lasted (rule 13)."""

    number: int
    factor_lost: int = 0
    speed_lost: int = 0
    most_points: int = 0
    most_guns: int = 0
    hulk: bool = False
    stopped: bool = False
    speed_shown: int = 0
    """The least speed that it must have: its longest move, less the damage since."""
    advance: int = 0
    """How much nearer its last move took it to where the side's ships were; less than 0 if it drew off."""
    drew_off_to: int = 0
    """The longest range to which it has drawn off since it last fired."""
    fired_in: int = 0
    """The last turn in which it fired; 0 if it has not."""
    defence_shown: int = 0
    """The least defence that fits the row of the side's last attack on it, less the damage since."""
    seen_since: int = 0
    """The turns that had been played when it came into sight."""


class Hold(Struct, frozen=True):
    """An enemy's tractor beams on a ship (rule 10.5)."""

    by: ShipId
    turns: int
    """The turns that count towards capture."""


class Offal(Struct, frozen=True, array_like=True):
    at: Spot
    turns_left: int
    """The turns that it will still block in (rule 10.6)."""


class Lull(Struct, frozen=True, omit_defaults=True):
    """What rule 9.6 needs to tell that a battle has died down."""

    turns: int = 0
    lowest_range: int | None = None
    """Read only by version 1 of the rules."""
    active: dict[Side, int] = {}
    """The last turn in which each side made an attack that could hit, took a hold or gained."""


class Combatant(Struct, frozen=True, omit_defaults=True):
    ship: Ship
    at: Spot
    heading: int | None = None
    """Degrees clockwise from north; None if it did not move last turn."""
    fleet: str = ""
    guidelines: Guidelines = Guidelines()
    stands: bool = False
    """Option 2 of rule 8.3: it stays still, and fires only once fired on or held."""
    surrendering: bool = False
    """Due to surrender this week, so not fired on (rule 8.4)."""
    landed: bool = False
    provoked: bool = False
    """It has been fired on or held in this battle."""
    held: Hold | None = None
    contacts: dict[Side, Observation] = {}
    """By each side that has it in sight."""
    delivered: int = 0
    """The GU that it has put down in this battle."""
    nearest_goal: int | None = None
    """For a carrier, the nearest that it has come to the value planet or the far end (rule 9.6)."""
    duty: Duty = Duty()
    intent: Intent = Intent.FIGHT
    """What it meant to do in the last turn."""
    lowest_range: int | None = None
    """The lowest that the range to an enemy has fallen since the last attack or hold (rule 9.6)."""
    drew_off: bool = False
    """Its last move took it away from the enemy."""


class Battle(Struct, frozen=True, omit_defaults=True):
    layout: Layout
    combatants: tuple[Combatant, ...] = ()
    turn: int = 0
    """The number of turns fought."""
    square: Square | None = None
    """In a campaign, the chart square of the first board."""
    next_ship: dict[Side, int] = {}
    """The number that each side's next prize takes (rule 4.3)."""
    next_contact: dict[Side, int] = {}
    """The contact number that each side gives to the next enemy that it sights (rule 13)."""
    ended: str | None = None
    """Why the battle is over (rule 9.6)."""
    offal: tuple[Offal, ...] = ()
    lull: Lull = Lull()
    mission: Mission | None = None
    """None in a campaign."""
    escaped: tuple[Ship, ...] = ()
    """In a battle by itself, the ships that have left it."""
    landed: tuple[Side, ...] = ()
    """In a battle by itself, the sides that have landed a merchant on a value planet (rule 14)."""

    def exit_for(self, ship: Ship) -> Direction | None:
        """The edge that this ship may run off: only a merchant may, at the far end (rule 14)."""
        return self.mission.far_end(ship.side) if self.mission and ship.design.kind is Kind.MERCHANT else None


class Arrival(Struct, frozen=True):
    """A ship that comes onto the board (rule 8.2)."""

    combatant: Combatant
    """Its `at` and `heading` are set on entry."""
    came_from: Direction | None = None
    """The side of the board that it came from; None if it did not move that week, or is new."""
    time: Fraction = Fraction(0)
    """When in the week it came: points spent ÷ speed."""
    board: Square = (0, 0)
    """The chart offset of the board that it enters from the first board."""
    followed: bool = False
    following_at: int | None = None
    """For a follower, the range of rule 8.3."""
    lot: int = 0
    """Its side's place in the week's lots, which orders enemies that are alike in all else (rule 12)."""
    place: Spot | None = None
    """For a ship that was on that board already, its square there, counted from 1,1 (rule 9.3)."""


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The referee's hand in a turn (rule 9.7)."""

    plots: tuple[tuple[ShipId, Plot], ...] = ()
    dice: dict[str, int] = {}
    """Real dice, by the whole label of the roll that each replaces."""


class TurnSetup(Struct, frozen=True):
    """All that decides a turn but the referee's hand."""

    battle: Battle
    plots: dict[ShipId, Plot]
    """The players' own. The tactics fill in what these leave out."""
    dice: Dice
    hidden: Dice
    """The dice of the key that is never shown, for putting ships in an order."""
    house: HouseRules


class Wreck(Struct, frozen=True):
    ship: Ship
    at: Spot


class Prize(Struct, frozen=True):
    was: ShipId
    now: ShipId
    captor: ShipId


class Departure(Struct, frozen=True):
    """A ship that left the battle (rule 9.4), from the board that `at` lies on."""

    ship: Ship
    at: Spot
    direction: Direction
    points_left: int
    """What is left of its speed once it has paid for the step to the adjacent chart square."""


class Delivery(Struct, frozen=True):
    """GU put down on a value planet (rule 9.5). They are already off the ship."""

    ship: ShipId
    at: Spot
    gu: int


class Salvo(Struct, frozen=True):
    """One ship's part in an attack."""

    ship: ShipId
    guns: int
    range: int
    """In the board's own units: squares, hexes or hundredths of an inch."""


class Attack(Struct, frozen=True):
    """All that is settled about an attack before a die is rolled (rule 10.2)."""

    salvos: tuple[Salvo, ...]
    target: ShipId
    defence: int
    odds: Odds | None
    """None below 1:5, and against a Spy or merchant, which needs no roll."""
    label: str
    """How the labels of its dice begin, after the event and the turn."""

    @property
    def guns(self) -> int:
        return sum(salvo.guns for salvo in self.salvos)


class Breach(Struct, frozen=True):
    """A part of a plot that was left out, and the rule that forbade it."""

    ship: ShipId
    rule: str
    text: str


class Turn(Struct, frozen=True):
    battle: Battle
    records: dict[Side | None, TurnRecord]
    """One for each side present, and under None the referee's."""
    wrecks: tuple[Wreck, ...] = ()
    prizes: tuple[Prize, ...] = ()
    departures: tuple[Departure, ...] = ()
    deliveries: tuple[Delivery, ...] = ()
    plots: dict[ShipId, Plot] = {}
    """Each ship's plot as it was played: filled in by the tactics and cut to its legal part."""
    faults: tuple[Breach, ...] = ()
    attacks: tuple[Attack, ...] = ()
    """The secrets of both sides are in these: they are the referee's."""
    stages: dict[Phase, Battle] = {}
    """The battle after each phase, for `sight.view`."""
