"""Phases 2 and 3: which of a side's orders fall due this week, and carrying them out."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from msgspec import structs

from workbench.campaign.power import Power
from workbench.campaign.week.cargo.landings import land_at_yard
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders import commands, fleet_changes, yards
from workbench.campaign.week.orders.conditions import holds
from workbench.campaign.world import World
from workbench.intel.events import EventKind
from workbench.intel.view import Recurring
from workbench.orders import sheet as s
from workbench.orders.wording import say
from workbench.rules.sides import PLAYERS, Side

Due = list[tuple[s.Order, int | None]]
"""Orders, each with its line if it is from this mailing."""


def take_in(context: WeekContext, sheets: Mapping[Side, s.OrderSheet]) -> None:
    """A mailing's orders are taken in its first week."""
    if context.week == context.world.mailing_start:
        for side, sheet in sheets.items():
            context.world.powers[side].agenda += sheet.lines


def read_conditions(context: WeekContext, power: Power) -> Due:
    """This week's lines. An `if` that does not hold stays on the agenda."""
    due: Due = []
    waiting = []
    for entry in [e for e in power.recurring if isinstance(e.order, s.If) and e.due <= context.week]:
        power.recurring.remove(entry)
        power.agenda.append(s.Line(0, say(entry.order), entry.order))
    for line in power.agenda:
        order = _triggered(context, power, line.order) if (line.week or 0) <= context.week else None
        if order is None:
            waiting.append(line)
            continue
        due.append((order, line.number or None))
        if order is not line.order:
            text = f"The condition holds: {say(line.order)}."
            context.tell(power.side, EventKind.ORDER, "12", text, line=line.number or None)
    power.agenda = waiting
    return due


def carry_out(context: WeekContext, power: Power, due: Due) -> None:
    """Cancellations first, then the orders that stand from earlier weeks, then this week's in their order."""
    commands.hand_out_advance_orders(context, power)
    for order, line in due:
        if isinstance(order, s.Cancel):
            _attempt(context, power, order, line)
    for entry in list(power.recurring):
        _recur(context, power, entry)
    for order, line in _ships_first(power, due):
        if not isinstance(order, s.Cancel):
            _attempt(context, power, order, line)
    commands.drop_hopeless_orders(context, power)


def close_mailing(world: World) -> World:
    """Conditions lapse. A line for a week still to come stands, with a number by which to cancel it.

    The referee's orders to the independents belong to no mailing, and stay as they are.
    """
    world = world.copy()
    world.mailing, world.mailing_start = world.mailing + 1, world.week
    for power in (world.powers[side] for side in PLAYERS):
        for line in power.agenda:
            if line.week is not None and line.week >= world.week:
                _stand(power, line.order, line.week)
        power.agenda = []
        for fleet in power.fleets.values():
            fleet.lines = (None,) * len(fleet.programme)
    return world


def _ships_first(power: Power, due: Due) -> Iterator[tuple[s.Order, int | None]]:
    """A line that names ships by number waits for a line further down to build them."""
    early: Due = []
    for order, line in due:
        if _last_ship_named(order) >= power.next_ship:
            early.append((order, line))
            continue
        yield order, line
        if isinstance(s.innermost(order), s.Build):
            ready = [entry for entry in early if _last_ship_named(entry[0]) < power.next_ship]
            early = [entry for entry in early if _last_ship_named(entry[0]) >= power.next_ship]
            yield from ready
    yield from early


def _last_ship_named(order: s.Order) -> int:
    match order:
        case s.ToShips(ships=s.Ships(numbers=numbers)) | s.Form(numbers=numbers):
            return max(numbers, default=0)
    return 0


def _triggered(context: WeekContext, power: Power, order: s.Order) -> s.Order | None:
    while isinstance(order, s.If):
        if not holds(context, power.side, order.condition):
            return None
        order = order.order
    return order


def _stand(power: Power, order: s.Order, due: int) -> Recurring:
    power.last_recurring += 1
    power.recurring.append(Recurring(power.last_recurring, order, due))
    return power.recurring[-1]


def _recur(context: WeekContext, power: Power, entry: Recurring, line: int | None = None) -> None:
    if entry.due > context.week or entry not in power.recurring:
        return
    index, order = power.recurring.index(entry), entry.order
    if isinstance(order, s.Every):
        power.recurring[index] = structs.replace(entry, due=context.week + order.weeks)
        inner = _triggered(context, power, order.order)
        if inner and not isinstance(inner, s.Every) and not _is_being_saved_for(power, inner):
            _attempt(context, power, inner, line)
    elif isinstance(order, s.Build) and order.when_affordable:
        try:
            _obey(context, power, structs.replace(order, when_affordable=False), line)
        except Skipped:
            return
        power.recurring.remove(entry)
    else:
        power.recurring.remove(entry)
        _attempt(context, power, order, line)


def _is_being_saved_for(power: Power, order: s.Order) -> bool:
    waits = isinstance(order, s.Build) and order.when_affordable
    return waits and any(entry.order == order for entry in power.recurring)


def _attempt(context: WeekContext, power: Power, order: s.Order, line: int | None) -> None:
    try:
        _obey(context, power, order, line)
    except Skipped as skipped:
        text = f'"{say(order)}" is skipped: {skipped}.'
        context.tell(power.side, EventKind.ORDER_FAILED, skipped.rule, text, line=line)


def _obey(context: WeekContext, power: Power, order: s.Order, line: int | None) -> None:
    match order:
        case s.Every() | s.Build(when_affordable=True):
            _recur(context, power, _stand(power, order, context.week), line)
        case s.If():
            if inner := _triggered(context, power, order):
                _obey(context, power, inner, line)
        case s.Build():
            yards.build(context, power, order, line)
        case s.Buy():
            yards.buy(context, power, order, line)
        case s.LandAtYard():
            land_at_yard(context, power, order, line)
        case s.Form():
            fleet_changes.form(context, power, order, line)
        case s.Rename():
            fleet_changes.rename(context, power, order, line)
        case s.Scuttle():
            fleet_changes.scuttle(context, power, order, line)
        case s.ToShips():
            commands.command(context, power, order, line)
        case s.PayAndroidStars():
            power.android_stars_to_android = order.to_android
        case s.Concede():
            power.conceded = True
        case s.Cancel():
            _cancel(context, power, order.number, line)
        case _:
            assert_never(order)
    if power.advance and isinstance(order, s.Build | s.Form | s.Rename):
        commands.hand_out_advance_orders(context, power)


def _cancel(context: WeekContext, power: Power, number: int, line: int | None) -> None:
    entry = next((entry for entry in power.recurring if entry.number == number), None)
    if entry is None:
        raise Skipped("12", f"no order {number} stands")
    power.recurring.remove(entry)
    context.tell(
        power.side, EventKind.ORDER, "12", f"Order {number} is cancelled: {say(entry.order)}.", line=line
    )
