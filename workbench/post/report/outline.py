"""What a document says, apart from how it looks. Every string is plain text, never markup."""

from enum import StrEnum

from msgspec import Struct, structs

from workbench.post.board.steps import ReplayStep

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
    share: float | None = None
    """Of the way to a goal, shown as a bar."""


class Totals(Struct, frozen=True):
    totals: list[Total]


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    """A row of one cell is a heading for the rows below it."""
    numeric: tuple[str, ...] = ()
    """The columns that are set flush right."""
    wordy: bool = False
    """Its cells are sentences, so in a narrow space each row becomes a paragraph under its first cell."""
    inline: int = 0
    """How many cells after the first run on in that paragraph's first line."""

    @property
    def full_rows(self) -> list[tuple[str, ...]]:
        return [row for row in self.rows if len(row) > 1]

    def filled(self) -> "Table":
        """Without the columns that no row uses."""
        used = [n for n in range(len(self.columns)) if any(row[n] for row in self.full_rows)]
        rows = [tuple(row[n] for n in used) if len(row) > 1 else row for row in self.rows]
        return structs.replace(self, columns=tuple(self.columns[n] for n in used), rows=rows)


class BattleAccount(Struct, frozen=True):
    summary: list[Prose]
    steps: list[ReplayStep]
    chief: bool
    """It is one of the greatest, so its picture is printed and its turns are not folded."""


class Folded(Struct, frozen=True):
    """Detail to look up: behind a title in HTML, set out in plain text, and left off paper."""

    title: str
    blocks: list["Block"]
    on_paper: list["Block"] = []
    """What stands for it there."""
    in_text: list["Block"] | None = None
    """What stands for it in plain text, if not the same."""


Block = Paragraph | Subheading | Bullets | Example | Totals | Table | BattleAccount | Folded


class Section(Struct, frozen=True):
    title: str
    blocks: list[Block]
    own_page: bool = False
    reference: bool = False
    """The same in every report, so it is folded in HTML and in small print on paper."""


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
