"""Each side's production and strength, week by week."""

from collections.abc import Mapping, Sequence
from typing import Any

from bokeh.models import ColumnDataSource, DataRange1d, HoverTool
from bokeh.models.annotations.geometry import Span
from bokeh.models.tickers import AdaptiveTicker
from bokeh.plotting import figure

from workbench.post.drawing.colours import side_colour
from workbench.referee.tables import Row
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look
from workbench.ui.framework.panel import Panel

_TITLES = {"production": "Production, in MT a week", "strength": "Strength: the sum of ships' factors"}
_DASHES = {Side.PHROG: "solid", Side.TODE: "dashed"}


class Trend:
    def __init__(self, panel: Panel, measure: str) -> None:
        self._measure = measure
        self._sources = {side: ColumnDataSource(self._columns([]), name=side) for side in PLAYERS}
        self._now = Span(location=0, dimension="height", line_color=look.INK, line_alpha=0.5)
        self.widget = panel.plot(self._figure())
        self.widget.layout = {"flex": "1 1 0", "min_width": "0"}

    def show(self, rows: Mapping[Side, Sequence[Row]], week: int) -> None:
        with self.widget.batch():
            for side, source in self._sources.items():
                if (columns := self._columns(rows[side])) != source.data:
                    source.data = columns
            self._now.location = week
            for side, entry in zip(PLAYERS, self.widget.plot.legend.items, strict=True):
                entry.visible = bool(rows[side])

    def _columns(self, rows: Sequence[Row]) -> dict[str, Any]:
        return {"x": [row["week"] for row in rows], "y": [row[self._measure] for row in rows]}

    def _figure(self) -> figure:
        plot = figure(
            name=self._measure,
            title=_TITLES[self._measure],
            sizing_mode="stretch_width",
            height=170,
            tools=[HoverTool(tooltips="Week @x: @y{0,0.[00]}", mode="vline")],
            toolbar_location=None,
            y_range=DataRange1d(start=0, range_padding=0.6),
        )
        for side, source in self._sources.items():
            colour = side_colour(side)
            plot.line(source=source, color=colour, line_width=2, line_dash=_DASHES[side], legend_label=side)
        plot.add_layout(self._now)
        plot.xaxis.ticker = AdaptiveTicker(min_interval=1, num_minor_ticks=0)
        plot.yaxis.ticker = AdaptiveTicker(min_interval=1, num_minor_ticks=0, desired_num_ticks=4)
        plot.legend.update(
            location="top_left",
            orientation="horizontal",
            label_text_font_size="10px",
            padding=2,
            margin=3,
            spacing=10,
        )
        plot.legend.update(
            glyph_height=12, label_height=12, border_line_color=None, background_fill_alpha=0.6
        )
        return plot
