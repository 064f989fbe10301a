"""Lines addressed to ships: tasks, standing orders and plots."""

from msgspec import structs

from workbench.campaign.power import Power, roll_call
from workbench.campaign.week.contact.meetings import stir
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.clashes import clashes
from workbench.campaign.week.orders.fleet_changes import name_members, pick_out, regroup, set_tasks, split_up
from workbench.campaign.week.orders.selection import fleets_named, ships_named
from workbench.campaign.week.orders.skipping import skip_stops
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import limits
from workbench.orders.combat import Guidelines, Plot
from workbench.orders.sheet import Ships, ToShips
from workbench.orders.standing import Standing
from workbench.orders.tasks import GoTo, ListTask, Repeat, Stop
from workbench.orders.wording import dead_end


def command(context: WeekContext, power: Power, order: ToShips, line: int | None) -> list[Fleet]:
    """Gives the fleets that it was for."""
    who = order.ships
    name_members(context, power, who, line)
    for number in ships_named(power, who) if order.plot else ():
        _add_plot(context, power, number, order.plot or Plot(), line)
    if who.is_all and order.standing:
        power.defaults = _restated(order.standing, power.defaults)
    fleets = _addressed(context, power, order, line)
    if order.standing and not who.is_all:
        restated = {old: _restated(order.standing, old) for old in {fleet.standing for fleet in fleets}}
        for fleet in fleets:
            fleet.standing = restated[fleet.standing]
    if order.like:
        order = _with_tasks_of(power, order.like, order)
    if order.skip:
        skip_stops(context, fleets, order, line)
    for fleet in fleets:
        if order.tasks:
            _give_tasks(context, fleet, order, line)
        elif order.carry_on and not (fleet.tasks or who.is_all or who.each or context.encounter_of(fleet)):
            text = "has no tasks to carry on with. Give them again."
            context.report(fleet, EventKind.CAUTION, "12", text, line=line)
        if order.standing and order.standing.avoid_no_more and not who.is_all:
            _mind_the_sides_areas(context, power, fleet, order.standing, line)
        if order.standing and order.standing.guidelines and not who.is_all:
            now = power.standing(fleet).guidelines or Guidelines()
            for text in clashes(fleet, order.standing.guidelines, now):
                context.report(fleet, EventKind.CAUTION, "9.7", text, line=line)
        if encounter := context.encounter_of(fleet):
            stir(context.world, encounter, fleet, order.standing)
    return fleets


def _with_tasks_of(power: Power, like: Ships, order: ToShips) -> ToShips:
    """`same as`: the whole of a loop, and of any other list what is left."""
    model = fleets_named(power, like)[0]
    if not model.tasks:
        raise Skipped("12", f"{model.name} has no tasks")
    return structs.replace(order, tasks=model.programme if Repeat() in model.tasks else tuple(model.tasks))


def _mind_the_sides_areas(
    context: WeekContext, power: Power, fleet: Fleet, standing: Standing, line: int | None
) -> None:
    if Standing(avoid_no_more=standing.avoid_no_more).over(power.defaults).avoid != power.defaults.avoid:
        text = 'still avoids what all your fleets do. To free it of that, order it to "avoid nothing".'
        context.report(fleet, EventKind.CAUTION, "7.2", text, line=line)


def _restated(new: Standing, old: Standing) -> Standing:
    standing = new.over(old)
    if len(standing.avoid) > limits.AREAS:
        raise Skipped(
            "7.2", f'at most {limits.AREAS} areas can be avoided. "avoid nothing" drops the old ones'
        )
    if standing.guidelines and len(standing.guidelines.cases or ()) > limits.CASES:
        why = (
            f'at most {limits.CASES} guidelines can have a condition. "in battle defaults" drops the old ones'
        )
        raise Skipped("9.7", why)
    return standing


def _addressed(context: WeekContext, power: Power, order: ToShips, line: int | None) -> list[Fleet]:
    who = order.ships
    if not (who.numbers or who.pick):
        fleets = fleets_named(power, who)
    elif not (order.tasks or order.standing or order.like or (who.each and order.carry_on)):
        return [power.fleet_of[number] for number in ships_named(power, who)]
    elif who.numbers:
        fleets = _numbered(context, power, order, line)
    elif not (who.fleet or who.each or order.tasks or order.like):
        fleets = _wholly_picked(context, power, order, line)
    else:
        fleets = _picked(context, power, order, line)
    if not who.each:
        return fleets
    if who.fleet and not who.pick and not power.fleet(who.fleet) and any(f.ships[1:] for f in fleets):
        text = f'"each" makes a fleet of every ship. To order the parts as they are, write "{who.fleet}:".'
        context.tell(power.side, EventKind.CAUTION, "4.3", text, line=line)
    whole = power.fleet(who.pick.part_name(who.fleet) if who.pick else who.fleet) if who.fleet else None
    return [
        part
        for fleet in fleets
        for part in split_up(context, power, fleet, keep_lone_name=fleet is not whole)
    ]


def _numbered(context: WeekContext, power: Power, order: ToShips, line: int | None) -> list[Fleet]:
    """A player who gives one ship a standing order may not expect it to leave its fleet, so he is told."""
    numbers = ships_named(power, order.ships)
    before = {number: power.fleet_of[number] for number in numbers}
    fleets = regroup(context, power, numbers)
    for fleet in () if order.ships.each else fleets:
        if len({before[ship.number].name for ship in fleet.ships if ship.number in before}) > 1:
            text = (
                f"is made of {roll_call(fleet.ships)}, which now sail as one at speed {fleet.speed}. To keep "
                'them apart, put "each" before the numbers.'
            )
            context.report(fleet, EventKind.CAUTION, "4.3", text, line=line)
    for fleet in () if order.tasks or order.like else fleets:
        old = next((before[ship.number] for ship in fleet.ships if ship.number in before), fleet)
        if old is not fleet and old.ships:
            own = roll_call([ship for ship in fleet.ships if before.get(ship.number) is old])
            text = (
                f"parts with {own}, now in the fleet {fleet.name}, since a standing order is for a whole "
                f'fleet. To bring it back later, order it to "join {old.name}".'
            )
            context.report(old, EventKind.CAUTION, "4.3", text, line=line)
    return fleets


def _wholly_picked(context: WeekContext, power: Power, order: ToShips, line: int | None) -> list[Fleet]:
    """`all merchants: on meeting retreat` does not take a merchant from its escort."""
    numbers = set(ships_named(power, order.ships))
    fleets = []
    for fleet in power.in_order():
        picked = sum(ship.number in numbers for ship in fleet.ships)
        if picked == len(fleet.ships):
            fleets.append(fleet)
        elif picked and not (order.standing and order.standing.avoid_no_more):
            text = "has other ships too, so it keeps its standing orders. To change them, name it."
            context.report(fleet, EventKind.CAUTION, "4.3", text, line=line)
    return fleets


def _picked(context: WeekContext, power: Power, order: ToShips, line: int | None) -> list[Fleet]:
    """A player who gives only a standing order may not expect it to part a fleet, so he is told."""
    fleets = []
    for old, fleet in pick_out(power, order.ships):
        fleets.append(fleet)
        if fleet is not old:
            kind = EventKind.ORDER if order.tasks else EventKind.CAUTION
            text = f"parts with {roll_call(fleet.ships)}, now the fleet {fleet.name}."
            context.report(old, kind, "4.3", text, line=line)
    return fleets


def _give_tasks(context: WeekContext, fleet: Fleet, order: ToShips, line: int | None) -> None:
    """A second line in the same week adds to the first, as `afterwards` does in any week."""
    key = fleet.side, fleet.name.casefold()
    adds = (key in context.given.tasked or (order.afterwards and fleet.tasks)) and fleet.tasks != [Stop()]
    loop = order.loop
    if order.afterwards and key not in context.given.tasked and order.tasks[-1] == Repeat():
        loop = loop or order.tasks[:-1]  # The tasks of an earlier week are no part of it.
    context.given.tasked.add(key)
    if order.carry_on and fleet.tasks and len(fleet.tasks) + len(order.tasks) <= limits.ITEMS:
        old_lines = ((None,) * len(fleet.tasks) + fleet.lines)[-len(fleet.tasks) :]
        fleet.tasks[:0] = order.tasks
        fleet.lines, fleet.barred = (line,) * len(order.tasks) + old_lines, ()
    elif not adds and not (order.carry_on and fleet.tasks):
        course = fleet.course if tuple(fleet.tasks[:1]) == order.tasks[:1] else None
        set_tasks(fleet, order.tasks, line)
        fleet.course = course  # Tasks sent back as the report printed them keep the route too.
    elif len(fleet.tasks) + len(order.tasks) > limits.ITEMS:
        text = f"gets no more tasks: a fleet may have at most {limits.ITEMS}."
        context.report(fleet, EventKind.ORDER_FAILED, "12", text, line=line)
        return
    else:
        if why := dead_end([*fleet.tasks, order.tasks[0]], len(fleet.tasks)):
            advice = (
                "Give its whole list in one line." if order.afterwards else "A second line adds to the first."
            )
            context.report(
                fleet, EventKind.CAUTION, "12", f"has earlier tasks, and {why}. {advice}", line=line
            )
        if Repeat() in fleet.tasks:
            return
        fleet.programme = (fleet.programme + order.tasks)[-limits.ITEMS :]
        fleet.tasks += order.tasks
        named = {task.place.at for task in order.tasks if isinstance(task, GoTo)}
        named |= {place.at for task in order.tasks if isinstance(task, ListTask) for place in task.stops}
        fleet.barred = tuple(square for square in fleet.barred if square not in named)
        fleet.lines += (line,) * len(order.tasks)
    if loop:
        fleet.programme = (*loop, Repeat())
        fleet.lines = (line,) * (len(fleet.programme) - len(fleet.lines)) + fleet.lines


def _add_plot(context: WeekContext, power: Power, number: int, plot: Plot, line: int | None) -> None:
    context.given.plots[power.side, number] = plot.over(context.given.plots.get((power.side, number), Plot()))
    context.given.plot_lines[power.side, number] = line
