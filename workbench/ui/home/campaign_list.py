"""The campaigns of a work folder: starting one, backing it up, and restoring it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.errors import Illegal, Refusal
from workbench.filenames import file_stem, free_path
from workbench.files import write_file
from workbench.galaxy.map import Galaxy
from workbench.referee.campaign import Campaign
from workbench.ui.framework.drafts import storable
from workbench.ui.framework.folder import WorkFolder

BACKUPS = "backups"
LONGEST_NAME = 80
_KEPT_NAMES = (BACKUPS, "samples", "battles", "fleets", "practice-games")
"""The work folder's own."""


class CampaignList:
    def __init__(self, folder: WorkFolder) -> None:
        self._folder = folder

    def campaigns(self) -> list[tuple[str, Path]]:
        """Each with a label. One that cannot be opened is listed too."""
        current, paths = self._folder.current, self._folder.campaigns()
        return [(_label(path), path) for path in dict.fromkeys([*paths, *filter(None, [current])])]

    def namesakes(self, campaign: Campaign) -> list[str]:
        """The folders of the other campaigns of that name, such as a restored copy or its original."""
        others = (path for path in self._folder.campaigns() if path != campaign.folder)
        return [path.name for path in others if (other := _opened(path)) and other.name == campaign.name]

    def generate(self, name: str, galaxy: Galaxy | None = None) -> Campaign:
        """On a fresh galaxy, unless one is given."""
        if not name.strip():
            raise Illegal("Type a name for the campaign first.")
        return self._chosen(Campaign.new(self._free(name), name=_checked(name), galaxy=galaxy))

    def start_from(self, file_name: str, data: bytes, name: str = "") -> Campaign:
        """The name that is typed outranks the file's."""
        with _on_disk(file_name, data) as file:
            folder = self._free(name.strip() or Path(file_name).stem)
            return self._chosen(Campaign.new(folder, source=file, name=_checked(name) or None))

    def back_up(self, campaign: Campaign, now: datetime) -> Path:
        name = f"{campaign.folder.name}-week-{campaign.week}-{now:%Y-%m-%d-%H%M%S}.zip"
        return campaign.backup(self._folder.path / BACKUPS / name)

    def backups(self) -> list[Path]:
        """The latest first."""
        found = (self._folder.path / BACKUPS).glob("*.zip")
        return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)

    def restore(self, backup: Path) -> Campaign:
        """Into a new folder, so nothing is overwritten."""
        name = re.sub(r"-week-\d+-.*", "", backup.stem)
        return self._chosen(Campaign.restore(backup, self._free(f"{name[:50]} restored")))

    def restore_upload(self, file_name: str, data: bytes) -> Campaign:
        with _on_disk(file_name, data) as file:
            return self.restore(file)

    def _chosen(self, campaign: Campaign) -> Campaign:
        self._folder.choose(campaign.folder)
        return campaign

    def _free(self, name: str) -> Path:
        stem = file_stem(name, "campaign")
        return free_path(self._folder.path / (f"{stem}-2" if stem in _KEPT_NAMES else stem))


@contextmanager
def _on_disk(name: str, data: bytes) -> Iterator[Path]:
    """An upload as a file. A refusal calls it by the name that the referee knows."""
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / f"{file_stem(Path(name).stem, 'campaign')}.upload"
        write_file(file, data)
        try:
            yield file
        except Refusal as refusal:
            raise type(refusal)(str(refusal).replace(str(file), name)) from None


def _checked(name: str) -> str:
    if len(name.strip()) > LONGEST_NAME:
        raise Illegal(f"A campaign's name may have {LONGEST_NAME} letters.")
    return storable(name).strip()


def _opened(path: Path) -> Campaign | None:
    try:
        return Campaign.open(path)
    except Refusal:
        return None


def _label(path: Path) -> str:
    if campaign := _opened(path):
        return f"{campaign.name}, before week {campaign.week} (in {path.name})"
    return f"{path.name}: cannot be opened"
