"""Blank PDFs whose bytes depend only on what is drawn on them."""

from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from workbench.intel.view import PlayerView
from workbench.post.captions import one_line
from workbench.post.drawing.fonts import REGULAR

PageSize = tuple[float, float]


def paper_size(view: PlayerView) -> PageSize:
    return A4 if view.letter and view.letter.paper.upper() == "A4" else LETTER


def blank_pdf(title: str, size: PageSize) -> Canvas:
    canvas = Canvas(
        BytesIO(),
        pagesize=size,
        invariant=True,
        pageCompression=True,
        initialFontName=REGULAR,  # type: ignore[arg-type]
    )
    canvas.setTitle(one_line(title))
    canvas.setAuthor("The referee")
    canvas.setSubject("Space Centurions")
    return canvas


def finished(canvas: Canvas) -> bytes:
    return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]
