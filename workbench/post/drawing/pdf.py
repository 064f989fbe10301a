"""Marks on a PDF page.

Paths are written as PDF operators, which for a whole chart is many times quicker than a reportlab Drawing.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from workbench.post.drawing.figure import Disc, Figure, Lines, Mark, Pen, Pinned, Point, Words
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width

_KAPPA = 0.5523
"""Where a Bézier curve's handles lie on a quarter of a unit circle."""


def print_marks(canvas: Canvas, marks: Iterable[Mark]) -> None:
    for pen, run in groupby(marks, key=lambda mark: None if isinstance(mark, Words) else mark.pen):
        if pen is None:
            _print_words(canvas, (mark for mark in run if isinstance(mark, Words)))
        else:
            _paint(canvas, pen, (operators for mark in run for operators in _path(mark)))


def print_figure(canvas: Canvas, figure: Figure, corner: Point) -> None:
    """With its lower left corner at this point."""
    canvas.saveState()
    canvas.translate(*corner)
    for mark in figure.marks:
        if isinstance(mark, Pinned):
            print_figure(canvas, Figure(0, 0, mark.marks), mark.at)
        else:
            print_marks(canvas, [mark])
    canvas.restoreState()


class FigureFlowable(Flowable):
    """A figure among reportlab's paragraphs and tables."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._figure, self.width, self.height = figure, figure.width, figure.height

    def draw(self) -> None:
        print_figure(self.canv, self._figure, (0, 0))


@cache
def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (round(byte / 255, 3) for byte in bytes.fromhex(colour[1:]))
    return red, green, blue


def _paint(canvas: Canvas, pen: Pen, operators: Iterable[str]) -> None:
    path = " ".join(operators)
    if not path:
        return
    canvas.saveState()
    if pen.stroke:
        canvas.setStrokeColorRGB(*_rgb(pen.stroke))
        canvas.setLineWidth(pen.width)
        canvas.setLineJoin(1)
        canvas.setDash(list(pen.dash))
    if pen.fill:
        canvas.setFillColorRGB(*_rgb(pen.fill), alpha=pen.opacity if pen.opacity < 1 else None)
    canvas.addLiteral(f"{path} {'B' if pen.fill and pen.stroke else 'f' if pen.fill else 'S'}")
    canvas.restoreState()


def _path(mark: Mark) -> Iterator[str]:
    if isinstance(mark, Disc):
        yield _circle(mark)
    elif isinstance(mark, Lines):
        for (x, y), *rest in mark.lines:
            yield f"{x:.2f} {y:.2f} m"
            yield from (f"{x:.2f} {y:.2f} l" for x, y in rest)
            if mark.pen.fill:
                yield "h"


def _circle(disc: Disc) -> str:
    (x, y), r, k = disc.centre, disc.radius, disc.radius * _KAPPA
    x0, x1, x2, x3, x4 = [f"{x + offset:.2f}" for offset in (-r, -k, 0, k, r)]
    y0, y1, y2, y3, y4 = [f"{y + offset:.2f}" for offset in (-r, -k, 0, k, r)]
    return (
        f"{x4} {y2} m {x4} {y3} {x3} {y4} {x2} {y4} c {x1} {y4} {x0} {y3} {x0} {y2} c "
        f"{x0} {y1} {x1} {y0} {x2} {y0} c {x3} {y0} {x4} {y1} {x4} {y2} c h"
    )


def _print_words(canvas: Canvas, marks: Iterable[Words]) -> None:
    page = canvas.beginText()
    for (bold, size, colour), run in groupby(marks, key=lambda words: (words.bold, words.size, words.colour)):
        font = BOLD if bold else REGULAR
        page.setFont(font, size)
        page.setFillColorRGB(*_rgb(colour))
        for words in run:
            x, y = words.at
            if words.anchor != "start":
                x -= text_width(words.text, size, font) / (2 if words.anchor == "middle" else 1)
            page.setTextOrigin(x, y)
            page.textLine(words.text)
    canvas.saveState()
    canvas.drawText(page)
    canvas.restoreState()
