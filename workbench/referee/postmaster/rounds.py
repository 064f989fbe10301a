"""The postmaster's round of its campaigns."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from os import PathLike
from pathlib import Path

from msgspec import Struct

from workbench.errors import Illegal, Refusal, Stale
from workbench.ledger.ledger import Ledger
from workbench.post.mail.imap import mail_folder
from workbench.post.mail.server import MailFailure, MailFault, MailServer
from workbench.referee import outtray
from workbench.referee.post import deadlines, sending, status
from workbench.referee.postmaster import bounces, fetching, playing, reminders
from workbench.referee.postmaster.alerts import alert_once
from workbench.referee.postmaster.servers import check_set_up

USUAL_PAUSE = 300
"""Seconds between rounds."""


class RoundEntry(Struct, frozen=True):
    """One thing that a round did, or could not do."""

    campaign: str
    text: str
    failed: bool = False

    def __str__(self) -> str:
        return f"{self.campaign}: {self.text}"


class Postmaster:
    """Carries the mail of the campaigns in these folders.

        for entry in Postmaster("pond", "lake").round():
            print(entry)

    The password of both servers is `password` or, by default, the one in the environment or the keyring.
    One that a server has refused is not tried again. `clock` gives the time, with its zone.
    """

    def __init__(
        self,
        *folders: str | PathLike[str],
        password: str | None = None,
        clock: Callable[[], datetime] = deadlines.now,
    ) -> None:
        self._folders = list({Path(folder).resolve(): Path(folder) for folder in folders}.values())
        self._password, self._clock = password, clock
        self._refused: dict[tuple[MailServer, str | None], MailFailure] = {}

    def round(self) -> list[RoundEntry]:
        """Fetches, answers, reminds, plays and sends. One campaign's trouble stops no other."""
        ledgers, entries = self._opened()
        for ledger in ledgers:
            mailbox = ledger.register.post.mailbox
            entries += self._serve(
                ledger, [other for other in ledgers if other.register.post.mailbox == mailbox]
            )
        return entries

    def check(self) -> None:
        """Refuses if there is no campaign that it could serve."""
        ledgers, faults = self._opened()
        if not ledgers:
            raise Illegal("\n".join(map(str, faults)) or "The postmaster has no campaign to serve.")

    def run(
        self,
        tell: Callable[[RoundEntry], object] = print,
        seconds: float = USUAL_PAUSE,
        stop: threading.Event | None = None,
    ) -> None:
        """Makes a round every so many seconds, until `stop` is set. It tells only what is new."""
        stop, last = stop or threading.Event(), list[RoundEntry]()
        while not stop.is_set():
            entries = self.round()
            for entry in entries:
                if entry not in last:
                    tell(entry)
            last = entries
            stop.wait(seconds)

    def _opened(self) -> tuple[list[Ledger], list[RoundEntry]]:
        ledgers, faults = list[Ledger](), []
        for folder in self._folders:
            try:
                ledger = Ledger(folder)
                check_set_up(ledger, ledgers)
                ledgers.append(ledger)
            except Refusal as refusal:
                faults.append(RoundEntry(str(folder), str(refusal), failed=True))
        return ledgers, faults

    def _serve(self, ledger: Ledger, neighbours: list[Ledger]) -> list[RoundEntry]:
        entries: list[RoundEntry] = []

        def do(job: Iterable[str], alerts: bool = False) -> bool:
            try:
                for text in job:
                    entries.append(RoundEntry(ledger.world.name, text))
            except Stale:
                raise
            except Exception as error:  # it runs unwatched, so even a fault of ours must reach the referee
                text = str(error) if isinstance(error, Refusal) else f"The workbench has a fault: {error!r}"
                entries.append(RoundEntry(ledger.world.name, text, failed=True))
                if alerts or (isinstance(error, MailFailure) and error.fault is MailFault.PASSWORD):
                    key = f"stopped {ledger.head.id} {text}"
                    alert_once(ledger, key, "the postmaster cannot go on", text, self._clock())
                return False
            return True

        try:
            with sending.sole_sender(ledger):
                ledger.refuse_if_stale()
                # The time is taken before the fetch, so no mail that came by it is left unread.
                now = self._clock()
                time = status.time_to_play(ledger)
                fetched = do(self._fetch(ledger, neighbours, now), alerts=bool(time and time <= now))
                if fetched:
                    do(reminders.remind(ledger, now))
                sent, revision = do(self._send(ledger)), ledger.revision
                if fetched or status.is_playing(ledger):
                    do(playing.play(ledger, now), alerts=True)
                if sent and ledger.revision != revision:
                    do(self._send(ledger))
        except Stale:
            entries.append(
                RoundEntry(ledger.world.name, "The referee is at work on it. The next round goes on.")
            )
        except Refusal as refusal:
            entries.append(RoundEntry(ledger.world.name, str(refusal), failed=True))
        return entries

    def _fetch(self, ledger: Ledger, neighbours: list[Ledger], now: datetime) -> Iterator[str]:
        post = ledger.register.post
        with (
            self._signing_in(ledger, fetching=True) as (server, password),
            mail_folder(server, password, post.folder) as folder,
        ):
            yield from fetching.fetch(ledger, folder, neighbours, now)

    def _send(self, ledger: Ledger) -> Iterator[str]:
        """A mail that the server puts off holds up no other."""
        post, failures = ledger.register.post, list[MailFailure]()
        has_packets = post.packets_to_send == ledger.head.anchor and not ledger.world.is_mid_mailing
        if not (post.waiting or has_packets):
            return
        with self._signing_in(ledger) as (server, password):
            yield from _send_packets(ledger, server, password, self._clock, failures) if has_packets else ()
            yield from _send_waiting(ledger, server, password, self._clock, failures)
        if failures:
            raise failures[0]

    @contextmanager
    def _signing_in(self, ledger: Ledger, fetching: bool = False) -> Iterator[tuple[MailServer, str | None]]:
        server = ledger.register.post.mailbox if fetching else ledger.register.server
        if server is None:
            raise Illegal(sending.NO_SERVER)
        login = server, self._password or sending.password_for(ledger.register, fetching=fetching)
        if login in self._refused:
            raise self._refused[login].with_traceback(None)
        try:
            yield login
        except MailFailure as failure:
            if failure.fault is MailFault.PASSWORD:
                self._refused[login] = failure
            raise


def _send_packets(
    ledger: Ledger,
    server: MailServer,
    password: str | None,
    clock: Callable[[], datetime],
    failures: list[MailFailure],
) -> Iterator[str]:
    bounced = status.bounced(ledger)
    for dispatch in outtray.dispatches(ledger):
        if dispatch.sent or dispatch.side in bounced & _came_back(ledger, dispatch.mailing):
            continue
        try:
            sending.send_packet(ledger, dispatch, server, password, clock())
            yield f"Sent: {dispatch}."
        except MailFailure as failure:
            if _is_for_good(failure, failures):
                with ledger.writing(f"Refused: {dispatch}.") as change:
                    text = bounces.packet_failed(change, dispatch.record, str(failure), clock())
                yield text
    if not failures:
        with ledger.writing(
            f"The postmaster is done with mailing {ledger.world.reported_mailing}."
        ) as change:
            change.register.post.packets_to_send = None


def _came_back(ledger: Ledger, mailing: int) -> set[object]:
    record = ledger.register
    packets = (sent for sent in record.sent if sent.mailing == mailing and sent.bounced)
    return {sent.side for sent in packets if sent.address == record.player(sent.side).email}


def _send_waiting(
    ledger: Ledger,
    server: MailServer,
    password: str | None,
    clock: Callable[[], datetime],
    failures: list[MailFailure],
) -> Iterator[str]:
    tried: set[str] = set()
    while mail := next((mail for mail in ledger.register.post.waiting if mail.key not in tried), None):
        tried.add(mail.key)
        try:
            sending.send_queued(ledger, mail, server, password, clock())
            yield f"Sent: {mail.kind} to {mail.side or 'the referee'}."
        except MailFailure as failure:
            if _is_for_good(failure, failures):
                with ledger.writing(f"Refused: {mail.kind} to {mail.side or 'the referee'}.") as change:
                    sending.unqueue(mail, change.register)
                    text = bounces.mail_failed(change, mail.kind, mail.side, str(failure), clock())
                yield text


def _is_for_good(failure: MailFailure, failures: list[MailFailure]) -> bool:
    """A fault of the whole server ends the sending. One of this mail alone is kept for the end."""
    if failure.fault in (MailFault.PASSWORD, MailFault.SERVER):
        raise failure
    if failure.fault is not MailFault.FOR_GOOD:
        failures.append(failure)
    return failure.fault is MailFault.FOR_GOOD
