"""Mail of the campaign's that has come back, or that the server would not take."""

import re
from collections.abc import Iterator
from datetime import datetime

from msgspec import structs

from workbench.files import decode
from workbench.ledger.ledger import Ledger, Transaction
from workbench.ledger.post_records import MailKind, NoticeKind
from workbench.ledger.records import Sent
from workbench.post.mail.incoming.envelope import Envelope, bounce_reason, header_text
from workbench.post.mail.message import mailbox_of
from workbench.referee.post import notices, outgoing
from workbench.referee.post.sending import digest
from workbench.referee.postmaster.alerts import report
from workbench.rules.sides import PLAYERS, Side

_SUBJECT = re.compile(rb"^Subject:(.*(?:\n[ \t].*)*)", re.I | re.M)


def take(ledger: Ledger, raw: bytes, envelope: Envelope, now: datetime) -> Iterator[str]:
    """A bounce is known by the Message-ID that it quotes. Nothing else of it is kept."""
    record, why = ledger.register, bounce_reason(raw, envelope)
    if why is None:
        return
    if outgoing.campaign_mark(record).encode() not in raw:
        yield from _take_unmarked(ledger, raw, envelope, why, now)
        return
    # A receipt's bounce also quotes the packet that began the thread, so the latest mail is meant.
    for key, mail in reversed(record.post.queued.items()):
        if (name := outgoing.mail_name(record, key)).encode() in raw:
            if name not in record.post.read:
                with ledger.writing(f"Come back: {mail.kind} to {mail.side or 'the referee'}.") as change:
                    change.register.post.read.append(name)
                    text = mail_failed(change, mail.kind, mail.side, why, now)
                yield text
            return
    for sent in record.sent:
        if sent.name and sent.name.encode() in raw and not sent.bounced:
            with ledger.writing(f"Come back: {sent.side}'s packet {sent.mailing}.") as change:
                text = packet_failed(change, sent, why, now)
            yield text


def _take_unmarked(ledger: Ledger, raw: bytes, envelope: Envelope, why: str, now: datetime) -> Iterator[str]:
    """A packet that went by the referee's own mail program, or whose server gave it another Message-ID."""
    record, mailing = ledger.register, ledger.world.reported_mailing
    key = digest(repr((envelope.message_id, envelope.date, why)).encode())[:24]
    subjects = [header_text(decode(subject)) for subject in _SUBJECT.findall(raw)[:10]]
    for side in PLAYERS:
        ours = re.escape(outgoing.subject(ledger, f"{side}'s ")) + rf"[a-z ]*report, mailing {mailing}\b"
        address = record.player(side).email or ""
        is_for_him = (mailbox_of(address) or "\0").encode() in raw.lower()
        if (
            is_for_him
            and key not in record.post.read
            and any(re.search(ours, subject) for subject in subjects)
        ):
            sent = (sent for sent in reversed(record.sent) if (sent.mailing, sent.side) == (mailing, side))
            with ledger.writing(f"Come back: {side}'s packet {mailing}.") as change:
                change.register.post.read.append(key)
                text = packet_failed(change, next(sent, Sent(mailing, side, address, "")), why, now)
            yield text


def packet_failed(change: Transaction, packet: Sent, why: str, now: datetime) -> str:
    record = change.register
    record.sent = [sent for sent in record.sent if structs.replace(sent, sure=packet.sure) != packet]
    record.sent.append(structs.replace(packet, bounced=True))
    tries = sum(
        sent.bounced for sent in record.sent if (sent.mailing, sent.side) == (packet.mailing, packet.side)
    )
    again = f" ({tries} times)" if tries > 1 else ""
    text = (
        f"{packet.side}'s packet {packet.mailing} to {packet.address} came back{again}. "
        f"{why} Mend the address if it is wrong, and send it again on the Mail page."
    )
    report(change, text, now, packet.side, NoticeKind.BOUNCED_PACKET)
    return text


def mail_failed(change: Transaction, kind: MailKind, side: Side | None, why: str, now: datetime) -> str:
    """The referee is not mailed about his own address, since that mail would come back too."""
    text = f"The {kind} to {side or 'you'} at {outgoing.address_of(change.register, side)} came back. {why}"
    if side:
        report(change, text, now, side)
    else:
        notices.add(change.register.post.notices, NoticeKind.TROUBLE, None, change.world.mailing, text)
    return text
