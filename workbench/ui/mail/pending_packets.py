"""The packets of a mailing before they go: the referee's covering words, a preview, and the files."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct, structs

from workbench.errors import Illegal
from workbench.intel.view import PlayerView
from workbench.ledger.records import CoverNote
from workbench.post.captions import weeks_text
from workbench.post.report.file import report_json
from workbench.referee import outtray
from workbench.referee.campaign import Campaign
from workbench.referee.post.sending import Dispatch
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework.drafts import Drafts, storable

_DRAFT = "covering"


class Packet(StrEnum):
    UNWRITTEN = "not written"
    OUTDATED = "out of date"
    WRITTEN = "written"


class _Draft(Struct, frozen=True):
    """What has been typed since the packets were last written."""

    mailing: int
    next_weeks: int | None = None
    due: str | None = None
    notes: dict[Side, str] = {}


class PendingPackets:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign, self._drafts = campaign, drafts
        self._kept = drafts.read(_DRAFT, _Draft)
        self._views: dict[Side, tuple[object, PlayerView]] = {}

    @property
    def number(self) -> int:
        return self._campaign.post.reported_mailing

    @property
    def title(self) -> str:
        weeks = self.view(PLAYERS[0]).weeks
        if not self.number:
            return "Mailing 0: the opening packets"
        return f"Mailing {self.number}{f': {weeks_text(weeks[0].week, weeks[-1].week)}' if weeks else ''}"

    @property
    def covering(self) -> CoverNote:
        draft = self._draft
        return self._campaign.post.cover_note(draft.next_weeks, draft.due, draft.notes)

    @property
    def due(self) -> str:
        """As typed, with its spaces."""
        return self.covering.due or "" if self._draft.due is None else self._draft.due

    def set_weeks(self, weeks: int) -> None:
        self._keep(structs.replace(self._draft, next_weeks=weeks))

    def set_due(self, due: str) -> None:
        self._keep(structs.replace(self._draft, due=storable(due)))

    def set_note(self, side: Side, note: str) -> None:
        self._keep(structs.replace(self._draft, notes=self._draft.notes | {side: storable(note)}))

    def view(self, side: Side) -> PlayerView:
        """What the side's packet would be made from. Only its letter changes as the referee types."""
        revision, covering = self._campaign.stored.revision, self.covering
        if side not in self._views or self._views[side][0] != revision:
            self._views[side] = revision, self._campaign.post.packet_view(side, covering)
        return outtray.covered(self._views[side][1], covering)

    def state(self, side: Side) -> Packet:
        report = self.folder(side) / "report.json"
        if self._campaign.weeks_run or self._campaign.post.last_cover_note is None or not report.is_file():
            return Packet.UNWRITTEN
        return Packet.WRITTEN if report.read_bytes() == report_json(self.view(side)) else Packet.OUTDATED

    def folder(self, side: Side) -> Path:
        return self._campaign.post.packet_folder(side)

    def files(self, side: Side) -> list[Path]:
        """The mail first. None, unless they are up to date."""
        paths = self.folder(side).glob("[!.]*") if self.state(side) is Packet.WRITTEN else ()
        return sorted(paths, key=lambda path: (path.suffix != ".eml", path.name))

    @property
    def secret_chart(self) -> Path:
        return self._campaign.post.secret_chart

    @property
    def doubt(self) -> str | None:
        """Why the referee might not want the packets written now."""
        campaign = self._campaign
        if campaign.weeks_run and campaign.weeks_left:
            return f"This mailing has {counted(campaign.weeks_left, 'week')} still to run. Close it now?"
        return None

    def write(self) -> outtray.Mailing:
        mailing = self._campaign.post.write_packets(self.covering)
        self._keep(_Draft(mailing.number))
        return mailing

    def dispatches(self) -> list[Dispatch]:
        if any(self.state(side) is not Packet.WRITTEN for side in PLAYERS):
            raise Illegal("Write the packets first, so that what goes is what you have seen.")
        return self._campaign.dispatches()

    @property
    def _draft(self) -> _Draft:
        return self._kept if self._kept and self._kept.mailing == self.number else _Draft(self.number)

    def _keep(self, draft: _Draft) -> None:
        self._campaign.post.cover_note(draft.next_weeks, draft.due, draft.notes)
        self._drafts.keep(_DRAFT, draft)
        self._kept = draft
