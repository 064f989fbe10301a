"""`chart.pdf`: the whole chart on one sheet of 17 × 22 inches."""

from collections.abc import Iterator

from workbench.intel.view import PlayerView
from workbench.post.chart.heading import chart_title, heading
from workbench.post.chart.legend import legend
from workbench.post.chart.starmap import StarMap
from workbench.post.chart.window import ChartWindow, border
from workbench.post.drawing.figure import Mark
from workbench.post.drawing.paper import blank_pdf, finished
from workbench.post.drawing.pdf import print_marks
from workbench.space.squares import CHART_WIDTH

SHEET = (17 * 72, 22 * 72)
_SCALE = 6.45
WHOLE_CHART = ChartWindow(((SHEET[0] - CHART_WIDTH * _SCALE) / 2, 92), _SCALE)


def chart_pdf(view: PlayerView) -> bytes:
    canvas = blank_pdf(chart_title(view), SHEET)
    print_marks(canvas, sheet_scene(view))
    return finished(canvas)


def sheet_scene(view: PlayerView) -> Iterator[Mark]:
    left, bottom, right, top = WHOLE_CHART.box
    bearings = "Space Centurions. North is up. A square is (x,y): x along the foot, y up the side."
    yield from heading(view, (left, top + 35), right - left, 18, bearings)
    yield from StarMap(view, WHOLE_CHART).marks()
    yield from border(WHOLE_CHART)
    yield from legend(view, (left, bottom - 14), right - left, rows=4)
