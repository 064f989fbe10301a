"""`skip Rana`: places are struck from the tasks that a fleet has, and the rest stands."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from workbench.campaign.week.context import Skipped, WeekContext
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import limits
from workbench.orders.areas import Outside, Within
from workbench.orders.conditions import Not
from workbench.orders.places import Place, places_words
from workbench.orders.sheet import ToShips
from workbench.orders.tasks import GoHome, GoTo, ListTask, NearestTask, OnlyIf, Task

_ONLY_ONCE = ". The new tasks are done only once: to change a loop, give the whole of it again"


def skip_stops(context: WeekContext, fleets: list[Fleet], order: ToShips, line: int | None) -> None:
    found, places = False, order.skip
    for fleet in {fleet.name: fleet for fleet in fleets}.values():
        home = context.world.galaxy.home(fleet.side)
        gone = [GoHome()] if home and any(place.at == home.at for place in places) else []
        tasks, programme = (
            [GoTo(places[0]) if task in gone else task for task in some]
            for some in (fleet.tasks, fleet.programme)
        )
        tasks, programme = list(_without(tasks, places)), list(_without(programme, places))
        if (tasks, tuple(programme)) != (fleet.tasks, fleet.programme):
            found, fleet.tasks, fleet.programme = True, tasks, tuple(programme)
            fleet.lines = fleet.lines[len(fleet.lines) - len(programme) :]
            kind, text = EventKind.ORDER, f"leaves out {places_words(places)}"
            if any(task.loops for task in programme):
                kind, text = EventKind.CAUTION, f"{text} on every round, until it gets new tasks"
                text += _ONLY_ONCE * order.carry_on
            context.report(fleet, kind, "12", f"{text}.", line=line)
    if not found:
        raise Skipped("12", "that is not among the tasks")


def _without(tasks: Sequence[Task], places: tuple[Place, ...]) -> Iterator[Task]:
    """What was to be done at such a place goes with it, and `nearest` no longer chooses it."""
    squares, is_there = {place.at for place in places}, False
    for task in tasks:
        if is_there and task.in_place:
            continue
        is_there = isinstance(task, GoTo) and task.place.at in squares
        match task:
            case GoTo() if not is_there:
                yield GoTo(task.place, tuple(place for place in task.via if place.at not in squares))
            case ListTask() if stops := tuple(place for place in task.stops if place.at not in squares):
                yield task.with_stops(stops)
            case GoTo() | ListTask():
                pass
            case NearestTask():
                areas = dict.fromkeys((*task.areas, *(Outside(Within(0, place)) for place in places)))
                yield structs.replace(task, areas=tuple(areas)[: limits.DEPTH])
            case OnlyIf() if then := tuple(_without(task.then, places)):
                yield OnlyIf(task.condition, then, tuple(_without(task.otherwise, places)))
            case OnlyIf():
                if otherwise := tuple(_without(task.otherwise, places)):
                    yield OnlyIf(Not(task.condition), otherwise)
            case _:
                yield task
