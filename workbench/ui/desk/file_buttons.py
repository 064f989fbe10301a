"""The buttons that start, open, save and export a battle. All but two wait behind `Files`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets

from workbench.files import MEGABYTE
from workbench.ui.desk.model.battle_files import take
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.session import DeskSession
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown

_EXPORTS = (
    ("PDF", ".pdf", "Every turn and its log, in this view"),
    ("HTML", ".html", "A replay for any browser, in this view"),
    ("Print", "-kit.pdf", "Board, counters and roster sheets"),
)


class FileButtons:
    def __init__(
        self,
        controls: Controls,
        session: DeskSession,
        new: str,
        replace: Callable[[FightState, Path], object],
    ) -> None:
        """`replace` is given a battle that has been opened, and its file."""
        self._controls, self._panel, self._session, self._replace = controls, controls.panel, session, replace
        c = controls
        self.new = c.button(new, lambda: setattr(session, "in_yard", True))
        self.save = c.button("Save", self._save, "With its branches, and the turn on the desk")
        self.unfold = c.button("Files…", self._unfold, "Open, name, export or print a battle")
        self.buttons = [self.new, self.save, self.unfold]
        self.open = c.menu("Open", self._open, width="260px")
        self.title = ipywidgets.Text(session.title, description="Name", placeholder="The battle's name")
        self.title.layout = {"flex": "1 1 0", "min_width": "0", "width": "auto"}
        self._panel.watch(c.on_enter(self.title, self._save), self._rename)
        self.exports = {
            label: c.button(label, partial(self._export, end), tip) for label, end, tip in _EXPORTS
        }
        upload = self._panel.upload("File", c.act(self._take), accept=".toml,.json", limit=64 * MEGABYTE)
        self.more = look.row(self.open, upload, self.title, *self.exports.values(), display="none")

    def draw(self) -> None:
        offer(self.open, [("", None), *self._session.files.battles()], None)

    def _unfold(self) -> None:
        shown(self.more, self.more.layout.display == "none")

    def _rename(self, title: str) -> None:
        self._session.title = title
        self._session.keep()

    def _open(self, path: Path) -> None:
        self._replace(self._session.files.open(path, self._session.setup.people), path)

    def _take(self, name: str, data: bytes) -> None:
        # Without its ending: it is not the file of that name in the work folder, if there is one.
        self._replace(take(name, data, self._session.setup.people), Path(f"{Path(name).stem}.upload"))

    def _save(self) -> None:
        def write() -> None:
            path = self._session.save()
            if self._session.state.is_secret:
                self._panel.say(f"Saved as {path.name}.", "done")
            else:
                self._panel.say("Saved as", "done", self._panel.file_link(path, download=True))

        if self._session.would_replace_another:
            shown(self.more, True)
            question = f"There is already a {self._session.path.name}. Replace it? If not, type another name."
            self._panel.confirm(question, self._controls.act(write), "Replace")
        else:
            write()

    def _export(self, ending: str) -> None:
        with self._panel.progress("Drawing the battle…"):
            path = self._session.export(ending)
        viewer = self._session.state.viewer
        whose = f"{viewer}'s view" if viewer else "the referee's view, with every secret"
        link = self._panel.file_link(path, download=ending == ".html")
        self._panel.say(f"Exported in {whose}:", "done", link)
