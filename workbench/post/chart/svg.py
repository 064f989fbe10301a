"""The chart and its legend as inline SVG."""

from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.post.chart.legend import samples
from workbench.post.chart.starmap import StarMap
from workbench.post.chart.window import ChartWindow, border
from workbench.post.drawing.svg import svg_elements

SCREEN = ChartWindow((0, 0), 6.5)
SQUARE_IN_SVG = SCREEN.scale * 10
"""A figure's SVG is in tenths of a point, with y negated. The chart's south-west corner is the origin."""


def chart_svg(view: PlayerView) -> Markup:
    """The elements of the whole chart, for an `<svg>` to enclose. A layer may have more than one group."""
    group = Markup('<g data-layer="{}" data-title="{}">{}</g>')
    layers = StarMap(view, SCREEN).layers()
    groups = (group.format(layer.name.lower(), layer.value, svg_elements(marks)) for layer, marks in layers)
    return Markup().join(groups) + svg_elements(border(SCREEN))


def legend_svg(view: PlayerView) -> list[tuple[str, Markup]]:
    """Each meaning, with the elements of its symbol around the origin."""
    return [(words, svg_elements(sample((0, 0)))) for words, sample in samples(view)]
