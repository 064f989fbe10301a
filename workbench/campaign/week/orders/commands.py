"""Lines addressed to ships: tasks, standing orders and plots, also for fleets that are yet to come."""

from collections.abc import Iterator

from msgspec import structs

from workbench.campaign.knowledge import known_star
from workbench.campaign.power import Power, stem
from workbench.campaign.week.contact.meetings import stir
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.fleet_changes import (
    fleets_named,
    regroup,
    scatter,
    set_tasks,
    ships_named,
)
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Plot
from workbench.orders.sheet import Build, Form, Rename, ToShips, innermost
from workbench.orders.tasks import Stop
from workbench.rules.stars import StarKind


def command(context: WeekContext, power: Power, order: ToShips, line: int | None) -> None:
    who = order.ships
    if who.fleet is not None and not power.family(who.fleet):
        _hold_in_advance(context, power, who.fleet, order)
        return
    for number in ships_named(power, who) if order.plot else ():
        _add_plot(context, power, number, order.plot or Plot(), line)
    if who.is_all and order.standing:
        power.defaults = order.standing.over(power.defaults)
    for fleet in _addressed(context, power, order):
        if order.standing and not who.is_all:
            fleet.standing = order.standing.over(fleet.standing)
        if order.tasks:
            _give_tasks(context, fleet, order, line)
        if encounter := context.encounter_of(fleet):
            stir(encounter, fleet, order.standing)


def hand_out_advance_orders(context: WeekContext, power: Power) -> None:
    """Gives waiting orders to the fleets that have now appeared. This week's tasks replace older ones."""
    waiting, power.advance = power.advance, []
    for order in waiting:
        if power.family(order.ships.fleet or ""):
            command(context, power, order, None)
        else:
            power.advance.append(order)
    for name in {(order.ships.fleet or "").casefold() for order in waiting if order.tasks}:
        if (power.side, name) not in context.given.tasked_in_advance:
            context.given.tasked -= {(power.side, fleet.name.casefold()) for fleet in power.family(name)}


def drop_hopeless_orders(context: WeekContext, power: Power) -> None:
    """Those for a fleet that, by what the side knows, is not coming."""
    expected = set(_expected_fleets(context, power)) if power.advance else set()
    for name in dict.fromkeys(order.ships.fleet or "" for order in power.advance):
        if expected.isdisjoint({name.casefold(), stem(name.casefold())}):
            power.advance = [order for order in power.advance if order.ships.fleet != name]
            text = f"The orders for {name} are skipped: you have no such fleet, and none is to come."
            context.tell(power.side, EventKind.ORDER_FAILED, "4.3", text, fleet=name)


def _addressed(context: WeekContext, power: Power, order: ToShips) -> list[Fleet]:
    who = order.ships
    if not who.numbers:
        fleets = fleets_named(power, who)
    elif order.tasks or order.standing:
        fleets = regroup(context, power, ships_named(power, who))
    else:
        return [power.fleet_of[number] for number in ships_named(power, who)]
    if not who.each:
        return fleets
    parts = []
    for fleet in fleets:
        was_tasked = (fleet.side, fleet.name.casefold()) in context.given.tasked
        is_the_one_named = who.fleet is not None and power.fleet(who.fleet) is fleet
        scattered = scatter(power, fleet, keep_lone_name=not is_the_one_named)
        context.given.tasked.update((part.side, part.name.casefold()) for part in scattered if was_tasked)
        parts += scattered
    return parts


def _give_tasks(context: WeekContext, fleet: Fleet, order: ToShips, line: int | None) -> None:
    key = fleet.side, fleet.name.casefold()
    if key in context.given.tasked and fleet.tasks != [Stop()]:
        fleet.tasks += order.tasks
        fleet.programme += order.tasks
        fleet.lines += (line,) * len(order.tasks)
    else:
        context.given.tasked.add(key)
        set_tasks(fleet, order.tasks, line)


def _add_plot(context: WeekContext, power: Power, number: int, plot: Plot, line: int | None) -> None:
    context.given.plots[power.side, number] = plot.over(context.given.plots.get((power.side, number), Plot()))
    context.given.plot_lines[power.side, number] = line


def _hold_in_advance(context: WeekContext, power: Power, name: str, order: ToShips) -> None:
    """As with a fleet that exists, a later week's tasks replace an earlier week's."""
    key = power.side, name.casefold()
    if order.tasks and key not in context.given.tasked_in_advance:
        context.given.tasked_in_advance.add(key)
        earlier = [
            structs.replace(old, tasks=()) if (old.ships.fleet or "").casefold() == name.casefold() else old
            for old in power.advance
        ]
        power.advance = [old for old in earlier if old.tasks or old.standing]
    power.advance.append(order)


def _expected_fleets(context: WeekContext, power: Power) -> Iterator[str]:
    for order in [line.order for line in power.agenda] + [entry.order for entry in power.recurring]:
        match innermost(order):
            case Build(fleet=str(name)) | Form(fleet=name) | Rename(name=name):
                yield name.casefold()
    for star in context.world.galaxy.stars:
        if star.kind is StarKind.ALLIED_HOME:
            known = known_star(context.world, power.side, star)
            if known.name and not known.owner:
                yield known.name.casefold()
