"""Retreating from a meeting, and leaving a battle (rules 8.3, 9.4)."""

from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.sailing import enter
from workbench.campaign.week.movement.skips import skip_tasks_in_place
from workbench.campaign.world import Encounter
from workbench.intel.events import EventKind
from workbench.space.squares import Direction, Square, distance, step


def way_back(context: WeekContext, encounter: Encounter, passage: Passage) -> Square | None:
    """The square that it came from, or else the open neighbour nearest its home."""
    fleet, navigator = passage.fleet, context.navigator(passage.fleet.side)
    theirs = {member.came_from for (side, _), member in encounter.members.items() if side is not fleet.side}
    own = {member.came_from for ship in fleet.ships if (member := encounter.members.get(ship.id))}
    neighbours = [
        near
        for direction in Direction
        if navigator.open.can_step(fleet.at, near := step(fleet.at, direction))
        and distance(fleet.at, near) <= passage.speed
    ]
    home = context.world.galaxy.home(fleet.side)
    goal = home.at if home else fleet.at

    def preference(near: Square) -> tuple[bool, bool, bool, int]:
        return near in own & theirs, near not in own, near in navigator.hazards, distance(near, goal)

    return min(neighbours, key=preference, default=None)


def withdraw(context: WeekContext, passage: Passage, square: Square) -> None:
    """A retreat (rule 8.3) or a departure from a battle (rule 9.4). The square that it leaves is barred."""
    fleet = passage.fleet
    text = f"withdraws from {context.where(fleet.side, fleet.at)} to {context.where(fleet.side, square)}."
    context.report(
        fleet, EventKind.MEETING, "9.4" if fleet.ships[0].id in context.fighting.ships else "8.3", text
    )
    skip_tasks_in_place(context, fleet, Skipped("8.3", "it has withdrawn from that square"))
    if fleet.tasks:
        fleet.barred += (fleet.at,)
    fleet.course = None
    enter(context, passage, square, distance(fleet.at, square))
