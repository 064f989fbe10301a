"""What a side's orders would bring about if nothing unseen got in their way. The real weeks are played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from workbench.campaign.forecast import BUDGET, effort, imagine, outlooks
from workbench.campaign.power import Power
from workbench.campaign.views import view_of
from workbench.campaign.week.movement.skips import line_of
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.campaign.week.play import play_alone
from workbench.intel.events import Event, EventKind, WeekRecord
from workbench.intel.view import Outlook, PlayerView, Recurring, Stock
from workbench.orders.areas import Area
from workbench.orders.places import Place, place_at
from workbench.orders.sheet import If, OrderSheet, ToShips
from workbench.orders.ships import Pick
from workbench.orders.tasks import WaitFor
from workbench.rules.calendar import USUAL_WEEKS
from workbench.rules.dice import Dice
from workbench.rules.money import Quarters
from workbench.space.squares import Square

MOST_WEEKS = 64
_BUDGET_PER_FLEET = 50


class Forecast(Struct, frozen=True):
    first_week: int
    last_week: int
    left_at_once: Quarters
    """Of the money in hand, after the first week's spending and before any production."""
    spent: Quarters
    stocks: tuple[Stock, ...]
    """At the end of the last week."""
    outlooks: tuple[Outlook, ...]
    """From now on, also past the last week."""
    in_battle: tuple[str, ...]
    """The fleets of which nothing can be foreseen."""
    standing: tuple[Recurring, ...]
    """The orders that will still stand after the last week."""
    failures: tuple[Event, ...]
    avoided: tuple[Area, ...] = ()
    """By the whole side, after the last week."""
    companions: tuple[tuple[str, str], ...] = ()
    """Each fleet that then escorts or follows another, with that task's words."""
    unmet: tuple[int, ...] = ()
    """The lines with an `if` that has not held by then, and lapses."""

    @property
    def money(self) -> Quarters:
        return sum(stock.amount for stock in self.stocks)


def weeks_announced(view: PlayerView) -> int:
    return view.letter.next_weeks if view.letter else USUAL_WEEKS


def foresee(view: PlayerView, sheet: OrderSheet) -> Forecast:
    """It covers fewer weeks than were announced if the orders are so many that it would take too long."""
    assert view.side
    world, dice, records = imagine(view), Dice(b"forecast"), []
    budget = BUDGET + _BUDGET_PER_FLEET * len(view.fleets)
    for _ in range(max(1, min(weeks_announced(view), MOST_WEEKS))):
        journal = play_alone(world, dice, {view.side: sheet})
        records.append(journal.record(view.side))
        budget -= effort(world.powers[view.side], journal)
        if world.outcome or budget <= 0:
            break
    lines = {name: line_of(fleet) for name, fleet in world.powers[view.side].fleets.items()}
    waiting = (line for line in world.powers[view.side].agenda if (line.week or 0) < world.week)
    unmet = {line.number for line in waiting if isinstance(line.order, If) and not line.order.lasts}
    world = close_mailing(world)
    after = view_of(world, view.side)
    in_battle = view.fleets_in_battle
    ways = _outlooks(view, records, () if world.outcome else outlooks(after, world, budget))
    return Forecast(
        first_week=view.week,
        last_week=records[-1].week,
        left_at_once=sum(stock.amount for stock in view.stocks) - _spent(records[:1]),
        spent=_spent(records),
        stocks=after.stocks,
        outlooks=tuple(way for way in ways if way.fleet not in in_battle),
        in_battle=in_battle,
        standing=after.recurring,
        failures=(
            *_events(records, EventKind.ORDER_FAILED),
            *_events(records, EventKind.CAUTION),
            *_endless_waits(world.powers[view.side], lines, records[-1].week),
            *_latecomers(world.powers[view.side], sheet, records[-1].week),
        ),
        avoided=after.defaults.avoid,
        companions=tuple(
            (f.name, f.tasks[0].words()) for f in after.fleets if f.tasks and f.tasks[0].lasting
        ),
        unmet=tuple(sorted(unmet - {0})),
    )


def _endless_waits(power: Power, lines: dict[str, int | None], week: int) -> Iterator[Event]:
    """At the end of what was foreseen: a fleet that waits for one that is elsewhere and has no tasks."""
    for name, fleet in power.fleets.items():
        task = fleet.tasks[0] if fleet.tasks else None
        other = power.fleet(task.fleet) if isinstance(task, WaitFor) else None
        if other and other.at != fleet.at and not other.tasks:
            text = f"{fleet.name} will go on waiting: {other.name} has no task that brings it there."
            yield Event(
                week, EventKind.CAUTION, "12", text, power.side, line=lines.get(name), fleet=fleet.name
            )


def _latecomers(power: Power, sheet: OrderSheet, week: int) -> Iterator[Event]:
    """A standing order to `all merchants` misses the fleets that are built, joined or formed after it."""
    for line in sheet.lines:
        order = line.order
        if not (isinstance(order, ToShips) and order.standing and not (order.tasks or order.ships.fleet)):
            continue
        pick = order.ships.pick
        if pick is None or pick != Pick(pick.type, pick.sort):
            continue
        missed = [
            fleet.name
            for fleet in power.fleets.values()
            if all(map(pick.admits, fleet.ships)) and fleet.standing.over(order.standing) != fleet.standing
        ]
        if missed:
            text = (
                f"{', '.join(missed[:5])} will not have this order, which is only for the fleets "
                "that you have when it is given. Give it to them by name."
            )
            yield Event(week, EventKind.CAUTION, "4.3", text, power.side, line=line.number)


def _events(records: Iterable[WeekRecord], kind: EventKind) -> list[Event]:
    return [event for record in records for event in record.events if event.kind is kind]


def _spent(records: Iterable[WeekRecord]) -> Quarters:
    return -sum(event.mt for event in _events(records, EventKind.BUILD))


def _outlooks(view: PlayerView, records: list[WeekRecord], later: Iterable[Outlook]) -> list[Outlook]:
    places = {star.at: star.place for star in view.stars}
    routes: dict[str, list[Square]] = defaultdict(list)
    arrivals: dict[str, list[tuple[Place, int]]] = defaultdict(list)
    for voyage in (voyage for record in records for voyage in record.voyages):
        routes[voyage.fleet] += voyage.squares[1:]
    for event in _events(records, EventKind.ARRIVAL):
        if event.fleet and event.at:
            arrivals[event.fleet].append((places.get(event.at) or place_at(event.at), event.week))
    for outlook in later:
        routes[outlook.fleet] += outlook.route
        arrivals[outlook.fleet] += outlook.arrivals
    return [Outlook(name, tuple(route), tuple(arrivals[name])) for name, route in routes.items() if route]
