"""A fleet works through its tasks: in port in phase 3, under way in phase 4, and at rest in phase 6."""

from enum import Enum, auto
from typing import assert_never

from msgspec import structs

from workbench.campaign.knowledge import known_place
from workbench.campaign.week.cargo import landings, loading
from workbench.campaign.week.contact.chases import intercept
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement import nearest
from workbench.campaign.week.movement.sailing import enter, retraces, sail_to
from workbench.campaign.week.movement.skips import line_of, skip
from workbench.campaign.week.orders import fleet_changes
from workbench.campaign.week.repairs import can_mend
from workbench.campaign.week.towing import take_in_tow
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import tasks as t
from workbench.orders.combat import Leg
from workbench.orders.places import Place
from workbench.orders.sheet import Scuttle, Ships
from workbench.rules.ships import Cargo
from workbench.space.squares import distance, square_text, step


class TaskStage(Enum):
    IN_PORT = auto()
    UNDER_WAY = auto()
    CHASING = auto()
    """Under way, after the enemy has moved."""
    AT_REST = auto()


class Progress(Enum):
    DONE = auto()
    ONWARD = auto()
    """Part of it is done, and the rest is now the first task."""
    LATER = auto()


def work(context: WeekContext, passage: Passage, stage: TaskStage) -> Fleet | None:
    """Does what can be done at this stage. Returns a friend that must move before this fleet can go on."""
    fleet = passage.fleet
    while fleet.tasks and fleet.ships:
        task = fleet.tasks[0]
        if not _belongs(task, stage) or (fleet.grabbed and not task.while_held):
            return None
        try:
            progress = _do(context, passage, task, stage)
        except Skipped as skipped:
            skip(context, fleet, skipped)
            continue
        if isinstance(progress, Fleet):
            return progress
        if progress is Progress.LATER:
            return None
        if progress is Progress.DONE:
            del fleet.tasks[0]
    return None


def _belongs(task: t.Task, stage: TaskStage) -> bool:
    if stage is TaskStage.IN_PORT:
        return task.in_port
    if stage is TaskStage.AT_REST:
        return task.at_rest
    return True


def _do(context: WeekContext, passage: Passage, task: t.Task, stage: TaskStage) -> Progress | Fleet:
    fleet = passage.fleet
    match task:
        case t.GoTo():
            if task.via:
                return _onward(context, passage, task.via[0], structs.replace(task, via=task.via[1:]))
            return _onward(context, passage, task.place, None)
        case t.GoHome():
            home = context.world.galaxy.home(fleet.side)
            if home is None:
                raise Skipped("8.5", "its side has no home")
            return _onward(context, passage, known_place(context.world, fleet.side, home.at), None)
        case t.Explore():
            return _onward(context, passage, task.places[0], task.rest())
        case t.Patrol():
            if all(place.at == fleet.at for place in task.places):
                return Progress.LATER
            return _onward(context, passage, task.places[0], t.Patrol(task.places[1:] + task.places[:1]))
        case t.ExploreNearest():
            return _becomes(fleet, nearest.to_explore(context, fleet, task.count))
        case t.ColoniseNearest():
            _need_goodies(fleet)
            return _becomes(fleet, nearest.to_colonise(context, fleet, task.count))
        case t.Colonise():
            return _colonise(context, passage, task, stage)
        case t.Move():
            return _move(context, passage, task)
        case t.Land():
            return _land(context, passage, task, stage)
        case t.Load():
            if (
                passage.moved
                and stage is not TaskStage.AT_REST
                and context.world.owner(fleet.at) is not fleet.side
            ):
                return _at_rest(passage)
            loading.load(context, fleet, task, line_of(fleet))
        case t.Unload():
            loading.unload(context, fleet, task)
        case t.Give() | t.Join() | t.Follow() | t.Tow() | t.PayRansom():
            return _with_friend(context, passage, task, stage)
        case t.Intercept():
            caught = stage is TaskStage.CHASING and intercept(context, passage, task.contact)
            return caught if isinstance(caught, Fleet) else Progress.DONE if caught else Progress.LATER
        case t.Wait():
            return _wait(passage, task)
        case t.WaitUntil():
            return Progress.DONE if context.week >= task.week else Progress.LATER
        case t.Repair():
            return _repair(context, fleet)
        case t.ScuttleFleet():
            if stage not in (TaskStage.IN_PORT, TaskStage.AT_REST):
                return _at_rest(passage)
            fleet_changes.scuttle(context, context.power(fleet), Scuttle(Ships(fleet.name)), line_of(fleet))
        case t.Take() | t.TakeNearest() | t.Garrison() | t.GarrisonNearest() | t.GoToNearest():
            raise Skipped("7.2", "that task is not yet played")
        case t.WaitFor() | t.WaitOn() | t.Escort():
            raise Skipped("7.2", "that task is not yet played")
        case t.Stop():
            del fleet.tasks[1:]
        case t.Repeat():
            if passage.repeated_at == passage.points:
                return Progress.LATER
            passage.repeated_at, fleet.tasks = passage.points, list(fleet.programme)
            return Progress.ONWARD
        case _:
            assert_never(task)
    return Progress.DONE


def _becomes(fleet: Fleet, rest: t.Task | None) -> Progress:
    if rest is None:
        return Progress.DONE
    fleet.tasks[0] = rest
    return Progress.ONWARD


def _reach(context: WeekContext, passage: Passage, place: Place) -> bool:
    fleet = passage.fleet
    if fleet.at == place.at:
        return True
    if not passage.speed:
        raise Skipped("4.3", "it cannot move")
    arrived = sail_to(context, passage, place.at)
    if arrived:
        context.report(fleet, EventKind.ARRIVAL, "7.2", f"reaches {context.where(fleet.side, place.at)}.")
    return arrived


def _onward(context: WeekContext, passage: Passage, place: Place, rest: t.Task | None) -> Progress:
    return _becomes(passage.fleet, rest) if _reach(context, passage, place) else Progress.LATER


def _at_rest(passage: Passage) -> Progress:
    """The move ends here, and the task is finished in phase 6."""
    passage.points, passage.busy = 0, True
    return Progress.LATER


def _need_goodies(fleet: Fleet) -> None:
    if not fleet.goodies:
        raise Skipped("6.2", "it has no GU aboard")


def _colonise(context: WeekContext, passage: Passage, task: t.Colonise, stage: TaskStage) -> Progress:
    fleet = passage.fleet
    if stage is TaskStage.AT_REST and fleet.at != task.stars[0].at:
        return Progress.LATER
    _need_goodies(fleet)
    if not _reach(context, passage, task.stars[0]):
        return Progress.LATER
    if not landings.wants_colonising(context, fleet):
        text = f"lands nothing at {context.where(fleet.side, fleet.at)}, which is already colonised."
        context.report(fleet, EventKind.LANDING, "6.2", text)
    elif _land(context, passage, t.Land(Cargo.GU), stage) is Progress.LATER:
        return Progress.LATER
    return _becomes(fleet, task.rest())


def _land(context: WeekContext, passage: Passage, task: t.Land, stage: TaskStage) -> Progress:
    fleet = passage.fleet
    goods = landings.consignment(context, fleet, task)
    if stage is not TaskStage.AT_REST:
        return _at_rest(passage)
    return Progress.DONE if landings.land(context, fleet, goods) else Progress.LATER


def _move(context: WeekContext, passage: Passage, task: t.Move) -> Progress:
    """These very steps: a diagonal is not split, so a last point may go unused."""
    fleet, leg = passage.fleet, task.legs[0]
    ahead = step(fleet.at, leg.direction)
    points = distance(fleet.at, ahead)
    if leg.steps:
        if not context.navigator(fleet.side).open.can_step(fleet.at, ahead):
            raise Skipped("7.1", f"the way to {square_text(ahead)} is impassable")
        if ahead in fleet.barred:
            raise Skipped(
                "8.3", f"it retreated from {square_text(ahead)}, which is barred to it until new orders"
            )
        if points > passage.speed:
            raise Skipped("7.1", f"that step costs {points}, and its speed is {passage.speed}")
        if points > passage.points:
            return Progress.LATER
        enter(context, passage, ahead, points)
    legs = (Leg(leg.direction, leg.steps - 1), *task.legs[1:]) if leg.steps > 1 else task.legs[1:]
    if not legs:
        context.report(fleet, EventKind.ARRIVAL, "7.1", f"reaches {context.where(fleet.side, fleet.at)}.")
    return _becomes(fleet, t.Move(legs) if legs else None)


def _wait(passage: Passage, task: t.Wait) -> Progress:
    """Only whole weeks count."""
    if task.weeks < 1:
        return Progress.DONE
    if not passage.moved:
        passage.points = 0
        passage.fleet.tasks[:1] = [t.Wait(task.weeks - 1)] if task.weeks > 1 else []
    return Progress.LATER


def _repair(context: WeekContext, fleet: Fleet) -> Progress:
    if can_mend(context, fleet):
        return Progress.LATER
    if any(ship.is_damaged for ship in fleet.ships):
        raise Skipped("11", f"nothing more can be mended at {context.where(fleet.side, fleet.at)}")
    return Progress.DONE


def _with_friend(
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
    under_way = stage in (TaskStage.UNDER_WAY, TaskStage.CHASING)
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
    arrived = _reach(context, passage, known_place(context.world, fleet.side, friend.at))
    if not (arrived and isinstance(task, t.Join | t.Tow)):
        return Progress.LATER
    if isinstance(task, t.Join) or context.encounter_of(friend):
        return _at_rest(passage)
    free_speed = fleet.speed
    take_in_tow(context, fleet, task.ship)
    passage.points = passage.points * fleet.speed // max(free_speed, fleet.speed, 1)
    return Progress.DONE
