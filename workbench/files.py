"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.errors import Refusal, Unreadable

MEGABYTE = 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    encoding = _wide_encoding(data)
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.replace(codecs.BOM_UTF8, b"").decode("cp1252", errors="replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) * 4 <= len(head):
        return None
    return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"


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
    if not any("\ud800" <= letter <= "\udfff" for letter in typed):
        return typed
    try:
        return decode(typed.encode(errors="surrogateescape"))
    except UnicodeEncodeError:
        return typed.encode(errors="replace").decode()


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Writes every file in full beside its place before any is replaced."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
                with drafts[path].open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})
