"""Squares and compass steps, on the chart and on the battle board (rules 2.1, 7.1)."""

from enum import StrEnum

from workbench.errors import Illegal

Square = tuple[int, int]

CHART_WIDTH = 170
CHART_HEIGHT = 220


class Direction(StrEnum):
    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"

    @property
    def offset(self) -> Square:
        return _OFFSETS[self]

    @property
    def opposite(self) -> "Direction":
        dx, dy = _OFFSETS[self]
        return _BY_OFFSET[-dx, -dy]

    @property
    def degrees(self) -> int:
        """Clockwise from north, on a square grid."""
        return 45 * list(Direction).index(self)


_OFFSETS = dict(
    zip(Direction, [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], strict=True)
)
_BY_OFFSET = {offset: direction for direction, offset in _OFFSETS.items()}


def on_chart(square: Square) -> bool:
    return 1 <= square[0] <= CHART_WIDTH and 1 <= square[1] <= CHART_HEIGHT


def step(square: Square, direction: Direction) -> Square:
    dx, dy = _OFFSETS[direction]
    return square[0] + dx, square[1] + dy


def direction_to(start: Square, end: Square) -> Direction:
    """The compass step from one square towards another."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return _BY_OFFSET[(dx > 0) - (dx < 0), (dy > 0) - (dy < 0)]


def distance(a: Square, b: Square) -> int:
    """The points between two squares with nothing in the way: a diagonal costs 2."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def square_text(square: Square) -> str:
    return f"({square[0]},{square[1]})"


def check_on_chart(square: Square) -> None:
    if not on_chart(square):
        raise Illegal(
            f"{square_text(square)} is off the chart, which is {CHART_WIDTH} × {CHART_HEIGHT} (rule 2.1)."
        )
