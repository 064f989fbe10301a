"""The desk for one turn of a campaign's battle, to embed in another panel."""

from collections.abc import Callable, Sequence

from workbench.battle.state import Ruling, TurnSetup
from workbench.intel.battles import Phase, TurnRecord
from workbench.ui.desk.desk import HEIGHT, Desk
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import TurnDraft
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer
from workbench.ui.framework.panel import Panel


class TurnState(DeskState):
    def __init__(self, draft: TurnDraft, earlier: Sequence[TurnRecord] = ()) -> None:
        super().__init__(draft.start, draft)
        self.turn = draft
        self._earlier = earlier

    @property
    def earlier(self) -> Sequence[TurnRecord]:
        return [record for record in self._earlier if record.before.viewer is self.viewer]


class TurnDesk:
    """The referee sees the turn proposed, changes plots and dice, steps through it, and accepts it.

        desk = TurnDesk(panel, setup, ruling, on_accept)
        panel.show(desk.widget)      # about 1340 pixels wide, and `height` high
        desk.open(setup, ruling)     # the next turn or battle, on the same widgets

    "Accept turn" calls `on_accept(ruling)`; playing `setup` with that ruling gives the turn that he saw.
    The desk stores nothing. To outlive a kernel restart, keep what `on_change` is given after each change,
    and pass it back as `ruling`. Both callbacks run under the panel's guard, so a Refusal shows on its
    message line. `earlier` are records of this battle's past turns, of any viewers, for the log.
    Buttons of the owner's can be added to `desk.buttons.children`.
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
        height: int = HEIGHT,
    ) -> None:
        self._on_change = on_change
        self.state = self._seat(setup, ruling, earlier)
        self.desk = Desk(panel, self.state, self._draw, height)
        controls = self.desk.controls
        self.phase = controls.switch(lambda phase: setattr(self.state, "phase", phase))
        self.back = controls.button("Back", lambda: self.state.step_phase(-1))
        self.next = controls.button("Next phase", lambda: self.state.step_phase(1))
        self.accept = panel.button("Accept turn", lambda: on_accept(self.state.turn.accepted), primary=True)
        self.buttons = look.row(self.back, self.next, self.accept)
        self.desk.arrange(self.buttons, look.row(self.phase))
        self.widget = self.desk.widget
        controls.redraw()

    def open(self, setup: TurnSetup, ruling: Ruling, earlier: Sequence[TurnRecord] = ()) -> None:
        self.desk.state = self.state = self._seat(setup, ruling, earlier)
        self.desk.controls.redraw()

    def _seat(self, setup: TurnSetup, ruling: Ruling, earlier: Sequence[TurnRecord]) -> TurnState:
        return TurnState(TurnDraft(setup, ruling, lambda: self._on_change(self.state.turn.ruling)), earlier)

    def _draw(self) -> None:
        offer(self.phase, [(phase.capitalize(), phase) for phase in Phase], self.state.phase)
        self.back.disabled = self.state.phase is Phase.PLOT
        self.next.disabled = self.state.phase is Phase.END
