"""Games II, III and IV at one screen: each person plots and aims in his own view, and in secret (rule 14)."""

from collections.abc import Sequence

from workbench.battle.standalone.fight import Fight
from workbench.errors import Illegal
from workbench.intel.battles import Phase
from workbench.rules.sides import Side
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.state import Tool
from workbench.ui.desk.model.turn_draft import TurnDraft

Go = tuple[Side, Phase]
"""One person's part in a turn: his plot, or his aim after the move."""


class GameState(FightState):
    """The tactics play any side that has no person, and propose plots to those that have."""

    def __init__(self, fight: Fight, people: Sequence[Side], goes: Sequence[Go] = ()) -> None:
        self.people = tuple(people)
        self.goes = list(goes) or self._goes(self.people[0])
        """Those left in this turn. The first is under way."""
        super().__init__(fight)
        self.curtained = len(self.people) > 1 and not self.is_refereed

    @property
    def is_refereed(self) -> bool:
        """Once the game is over nothing is secret, and any turn may be fought again."""
        return self.branches[0].outcome is not None

    @property
    def may_change(self) -> bool:
        return super().may_change and (self.is_refereed or not self.in_the_past)

    @property
    def headline(self) -> str:
        if self.is_refereed or self.in_the_past:
            return super().headline
        task = "plot moves and splits" if self.phase is Phase.PLOT else "choose targets and beams"
        return f"Turn {self.turn + 1}: {self.viewer}, {task}"

    def scrub(self, turn: int) -> None:
        super().scrub(turn)
        if not self.is_refereed:
            self.viewer, phase = self.goes[0]
            self.phase = Phase.END if self.in_the_past else phase

    def done(self) -> None:
        """Ends this person's go. The curtain falls if the next is another's."""
        if self.in_the_past or self.draft is None:
            raise Illegal("Go to the newest turn first.")
        draft, side = self.draft, self.goes[0][0]
        draft.seal()
        goes = [go for go in self.goes[1:] if go[1] is Phase.PLOT or _can_aim(draft, go[0])]
        if goes:
            self.goes = goes
            self.viewer, self.phase = goes[0]
        else:
            self.fight.step(plots=dict(draft.ruling.plots))
            self.goes = self._goes(side)
            self.scrub(self.turn + 1)
        if self.is_refereed:
            self.viewer = None
        self.tool, self.unsaved = Tool.MOVE, True
        self.curtained = self.viewer not in (None, side)

    def _goes(self, first: Side) -> list[Go]:
        """Whoever has the screen keeps it for as long as he can."""
        order = sorted(self.people, key=lambda side: side is not first)
        return [*((side, Phase.PLOT) for side in order), *((side, Phase.MOVE) for side in reversed(order))]


def _can_aim(draft: TurnDraft, side: Side) -> bool:
    """Whether any of the side's ships ends its move with an enemy within reach of its guns or beams."""
    for editor in (PlotEditor(draft, ship, side, Phase.MOVE) for ship in draft.ships if ship[0] is side):
        beams = editor.board.tractor_range if editor.ship.working_beams else 0
        reach = max(editor.gun_range if editor.plot.guns else 0, beams)
        if any(
            editor.board.distance(editor.firing_spot, enemy.at) <= reach for enemy in editor.enemies()[:1]
        ):
            return True
    return False
