"""Copies the shipped notebooks and samples into a work folder, and keeps unedited notebooks up to date."""

from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from workbench.files import reading, shipped, write_file, writing
from workbench.ui.framework.folder import WorkFolder

FIRST_RELEASE = {
    f"{page}.ipynb": f"from workbench.ui.{module} import {panel}\n\n{panel}()"
    for page, module, panel in (
        ("battle", "desk.panel", "BattlePanel"),
        ("galaxy", "galaxy", "GalaxyEditor"),
        ("games", "desk.panel", "GamesPanel"),
        ("home", "home.panel", "HomePanel"),
        ("mail", "mail.panel", "MailPanel"),
        ("odds", "odds.panel", "OddsPanel"),
        ("planets", "planets", "PlanetsPanel"),
        ("practice", "practice.panel", "PracticePanel"),
        ("week", "week.panel", "WeekPanel"),
    )
}
"""The one cell of each notebook of the first release, which kept no record of what it had copied."""

_RECORD = "copied"


class _Cell(Struct):
    source: str | list[str]


class _Notebook(Struct):
    cells: list[_Cell]


def copy_shipped_files(folder: WorkFolder) -> None:
    """Makes it a work folder. A sample that is there, or a notebook that he has edited, is left alone."""
    with writing(folder.path):
        folder.private.mkdir(parents=True, exist_ok=True)
    for name in shipped_names("campaigns"):
        if not (copy := folder.path / "samples" / name).exists():
            write_file(copy, (shipped("campaigns") / name).read_bytes())
    for name in shipped_names("notebooks"):
        _refresh(folder, name)


def shipped_names(folder: str) -> list[str]:
    """The files under a shipped folder, without hidden ones."""
    top = shipped(folder)
    names = (path.relative_to(top).as_posix() for path in sorted(top.rglob("*")) if path.is_file())
    return [name for name in names if "/." not in f"/{name}"]


def _refresh(folder: WorkFolder, name: str) -> None:
    source, copy = shipped("notebooks") / name, folder.path / name
    unedited = folder.recall(_RECORD).get(name, ""), _fingerprint([FIRST_RELEASE.get(name, "")])
    newest = _cells(source)
    if not copy.exists() or ((cells := _cells(copy)) != newest and cells in unedited):
        write_file(copy, source.read_bytes())
    if _cells(copy) == newest:
        folder.remember(_RECORD, **{name: newest})


def _cells(notebook: Path) -> str | None:
    """A fingerprint of what is written in the cells. Jupyter changes the rest at every save."""
    try:
        with reading(notebook):
            cells = msgspec.json.decode(notebook.read_bytes(), type=_Notebook).cells
    except (msgspec.DecodeError, UnicodeError):
        return None
    return _fingerprint(["".join(cell.source) for cell in cells])


def _fingerprint(sources: list[str]) -> str:
    return sha256(msgspec.json.encode([source for source in sources if source])).hexdigest()
