"""An order, a note or a comment, with the lines that it was typed on."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.orders import limits
from workbench.orders.likeness import opens_order


@dataclass
class Part:
    number: int
    text: str
    joint: str = " "
    guessed: bool = False
    """Nothing but the width or indent of the lines says that it belongs to the line above."""


@dataclass
class Statement:
    """An order, a heading with its words, or a comment, over one line or several."""

    parts: list[Part]
    key: str | None = None
    """The heading, such as `press`; its words are in the parts."""
    in_comment: bool = False
    length: int = 0
    block: bool = False
    """`Convoy:` stood alone, with its tasks on the lines below."""
    below: str | None = None
    """The heading of the note above, if this may be the rest of it but was not plainly so."""
    follows_note: bool = False
    """The line above it is a note, or the end of one."""

    @property
    def number(self) -> int:
        return self.parts[0].number

    @property
    def text(self) -> str:
        return (self.parts[0].text + "".join(part.joint + part.text for part in self.parts[1:])).strip()

    def add(self, part: Part) -> None:
        self.parts.append(part)
        self.length += len(part.text) + 1

    def _starts(self) -> list[int]:
        """Where in the text each line's words begin."""
        starts = [0]
        for before, part in pairwise(self.parts):
            starts.append(starts[-1] + len(before.text) + len(part.joint))
        return starts

    @property
    def last_start(self) -> int:
        return self._starts()[-1]

    @property
    def is_list(self) -> bool:
        return any(part.joint == "; " for part in self.parts)

    def split_at(self, offset: int) -> "tuple[Statement, Statement] | None":
        """The two statements that it falls into, if a later line starts at this offset or begins an order."""
        for index, (start, part) in enumerate(zip(self._starts(), self.parts, strict=True)):
            if index and part.joint == " " and (start == offset or (part.guessed and opens_order(part.text))):
                return Statement(self.parts[:index]), Statement(self.parts[index:])
        return None

    def guessed_halves(self) -> "Iterator[tuple[Statement, Statement]]":
        for index, part in enumerate(self.parts):
            if index and part.guessed and part.joint == " ":
                yield Statement(self.parts[:index]), Statement(self.parts[index:])

    def rejoined_at(self, offset: int) -> "Statement | None":
        """With a space for the `;` put before a line, if this offset is in that line or just before it."""
        starts = self._starts()
        index = bisect_right(starts, offset + len("don't; ")) - 1
        if self.parts[index].joint != "; ":
            return None
        return replace(
            self, parts=[*self.parts[:index], replace(self.parts[index], joint=" "), *self.parts[index + 1 :]]
        )

    def pieces(self) -> "list[Statement]":
        """Each line that may have been meant by itself. A task gets the name of its fleet."""
        whom = self.text.partition(":")[0]
        pieces = [Statement(self.parts[:1])]
        for part in self.parts[1 : limits.ITEMS]:
            if part.joint == "; ":
                pieces.append(Statement([Part(part.number, f"{whom}: {part.text}")]))
            elif part.guessed:
                pieces.append(Statement([part]))
            else:
                pieces[-1].add(part)
        return pieces
