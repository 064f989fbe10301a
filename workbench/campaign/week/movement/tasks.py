"""A fleet works through its tasks: in port in phase 3, under way in phase 4, and at rest in phase 6."""

from typing import assert_never

from msgspec import structs

from workbench.campaign.knowledge import known_place
from workbench.campaign.week.cargo import landings, loading
from workbench.campaign.week.contact.chases import intercept
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement import friends, nearest
from workbench.campaign.week.movement.progress import Progress, TaskStage, at_rest
from workbench.campaign.week.movement.sailing import enter, reach
from workbench.campaign.week.movement.skips import OutOfReach, line_of, skip
from workbench.campaign.week.movement.stops import pass_over_pointless
from workbench.campaign.week.orders import fleet_changes
from workbench.campaign.week.orders.conditions import holds
from workbench.campaign.week.repairs import can_mend
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import tasks as t
from workbench.orders.combat import Leg
from workbench.orders.places import Place
from workbench.orders.sheet import Scuttle, Ships
from workbench.space.squares import distance, square_text, step


def work(context: WeekContext, passage: Passage, stage: TaskStage) -> Fleet | None:
    """Does what can be done at this stage. Returns a friend that must move before this fleet can go on."""
    fleet = passage.fleet
    while fleet.tasks and fleet.ships:
        task = fleet.tasks[0]
        if not _belongs(task, stage) or (fleet.grabbed and not task.while_held):
            return None
        if len(fleet.tasks) == len(fleet.programme) > 1 and task == fleet.programme[0]:
            context.moves.rounds_begun.add(passage.key)
        if stage.is_moving and passage.points and pass_over_pointless(context, fleet):
            continue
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


def read_waits(context: WeekContext, passages: list[Passage]) -> None:
    """A fleet that waits on a condition reads it before anything moves, so no order of moving decides it."""
    for passage in passages:
        fleet = passage.fleet
        while fleet.tasks and isinstance(task := fleet.tasks[0], t.WaitOn) and not passage.waits:
            if holds(context, fleet.side, task.condition, fleet):
                del fleet.tasks[0]
            else:
                passage.waits = True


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
        case t.ExploreNearest() | t.ColoniseNearest() | t.TakeNearest() | t.GarrisonNearest():
            nearest.choose_stars(context, fleet, task)
            return Progress.ONWARD
        case t.GoToNearest():
            return _becomes(fleet, t.GoTo(nearest.facility(context, fleet, task.facility)))
        case t.Colonise() | t.Take() | t.Garrison():
            return _call_at_star(context, passage, task, stage)
        case t.Move():
            return _move(context, passage, task)
        case t.Land():
            return _land(context, passage, task, stage)
        case t.Load():
            return _load(context, passage, task, stage)
        case t.Unload():
            loading.unload(context, fleet, task)
        case t.Give() | t.Join() | t.Follow() | t.Tow() | t.PayRansom():
            return friends.with_friend(context, passage, task, stage)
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
                return at_rest(passage)
            fleet_changes.scuttle(context, context.power(fleet), Scuttle(Ships(fleet.name)), line_of(fleet))
        case t.WaitFor():
            return friends.wait_for(context, passage, task)
        case t.WaitOn():
            is_over = not passage.waits and holds(context, fleet.side, task.condition, fleet)
            return Progress.DONE if is_over else Progress.LATER
        case t.Escort():
            return friends.escort(context, passage, task)
        case t.GoToFleet():
            return _go_to_fleet(context, passage, task, stage)
        case t.OnlyIf():
            fleet.tasks[:1] = (
                task.then if holds(context, fleet.side, task.condition, fleet) else task.otherwise
            )
            return Progress.ONWARD
        case t.Stop():
            del fleet.tasks[1:]
        case t.Repeat():
            has_gone_round = not passage.moved and passage.key in context.moves.rounds_begun
            if has_gone_round or passage.repeated_at == passage.points:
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


def _onward(context: WeekContext, passage: Passage, place: Place, rest: t.Task | None) -> Progress:
    return _becomes(passage.fleet, rest) if reach(context, passage, place) else Progress.LATER


def _go_to_fleet(
    context: WeekContext, passage: Passage, task: t.GoToFleet, stage: TaskStage
) -> Progress | Fleet:
    """It follows that fleet until they are in one square."""
    friend = context.power(passage.fleet).fleet(task.fleet)
    if friend and friend.at == passage.fleet.at:
        return Progress.DONE
    progress = friends.with_friend(context, passage, t.Follow(task.fleet), stage)
    return Progress.DONE if friend and friend.at == passage.fleet.at else progress


def _call_at_star(
    context: WeekContext, passage: Passage, task: landings.StarTask, stage: TaskStage
) -> Progress:
    fleet = passage.fleet
    if stage is TaskStage.AT_REST and fleet.at != task.stars[0].at:
        return Progress.LATER
    if not reach(context, passage, task.stars[0]):
        return Progress.LATER
    if why := landings.needs_none(context, fleet, task):
        is_enemys = context.world.owner(fleet.at) not in (None, fleet.side)
        text = f"lands nothing at {context.where(fleet.side, fleet.at)}: {why}."
        kind = EventKind.ORDER_FAILED if is_enemys else EventKind.LANDING
        context.report(fleet, kind, "6.2", text, line=line_of(fleet))
        if is_enemys and nearest.choose_afresh(context, fleet, task):
            return Progress.ONWARD
        return _becomes(fleet, task.rest())
    try:
        progress = _land(context, passage, task, stage)
    except Skipped as skipped:
        raise OutOfReach(skipped.rule, str(skipped)) from None
    return progress if progress is Progress.LATER else _becomes(fleet, task.rest())


def _land(
    context: WeekContext, passage: Passage, task: t.Land | landings.StarTask, stage: TaskStage
) -> Progress:
    fleet = passage.fleet
    goods = landings.consignment(context, fleet, task)
    if stage is not TaskStage.AT_REST:
        return at_rest(passage)
    return Progress.DONE if landings.land(context, fleet, goods) else Progress.LATER


def _load(context: WeekContext, passage: Passage, task: t.Load, stage: TaskStage) -> Progress:
    fleet = passage.fleet
    if passage.moved and stage is not TaskStage.AT_REST and context.world.owner(fleet.at) is not fleet.side:
        return at_rest(passage)
    if why := loading.reason_to_wait(context, fleet, task):
        if stage is not TaskStage.IN_PORT and context.week in (fleet.since, context.world.mailing_start):
            text = f"waits to load at {context.where(fleet.side, fleet.at)}: {why}."
            context.report(fleet, EventKind.CARGO, "5.2", text, line=line_of(fleet))
        return Progress.LATER
    loading.load(context, fleet, task, line_of(fleet))
    return Progress.DONE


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
