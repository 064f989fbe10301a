"""Which campaign a mail belongs to, if any. The mailbox is the referee's own, and most mail is no game's."""

from collections.abc import Sequence

from workbench.errors import Refusal
from workbench.ledger.ledger import Ledger
from workbench.orders.parser import read_header
from workbench.orders.sheet import Header
from workbench.orders.spelling import folded, prose_without_comment
from workbench.post.mail.incoming.envelope import Envelope
from workbench.post.mail.incoming.read import Incoming
from workbench.referee.intray import proven_side
from workbench.referee.post import outgoing


def header_of(mail: Incoming) -> Header:
    try:
        return read_header(mail.text)
    except Refusal:
        return Header()


def is_reply(ledger: Ledger, envelope: Envelope) -> bool:
    mark = outgoing.campaign_mark(ledger.register)
    return any(mark in reference for reference in envelope.references)


def is_named_in(ledger: Ledger, envelope: Envelope) -> bool:
    """As in the subjects of the campaign's own mails: its name, and a colon."""
    return f"{folded(ledger.world.name)}:" in folded(envelope.subject or "")


def is_worth_reading(ledger: Ledger, envelope: Envelope) -> bool:
    """By its headers alone."""
    if envelope.automatic:
        return envelope.from_server
    from_player = outgoing.side_at(ledger.register, envelope.sender) is not None
    return (
        from_player
        or is_reply(ledger, envelope)
        or folded(ledger.world.name) in folded(envelope.subject or "")
    )


def owners(ledgers: Sequence[Ledger], mail: Incoming) -> list[Ledger]:
    """Those with the best claim to it. There is more than one only if nothing tells them apart."""
    header = header_of(mail)
    claims = [_claim(ledger, mail, header) for ledger in ledgers]
    return [ledger for ledger, claim in zip(ledgers, claims, strict=True) if claim and claim == max(claims)]


def _claim(ledger: Ledger, mail: Incoming, header: Header) -> tuple[int, ...]:
    """The signs that it is this campaign's, the strongest first; empty if it is not."""
    name, typed = ledger.world.name, folded(header.campaign or "")
    named = bool({folded(name), folded(prose_without_comment(name))} & {typed, typed.strip("\"'.")})
    proven = proven_side(ledger.register, header) is not None
    replies, in_subject = is_reply(ledger, mail.envelope), is_named_in(ledger, mail.envelope)
    from_player = outgoing.side_at(ledger.register, mail.envelope.sender) is not None
    unnamed = not typed and (in_subject or (from_player and bool(header.side or header.password)))
    if not (proven or named or replies or unnamed):
        return ()
    return proven, named, replies, len(name) * in_subject, from_player
