"""The lines of a battle board, in the measure of its drawing: a square, a hex or an inch is 1."""

from math import ceil, floor

from workbench.post.board.counters import ahead
from workbench.post.drawing.figure import Box, Line, Point
from workbench.space.board import Board
from workbench.space.hex_board import COLUMN_WIDTH, HexBoard
from workbench.space.layout import Game, Spot
from workbench.space.systems import BOARD_SIZE

Ticks = list[tuple[float, str]]

RULER = 6
"""The inches between the lines that stand in for a grid on the table."""


def extent(board: Board) -> Box:
    return Box.around(board.extent)


def on_board(board: Board, box: Box) -> Box:
    """The part of a box that lies within the walls, if the board has any."""
    if board.corner is None:
        return box
    edge = extent(board)
    return Box(
        max(box.left, edge.left),
        max(box.bottom, edge.bottom),
        min(box.right, edge.right),
        min(box.top, edge.top),
    )


def grid(board: Board, box: Box) -> list[Line]:
    box = on_board(board, box)
    if isinstance(board, HexBoard):
        columns = _multiples(box.left / COLUMN_WIDTH - 1, box.right / COLUMN_WIDTH + 1, 1)
        spots = [(column, row) for column in columns for row in _multiples(box.bottom - 1, box.top + 1, 1)]
        return [_rim(board, spot) for spot in spots if board.on_board(spot)]
    return _ruled(box, RULER, 0) if board.layout.game is Game.TABLE else _ruled(box, 1, 0.5)


def coarse_grid(board: Board, box: Box, every: int = 10) -> list[Line]:
    """The lines to count squares by."""
    return _ruled(box, every, 0.5) if board.layout.game is Game.SQUARES else []


def edges(board: Board, box: Box) -> list[Line]:
    """The walls or, in Game I, where one board meets the next (rule 9.3)."""
    if board.corner is None:
        return _ruled(box, BOARD_SIZE, 0.5)
    corners = extent(board).corners
    return [[corner, corners[n - 1]] for n, corner in enumerate(corners)]


def walls(board: Board) -> list[Line]:
    """The outlines of the boards that cannot be entered (rule 9.3)."""
    corners = [(x * BOARD_SIZE + 0.5, y * BOARD_SIZE + 0.5) for x, y in board.layout.walls]
    return [Box(x, y, x + BOARD_SIZE, y + BOARD_SIZE).corners for x, y in corners]


def stars(board: Board) -> list[Line]:
    centres = board.layout.stars
    if isinstance(board, HexBoard):
        return [board.outline(spot) for star in centres for spot in (star, *board.touching(star))]
    if board.layout.game is Game.TABLE:
        return [circle(board.point(star), board.star_radius, 48) for star in centres]
    return [Box.around([board.point(star)], 1.5).corners for star in centres]


def planets(board: Board) -> list[Line]:
    return [circle(board.point(planet), board.planet_radius, 16) for planet in board.layout.planets]


def circle(centre: Point, radius: float, corners: int) -> Line:
    return [ahead(centre, 360 * n / corners, radius) for n in range(corners)]


def ticks(board: Board, box: Box, every: int) -> tuple[Ticks, Ticks]:
    """Where to print which coordinate, along the foot and up the side."""
    box = on_board(board, box)
    width = COLUMN_WIDTH if isinstance(board, HexBoard) else 1
    if board.layout.game is Game.TABLE and every > 2:
        every = RULER
    return (
        [(x * width, str(x)) for x in _multiples(box.left / width, box.right / width, every)],
        [(y, str(y)) for y in _multiples(box.bottom, box.top - 0.01, every)],
    )


def _rim(board: HexBoard, spot: Spot) -> Line:
    """A hex's upper sides, and the lower ones too where it has no neighbour to draw them."""
    corners = board.outline(spot)
    return corners[:4] if 1 < spot[0] < board.corner[0] and spot[1] > 1 else (*corners, corners[0])


def _multiples(low: float, high: float, every: int) -> range:
    return range(ceil(low / every) * every, floor(high) + 1, every)


def _ruled(box: Box, every: int, shift: float) -> list[Line]:
    xs = [x + shift for x in _multiples(box.left - shift, box.right - shift, every)]
    ys = [y + shift for y in _multiples(box.bottom - shift, box.top - shift, every)]
    return [*([(x, box.bottom), (x, box.top)] for x in xs), *([(box.left, y), (box.right, y)] for y in ys)]
