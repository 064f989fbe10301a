"""The desk for one turn of a campaign's battle, to embed in another panel."""

from collections.abc import Callable, Sequence

from workbench.battle.state import Ruling, TurnSetup
from workbench.intel.battles import Phase, TurnRecord
from workbench.ui.desk.desk import Desk
from workbench.ui.desk.model.turn_draft import TurnDraft
from workbench.ui.desk.model.turn_state import TurnState
from workbench.ui.framework.controls import Controls, shown
from workbench.ui.framework.panel import Panel


class TurnDesk(Desk):
    """The referee sees the turn proposed, changes plots and dice, steps through it, and accepts it.

        desk = TurnDesk(panel, setup, ruling, on_accept)
        panel.show(desk.widget)      # it takes the room that is left
        desk.open(setup, ruling)     # the next turn or battle, on the same widgets

    "Accept turn" calls `on_accept(ruling)`; playing `setup` with that ruling gives the turn that he saw.
    The desk stores nothing. To outlive a kernel restart, keep what `on_change` is given after each change,
    and pass it back as `ruling`. Both callbacks run under the panel's guard, so a Refusal shows on its
    message line. `earlier` are records of this battle's past turns, of any viewers, for the log.
    With `on_hand_over`, a "Face to face" button calls it.
    """

    def __init__(
        self,
        panel: Panel,
        setup: TurnSetup,
        ruling: Ruling,
        on_accept: Callable[[Ruling], object],
        *,
        on_change: Callable[[Ruling], object] = lambda ruling: None,
        earlier: Sequence[TurnRecord] = (),
        on_hand_over: Callable[[], object] | None = None,
    ) -> None:
        self._on_change = on_change
        self.state = self._turn(setup, ruling, earlier)
        super().__init__(c := Controls(panel, self.draw), lambda: self.state)
        self.accept = panel.button("Accept turn", lambda: on_accept(self.state.turn.accepted), primary=True)
        self.next = c.button(
            "Next phase", lambda: self.state.step_phase(1), "Plot, move, gunfire, beams, end"
        )
        self.back = c.button("Back", lambda: self.state.step_phase(-1), "One phase back")
        tip = "Two people fight this battle at this screen, each in his own side's view"
        self.hand_over = panel.button("Face to face", on_hand_over or (lambda: None), tip=tip)
        shown(self.hand_over, on_hand_over)
        self.arrange([self.accept, self.next, self.back], [self.hand_over])
        c.redraw()

    def open(self, setup: TurnSetup, ruling: Ruling, earlier: Sequence[TurnRecord] = ()) -> None:
        self.state = self._turn(setup, ruling, earlier)
        self.card.typed.value = self.dice.typed.value = ""
        self.controls.redraw()

    def draw(self) -> None:
        super().draw()
        self.back.disabled = self.state.phase is Phase.PLOT
        self.next.disabled = self.state.phase is Phase.END

    def _turn(self, setup: TurnSetup, ruling: Ruling, earlier: Sequence[TurnRecord]) -> TurnState:
        return TurnState(TurnDraft(setup, ruling, lambda: self._on_change(self.state.turn.ruling)), earlier)
