"""The packets of a mailing before they go: the referee's words, a preview, and the files."""

from enum import StrEnum
from pathlib import Path

from msgspec import structs

from workbench.errors import Illegal
from workbench.intel.view import PlayerView
from workbench.ledger.records import CoverNote
from workbench.post.captions import weeks_text
from workbench.post.report.file import report_json
from workbench.referee import outtray
from workbench.referee.campaign import Campaign
from workbench.referee.post import cover_drafts
from workbench.referee.post.cover_drafts import CoverDraft
from workbench.referee.post.deadlines import time_text
from workbench.referee.post.sending import Dispatch
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework.drafts import Drafts, storable

_OLD_DRAFT = "covering"
"""Where the first release kept what was typed."""


class Packet(StrEnum):
    UNWRITTEN = "not written"
    OUTDATED = "out of date"
    WRITTEN = "written"


class PendingPackets:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign = campaign
        self._views: dict[Side, tuple[object, PlayerView]] = {}
        if old := drafts.read(_OLD_DRAFT, CoverDraft):
            cover_drafts.keep(campaign.folder, structs.replace(old, amends=self.has_choice))
            drafts.keep(_OLD_DRAFT, None)
        self._amending = None if self._draft_for(self.number).is_empty else self.number

    @property
    def has_choice(self) -> bool:
        """Between mailings, words may go with the last packets, written again, or with the next."""
        campaign = self._campaign
        return campaign.post.last_cover_note is not None and not (campaign.weeks_run or campaign.outcome)

    @property
    def typing_for(self) -> int:
        """The next mailing, unless he has just written the last one or has chosen it."""
        return self.number + (self.has_choice and self._amending != self.number)

    @property
    def has_words_for_later(self) -> bool:
        return self.has_choice and not self._draft_for(self.number + 1).is_empty

    def type_for(self, mailing: int) -> None:
        self._amending = mailing if mailing == self.number else None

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
        """What `write` would send with the packets."""
        draft = self._draft_for(self.number)
        return self._campaign.post.cover_note(draft.next_weeks, draft.due, draft.notes)

    @property
    def typed(self) -> CoverNote:
        """What the boxes show. The due date is as it was typed, with its spaces."""
        draft, cover = self._draft, self.covering
        if draft.mailing != self.number:
            cover = CoverNote(draft.next_weeks or cover.next_weeks, notes=draft.notes)
        return cover if draft.due is None else structs.replace(cover, due=draft.due)

    @property
    def due_remark(self) -> str:
        """What the postmaster makes of the date."""
        post, draft = self._campaign.post, self._draft
        if post.mailbox is None or (draft.mailing != self.number and not draft.due):
            return ""
        cover = post.cover_note(None, draft.due, {})
        deadline = [f"The deadline is {time_text(cover.deadline, post.schedule)}."] if cover.deadline else []
        return " ".join(post.deadline_warnings(cover) or deadline)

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
        cover_drafts.keep(self._campaign.folder, CoverDraft(mailing.number))
        self._amending = mailing.number
        return mailing

    def dispatches(self) -> list[Dispatch]:
        if any(self.state(side) is not Packet.WRITTEN for side in PLAYERS):
            raise Illegal("Write the packets first, so that what goes is what you have seen.")
        return self._campaign.dispatches()

    @property
    def _draft(self) -> CoverDraft:
        return self._draft_for(self.typing_for)

    def _draft_for(self, mailing: int) -> CoverDraft:
        """With nothing typed, a mailing that an undo has reopened has the words that it was closed with."""
        campaign, is_open = self._campaign, bool(self._campaign.weeks_run)
        draft = cover_drafts.draft_for(campaign.folder, mailing, is_open=is_open)
        if is_open and draft.is_empty and (old := campaign.stored.set_aside_cover_note(mailing)):
            return CoverDraft(mailing, old.next_weeks, None if old.deadline else old.due, old.notes)
        return draft

    def _keep(self, draft: CoverDraft) -> None:
        self._campaign.post.cover_note(draft.next_weeks, draft.due, draft.notes)
        amends = self.has_choice and draft.mailing == self.number
        cover_drafts.keep(self._campaign.folder, structs.replace(draft, amends=amends))
