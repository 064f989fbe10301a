"""PlayerView: all that one side knows (rule 13). As JSON it is a packet's `report.json`."""

from msgspec import Struct

from workbench.intel.battles import BattleView
from workbench.intel.events import WeekRecord
from workbench.intel.fleets import Fleet
from workbench.orders import limits
from workbench.orders.gazetteer import ChartedStar, Gazetteer
from workbench.orders.mentions import mentions
from workbench.orders.places import Place, place_at
from workbench.orders.sheet import Build, Form, Order, Rename, ToShips, branches
from workbench.orders.standing import Standing
from workbench.orders.wording import say
from workbench.rules.house import HouseRules
from workbench.rules.money import Quarters
from workbench.rules.ships import Size
from workbench.rules.sides import Side
from workbench.rules.stars import StarKind
from workbench.space.squares import Square
from workbench.space.systems import System
from workbench.space.zones import Zone

REPORT_FORMAT = 2


class KnownStar(Struct, frozen=True, omit_defaults=True):
    """None is unknown, or that there is none. `seen` tells which."""

    number: int
    at: Square
    suns: int
    name: str | None = None
    kind: StarKind | None = None
    group: Side | None = None
    production: Quarters | None = None
    home_of: Side | None = None
    seen: int | None = None
    """The week in which its owner and GU were last seen."""
    owner: Side | None = None
    gu: int | None = None
    """The owner's landed GU, without an allied home's loyal 6."""
    besiegers: int = 0
    """The attacker's GU that stand against an allied home's loyal 6 (rule 6.4)."""
    landing: int = 0
    """The side's own GU, landed last week, that take effect next week (rule 6.1)."""
    docks: int = 0
    """Landed Repair Docks, at the side's own stars."""
    debt: Quarters = 0
    system: System | None = None

    @property
    def is_yard(self) -> bool:
        return self.kind is not None and self.kind.is_yard

    @property
    def place(self) -> Place:
        return place_at(self.at, self.number, self.name)


class Stock(Struct, frozen=True):
    side: Side
    yard: Place | None
    """None is the pool."""
    amount: Quarters


class Pile(Struct, omit_defaults=True):
    """Cargo that waits at a star or drifts in a square."""

    at: Square
    gu: int = 0
    sgu: int = 0
    docks: int = 0
    drifting: bool = False


class Sighting(Struct, frozen=True):
    week: int
    at: Square
    side: Side
    sizes: tuple[Size, ...]


class Contact(Struct, frozen=True):
    """A meeting or battle that is still open at the end of the last week played."""

    board: BattleView
    fighting: bool


class Recurring(Struct, frozen=True):
    """An order that stands until done or cancelled: `every`, `when affordable`, or one for a later week."""

    number: int
    order: Order
    due: int
    """The next week in which it is tried."""


class Outlook(Struct, frozen=True):
    """Where a fleet's present tasks take it, by what its side knows."""

    fleet: str
    route: tuple[Square, ...]
    arrivals: tuple[tuple[Place, int], ...]
    """Each place that it will reach, and the week."""


class Outcome(Struct, frozen=True):
    week: int
    winner: Side | None
    reason: str

    def __str__(self) -> str:
        return f"{f'{self.winner} wins' if self.winner else 'The campaign is drawn'}: {self.reason}"


class DiceProof(Struct, frozen=True, omit_defaults=True):
    """Keys and hashes are 64 hex digits. Mailing 0 has only the next hash."""

    next_hash: str
    key: str | None = None
    key_hash: str | None = None
    words: tuple[tuple[Side, str], ...] = ()
    replaced_hash: str | None = None
    """The hash first promised for this mailing, if it was undone and played again under a fresh key."""
    seal: str | None = None
    """Binds the words and hashes to the key. `post.proof.sealed` sets it."""


class Letter(Struct, frozen=True):
    """What comes from the referee's desk and not from the game.

    Its defaults are written out: msgspec omits one by identity, so equal letters could give other bytes.
    """

    password: str
    dice: DiceProof
    next_weeks: int
    due: str | None = None
    note: str = ""
    press: tuple[str, ...] = ()
    """The enemy's."""
    email: str | None = None
    referee_email: str | None = None
    corrected: bool = False
    """An earlier report of this mailing went out and was undone."""
    paper: str = "Letter"
    """`Letter` or `A4`."""
    rule_changes: tuple[str, ...] = ()
    """In the first report under a new version of the rules, what it changed."""


class PlayerView(Struct, frozen=True, kw_only=True):
    format: int = REPORT_FORMAT
    campaign: str
    side: Side | None
    """None is the referee's all-seeing view."""
    mailing: int = 0
    """The mailing that this reports. The next orders are for the one after."""
    week: int = 1
    """The next week to be played."""
    house: HouseRules = HouseRules()
    stars: tuple[KnownStar, ...] = ()
    """Every star, in catalogue order."""
    zones: tuple[Zone, ...] = ()
    """The impassable zones, then the entered squares of the secret ones, one nameless zone for each kind."""
    fleets: tuple[Fleet, ...] = ()
    stocks: tuple[Stock, ...] = ()
    piles: tuple[Pile, ...] = ()
    defaults: Standing = Standing()
    recurring: tuple[Recurring, ...] = ()
    last_recurring: int = 0
    advance: tuple[ToShips | Form, ...] = ()
    """Orders that wait for a fleet yet to be built or a navy yet to join."""
    android_stars_to_android: bool = False
    next_ship: int = 1
    contacts: tuple[Contact, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    """The latest in each square, oldest first, over the whole campaign."""
    outcome: Outcome | None = None
    weeks: tuple[WeekRecord, ...] = ()
    """The weeks of this mailing."""
    outlooks: tuple[Outlook, ...] = ()
    letter: Letter | None = None
    weeks_in_the_lead: int = 0
    """The weeks running for which the side has had the production that wins (rule 1.4)."""

    @property
    def home(self) -> KnownStar:
        return next(star for star in self.stars if star.home_of is self.side)

    @property
    def fleets_in_battle(self) -> tuple[str, ...]:
        counters = (counter for met in self.contacts if met.fighting for counter in met.board.counters)
        return tuple(dict.fromkeys(counter.fleet for counter in counters if counter.fleet))

    def gazetteer(self) -> Gazetteer:
        navies = [s.name for s in self.stars if s.name and s.kind is StarKind.ALLIED_HOME and not s.owner]
        orders = [*(entry.order for entry in self.recurring), *self.advance]
        planned = [name for order in orders for name in _fleets_made(order)]
        # What the orders in force name can be named again, so that a report's words can be sent back.
        in_force = [(fleet.tasks, fleet.programme, fleet.standing) for fleet in self.fleets]
        named = mentions([*in_force, self.defaults, *orders])
        counters = [counter for met in self.contacts for counter in met.board.counters]
        in_battle = self.fleets_in_battle
        contacts = {counter.number: counter.size for counter in counters if not counter.ship}
        return Gazetteer(
            stars=tuple(
                ChartedStar(s.number, s.at, s.name, s.kind is None or s.kind.is_yard, s.seen is None)
                for s in self.stars
            ),
            fleets=tuple(
                dict.fromkeys([*(fleet.name for fleet in self.fleets), *navies, *planned, *named.fleets])
            ),
            ships=tuple(
                sorted({*named.ships, *(ship.number for fleet in self.fleets for ship in fleet.ships)})
            ),
            next_ship=self.next_ship,
            contacts=tuple(dict.fromkeys([*contacts, *named.contacts])),
            recurring=tuple(sorted({*named.cancelled, *(entry.number for entry in self.recurring)})),
            week=self.week,
            home=next((star.at for star in self.stars if self.side and star.home_of is self.side), None),
            sizes=(
                *((name, limits.ITEMS) for name in (*navies, *planned)),
                *((fleet.name, len(fleet.ships)) for fleet in self.fleets),
            ),
            engaged=tuple(who for c in counters if c.ship for who in (c.number, c.fleet) if who),
            recurring_words=tuple((entry.number, say(entry.order)) for entry in self.recurring),
            fighting=tuple(
                who for c in counters if c.fleet in in_battle for who in (c.number, c.fleet) if who
            ),
            slowest=tuple((f.name, min(f.ships, key=lambda ship: ship.speed).number) for f in self.fleets),
            contact_sizes=tuple(contacts.items()),
            squares=tuple((fleet.name, fleet.at) for fleet in self.fleets),
        )


def _fleets_made(order: Order) -> list[str]:
    names = (
        b.name if isinstance(b, Rename) else b.fleet
        for b in branches(order)
        if isinstance(b, Build | Form | Rename)
    )
    return [name for name in names if name]
