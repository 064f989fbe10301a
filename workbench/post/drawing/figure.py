"""A line drawing in points, y upwards, that renders alike as a PDF drawing and as inline SVG."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal

from markupsafe import Markup, escape
from msgspec import Struct
from reportlab.graphics import shapes
from reportlab.lib.colors import Color, HexColor

from workbench.post.drawing import fonts

Point = tuple[float, float]
Line = Sequence[Point]

INK = "#222222"
PAPER = "#ffffff"

_FILL_OVERLAPS: Literal[1] = 1
"""PDF's non-zero winding rule, which is SVG's default."""


class Pen(Struct, frozen=True):
    stroke: str | None = INK
    fill: str | None = None
    width: float = 0.5
    dash: tuple[float, ...] = ()
    opacity: float = 1
    """Of the fill."""


class Lines(Struct, frozen=True):
    """Open lines or, if the pen fills, closed outlines."""

    lines: Sequence[Line]
    pen: Pen


class Disc(Struct, frozen=True):
    centre: Point
    radius: float
    pen: Pen


class Words(Struct, frozen=True):
    at: Point
    """On the baseline."""
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Mark = Lines | Disc | Words


class Figure(Struct, frozen=True):
    width: float
    height: float
    marks: Sequence[Mark]

    def drawing(self) -> shapes.Drawing:
        drawing = shapes.Drawing(self.width, self.height, initialFontName=fonts.REGULAR)
        for mark in self.marks:
            drawing.add(_shape(mark))
        return drawing

    def svg(self, title: str) -> Markup:
        """In whole tenths of a point and relative steps, which keeps a report of many turns small."""
        box = f"0 {-_tenths(self.height)} {_tenths(self.width)} {_tenths(self.height)}"
        return Markup(
            f'<svg viewBox="{box}" role="img" aria-label="{escape(title)}" stroke-linejoin="round" '
            f'font-family="DejaVu Sans,Verdana,sans-serif">{"".join(svg_elements(self.marks))}</svg>'
        )


def rectangle(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _colour(name: str | None) -> Color | None:
    return HexColor(name) if name else None


def _shape(mark: Mark) -> shapes.Shape:
    if isinstance(mark, Words):
        return shapes.String(
            *mark.at,
            mark.text,
            fontName=fonts.BOLD if mark.bold else fonts.REGULAR,
            fontSize=mark.size,
            fillColor=HexColor(mark.colour),
            textAnchor=mark.anchor,
        )
    shape = shapes.Circle(*mark.centre, mark.radius) if isinstance(mark, Disc) else _path(mark)
    shape.setProperties(
        {
            "strokeColor": _colour(mark.pen.stroke),
            "fillColor": _colour(mark.pen.fill),
            "fillOpacity": mark.pen.opacity if mark.pen.opacity < 1 else None,
            "strokeWidth": mark.pen.width,
            "strokeDashArray": list(mark.pen.dash) or None,
            "strokeLineJoin": 1,
        }
    )
    return shape


def _path(mark: Lines) -> shapes.Path:
    path = shapes.Path(fillMode=_FILL_OVERLAPS)
    for first, *rest in mark.lines:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        if mark.pen.fill:
            path.closePath()
    return path


def _tenths(length: float) -> int:
    return round(length * 10)


def svg_elements(marks: Sequence[Mark]) -> Iterator[str]:
    for style, alike in groupby(marks, _style):
        yield f"<g {style}>{''.join(map(_element, alike))}</g>"


def _style(mark: Mark) -> str:
    if isinstance(mark, Words):
        weight = ' font-weight="bold"' if mark.bold else ""
        return f'font-size="{_tenths(mark.size)}" fill="{mark.colour}" text-anchor="{mark.anchor}"{weight}'
    pen = mark.pen
    stroke = f' stroke="{pen.stroke}" stroke-width="{_tenths(pen.width)}"' if pen.stroke else ""
    dash = f' stroke-dasharray="{" ".join(str(_tenths(d)) for d in pen.dash)}"' if pen.dash else ""
    opacity = f' fill-opacity="{pen.opacity}"' if pen.opacity < 1 else ""
    return f'fill="{pen.fill or "none"}"{opacity}{stroke}{dash}'


def _element(mark: Mark) -> str:
    if isinstance(mark, Words):
        return f'<text x="{_tenths(mark.at[0])}" y="{-_tenths(mark.at[1])}">{escape(mark.text)}</text>'
    if isinstance(mark, Disc):
        x, y = mark.centre
        return f'<circle cx="{_tenths(x)}" cy="{-_tenths(y)}" r="{_tenths(mark.radius)}"/>'
    ending = "z" if mark.pen.fill else ""
    return f'<path d="{"".join(_steps(line) + ending for line in mark.lines)}"/>'


def _steps(line: Line) -> str:
    points = [(_tenths(x), -_tenths(y)) for x, y in line]
    steps = " ".join(f"{x2 - x1} {y2 - y1}" for (x1, y1), (x2, y2) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}".replace(" -", "-")
