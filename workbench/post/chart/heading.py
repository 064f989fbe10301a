"""The heading of a chart's page: whose it is, and of when."""

from collections.abc import Iterator

from workbench.intel.view import PlayerView
from workbench.post.captions import SECRET, dateline, holder, one_line
from workbench.post.drawing.colours import ALARM, GREY, INK
from workbench.post.drawing.figure import Mark, Point, Words
from workbench.post.drawing.fonts import BOLD, shortened, text_width


def chart_title(view: PlayerView) -> str:
    title = f"{view.campaign}: {holder(view)}'s chart"
    return title if view.side else f"{title} ({SECRET})"


def heading(view: PlayerView, at: Point, width: float, size: float, part: str = "") -> Iterator[Mark]:
    """Two lines, the first with its baseline at the point."""
    (left, y), small = at, max(size * 0.48, 7.5)
    whose = f"{view.side}'s chart" if view.side else SECRET
    yield Words((left + width, y), whose, size, INK if view.side else ALARM, anchor="end", bold=True)
    name = shortened(one_line(view.campaign), size, width - text_width(whose, size, BOLD) - size, bold=True)
    yield Words((left, y), name, size, anchor="start", bold=True)
    yield Words((left, y - small * 1.6), dateline(view), small, GREY, anchor="start")
    yield Words((left + width, y - small * 1.6), part, small, GREY, anchor="end")
