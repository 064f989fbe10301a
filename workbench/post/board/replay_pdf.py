"""A battle in print: each turn's diagram and explained log, and the roster at the start and the end."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, KeepTogether, PageTemplate, Paragraph, Table

from workbench.intel.battles import BattleView, LogEntry, TurnRecord
from workbench.post.board.diagram import turn_figure
from workbench.post.board.replay_text import (
    REPLOTTED,
    entry_text,
    rolls_text,
    routine_and_rest,
    turn_title,
    whose_view,
    with_opening,
)
from workbench.post.board.roster import HEADINGS, roster
from workbench.post.drawing import fonts
from workbench.post.drawing.pdf import FigureFlowable

PAGE = (min(A4[0], LETTER[0]), min(A4[1], LETTER[1]))
"""Prints at full size on A4 and on Letter."""
MARGIN = 40.0
WIDTH = PAGE[0] - 2 * MARGIN

BODY = ParagraphStyle("body", fontName=fonts.REGULAR, fontSize=8.5, leading=11, spaceAfter=2)
TITLE = ParagraphStyle("title", BODY, fontName=fonts.BOLD, fontSize=16, leading=20, spaceAfter=4)
HEADING = ParagraphStyle("heading", TITLE, fontSize=11, leading=14, spaceBefore=10)
_LOG = ParagraphStyle("log", BODY, leftIndent=28, bulletFontName=fonts.REGULAR, bulletFontSize=7.5)
_ROUTINE = ParagraphStyle("routine", _LOG, fontSize=7, leading=8.5, textColor=HexColor("#444444"))
_CELL = ParagraphStyle("cell", BODY, fontSize=7.5, leading=9)


def replay_pdf(records: Sequence[TurnRecord], title: str = "Battle", outcome: str = "") -> bytes:
    story: list[Flowable] = [
        Paragraph(escape(title), TITLE),
        Paragraph(escape(f"{outcome} {whose_view(records)}"), BODY),
    ]
    turns = with_opening(records)
    for number, record in enumerate(turns):
        story.append(
            KeepTogether(
                [Paragraph(turn_title(record), HEADING), FigureFlowable(turn_figure(record, WIDTH * 0.85))]
            )
        )
        story += _log(record)
        if number in (0, len(turns) - 1):
            story.append(_roster(record.after))
    return build_pdf(story, title)


def build_pdf(story: list[Flowable], title: str) -> bytes:
    """Numbered pages whose bytes depend on nothing but what is on them."""

    def footer(canvas: Canvas, _: BaseDocTemplate) -> None:
        canvas.setFont(fonts.REGULAR, 7)
        canvas.drawRightString(PAGE[0] - MARGIN, MARGIN / 2, f"{title[:90]} · page {canvas.getPageNumber()}")

    file = BytesIO()
    frame = Frame(MARGIN, MARGIN, WIDTH, PAGE[1] - 2 * MARGIN, 0, 0, 0, 0)
    BaseDocTemplate(
        file,
        pagesize=PAGE,
        pageTemplates=[PageTemplate(frames=[frame], onPage=footer)],
        title=title,
        invariant=1,
        initialFontName=fonts.REGULAR,
    ).build(story)
    return file.getvalue()


def ruled_table(rows: Sequence[Sequence[str]], shares: Sequence[float]) -> Table:
    """The first row is the headings. Each column takes its share of the page's width."""
    cells = [[Paragraph(escape(cell), _CELL) for cell in row] for row in rows]
    table = Table(cells, [WIDTH * share / sum(shares) for share in shares], repeatRows=1, spaceBefore=6)
    table.setStyle(
        [
            ("FONTNAME", (0, 0), (-1, -1), fonts.REGULAR),
            ("BACKGROUND", (0, 0), (-1, 0), HexColor("#e6e6e6")),
            ("LINEBELOW", (0, 0), (-1, -1), 0.3, HexColor("#b4b4b4")),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ]
    )
    return table


def _roster(view: BattleView) -> Table:
    return ruled_table([HEADINGS, *(row.cells for row in roster(view))], (20, 20, 16, 9, 9, 9, 24))


def _log(record: TurnRecord) -> list[Flowable]:
    notes = [REPLOTTED] * record.replotted
    routine, rest = routine_and_rest(record)
    runs = ((rule, " ".join(entry.text for entry in run)) for rule, run in groupby(routine, lambda e: e.rule))
    return [
        *(Paragraph(note, BODY) for note in notes),
        *(Paragraph(escape(text), _ROUTINE, bulletText=rule) for rule, text in runs),
        *map(_line, rest),
    ]


def _line(entry: LogEntry) -> Flowable:
    text = f'{escape(entry_text(entry))} <font color="#555555">{escape(rolls_text(entry))}</font>'
    return Paragraph(text, _LOG, bulletText=entry.rule)
