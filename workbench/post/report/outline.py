"""What a document says, apart from how it looks. Every string is plain text, never markup."""

from enum import StrEnum

from msgspec import Struct

from workbench.intel.battles import TurnRecord

Prose = tuple[str, ...]
"""Plain and stressed stretches of text by turns, beginning with a plain one."""


def lead(stressed: str, rest: str = "") -> Prose:
    return "", stressed, f" {rest}" if rest else ""


class Tone(StrEnum):
    PLAIN = "plain"
    ASIDE = "aside"
    NOTICE = "notice"
    QUOTE = "quote"


class Paragraph(Struct, frozen=True):
    prose: Prose
    tone: Tone = Tone.PLAIN


class Subheading(Struct, frozen=True):
    text: str


class Bullets(Struct, frozen=True):
    items: list[Prose]


class Example(Struct, frozen=True):
    """Lines to be typed as they stand."""

    lines: list[str]


class Total(Struct, frozen=True):
    name: str
    value: str
    change: str = ""


class Totals(Struct, frozen=True):
    totals: list[Total]


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    numeric: tuple[str, ...] = ()
    """The columns that are set flush right."""
    wordy: bool = False
    """Its cells are sentences, so in a narrow space each row becomes a paragraph under its first cell."""

    def filled(self) -> "Table":
        """Without the columns that no row uses."""
        used = [n for n in range(len(self.columns)) if any(row[n] for row in self.rows)]
        rows = [tuple(row[n] for n in used) for row in self.rows]
        return Table(tuple(self.columns[n] for n in used), rows, self.numeric, self.wordy)


class TurnAccount(Struct, frozen=True):
    title: str
    record: TurnRecord
    log: list["Block"]


class BattleAccount(Struct, frozen=True):
    """The turns of one battle."""

    turns: list[TurnAccount]


Block = Paragraph | Subheading | Bullets | Example | Totals | Table | BattleAccount


class Section(Struct, frozen=True):
    title: str
    blocks: list[Block]
    own_page: bool = False


class Outline(Struct, frozen=True):
    title: str
    subtitle: str
    dateline: str
    sections: list[Section]


def plain(text: str, tone: Tone = Tone.PLAIN) -> Paragraph:
    return Paragraph((text,), tone)


def shared_widths(wanted: list[float], room: float) -> list[float]:
    """Column widths that fit the room: narrow columns get all they want, and the wide ones share the rest."""
    widths = list(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], room / (len(wanted) - done))
        room -= widths[column]
    return widths
