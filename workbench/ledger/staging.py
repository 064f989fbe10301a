"""The files that go with a change to the ledger: all of them change with it, or none does.

Before the commit, new files wait in a hidden folder and the files that they replace are moved there. That
is the step which fails while a viewer has one open. Only after the commit does a new file get its name, so
no packet ever prints a dice key that the ledger has not spent. The list of moves lies in the hidden folder
too, and the next program to open the campaign finishes or takes back what a killed one left.
"""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from workbench.files import write_to_disk, writing

_PREFIX = ".changing-"
_PLAN = "plan.json"


class _Plan(msgspec.Struct):
    """Its paths start at the campaign's folder."""

    before_commit: list[tuple[str, str]] = []
    after_commit: list[tuple[str, str]] = []
    new_folders: list[str] = []


class StagedFiles:
    def __init__(self, folder: Path, stamp: str) -> None:
        """`stamp` is the one that the ledger will hold if the change is committed."""
        self._folder, self._hidden = folder, folder / f"{_PREFIX}{stamp}"
        self._contents: dict[Path, bytes | None] = {}
        self._moves: dict[Path, Path] = {}
        self._plan = _Plan()

    def write(self, path: Path, data: bytes) -> None:
        self._contents[path] = data

    def remove(self, path: Path) -> None:
        self._contents[path] = None

    def move(self, source: Path, target: Path) -> None:
        self._moves[source] = target

    def is_free(self, path: Path) -> bool:
        return not (path in self._contents or path in self._moves.values() or os.path.lexists(path))

    def prepare(self) -> None:
        """All that comes before the commit."""
        if not (self._contents or self._moves):
            return
        with writing(self._folder):
            self._hidden.mkdir()
        for source, target in self._moves.items():
            self._plan.before_commit.append(self._names(source, target))
        for number, (path, data) in enumerate(self._contents.items()):
            with writing(path):
                self._stage(path, data, self._hidden / f"old-{number}", self._hidden / f"new-{number}")
        targets = (*self._contents, *self._moves.values())
        with writing(self._folder):
            missing = sorted({parent for path in targets for parent in path.parents if not parent.is_dir()})
            self._plan.new_folders = [str(path.relative_to(self._folder)) for path in missing]
            write_to_disk(self._hidden / _PLAN, msgspec.json.encode(self._plan))
        for path in missing:
            with writing(path):
                path.mkdir()
        for old, new in self._plan.before_commit:
            with writing(self._folder / old):
                (self._folder / old).replace(self._folder / new)

    def finish(self) -> None:
        """All that comes after the commit."""
        for old, new in self._plan.after_commit:
            with writing(self._folder / new):
                self._move_if_due(old, new)
        for parent in {(self._folder / new).parent for _, new in self._plan.after_commit}:
            for draft in parent.glob(".*.draft"):
                with suppress(OSError):
                    draft.unlink()
        shutil.rmtree(self._hidden, ignore_errors=True)

    def withdraw(self) -> None:
        """Takes back `finish`."""
        for old, new in reversed(self._plan.after_commit):
            with writing(self._folder / new):
                self._move_if_due(new, old)

    def abandon(self) -> None:
        """Takes back `prepare`."""
        for old, new in reversed(self._plan.before_commit):
            with writing(self._folder / old):
                self._move_if_due(new, old)
        for name in reversed(self._plan.new_folders):
            with suppress(OSError):
                (self._folder / name).rmdir()
        shutil.rmtree(self._hidden, ignore_errors=True)

    def recover(self, committed: bool) -> None:
        """With no whole plan, nothing had been moved yet."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            self._plan = msgspec.json.decode((self._hidden / _PLAN).read_bytes(), type=_Plan)
        names = (name for move in self._plan.before_commit + self._plan.after_commit for name in move)
        if any(Path(name).anchor or ".." in Path(name).parts for name in names):
            self._plan = _Plan()
        (self.finish if committed else self.abandon)()

    def _stage(self, path: Path, data: bytes | None, old: Path, new: Path) -> None:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "A folder has that name")
        if path.exists():
            self._plan.before_commit.append(self._names(path, old))
        if data is not None:
            write_to_disk(new, data)
            self._plan.after_commit.append(self._names(new, path))

    def _names(self, source: Path, target: Path) -> tuple[str, str]:
        return source.relative_to(self._folder).as_posix(), target.relative_to(self._folder).as_posix()

    def _move_if_due(self, old: str, new: str) -> None:
        source, target = self._folder / old, self._folder / new
        if source.exists() and not target.exists():
            source.replace(target)


def left_unfinished(folder: Path) -> list[str]:
    """The stamps of the changes that are under way, or whose programs were killed."""
    return [path.name.removeprefix(_PREFIX) for path in folder.glob(f"{_PREFIX}*")]
