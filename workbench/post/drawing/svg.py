"""Marks as inline SVG, in whole tenths of a point and relative steps, which keeps a long report small."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from markupsafe import Markup, escape

from workbench.post.drawing.figure import Disc, Figure, Line, Mark, Pinned, Words


def figure_svg(figure: Figure, title: str) -> Markup:
    box = f"0 {-_tenths(figure.height)} {_tenths(figure.width)} {_tenths(figure.height)}"
    elements = "".join(_figure_elements(figure))
    return Markup(
        f'<svg viewBox="{box}" role="img" aria-label="{escape(title)}" stroke-linejoin="round" '
        f'font-family="DejaVu Sans,Verdana,sans-serif">{elements}</svg>'
    )


def _figure_elements(figure: Figure) -> Iterator[str]:
    for pinned, run in groupby(figure.marks, lambda mark: isinstance(mark, Pinned)):
        if not pinned:
            yield svg_elements(mark for mark in run if not isinstance(mark, Pinned))
        for pin in (mark for mark in run if isinstance(mark, Pinned)):
            shift = f"translate({_tenths(pin.at[0])} {-_tenths(pin.at[1])})"
            yield f'<g transform="{shift}"><g class="pin">{svg_elements(pin.marks)}</g></g>'


def svg_elements(marks: Iterable[Mark]) -> Markup:
    """For an `<svg>` to enclose. Its y is the marks' y negated."""
    groups = (f"<g {style}>{''.join(map(_element, alike))}</g>" for style, alike in groupby(marks, _style))
    return Markup("".join(groups))


def _tenths(length: float) -> int:
    return round(length * 10)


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
