"""The Battle and Games pages: set up or open a battle, fight it on the desk, save it and export it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from workbench.ui.desk.curtain import Curtain
from workbench.ui.desk.fight_desk import FightDesk
from workbench.ui.desk.file_buttons import FileButtons
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.session import DeskSession
from workbench.ui.framework.controls import Controls
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.shipyard.yard import Yard


class BattlePanel(Panel):
    """The referee's: any ships anywhere, on any board, with every plot and die open to him."""

    NAME, TITLE, NEW = "battle", "Battle desk", "New battle"
    SAMPLE = "shark-against-czar.toml"
    SHORT_GAME = False

    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__(self.NAME, self.TITLE, folder)
        self.session = DeskSession(self.folder, self.NAME, self.SAMPLE, self.SHORT_GAME)
        self.controls = Controls(self, self._draw)
        self.curtain = Curtain(self.controls)
        self.controls.redraw()
        if self.session.mishap:
            self.say(self.session.mishap, "refusal")

    @property
    def desk(self) -> FightDesk:
        assert isinstance(self.curtain.screen, FightDesk)
        return self.curtain.screen

    @property
    def yard(self) -> Yard:
        assert isinstance(self.curtain.screen, Yard)
        return self.curtain.screen

    def _draw(self) -> None:
        session, state, setup = self.session, self.session.state, self.session.setup
        session.keep()
        self.retitle("" if session.in_yard else state.fight.scenario.about)
        if session.in_yard:
            whose = setup.side if self.SHORT_GAME else None
            self.curtain.show(
                ("yard", whose), whose if setup.is_secret(setup.side) else None, self._build_yard
            )
        else:
            self.curtain.show(state, state.viewer if state.is_secret else None, self._build_desk)

    def _build_yard(self) -> Yard:
        back = partial(setattr, self.session, "in_yard", False)
        return Yard(self.controls, self.session.setup, self._begin, back)

    def _build_desk(self) -> FightDesk:
        files = FileButtons(self.controls, self.session, self.NEW, self._open)
        return FightDesk(self.controls, self.session.state, files)

    def _begin(self) -> None:
        state = self.session.new_battle()
        begin = partial(self._replace, partial(self.session.begin, state))
        if state.is_refereed and self.session.setup.hides_a_fleet:
            question = "With the computer on both sides, the desk shows both fleets. Do both players agree?"
            self.confirm(question, self.controls.act(begin), "Show both")
        else:
            begin()

    def _open(self, state: FightState, file: Path) -> None:
        self._replace(partial(self.session.put_on_desk, state, file))

    def _replace(self, put_on_desk: Callable[[], object]) -> None:
        def replace() -> None:
            put_on_desk()
            self.curtain.forget()

        if self.session.state.unsaved:
            question = "The battle on the desk is not saved. Give it up?"
            self.confirm(question, self.controls.act(replace), "Give it up")
        else:
            replace()


class GamesPanel(BattlePanel):
    """Games II, III and IV: fleets bought for a sum, at their own ends, and played in secret (rule 14)."""

    NAME, TITLE, NEW = "games", "Games II, III and IV", "New game"
    SAMPLE = "game-2-extermination.toml"
    SHORT_GAME = True
