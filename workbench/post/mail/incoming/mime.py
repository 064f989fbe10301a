"""Knowing a mail by its headers, and parsing it within limits.

Past the limits the standard parser would take minutes.
"""

import re
from email import message_from_bytes
from email.message import Message
from itertools import count

from workbench.errors import Unreadable
from workbench.files import MEGABYTE, decode
from workbench.orders.likeness import HEADING

MOST_LINES = 500_000
"""More than the largest mail has, when it is all attachments."""
MOST_PARTS = 1_000
DEEPEST = 20
LONGEST_CONTENT_HEADER = 4_000

_ENVELOPE = re.compile(rb"From \S+ .*[0-9]:[0-9]{2}.*\n[!-9;-~]+:")
_FIELD = re.compile(rb"[!-9;-~]+:")
_MAIL_FIELD = re.compile(rb"^(?:from|subject|mime-version|content-type|received|message-id):", re.I | re.M)


class _Part(Message):
    depth = 0

    def attach(self, payload: Message | str) -> None:
        if self.depth == DEEPEST:
            raise Unreadable(f"The mail's parts are nested more than the limit of {DEEPEST} deep.")
        if isinstance(payload, _Part):
            payload.depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if name.casefold().startswith("content-") and len(value) > LONGEST_CONTENT_HEADER:
            limit = f"the limit of {LONGEST_CONTENT_HEADER:,} characters"
            raise Unreadable(f"A header that describes the mail's content is longer than {limit}.")
        super().set_raw(name, value)


def as_mail(data: bytes) -> bytes | None:
    """A mail or mailbox with plain line ends, also if an editor saved it again; None for other text."""
    return _if_mail(data) or _if_mail(decode(data).encode())


def is_mailbox(raw: bytes) -> bool:
    return _ENVELOPE.match(raw[:2000]) is not None


def _if_mail(data: bytes) -> bytes | None:
    raw = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip()
    head = re.split(rb"\n[ \t]*\n", raw[:MEGABYTE], maxsplit=1)[0]
    has_fields = _FIELD.match(head) and _MAIL_FIELD.search(head)
    is_mail = has_fields and not any(HEADING.match(line) for line in head.decode("latin-1").split("\n"))
    return raw if is_mail or is_mailbox(raw) else None


def bounded_message(raw: bytes) -> Message:
    if raw.count(b"\n") > MOST_LINES:
        raise Unreadable(f"The mail is longer than the limit of {MOST_LINES:,} lines.")
    parts = count()

    def new_part() -> Message:
        if next(parts) > MOST_PARTS:
            raise Unreadable(f"The mail has more than the limit of {MOST_PARTS:,} parts.")
        return _Part()

    return message_from_bytes(raw, new_part)
