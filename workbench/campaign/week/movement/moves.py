"""Phase 4: battle turns, then everyone on his own orders, then those who move after the enemy."""

from contextlib import suppress

from workbench.campaign.week.contact.battles import fight
from workbench.campaign.week.contact.options import option_of, take_options
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement import chases
from workbench.campaign.week.movement.sailing import enter
from workbench.campaign.week.movement.skips import skip_tasks_in_place
from workbench.campaign.week.movement.tasks import TaskStage, work
from workbench.campaign.world import Encounter, Status
from workbench.intel.events import EventKind, Voyage
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option
from workbench.orders.tasks import GoTo, Intercept, Land
from workbench.rules.sides import PLAYERS
from workbench.space.squares import Square, distance


def move(play: WeekContext) -> None:
    _face_the_enemy(play)
    passages = [play.passage(fleet) for power in play.powers for fleet in power.in_order()]
    for passage in passages:
        passage.begun = passage.engaged or passage.fleet.grabbed
        if passage.retreat_to:
            _withdraw(play, passage, passage.retreat_to)
    interceptors = _interceptors(play, passages)
    late = {p for p in passages if p.quarry or p in interceptors or chases.is_on_guard(p.fleet)}
    for passage in passages:
        if not passage.begun and passage not in late:
            _set_out(play, passage, late)
    for passage in passages:
        if not passage.begun:
            _give_chase(play, passage, interceptors)
    play.journal.voyages = [Voyage(*p.key, tuple(p.squares)) for p in passages if p.moved]


def _face_the_enemy(play: WeekContext) -> None:
    for encounter in play.world.encounters:
        for fleet in play.fleets_in(encounter):
            _come_to_the_landing(fleet)
        if encounter.status is Status.FIGHTING:
            _keep_aloof(play, encounter)
        else:
            take_options(play, encounter)
    for encounter in play.world.encounters:
        if encounter.status is Status.FIGHTING:
            fight(play, encounter)
            aloof = [play.world.powers[side].berths[number] for side, number in encounter.aloof]
            for fleet in play.fleets_in(encounter) + aloof:
                play.passage(fleet).engaged = True
    unused = [ship for ship in play.plots if ship not in play.fought and not play.world.imagined]
    for side, number in unused:
        text = f"The plot for #{number} is skipped: the ship is in no battle this week."
        play.tell(side, EventKind.ORDER_FAILED, "9.7", text, line=play.plot_lines[side, number])


def _come_to_the_landing(fleet: Fleet) -> None:
    """A fleet in battle works through no tasks, but one that is sent to land here is already there."""
    match fleet.tasks[:2]:
        case [GoTo(place=place, via=()), Land()] if place.at == fleet.at:
            del fleet.tasks[0]


def _keep_aloof(play: WeekContext, encounter: Encounter) -> None:
    """A shadower waits out the battle for as long as its order is to shadow."""
    fleets = {ship: play.world.powers[ship[0]].berths.get(ship[1]) for ship in encounter.aloof}
    encounter.aloof = [
        ship for ship, fleet in fleets.items() if fleet and option_of(play, fleet) is Option.SHADOW
    ]


def _withdraw(play: WeekContext, passage: Passage, square: Square) -> None:
    """A retreat (rule 8.3) or a departure from a battle (rule 9.4). The square that it leaves is barred."""
    fleet = passage.fleet
    text = f"withdraws from {play.where(fleet.side, fleet.at)} to {play.where(fleet.side, square)}."
    play.report(fleet, EventKind.MEETING, "9.4" if fleet.ships[0].id in play.fought else "8.3", text)
    skip_tasks_in_place(play, fleet, Skipped("8.3", "it has withdrawn from that square"))
    if fleet.tasks:
        fleet.barred += (fleet.at,)
    fleet.course = None
    enter(play, passage, square, distance(fleet.at, square))


def _interceptors(play: WeekContext, passages: list[Passage]) -> set[Passage]:
    """The fleets out of contact whose standing option is 7, while their side has an enemy in sight."""
    alert = {side for side in PLAYERS if chases.enemies_in_sight(play, side)}
    return {
        passage
        for passage in passages
        if passage.fleet.side in alert
        and not passage.moved
        and _would_intercept(play, passage.fleet)
        and not play.encounter_of(passage.fleet)
    }


def _would_intercept(play: WeekContext, fleet: Fleet) -> bool:
    """A condition means a look at every board, so it is read only if it could lead to option 7."""
    order = fleet.standing.on_meeting or play.power(fleet).defaults.on_meeting
    is_possible = order is not None and Option.INTERCEPT in (order.option, order.otherwise)
    return is_possible and option_of(play, fleet) is Option.INTERCEPT


def _set_out(play: WeekContext, first: Passage, late: set[Passage]) -> None:
    """Whoever waits for a friend moves after it, and with the chasers if the friend is one."""
    waiting = [first]
    while waiting:
        passage = waiting[-1]
        passage.begun = True
        friend = work(play, passage, TaskStage.UNDER_WAY)
        tasks = passage.fleet.tasks
        intercepts = passage.points and tasks and isinstance(tasks[0], Intercept)
        if intercepts or (friend and play.passage(friend) in late):
            for postponed in waiting:
                postponed.begun = False
            late.update(waiting)
            return
        if friend:
            waiting.append(play.passage(friend))
        else:
            waiting.pop()


def _give_chase(play: WeekContext, first: Passage, interceptors: set[Passage]) -> None:
    waiting = [first]
    while waiting:
        waiting[-1].begun = True
        if leader := _chase(play, waiting[-1], interceptors):
            waiting.append(play.passage(leader))
        else:
            waiting.pop()


def _chase(play: WeekContext, passage: Passage, interceptors: set[Passage]) -> Fleet | None:
    """Returns a fleet that must move first."""
    if passage.quarry:
        return _follow(play, passage, passage.quarry)
    if passage in interceptors:
        with suppress(Skipped):
            enemy = chases.intercept(play, passage, None)
            return enemy if isinstance(enemy, Fleet) else None
    if chases.is_on_guard(passage.fleet):
        chases.guard(play, passage)
        return None
    return work(play, passage, TaskStage.CHASING)


def _follow(play: WeekContext, passage: Passage, quarry: Passage) -> Fleet | None:
    """A follower that stays where it is does such tasks as need no move, like any fleet that stands."""
    if not quarry.begun:
        return quarry.fleet
    chases.follow(play, passage, quarry)
    if not passage.moved:
        work(play, passage, TaskStage.UNDER_WAY)
    return None
