"""The postmaster's mail to the referee."""

from datetime import datetime
from textwrap import fill

from workbench.ledger.ledger import Ledger, Transaction
from workbench.ledger.post_records import MailKind, NoticeKind, Outgoing
from workbench.referee.post import notices, outgoing
from workbench.rules.sides import Side


def alert(change: Transaction, key: str, title: str, text: str, now: datetime) -> bool:
    subject = f"{' '.join(change.world.name.split())}: {title}"
    return outgoing.queue(
        change.register, Outgoing(key, MailKind.ALERT, None, subject, f"{fill(text)}\n"), now
    )


def alert_once(ledger: Ledger, key: str, title: str, text: str, now: datetime) -> bool:
    record = ledger.register
    if key in record.post.queued or outgoing.is_at_limit(record, MailKind.ALERT, None, now):
        return False
    with ledger.writing(f"The postmaster calls the referee: {text}") as change:
        return alert(change, key, title, text, now)


def report(
    change: Transaction,
    text: str,
    now: datetime,
    side: Side | None = None,
    kind: NoticeKind = NoticeKind.TROUBLE,
) -> None:
    """Puts it on the Home page, and mails it."""
    if notice := notices.add(change.register.post.notices, kind, side, change.world.mailing, text):
        alert(change, f"notice {notice.number}", "the postmaster needs you", text, now)
