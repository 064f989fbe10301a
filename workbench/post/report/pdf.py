"""An outline as a PDF for print."""

from collections.abc import Sequence
from itertools import zip_longest

from workbench.post.board.diagram import turn_figure
from workbench.post.drawing.colours import GREY, INK
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width
from workbench.post.drawing.paper import PageSize, finished
from workbench.post.drawing.pdf import print_figure
from workbench.post.report.outline import (
    BattleAccount,
    Block,
    Bullets,
    Example,
    Outline,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Table,
    Tone,
    Total,
    Totals,
    TurnAccount,
    shared_widths,
)
from workbench.post.report.typesetting import MARGIN, Line, Pages, broken

_BODY = 8.8
_SMALL = 7.8
_LEADING = 1.38
_PAD = 5
_TINT = "#f1f4f8"
_RULE = "#c9d0db"
_BANDS = {Tone.NOTICE: ("#fff6dc", "#d9a400"), Tone.QUOTE: (_TINT, "#9aa5b5")}
_DIAGRAM_WIDTH = 320


def outline_pdf(outline: Outline, paper: PageSize, accent: str = INK) -> bytes:
    printer = _Printer(Pages(f"{outline.title}: {outline.subtitle}", paper), accent)
    printer.masthead(outline)
    for number, section in enumerate(outline.sections):
        printer.section(section, f"section {number}")
    printer.pages.turn()
    return finished(printer.pages.canvas)


class _Printer:
    def __init__(self, pages: Pages, accent: str) -> None:
        self.pages, self._accent = pages, accent

    def masthead(self, outline: Outline) -> None:
        self.pages.shade(0, self.pages.width, 4, self._accent)
        self.pages.y -= 12
        self._prose(("", outline.title), 21)
        self._prose(("", outline.subtitle), 12, self._accent)
        self._prose((outline.dateline,), _BODY, GREY)

    def section(self, section: Section, key: str) -> None:
        pages = self.pages
        if section.own_page:
            pages.turn()
        pages.need(130 + self._height_kept(section.blocks[:3]))
        pages.skip(14)
        pages.canvas.bookmarkHorizontalAbsolute(key, pages.y)
        pages.canvas.addOutlineEntry(section.title, key)
        self._prose(("", section.title), 12.5, self._accent)
        pages.shade(0, pages.width, 0.8, self._accent)
        pages.y -= 1
        self._blocks(section.blocks)

    def _height_kept(self, blocks: Sequence[Block]) -> float:
        """A battle's headings stay on the page of its first diagram."""
        replay = next((block for block in blocks if isinstance(block, BattleAccount)), None)
        return turn_figure(replay.turns[0].record, _DIAGRAM_WIDTH).height if replay else 0

    def _blocks(self, blocks: Sequence[Block]) -> None:
        for index, block in enumerate(blocks):
            self.pages.skip(5)
            match block:
                case Paragraph():
                    self._paragraph(block)
                case Subheading(text):
                    self._subheading(text, self._height_kept(blocks[index + 1 : index + 3]))
                case Bullets(items):
                    self._bullets(items)
                case Example(lines):
                    self._band(("\n".join(lines),), _SMALL, _TINT, _TINT)
                case Totals(totals):
                    self._totals(totals)
                case Table():
                    self._table(block)
                case BattleAccount(turns):
                    for turn in turns:
                        self._turn(turn)

    def _prose(self, prose: Prose, size: float, colour: str = INK, indent: float = 0) -> None:
        for line in broken(prose, size, self.pages.width - indent):
            self.pages.need(size * _LEADING)
            self.pages.write(line, indent, size, colour)
            self.pages.y -= size * _LEADING

    def _paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.tone in _BANDS:
            self._band(paragraph.prose, _BODY, *_BANDS[paragraph.tone])
        elif paragraph.tone is Tone.ASIDE:
            self._prose(paragraph.prose, _SMALL, GREY)
        else:
            self._prose(paragraph.prose, _BODY)

    def _subheading(self, text: str, kept: float) -> None:
        self.pages.need(100 + kept)
        self.pages.skip(4)
        self._prose(("", text), 9.6)
        self.pages.y += 3

    def _bullets(self, items: Sequence[Prose]) -> None:
        for item in items:
            self.pages.need(_BODY * _LEADING)
            self.pages.write([("•", REGULAR)], 2, _BODY, self._accent)
            self._prose(item, _BODY, indent=12)
            self.pages.y -= 1

    def _band(self, prose: Prose, size: float, wash: str, edge: str) -> None:
        pages, leading = self.pages, size * _LEADING
        lines = broken(prose, size, pages.width - 20)
        pages.need(min(len(lines), 12) * leading + 2 * _PAD)
        for line, height in [([], _PAD), *((line, leading) for line in lines), ([], _PAD)]:
            pages.need(height)
            pages.shade(0, pages.width, height + 0.4, wash)
            pages.shade(0, 3, height + 0.4, edge)
            pages.write(line, 11, size)
            pages.y -= height

    def _totals(self, totals: Sequence[Total]) -> None:
        pages, top = self.pages, self.pages.y - 2
        step = (pages.width + 8) / len(totals)
        for index, total in enumerate(totals):
            pages.y = top
            pages.shade(index * step, step - 8, 50, _TINT)
            size = min(14, (step - 24) / text_width(total.value, 1, BOLD))
            pages.y -= 5
            for line, height in (
                ((total.name, REGULAR), _SMALL),
                ((total.value, BOLD), size),
                ((total.change, REGULAR), _SMALL),
            ):
                pages.write([line], index * step + 8, height, INK if line[1] == BOLD else GREY)
                pages.y -= height * 1.33
        pages.y = top - 52

    def _table(self, table: Table) -> None:
        pages, widths = self.pages, self._column_widths(table)
        pages.need(min(len(table.rows) + 1, 5) * 15)
        self._table_head(table, widths)
        for index, row in enumerate(table.rows):
            cells = [
                broken(_named(cell) if table.wordy and not column else (cell,), _SMALL, width - 2 * _PAD)
                for column, (cell, width) in enumerate(zip(row, widths, strict=True))
            ]
            lines = list(zip_longest(*cells, fillvalue=[]))
            for number, parts in enumerate(lines):
                if not pages.fits((1 if number else min(len(lines), 8)) * _SMALL * _LEADING + 2):
                    pages.turn()
                    self._table_head(table, widths)
                self._table_line(table, parts, widths, _TINT if index % 2 else None, number == len(lines) - 1)
        pages.shade(0, sum(widths), 0.5, _RULE)
        pages.y -= 3

    def _column_widths(self, table: Table) -> list[float]:
        def widest(column: int, title: str) -> float:
            font = BOLD if table.wordy and not column else REGULAR
            lines = {line for row in table.rows for line in row[column].split("\n")}
            cells = (text_width(line, _SMALL, font) for line in lines)
            return max([text_width(title, _SMALL, BOLD), *cells]) + 2 * _PAD

        wanted = [widest(*column) for column in enumerate(table.columns)]
        if table.wordy and sum(wanted) > self.pages.width:
            # The last column has the longest sentences, so it gets at least two fifths of the page.
            wanted[:-1] = shared_widths(wanted[:-1], self.pages.width * 0.58)
        widths = shared_widths(wanted, self.pages.width)
        room = (
            self.pages.width if len(widths) > 3 or table.wordy else max(sum(widths), self.pages.width * 0.6)
        )
        return [width * room / sum(widths) for width in widths]

    def _table_head(self, table: Table, widths: Sequence[float]) -> None:
        self._table_line(table, [[(title, BOLD)] for title in table.columns], widths, None, last=True)
        self.pages.shade(0, sum(widths), 0.7, INK)
        self.pages.y -= 0.7

    def _table_line(
        self, table: Table, parts: Sequence[Line], widths: Sequence[float], wash: str | None, last: bool
    ) -> None:
        height, x = _SMALL * _LEADING + (1.5 if last else 0), 0.0
        if wash:
            self.pages.shade(0, sum(widths), height + (0 if last else 0.4), wash)
        for title, line, width in zip(table.columns, parts, widths, strict=True):
            indent: float = _PAD
            if title in table.numeric:
                indent = width - _PAD - sum(text_width(text, _SMALL, font) for text, font in line)
            self.pages.write(line, x + indent, _SMALL)
            x += width
        self.pages.y -= height

    def _turn(self, turn: TurnAccount) -> None:
        pages, drawing = self.pages, turn_figure(turn.record, _DIAGRAM_WIDTH)
        pages.need(drawing.height + 45)
        pages.skip(4)
        self._prose(("", turn.title), _BODY, self._accent)
        pages.y -= drawing.height + 2
        print_figure(pages.canvas, drawing, (MARGIN + (pages.width - drawing.width) / 2, pages.y))
        self._blocks(turn.log)


def _named(cell: str) -> Prose:
    """The cell with its first line stressed."""
    name, newline, rest = cell.partition("\n")
    return "", name, newline + rest
