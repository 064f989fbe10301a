"""The referee's words for packets that are yet to be written, by him or by the postmaster."""

from pathlib import Path

import msgspec

from workbench.files import write_file
from workbench.ledger.folders import DRAFTS
from workbench.rules.sides import Side


class CoverDraft(msgspec.Struct, frozen=True, omit_defaults=True):
    mailing: int
    next_weeks: int | None = None
    due: str | None = None
    notes: dict[Side, str] = {}
    amends: bool = False
    """It was typed when that mailing's packets were written already."""

    @property
    def is_empty(self) -> bool:
        return (self.next_weeks, self.due, self.notes) == (None, None, {})


def draft_for(folder: Path, mailing: int, *, is_open: bool) -> CoverDraft:
    """An open mailing takes over words for the last packets that were never written into them."""
    drafts = _read(folder)
    last = drafts.get(mailing - 1)
    if mailing not in drafts and is_open and last and last.amends:
        return msgspec.structs.replace(last, mailing=mailing, amends=False)
    return drafts.get(mailing, CoverDraft(mailing))


def keep(folder: Path, draft: CoverDraft) -> None:
    drafts = _read(folder) | {draft.mailing: draft}
    write_file(_path(folder), msgspec.json.encode({n: drafts[n] for n in drafts if n >= draft.mailing - 1}))


def _read(folder: Path) -> dict[int, CoverDraft]:
    try:
        return msgspec.json.decode(_path(folder).read_bytes(), type=dict[int, CoverDraft])
    except (OSError, ValueError):
        return {}


def _path(folder: Path) -> Path:
    return folder / DRAFTS / "cover-notes.json"
