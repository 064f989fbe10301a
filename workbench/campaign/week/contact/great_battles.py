"""The house rule that ends a mailing when the players meet in force (rule 8.1)."""

from collections.abc import Iterator

from workbench.battle.state import Combatant
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Encounter, World
from workbench.intel.events import EventKind
from workbench.rules.ships import SHIP_TYPES, Size
from workbench.rules.sides import PLAYERS, Side, opponent

_LEAST_FACTOR = {size: min(t.factor for t in SHIP_TYPES.values() if t.size is size) for size in Size}
"""All that an enemy can tell of a ship's factor from its size (rule 13)."""


def call_great_battles(context: WeekContext, before: World) -> None:
    """Ships that were already met in force last week end no second mailing."""
    old = {ship for encounter in _in_force(before) for ship in encounter.members}
    for encounter in _in_force(context.world):
        if old.isdisjoint(encounter.members):
            context.world.great_battle_week = context.week
            for side in PLAYERS:
                at = min(chart_square(encounter.battle, c.at) for c in _seen(encounter, opponent(side)))
                text = (
                    f"You meet the enemy in force at {context.where(side, at)}. The mailing ends with this "
                    "week, so that you can give your orders for the battle."
                )
                context.tell(side, EventKind.MEETING, "8.1", text, at=at)


def _in_force(world: World) -> list[Encounter]:
    least = world.house.great_battle
    return [e for e in world.encounters if least and all(_force(e, side) >= least for side in PLAYERS)]


def _force(encounter: Encounter, side: Side) -> int:
    return sum(_LEAST_FACTOR[combatant.ship.design.size] for combatant in _seen(encounter, side))


def _seen(encounter: Encounter, side: Side) -> Iterator[Combatant]:
    """The player's ships that the other has in sight."""
    return (c for c in encounter.battle.combatants if c.ship.side is side and opponent(side) in c.contacts)
