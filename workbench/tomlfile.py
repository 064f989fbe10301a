"""Reading a TOML file into a typed record, with errors that name the file, the line and the cause."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from workbench.errors import Refusal, Unreadable
from workbench.files import MEGABYTE, decode, read_bytes

T = TypeVar("T")

LIMIT = 4 * MEGABYTE

_TYPED_BY_HAND = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " ", "\u202f": " ", "\u200b": None})
_PLAIN_WORDS = {
    r"Object contains unknown field": "There is no such key as",
    r"Object missing required field": "This needs the key",
    r"Invalid enum value": "This cannot be",
    r" \| null": "",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`str`": "text in quotes",
    r"`bool`": "true or false",
    r"`array`": "a list in [brackets]",
    r"`object`": "a table",
    r" <= ": " of at most ",
    r" >= ": " of at least ",
    r", got ": ", but found ",
    r"`": '"',
}


class TomlFile(Generic[T]):
    """A file's `content`, and the means to blame one of its lines for a later refusal."""

    def __init__(self, text: str, shape: type[T], source: str) -> None:
        self.source = source
        self._lines = text.split("\n")
        try:
            self.content: T = msgspec.convert(self._parse(text), shape, strict=False)
        except msgspec.ValidationError as error:
            raise Unreadable(self._explain(str(error))) from None

    @classmethod
    def read(cls, path: Path, shape: type[T]) -> "TomlFile[T]":
        return cls(decode(read_bytes(path, LIMIT)), shape, str(path))

    @contextmanager
    def blaming(self, table: str, index: int | None = None, key: str | None = None) -> Iterator[None]:
        """Puts the file and the line of that entry before any refusal raised inside."""
        try:
            yield
        except Refusal as refusal:
            raise type(refusal)(f"{self._where(table, index, key)}: {refusal}") from None

    def line_of(self, table: str, index: int | None = None, key: str | None = None) -> int | None:
        """The line of a top-level key, of the `index`th entry of a table, or of a key in that entry."""
        heading = re.compile(rf"\s*(\[\[?\s*{re.escape(table)}\s*[\].]|{re.escape(table)}\s*=)")
        starts = [n for n, line in enumerate(self._lines) if heading.match(line)]
        if not starts:
            return None
        start = starts[min(index or 0, len(starts) - 1)]
        for n in range(start + 1, len(self._lines)) if key else ():
            if self._lines[n].lstrip().startswith("[["):
                break
            if re.match(rf"\s*{re.escape(key or '')}\s*=", self._lines[n]):
                return n + 1
        return start + 1

    def line_of_text(self, table: str, key: str) -> int:
        """The line on which a key's text begins: after opening quotes that end their line, the next."""
        line = self.line_of(table, None, key) or 1
        return line + bool(re.search(r"""=\s*["'“”]{3}\s*$""", self._lines[line - 1]))

    def _where(self, table: str, index: int | None, key: str | None) -> str:
        line = self.line_of(table, index, key)
        return f"{self.source}, line {line}" if line else self.source

    def _parse(self, text: str) -> object:
        if len(text) > LIMIT:
            raise Unreadable(f"{self.source} is larger than the limit of {LIMIT // MEGABYTE} MB.")
        # Word processors curl the quotes and harden the spaces. The text is tried as it stands first.
        for attempt in (text, text.translate(_TYPED_BY_HAND)):
            try:
                return tomllib.loads(attempt)
            except RecursionError:
                fault = "it is nested too deeply"
            except ValueError as error:
                fault = str(error)
        place = re.search(r" \(at line (\d+), column \d+\)", fault)
        if not place:
            raise Unreadable(f"{self.source} is not valid TOML: {fault}.")
        line = self._lines[int(place[1]) - 1].strip()[:120]
        raise Unreadable(f"{self.source}, line {place[1]}: {line}\nNot valid TOML: {fault[: place.start()]}.")

    def _explain(self, fault: str) -> str:
        cause, _, path = fault.partition(" - at `")
        names = re.findall(r"\.(\w+)", path) + re.findall(r"unknown field `(.*)`", cause)
        index = re.match(r"\$\.\w+\[(\d+)\]", path)
        cause = plain_words(cause)
        if not names:
            return f"{self.source}: {cause}."
        where = self._where(names[0], int(index[1]) if index else None, names[1] if names[1:] else None)
        return f"{where} ({'.'.join(names)}): {cause}."


def plain_words(cause: str) -> str:
    """Why msgspec would not take a value, for one who is no programmer."""
    for jargon, plain in _PLAIN_WORDS.items():
        cause = re.sub(jargon, plain, cause)
    return cause
