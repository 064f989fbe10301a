"""Sending packets and queued mail, with a record of each as it goes."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import partial

from msgspec import Struct, structs

from workbench.errors import Illegal, Refusal, Stale
from workbench.files import writing
from workbench.ledger.folders import POSTMASTER
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import MailKind, NoticeKind, Outgoing
from workbench.ledger.records import CampaignRecord, Sent
from workbench.post.mail.message import as_replacement
from workbench.post.mail.passwords import IMAP_VARIABLE, SMTP_VARIABLE, keep_in_keyring, stored_password
from workbench.post.mail.server import MailFailure, MailFault, MailServer
from workbench.post.mail.smtp import deliver
from workbench.referee.post import outgoing
from workbench.rules.sides import Side

NO_SERVER = "No mail server is set up. Set one up, or open each packet's message.eml in your mail program."


class Dispatch(Struct, frozen=True):
    """One mail of a packet, and where it is to go."""

    mailing: int
    side: Side
    address: str
    message: bytes
    sent: bool
    record: Sent
    """What the ledger will say of it."""
    may_have_gone: bool = False

    def __str__(self) -> str:
        state = (
            " (already sent)" if self.sent else " (it may have gone already)" if self.may_have_gone else ""
        )
        part = f", mail {self.record.part}" if self.record.part > 1 else ""
        size = f"{len(self.message) // 1024:,} kB"
        return f"{self.side}'s packet {self.mailing}{part}, {size}, to {self.address}{state}"

    __repr__ = __str__


def dispatches_of(
    record: CampaignRecord, mailing: int, side: Side, files: Mapping[str, bytes]
) -> dict[str, Dispatch]:
    """A packet's mails by their files' names. One that follows another to the same address says so."""
    address, found = record.player(side).email or "", {}
    for part, name in enumerate((name for name in files if name.endswith(".eml")), 1):
        content = digest(files[name])
        earlier = [
            sent for sent in record.sent if (sent.mailing, sent.side, sent.part) == (mailing, side, part)
        ]
        last = earlier[-1] if earlier and not earlier[-1].bounced else None
        same = earlier.pop() if last and content in (last.content, last.digest) else None
        replaces = any(sent.address == address and not sent.bounced for sent in earlier)
        message = as_replacement(files[name]) if replaces else files[name]
        mail_name = outgoing.mail_name(record, f"packet {content} after {len(earlier)}")
        entry = Sent(mailing, side, address, digest(message), content, mail_name, part)
        gone = bool(same and same.sure)
        found[name] = Dispatch(
            mailing, side, address, message, gone, entry, may_have_gone=bool(same) and not gone
        )
    return found


def digest(message: bytes) -> str:
    return hashlib.sha256(message).hexdigest()


@contextmanager
def sole_sender(ledger: Ledger) -> Iterator[None]:
    """So that a postmaster and a page, or two postmasters, do not send the same mail."""
    from filelock import FileLock, Timeout

    folder = ledger.folder / POSTMASTER
    lock = FileLock(folder / "lock", blocking=False)
    with writing(folder):
        folder.mkdir(exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(
                f"Another program is at work on the mail of {ledger.world.name}. Try again soon."
            ) from None
    try:
        yield
    finally:
        lock.release()


def password_for(record: CampaignRecord, *, fetching: bool = False) -> str | None:
    """From the environment or the keyring. One serves for both servers, if their user is the same."""
    servers = [(record.server, SMTP_VARIABLE), (record.post.mailbox, IMAP_VARIABLE)]
    (own, variable), (other, other_variable) = reversed(servers) if fetching else servers
    password = stored_password(own, variable) if own else None
    if password is None and own and other and own.user == other.user:
        return stored_password(other, other_variable)
    return password


def keep_password(record: CampaignRecord, password: str) -> None:
    """In the system's keyring, for both servers."""
    servers = [server for server in (record.server, record.post.mailbox) if server and server.user]
    if not (servers and password):
        raise Illegal("Set a mail server with its user name, and give its password.")
    for server in servers:
        keep_in_keyring(server, password)


def send(
    ledger: Ledger, password: str | None, planned: list[Dispatch], stop: threading.Event | None = None
) -> list[Dispatch]:
    """The referee's own sending: the packets that have not gone yet, and then his answers."""
    server, failures, gone = _server(ledger), [], []
    password = password_for(ledger.register) if password is None else password
    waiting = [dispatch for dispatch in planned if not dispatch.sent]
    ledger.refuse_if_stale()
    for number, dispatch in enumerate(waiting):
        try:
            with turn_to_send(ledger, stop) as take_turn:
                send_packet(ledger, dispatch, server, password, before_data=take_turn)
            gone.append(dispatch)
        except MailFailure as failure:
            fate = "may have gone" if failure.fault is MailFault.MAY_HAVE_GONE else "was not sent"
            failures.append(f"{dispatch.side}'s packet {fate}. {failure}")
            if failure.fault in (MailFault.PASSWORD, MailFault.SERVER):
                failures += (f"{rest.side}'s packet was not tried." for rest in waiting[number + 1 :])
                break
    if failures:
        went = [f"{dispatch.side}'s packet was sent." for dispatch in gone]
        raise Refusal("\n".join([*failures, *went, "Send again, and only what is left will go."]))
    for mail in [mail for mail in ledger.register.post.waiting if mail.kind is MailKind.ANSWER]:
        with turn_to_send(ledger, stop) as take_turn:
            send_queued(ledger, mail, server, password, before_data=take_turn)
    return gone


@contextmanager
def turn_to_send(ledger: Ledger, stop: threading.Event | None = None) -> Iterator[Callable[[], None]]:
    """Yields what to call just before a mail goes. Till then, a hung server holds up no other sender."""
    with ExitStack() as held:

        def take_turn() -> None:
            if stop and stop.is_set():
                raise Refusal("The sending was stopped.")
            held.close()
            held.enter_context(sole_sender(ledger))
            ledger.refuse_if_stale()

        yield take_turn


def send_packet(
    ledger: Ledger,
    dispatch: Dispatch,
    server: MailServer,
    password: str | None,
    now: datetime | None = None,
    before_data: Callable[[], None] = lambda: None,
) -> None:
    """`now` is the postmaster's clock. Until the server answers, the ledger says that it may have gone."""
    entry, words = dispatch.record, structs.replace(dispatch, may_have_gone=False)

    def about_to_go() -> None:
        before_data()
        with ledger.writing(f"Sending: {words}.") as change:
            _replace_sent(entry, (structs.replace(entry, sure=False),), change.register)

    try:
        deliver(
            dispatch.message,
            server,
            password,
            name=entry.name,
            automatic=bool(now),
            date=now,
            before_data=about_to_go,
        )
    except MailFailure as failure:
        noted = any(sent.name == entry.name for sent in ledger.register.sent)
        if noted and failure.fault is not MailFault.MAY_HAVE_GONE and not dispatch.may_have_gone:
            _record(ledger, f"Not taken by the server: {words}.", partial(_replace_sent, entry, ()))
        raise
    _record(ledger, f"Sent: {words}.", partial(_replace_sent, entry, (entry,)))


def send_queued(
    ledger: Ledger,
    mail: Outgoing,
    server: MailServer,
    password: str | None,
    now: datetime | None = None,
    before_data: Callable[[], None] = lambda: None,
) -> None:
    automatic = mail.kind is not MailKind.ANSWER
    for part, draft in enumerate(outgoing.as_drafts(ledger.register, mail)):
        name = outgoing.mail_name(ledger.register, f"{mail.key}, part {part}" if part else mail.key)
        deliver(draft, server, password, name=name, automatic=automatic, date=now, before_data=before_data)
    _record(ledger, f"Sent: {mail.kind} to {mail.side or 'the referee'}.", partial(unqueue, mail))


def unqueue(mail: Outgoing, record: CampaignRecord) -> None:
    record.post.waiting = [other for other in record.post.waiting if other.key != mail.key]


def _replace_sent(entry: Sent, new: tuple[Sent, ...], record: CampaignRecord) -> None:
    record.sent = [*(sent for sent in record.sent if sent.name != entry.name), *new]
    if new and new[0].sure:
        record.post.notices = [
            structs.replace(notice, is_open=False)
            if (notice.kind, notice.side) == (NoticeKind.BOUNCED_PACKET, entry.side)
            else notice
            for notice in record.post.notices
        ]


def _record(ledger: Ledger, what: str, alter: Callable[[CampaignRecord], None]) -> None:
    """What the server has done is a fact, so it is recorded even if another writer has come between."""
    try:
        with ledger.writing(what) as change:
            alter(change.register)
    except Stale:
        with Ledger(ledger.folder).writing(what) as change:
            alter(change.register)


def _server(ledger: Ledger) -> MailServer:
    if ledger.register.server is None:
        raise Illegal(NO_SERVER)
    return ledger.register.server
