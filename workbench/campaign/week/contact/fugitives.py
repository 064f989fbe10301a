"""Ships leave a battle one by one (rule 9.4), and gather again when all are out (rule 8.3)."""

from collections import defaultdict

from workbench.campaign.power import Power
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Join, Wait
from workbench.rules.ships import Ship
from workbench.rules.sides import PLAYERS
from workbench.space.squares import distance


def break_away(power: Power, parent: Fleet, ships: list[Ship], *, all_flee: bool) -> Fleet:
    """The ships that leave, as a fleet. When all are fleeing, the first to get away take the name along."""
    leaving = {ship.number for ship in ships}
    rest = [ship.number for ship in parent.ships if ship.number not in leaving]
    if not rest:
        return parent
    name = parent.fled_as or parent.name
    part = power.detach(parent, rest if all_flee else leaving, name)
    if parent.side in PLAYERS:
        part.fled_as = parent.fled_as = name
    return parent if all_flee else part


def gather_fugitives(context: WeekContext) -> None:
    """A part that has had new tasks is left to them."""
    for power in context.powers:
        groups: dict[str, list[Fleet]] = defaultdict(list)
        for fleet in (fleet for fleet in power.in_order() if fleet.fled_as):
            if (fleet.side, fleet.name.casefold()) in context.given.tasked and not _has_fought(
                context, fleet
            ):
                fleet.fled_as = ""
            else:
                groups[fleet.fled_as].append(fleet)
        for name, parts in groups.items():
            if any(_has_fought(context, part) for part in parts):
                _hold_back(context, parts)
            else:
                _gather(context, name, parts)


def _has_fought(context: WeekContext, fleet: Fleet) -> bool:
    return any(ship.id in context.fighting.ships for ship in fleet.ships)


def _hold_back(context: WeekContext, parts: list[Fleet]) -> None:
    """Those that are out do not go on by themselves, unless to a refuge."""
    fighting = ", ".join(part.name for part in parts if context.in_battle(part))
    for part in parts:
        order = context.power(part).standing(part).on_meeting
        if not part.tasks or (order and part.programme == (order.refuge,)):
            continue
        passage = context.passage(part)
        if not _has_fought(context, part) and not context.encounter_of(part):
            passage.points = 0
        elif passage.retreat_to and fighting:
            context.report(part, EventKind.MEETING, "8.3", f"is out, and will wait for {fighting}.")


def _gather(context: WeekContext, name: str, parts: list[Fleet]) -> None:
    """The part with the name waits for the others, or if that is lost the largest."""
    for part in parts:
        part.fled_as = ""
    free = [part for part in parts if part.speed and not (part.grabbed or context.in_battle(part))]
    if len(free) < 2:
        return
    first, *others = sorted(free, key=lambda part: (part.name != name, -len(part.ships), part.at))
    weeks = max(_weeks_to_come(context, part, first) for part in others)
    if first.tasks:
        first.tasks.insert(0, Wait(max(weeks, 1)))
    for part in others:
        barred = tuple(square for square in part.barred if square != first.at)
        set_tasks(part, (Join(first.name),), None)
        part.barred = barred
    names = ", ".join(part.name for part in others)
    context.report(first, EventKind.MEETING, "8.3", f"waits to be joined by {names}, after the battle.")


def _weeks_to_come(context: WeekContext, part: Fleet, first: Fleet) -> int:
    """One that must first retreat has the square to go round too."""
    detour = 4 if context.passage(part).retreat_to else 0
    return -(-(distance(part.at, first.at) + detour) // part.speed)
