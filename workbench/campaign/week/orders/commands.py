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


def command(play: WeekContext, power: Power, order: ToShips, line: int | None) -> None:
    who = order.ships
    if who.fleet is not None and not power.family(who.fleet):
        _hold_in_advance(play, power, who.fleet, order)
        return
    for number in ships_named(power, who) if order.plot else ():
        _add_plot(play, power, number, order.plot or Plot(), line)
    if who.is_all and order.standing:
        power.defaults = order.standing.over(power.defaults)
    for fleet in _addressed(play, power, order):
        if order.standing and not who.is_all:
            fleet.standing = order.standing.over(fleet.standing)
        if order.tasks:
            _give_tasks(play, fleet, order, line)
        if encounter := play.encounter_of(fleet):
            stir(encounter, fleet, order.standing)


def hand_out_advance_orders(play: WeekContext, power: Power) -> None:
    """Gives waiting orders to the fleets that have now appeared. This week's tasks replace older ones."""
    waiting, power.advance = power.advance, []
    for order in waiting:
        if power.family(order.ships.fleet or ""):
            command(play, power, order, None)
        else:
            power.advance.append(order)
    for name in {(order.ships.fleet or "").casefold() for order in waiting if order.tasks}:
        if (power.side, name) not in play.tasked_in_advance:
            play.tasked -= {(power.side, fleet.name.casefold()) for fleet in power.family(name)}


def drop_hopeless_orders(play: WeekContext, power: Power) -> None:
    """Those for a fleet that, by what the side knows, is not coming."""
    expected = set(_expected_fleets(play, power)) if power.advance else set()
    for name in dict.fromkeys(order.ships.fleet or "" for order in power.advance):
        if expected.isdisjoint({name.casefold(), stem(name.casefold())}):
            power.advance = [order for order in power.advance if order.ships.fleet != name]
            text = f"The orders for {name} are skipped: you have no such fleet, and none is to come."
            play.tell(power.side, EventKind.ORDER_FAILED, "4.3", text, fleet=name)


def _addressed(play: WeekContext, power: Power, order: ToShips) -> list[Fleet]:
    who = order.ships
    if not who.numbers:
        fleets = fleets_named(power, who)
    elif order.tasks or order.standing:
        fleets = regroup(play, power, ships_named(power, who))
    else:
        return [power.berths[number] for number in ships_named(power, who)]
    if not who.each:
        return fleets
    parts = []
    for fleet in fleets:
        was_tasked = (fleet.side, fleet.name.casefold()) in play.tasked
        is_the_one_named = who.fleet is not None and power.fleet(who.fleet) is fleet
        scattered = scatter(power, fleet, keep_lone_name=not is_the_one_named)
        play.tasked.update((part.side, part.name.casefold()) for part in scattered if was_tasked)
        parts += scattered
    return parts


def _give_tasks(play: WeekContext, fleet: Fleet, order: ToShips, line: int | None) -> None:
    key = fleet.side, fleet.name.casefold()
    if key in play.tasked and fleet.tasks != [Stop()]:
        fleet.tasks += order.tasks
        fleet.programme += order.tasks
        fleet.lines += (line,) * len(order.tasks)
    else:
        play.tasked.add(key)
        set_tasks(fleet, order.tasks, line)


def _add_plot(play: WeekContext, power: Power, number: int, plot: Plot, line: int | None) -> None:
    play.plots[power.side, number] = plot.over(play.plots.get((power.side, number), Plot()))
    play.plot_lines[power.side, number] = line


def _hold_in_advance(play: WeekContext, power: Power, name: str, order: ToShips) -> None:
    """As with a fleet that exists, a later week's tasks replace an earlier week's."""
    key = power.side, name.casefold()
    if order.tasks and key not in play.tasked_in_advance:
        play.tasked_in_advance.add(key)
        earlier = [
            structs.replace(old, tasks=()) if (old.ships.fleet or "").casefold() == name.casefold() else old
            for old in power.advance
        ]
        power.advance = [old for old in earlier if old.tasks or old.standing]
    power.advance.append(order)


def _expected_fleets(play: WeekContext, power: Power) -> Iterator[str]:
    for order in [line.order for line in power.agenda] + [entry.order for entry in power.recurring]:
        match innermost(order):
            case Build(fleet=str(name)) | Form(fleet=name) | Rename(name=name):
                yield name.casefold()
    for star in play.world.galaxy.stars:
        if star.kind is StarKind.ALLIED_HOME:
            known = known_star(play.world, power.side, star)
            if known.name and not known.owner:
                yield known.name.casefold()
