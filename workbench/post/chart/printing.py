"""Prints a scene on a PDF page.

Paths are written as PDF operators, which is several times quicker than reportlab's path objects.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas

from workbench.post.chart.scene import Discs, Lines, Pen, Shape, Text

_KAPPA = 0.5523
"""Where a Bézier curve's handles lie on a quarter of a unit circle."""


def print_scene(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    for is_text, run in groupby(shapes, key=lambda shape: isinstance(shape, Text)):
        if is_text:
            _print_texts(canvas, (shape for shape in run if isinstance(shape, Text)))
            continue
        for shape in run:
            if isinstance(shape, Lines):
                _paint(canvas, shape.pen, _lines(shape))
            elif isinstance(shape, Discs):
                _paint(canvas, shape.pen, _discs(shape))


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


def _lines(lines: Lines) -> Iterator[str]:
    for (x, y), *rest in lines.paths:
        yield f"{x:.2f} {y:.2f} m"
        for x, y in rest:
            yield f"{x:.2f} {y:.2f} l"
        if lines.pen.fill:
            yield "h"


def _discs(discs: Discs) -> Iterator[str]:
    r, k = discs.radius, discs.radius * _KAPPA
    for x, y in discs.centres:
        x0, x1, x2, x3, x4 = (f"{x + offset:.2f}" for offset in (-r, -k, 0, k, r))
        y0, y1, y2, y3, y4 = (f"{y + offset:.2f}" for offset in (-r, -k, 0, k, r))
        yield (
            f"{x4} {y2} m {x4} {y3} {x3} {y4} {x2} {y4} c {x1} {y4} {x0} {y3} {x0} {y2} c "
            f"{x0} {y1} {x1} {y0} {x2} {y0} c {x3} {y0} {x4} {y1} {x4} {y2} c h"
        )


def _print_texts(canvas: Canvas, texts: Iterable[Text]) -> None:
    page = canvas.beginText()
    for (font, size, colour), run in groupby(texts, key=lambda text: (text.font, text.size, text.colour)):
        page.setFont(font, size)
        page.setFillColorRGB(*_rgb(colour))
        for text in run:
            page.setTextOrigin(text.x, text.y)
            page.textLine(text.text)
    canvas.saveState()
    canvas.drawText(page)
    canvas.restoreState()
