"""The work folder: notebooks, samples and campaigns, and where the referee left off in each panel."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.errors import Refusal
from workbench.files import shipped, write_file
from workbench.ledger.folders import DRAFTS, LEDGER

if TYPE_CHECKING:
    from workbench.referee.campaign import Campaign


class WorkFolder:
    """Until `lab` has made it a work folder, nothing is written: places last as long as this object."""

    def __init__(self, path: Path | str = ".") -> None:
        self.path = Path(path).resolve()
        self.private = self.path / ".workbench"
        self._unwritten: dict[Path, bytes] = {}

    @property
    def samples(self) -> Path:
        copied = self.path / "samples"
        return copied if copied.is_dir() else shipped("campaigns")

    def campaigns(self) -> list[Path]:
        """The folder itself if it is a campaign, then the campaigns in it, by name."""
        inside = sorted(ledger.parent for ledger in self.path.glob(f"*/{LEDGER}"))
        return [self.path, *inside] if (self.path / LEDGER).is_file() else inside

    @property
    def current(self) -> Path | None:
        """The campaign that was last chosen, or else the first."""
        chosen = self.recall("campaign").get("folder")
        if isinstance(chosen, str) and (self.path / chosen / LEDGER).is_file():
            return (self.path / chosen).resolve()
        return next(iter(self.campaigns()), None)

    def choose(self, campaign: Path) -> None:
        campaign = (self.path / campaign).resolve()
        inside = campaign.is_relative_to(self.path)
        self.remember("campaign", folder=(campaign.relative_to(self.path) if inside else campaign).as_posix())

    def campaign(self) -> "Campaign | None":
        """The current campaign, freshly opened."""
        from workbench.referee.campaign import Campaign

        return Campaign.open(self.current) if self.current else None

    def has_moved_on(self, shown: "Campaign | None") -> bool:
        """Whether another campaign is now the current one, or this one has been changed elsewhere."""
        try:
            now = self.campaign()
        except Refusal:
            return shown is not None
        old, new = (one and (one.folder, one.stored.revision) for one in (shown, now))
        return old != new

    def recall(self, panel: str) -> dict[str, Any]:
        """A panel's place. A damaged file is as good as none."""
        try:
            place = json.loads(self.read(f"{panel}.json") or b"{}")
        except ValueError:
            return {}
        return place if isinstance(place, dict) else {}

    def remember(self, panel: str, **place: object) -> None:
        """Adds to a panel's place: choices such as a tab or a week. Secrets go through `keep`."""
        before = self.recall(panel)
        if before | place != before:
            self.keep(f"{panel}.json", json.dumps(before | place).encode())

    def keep(self, name: str, data: bytes, campaign: Path | None = None) -> None:
        """Stores unsaved work. What belongs to a campaign stays in its folder, with its other secrets."""
        if self.private.is_dir():
            write_file(self._place(name, campaign), data)
        else:
            self._unwritten[self._place(name, campaign)] = data

    def read(self, name: str, campaign: Path | None = None) -> bytes | None:
        try:
            return self._place(name, campaign).read_bytes()
        except OSError:
            return self._unwritten.get(self._place(name, campaign))

    def address(self, path: Path) -> str:
        """A file's path as JupyterLab knows it."""
        resolved = (self.path / path).resolve()
        if not resolved.is_relative_to(self.path):
            raise Refusal(f"{resolved} is outside the work folder, so it cannot be opened from here.")
        return resolved.relative_to(self.path).as_posix()

    def _place(self, name: str, campaign: Path | None) -> Path:
        return (campaign / DRAFTS if campaign else self.private) / name
