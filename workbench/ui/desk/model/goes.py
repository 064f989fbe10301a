"""The order in which people at one screen plot and aim a turn (rules 9.1, 14)."""

from collections.abc import Sequence

from workbench.intel.battles import Phase
from workbench.rules.sides import Side
from workbench.ui.desk.model.abilities import can_fire, can_hold
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.turn_draft import TurnDraft

Go = tuple[Side, Phase]
"""One person's part in a turn: his plot, his aim after the move, or his look at how it ended."""

_TASKS = {Phase.PLOT: "plot moves and splits", Phase.MOVE: "choose targets and beams"}


def goes_of_a_turn(people: Sequence[Side], first: Side) -> list[Go]:
    """Whoever has the screen keeps it for as long as he can."""
    order = sorted(people, key=lambda side: side is not first)
    return [*((side, Phase.PLOT) for side in order), *((side, Phase.MOVE) for side in reversed(order))]


def goes_left(goes: Sequence[Go], draft: TurnDraft) -> list[Go]:
    """Once all have plotted, a side with no enemy in reach has nothing to aim."""
    if any(phase is Phase.PLOT for _, phase in goes):
        return list(goes)
    return [(side, phase) for side, phase in goes if phase is not Phase.MOVE or _can_aim(draft, side)]


def go_headline(turn: int, go: Go) -> str:
    return f"Turn {turn}: {go[0]}, {_TASKS.get(go[1], 'this is how it ended')}"


def _can_aim(draft: TurnDraft, side: Side) -> bool:
    editors = (PlotEditor(draft, ship, side, Phase.MOVE) for ship in draft.ships if ship[0] is side)
    return any(can_fire(editor) or can_hold(editor) for editor in editors)
