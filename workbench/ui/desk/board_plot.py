"""Any battle board in Bokeh. It draws a scene, and reports clicks and drags."""

from collections.abc import Callable, Iterable
from math import ceil, dist, floor, nan
from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, FixedTicker, HoverTool, PanTool, Range1d, WheelZoomTool
from bokeh.plotting import figure

from workbench.intel.battles import BattleView
from workbench.post.board import plane
from workbench.post.board.scenery import OFFAL, PLANET, STAR, WALL
from workbench.post.drawing.colours import INK
from workbench.post.drawing.figure import Box, Line, Point
from workbench.rules.ships import SHIP_TYPES
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout, Spot
from workbench.space.systems import BOARD_SIZE
from workbench.ui.desk.layers import counter_radius, layers
from workbench.ui.desk.model.scene import Scene
from workbench.ui.framework.panel import Panel

_AXES = (34, 26)
"""The pixels across and up that the coordinates take."""
_USUAL_FRAME = (560, 560)
"""In pixels, until the browser has said."""
_SLIP = 5
"""The pixels that a hand may move in a click."""
_NOTHING = Scene(BattleView(None, Layout(), 0, ()))
_SELECTED = "#b0006d"
_FASTEST = max(design.speed for design in SHIP_TYPES.values())
_LINES = ("grid", "coarse", "edges")


class BoardPlot:
    """Drag to pan and roll the wheel to zoom.

    `on_click` gets the point, and `on_drag` the two ends of a drag from one of the scene's `handles`. Both
    also get how far a counter reaches.
    """

    def __init__(
        self,
        panel: Panel,
        name: str,
        on_click: Callable[[Point, float], object],
        on_drag: Callable[[Point, Point, float], object],
    ) -> None:
        self._on_click, self._on_drag = on_click, on_drag
        self.scene = _NOTHING
        self._shown = layers(self.scene, 1)
        self._ruled: tuple[Game, Box] | None = None
        self._sources = {name: ColumnDataSource(data, name=name) for name, data in self._shown.items()}
        self._sources |= {name: ColumnDataSource({"x": [], "y": []}) for name in _LINES}
        self._plot: Any = self._figure(name)
        self._draw_board()
        self._draw_ships()
        self.widget = panel.plot(self._plot, fills=True)
        self.widget.on_tap(lambda x, y: on_click((x, y), self._slack))
        self.widget.on_drag(self._dragged)
        self.widget.on_zoom(lambda: self.show(self.scene))

    @property
    def window(self) -> Box:
        across, up = self._plot.x_range, self._plot.y_range
        return Box(across.start, up.start, across.end, up.end)

    @property
    def _pixels(self) -> tuple[int, int]:
        return self.widget.pixels or _USUAL_FRAME

    @property
    def scale(self) -> float:
        return min(self._pixels[0] / self.window.width, self._pixels[1] / self.window.height)

    def show(self, scene: Scene, box: Box | None = None) -> None:
        """Redraws what differs. With no box to look at, it keeps the zoom."""
        self.scene, board = scene, board_for(scene.view.layout)
        with self.widget.batch():
            if box:
                if self.widget.pixels:
                    shape = self._pixels[0] / self._pixels[1]
                    box = box.at_least(box.height * shape, box.width / shape)
                self._plot.x_range.update(start=box.left, end=box.right)
                self._plot.y_range.update(start=box.bottom, end=box.top)
            self._rule(board)
            self._number(board)
            self.widget.grab(map(board.point, scene.handles), counter_radius(scene, self.scale))
            for name, data in layers(scene, self.scale).items():
                if data != self._shown[name]:
                    self._sources[name].data = self._shown[name] = data
        if box and self.widget.pixels is None:
            # No browser has drawn it yet, and the first to do so must start from this box.
            self.widget.refresh()

    def blank(self) -> None:
        """Takes every ship and mark out of the browser's copy of the plot."""
        self.show(_NOTHING)

    @property
    def _slack(self) -> float:
        return counter_radius(self.scene, self.scale) / self.scale

    def _dragged(self, points: list[Point]) -> None:
        if all(dist(points[0], point) * self.scale < _SLIP for point in points):
            self._on_click(points[0], self._slack)
        else:
            self._on_drag(points[0], points[-1], self._slack)

    def _rule(self, board: Board) -> None:
        """Squares are ruled over the boards in view and those next to them."""
        box = plane.extent(board) if board.corner else _boards_round(self.window)
        self._grid.visible = self.scale >= 4 or board.corner is not None
        if self._ruled != (board.layout.game, box):
            self._ruled = board.layout.game, box
            lines = plane.grid(board, box), plane.coarse_grid(board, box), plane.edges(board, box)
            for name, ruled in zip(_LINES, lines, strict=True):
                self._sources[name].data = _one_stroke(ruled)

    def _number(self, board: Board) -> None:
        every = next((n for n in (1, 2, 5, 10, 20, 40) if n * self.scale >= 28), BOARD_SIZE)
        ticks = plane.ticks(board, self.window, every)
        for axis, marks in zip((self._plot.xaxis[0], self._plot.yaxis[0]), ticks, strict=True):
            labels = {round(at, 3): text for at, text in marks}
            if list(labels) != axis.ticker.ticks:
                axis.ticker.ticks = list(labels)
                axis.major_label_overrides = {at: text for at, text in labels.items() if at % 1}

    def _figure(self, name: str) -> figure:
        pan, zoom = PanTool(), WheelZoomTool(zoom_on_axis=False)
        across, up = (Range1d(start=0, end=BOARD_SIZE, min_interval=4, max_interval=4000) for _ in "xy")
        plot = figure(
            name=name,
            x_range=across,
            y_range=up,
            tools=[pan, zoom],
            active_drag=pan,
            active_scroll=zoom,
            toolbar_location=None,
            min_border=2,
            min_border_left=_AXES[0] - 2,
            min_border_bottom=_AXES[1] - 2,
            outline_line_color="#9aa5b1",
        )
        plot.grid.visible = False
        for axis in (plot.xaxis, plot.yaxis):
            axis.update(ticker=FixedTicker(ticks=[]), major_label_text_font_size="10px", axis_line_color=None)
            axis.update(major_tick_in=0, major_tick_out=3, major_label_standoff=2)
        return plot

    def _patches(self, layer: str, fill: str | None, line: str | None, **style: object) -> Any:
        source = self._sources[layer]
        return self._plot.patches("xs", "ys", source=source, fill_color=fill, line_color=line, **style)

    def _lines(self, layer: str, colour: str, width: float, **style: object) -> None:
        source = self._sources[layer]
        self._plot.multi_line("xs", "ys", source=source, line_color=colour, line_width=width, **style)

    def _text(self, layer: str, column: str, **style: object) -> None:
        self._plot.text("x", "y", column, source=self._sources[layer], text_align="center", **style)

    def _draw_board(self) -> None:
        self._patches("walls", WALL.fill, None)
        self._patches("reach", "#9fd8c0", None, fill_alpha=0.5)
        self._grid = self._plot.line("x", "y", source=self._sources["grid"], color="#dfe4e9")
        self._plot.line("x", "y", source=self._sources["coarse"], color="#b8c1ca")
        self._plot.line("x", "y", source=self._sources["edges"], color=INK, line_width=1.5)
        for layer, pen in (("offal", OFFAL), ("stars", STAR), ("planets", PLANET)):
            self._patches(layer, pen.fill, pen.stroke)
        self._patches("values", None, INK)

    def _draw_ships(self) -> None:
        self._patches("ring", None, _SELECTED, line_dash="dashed")
        self._lines("sights", _SELECTED, 1, line_alpha=0.7)
        self._lines("tracks", "colour", 2, line_alpha="alpha")
        self._lines("shots", "colour", 1.2, line_alpha="alpha", line_dash=[6, 4])
        self._lines("arrows", "colour", 2.5)
        self._lines("beams", INK, 3, line_dash=[2, 3])
        self._patches("heads", "colour", None, fill_alpha="alpha")
        self._plot.scatter(
            "x", "y", source=self._sources["lost"], marker="x", size=14, color=INK, line_width=2.5
        )
        self._patches("prows", INK, None)
        ships = self._patches("counters", "fill", INK)
        self._patches("picked", None, _SELECTED, line_width=2.5)
        self._lines("course", _SELECTED, 2, line_alpha=0.6)
        self._patches("course head", _SELECTED, None)
        middle = {"text_baseline": "middle", "text_font_style": "bold"}
        self._text("ships", "number", text_color="colour", text_font_size="size", **middle)
        self._text("captions", "text", text_color=INK, text_font_size="10px", text_baseline="top")
        self._text(
            "ranges",
            "text",
            text_color=_SELECTED,
            text_font_size="11px",
            background_fill_color="white",
            **middle,
        )
        self._plot.add_tools(HoverTool(renderers=[ships], tooltips="<b>@name</b><br>@state"))


def whole_board(scene: Scene) -> Box:
    """In Game I, also the ships that have crossed its edge."""
    board = board_for(scene.view.layout)
    return Box.around([*board.extent, *(board.point(counter.at) for counter in scene.view.counters)], 1)


def round_the_ships(scene: Scene) -> Box:
    spots = [*(counter.at for counter in scene.view.counters), *scene.lost]
    return _with_room_to_move(scene, spots) if spots else whole_board(scene)


def close_up(scene: Scene) -> Box:
    """Round the selected ship."""
    return _with_room_to_move(scene, [scene.selected]) if scene.selected else round_the_ships(scene)


def _with_room_to_move(scene: Scene, spots: Iterable[Spot]) -> Box:
    board = board_for(scene.view.layout)
    box = Box.around(map(board.point, spots), _FASTEST * board.pace / board.unit)
    return Box.around(plane.on_board(board, box).corners, 1)


def _boards_round(window: Box) -> Box:
    low = [BOARD_SIZE * floor(edge / BOARD_SIZE - 0.5) for edge in (window.left, window.bottom)]
    high = [BOARD_SIZE * ceil(edge / BOARD_SIZE + 0.5) + 1 for edge in (window.right, window.top)]
    return Box(*low, *high)


def _one_stroke(lines: Iterable[Line]) -> dict[str, Any]:
    """Thousands of lines as one with gaps, which is sent as two small arrays."""
    points = np.array([point for line in lines for point in (*line, (nan, nan))], np.float32).reshape(-1, 2)
    return {"x": points[:, 0].copy(), "y": points[:, 1].copy()}
