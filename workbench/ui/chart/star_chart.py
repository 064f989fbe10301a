"""The star chart of any PlayerView, in Bokeh."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
from bokeh.core.property.vectorization import field
from bokeh.models import ColumnDataSource, CustomJS, HoverTool, PanTool, Range1d, ResetTool, WheelZoomTool
from bokeh.models.labeling import NoOverlap
from bokeh.models.tickers import AdaptiveTicker
from bokeh.plotting import figure
from markupsafe import Markup

from workbench.intel.view import KnownStar, PlayerView
from workbench.post.drawing.colours import side_colour
from workbench.rules.sides import Side
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square
from workbench.ui.chart.layers import ZONE_COLOURS, Columns, layers
from workbench.ui.framework import look
from workbench.ui.framework.bokeh_widget import LivePlot

_SHAPE = (CHART_WIDTH + 2) / (CHART_HEIGHT + 2)
_USUAL_FRAME = (440, 590)
"""In pixels, until the browser has said."""
WHOLE_CHART = ((CHART_WIDTH + 1) / 2, (CHART_HEIGHT + 1) / 2, CHART_HEIGHT + 2)
_CLICK_PIXELS = 8
_NAMES_FROM, _NUMBERS_FROM = 3.6, 7
"""The pixels to a square at which each kind of label appears."""
_MARK = "#b0006d"
_LABELS_BY_ZOOM = f"""
if (plot.properties.inner_height.is_unset) return
const scale = plot.inner_height / (plot.y_range.end - plot.y_range.start)
numbers.visible = scale > {_NUMBERS_FROM}
names.visible = scale > {_NAMES_FROM}
"""


class StarChart:
    """Stars, owners, zones, fleets, tracks, routes and sightings. Put `widget` in a panel, and `show` a view.

    `as_widget` is usually the panel's `plot`. Clicks and drags come from `widget.on_tap` and
    `widget.on_drag`, in chart squares.
    """

    def __init__(
        self, as_widget: Callable[..., LivePlot], view: PlayerView, width: int | None = None
    ) -> None:
        """Without a width in pixels, it takes the room that its box leaves."""
        self.view = view
        self._shown: dict[str, Columns] = layers(view) | {
            "marks": {"x": [], "y": []},
            "path": {"x": [], "y": []},
        }
        self._sources = {name: ColumnDataSource(data, name=name) for name, data in self._shown.items()}
        self.figure = self._figure()
        self._draw()
        self.widget = as_widget(self.figure, fills=True)
        if width:
            self.widget.layout = {"flex": "none", "width": f"{width}px", "height": f"{width * 8 // 7}px"}

    def show(self, view: PlayerView) -> None:
        """Redraws what differs, and keeps the zoom."""
        self.view = view
        self._update(layers(view))

    def star_near(self, x: float, y: float) -> KnownStar | None:
        """The star that a click at this point was meant for, if any."""
        reach = max(0.75, _CLICK_PIXELS * self.window[2] / self._pixels[1])
        star = min(self.view.stars, key=lambda star: math.dist(star.at, (x, y)), default=None)
        return star if star and math.dist(star.at, (x, y)) <= reach else None

    def grab_stars(self, wanted: bool) -> None:
        """Whether a drag that begins on a star goes to `widget.on_drag`."""
        self.widget.grab((star.at for star in self.view.stars if wanted), _CLICK_PIXELS)

    def mark(self, squares: Sequence[Square] = (), path: Sequence[Square] = ()) -> None:
        """Rings some squares and draws a line, in place of the last ones."""
        self._update(
            {
                name: {"x": [x for x, _ in points], "y": [y for _, y in points]}
                for name, points in (("marks", squares), ("path", path))
            }
        )

    @property
    def window(self) -> tuple[float, float, float]:
        """The middle of what is in view, and its height in squares: the arguments of `look_at`."""
        across, up = self._ranges
        return (across.start + across.end) / 2, (up.start + up.end) / 2, up.end - up.start

    def look_at(self, x: float, y: float, squares: float = 60) -> None:
        with self.widget.batch():
            for axis, (start, end) in zip(self._ranges, _spans(x, y, squares, self._pixels), strict=True):
                axis.update(start=start, end=end)

    @property
    def _ranges(self) -> tuple[Any, Any]:
        return self.figure.x_range, self.figure.y_range

    @property
    def _pixels(self) -> tuple[int, int]:
        return self.widget.pixels or _USUAL_FRAME

    def _update(self, fresh: dict[str, Columns]) -> None:
        with self.widget.batch():
            for name, data in fresh.items():
                if data != self._shown[name]:
                    self._sources[name].data = self._shown[name] = data

    def _figure(self) -> figure:
        across, up = (
            Range1d(start=start, end=end, reset_start=start, reset_end=end, min_interval=8)
            for start, end in _spans(*WHOLE_CHART, _USUAL_FRAME)
        )
        pan, zoom = PanTool(visible=False), WheelZoomTool(zoom_on_axis=False, visible=False)
        plot = figure(
            name="chart",
            x_range=across,
            y_range=up,
            tools=[pan, zoom, ResetTool(description="Show the whole chart")],
            active_drag=pan,
            active_scroll=zoom,
            background_fill_color="#e4e8ec",
            min_border=2,
        )
        plot.toolbar.logo = None
        ticker = AdaptiveTicker(mantissas=[1, 5], min_interval=1, desired_num_ticks=14, num_minor_ticks=0)
        for axis, grid, last in (
            (plot.xaxis, plot.xgrid, CHART_WIDTH),
            (plot.yaxis, plot.ygrid, CHART_HEIGHT),
        ):
            axis.update(
                ticker=ticker, bounds=(1, last), major_label_text_font_size="10px", axis_line_color=None
            )
            axis.major_label_policy = NoOverlap(min_distance=6)
            grid.update(ticker=ticker, grid_line_color="#e4e8ec", level="underlay")
        plot.quad(0.5, CHART_WIDTH + 0.5, CHART_HEIGHT + 0.5, 0.5, color="white", level="image")
        return plot

    def _draw(self) -> None:
        plot, source = self.figure, self._sources
        zones = plot.quad(source=source["zones"], color="colour", line_width=0.5)
        centred: dict[str, Any] = {"text_align": "center", "text_baseline": "middle"}
        plot.text(source=source["zone names"], text_font_size="9px", text_color="#3e4c59", **centred)
        plot.multi_line(source=source["tracks"], color="colour", alpha=0.45, line_width=1.5)
        plot.multi_line(source=source["routes"], color="colour", line_dash="dashed", line_width=1.5)
        plot.scatter(source=source["owners"], size=11, color="colour", fill_alpha=0.25)
        stars = plot.scatter(source=source["stars"], size="size", marker="marker", color="colour")
        sightings = plot.scatter(
            source=source["sightings"], size=12, marker="x", color="colour", line_width=2
        )
        fleets = plot.scatter(
            source=source["fleets"], size=11, marker="triangle", fill_color="colour", line_color="white"
        )
        plot.line(source=source["path"], x="x", y="y", color=_MARK, line_width=2)
        plot.scatter(source=source["marks"], size=20, fill_color=None, line_color=_MARK, line_width=2)
        self._label()
        tip = '<div style="max-width: 280px">@about</div>'
        plot.add_tools(
            HoverTool(renderers=[stars, sightings, fleets], tooltips=tip, visible=False, attachment="above"),
            HoverTool(
                renderers=[zones],
                tooltips=tip,
                visible=False,
                attachment="below",
                point_policy="follow_mouse",
            ),
        )

    def _label(self) -> None:
        """Yards are always named. Other names, and then numbers, appear as zooming makes room for them."""
        plot, source = self.figure, self._sources
        small: dict[str, Any] = {"text_baseline": "middle", "text_font_size": "10px"}
        name = {**small, "x_offset": "offset", "text_align": field("align"), "text_color": look.INK}
        name |= {"background_fill_color": "white", "background_fill_alpha": 0.85}
        numbers = plot.text(
            source=source["star numbers"], text_color="#6b7785", visible=False, x_offset=4, **small
        )
        plot.text(source=source["yard names"], text_font_style="bold", **name)
        names = plot.text(source=source["star names"], visible=False, **name)
        script = CustomJS(args={"names": names, "numbers": numbers, "plot": plot}, code=_LABELS_BY_ZOOM)
        plot.y_range.js_on_change("end", script)
        plot.js_on_change("inner_height", script)


def _spans(x: float, y: float, squares: float, frame: tuple[int, int]) -> list[tuple[float, float]]:
    across = squares * max(frame[0] / frame[1], _SHAPE)
    return [(x - across / 2, x + across / 2), (y - squares / 2, y + squares / 2)]


def legend(*, fleets: bool = True) -> ipywidgets.HTML:
    return ipywidgets.HTML(legend_html(fleets=fleets))


def legend_html(*, fleets: bool = True) -> Markup:
    """The key to the chart, as a few lines of text."""
    signs = [("●", "one sun"), ("◆", "two suns"), ("⬢", "more"), ("★", "yard"), ("◯", "owned")]
    if fleets:
        signs += [("▲", "fleet"), ("―", "track"), ("╌", "route"), ("✕", "sighting")]
    entries = [
        *(("inherit", sign, words) for sign, words in signs),
        *((colour, "■", kind) for kind, colour in ZONE_COLOURS.items()),
        *((side_colour(side), "●", side) for side in Side),
    ]
    entry = Markup(
        '<span style="white-space: nowrap; margin-right: 8px"><b style="color: {}">{}</b> {}</span>'
    )
    return Markup('<div class="sc-legend">{}</div>').format(
        Markup(" ").join(entry.format(*e) for e in entries)
    )
