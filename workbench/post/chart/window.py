"""A rectangle of the chart's squares, where it lies on the page, and its grid."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from workbench.post.chart.scene import GREY, Box, outline
from workbench.post.figure import INK, Lines, Mark, Pen, Point, Words
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square

_GRID_PENS = (
    (1, Pen("#e3e7ee", width=0.25)),
    (5, Pen("#c9d0db", width=0.3)),
    (10, Pen("#9aa5b5", width=0.45)),
)


class Window(Struct, frozen=True):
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
        return (*self.origin, *self.point(self.last[0] + 0.5, self.last[1] + 0.5))

    def stretches(self, squares: Iterable[Square]) -> Iterator[list[Point]]:
        """The parts of a route that lie inside."""
        for inside, run in groupby(squares, key=self.__contains__):
            if inside and len(points := [self.point(*square) for square in run]) > 1:
                yield points


def grid(window: Window) -> Iterator[Mark]:
    """A line between all squares, heavier after every fifth and tenth."""
    left, bottom, right, top = window.box
    columns, rows = range(window.first[0], window.last[0]), range(window.first[1], window.last[1])
    for every, pen in _GRID_PENS:
        xs = [window.point(x + 0.5, 0)[0] for x in columns if x % every == 0]
        ys = [window.point(0, y + 0.5)[1] for y in rows if y % every == 0]
        yield Lines([*([(x, bottom), (x, top)] for x in xs), *([(left, y), (right, y)] for y in ys)], pen)


def border(window: Window, size: float = 6.5) -> Iterator[Mark]:
    """The frame, with a tick and a number at the middle of every fifth square."""
    left, bottom, right, top = window.box
    columns = {n: window.point(n, 0)[0] for n in _numbered(window.first[0], window.last[0])}
    rows = {n: window.point(0, n)[1] for n in _numbered(window.first[1], window.last[1])}
    ticks = [[(x, y), (x, y + out)] for x in columns.values() for y, out in ((bottom, -3), (top, 3))]
    ticks += [[(x, y), (x + out, y)] for y in rows.values() for x, out in ((left, -3), (right, 3))]
    yield Lines([outline(window.box)], Pen(INK, width=0.9))
    yield Lines(ticks, Pen(INK, width=0.5))
    for number, x in columns.items():
        for y in (bottom - 4 - size, top + 5.5):
            yield Words((x, y), str(number), size, GREY)
    for number, y in rows.items():
        yield Words((left - 5, y - size * 0.36), str(number), size, GREY, anchor="end")
        yield Words((right + 5, y - size * 0.36), str(number), size, GREY, anchor="start")


def _numbered(first: int, last: int) -> list[int]:
    return [n for n in range(first, last + 1) if n == 1 or n % 5 == 0]
