"""Retreating from a meeting, and leaving a battle (rules 8.3, 9.4)."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile

from workbench.campaign.knowledge import known_place
from workbench.campaign.week.contact.blockades import waits_for_yard
from workbench.campaign.week.contact.choices import has_escort, has_free_escort, threat, wards_of, would_flee
from workbench.campaign.week.contact.domains import keep_clear_of_guard
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.nearest import facility
from workbench.campaign.week.movement.sailing import enter, sail_along
from workbench.campaign.week.movement.skips import line_of, seek_shelter, skip
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.campaign.world import Encounter, World
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import OnMeeting
from workbench.orders.tasks import GoTo, GoToNearest, Land, Load, Repair, Unload, WaitFor, WaitOn, WaitUntil
from workbench.orders.wording import say
from workbench.space.routes import route_cost
from workbench.space.squares import Direction, Square, distance, step

SAME_ENEMY_WITHIN = 30
SAME_ENEMY_WEEKS = 4
"""A retreat this near to the last, in squares and in weeks, is taken to be from the same enemy."""

_YARD_WORK = (Load, Unload, Land, Repair)
_APPOINTMENTS = (WaitFor, WaitOn, WaitUntil)
_BESIDE = 6
"""A waiting fleet that has stepped back no farther than this is still at its post."""


def way_back(context: WeekContext, encounter: Encounter, passage: Passage, order: OnMeeting) -> Square | None:
    """The square that it came from, or else the open neighbour nearest its refuge or its home.

    An idle fleet that is met again steps aside, or it might back along the enemy's course week after week.
    """
    fleet, navigator = passage.fleet, context.navigator(passage.fleet.side)
    theirs = {member.came_from for (side, _), member in encounter.members.items() if side is not fleet.side}
    own = {member.came_from for member in encounter.members_of(fleet)}
    neighbours = [
        near
        for direction in Direction
        if navigator.open.can_step(fleet.at, near := step(fleet.at, direction))
        and distance(fleet.at, near) <= passage.speed
    ]
    goal, (x, y) = _refuge(context, fleet, order), fleet.at
    straight_on = {(2 * x - was[0], 2 * y - was[1]) for was in fleet.barred if was in own and not fleet.tasks}

    def preference(near: Square) -> tuple[int, ...]:
        shunned = near in fleet.barred or near in own & theirs
        return shunned, near not in own, near in navigator.hazards, near in straight_on, distance(near, goal)

    return min(neighbours, key=preference, default=None)


def _refuge(context: WeekContext, fleet: Fleet, order: OnMeeting) -> Square:
    if isinstance(order.refuge, GoTo):
        return (*order.refuge.via, order.refuge.place)[0].at
    if isinstance(order.refuge, GoToNearest):
        with suppress(Skipped):
            return facility(context, fleet, order.refuge.facility, leaving=True).at
    home = context.world.galaxy.home(fleet.side)
    return home.at if home else fleet.at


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
    encounter, had_tasks = context.encounter_of(fleet), bool(fleet.tasks)
    is_back = encounter and any(member.came_from == square for member in encounter.members_of(fleet))
    text = f"withdraws from {context.where(fleet.side, fleet.at)} to {context.where(fleet.side, square)}"
    text += ", the square that it came from." if is_back else "."
    rule = "9.4" if fleet.ships[0].id in context.fighting.ships else "8.3"
    context.report(fleet, EventKind.MEETING, rule, text)
    if not passage.was_followed:
        _count_retreat(context, fleet)
    give_up_square(context, fleet, fleet.at, Skipped("8.3", "it has withdrawn from that square"))
    fleet.course, danger = None, threat(context, fleet)
    enter(context, passage, square, distance(fleet.at, square))
    if had_tasks:
        seek_shelter(context, fleet)
    if fleet.tasks and has_escort(context, fleet) and not has_free_escort(context, fleet):
        text = 'goes on without its escort, which is in battle. Under "on meeting stand" it would stay by it.'
        context.report(fleet, EventKind.CAUTION, "8.3", text)
    keep_clear_of_guard(context, fleet, passage.squares[0])
    if encounter and danger and not (fleet.guns or fleet.way_in or has_escort(context, fleet)):
        _take_cover(context, passage, encounter, danger)


def _take_cover(context: WeekContext, passage: Passage, enemy: Encounter, danger: int) -> None:
    """If it is followed it must surrender, unless it ends the week with an armed friend (rule 8.4).

    It does not turn aside to lead the enemy to its home.
    """
    fleet, home = passage.fleet, context.world.galaxy.home(passage.fleet.side)
    guns: Counter[Square] = Counter()
    for friend in context.power(fleet).fleets.values():
        is_idle = not (friend.tasks or friend.grabbed or _is_in_contact(context, friend))
        if is_idle and friend.guns and not would_flee(context, friend, enemy):
            guns[friend.at] += friend.guns
    posts = (at for at in guns if guns[at] >= danger and (at == fleet.at or not home or at != home.at))
    for post in sorted(posts, key=lambda at: (distance(fleet.at, at), at)):
        if distance(fleet.at, post) > passage.points or post in fleet.barred:
            continue
        route = context.navigator(fleet.side).route(fleet, post)
        if route is not None and route_cost(fleet.at, route) <= passage.points:
            text = f"takes cover for the week with your warships at {context.where(fleet.side, post)}."
            context.report(fleet, EventKind.MEETING, "8.3", text)
            sail_along(context, passage, route)
            passage.points = 0
            return


def give_up_square(context: WeekContext, fleet: Fleet, square: Square, cause: Skipped) -> None:
    """Bars the square, and skips what was to be done there. Work at its own yard is only put off.

    It goes on waiting for a fleet, a week or a condition, or it would set out on its next task too soon.
    """
    world, place = context.world, known_place(context.world, fleet.side, square)
    here = takewhile(lambda task: task.in_place, fleet.tasks)
    if is_own_yard(world, fleet.side, square) and any(isinstance(task, _YARD_WORK) for task in here):
        fleet.tasks.insert(0, GoTo(place))
    waits = []
    while fleet.tasks and fleet.tasks[0].in_place:
        if isinstance(fleet.tasks[0], _APPOINTMENTS):
            waits.append(fleet.tasks.pop(0))
        else:
            skip(context, fleet, cause)
    fleet.tasks[:0] = waits
    fleet.barred = (*(other for other in fleet.barred if other != square), square)
    if waits_for_yard(world, fleet, square):
        text = f"will go back to {place.label} when the enemy has left it."
        context.report(fleet, EventKind.MEETING, "8.3", text)


def lift_bars(context: WeekContext) -> None:
    """Once a retreat is over, an idle fleet is barred from nothing, and none from a yard that is clear.

    An escort that is with its ward goes where that goes. A fleet that was driven from the square where it was
    waiting goes back once a friend finds it clear.
    """
    world = context.world
    for fleet in (fleet for power in context.powers for fleet in power.fleets.values() if fleet.barred):
        if context.passage(fleet).retreat_to or context.in_battle(fleet):
            continue
        is_free = not fleet.tasks or any(ward.at == fleet.at for ward in wards_of(context, fleet))
        if is_free and not context.encounter_of(fleet):
            fleet.barred = ()
        if post := next((at for at in fleet.barred if _can_wait_there_again(context, fleet, at)), None):
            fleet.tasks.insert(0, GoTo(known_place(world, fleet.side, post)))
        fleet.barred = tuple(at for at in fleet.barred if at != post and not _is_clear_yard(world, fleet, at))


def _can_wait_there_again(context: WeekContext, fleet: Fleet, square: Square) -> bool:
    is_waiting = bool(fleet.tasks) and isinstance(fleet.tasks[0], _APPOINTMENTS)
    if not is_waiting or distance(fleet.at, square) > _BESIDE:
        return False
    friends = (friend for friend in context.power(fleet).fleets.values() if friend.at == square)
    is_seen_clear = any(not _is_in_contact(context, friend) for friend in friends)
    return is_seen_clear or _is_clear_yard(context.world, fleet, square)


def _is_in_contact(context: WeekContext, fleet: Fleet) -> bool:
    return bool(context.encounter_of(fleet)) or any(ship.id in context.fighting.ships for ship in fleet.ships)


def _is_clear_yard(world: World, fleet: Fleet, square: Square) -> bool:
    enemies = (
        f for side, power in world.powers.items() if side is not fleet.side for f in power.fleets.values()
    )
    return is_own_yard(world, fleet.side, square) and not any(enemy.at == square for enemy in enemies)


def _count_retreat(context: WeekContext, fleet: Fleet) -> None:
    """Turned back twice, it gives up the place that it is making for; a third time, all of its tasks."""
    if not fleet.tasks or any(
        context.passage(ward).squares[0] == fleet.at for ward in wards_of(context, fleet)
    ):
        return
    is_near = bool(fleet.barred) and distance(fleet.at, fleet.barred[-1]) <= SAME_ENEMY_WITHIN
    is_soon = bool(fleet.turned_back) and context.week - fleet.turned_back[-1] <= SAME_ENEMY_WEEKS
    fleet.turned_back = (*(fleet.turned_back if is_near and is_soon else ()), context.week)
    goal = fleet.course.end if fleet.course and fleet.course.start == fleet.at else None
    if len(fleet.turned_back) >= 3:
        text = "has been turned back three times running, so it drops its tasks."
        context.report(fleet, EventKind.ORDER_FAILED, "8.3", text, line=line_of(fleet))
        fleet.tasks, fleet.turned_back = [], ()
    elif len(fleet.turned_back) == 2 and goal and not is_own_yard(context.world, fleet.side, goal):
        text = f"has been turned back twice running, so it gives up {context.where(fleet.side, goal)}."
        context.report(fleet, EventKind.MEETING, "8.3", text)
        fleet.barred += (goal,)
