"""The chart and its legend as inline SVG."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from workbench.intel.view import PlayerView
from workbench.post.chart.legend import samples
from workbench.post.chart.scene import Lines, Pen, Shape, Text
from workbench.post.chart.starmap import StarMap
from workbench.post.chart.window import Window, border

SCREEN = Window((0, 0), 6.5)
"""In the SVG, y is negated, so the chart's south-west corner is at the origin."""


def chart_svg(view: PlayerView) -> Markup:
    """The elements of the whole chart, for an `<svg>` to enclose."""
    return _elements([*StarMap(view, SCREEN).shapes(), *border(SCREEN)])


def legend_svg(view: PlayerView) -> list[tuple[str, Markup]]:
    """Each meaning, with the elements of its symbol around the origin."""
    return [(words, _elements(sample((0, 0)))) for words, sample in samples(view)]


def _elements(shapes: Iterable[Shape]) -> Markup:
    return Markup("".join(map(_element, shapes)))


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        weight = ' font-weight="bold"' if shape.bold else ""
        return (
            f'<text x="{shape.x:.1f}" y="{-shape.y:.1f}" font-size="{shape.size:.1f}" '
            f'fill="{shape.colour}"{weight}>{escape(shape.text)}</text>'
        )
    if isinstance(shape, Lines):
        end = "z" if shape.pen.fill else ""
        parts = ["M" + " ".join(f"{x:.1f},{-y:.1f}" for x, y in path) + end for path in shape.paths]
    else:
        r = round(shape.radius, 2)
        arcs = f"m{-r},0a{r},{r} 0 1 0 {2 * r},0a{r},{r} 0 1 0 {-2 * r},0z"
        parts = [f"M{x:.1f},{-y:.1f}{arcs}" for x, y in shape.centres]
    return f'<path {_paint(shape.pen)} d="{"".join(parts)}"/>' if parts else ""


def _paint(pen: Pen) -> str:
    paint = f'fill="{pen.fill or "none"}"'
    if pen.opacity < 1:
        paint += f' fill-opacity="{pen.opacity}"'
    if pen.stroke:
        paint += f' stroke="{pen.stroke}" stroke-width="{pen.width}"'
    if pen.dash:
        paint += f' stroke-dasharray="{" ".join(f"{length:.1f}" for length in pen.dash)}"'
    return paint
