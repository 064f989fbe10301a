"""Shows the star chart, or a receipt or report in its place, and reports clicks on the chart."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.space.squares import Square, on_chart, square_text
from workbench.ui.chart.layers import describe
from workbench.ui.chart.star_chart import WHOLE_CHART, StarChart, legend
from workbench.ui.framework import look
from workbench.ui.framework.model_panel import ModelPanel, pane

_CLOSEST = 40


class ChartPane:
    def __init__(self, panel: ModelPanel, view: PlayerView, share: float = 0.72) -> None:
        """`share` is its width, against 1 for what lies beside it."""
        self._panel = panel
        self.chart = StarChart(panel.plot, view)
        self.chart.widget.on_tap(self.tap)
        self.on_pick: Callable[[str], object] = lambda place: None
        """Is given the words for the star or square that was clicked."""
        self.paper, self._legend = pane(), legend()
        self.widget = look.column(flex=f"{share} 1 0")
        self._framed: Sequence[Square] = ()
        self.chart.widget.on_zoom(self._keep_window)
        self._restore_zoom()

    def show_chart(self, view: PlayerView, marks: Sequence[Square] = ()) -> None:
        self._draw(view, marks)
        if self._framed:
            self._restore_zoom()

    def show_routes(self, view: PlayerView) -> None:
        """Closes in on the routes whenever they change."""
        squares = [square for outlook in view.outlooks for square in outlook.route]
        if not squares:
            self.show_chart(view)
            return
        self._draw(view, ())
        if squares != self._framed:
            xs, ys = zip(*squares, strict=True)
            reach = max(max(ys) - min(ys), 1.15 * (max(xs) - min(xs)), _CLOSEST)
            self.chart.look_at((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, 1.15 * reach)
            self._framed = squares

    def show_paper(self, page: Markup) -> None:
        self.paper.value = page
        self.widget.children = [self.paper]

    def tap(self, x: float, y: float) -> None:
        star, square = self.chart.star_near(x, y), (round(x), round(y))
        if star:
            self.on_pick(star.name or str(star.number))
            self._panel.say(describe(star))
        elif on_chart(square):
            self.on_pick(square_text(square))
            self._panel.say(f"Square {square_text(square)}")

    def _draw(self, view: PlayerView, marks: Sequence[Square]) -> None:
        if view is not self.chart.view:
            self.chart.show(view)
        self.chart.mark(marks)
        self.widget.children = [self.chart.widget, self._legend]

    def _keep_window(self) -> None:
        if not self._framed:
            self._panel.remember(window=self.chart.window)

    def _restore_zoom(self) -> None:
        self._framed = ()
        match self._panel.place.get("window"):
            case [float() | int() as x, float() | int() as y, float() | int() as squares] if squares > 0:
                self.chart.look_at(x, y, squares)
            case _:
                self.chart.look_at(*WHOLE_CHART)
