"""Battles as files in the work folder: samples, saved battles, and what is exported from them."""

import re
from pathlib import Path

from msgspec import structs

from workbench.battle.standalone.fight import LIMIT, Fight
from workbench.battle.standalone.file import parse_battle, read_battle
from workbench.filenames import file_stem, free_path
from workbench.files import decode, read_bytes, write_file
from workbench.post.board.kit import board_kit
from workbench.post.board.replay import replay_html, replay_pdf
from workbench.post.board.replay_text import still
from workbench.rules.sides import Side
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.saving import read_desk, seat
from workbench.ui.desk.pages import mission_text
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.shipyard.setup import new_seed

_TURN_HEADING = re.compile(r"^week \d", re.MULTILINE)


def take(name: str, data: bytes, people: tuple[Side, ...] = ()) -> FightState:
    """A saved battle, or a new one from a battle file."""
    if name.casefold().endswith(".json"):
        return read_desk(data, name, people)
    return seat(Fight(parse_battle(decode(data), name)), people)


class BattleFiles:
    def __init__(self, folder: WorkFolder) -> None:
        self.path, self._samples = folder.path / "battles", folder.samples / "battles"

    def battles(self) -> list[tuple[str, Path]]:
        saved = sorted(path for path in self.path.glob("*") if path.suffix in (".json", ".toml"))
        samples = sorted(self._samples.glob("*.toml"))
        return [*((path.name, path) for path in saved), *((f"Sample: {path.stem}", path) for path in samples)]

    def open(self, path: Path, people: tuple[Side, ...] = ()) -> FightState:
        """A sample gets new dice each time, unless its orders tell a story turn by turn."""
        if path.parent != self._samples:
            return take(path.name, read_bytes(path, LIMIT), people)
        scenario = read_battle(path)
        if not any(map(_TURN_HEADING.search, scenario.orders.values())):
            scenario = structs.replace(scenario, seed=new_seed())
        return seat(Fight(scenario), people)

    def place(self, name: str, ending: str) -> Path:
        return self.path / f"{file_stem(name)}{ending}"

    def export(self, state: FightState, name: str, ending: str) -> Path:
        """The turns fought as `.pdf` or `.html`, or the position as `-kit.pdf`, in the view on the desk.

        It never replaces another export, which may be of another branch or battle.
        """
        fight, viewer = state.fight, state.viewer
        if ending == "-kit.pdf":
            data = board_kit(state.view, name, mission_text(state.view))
        else:
            replay = replay_pdf if ending == ".pdf" else replay_html
            data = replay(
                fight.records(viewer) or [still(fight.view(viewer))], name, str(fight.outcome or "")
            )
        branch = f"-branch-{state.branch + 1}" if len(state.branches) > 1 else ""
        path = free_path(self.place(name, f"{branch}-{viewer or 'referee'}{ending}"), data)
        write_file(path, data)
        return path
