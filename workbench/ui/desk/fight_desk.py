"""The desk for a battle by itself: steps by phase and by turn, to the end, back again, and by branch."""

import ipywidgets

from workbench.intel.battles import Phase
from workbench.rules.counting import counted
from workbench.ui.desk.desk import Desk
from workbench.ui.desk.file_buttons import FileButtons
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown


class FightDesk(Desk):
    def __init__(self, controls: Controls, state: FightState, files: FileButtons) -> None:
        super().__init__(controls, lambda: state)
        self.state, self.files, c = state, files, controls
        self.done = c.button("Done", self._done, "Your ships do as is shown", primary=True)
        self.newest = c.button("Back to the game", lambda: state.scrub(len(state.fight.turns)), primary=True)
        self.next_turn = c.button("Next turn", state.next_turn, "Fight the turn as it stands", primary=True)
        self.next_phase = c.button("Next phase", state.next_phase, "Plot, move, gunfire, beams, end of turn")
        self.back = c.button("Back", state.last_phase, "One phase back")
        self.play_on = c.button("Play on", self._play_on, "Let the tactics fight to the end")
        slider = ipywidgets.IntSlider(description="Turns fought", continuous_update=False)
        slider.layout = {"flex": "1 1 0", "width": "auto"}
        self.slider = c.watch(slider, state.scrub)
        self.start = c.button("Branch", self._branch, "Go on from this turn, and keep the old course too")
        self.branch = c.menu("Branch", state.switch)
        self.guidelines = c.entry("Guidelines", state.guide, "for its side: close, capture")
        self.arrange(
            [self.done, self.newest, self.next_turn, self.next_phase, self.back, self.play_on],
            files.buttons,
            [files.more],
            under_ship=[look.row(self.guidelines)],
            over_log=[look.row(self.slider), look.row(self.start, self.branch)],
        )

    def draw(self) -> None:
        super().draw()
        self.files.draw()
        state, refereed = self.state, self.state.is_refereed
        for button in (self.next_turn, self.next_phase, self.play_on):
            shown(button, refereed and state.draft)
        shown(self.back, refereed)
        self.back.disabled = (state.turn, state.phase) == (0, Phase.PLOT)
        shown(self.done, not refereed and not state.in_the_past)
        shown(self.newest, not refereed and state.in_the_past)
        shown(self.start, refereed and state.in_the_past)
        with self.slider.hold_sync():
            self.slider.max, self.slider.value = max(len(state.fight.turns), 1), state.turn
        shown(self.slider, state.fight.turns)
        lengths = enumerate(len(fight.turns) for fight in state.branches)
        offer(self.branch, [(f"{n + 1}: {counted(turns, 'turn')}", n) for n, turns in lengths], state.branch)
        shown(self.branch, len(state.branches) > 1)
        shown(self.guidelines, state.editor and state.may_change and state.phase is Phase.PLOT)

    def _play_on(self) -> None:
        with self.controls.panel.stoppable("Fighting on…") as progress:
            self.state.play_on(progress)

    def _branch(self) -> None:
        self.state.branch_here()
        told = f"This is branch {self.state.branch + 1}. The old course is kept in the Branch menu."
        self.controls.panel.say(told, "done")

    def _done(self) -> None:
        if isinstance(self.state, GameState):
            self.state.done()
