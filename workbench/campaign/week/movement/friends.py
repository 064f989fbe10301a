"""The tasks that are about another fleet of the side (rules 4.3, 7.2, 7.4, 7.5)."""

from contextlib import suppress
from itertools import takewhile

from workbench.campaign.knowledge import known_place
from workbench.campaign.power import Power
from workbench.campaign.week.cargo import loading
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.navigation import squares_along
from workbench.campaign.week.movement.progress import Progress, TaskStage, at_rest
from workbench.campaign.week.movement.sailing import reach, retraces, sail_along, sail_to
from workbench.campaign.week.movement.skips import skip
from workbench.campaign.week.orders import fleet_changes
from workbench.campaign.week.orders.advance import is_expected
from workbench.campaign.week.towing import take_in_tow
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import tasks as t
from workbench.orders.tasks.base import FleetTask
from workbench.space.routes import route_cost
from workbench.space.squares import Square, distance

WAITS_FOR_ESCORT = 2
"""The most weeks for which a fleet lies still to let its escort come up."""


def wait_for(context: WeekContext, passage: Passage, task: t.WaitFor) -> Progress | Fleet:
    """Until that fleet is here, or has come by this week. If either has just come, both rest a week out."""
    fleet, power = passage.fleet, context.power(passage.fleet)
    awaited = [context.passage(other) for other in power.family(task.fleet) if other is not fleet]
    if not awaited:
        if is_expected(context, power, task.fleet):
            return Progress.LATER
        if power.has_lost(task.fleet):
            raise Skipped("4.3", f"{task.fleet} is lost")
        context.report(
            fleet, EventKind.ORDER, "4.3", f"waits no more: there is now no other fleet {task.fleet}."
        )
        return Progress.DONE
    if any(_is_to_join(power, other.fleet, fleet) for other in awaited):
        return Progress.LATER
    if not passage.moved and all(other.squares[0] == fleet.at for other in awaited):
        return Progress.DONE
    if unmoved := next((other for other in awaited if not other.begun), None):
        return unmoved.fleet
    if not all(fleet.at in other.squares for other in awaited):
        return Progress.LATER
    if any(other.fleet.at == fleet.at for other in awaited):
        passage.points = 0
    return Progress.DONE


def _is_to_join(power: Power, comer: Fleet, host: Fleet) -> bool:
    """Once it has come. The host then waits until they are one, or it would go on without his cargo."""
    tasks = (task for task in comer.tasks if not (isinstance(task, t.GoTo) and task.place.at == host.at))
    first = next(tasks, None)
    return isinstance(first, t.Join) and power.fleet(first.fleet) is host


def keep_pace(context: WeekContext, passages: list[Passage]) -> None:
    """A fleet and the escorts in its square sail at the slowest speed. It waits for one close behind."""
    convoys: dict[Passage, list[Passage]] = {}
    for passage in passages:
        fleet = passage.fleet
        task = fleet.tasks[0] if fleet.tasks else None
        ward = context.power(fleet).fleet(task.fleet) if isinstance(task, t.Escort) else None
        is_with_it = ward and ward.at == fleet.at and passage.points and not fleet.grabbed
        if ward and is_with_it and not passage.engaged:
            convoys.setdefault(context.passage(ward), []).append(passage)
        elif ward and _must_wait_for(context, ward, fleet):
            context.passage(ward).points = 0
            context.report(ward, EventKind.ORDER, "7.2", f"waits for its escort, {fleet.name}.")
    for leader, escorts in convoys.items():
        speed = min(passage.speed for passage in (leader, *escorts))
        for passage in (leader, *escorts) if leader.fleet.speed else ():
            passage.speed, passage.points = speed, min(passage.points, speed)


def _must_wait_for(context: WeekContext, ward: Fleet, escort: Fleet) -> bool:
    """An escort that is no faster would never catch it up."""
    reach = WAITS_FOR_ESCORT * escort.speed
    if escort.speed > ward.speed or not 0 < distance(escort.at, ward.at) <= reach or ward.at in escort.barred:
        return False
    is_sailing = any(not (task.in_place or isinstance(task, FleetTask)) for task in ward.tasks[:1])
    navigator = context.navigator(ward.side)
    if not is_sailing or ward.at in navigator.grabbers or not _are_free(context, ward, escort):
        return False
    route = navigator.route(escort, ward.at)
    return route is not None and route_cost(escort.at, route) <= reach


def _are_free(context: WeekContext, *fleets: Fleet) -> bool:
    passages = map(context.passage, fleets)
    return all(
        p.points and not (p.engaged or p.retreat_to or p.fleet.grabbed or context.encounter_of(p.fleet))
        for p in passages
    )


def escort(context: WeekContext, passage: Passage, task: t.Escort) -> Progress | Fleet:
    """From its square it takes that fleet's very steps. From anywhere else it makes for it."""
    fleet, power = passage.fleet, context.power(passage.fleet)
    ward = power.fleet(task.fleet)
    if ward is None and is_expected(context, power, task.fleet):
        return Progress.LATER
    if ward is None or ward is fleet:
        raise Skipped(
            "4.3", f"{task.fleet} is lost" if power.has_lost(task.fleet) else "you have no such other fleet"
        )
    leader = context.passage(ward)
    if not leader.begun:
        return ward
    if not retraces(context, passage) and fleet.at in leader.squares:
        _sail_short_of_grabbers(context, passage, leader.squares[leader.squares.index(fleet.at) + 1 :])
    if ward.at not in fleet.barred:
        _go_after(context, passage, ward, keeps_out=True)
    return Progress.LATER


def _go_after(context: WeekContext, passage: Passage, friend: Fleet, *, keeps_out: bool) -> bool:
    """Says whether it is with the friend. If it `keeps_out`, it stops short of a known grabber."""
    fleet, navigator = passage.fleet, context.navigator(passage.fleet.side)
    if keeps_out and friend.at in navigator.grabbers and fleet.at not in navigator.grabbers:
        _sail_short_of_grabbers(context, passage, navigator.route(fleet, friend.at) or [])
        return False
    is_under_way = context.passage(friend).moved and not friend.grabbed
    if is_under_way and passage.points and passage.speed and (ahead := _rendezvous(passage, friend)):
        with suppress(Skipped):
            sail_to(context, passage, ahead)
            return False
    return reach(context, passage, known_place(context.world, fleet.side, friend.at))


def _sail_short_of_grabbers(context: WeekContext, passage: Passage, squares: list[Square]) -> None:
    grabbers = () if passage.fleet.ransomed else context.navigator(passage.fleet.side).grabbers
    sail_along(context, passage, takewhile(lambda square: square not in grabbers, squares))


def _rendezvous(passage: Passage, friend: Fleet) -> Square | None:
    """If it cannot reach the friend this week, the first square on his course at which it can meet him."""
    start, course = passage.fleet.at, friend.course
    if distance(start, friend.at) <= passage.points or not (course and friend.tasks and friend.speed):
        return None
    if course.start != friend.at:
        return None
    cost, last = 0, friend.at
    for square in squares_along(friend.at, course.steps):
        cost, last = cost + distance(last, square), square
        weeks, over = divmod(cost, friend.speed)
        if weeks and over <= 1 and distance(start, square) <= passage.points + weeks * passage.speed:
            break
    return last


def with_friend(
    context: WeekContext,
    passage: Passage,
    task: t.Give | t.Join | t.Follow | t.Tow | t.PayRansom,
    stage: TaskStage,
) -> Progress | Fleet:
    fleet, power = passage.fleet, context.power(passage.fleet)
    friend = power.fleet_of.get(task.ship) if isinstance(task, t.Tow) else power.fleet(task.fleet)
    if friend is None or (friend is fleet and not isinstance(task, t.Tow)):
        raise Skipped(
            "4.3", "you have no such ship" if isinstance(task, t.Tow) else "you have no such other fleet"
        )
    under_way = stage.is_moving
    if isinstance(task, t.PayRansom) and not friend.grabbed:
        return Progress.DONE
    if isinstance(task, t.PayRansom) and not fleet.goodies:
        raise Skipped("7.4", "it has no GU aboard")
    if under_way and not context.passage(friend).begun:
        return friend
    if isinstance(task, t.Give) and (under_way or friend.at == fleet.at):
        loading.give(context, fleet, task, friend)
        return Progress.DONE
    if under_way:
        return _make_for(context, passage, task, friend)
    if friend.at != fleet.at or context.in_battle(friend) or context.in_battle(fleet):
        return Progress.LATER
    if isinstance(task, t.Tow):
        take_in_tow(context, fleet, task.ship)
        return Progress.DONE
    fleet_changes.join(context, fleet, friend)
    del fleet.tasks[0]
    while fleet.tasks:
        skip(context, fleet, Skipped("4.3", f"it is now part of {friend.name}"))
    return Progress.ONWARD


def _make_for(context: WeekContext, passage: Passage, task: t.Task, friend: Fleet) -> Progress:
    """A wreck that is clear of the enemy is towed on at once, for what is left of the week."""
    fleet = passage.fleet
    if not isinstance(task, t.Tow):
        retraces(context, passage)
    arrived = _go_after(context, passage, friend, keeps_out=isinstance(task, t.Follow))
    if not (arrived and isinstance(task, t.Join | t.Tow)):
        return Progress.LATER
    if isinstance(task, t.Join) or context.encounter_of(friend):
        return at_rest(passage)
    free_speed = fleet.speed
    take_in_tow(context, fleet, task.ship)
    passage.points = passage.points * fleet.speed // max(free_speed, fleet.speed, 1)
    return Progress.DONE
