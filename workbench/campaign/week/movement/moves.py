"""Phase 4: battle turns, then everyone on his own orders, then those who move after the enemy."""

from contextlib import suppress

from workbench.campaign.week.contact import chases
from workbench.campaign.week.contact.choices import option_of
from workbench.campaign.week.contact.facing import face_the_enemy
from workbench.campaign.week.contact.retreats import withdraw
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.friends import keep_pace
from workbench.campaign.week.movement.progress import TaskStage
from workbench.campaign.week.movement.tasks import read_waits, work
from workbench.intel.events import Voyage
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option
from workbench.orders.tasks import Intercept
from workbench.rules.sides import PLAYERS


def move(context: WeekContext) -> None:
    face_the_enemy(context)
    passages = [context.passage(fleet) for power in context.powers for fleet in power.in_order()]
    read_waits(context, passages)
    keep_pace(context, passages)
    for passage in passages:
        passage.begun = passage.engaged or passage.fleet.grabbed
        if passage.retreat_to:
            withdraw(context, passage, passage.retreat_to)
    interceptors = _interceptors(context, passages)
    late = {p for p in passages if p.quarry or p in interceptors or chases.is_on_guard(p.fleet)}
    for passage in passages:
        if not passage.begun and passage not in late:
            _set_out(context, passage, late)
    for passage in passages:
        if not passage.begun:
            _give_chase(context, passage, interceptors)
    context.journal.voyages = [Voyage(*p.key, tuple(p.squares)) for p in passages if p.moved]


def _interceptors(context: WeekContext, passages: list[Passage]) -> set[Passage]:
    """The fleets out of contact whose standing option is 7, while their side has an enemy in sight."""
    alert = {side for side in PLAYERS if chases.enemies_in_sight(context, side)}
    return {
        passage
        for passage in passages
        if passage.fleet.side in alert
        and not passage.moved
        and _would_intercept(context, passage.fleet)
        and not context.encounter_of(passage.fleet)
    }


def _would_intercept(context: WeekContext, fleet: Fleet) -> bool:
    """A condition means a look at every board, so it is read only if it could lead to option 7."""
    order = fleet.standing.on_meeting or context.power(fleet).defaults.on_meeting
    is_possible = order is not None and Option.INTERCEPT in (order.option, order.otherwise)
    return is_possible and option_of(context, fleet) is Option.INTERCEPT


def _set_out(context: WeekContext, first: Passage, late: set[Passage]) -> None:
    """Whoever waits for a friend moves after it, and with the chasers if the friend is one."""
    waiting = [first]
    while waiting:
        passage = waiting[-1]
        passage.begun = True
        friend = work(context, passage, TaskStage.UNDER_WAY)
        tasks = passage.fleet.tasks
        intercepts = passage.points and tasks and isinstance(tasks[0], Intercept)
        if intercepts or (friend and context.passage(friend) in late):
            for postponed in waiting:
                postponed.begun = False
            late.update(waiting)
            return
        if friend:
            waiting.append(context.passage(friend))
        else:
            waiting.pop()


def _give_chase(context: WeekContext, first: Passage, interceptors: set[Passage]) -> None:
    waiting = [first]
    while waiting:
        waiting[-1].begun = True
        if leader := _chase(context, waiting[-1], interceptors):
            waiting.append(context.passage(leader))
        else:
            waiting.pop()


def _chase(context: WeekContext, passage: Passage, interceptors: set[Passage]) -> Fleet | None:
    """Returns a fleet that must move first."""
    if passage.quarry:
        return _follow(context, passage, passage.quarry)
    if passage in interceptors:
        with suppress(Skipped):
            enemy = chases.intercept(context, passage, None)
            return enemy if isinstance(enemy, Fleet) else None
    if chases.is_on_guard(passage.fleet):
        chases.guard(context, passage)
        return None
    return work(context, passage, TaskStage.CHASING)


def _follow(context: WeekContext, passage: Passage, quarry: Passage) -> Fleet | None:
    """A follower that stays where it is does such tasks as need no move, like any fleet that stands."""
    if not quarry.begun:
        return quarry.fleet
    chases.follow(context, passage, quarry)
    if not passage.moved:
        work(context, passage, TaskStage.UNDER_WAY)
    return None
