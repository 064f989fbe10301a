"""The empty board as marks on a page: grid, edge, stars, planets, offal and coordinates."""

from collections.abc import Iterable
from math import ceil

from workbench.post.board import plane
from workbench.post.drawing.colours import INK
from workbench.post.drawing.figure import Box, Disc, Line, Lines, Mark, Pen, Point, Words
from workbench.space.boards import board_for
from workbench.space.layout import Layout, Spot
from workbench.space.systems import BOARD_SIZE

FINE_GRID = Pen("#d4d4d4", width=0.3)
COARSE_GRID = Pen("#b4b4b4", width=0.4)
EDGE = Pen(INK, width=0.9)
WALL = Pen(None, "#c9c9c9")
STAR = Pen("#8a6d00", "#fff3a3", 0.6)
PLANET = Pen(INK, "#8c8c8c")
VALUE = Pen(INK, width=0.6)
OFFAL = Pen("#6b4f2a", "#cdb891", 0.3)

GUTTER = 18.0
"""The points left of and below the board, for its coordinates."""

_FINEST = 3.0


class BoardWindow:
    """The part of a board that a page shows, and where."""

    def __init__(
        self, layout: Layout, box: Box, width: float, bottom: float = 0, type_size: float = 6
    ) -> None:
        self.board = board_for(layout)
        self.box = box
        self.type_size = type_size
        left, foot = GUTTER * type_size / 6, bottom + type_size + 4
        self.scale = (width - left - 1) / box.width
        self.page = Box(left, foot, width - 1, foot + box.height * self.scale)

    def place(self, point: Point) -> Point:
        return (
            self.page.left + (point[0] - self.box.left) * self.scale,
            self.page.bottom + (point[1] - self.box.bottom) * self.scale,
        )

    def at(self, spot: Spot) -> Point:
        return self.place(self.board.point(spot))

    def lines(self, lines: Iterable[Line], pen: Pen) -> list[Mark]:
        """Those of the lines that show, pressed flat where they cross the rim."""
        shown = [line for line in lines if Box.around(line, 0.01).overlaps(self.box)]
        placed = [[self._within_reach(self.place(point)) for point in line] for line in shown]
        return [Lines(placed, pen)] if placed else []

    def _within_reach(self, point: Point) -> Point:
        page = self.page
        return min(max(point[0], page.left), page.right), min(max(point[1], page.bottom), page.top)


def scenery(window: BoardWindow, offal: Iterable[Spot] = (), grid: Pen = FINE_GRID) -> list[Mark]:
    board, box, scale = window.board, window.box, window.scale
    values = [spot for spot in board.layout.values if Box.around([board.point(spot)], 0.01).overlaps(box)]
    return [
        *window.lines(plane.walls(board), WALL),
        *window.lines(plane.grid(board, box) if scale >= _FINEST else [], grid),
        *window.lines(plane.coarse_grid(board, box, 10 * ceil(_FINEST / scale / 10)), COARSE_GRID),
        *window.lines(plane.edges(board, box), EDGE),
        *window.lines(map(board.outline, offal), OFFAL),
        *window.lines(plane.stars(board), STAR),
        *window.lines(plane.planets(board), PLANET),
        *(Disc(window.at(spot), board.planet_radius * scale + 1.6, VALUE) for spot in values),
    ]


def frame(window: BoardWindow) -> list[Mark]:
    """The rim and the coordinates along it."""
    page, box, scale, size = window.page, window.box, window.scale, window.type_size
    every = next(
        (n for n in (1, 2, 5, 10, 20, 40) if n * scale >= size * 3.3), BOARD_SIZE * ceil(size / 20 / scale)
    )
    numbered = Box(box.left, box.bottom, box.right - size / scale, box.top - 3 / scale)
    across, up = plane.ticks(window.board, numbered, every)
    return [
        Lines([page.rim], Pen("#777777")),
        *(Words((window.place((x, 0))[0], page.bottom - size - 2), text, size) for x, text in across),
        *(
            Words((page.left - 2, window.place((0, y))[1] - size / 3), text, size, anchor="end")
            for y, text in up
        ),
    ]
