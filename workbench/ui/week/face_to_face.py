"""The two-player screen for a campaign battle that the referee has handed over."""

from collections.abc import Callable

from workbench.ui.desk.curtain import Curtain
from workbench.ui.desk.desk import Desk
from workbench.ui.framework.controls import Action, Controls
from workbench.ui.week.handed_battle import HandedBattle, PlayerTurn

_REFEREE = "the referee"


class PlayerDesk(Desk):
    def __init__(
        self, controls: Controls, turn: Callable[[], PlayerTurn], done: Action, stop: Action
    ) -> None:
        super().__init__(controls, turn)
        self.done = controls.button("Done", done, "Your ships do as is shown", primary=True)
        self.stop = controls.button("Call the referee", stop, "Give the battle back, as it is plotted so far")
        self.arrange([self.done], [self.stop])


class FaceToFace:
    """Its owner's `controls` call `draw` in place of the referee's page, for as long as it says True."""

    _turn: PlayerTurn

    def __init__(
        self, controls: Controls, battle: HandedBattle, other_battles_stop: Callable[[], bool]
    ) -> None:
        self._controls, self.battle, self._other_battles_stop = controls, battle, other_battles_stop
        self.curtain = Curtain(controls)

    def draw(self) -> bool:
        if turn := self.battle.turn():
            self._turn = turn
            self.curtain.show(turn.viewer, turn.viewer, self._desk)
        elif self.curtain.admits(_REFEREE):
            self.battle.referee_takes_the_screen()
            self.curtain.forget()
            return False
        return True

    def _desk(self) -> PlayerDesk:
        def done() -> None:
            self.battle.done(self._other_battles_stop())

        return PlayerDesk(self._controls, lambda: self._turn, done, self.battle.give_back)
