"""The faults that show only over several weeks: a stuck fleet, and a battle that does not end."""

from collections.abc import Iterator

from workbench.battle.turn.ending import MOST_TURNS
from workbench.campaign.week.contact.blockades import waits_for_yard
from workbench.campaign.week.contact.boards import squares_of
from workbench.campaign.world import Status, World
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Load
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.squares import distance

STUCK_AFTER = 12
"""Weeks. It is longer than a mailing, so that the fleet's owner has had his chance."""
ENDLESS_AFTER = MOST_TURNS + 1
"""Weeks running in battle, for one ship, however often the battle was begun again."""


class Watch:
    def __init__(self) -> None:
        self._unchanged: dict[tuple[Side, str], tuple[object, int]] = {}
        self._in_battle: dict[ShipId, int] = {}
        self.longest_battle = 0

    def faults(self, world: World) -> list[str]:
        """To be called after each week. Each fault is told once."""
        fighting = [ship for e in world.encounters if e.status is Status.FIGHTING for ship in e.members]
        self._in_battle = {ship: self._in_battle.get(ship, 0) + 1 for ship in fighting}
        self.longest_battle = max([self.longest_battle, *self._in_battle.values()])
        endless = [
            f"{side}'s #{number} has been in battle for {weeks} weeks running"
            for (side, number), weeks in self._in_battle.items()
            if weeks == ENDLESS_AFTER
        ]
        return [*endless[:1], *self._stuck(world)]

    def _stuck(self, world: World) -> Iterator[str]:
        earlier, self._unchanged = self._unchanged, {}
        for fleet in (fleet for power in world.powers.values() for fleet in power.fleets.values()):
            if self._should_get_on(world, fleet):
                key, state = (fleet.side, fleet.name), (fleet.at, tuple(fleet.tasks), tuple(fleet.ships))
                was, weeks = earlier.get(key, (None, 0))
                self._unchanged[key] = state, (weeks := weeks + 1 if was == state else 0)
                if weeks == STUCK_AFTER:
                    yield f"{fleet.side}'s {fleet.name} has been stuck at {fleet.at} for {weeks} weeks"

    def _should_get_on(self, world: World, fleet: Fleet) -> bool:
        """It need not if it is in battle, held with no GU, told to lie still, or waits by a rule."""
        if not fleet.tasks or any(ship.id in self._in_battle for ship in fleet.ships):
            return False
        if any(waits_for_yard(world, fleet, square) for square in fleet.barred):
            return False
        if fleet.fled_as or isinstance(fleet.tasks[0], Load) or _is_beside_a_battle(world, fleet):
            return False
        return not fleet.tasks[0].may_lie_still and not (fleet.grabbed and not fleet.goodies)


def _is_beside_a_battle(world: World, fleet: Fleet) -> bool:
    battles = (e.battle for e in world.encounters if e.status is Status.FIGHTING and fleet.side in e.sides)
    return any(distance(fleet.at, square) <= 2 for battle in battles for square in squares_of(battle))
