"""A campaign's orders in and packets out, one step at a time, for the pages and commands."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from threading import Event

from workbench.intel.view import PlayerView
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import Notice, Outgoing, Schedule
from workbench.ledger.records import CoverNote, Filed
from workbench.post.mail.server import MailServer
from workbench.referee import intray, outtray, settings
from workbench.referee.outtray import Mailing
from workbench.referee.post import deadlines, notices, outgoing, sending, status
from workbench.referee.post.filing import Filing
from workbench.referee.post.sending import Dispatch
from workbench.rules.sides import Side


class Correspondence:
    """`Campaign.post`. Ask the campaign for it each time: a reload gives a new one."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    # Orders in

    @property
    def anchor(self) -> int:
        """Names the close of the last mailing, to which the open mailing's orders belong."""
        return self._ledger.head.anchor

    def filed(self) -> dict[Side, Filed]:
        """Each side's latest orders for the open mailing."""
        return self._ledger.orders(self.anchor)

    def inbox_files(self) -> list[Path]:
        return intray.inbox_files(self._ledger)

    def examine(self, data: bytes, source: str, side: Side | None) -> list[Filing]:
        return intray.examine(self._ledger, data, source, side)

    def examine_files(self, paths: Iterable[Path], side: Side | None) -> list[Filing]:
        return intray.examine_files(self._ledger, paths, side)

    def file(self, filings: list[Filing], skip_bad: bool) -> list[Filing]:
        """Gives each again, with what became of it."""
        return intray.file(self._ledger, filings, skip_bad)

    def file_paths(self, paths: Iterable[Path], side: Side | None, skip_bad: bool) -> intray.InboxResult:
        """With a receipt for each mail."""
        return intray.file_paths(self._ledger, paths, side, skip_bad, with_receipts=True)

    def write_receipt(self, filing: Filing) -> Path:
        path = intray.write_receipt(self._ledger, filing).receipt_path
        assert path
        return path

    def side_at(self, sender: str | None) -> Side | None:
        """The side that has this address on record."""
        return outgoing.side_at(self._ledger.register, sender)

    # Packets out

    @property
    def reported_mailing(self) -> int:
        """The one that packets would report now."""
        return self._ledger.world.reported_mailing

    @property
    def last_cover_note(self) -> CoverNote | None:
        """What went out with the last packets. None before the opening ones."""
        return outtray.last_cover(self._ledger)

    def cover_note(self, next_weeks: int | None, due: str | None, notes: Mapping[Side, str]) -> CoverNote:
        return outtray.covering_for(self._ledger, next_weeks, due, notes)

    def packet_view(self, side: Side, cover_note: CoverNote) -> PlayerView:
        return outtray.packet_view(self._ledger, side, cover_note)

    def write_packets(self, cover_note: CoverNote) -> Mailing:
        return outtray.mail(self._ledger, cover_note)

    def packet_folder(self, side: Side) -> Path:
        return outtray.packet_folder(self._ledger, self.reported_mailing, side)

    @property
    def secret_chart(self) -> Path:
        return outtray.secret_chart_path(self._ledger, self.reported_mailing)

    def unsent(self) -> list[Side]:
        """Those whose packet, as it lies in the outbox, has not gone by the mail server."""
        return outtray.unsent(self._ledger)

    def send(
        self, password: str | None, planned: list[Dispatch], stop: Event | None = None
    ) -> list[Dispatch]:
        return sending.send(self._ledger, password, planned, stop)

    def deadline_warnings(self, cover_note: CoverNote) -> list[str]:
        return outtray.deadline_warnings(self._ledger, cover_note, deadlines.now())

    # The postmaster

    def next_step(self) -> status.NextStep:
        return status.next_step(self._ledger, deadlines.now())

    @property
    def weeks_to_run(self) -> str:
        return status.weeks_to_run(self._ledger)

    def open_notices(self) -> list[Notice]:
        """The players' questions, and what the postmaster could not settle."""
        return notices.open_notices(self._ledger)

    @property
    def waiting(self) -> list[Outgoing]:
        """Receipts, reminders and answers that have yet to go."""
        return self._ledger.register.post.waiting

    @property
    def deadline(self) -> datetime | None:
        cover = self.last_cover_note
        return cover.deadline if cover else None

    def has_password(self, *, fetching: bool = False) -> bool:
        """In the environment or the keyring."""
        return sending.password_for(self._ledger.register, fetching=fetching) is not None

    def keep_password(self, password: str) -> None:
        sending.keep_password(self._ledger.register, password)

    # Settings

    def address(self, side: Side | None) -> str | None:
        """A player's or, with no side, the referee's."""
        record = self._ledger.register
        return record.player(side).email if side else record.referee_email

    @property
    def paper(self) -> str:
        return self._ledger.register.paper

    @property
    def server(self) -> MailServer | None:
        return self._ledger.register.server

    @property
    def mailbox(self) -> MailServer | None:
        return self._ledger.register.post.mailbox

    @property
    def mailbox_folder(self) -> str:
        return self._ledger.register.post.folder

    @property
    def schedule(self) -> Schedule:
        return self._ledger.register.post.schedule

    @property
    def settings_warnings(self) -> list[str]:
        return settings.warnings(self._ledger.register)

    def change_settings(self, *changes: settings.Settings) -> None:
        settings.change(self._ledger, *changes)
