"""Parsing a mail within limits. Past them the standard parser would take minutes."""

from email import message_from_bytes
from email.message import Message
from itertools import count

from workbench.errors import Unreadable

MOST_LINES = 500_000
"""More than the largest mail has, when it is all attachments."""
MOST_PARTS = 1_000
DEEPEST = 20
LONGEST_CONTENT_HEADER = 4_000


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


def bounded_message(raw: bytes) -> Message:
    if raw.count(b"\n") > MOST_LINES:
        raise Unreadable(f"The mail is longer than the limit of {MOST_LINES:,} lines.")
    parts = count()

    def new_part() -> Message:
        if next(parts) > MOST_PARTS:
            raise Unreadable(f"The mail has more than the limit of {MOST_PARTS:,} parts.")
        return _Part()

    return message_from_bytes(raw, new_part)
