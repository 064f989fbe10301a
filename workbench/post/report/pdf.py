"""An outline as a PDF for print."""

from collections.abc import Iterator, Sequence

from workbench.post.board.diagram import turn_figure
from workbench.post.drawing.colours import GREY, INK
from workbench.post.drawing.figure import Figure
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width
from workbench.post.drawing.paper import PageSize, finished
from workbench.post.drawing.pdf import print_figure
from workbench.post.report.outline import (
    BattleAccount,
    Block,
    Bullets,
    Example,
    Folded,
    Outline,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Table,
    Tone,
    Total,
    Totals,
    lead,
)
from workbench.post.report.pdf_tables import print_table
from workbench.post.report.typesetting import LEADING, MARGIN, RULE, TINT, Pages, broken

_BODY = 8.6
_SMALL = 7.4
_REFERENCE = 0.88
"""The size of small print, against the rest."""
_PAD = 3.5
_GAP = 14
_BANDS = {Tone.NOTICE: ("#fff6dc", "#d9a400"), Tone.QUOTE: (TINT, "#9aa5b5")}
_DIAGRAM_WIDTH = 205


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
        self._body, self._small = _BODY, _SMALL

    def masthead(self, outline: Outline) -> None:
        self.pages.shade(0, self.pages.width, 4, self._accent)
        self.pages.y -= 12
        self._prose(("", outline.title), 21)
        self._prose(("", outline.subtitle), 12, self._accent)
        self._prose((outline.dateline,), self._body, GREY)

    def section(self, section: Section, key: str) -> None:
        pages = self.pages
        blocks, scale = list(_on_paper(section.blocks)), _REFERENCE if section.reference else 1
        if not blocks:
            return
        if section.own_page:
            pages.turn()
        self._body, self._small = _BODY * scale, _SMALL * scale
        pages.need(54 + (self._height_kept(blocks[:2]) or 50))
        pages.skip(10)
        pages.canvas.bookmarkHorizontalAbsolute(key, pages.y)
        pages.canvas.addOutlineEntry(section.title, key)
        self._prose(("", section.title), 12.5, self._accent)
        pages.shade(0, pages.width, 0.8, self._accent)
        pages.y -= 1
        self._blocks(blocks)

    def _height_kept(self, blocks: Sequence[Block]) -> float:
        """A battle's heading stays on the page of its picture."""
        figures = (_picture(block) for block in blocks if isinstance(block, BattleAccount))
        return max((figure.height for figure in figures if figure), default=0)

    def _blocks(self, blocks: Sequence[Block]) -> None:
        for index, block in enumerate(blocks):
            self.pages.skip(4)
            match block:
                case Paragraph():
                    self._paragraph(block)
                case Subheading(text):
                    self._subheading(text, self._height_kept(blocks[index + 1 : index + 2]))
                case Bullets(items):
                    self._bullets(items)
                case Example(lines):
                    self._band(("\n".join(lines),), self._small, TINT, TINT)
                case Totals(totals):
                    self._totals(totals)
                case Table():
                    print_table(self.pages, block, self._small, self._accent)
                case BattleAccount():
                    self._battle(block)

    def _prose(self, prose: Prose, size: float, colour: str = INK, indent: float = 0) -> None:
        for line in broken(prose, size, self.pages.width - indent):
            self.pages.need(size * LEADING)
            self.pages.write(line, indent, size, colour)
            self.pages.y -= size * LEADING

    def _paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.tone in _BANDS:
            self._band(paragraph.prose, self._body, *_BANDS[paragraph.tone])
        elif paragraph.tone is Tone.ASIDE:
            self._prose(paragraph.prose, self._small, GREY)
        else:
            self._prose(paragraph.prose, self._body)

    def _subheading(self, text: str, kept: float) -> None:
        self.pages.need(20 + (kept or 50))
        self.pages.skip(4)
        self._prose(("", text), self._body + 0.8)
        self.pages.y += 3

    def _bullets(self, items: Sequence[Prose]) -> None:
        for item in items:
            self.pages.need(self._body * LEADING)
            self.pages.write([("•", REGULAR)], 2, self._body, self._accent)
            self._prose(item, self._body, indent=12)
            self.pages.y -= 1

    def _band(self, prose: Prose, size: float, wash: str, edge: str) -> None:
        pages, leading = self.pages, size * LEADING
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
            pages.shade(index * step, step - 8, 50, TINT)
            if total.share is not None:
                pages.y = top - 47
                pages.shade(index * step, step - 8, 3, RULE)
                pages.shade(index * step, (step - 8) * total.share, 3, self._accent)
                pages.y = top
            size = min(14, (step - 24) / text_width(total.value, 1, BOLD))
            pages.y -= 5
            for line, height in (
                ((total.name, REGULAR), self._small),
                ((total.value, BOLD), size),
                ((total.change, REGULAR), self._small),
            ):
                pages.write([line], index * step + 8, height, INK if line[1] == BOLD else GREY)
                pages.y -= height * 1.33
        pages.y = top - 52

    def _battle(self, battle: BattleAccount) -> None:
        """Its lines, with the picture of the deciding turn at their right."""
        pages, figure = self.pages, _picture(battle)
        width, page, foot = pages.width, pages.canvas.getPageNumber(), pages.y
        if figure:
            foot -= figure.height
            print_figure(pages.canvas, figure, (MARGIN + width - figure.width, foot))
            pages.width -= figure.width + _GAP
        self._bullets(battle.summary)
        pages.y -= 2
        for step in battle.steps:
            shown = f", {step.deciding} (in the picture)" if figure and step.deciding else ""
            self._prose(lead(f"{step.title}{shown}:", step.digest), self._small, GREY)
        pages.width = width
        if pages.canvas.getPageNumber() == page:
            pages.y = min(pages.y, foot)


def _on_paper(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from block.on_paper if isinstance(block, Folded) else [block]


def _picture(battle: BattleAccount) -> Figure | None:
    step = next((step for step in battle.steps if step.deciding and battle.chief), None)
    return turn_figure(step.picture, _DIAGRAM_WIDTH, 5.5) if step else None
