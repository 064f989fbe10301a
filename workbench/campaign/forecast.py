"""A world built from one side's view, on which the real week can be run to see what lies ahead."""

from collections import defaultdict

from msgspec import structs

from workbench.campaign.journal import Journal
from workbench.campaign.knowledge import known_place
from workbench.campaign.power import Glimpse, Power
from workbench.campaign.week.play import play_alone
from workbench.campaign.world import Holding, World
from workbench.galaxy.map import Galaxy, Star
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, Outlook, PlayerView
from workbench.orders.places import Place
from workbench.orders.tasks import ListTask, Repeat
from workbench.rules.dice import Dice
from workbench.rules.sides import Side
from workbench.rules.stars import NUMBERED_PRODUCTION, StarKind
from workbench.space.squares import Square
from workbench.space.zones import ZoneKind

HORIZON = 40
"""The weeks that an outlook covers."""
BUDGET = 30_000
"""The effort that a check may spend: enough for 120 fleets under way for a mailing and the whole horizon."""
_FLEET_EFFORT = 3


def imagine(view: PlayerView) -> World:
    """What the side has not seen is taken to be empty space and unowned numbered stars."""
    assert view.side
    galaxy = Galaxy(
        tuple(map(_star, view.stars)), tuple(z for z in view.zones if z.kind is not ZoneKind.DOMAIN)
    )
    world = World(view.campaign, galaxy, view.house, view.week, view.mailing + 1, view.week, imagined=True)
    world.powers = {side: Power(side) for side in Side} | {view.side: _power(view, view.side)}
    for star in view.stars:
        if star.owner or star.docks:
            held = Holding(
                star.owner, star.gu or 0, star.besiegers, 0, star.debt, star.docks, navy_gone=bool(star.owner)
            )
            world.holdings[star.at] = held
        if star.landing:
            world.landed[star.at] = {view.side: star.landing}
    for stock in view.stocks:
        if stock.yard:
            world.holdings[stock.yard.at].stock = stock.amount
        else:
            world.powers[view.side].pool = stock.amount
    for pile in view.piles:
        (world.drifting if pile.drifting else world.waiting)[pile.at] = structs.replace(pile, drifting=False)
    return world


def effort(power: Power, journal: Journal) -> int:
    """About how much work a week was. It is counted, not timed, so a forecast is always the same."""
    busy = (fleet for fleet in power.fleets.values() if fleet.tasks)
    steps = sum(_FLEET_EFFORT + _loop_length(fleet) // 4 for fleet in busy)
    return steps + len(journal.events) + len(power.fleets) + len(power.agenda) + len(power.recurring)


def _loop_length(fleet: Fleet) -> int:
    """A `repeat` may take it through all of this in a week."""
    tasks = fleet.programme if isinstance(fleet.tasks[-1], Repeat) else ()
    return sum(len(task.stops) if isinstance(task, ListTask) else 1 for task in tasks)


def outlooks(view: PlayerView, world: World | None = None, budget: int = 10 * BUDGET) -> tuple[Outlook, ...]:
    """Where its present tasks take each fleet that is not in battle. A patrol is shown for one round.

    `world`, if given, is the imagined world to go on from, and is used up. It looks no further ahead once the
    `budget` of effort is spent.
    """
    world, dice = world or imagine(view), Dice(b"forecast")
    assert view.side
    power = world.powers[view.side]
    names = dict.fromkeys(fleet.name for fleet in power.fleets.values())
    closed = set(view.fleets_in_battle)
    routes: dict[str, list[Square]] = defaultdict(list)
    arrivals: dict[str, dict[Place, int]] = defaultdict(dict)
    for _ in range(HORIZON):
        if budget <= 0:
            break
        if not any(f.tasks and f.name in names and f.name not in closed for f in power.fleets.values()):
            break
        journal = play_alone(world, dice)
        budget -= effort(power, journal)
        for voyage in (voyage for voyage in journal.voyages if voyage.fleet not in closed):
            routes[voyage.fleet] += voyage.squares[1:]
        for event in journal.events:
            if event.kind is EventKind.ARRIVAL and event.fleet and event.at and event.fleet not in closed:
                place = known_place(world, view.side, event.at)
                first_reached = arrivals[event.fleet].setdefault(place, event.week)
                if first_reached != event.week and _loops(power, event.fleet):
                    closed.add(event.fleet)
    return tuple(
        Outlook(name, tuple(routes[name]), tuple(arrivals[name].items())) for name in names if routes[name]
    )


def _loops(power: Power, name: str) -> bool:
    fleet = power.fleet(name)
    return fleet is not None and any(task.loops for task in fleet.tasks)


def _star(known: KnownStar) -> Star:
    production = NUMBERED_PRODUCTION if known.production is None else known.production
    kind = known.kind or StarKind.NUMBERED
    return Star(known.at, kind, known.name, known.group, known.home_of, known.suns, production, known.system)


def _power(view: PlayerView, side: Side) -> Power:
    seen = [star for star in view.stars if star.seen is not None]
    return Power(
        side,
        {
            f.name.casefold(): structs.replace(f, ships=list(f.ships), tasks=list(f.tasks))
            for f in view.fleets
        },
        next_ship=view.next_ship,
        defaults=view.defaults,
        recurring=list(view.recurring),
        last_recurring=view.last_recurring,
        advance=list(view.advance),
        android_stars_to_android=view.android_stars_to_android,
        stars_seen={star.at: Glimpse(star.seen or 0, star.owner, star.gu, star.besiegers) for star in seen},
        sightings={seen.at: seen for seen in view.sightings},
        zones_found={
            zone.kind: dict.fromkeys(zone.squares, 0) for zone in view.zones if not zone.kind.impassable
        },
    )
