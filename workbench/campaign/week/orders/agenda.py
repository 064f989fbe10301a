"""Phases 2 and 3: which of a side's orders fall due this week, and carrying them out."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import assert_never

from msgspec import structs

from workbench.campaign.power import Power
from workbench.campaign.week.cargo.landings import land_at_yard
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders import advance, commands, fleet_changes, saving, selection, yards
from workbench.campaign.week.orders.conditions import branches_due
from workbench.campaign.world import World
from workbench.intel.events import EventKind
from workbench.intel.view import Recurring
from workbench.orders import sheet as s
from workbench.orders.standing import Standing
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
    dated = (e for e in power.recurring if isinstance(e.order, s.If) and not e.order.lasts)
    for entry in [entry for entry in dated if entry.due <= context.week]:
        power.recurring.remove(entry)
        power.agenda.append(s.Line(0, say(entry.order), entry.order))
    for line in power.agenda:
        if (line.week or 0) > context.week:
            waiting.append(line)
            continue
        for whole, order in branches_due(context, power, line.order):
            if order is None:
                waiting += (
                    []
                    if isinstance(whole, s.If) and whole.otherwise
                    else [structs.replace(line, order=whole)]
                )
                continue
            due.append((order, line.number or None))
            if isinstance(whole, s.If):
                context.tell(
                    power.side, EventKind.ORDER, "12", _verdict(whole, order), line=line.number or None
                )
    power.agenda = waiting
    return due


def _verdict(whole: s.If, chosen: s.Order) -> str:
    if whole.otherwise is None:
        return f"The condition holds: {say(whole)}."
    return f'The condition "{say(whole.condition)}" is read, and the order is: {say(chosen)}.'


def carry_out(context: WeekContext, power: Power, due: Due) -> None:
    """Cancellations first, then the orders that stand from earlier weeks, then this week's in their order.

    A standing purchase is put off until each of this week's `first` builds has been tried.
    """
    advance.hand_out(context, power)
    for order, line in due:
        if isinstance(order, s.Cancel):
            _attempt(context, power, order, line)
    firsts_left = sum(saving.goes_first(order) for order, _ in due)
    put_off: list[Callable[[], None]] = []
    for entry in sorted(power.recurring, key=lambda entry: not saving.goes_first(entry.order)):
        if firsts_left and saving.gives_way(entry.order):
            put_off.append(partial(_recur, context, power, entry))
        else:
            _recur(context, power, entry)
    for order, line in _ships_first(power, sorted(due, key=lambda pair: _looks_at_others(pair[0]))):
        if firsts_left and saving.gives_way(order):
            put_off.append(partial(_attempt, context, power, order, line))
        elif not isinstance(order, s.Cancel):
            _attempt(context, power, order, line)
        firsts_left -= saving.goes_first(order)
        while put_off and not firsts_left:
            put_off.pop(0)()
    advance.drop_hopeless(context, power)


def close_mailing(world: World) -> World:
    """An `if` lapses. A `when`, or a line for a week still to come, stands with a number to cancel it by.

    The referee's orders to the independents belong to no mailing, and stay as they are.
    """
    world = world.copy()
    world.mailing, world.mailing_start = world.mailing + 1, world.week
    for power in (world.powers[side] for side in PLAYERS):
        for line in power.agenda:
            if line.week is not None and line.week >= world.week:
                _stand(power, line.order, line.week)
            elif isinstance(line.order, s.If) and line.order.lasts:
                _stand(power, line.order, world.week)
        power.agenda = []
        for fleet in power.fleets.values():
            fleet.lines = (None,) * len(fleet.programme)
    return world


def _looks_at_others(order: s.Order) -> bool:
    """`idle` and `same as` go by the tasks that the week's other lines give, wherever those stand."""
    return isinstance(order, s.ToShips) and bool(
        order.like or any(part.pick and part.pick.idle for part in order.ships.parts)
    )


def _ships_first(power: Power, due: Due) -> Iterator[tuple[s.Order, int | None]]:
    """A line that names ships by number waits for a line further down to build them."""
    early: Due = []
    for order, line in due:
        if _last_ship_named(order) >= power.next_ship:
            early.append((order, line))
            continue
        yield order, line
        if any(isinstance(branch, s.Build) for branch in s.branches(order)):
            ready = [entry for entry in early if _last_ship_named(entry[0]) < power.next_ship]
            early = [entry for entry in early if _last_ship_named(entry[0]) >= power.next_ship]
            yield from ready
    yield from early


def _last_ship_named(order: s.Order) -> int:
    match order:
        case s.ToShips() | s.Form():
            return max(max(part.numbers, default=0) for part in order.ships.parts)
    return 0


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
        for _, inner in branches_due(context, power, order.order):
            if inner and not isinstance(inner, s.Every) and not _is_being_saved_for(power, inner):
                _take_turn(context, power, inner, line)
    elif isinstance(order, s.Build) and order.when_affordable:
        if saving.saved_for(context, power, order):
            return
        try:
            _obey(context, power, structs.replace(order, when_affordable=False), line)
        except Skipped:
            return
        power.recurring.remove(entry)
    elif isinstance(order, s.If) and order.lasts:
        _try_condition(context, power, entry)
    else:
        power.recurring.remove(entry)
        _attempt(context, power, order, line)


def _try_condition(context: WeekContext, power: Power, entry: Recurring) -> None:
    """A `when` from an earlier mailing. For the fleets of which it does not yet hold, it goes on standing."""
    verdicts = list(branches_due(context, power, entry.order))
    if not any(order for _, order in verdicts):
        return
    power.recurring.remove(entry)
    for whole, order in verdicts:
        if order is None:
            _stand(power, whole, context.week + 1)
        else:
            context.tell(power.side, EventKind.ORDER, "12", f"The condition holds: {say(whole)}.")
            _attempt(context, power, order, None)


def _take_turn(context: WeekContext, power: Power, order: s.Order, line: int | None) -> None:
    """One turn of an `every` order."""
    waits = isinstance(order, s.Build) and order.when_affordable
    if not waits and (first := saving.saved_for(context, power, order)):
        text = f'"{say(order)}" is left out this time: the money is being saved for order {first.number}.'
        context.tell(power.side, EventKind.ORDER, "5.2", text, line=line)
    else:
        _attempt(context, power, order, line)


def _is_being_saved_for(power: Power, order: s.Order) -> bool:
    waits = isinstance(order, s.Build) and order.when_affordable
    return waits and any(entry.order == order for entry in power.recurring)


def _attempt(context: WeekContext, power: Power, order: s.Order, line: int | None) -> None:
    try:
        _obey(context, power, order, line)
    except Skipped as skipped:
        advance.tell_skipped(context, power, order, skipped, line)


def _obey(context: WeekContext, power: Power, order: s.Order, line: int | None) -> None:
    match order:
        case s.Every() | s.Build(when_affordable=True):
            _recur(context, power, _stand(power, order, context.week), line)
        case s.If():
            for _, inner in branches_due(context, power, order):
                if inner:
                    _attempt(context, power, inner, line)
        case s.ToShips() if len(groups := list(selection.groups(order.ships))) > 1:
            for ships in groups:
                _attempt(context, power, structs.replace(order, ships=ships), line)
        case s.ToShips() | s.Form() if not selection.is_present(power, order.ships):
            advance.hold(context, power, order)
            return
        case s.Build():
            yards.build(context, power, order, line)
        case s.Buy():
            yards.buy(context, power, order, line)
        case s.LandAtYard():
            land_at_yard(context, power, order, line)
        case s.Form():
            fleet_changes.form(context, power, order, line)
        case s.SplitFleet():
            fleet_changes.split(context, power, order, line)
        case s.Rename():
            fleet_changes.rename(context, power, order, line)
        case s.Scuttle():
            fleet_changes.scuttle(context, power, order, line)
        case s.ToShips():
            commands.command(context, power, order, line)
            if order.standing and order.avoid_until:
                undoing = Standing(avoid_no_more=order.standing.avoid)
                _stand(power, s.ToShips(order.ships, standing=undoing), order.avoid_until)
        case s.PayAndroidStars():
            power.android_stars_to_android = order.to_android
        case s.Concede():
            power.conceded = True
        case s.Cancel():
            _cancel(context, power, order.number, line)
        case _:
            assert_never(order)
    if power.advance and advance.makes_fleets(order):
        advance.hand_out(context, power, (order.fleet or "") if isinstance(order, s.Build | s.Form) else "")


def _cancel(context: WeekContext, power: Power, number: int, line: int | None) -> None:
    entry = next((entry for entry in power.recurring if entry.number == number), None)
    if entry is None:
        raise Skipped("12", f"no order {number} stands")
    power.recurring.remove(entry)
    context.tell(
        power.side, EventKind.ORDER, "12", f"Order {number} is cancelled: {say(entry.order)}.", line=line
    )
