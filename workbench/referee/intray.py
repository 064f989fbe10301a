"""Orders in from files and boxes: whose they are, the check, filing, and the receipts to send back."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import Struct, structs

from workbench.advice.check import check, same_password
from workbench.errors import Illegal, Refusal, Stale
from workbench.files import read_bytes, reading, write_file
from workbench.ledger import keys
from workbench.ledger.folders import FILED, INBOX, RECEIPTS, of_mailing
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CampaignRecord
from workbench.orders.limits import MESSAGE_BYTES
from workbench.orders.parser import read_header
from workbench.orders.sheet import Header
from workbench.post.mail.incoming.read import Incoming, mails_in
from workbench.post.mail.message import drafts
from workbench.referee.history import view_at
from workbench.referee.post import deadlines, notices
from workbench.referee.post.filing import Filing, MailFate, settle, unfit, writing_order
from workbench.referee.post.outgoing import side_at
from workbench.rules.sides import PLAYERS, Side


class Unplaced(Struct, frozen=True):
    """A mail that could not be checked: it cannot be read, or names no side."""

    mail: Incoming
    refusal: Refusal


class InboxResult(Struct, frozen=True):
    """What became of the mails in one file."""

    name: str
    filings: tuple[Filing, ...] = ()
    refusal: str | None = None
    """Why some of them, or all, were not taken."""
    unplaced: tuple[Unplaced, ...] = ()
    left: tuple[Path, ...] = ()
    """The files in the inbox that hold those."""

    @property
    def summary(self) -> str:
        fates = {filing.fate for filing in self.filings}
        if fates == {MailFate.FILED} and not self.refusal:
            return f"{self.name}: filed."
        if all(map(_was_not_taken, self.filings)):
            return f"{self.name}: not filed."
        return f"{self.name}: {' '.join(filing.summary for filing in self.filings)}"


# Checking


def check_open(ledger: Ledger) -> None:
    world = ledger.world
    if world.outcome:
        raise Illegal(f"The campaign ended in week {world.outcome.week}, and takes no more orders.")
    if world.is_mid_mailing:
        raise Illegal(
            f"Week {world.mailing_start} is played, so the orders for mailing {world.mailing} are fixed. "
            "Close it with mail to take the next orders, or undo its weeks to change these."
        )


def proven_side(record: CampaignRecord, header: Header) -> Side | None:
    """The side that the header names, if it gives that side's password."""
    if header.side and header.side in PLAYERS and header.password:
        return header.side if same_password(header.password, keys.password(record, header.side)) else None
    return None


def examine_mail(
    ledger: Ledger, mail: Incoming, source: str, side: Side | None, forecast: bool = True
) -> Filing | Unplaced:
    """`side` is the referee's word for whose it is."""
    try:
        if mail.refusal:
            raise mail.refusal
        header = read_header(mail.text)
        whose = side or header.side
        if whose is None or whose not in PLAYERS:
            raise Illegal('It does not say whose orders these are. It needs "Side: Phrog" or "Side: Tode".')
        view = view_at(ledger, whose)
        checked = check(view, mail.text, vouched=side is not None, forecast=forecast)
    except Refusal as refusal:
        return Unplaced(mail, type(refusal)(f"{source}: {refusal}" if source else str(refusal)))
    record = ledger.register
    proven = proven_side(record, header) if checked.refused else whose
    return Filing(
        whose, source, mail, view, checked, bool(side), proven or side_at(record, mail.envelope.sender)
    )


def examine(
    ledger: Ledger, data: bytes, source: str, side: Side | None, *, forecast: bool = True
) -> list[Filing]:
    """Each mail in a file, checked. It is refused if one of them cannot be."""
    check_open(ledger)
    filings, unplaced = _examined(ledger, mails_in(data), source, side, forecast)
    if unplaced:
        raise unplaced[0].refusal
    return filings


def examine_files(ledger: Ledger, paths: Iterable[Path], side: Side | None) -> list[Filing]:
    return [filing for path in paths for filing in examine(ledger, _read(path), str(path), side)]


def _read(path: Path) -> bytes:
    return read_bytes(path, MESSAGE_BYTES)


def _examined(
    ledger: Ledger, mails: list[Incoming], name: str, side: Side | None, forecast: bool = True
) -> tuple[list[Filing], list[Unplaced]]:
    sources = [f"{name}, mail {n} of {len(mails)}" for n in range(1, len(mails) + 1)] if mails[1:] else [name]
    found = [examine_mail(ledger, *mail, side, forecast) for mail in zip(mails, sources, strict=True)]
    return [f for f in found if isinstance(f, Filing)], [f for f in found if isinstance(f, Unplaced)]


def _faults(filings: Iterable[Filing]) -> list[str]:
    return [f"{filing.source}: {error}" for filing in filings for error in filing.errors]


def check_fit(filings: list[Filing], skip_bad: bool) -> None:
    if faults := _faults(filing for filing in filings if not filing.is_fit(skip_bad)):
        raise Illegal("\n\n".join([*faults, "No orders were filed."]))


# Filing


def file(
    ledger: Ledger, filings: list[Filing], skip_bad: bool, *, with_receipts: bool = False
) -> list[Filing]:
    """All of them or none. Gives each again, with what became of it."""
    check_fit(filings, skip_bad)
    return _file_each(ledger, filings, skip_bad, with_receipts)


def file_paths(
    ledger: Ledger, paths: Iterable[Path], side: Side | None, skip_bad: bool, with_receipts: bool = False
) -> InboxResult:
    return file_named(ledger, {str(path): _read(path) for path in paths}, side, skip_bad, with_receipts)


def file_named(
    ledger: Ledger, files: Mapping[str, bytes], side: Side | None, skip_bad: bool, with_receipts: bool = False
) -> InboxResult:
    """A fault in a file of one mail or text stops them all. In a file of several mails each stands alone."""
    check_open(ledger)
    filings, unplaced = [], []
    for name, data in files.items():
        found, lost = _examined(ledger, mails := mails_in(data), name, side)
        filings += found
        unplaced += lost
        if len(mails) == 1 and lost:
            raise lost[0].refusal
        if len(mails) == 1 and not found[0].is_fit(skip_bad):
            return InboxResult(name, tuple(found), "\n\n".join([*_faults(found), "No orders were filed."]))
    return _result(", ".join(files), _file_each(ledger, filings, skip_bad, with_receipts), unplaced)


def _result(name: str, filings: list[Filing], unplaced: list[Unplaced]) -> InboxResult:
    faults = [*_faults(filter(_was_not_taken, filings)), *(str(mail.refusal) for mail in unplaced)]
    sides = " and ".join(sorted({filing.side for filing in filings if filing.fate is MailFate.FILED}))
    verdict = (
        f"The other mails stand alone: orders were filed for {sides}." if sides else "No orders were filed."
    )
    return InboxResult(
        name, tuple(filings), "\n\n".join([*faults, verdict]) if faults else None, tuple(unplaced)
    )


def _was_not_taken(filing: Filing) -> bool:
    return filing.fate in (MailFate.FAULTY, MailFate.REFUSED)


def _file_each(
    ledger: Ledger,
    filings: list[Filing],
    skip_bad: bool,
    with_receipts: bool,
    moves: Mapping[Path, Path] | None = None,
    new_files: Mapping[Path, bytes] | None = None,
) -> list[Filing]:
    """In the order in which they were written. A receipt is made after filing, and goes with it."""
    now, said = deadlines.now(), {notice.text for notice in ledger.register.post.notices}
    filings = sorted(filings, key=lambda filing: writing_order(filing.mail, now))
    if not any(filing.is_fit(skip_bad) or set(filing.notes) - said for filing in filings):
        standing = ledger.orders(ledger.head.anchor)
        filings = [unfit(filing, filing.side in standing) for filing in filings]
        return [write_receipt(ledger, filing) for filing in filings] if with_receipts else filings
    with ledger.writing("") as change:
        change.register.post.notices = notices.all_notices(ledger)
        filings = [settle(change, filing, skip_bad, now) for filing in filings]
        summaries = dict.fromkeys(filing.summary for filing in filings)
        change.what = f"Mailing {ledger.world.mailing}: {' '.join(summaries)}"
        files = dict(new_files or {})
        filings = [_with_receipt(ledger, filing, files) for filing in filings] if with_receipts else filings
        for path, data in files.items():
            change.files.write(path, data)
        for source, target in (moves or {}).items():
            change.files.move(source, target)
    return filings


# Receipts


def write_receipt(ledger: Ledger, filing: Filing) -> Filing:
    files: dict[Path, bytes] = {}
    filing = _with_receipt(ledger, filing, files)
    for path, data in files.items():
        write_file(path, data)
    return filing


def _with_receipt(ledger: Ledger, filing: Filing, files: dict[Path, bytes]) -> Filing:
    """Adds it to `files`. It has no date or id, so the same receipt comes to the same place."""
    record, envelope, side = ledger.register, filing.mail.envelope, filing.answer_to
    to = (record.player(side).email or envelope.sender) if side else None
    folder, paths = of_mailing(ledger.folder, RECEIPTS, ledger.world.mailing), []
    for data in drafts(record.referee_email, to, filing.subject, filing.receipt, thread=envelope.thread):
        names = (folder / f"{side or 'Unknown'}-{n}.eml" for n in count(1))
        with reading(folder):
            free = (path for path in names if path not in files)
            paths.append(next(path for path in free if not path.exists() or path.read_bytes() == data))
        files[paths[-1]] = data
    return structs.replace(filing, receipt_path=paths[0])


# The inbox folder


def inbox_files(ledger: Ledger) -> list[Path]:
    files = [path for path in (ledger.folder / INBOX).glob("*") if path.is_file() and path.name[0] != "."]
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name))


def empty_inbox(ledger: Ledger, side: Side | None, skip_bad: bool) -> list[InboxResult]:
    """Each mail stands alone: a good one is taken and moved to `inbox/filed`, a bad one stays."""
    now, results = deadlines.now(), []
    found = {path: _mails_at(path) for path in inbox_files(ledger)}

    def written(path: Path) -> tuple[datetime, ...]:
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        return max(writing_order(mail, now, saved) for mail in found[path])

    for path in sorted(found, key=written):
        try:
            check_open(ledger)
            results.append(_take_from_inbox(ledger, path, found[path], side, skip_bad))
        except Stale:
            raise
        except Refusal as refusal:
            results.append(InboxResult(path.name, refusal=str(refusal)))
    return results


def _mails_at(path: Path) -> list[Incoming]:
    try:
        return mails_in(_read(path))
    except Refusal as refusal:
        return [Incoming(b"", refusal=refusal)]


def _take_from_inbox(
    ledger: Ledger, path: Path, mails: list[Incoming], side: Side | None, skip_bad: bool
) -> InboxResult:
    """Of a mailbox that is taken in part, each bad mail stays as a file of its own."""
    filings, unplaced = _examined(ledger, mails, path.name, side)
    bad = [filing.mail for filing in filings if not filing.is_fit(skip_bad)] + [one.mail for one in unplaced]
    moves, rest = {}, {}
    if len(bad) < len(mails):
        moves = {path: ledger.folder / FILED / f"{ledger.world.mailing:03}-{ledger.revision}-{path.name}"}
        names = (path.with_name(f"{path.stem}-{n}.eml") for n in count(1))
        rest = {
            name: mail.received for mail, name in zip(bad, (n for n in names if not n.exists()), strict=False)
        }
    result = _result(path.name, _file_each(ledger, filings, skip_bad, True, moves, rest), unplaced)
    return structs.replace(result, left=tuple(rest) if moves else (path,))
