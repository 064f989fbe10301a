"""The format of the files in a campaign's `drafts` folder: work that is not in the ledger yet."""

from typing import TypeVar

import msgspec
from msgspec import Struct, msgpack

T = TypeVar("T", bound=Struct)

FORMAT = 1


def draft_file(name: str) -> str:
    return f"{name}.draft"


def draft_bytes(draft: Struct | None) -> bytes:
    return msgpack.encode((FORMAT, draft))


def read_draft(data: bytes, shape: type[T]) -> T | None:
    """A damaged draft, or one of another format, is as good as none."""
    try:
        version, draft = msgpack.decode(data, type=tuple[int, msgspec.Raw])
        return msgpack.decode(draft, type=shape) if version == FORMAT else None
    except (msgspec.DecodeError, UnicodeError):
        return None
