"""The rows that step through a fight: by phase, by turn, to the end, back again, and by branch."""

from collections.abc import Callable

import ipywidgets

from workbench.intel.battles import Phase
from workbench.rules.counting import counted
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown


class Timeline:
    def __init__(self, controls: Controls, state: Callable[[], FightState]) -> None:
        self._state, self._panel = state, controls.panel
        c = controls
        self.back = c.button("Back", lambda: state().last_phase(), "One phase back")
        self.forward = [
            c.button("Next phase", lambda: state().next_phase()),
            c.button("Next turn", lambda: state().next_turn(), "Fight the turn as it stands", primary=True),
            c.button("Play on", self._play_on, "Let the tactics fight to the end"),
        ]
        self.phase = c.switch(lambda phase: setattr(state(), "phase", phase))
        self.done = c.button("Done", self._done, "Your ships do as is shown", primary=True)
        slider = ipywidgets.IntSlider(description="Turns fought", continuous_update=False)
        slider.layout = {"flex": "1 1 0", "width": "auto"}
        self.slider = c.watch(slider, lambda turn: state().scrub(turn))
        self.start = c.button("Branch", self._branch, "Go on from this turn, and keep the old course too")
        self.branch = c.menu("Branch", lambda branch: state().switch(branch), width="180px")
        self.guidelines = c.entry("Side", lambda text: state().guide(text), "guidelines: close, capture")
        self.guiding = look.row(self.guidelines)
        self._steps = look.row(self.back, *self.forward, self.phase)
        self.rows = self._steps, look.row(self.done, self.slider, self.start, self.branch)

    def draw(self) -> None:
        state = self._state()
        going, refereed = state.draft is not None, state.is_refereed
        offer(self.phase, [(phase.capitalize(), phase) for phase in Phase], state.phase, going)
        for button in self.forward:
            button.disabled = not going
        self.back.disabled = (state.turn, state.phase) == (0, Phase.PLOT)
        self.start.disabled = not state.in_the_past
        self.done.disabled = state.in_the_past
        with self.slider.hold_sync():
            self.slider.max = max(len(state.fight.turns), 1)
            self.slider.value, self.slider.disabled = state.turn, not state.fight.turns
        lengths = enumerate(len(fight.turns) for fight in state.branches)
        offer(self.branch, [(f"{n + 1}: {counted(turns, 'turn')}", n) for n, turns in lengths], state.branch)
        shown(self.guiding, state.editor)
        shown(self._steps, refereed)
        shown(self.start, refereed)
        shown(self.done, not refereed)
        shown(self.branch, len(state.branches) > 1)

    def _play_on(self) -> None:
        with self._panel.stoppable("Fighting on…") as progress:
            self._state().play_on(progress)

    def _branch(self) -> None:
        state = self._state()
        state.branch_here()
        self._panel.say(
            f"This is branch {state.branch + 1}. The old course is kept in the Branch menu.", "done"
        )

    def _done(self) -> None:
        state = self._state()
        if isinstance(state, GameState):
            state.done()
