"""Mail other than packets. It is queued in the transaction that calls for it, so a kill cannot lose it."""

from datetime import datetime, timedelta

from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import MailKind, Outgoing, Queued
from workbench.ledger.records import CampaignRecord
from workbench.post.captions import one_line
from workbench.post.mail.message import drafts, mailbox_of
from workbench.rules.dice import derive
from workbench.rules.sides import PLAYERS, Side

MOST_A_DAY = {MailKind.RECEIPT: 20, MailKind.REFUSAL: 5, MailKind.ALERT: 20}
"""To one address. Refusals are counted apart, so that forged mail cannot use up a player's receipts."""


def queue(record: CampaignRecord, mail: Outgoing, now: datetime) -> bool:
    """False if it has been queued before, or the day's limit is reached."""
    if mail.key in record.post.queued or is_at_limit(record, mail.kind, mail.side, now):
        return False
    record.post.waiting.append(mail)
    record.post.queued[mail.key] = Queued(mail.kind, mail.side, now)
    return True


def is_at_limit(record: CampaignRecord, kind: MailKind, side: Side | None, now: datetime) -> bool:
    recent = (mail for mail in record.post.queued.values() if now - mail.time < timedelta(days=1))
    return kind in MOST_A_DAY and sum((m.kind, m.side) == (kind, side) for m in recent) >= MOST_A_DAY[kind]


def subject(ledger: Ledger, what: str) -> str:
    return f"{one_line(ledger.world.name)}: {what}"


def as_drafts(record: CampaignRecord, mail: Outgoing) -> list[bytes]:
    to = address_of(record, mail.side)
    return drafts(record.referee_email, to, mail.subject, mail.body, thread=mail.thread)


def address_of(record: CampaignRecord, side: Side | None) -> str | None:
    """A player's or, with no side, the referee's."""
    if side:
        return record.player(side).email
    return record.referee_email or (record.server.user if record.server else None)


def side_at(record: CampaignRecord, sender: str | None) -> Side | None:
    """The one side that has this address on record."""
    mailbox = mailbox_of(sender)
    sides = [side for side in PLAYERS if mailbox and mailbox == mailbox_of(record.player(side).email)]
    return sides[0] if len(sides) == 1 else None


def campaign_mark(record: CampaignRecord) -> str:
    """It ends the name of each of the campaign's mails, and so shows in replies and bounces."""
    return f"sc{derive(record.secret, 'mail mark').hex()[:14]}"


def mail_name(record: CampaignRecord, key: str) -> str:
    """The Message-ID up to its @."""
    return f"{derive(record.secret, f'mail {key}').hex()[:20]}.{campaign_mark(record)}"
