"""A fleet passes over a stop that its side knows to be pointless (rule 7.2)."""

from itertools import islice, takewhile

from workbench.campaign.knowledge import known_star
from workbench.campaign.week.cargo.landings import StarTask, needless
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.movement.nearest import chosen_by
from workbench.campaign.week.movement.skips import line_of
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.places import Place, places_words
from workbench.orders.tasks import Explore, GoTo, Land, Move, Take, Task
from workbench.rules.ships import Cargo

_EMPTY = "it has no GU aboard"
_SEEN = "another fleet has explored it"


def pass_over_pointless(context: WeekContext, fleet: Fleet) -> bool:
    """Drops such stops from the head of its tasks, and says whether there were any.

    The side is told of each once, however often a loop brings it round.
    """
    passed: dict[str, list[Place]] = {}
    line = None
    while fleet.tasks and (stop := _pointless_stop(context, fleet)):
        place, why, count, rest = stop
        line = line or line_of(fleet)
        fleet.tasks[:count] = [rest] if rest else []
        passed.setdefault(why, []).append(place)
    for why, places in passed.items():
        if new := {place.at: place for place in places if place.at not in fleet.passed}:
            fleet.passed += tuple(new)
            names, cause = places_words(tuple(new.values())), why if len(new) == 1 else _of_several(why)
            kind = EventKind.ORDER if why == _SEEN else EventKind.ORDER_FAILED
            context.report(fleet, kind, "7.2", f"passes over {names}: {cause}.", line=line)
    return bool(passed)


def _of_several(why: str) -> str:
    return why if why == _EMPTY else f"in each case, {why}"


def _pointless_stop(context: WeekContext, fleet: Fleet) -> tuple[Place, str, int, Task | None] | None:
    """The place, the reason, the number of tasks that make up the stop, and what is left of them."""
    task = fleet.tasks[0]
    if isinstance(task, StarTask):
        why = _reason(context, fleet, task)
        return (task.stars[0], why, 1, task.rest()) if why else None
    if isinstance(task, Explore) and _is_explored(context, fleet, task):
        return task.places[0], _SEEN, 1, task.rest()
    if not isinstance(task, GoTo) or task.place.at == fleet.at:
        return None
    there = list(takewhile(lambda later: later.in_place, islice(fleet.tasks, 1, None)))
    landings = [later for later in there if isinstance(later, Land) and later.cargo is not Cargo.DOCK]
    if not there or landings != there or _matters_as_a_place(fleet, fleet.tasks[len(there) + 1 :][:1]):
        return None
    is_to_take = all(landing.count is None and not landing.all_aboard for landing in landings)
    if is_to_take and task.place.at in context.world.galaxy.numbers:
        why = _reason(context, fleet, Take((task.place,)))
    else:
        why = None if fleet.goodies else _EMPTY
    return (task.place, why, 1 + len(there), None) if why else None


def _is_explored(context: WeekContext, fleet: Fleet, task: Explore) -> bool:
    """`nearest` chose its next star, and another fleet has since been there."""
    square = task.places[0].at
    return square != fleet.at and square in context.power(fleet).stars_seen and bool(chosen_by(fleet, task))


def _matters_as_a_place(fleet: Fleet, following: list[Task]) -> bool:
    """An armed fleet's last stop is its post, and the steps of a `move` count from the stop before."""
    return isinstance(following[0], Move) if following else fleet.guns > 0


def _reason(context: WeekContext, fleet: Fleet, task: StarTask) -> str | None:
    if not fleet.goodies:
        return _EMPTY
    star = context.world.galaxy.star_at(task.stars[0].at)
    if star is None or star.at == fleet.at:
        return None
    return needless(known_star(context.world, fleet.side, star), fleet.side, task)
