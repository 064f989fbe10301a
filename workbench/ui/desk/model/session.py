"""All that the Battle or Games page holds: the battle on the desk, its file, and the next one's set-up."""

from pathlib import Path

from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import read_battle
from workbench.errors import Refusal
from workbench.files import shipped, write_file
from workbench.ui.desk.model.battle_files import BattleFiles
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.saving import desk_bytes, read_desk, seat
from workbench.ui.framework.drafts import storable
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.shipyard.setup import BattleSetup


class DeskSession:
    """After `keep`, a new one on the same folder and page is in the same state."""

    def __init__(self, folder: WorkFolder, page: str, sample: str, short_game: bool) -> None:
        self._folder, self._page = folder, page
        self._kept: dict[str, bytes] = {}
        place = folder.recall(page)
        self.files = BattleFiles(folder)
        self.setup = BattleSetup.recall(folder.read(f"{page}-muster.json"), short_game)
        self.mishap = ""
        """Why the battle that was left on the desk is not there."""
        self.state = self._left_on_the_desk() or self._sample(sample)
        self.state.unsaved = bool(place.get("unsaved")) and not self.mishap
        self.title = str(place.get("title") or self.state.fight.scenario.name)
        self.in_yard = place.get("screen", "yard" if short_game else "desk") == "yard"
        self._file = place.get("file")

    def put_on_desk(self, state: FightState, file: Path | None = None) -> None:
        """A saved battle goes by its file's name, and Save then replaces that file."""
        self.state, self.in_yard = state, False
        self._file = file.name if file and file.suffix == ".json" else None
        named = "" if self._file else state.fight.scenario.name
        self.title = named or (file.stem if file else "Battle")

    def new_battle(self) -> FightState:
        return seat(Fight(self.setup.scenario()), self.setup.people)

    def begin(self, state: FightState) -> None:
        """Puts a `new_battle` on the desk."""
        self.put_on_desk(state)
        self.setup.renew()

    @property
    def path(self) -> Path:
        return self.files.place(storable(self.title), ".json")

    @property
    def would_replace_another(self) -> bool:
        return self.path.exists() and self.path.name != self._file

    def save(self) -> Path:
        write_file(self.path, desk_bytes(self.state))
        self.state.unsaved, self._file = False, self.path.name
        return self.path

    def export(self, ending: str) -> Path:
        return self.files.export(self.state, storable(self.title), ending)

    def keep(self) -> None:
        for name, data in (("desk", desk_bytes(self.state)), ("muster", self.setup.to_bytes())):
            if data != self._kept.get(name):
                self._folder.keep(f"{self._page}-{name}.json", data)
                self._kept[name] = data
        screen = "yard" if self.in_yard else "desk"
        self._folder.remember(
            self._page, unsaved=self.state.unsaved, screen=screen, title=self.title, file=self._file
        )

    def _left_on_the_desk(self) -> FightState | None:
        if kept := self._folder.read(f"{self._page}-desk.json"):
            try:
                return read_desk(kept, "The battle left on the desk")
            except Refusal as refusal:
                self._folder.keep(f"{self._page}-desk-unread.json", kept)
                self.mishap = f"{refusal} It is set aside in the folder {self._folder.private.name}."
        return None

    def _sample(self, name: str) -> FightState:
        return FightState(Fight(read_battle(shipped("campaigns") / "battles" / name)))
