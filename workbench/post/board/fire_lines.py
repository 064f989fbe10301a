"""A shot as it is drawn: straight, or bent round what lies in the way (rule 10.1)."""

from itertools import pairwise
from math import atan2, ceil, degrees, dist

from workbench.intel.battles import BattleView, Shot
from workbench.post.board.counters import ahead
from workbench.post.drawing.figure import Line, Point
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.layout import Game, Spot


def fire_line(view: BattleView, shot: Shot) -> list[Point]:
    """A cheapest path, pulled tight so that it bends only at obstacles."""
    board = board_for(view.layout, offal=view.offal)
    bends = [shot.start]
    if view.layout.game is not Game.TABLE and _blocked(board, shot.start, shot.end):
        path = board.line_of_fire(shot.start, shot.end)
        for before, spot in pairwise(path[1:]):
            if _blocked(board, bends[-1], spot):
                bends.append(before)
    return [board.point(spot) for spot in (*bends, shot.end)]


def shaft(line: Line, radius: float, aside: float) -> Line:
    """Stopped at the target's rim, and set a little to one side so that an exchange of fire shows as two."""
    tip = ahead(line[-1], _bearing(line), -min(radius, dist(line[-2], line[-1]) / 2))
    return [ahead(point, _bearing(line) + 90, aside) for point in (*line[:-1], tip)]


def arrowhead(line: Line, length: float) -> Line:
    return [line[-1], *(ahead(line[-1], _bearing(line) + turn, length) for turn in (158, -158))]


def _bearing(line: Line) -> float:
    """Of its last stretch."""
    (x1, y1), (x2, y2) = line[-2:]
    return degrees(atan2(x2 - x1, y2 - y1))


def _blocked(board: Board, start: Spot, end: Spot) -> bool:
    if not (board.layout.stars or board.layout.planets or board.offal):
        return False
    (x1, y1), (x2, y2) = board.point(start), board.point(end)
    steps = ceil(dist((x1, y1), (x2, y2)))
    crossed = {
        board.spot_at((x1 + (x2 - x1) * n / steps, y1 + (y2 - y1) * n / steps)) for n in range(1, steps)
    }
    return any(board.body_at(spot) or spot in board.offal for spot in crossed - {start, end})
