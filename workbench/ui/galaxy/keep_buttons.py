"""The galaxy editor's buttons that save, revert, export and import."""

from collections.abc import Callable

import ipywidgets

from workbench.files import write_file
from workbench.tomlfile import LIMIT
from workbench.ui.framework import look
from workbench.ui.framework.controls import shown
from workbench.ui.framework.panel import Panel
from workbench.ui.galaxy.store import GalaxyStore


class KeepButtons:
    def __init__(self, panel: Panel, store: GalaxyStore, changed: Callable[[str], object]) -> None:
        """`changed` redraws the page, and says what it is given."""
        self._panel, self._store, self._changed = panel, store, changed
        self.save = panel.button("Save", self._save, tip="Save to the campaign's ledger", primary=True)
        self.revert = panel.button("Revert", self._revert, tip="Go back to the saved galaxy")
        self.export = panel.button("Export", self._export, tip="Write the galaxy as a TOML file")
        self.upload = panel.upload(
            "Import", lambda name, data: changed(store.take_in(name, data)), accept=".toml,.txt", limit=LIMIT
        )
        self.early = panel.button("Earlier galaxy", self._take_early, tip="Laid out before any campaign")
        self.new_name = ipywidgets.Text(placeholder="Name of a new campaign", layout={"flex": "1"})
        panel.on_enter(self.new_name, self._save_as_new)
        self.save_as_new = panel.button("Save as new", self._save_as_new)
        self.widget = look.column(
            look.row(self.save, self.revert, self.export, self.upload, self.early).add_class("sc-wrap"),
            look.row(self.new_name, self.save_as_new),
            flex="none",
        )

    def draw(self) -> None:
        store = self._store
        self.save.disabled = not store.campaign or store.under_way
        shown(self.early, store.early not in (None, store.draft.galaxy))

    def _save(self) -> None:
        def save() -> None:
            self._done(self._store.save())

        self._store.playable()
        if doubt := self._store.doubt:
            self._panel.confirm(doubt, save, "Save it")
        else:
            save()

    def _save_as_new(self) -> None:
        told = self._store.save_as_new(self.new_name.value)
        self.new_name.value = ""
        self._done(told)

    def _done(self, told: str) -> None:
        self._changed("")
        self._panel.say(told, "done")

    def _revert(self) -> None:
        self._store.draft.revert()
        self._changed("Back to the saved galaxy. Undo brings back your changes.")

    def _take_early(self) -> None:
        self._store.take_early_galaxy()
        self._changed("This is the galaxy that you laid out earlier. It is not saved yet.")

    def _export(self) -> None:
        path, data = self._store.exported()

        def write() -> None:
            write_file(path, data)
            link = self._panel.file_link(path, download=True)
            self._panel.say("Exported. The file holds every secret of the map:", "done", link)

        if path.is_file() and path.read_bytes() != data:
            self._panel.confirm(f"{path.name} holds another galaxy. Replace it?", write, "Replace")
        else:
            write()
