"""One mail of the campaign's: it is filed, answered and marked as read in one transaction."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import fill

from workbench.ledger.folders import UNFILED
from workbench.ledger.ledger import Ledger, Transaction
from workbench.ledger.post_records import MailKind, NoticeKind, Outgoing
from workbench.orders.statements import Statements
from workbench.post.mail.incoming.read import Incoming
from workbench.post.mail.message import mailbox_of
from workbench.referee import intray
from workbench.referee.post import notices, outgoing, status
from workbench.referee.post.filing import Filing, settle, what_stands
from workbench.referee.postmaster import sorting
from workbench.referee.postmaster.alerts import alert, report
from workbench.rules.sides import Side

_MOST_STRAYS = 5
"""Open notices of mail that it could not settle. A stranger cannot fill the Home page."""


def take(ledger: Ledger, mail: Incoming, key: str, now: datetime, *, in_doubt: bool) -> Iterator[str]:
    """`in_doubt`: another campaign has as good a claim to it."""
    record, header, envelope = ledger.register, sorting.header_of(mail), mail.envelope
    proven, sender = intray.proven_side(record, header), outgoing.side_at(record, envelope.sender)
    is_old = record.post.since and envelope.arrived and envelope.arrived < record.post.since
    if (is_old and header.mailing != ledger.world.mailing) or not (
        proven or sender or _is_stray(ledger, mail)
    ):
        return
    with ledger.writing("") as change:
        change.register.post.read.append(key)
        change.register.post.notices = notices.all_notices(ledger)
        taker = _Taker(ledger, change, mail, key, now)
        if proven and sender and proven is not sender:
            done = taker.hold(f"A mail from {sender}'s address has {proven}'s password.")
        elif proven and in_doubt:
            done = taker.hold(f"A mail of {proven}'s could be for this campaign or another.")
        elif writer := proven or sender:
            done = taker.answer(writer, MailKind.RECEIPT if proven else MailKind.REFUSAL)
        else:
            done = f"Your mailbox has a reply from {envelope.sender}, who is no player and gives no password."
            report(change, done, now)
        change.what = f"The postmaster: {done}"
    yield done


def _is_stray(ledger: Ledger, mail: Incoming) -> bool:
    """A reply to the campaign's mail from an address that is not on record: perhaps a player's other one."""
    record = ledger.register
    strays = sum(notice.is_open and notice.kind is NoticeKind.TROUBLE for notice in record.post.notices)
    is_own = mailbox_of(mail.envelope.sender) == mailbox_of(outgoing.address_of(record, None))
    return sorting.is_reply(ledger, mail.envelope) and not is_own and strays < _MOST_STRAYS


class _Taker:
    def __init__(self, ledger: Ledger, change: Transaction, mail: Incoming, key: str, now: datetime) -> None:
        self._ledger, self._change, self._mail, self._key, self._now = ledger, change, mail, key, now

    def hold(self, why: str) -> str:
        path = self._ledger.folder / UNFILED / f"held-{self._key[:8]}.eml"
        self._change.files.write(path, self._mail.received)
        text = f"{why} It is not filed or answered. You can upload it from {UNFILED}/{path.name}."
        report(self._change, text, self._now)
        return text

    def answer(self, writer: Side, kind: MailKind) -> str:
        """`writer` has given his password or, for a refusal, has written from his own address."""
        if kind is MailKind.REFUSAL and outgoing.is_at_limit(self._change.register, kind, writer, self._now):
            return self._stop_answering(writer)
        known = len(self._change.register.post.notices)
        try:
            found = self._examined()
        except Exception as fault:  # one mail must not stop all that come after it
            return self.hold(f"A mail of {writer}'s met a fault in the workbench ({type(fault).__name__}).")
        if isinstance(found, Filing) and self._was_filed_by_hand(found):
            return f"{writer}'s orders were filed already."
        if isinstance(found, Filing):
            found = settle(self._change, found, False, self._now)
        if not isinstance(found, Filing) or found.checked.refused:
            self._pass_notes_on(writer)
        asked = self._change.register.post.notices[known:]
        for notice in asked:
            title = f"{writer} writes to you"
            text = f"{notices.notice_text(notice)} (Answer on the Home page, not by a reply to this mail.)"
            alert(self._change, f"notice {notice.number}", title, text, self._now)
        if isinstance(found, Filing):
            done = found.summary if found.side is writer else f"{writer} named another side, and is refused."
            subject, body = found.subject, found.receipt
        else:
            done = f"{writer}'s mail is not filed. {found}" if found else f"{writer} has sent a note."
            subject = outgoing.subject(
                self._ledger, "your mail is NOT filed" if found else "your note has come"
            )
            words = [
                found or "There are no orders in it.",
                *["Your note has gone to the referee."] * bool(asked),
            ]
            standing = what_stands(bool(self._change.filed_texts(writer)))
            body = fill(" ".join(["Nothing is filed from your mail.", *words, standing])) + "\n"
        reply = Outgoing(
            f"reply {self._key}", kind, writer, f"Re: {subject}", body, self._mail.envelope.thread
        )
        if not outgoing.queue(self._change.register, reply, self._now):
            return f"{done} {self._stop_answering(writer)}"
        return done

    def _examined(self) -> Filing | str:
        """Or why there is nothing to check, in words for the player; empty if it is only talk."""
        ledger, mail = self._ledger, self._mail
        if not (mail.refusal or mail.has_orders):
            return ""
        if ledger.world.outcome:
            return f"The campaign ended in week {ledger.world.outcome.week}."
        if ledger.world.is_mid_mailing or status.is_playing(ledger):
            return f"Mailing {ledger.world.mailing} is being played, so its orders are fixed."
        found = intray.examine_mail(ledger, mail, "", None)
        if isinstance(found, Filing):
            return found
        return str(mail.refusal or f"{found.refusal} Begin with the header from your latest orders.txt.")

    def _was_filed_by_hand(self, filing: Filing) -> bool:
        """A mail from before the postmaster was set up does not undo what the referee made of it."""
        post, arrived = self._change.register.post, self._mail.envelope.arrived
        filed = self._ledger.orders(self._change.anchor).get(filing.side)
        if not (post.since and arrived and arrived < post.since and filed and filed.source):
            return False
        times = post.order_times.get(self._change.anchor, {}).get(filing.side)
        return not (times and times.written) or filing.text in self._change.filed_texts(filing.side)

    def _pass_notes_on(self, writer: Side) -> None:
        statements = [statement for statement in Statements(self._mail.text) if statement.text]
        notes = [statement.text for statement in statements if statement.key == "referee"]
        talk = [self._mail.talk] if self._mail.talk and not self._mail.has_orders else []
        for note in notes or talk:
            post, mailing = self._change.register.post, self._change.world.mailing
            notices.add(post.notices, NoticeKind.QUESTION, writer, mailing, note)

    def _stop_answering(self, writer: Side) -> str:
        text = f"So much mail has come from {writer} in a day that the postmaster has stopped answering it."
        report(self._change, text, self._now, writer)
        return text
