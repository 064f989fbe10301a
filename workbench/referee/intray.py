"""Orders in: whose they are, the check, filing, and the receipts to send back."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec import Struct

from workbench.advice.check import Checked, check
from workbench.advice.receipt import receipt_eml, receipt_text
from workbench.errors import Illegal, Refusal, Stale
from workbench.files import legible, read_bytes, write_file, writing
from workbench.intel.view import PlayerView
from workbench.ledger.folders import FILED, INBOX, RECEIPTS, of_mailing
from workbench.ledger.keys import freshen
from workbench.ledger.ledger import Ledger
from workbench.orders.limits import MESSAGE_BYTES
from workbench.orders.parser import read_header
from workbench.post.mail.incoming.read import read_mail
from workbench.referee.history import view_at
from workbench.rules.sides import PLAYERS, Side


class Filing(Struct, frozen=True):
    """One mail of orders, checked against its side's view."""

    side: Side
    source: str
    received: bytes
    text: str
    sender: str | None
    view: PlayerView
    checked: Checked

    @property
    def errors(self) -> list[str]:
        return [str(problem) for problem in self.checked.errors]

    @property
    def warnings(self) -> list[str]:
        return [str(problem) for problem in self.checked.warnings]

    @property
    def receipt(self) -> str:
        """The answer to send back. It tells only what that side knows."""
        return receipt_text(self.view, self.checked)

    def __str__(self) -> str:
        return self.receipt

    def __repr__(self) -> str:
        return f"<{self.side}'s orders: {len(self.errors)} errors, {len(self.warnings)} warnings>"


class InboxResult(Struct, frozen=True):
    """What became of one file in the inbox."""

    name: str
    filings: tuple[Filing, ...] = ()
    refusal: str | None = None


def examine(
    ledger: Ledger, data: bytes, source: str, side: Side | None, *, forecast: bool = True
) -> list[Filing]:
    """Each mail in a file, checked. `side` is the referee's word for whose they are."""
    world = ledger.world
    if world.outcome:
        raise Illegal(f"The campaign ended in week {world.outcome.week}, and takes no more orders.")
    if world.is_mid_mailing:
        raise Illegal(
            f"Week {world.mailing_start} is played, so the orders for mailing {world.mailing} are fixed. "
            "Close it with mail to take the next orders, or undo its weeks to change these."
        )
    filings = []
    for mail in read_mail(data, source):
        whose = side or read_header(mail.text).side
        if whose is None or whose not in PLAYERS:
            raise Illegal(
                f'{source} does not say whose orders these are. It needs "Side: Phrog" or "Side: Tode".'
            )
        view = view_at(ledger, whose)
        checked = check(view, mail.text, vouched=side is not None, forecast=forecast)
        filings.append(Filing(whose, source, data, mail.text, mail.sender, view, checked))
    return filings


def examine_files(ledger: Ledger, paths: Iterable[Path], side: Side | None) -> list[Filing]:
    return [
        filing
        for path in paths
        for filing in examine(ledger, read_bytes(path, MESSAGE_BYTES), str(path), side)
    ]


def check_fit(filings: list[Filing], skip_bad: bool) -> None:
    faults = [
        f"{filing.source}: {error}"
        for filing in filings
        if filing.checked.refused or not skip_bad
        for error in filing.errors
    ]
    if faults:
        raise Illegal("\n\n".join([*faults, "No orders were filed."]))


def file(ledger: Ledger, filings: list[Filing], skip_bad: bool, *, with_receipts: bool = False) -> list[Path]:
    """All of them or none. Later orders replace earlier ones whole, and both stay in the ledger."""
    check_fit(filings, skip_bad)
    sides = " and ".join(sorted({filing.side for filing in filings}))
    with ledger.writing(f"Orders are filed for {sides} in mailing {ledger.world.mailing}.") as change:
        freshen(change.register, ledger.world.mailing)
        for filing in filings:
            name = legible(Path(filing.source).name)
            change.file(filing.side, name, filing.received, filing.text, filing.checked.sheet)
        receipts = _receipts(ledger, filings) if with_receipts else {}
        for path, data in receipts.items():
            change.files.write(path, data)
    return list(receipts)


def write_receipts(ledger: Ledger, filings: Iterable[Filing]) -> list[Path]:
    receipts = _receipts(ledger, filings)
    for path, data in receipts.items():
        write_file(path, data)
    return list(receipts)


def _receipts(ledger: Ledger, filings: Iterable[Filing]) -> dict[Path, bytes]:
    """Each goes to the player's address on record, if there is one: a sender's line can be forged."""
    folder, receipts = of_mailing(ledger.folder, RECEIPTS, ledger.world.mailing), {}
    for filing in filings:
        on_record = filing.view.letter.email if filing.view.letter else None
        data = receipt_eml(filing.view, filing.checked, on_record or filing.sender)
        names = (folder / f"{filing.side}-{n}.eml" for n in count(1))
        free = (path for path in names if path not in receipts)
        receipts[next(path for path in free if not path.exists() or path.read_bytes() == data)] = data
    return receipts


def inbox_files(ledger: Ledger) -> list[Path]:
    """Oldest first, so that later orders replace earlier ones."""
    files = [path for path in (ledger.folder / INBOX).glob("*") if path.is_file() and path.name[0] != "."]
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name))


def empty_inbox(ledger: Ledger, side: Side | None, skip_bad: bool) -> list[InboxResult]:
    """Each file stands alone: a good one is filed and moved to `inbox/filed`, a bad one stays."""
    arrivals = []
    for path in inbox_files(ledger):
        filings: list[Filing] = []
        try:
            filings = examine_files(ledger, [path], side)
            write_receipts(ledger, filings)
            file(ledger, filings, skip_bad)
        except Stale:
            raise
        except Refusal as refusal:
            arrivals.append(InboxResult(path.name, tuple(filings), str(refusal)))
            continue
        done = ledger.folder / FILED / f"{ledger.world.mailing:03}-{ledger.register.last_orders}-{path.name}"
        with writing(done):
            done.parent.mkdir(exist_ok=True)
            path.replace(done)
        arrivals.append(InboxResult(path.name, tuple(filings)))
    return arrivals
