"""Work that is not in the ledger yet, kept in the campaign's folder so that it outlives the kernel."""

from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from workbench.ledger.drafts import draft_bytes, draft_file, read_draft
from workbench.ui.framework.folder import WorkFolder

T = TypeVar("T", bound=Struct)


class Drafts:
    def __init__(self, folder: WorkFolder, campaign: Path) -> None:
        self._folder, self._campaign = folder, campaign

    def keep(self, name: str, draft: Struct | None) -> None:
        data = draft_bytes(draft)
        if data != self._folder.read(draft_file(name), self._campaign):
            self._folder.keep(draft_file(name), data, self._campaign)

    def read(self, name: str, shape: type[T]) -> T | None:
        return read_draft(self._folder.read(draft_file(name), self._campaign) or b"", shape)


def storable(typed: str) -> str:
    """A browser can send half of a letter's code, which no file can hold."""
    return typed.encode(errors="replace").decode()
