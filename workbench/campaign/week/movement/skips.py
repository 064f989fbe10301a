"""A task that cannot be done is skipped, and the report says why."""

from msgspec import structs

from workbench.campaign.week.contact.choices import has_escort
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import tasks as t
from workbench.orders.tasks.travel import Facility
from workbench.orders.wording import say
from workbench.rules.ships import Kind


class OutOfReach(Skipped):
    """The fault lies with one place, so the others on the task's list still stand."""


def skip(context: WeekContext, fleet: Fleet, skipped: Skipped) -> None:
    """Drops the first task or, of a list of places, the first place. What was to be done there goes too."""
    task, line = fleet.tasks[0], line_of(fleet)
    task, rest = _first_place(task) if isinstance(skipped, OutOfReach) else (task, None)
    fleet.tasks[:1] = [rest] if rest else []
    context.report(fleet, EventKind.ORDER_FAILED, skipped.rule, f'skips "{say(task)}": {skipped}.', line=line)
    if task.journey:
        skip_tasks_in_place(context, fleet, Skipped(skipped.rule, "it did not get there"))
    if isinstance(skipped, OutOfReach) and skipped.rule == "8.3":
        seek_shelter(context, fleet)


def skip_tasks_in_place(context: WeekContext, fleet: Fleet, skipped: Skipped) -> None:
    while fleet.tasks and fleet.tasks[0].in_place:
        skip(context, fleet, skipped)


def seek_shelter(context: WeekContext, fleet: Fleet) -> None:
    """Merchants by themselves, whose last task the enemy has cost them, do not stay beside him (rule 8.3)."""
    if fleet.tasks or fleet.guns or not any(ship.design.kind is Kind.MERCHANT for ship in fleet.ships):
        return
    world = context.world
    yards = [at for at in world.holdings if is_own_yard(world, fleet.side, at) and at not in fleet.barred]
    if yards and fleet.at not in yards and not has_escort(context, fleet):
        fleet.tasks, fleet.lines = [t.GoToNearest(Facility.YARD)], ()
        context.report(fleet, EventKind.MEETING, "8.3", "has no task left, and makes for the nearest yard.")


def line_of(fleet: Fleet) -> int | None:
    """The line of this mailing's orders that gave the fleet its present task."""
    return fleet.lines[-len(fleet.tasks)] if len(fleet.lines) >= len(fleet.tasks) > 0 else None


def _first_place(task: t.Task) -> tuple[t.Task, t.Task | None]:
    """The task for its first place alone, and for the others if there are any."""
    if isinstance(task, t.GoTo) and task.via:
        return t.GoTo(task.via[0]), structs.replace(task, via=task.via[1:])
    if isinstance(task, t.ListTask) and task.stops[1:]:
        return task.with_stops(task.stops[:1]), task.rest()
    return task, None
