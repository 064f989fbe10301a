"""Orders as they arrive: typed text, a text file, a mail, or a mailbox of them."""

import mailbox
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from email.message import Message
from pathlib import Path

from msgspec import Struct, structs

from workbench.errors import Ambiguous, Refusal, Unreadable
from workbench.files import MEGABYTE, decode, writing
from workbench.orders import limits
from workbench.orders.likeness import END
from workbench.orders.spelling import folded, plain
from workbench.orders.statements import Statements
from workbench.post.mail.incoming.envelope import Envelope, envelope_of
from workbench.post.mail.incoming.html import read_html
from workbench.post.mail.incoming.letter import OnlyQuoted, holds_orders, order_lines, orders_text, own_words
from workbench.post.mail.incoming.mime import DEEPEST, as_mail, bounded_message, is_mailbox
from workbench.post.mail.incoming.parts import Parts, parts_of

MOST_MAILS = 1_000

_FROM_IN_TEXT = re.compile(rb"^From (?!\S+ .*[0-9]:[0-9]{2}.*\n[!-9;-~]+:)", re.M)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.M)
_HTML = re.compile(r"\s*<(?:!doctype html|html|body|div|p|meta)[\s>]", re.I)
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


class Incoming(Struct, frozen=True):
    """One mail, or a text that is no mail."""

    received: bytes
    text: str = ""
    """The orders, with the rest of the letter blanked or made comments."""
    envelope: Envelope = Envelope()
    talk: str = ""
    """What the writer says besides."""
    refusal: Refusal | None = None
    """Why its orders cannot be read."""

    @property
    def has_orders(self) -> bool:
        return holds_orders(self.text.split("\n"))


def read_mail(data: bytes, name: str) -> list[Incoming]:
    """As `mails_in`, but a file with nothing that can be read is refused by its `name`."""
    mails = mails_in(data)
    if len(mails) == 1 and (refusal := mails[0].refusal):
        raise type(refusal)(f"{name}: {refusal}")
    return mails


def mails_in(data: bytes, is_one_mail: bool = False) -> list[Incoming]:
    """One for each mail that holds orders, attached ones too, and never none. Each stands alone."""
    try:
        return _with_orders(_mails(data.replace(b"\r\n", b"\n")) if is_one_mail else _read(data))
    except Refusal as refusal:
        return [Incoming(data, refusal=refusal)]


def _read(data: bytes) -> list[Incoming]:
    if len(data) > limits.MESSAGE_BYTES:
        raise Unreadable(f"It is larger than the limit of {limits.MESSAGE_BYTES // MEGABYTE} MB.")
    if data.startswith(_NOT_TEXT):
        raise Unreadable("It is not text or mail. Save the orders as a .txt or .eml file.")
    if raw := as_mail(data):
        return _mailbox(raw) if is_mailbox(raw) else _mails(raw)
    text = decode(data)
    text = read_html(text).text if _HTML.match(text) else text
    return [Incoming(data, orders_text(text), talk=own_words(text))]


def _mailbox(raw: bytes) -> list[Incoming]:
    """`mailbox` reads only from disk, and takes any line that begins with `From ` for a new mail."""
    with writing(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "mailbox"
        path.write_bytes(_FROM_IN_TEXT.sub(b">From ", raw))
        with closing(mailbox.mbox(path, create=False)) as box:
            _refuse_if_too_many(len(box))
            mails = [_ESCAPED_FROM.sub(rb"\1", box.get_bytes(key)) for key in box.iterkeys()]
    return [found for mail in mails for found in _mails(mail)]


def _refuse_if_too_many(mails: int) -> None:
    if mails > MOST_MAILS:
        raise Unreadable(f"It holds more than the limit of {MOST_MAILS:,} mails.")


def _with_orders(mails: list[Incoming]) -> list[Incoming]:
    """Other talk is passed over, and so is a reply that quotes these very orders. No other orders are."""
    _refuse_if_too_many(len(mails))
    given = {line for mail in mails for line in order_lines(mail.text.split("\n"))}

    def matters(mail: Incoming) -> bool:
        if isinstance(mail.refusal, OnlyQuoted):
            return not given.issuperset(order_lines(mail.refusal.quoted))
        return not mail.envelope.automatic and (mail.refusal is not None or mail.has_orders)

    return [mail for mail in mails if matters(mail)] or mails[-1:]


def _mails(raw: bytes, outer: Envelope | None = None, depth: int = 0) -> list[Incoming]:
    """Those attached, and then the mail itself. All come from the sender of the outermost."""
    mail, attached = Incoming(raw, envelope=outer or Envelope()), []
    try:
        if depth > DEEPEST:
            raise Unreadable(f"The mail's parts are nested more than the limit of {DEEPEST} deep.")
        with _damage_refused():
            message = bounded_message(raw)
            mail = Incoming(raw, envelope=_envelope(message, outer))
            if mail.envelope.automatic:
                raise Unreadable("It is a bounce or an automatic reply, and those are never filed.")
            parts = parts_of(message)
        attached = [found for inner in parts.mails for found in _mails(inner, mail.envelope, depth + 1)]
        mail = structs.replace(mail, talk=own_words("\n".join(parts.body), in_mail=True))
        return [*attached, structs.replace(mail, text=_orders(parts))]
    except Refusal as refusal:
        return [*attached, structs.replace(mail, refusal=refusal)]


def _envelope(message: Message, outer: Envelope | None) -> Envelope:
    own = envelope_of(message)
    if outer is None:
        return own
    return structs.replace(outer, date=own.date or outer.date, automatic=own.automatic)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError):  # how `email` fails on a garbled parameter
        raise Unreadable("The mail's headers are damaged. Paste its text instead.") from None
    except RecursionError:
        raise Unreadable("The mail's parts are nested too deeply to read.") from None


def _orders(parts: Parts) -> str:
    """From the body, the attached text, or a header in one and the orders in the other."""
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
    if only_quoted:
        raise only_quoted
    return orders_text(letters[0][1], in_mail=True)


def _own_orders(letters: list[tuple[str, str]]) -> tuple[list[tuple[str, str]], OnlyQuoted | None]:
    texts, only_quoted = [], None
    for number, (where, letter) in enumerate(letters):
        try:
            text = orders_text(letter, in_mail=number == 0)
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
