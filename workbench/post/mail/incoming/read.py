"""Orders as they arrive: typed text, a text file, a mail, or a mailbox of them."""

import mailbox
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from email.message import Message
from email.utils import parseaddr
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from workbench.errors import Ambiguous, Refusal, Unreadable
from workbench.files import MEGABYTE, decode, legible, writing
from workbench.orders import limits
from workbench.orders.likeness import END
from workbench.orders.spelling import folded, plain
from workbench.orders.statements import Statements
from workbench.post.mail.incoming.html import html_text
from workbench.post.mail.incoming.letter import ASIDE, OnlyQuoted, holds_orders, order_lines, orders_text
from workbench.post.mail.incoming.mime import as_mail, bounded_message, is_mailbox
from workbench.post.mail.incoming.parts import header_text, parts_of

MOST_MAILS = 1_000
PASSED_OVER = "Another mail of yours in the same mailbox had orders only in quoted text. They were not taken."

_FROM_IN_TEXT = re.compile(rb"^From (?!\S+ .*[0-9]:[0-9]{2}.*\n[!-9;-~]+:)", re.M)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.M)
_HTML = re.compile(r"\s*<(?:!doctype html|html|body|div|p|meta)[\s>]", re.I)
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


class Incoming(Struct, frozen=True):
    text: str
    """The orders, with the rest of the letter blanked or made comments."""
    sender: str | None = None
    """The address to which a receipt goes."""
    subject: str | None = None


def read_mail(data: bytes, name: str) -> list[Incoming]:
    """One for each mail in the file. Its content tells its kind; `name` is only for refusals."""
    try:
        return _read(data)
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}") from None
    except RecursionError:
        raise Unreadable(f"{name}: The mail's parts are nested too deeply to read.") from None


def _read(data: bytes) -> list[Incoming]:
    if len(data) > limits.MESSAGE_BYTES:
        raise Unreadable(f"It is larger than the limit of {limits.MESSAGE_BYTES // MEGABYTE} MB.")
    if data.startswith(_NOT_TEXT):
        raise Unreadable("It is not text or mail. Save the orders as a .txt or .eml file.")
    if raw := as_mail(data):
        return _mailbox(_split(raw)) if is_mailbox(raw) else [_incoming(_message(raw))]
    text = decode(data)
    return [Incoming(orders_text(html_text(text) if _HTML.match(text) else text))]


def _split(raw: bytes) -> list[bytes]:
    """`mailbox` reads only from disk, and takes any line that begins with `From ` for a new mail."""
    with writing(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "mailbox"
        path.write_bytes(_FROM_IN_TEXT.sub(b">From ", raw))
        with closing(mailbox.mbox(path, create=False)) as box:
            if len(box) > MOST_MAILS:
                raise Unreadable(f"The mailbox has more than the limit of {MOST_MAILS:,} mails.")
            return [_ESCAPED_FROM.sub(rb"\1", box.get_bytes(key)) for key in box.iterkeys()]


def _mailbox(mails: list[bytes]) -> list[Incoming]:
    """One for each mail that holds orders. Other talk is passed over, but never orders in silence."""
    found, replies = [], []
    for number, raw in enumerate(mails, 1):
        place = f"Mail {number} of {len(mails)}"
        try:
            message = _message(raw)
            found.append(_incoming(message))
        except OnlyQuoted as refusal:
            replies.append(_Reply(_sender(message), refusal.quoted, f"{place}: {refusal}"))
        except Refusal as refusal:
            raise type(refusal)(f"{place}: {refusal}") from None
    orders = [mail for mail in found if holds_orders(mail.text.split("\n"))]
    return _despite(replies, orders) or found[:1]


class _Reply(NamedTuple):
    """A mail whose only orders are quoted."""

    sender: str | None
    quoted: Sequence[str]
    refusal: str


def _despite(replies: list[_Reply], orders: list[Incoming]) -> list[Incoming]:
    """A reply that quotes these very orders adds nothing. Of any other, its writer or the referee is told."""
    if not replies:
        return orders
    given = {line for mail in orders for line in order_lines(mail.text.split("\n"))}
    senders = {mail.sender for mail in orders if mail.sender}
    told = set()
    for reply in replies:
        if not given.issuperset(order_lines(reply.quoted)):
            if reply.sender not in senders:
                raise OnlyQuoted(reply.refusal)
            told.add(reply.sender)
    note = f"{ASIDE}{PASSED_OVER}\n"
    return [structs.replace(mail, text=mail.text + note) if mail.sender in told else mail for mail in orders]


def _message(raw: bytes) -> Message:
    with _headers_read():
        return bounded_message(raw)


@contextmanager
def _headers_read() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError):  # how `email` fails on a garbled parameter
        raise Unreadable("The mail's headers are damaged. Paste its text instead.") from None


def _incoming(message: Message) -> Incoming:
    with _headers_read():
        sender = _sender(message)
        return Incoming(_orders(message), sender, _subject(message))


def _sender(message: Message) -> str | None:
    return parseaddr(str(message["Reply-To"] or message["From"] or "")[:2000])[1] or None


def _subject(message: Message) -> str | None:
    raw = next((value for key, value in message.raw_items() if key.lower() == "subject"), "")
    return header_text(legible(raw)) or None


def _orders(message: Message) -> str:
    """From the body, the attached text, or a header in one and the orders in the other."""
    parts = parts_of(message)
    letters = [("the body", "\n".join(parts.body)), *((f'"{name}"', text) for name, text in parts.files)]
    texts, only_quoted = _own_orders(letters)
    giving = {gist: where for where, text in texts if (gist := _gist(text))}
    if len(giving) > 1:
        first, second, *_ = giving.values()
        raise Ambiguous(f"There are different orders in {first} and in {second}. Send one set only.")
    if not giving and parts.documents:
        raise Unreadable(f'"{parts.documents[0]}" cannot be read. Send orders in the mail or as a .txt file.')
    if texts:
        return _joined([text for _, text in texts])
    if parts.messages:
        return _orders(parts.messages[0])
    if only_quoted:
        raise only_quoted
    return orders_text(letters[0][1])


def _own_orders(letters: list[tuple[str, str]]) -> tuple[list[tuple[str, str]], OnlyQuoted | None]:
    texts, only_quoted = [], None
    for where, letter in letters:
        try:
            text = orders_text(letter)
        except OnlyQuoted as refusal:
            only_quoted = refusal
            continue
        if holds_orders(text.split("\n")):
            texts.append((where, text))
    return texts, only_quoted


def _gist(text: str) -> tuple[str, ...]:
    """The orders proper, for telling whether two copies agree."""
    return tuple(folded(s.text) for s in Statements(text) if not s.key and not END.fullmatch(s.text))


def _joined(texts: list[str]) -> str:
    """The text that gives the orders, with the headings and notes that only the others have."""
    main = max(texts, key=lambda text: bool(_gist(text)))
    said = {(s.key, folded(s.text)) for s in Statements(main)}
    more = dict.fromkeys(
        f"{s.key.capitalize()}: {s.text}"
        for text in texts
        for s in Statements(text)
        if s.key and s.text and (s.key, folded(s.text)) not in said
    )
    lines = main.split("\n")
    end = next((n for n, line in enumerate(lines) if END.fullmatch(plain(line))), len(lines) - 1)
    return "\n".join([*lines[:end], *more, *lines[end:]])
