"""Work that is not in the ledger yet, kept in the campaign's folder so that it outlives the kernel."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, msgpack

from workbench.ui.framework.folder import WorkFolder

T = TypeVar("T", bound=Struct)

FORMAT = 1


class Drafts:
    def __init__(self, folder: WorkFolder, campaign: Path) -> None:
        self._folder, self._campaign = folder, campaign

    def keep(self, name: str, draft: Struct | None) -> None:
        data = msgpack.encode((FORMAT, draft))
        if data != self._folder.read(f"{name}.draft", self._campaign):
            self._folder.keep(f"{name}.draft", data, self._campaign)

    def read(self, name: str, shape: type[T]) -> T | None:
        """A damaged draft, or one of another format, is as good as none."""
        data = self._folder.read(f"{name}.draft", self._campaign) or b""
        try:
            version, draft = msgpack.decode(data, type=tuple[int, msgspec.Raw])
            return msgpack.decode(draft, type=shape) if version == FORMAT else None
        except (msgspec.DecodeError, UnicodeError):
            return None


def storable(typed: str) -> str:
    """A browser can send half of a letter's code, which no file can hold."""
    return typed.encode(errors="replace").decode()
