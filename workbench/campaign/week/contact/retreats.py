"""Retreating from a meeting, and leaving a battle (rules 8.3, 9.4)."""

from itertools import takewhile

from workbench.campaign.knowledge import known_place
from workbench.campaign.week.contact.blockades import waits_for_yard
from workbench.campaign.week.contact.domains import keep_clear_of_guard
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.sailing import enter
from workbench.campaign.week.movement.skips import line_of, skip_tasks_in_place
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.campaign.world import Encounter, World
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import OnMeeting
from workbench.orders.tasks import GoTo, Land, Load, Repair, Unload
from workbench.orders.wording import say
from workbench.space.squares import Direction, Square, distance, step

SAME_ENEMY_WITHIN = 30
SAME_ENEMY_WEEKS = 4
"""A retreat this near to the last, in squares and in weeks, is taken to be from the same enemy."""

_YARD_WORK = (Load, Unload, Land, Repair)


def way_back(context: WeekContext, encounter: Encounter, passage: Passage) -> Square | None:
    """The square that it came from, or else the open neighbour nearest its home that it has not fled from."""
    fleet, navigator = passage.fleet, context.navigator(passage.fleet.side)
    theirs = {member.came_from for (side, _), member in encounter.members.items() if side is not fleet.side}
    own = {member.came_from for member in encounter.members_of(fleet)}
    neighbours = [
        near
        for direction in Direction
        if navigator.open.can_step(fleet.at, near := step(fleet.at, direction))
        and distance(fleet.at, near) <= passage.speed
    ]
    home = context.world.galaxy.home(fleet.side)
    goal = home.at if home else fleet.at

    def preference(near: Square) -> tuple[int, ...]:
        shunned = near in fleet.barred or near in own & theirs
        return shunned, near not in own, near in navigator.hazards, distance(near, goal)

    return min(neighbours, key=preference, default=None)


def run_for_refuge(context: WeekContext, fleet: Fleet, order: OnMeeting) -> None:
    """`retreat to PLACE` takes the place of its tasks, unless it is already on its way."""
    if order.refuge and not (fleet.tasks and fleet.programme == (order.refuge,)):
        barred = fleet.barred
        set_tasks(fleet, (order.refuge,), None)
        fleet.barred = barred
        context.report(fleet, EventKind.MEETING, "8.3", f'drops its tasks to retreat: "{say(order.refuge)}".')


def withdraw(context: WeekContext, passage: Passage, square: Square) -> None:
    """A retreat (rule 8.3) or a departure from a battle (rule 9.4). The square that it leaves is barred."""
    fleet = passage.fleet
    text = f"withdraws from {context.where(fleet.side, fleet.at)} to {context.where(fleet.side, square)}."
    rule = "9.4" if fleet.ships[0].id in context.fighting.ships else "8.3"
    context.report(fleet, EventKind.MEETING, rule, text)
    if not passage.was_followed:
        _count_retreat(context, fleet)
    give_up_square(context, fleet, fleet.at, Skipped("8.3", "it has withdrawn from that square"))
    fleet.course = None
    enter(context, passage, square, distance(fleet.at, square))
    keep_clear_of_guard(context, fleet, passage.squares[0])


def give_up_square(context: WeekContext, fleet: Fleet, square: Square, cause: Skipped) -> None:
    """Bars the square, and skips what was to be done there. Work at its own yard is only put off."""
    world, place = context.world, known_place(context.world, fleet.side, square)
    here = takewhile(lambda task: task.in_place, fleet.tasks)
    if is_own_yard(world, fleet.side, square) and any(isinstance(task, _YARD_WORK) for task in here):
        fleet.tasks.insert(0, GoTo(place))
    skip_tasks_in_place(context, fleet, cause)
    fleet.barred = (*(other for other in fleet.barred if other != square), square)
    if waits_for_yard(world, fleet, square):
        text = f"will go back to {place.label} when the enemy has left it."
        context.report(fleet, EventKind.MEETING, "8.3", text)


def lift_bars(context: WeekContext) -> None:
    """Once a retreat is over, an idle fleet is barred from nothing, and none from a yard that is clear."""
    world = context.world
    for fleet in (fleet for power in context.powers for fleet in power.fleets.values() if fleet.barred):
        if context.passage(fleet).retreat_to or context.in_battle(fleet):
            continue
        is_idle = not fleet.tasks and not context.encounter_of(fleet)
        fleet.barred = (
            () if is_idle else tuple(at for at in fleet.barred if not _is_clear_yard(world, fleet, at))
        )


def _is_clear_yard(world: World, fleet: Fleet, square: Square) -> bool:
    enemies = (
        f for side, power in world.powers.items() if side is not fleet.side for f in power.fleets.values()
    )
    return is_own_yard(world, fleet.side, square) and not any(enemy.at == square for enemy in enemies)


def _count_retreat(context: WeekContext, fleet: Fleet) -> None:
    """Turned back twice, it gives up the place that it is making for; a third time, all of its tasks."""
    if not fleet.tasks:
        return
    is_near = bool(fleet.barred) and distance(fleet.at, fleet.barred[-1]) <= SAME_ENEMY_WITHIN
    is_soon = bool(fleet.turned_back) and context.week - fleet.turned_back[-1] <= SAME_ENEMY_WEEKS
    fleet.turned_back = (*(fleet.turned_back if is_near and is_soon else ()), context.week)
    goal = fleet.course.end if fleet.course and fleet.course.start == fleet.at else None
    if len(fleet.turned_back) >= 3:
        text = "has been turned back three times running, so it drops its tasks and waits for orders."
        context.report(fleet, EventKind.ORDER_FAILED, "8.3", text, line=line_of(fleet))
        fleet.tasks, fleet.turned_back = [], ()
    elif len(fleet.turned_back) == 2 and goal and not is_own_yard(context.world, fleet.side, goal):
        text = f"has been turned back twice running, so it gives up {context.where(fleet.side, goal)}."
        context.report(fleet, EventKind.MEETING, "8.3", text)
        fleet.barred += (goal,)
