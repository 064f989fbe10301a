"""The mail that has come since the last round."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

import msgspec

from workbench.errors import Unreadable
from workbench.files import MEGABYTE, write_file
from workbench.ledger.folders import POSTMASTER
from workbench.ledger.ledger import Ledger
from workbench.orders.limits import MESSAGE_BYTES
from workbench.post.mail.imap import ListedMail, MailFolder
from workbench.post.mail.incoming.read import Incoming, mails_in
from workbench.referee.post.filing import writing_order
from workbench.referee.postmaster import bounces, sorting, taking

_AT_ONCE = 500


class _Place(msgspec.Struct):
    """How far the folder has been read. It is only a short cut: the ledger knows each mail that was taken."""

    folder: str = ""
    uid: int = 0
    taken: int = 0
    """A ledger that knows fewer mails is an older copy."""


def fetch(ledger: Ledger, folder: MailFolder, neighbours: Sequence[Ledger], now: datetime) -> Iterator[str]:
    """Deals with the campaign's new mail, and says what it did. `neighbours` share the mailbox."""
    post, path = ledger.register.post, ledger.folder / POSTMASTER / "place.json"
    assert post.mailbox
    place = _Place(f"{post.mailbox.user} {post.mailbox} {post.folder} {folder.validity}")
    with suppress(OSError, msgspec.DecodeError):
        kept = msgspec.json.decode(path.read_bytes(), type=_Place)
        place = kept if kept.folder == place.folder and kept.taken <= len(post.read) else place
    uids = folder.uids_after(place.uid)
    for start in range(0, len(uids), _AT_ONCE):
        some = uids[start : start + _AT_ONCE]
        yield from _take_all(ledger, folder, some, neighbours, now)
        write_file(path, msgspec.json.encode(_Place(place.folder, some[-1], len(ledger.register.post.read))))


def _take_all(
    ledger: Ledger, folder: MailFolder, uids: list[int], ledgers: Sequence[Ledger], now: datetime
) -> Iterator[str]:
    with_header, mine = folder.holding(uids, "Side", "Password"), []
    for listed in folder.headers(uids):
        envelope = listed.envelope
        if not (
            sorting.is_worth_reading(ledger, envelope)
            or (listed.uid in with_header and not envelope.automatic)
        ):
            continue
        if envelope.automatic:
            raw = folder.whole(listed.uid) if listed.size <= MESSAGE_BYTES else None
            yield from bounces.take(ledger, raw or b"", envelope, now)
            continue
        for mail in _mails(folder, listed):
            owners = sorting.owners(ledgers, mail)
            if owners and owners[0] is ledger:
                mine.append((mail, len(owners) > 1))
    for mail, in_doubt in sorted(mine, key=lambda found: writing_order(found[0], now)):
        if (key := _digest(mail)) not in ledger.register.post.read:
            yield from taking.take(ledger, mail, key, now, in_doubt=in_doubt)


def _mails(folder: MailFolder, listed: ListedMail) -> list[Incoming]:
    if listed.size > MESSAGE_BYTES:
        refusal = Unreadable(f"It is larger than the limit of {MESSAGE_BYTES // MEGABYTE} MB.")
        mails = [Incoming(b"", envelope=listed.envelope, refusal=refusal)]
    else:
        raw = folder.whole(listed.uid)
        mails = mails_in(raw, is_one_mail=True) if raw else []
    replace = msgspec.structs.replace
    return [replace(mail, envelope=replace(mail.envelope, arrived=listed.arrived)) for mail in mails]


def _digest(mail: Incoming) -> str:
    """The same for a mail that came twice, or that a server has stored afresh."""
    envelope = mail.envelope
    known_by = envelope.message_id, envelope.date or (None if envelope.message_id else envelope.arrived)
    return hashlib.sha256(repr((known_by, envelope.sender, mail.text, mail.talk)).encode()).hexdigest()[:24]
