"""Reading files as people save them, and writing files whole or not at all."""

import glob
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.errors import Refusal, Unreadable

MEGABYTE = 1024 * 1024

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_NO_BYTE = re.compile("[\ud800-\udc7f\udd00-\udfff]")
_DRAFT_SECONDS = 600
"""An older draft was left by a program that was killed."""


def shipped(folder: str) -> Path:
    """The `notebooks` or `campaigns` folder: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).parent
    inside = package / "shipped" / folder
    return inside if inside.is_dir() else package.parent / folder


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a fault of the file system into a refusal. Even asking whether a path exists can raise one."""
    try:
        yield
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {cause(error)}.") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's bytes, refused unread past `limit` of them."""
    with reading(path), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Unreadable(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and no byte-order marks."""
    import chardet  # slow to load, and most commands read no text

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return plain_lines(data.decode(found["encoding"] or "cp1252", errors="replace"))


def plain_lines(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def cause(error: OSError) -> str:
    """The operating system's reason, as a clause."""
    return (error.strerror or str(error)).lower()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a refusal that names the place."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}.") from error


def legible(typed: str) -> str:
    """An argument or a file's name, which Python leaves half decoded if it does not suit the locale."""
    return typed if typed.isascii() else decode(_NO_BYTE.sub("?", typed).encode(errors="surrogateescape"))


def write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """A hidden name beside `path`, to write under until the file is whole."""
    for old in path.parent.glob(f".{glob.escape(path.name)}.*.draft"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                old.unlink()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    """The file is written in full beside its place, and then replaces what was there."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_for(path) as draft:
            write_to_disk(draft, data)
            draft.replace(path)
