"""Ships leave a battle one by one (rule 9.4), and gather again when all are out (rule 8.3)."""

from collections import defaultdict

from workbench.battle.state import Battle
from workbench.campaign.power import Power
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.contact.chases import is_on_guard
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.week.movement.sailing import enter
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Join, Wait
from workbench.rules.ships import Ship
from workbench.space.squares import Direction, Square, distance, step

CLEAR_OF_BATTLE = 3
"""How far from a battle, in points, a ship that has left it waits for the rest."""


def break_away(power: Power, parent: Fleet, ships: list[Ship], *, all_flee: bool) -> Fleet:
    """The ships that leave, as a fleet. When all give way, the first to get away take the name along."""
    leaving = {ship.number for ship in ships}
    rest = [ship.number for ship in parent.ships if ship.number not in leaving]
    if not rest:
        return parent
    name = parent.fled_as or parent.name
    part = power.detach(parent, rest if all_flee else leaving, name)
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
    fighting = [part for part in parts if context.in_battle(part)]
    battles = [encounter.battle for part in fighting if (encounter := context.encounter_of(part))]
    for part in parts:
        order, passage = context.power(part).standing(part).on_meeting, context.passage(part)
        if part.tasks and order and part.programme == (order.refuge,):
            continue
        if not (_has_fought(context, part) or context.encounter_of(part) or part.grabbed):
            _draw_off(context, passage, {at for battle in battles for at in _squares_seen(battle, part)})
            passage.points = 0
        elif passage.retreat_to and fighting and is_on_guard(part):
            passage.points = distance(part.at, passage.retreat_to)
        elif passage.retreat_to and fighting and part.tasks:
            names = ", ".join(other.name for other in fighting)
            context.report(part, EventKind.MEETING, "8.3", f"is out, and will wait for {names}.")


def _squares_seen(battle: Battle, fleet: Fleet) -> set[Square]:
    seen = (c for c in battle.combatants if c.ship.side is fleet.side or fleet.side in c.contacts)
    return {chart_square(battle, combatant.at) for combatant in seen}


def _draw_off(context: WeekContext, passage: Passage, battle: set[Square]) -> None:
    """A battle drifts from board to board, and would draw in again a ship that waited beside it."""
    fleet, navigator = passage.fleet, context.navigator(passage.fleet.side)

    def gap(square: Square) -> int:
        return min((distance(square, other) for other in battle), default=CLEAR_OF_BATTLE)

    while passage.points and gap(fleet.at) < CLEAR_OF_BATTLE:
        around = (step(fleet.at, direction) for direction in Direction)
        ways = [at for at in around if distance(fleet.at, at) == 1 and navigator.open.is_open(at)]
        ahead = max((at for at in ways if at not in navigator.hazards), key=gap, default=fleet.at)
        if gap(ahead) <= gap(fleet.at):
            return
        enter(context, passage, ahead, 1)


def _gather(context: WeekContext, name: str, parts: list[Fleet]) -> None:
    """The part with the name waits for the others, or if that is lost the largest.

    They do not go back to one that lies with the enemy, where they would only have to flee again.
    """
    for part in parts:
        part.fled_as = ""
    free = [part for part in parts if part.speed and not (part.grabbed or context.in_battle(part))]
    if len(free) < 2:
        return
    first, *others = sorted(free, key=lambda part: (part.name != name, -len(part.ships), part.at))
    if _is_with_an_enemy(context, first):
        return
    weeks = max(_weeks_to_come(context, part, first) for part in others)
    if first.tasks:
        first.tasks.insert(0, Wait(max(weeks, 1)))
    for part in others:
        barred = tuple(square for square in part.barred if square != first.at)
        set_tasks(part, (Join(first.name),), None)
        part.barred = barred
    names = ", ".join(part.name for part in others)
    context.report(first, EventKind.MEETING, "8.3", f"waits to be joined by {names}, after the battle.")


def _is_with_an_enemy(context: WeekContext, part: Fleet) -> bool:
    encounter = context.encounter_of(part)
    return encounter is not None and len(encounter.sides) > 1 and not context.passage(part).retreat_to


def _weeks_to_come(context: WeekContext, part: Fleet, first: Fleet) -> int:
    """One that must first retreat has the square to go round too."""
    detour = 4 if context.passage(part).retreat_to else 0
    return -(-(distance(part.at, first.at) + detour) // part.speed)
