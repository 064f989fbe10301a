"""A fleet that is bound elsewhere does not wait for a battle that is weeks off (rule 8.3)."""

from collections.abc import Iterator

from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.world import Encounter
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Guidelines
from workbench.orders.tasks import Escort, Intercept
from workbench.rules.sides import PLAYERS
from workbench.space.square_board import FROM_ENEMIES
from workbench.space.squares import distance
from workbench.tactics.chases import SOON_IF_BUSY


def passers_by(context: WeekContext, encounter: Encounter, stayers: list[Passage]) -> Iterator[Passage]:
    """A side's fleets go round the other player all together or not at all, so that none fights alone."""
    for side in PLAYERS if set(encounter.sides) == set(PLAYERS) else ():
        own = [passage for passage in stayers if passage.fleet.side is side]
        speeds = [ship.speed for passage in own for ship in passage.fleet.ships if ship.guns]
        if not speeds or not all(_is_bound_elsewhere(context, passage.fleet) for passage in own):
            continue
        spots = [(c.ship.side is side, c.at) for c in encounter.battle.combatants]
        gap = min(distance(a, b) for ours, a in spots if ours for friend, b in spots if not friend)
        if gap - 2 * min(speeds) * SOON_IF_BUSY > FROM_ENEMIES:
            text = f"has no order to attack, and does not wait for an enemy who is {gap} off on the board."
            for passage in own:
                context.report(passage.fleet, EventKind.MEETING, "8.3", text)
                yield passage


def _is_bound_elsewhere(context: WeekContext, fleet: Fleet) -> bool:
    """It has been told nothing of meeting or fighting the enemy, and it or its ward is under way."""
    standing = context.power(fleet).standing(fleet)
    if standing.on_meeting or (standing.guidelines or Guidelines()) != Guidelines() or not fleet.speed:
        return False
    if fleet.tasks and isinstance(task := fleet.tasks[0], Escort):
        return any(
            ward.at == fleet.at and _is_under_way(ward) for ward in context.power(fleet).family(task.fleet)
        )
    return _is_under_way(fleet)


def _is_under_way(fleet: Fleet) -> bool:
    return any(
        not (task.in_place or task.may_lie_still or isinstance(task, Intercept)) for task in fleet.tasks[:1]
    )
