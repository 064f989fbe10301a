"""A campaign's orders in and packets out, one step at a time, for the pages and commands."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from workbench.intel.view import PlayerView
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CoverNote, Filed
from workbench.post.mail.smtp import MailServer
from workbench.referee import intray, outtray, settings
from workbench.referee.intray import Filing
from workbench.referee.outtray import Dispatch, Mailing
from workbench.rules.sides import PLAYERS, Side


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

    def file(self, filings: list[Filing], skip_bad: bool, *, with_receipts: bool = False) -> list[Path]:
        return intray.file(self._ledger, filings, skip_bad, with_receipts=with_receipts)

    def write_receipt(self, filing: Filing) -> Path:
        return intray.write_receipts(self._ledger, [filing])[0]

    # Packets out

    @property
    def reported_mailing(self) -> int:
        """The one that packets would report now."""
        return self._ledger.world.reported_mailing

    @property
    def last_cover_note(self) -> CoverNote | None:
        """What went out with the last packets. None before the opening ones."""
        return self._ledger.register.coverings.get(self.anchor)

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
        sent = {record.digest for record in self._ledger.register.sent}
        mails = {side: self.packet_folder(side) / "message.eml" for side in PLAYERS}
        return [
            side
            for side, mail in mails.items()
            if mail.is_file() and sha256(mail.read_bytes()).hexdigest() not in sent
        ]

    def send(self, password: str | None, planned: list[Dispatch]) -> list[Dispatch]:
        return outtray.send(self._ledger, password, planned)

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

    def change_settings(self, *changes: settings.Settings) -> None:
        settings.change(self._ledger, *changes)
