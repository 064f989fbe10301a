"""What waits for the referee himself: his players' questions, and what the postmaster could not settle."""

from msgspec import structs

from workbench.errors import Illegal
from workbench.files import legible
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import Notice, NoticeKind
from workbench.rules.sides import Side


def all_notices(ledger: Ledger) -> list[Notice]:
    """With the `Referee:` lines of orders that an earlier release filed, which kept no list of them."""
    notices = list(ledger.register.post.notices)
    for side, filed in ledger.orders(ledger.head.anchor).items():
        for text in filed.sheet.to_referee:
            add(notices, NoticeKind.QUESTION, side, ledger.world.mailing, text)
    return notices


def open_notices(ledger: Ledger) -> list[Notice]:
    return [notice for notice in all_notices(ledger) if notice.is_open]


def add(notices: list[Notice], kind: NoticeKind, side: Side | None, mailing: int, text: str) -> Notice | None:
    """None if it has been said already, as when mended orders repeat a note."""
    if any((n.side, n.text) == (side, text) and (n.is_open or n.mailing == mailing) for n in notices):
        return None
    notices.append(Notice(len(notices) + 1, kind, side, mailing, text))
    return notices[-1]


def notice_text(notice: Notice) -> str:
    return f"{notice.side} writes: {notice.text}" if notice.kind is NoticeKind.QUESTION else notice.text


def close(notices: list[Notice], number: int, answer: str | None = None) -> Notice:
    if not (0 < number <= len(notices) and notices[number - 1].is_open):
        raise Illegal(f"Nothing with the number {number} is waiting for you.")
    notices[number - 1] = structs.replace(
        notices[number - 1], is_open=False, answer=answer and legible(answer)
    )
    return notices[number - 1]


def put_away(ledger: Ledger, number: int) -> None:
    with ledger.writing(f"Note {number} is put away.") as change:
        change.register.post.notices = all_notices(ledger)
        close(change.register.post.notices, number)
