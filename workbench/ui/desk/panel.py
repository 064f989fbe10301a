"""The battle notebook's panel: set up or open a battle, fight it on the desk, save it and export it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import Scenario, read_battle
from workbench.errors import Refusal
from workbench.files import MEGABYTE, shipped, write_file
from workbench.rules.sides import Side
from workbench.ui.desk.desk import Desk
from workbench.ui.desk.model.battle_files import BattleFiles, take
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.desk.model.saving import desk_bytes, read_desk, seat
from workbench.ui.desk.style import style
from workbench.ui.desk.timeline import Timeline
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.shipyard.setup import BattleSetup
from workbench.ui.shipyard.yard import Yard


class BattlePanel(Panel):
    """The referee's: any ships anywhere, on any board, with every plot and die open to him."""

    NAME, TITLE, NEW = "battle", "Battle desk", "New battle"
    SAMPLE = "shark-against-czar.toml"
    SHORT_GAME = False

    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__(self.NAME, self.TITLE, folder)
        self.battle_files = BattleFiles(self.folder)
        self.screen = ""
        """Which is showing: `desk`, `yard` or `curtain`."""
        self._kept = b""
        self._behind_curtain: Callable[[], object] = self.to_desk
        self._yard: Yard | None = None
        self.state, mishap = self._recalled()
        self.desk = Desk(self, self.state, self._draw)
        self.timeline = Timeline(self.desk.controls, lambda: self.state)
        self.desk.arrange(self._file_row(), *self.timeline.rows, under_ship=[self.timeline.guiding])
        self._notice = ipywidgets.HTML()
        self.lift = self.button("Lift the curtain", lambda: self._behind_curtain(), primary=True)
        self._curtain = look.column(style(), self._notice, self.lift).add_class("sc-curtain")
        if self.place.get("screen", "yard" if self.SHORT_GAME else "desk") == "yard":
            self.to_yard()
        else:
            self.to_desk()
        if mishap:
            self.say(mishap, "refusal")

    @property
    def people(self) -> tuple[Side, ...]:
        """The sides that people play in a battle that is opened. The referee's desk has none."""
        return self.yard.setup.people if self.SHORT_GAME else ()

    @property
    def yard(self) -> Yard:
        if self._yard is None:
            setup = BattleSetup.recall(self.folder.read(f"{self.name}-muster.json"), self.SHORT_GAME)
            self._yard = Yard(self, setup, self.begin, self.to_desk, self.draw_curtain)
        return self._yard

    def to_desk(self) -> None:
        self.screen = ""
        self.desk.controls.redraw()

    def to_yard(self) -> None:
        self.retitle()
        self.remember(screen="yard")
        if len(self.people) > 1 and self.yard.setup.keys.ships:
            self.draw_curtain(self.yard.setup.side)
        else:
            self._show("yard", self.yard.widget)

    def draw_curtain(self, side: Side, then: Callable[[], object] | None = None) -> None:
        """Hides everything until that side's player has the screen."""
        self._behind_curtain = then or partial(self._show, "yard", self.yard.widget)
        self._notice.value = Markup("Hand the screen to <b>{}</b>, and look away.").format(side)
        self._show("curtain", self._curtain)

    def begin(self, scenario: Scenario) -> None:
        self._replace(seat(Fight(scenario), self.people), scenario.name)

    def open(self, path: Path) -> None:
        self._replace(
            self.battle_files.open(path, self.people), path.stem, path if path.suffix == ".json" else None
        )

    def save(self) -> None:
        path = self.battle_files.place(self.title_box.value, ".json")
        if path.exists() and path.name != self.place.get("file"):
            self.confirm(
                f"There is already a {path.name}. Replace it?", partial(self._write, path), "Replace"
            )
        else:
            self._write(path)

    def export(self, ending: str) -> None:
        with self.progress("Drawing the battle…"):
            path = self.battle_files.export(self.state, self.title_box.value, ending)
        whose = (
            f"{self.state.viewer}'s view" if self.state.viewer else "the referee's view, with every secret"
        )
        self.say(f"Exported in {whose}:", "done", self.file_link(path, download=ending == ".html"))

    def _file_row(self) -> ipywidgets.Widget:
        controls = self.desk.controls
        self.files = controls.menu("Open", self.open, width="140px")
        self.title_box = ipywidgets.Text(self.place.get("title") or self.state.fight.scenario.name)
        self.title_box.layout = {"flex": "1 1 0", "min_width": "0", "width": "auto"}
        self.title_box.placeholder, self.title_box.continuous_update = "The battle's name", False
        self.watch(self.title_box, lambda title: self.remember(title=title))
        return look.row(
            self.button(self.NEW, self.to_yard),
            self.files,
            self.upload("File", self._uploaded, accept=".toml,.json", limit=64 * MEGABYTE),
            self.title_box,
            controls.button("Save", self.save, "With its branches, and the turn on the desk"),
            self.button("PDF", partial(self.export, ".pdf"), tip="Every turn and its log, in this view"),
            self.button("HTML", partial(self.export, ".html"), tip="A replay for any browser, in this view"),
            self.button("Print", partial(self.export, "-kit.pdf"), tip="Board, counters and roster sheets"),
        )

    def _uploaded(self, name: str, data: bytes) -> None:
        self._replace(take(name, data, self.people), Path(name).stem)

    def _replace(self, state: FightState, title: str, file: Path | None = None) -> None:
        def put_on_desk() -> None:
            self.state = self.desk.state = state
            self.title_box.value = title if file else state.fight.scenario.name or title
            self.remember(file=file and file.name)
            self.to_desk()

        if self.state.unsaved:
            self.confirm("The battle on the desk is not saved. Give it up?", put_on_desk, "Give it up")
        else:
            put_on_desk()

    def _write(self, path: Path) -> None:
        write_file(path, desk_bytes(self.state))
        self.state.unsaved = False
        self.remember(file=path.name, unsaved=False)
        self.say("Saved as", "done", self.file_link(path, download=True))

    def _recalled(self) -> tuple[FightState, str]:
        """What was left on the desk or else a sample, and what went wrong, if anything."""
        mishap = ""
        if kept := self.folder.read(f"{self.name}-desk.json"):
            try:
                state = read_desk(kept, "The battle left on the desk")
            except Refusal as refusal:
                self.folder.keep(f"{self.name}-desk-unread.json", kept)
                mishap = f"{refusal} It is set aside in the folder {self.folder.private.name}."
            else:
                state.unsaved = bool(self.place.get("unsaved"))
                return state, ""
        return FightState(Fight(read_battle(shipped("campaigns") / "battles" / self.SAMPLE))), mishap

    def _draw(self) -> None:
        state = self.state
        self.timeline.draw()
        offer(self.files, [("", None), *self.battle_files.battles()], None)
        if (data := desk_bytes(state)) != self._kept:
            self.folder.keep(f"{self.name}-desk.json", data)
            self._kept = data
        self.remember(unsaved=state.unsaved, screen="desk")
        self.retitle(state.fight.scenario.about)
        if isinstance(state, GameState) and state.curtained and state.viewer:
            self.draw_curtain(state.viewer, partial(self._lift, state))
        else:
            self._show("desk", self.desk.widget)

    def _lift(self, state: GameState) -> None:
        state.curtained = False
        self.to_desk()

    def _show(self, screen: str, widget: ipywidgets.Widget) -> None:
        self.screen = screen
        self.show(widget)


class GamesPanel(BattlePanel):
    """Games II, III and IV: fleets bought for a sum, at their own ends, and played in secret (rule 14)."""

    NAME, TITLE, NEW = "games", "Games II, III and IV", "New game"
    SAMPLE = "game-2-extermination.toml"
    SHORT_GAME = True
