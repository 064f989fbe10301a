"""A rectangle of the chart's squares, where it lies on the page, and its grid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from workbench.post.drawing.colours import GREY, INK
from workbench.post.drawing.figure import Box, Lines, Mark, Pen, Point, Words
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square
from workbench.space.zones import runs

_GRID_PENS = (
    (1, Pen("#e3e7ee", width=0.25)),
    (5, Pen("#c9d0db", width=0.3)),
    (10, Pen("#9aa5b5", width=0.45)),
)


class ChartWindow(Struct, frozen=True):
    origin: Point
    """The south-west corner on the page."""
    scale: float
    """Points to a square."""
    first: Square = (1, 1)
    last: Square = (CHART_WIDTH, CHART_HEIGHT)

    def __contains__(self, square: Square) -> bool:
        return self.first[0] <= square[0] <= self.last[0] and self.first[1] <= square[1] <= self.last[1]

    def point(self, x: float, y: float) -> Point:
        """Whole numbers give a square's centre."""
        return (
            self.origin[0] + (x - self.first[0] + 0.5) * self.scale,
            self.origin[1] + (y - self.first[1] + 0.5) * self.scale,
        )

    @property
    def box(self) -> Box:
        return Box(*self.origin, *self.point(self.last[0] + 0.5, self.last[1] + 0.5))

    def lines(self, ways: Iterable[Sequence[Square]]) -> list[list[Point]]:
        """The straight stretches of these ways that lie inside, each once however many fleets share it."""
        starts: defaultdict[Square, set[Square]] = defaultdict(set)
        for step in {step for way in ways for step in pairwise(way)}:
            start, end = sorted(step)
            if start != end and start in self and end in self:
                starts[end[0] - start[0], end[1] - start[1]].add(start)
        return [
            [self.point(*first), self.point(last[0] + dx, last[1] + dy)]
            for dx, dy in sorted(starts)
            for first, last in runs(starts[dx, dy], (dx, dy))
        ]


def grid(window: ChartWindow) -> Iterator[Mark]:
    """A line between all squares, heavier after every fifth and tenth."""
    left, bottom, right, top = window.box
    columns, rows = range(window.first[0], window.last[0]), range(window.first[1], window.last[1])
    for every, pen in _GRID_PENS:
        xs = [window.point(x + 0.5, 0)[0] for x in columns if x % every == 0]
        ys = [window.point(0, y + 0.5)[1] for y in rows if y % every == 0]
        yield Lines([*([(x, bottom), (x, top)] for x in xs), *([(left, y), (right, y)] for y in ys)], pen)


def border(window: ChartWindow, size: float = 6.5) -> Iterator[Mark]:
    """The frame, with a tick and a number at the middle of every fifth square."""
    left, bottom, right, top = window.box
    columns = {n: window.point(n, 0)[0] for n in _numbered(window.first[0], window.last[0])}
    rows = {n: window.point(0, n)[1] for n in _numbered(window.first[1], window.last[1])}
    ticks = [[(x, y), (x, y + out)] for x in columns.values() for y, out in ((bottom, -3), (top, 3))]
    ticks += [[(x, y), (x + out, y)] for y in rows.values() for x, out in ((left, -3), (right, 3))]
    yield Lines([window.box.rim], Pen(INK, width=0.9))
    yield Lines(ticks, Pen(INK, width=0.5))
    for number, x in columns.items():
        for y in (bottom - 4 - size, top + 5.5):
            yield Words((x, y), str(number), size, GREY)
    for number, y in rows.items():
        yield Words((left - 5, y - size * 0.36), str(number), size, GREY, anchor="end")
        yield Words((right + 5, y - size * 0.36), str(number), size, GREY, anchor="start")


def _numbered(first: int, last: int) -> list[int]:
    return [n for n in range(first, last + 1) if n == 1 or n % 5 == 0]
