"""The chart's symbols. Each differs by shape as well as by colour. `unit` is the side of a square."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau

from workbench.post.chart.scene import GREY, INK, WHITE, Box, Discs, Lines, Pen, Point, Shape, corners
from workbench.post.counters import LIVERIES
from workbench.rules.sides import Side

GOLD = "#7d6608"

RIM = 0.62
YARD_RIM = 0.92
_FLAG = ((0, 0.3), (0, 2.1), (1.35, 1.62), (0, 1.15))


def side_colour(side: Side) -> str:
    return LIVERIES[side].line


def suns(points: Sequence[Point], count: int, unit: float, colour: str = INK) -> Shape:
    """A dot for each sun."""
    if count == 1:
        return Discs(Pen(fill=colour), points, unit * 0.25)
    spread, radius = (0.24, 0.19) if count == 2 else (0.29, 0.15) if count < 5 else (0.33, 0.125)
    angles = [tau * (n / count + 1 / 8) for n in range(count)]
    offsets = [(unit * spread * cos(angle), unit * spread * sin(angle)) for angle in angles]
    return Discs(Pen(fill=colour), [(x + dx, y + dy) for x, y in points for dx, dy in offsets], unit * radius)


def visited(points: Sequence[Point], unit: float) -> Shape:
    return Discs(Pen(GREY, WHITE, 0.6), points, unit * RIM)


def held(points: Sequence[Point], unit: float, side: Side, ours: bool) -> Shape:
    """A disc for the chart's own side, a square for another."""
    pen = Pen(fill=side_colour(side))
    if ours:
        return Discs(pen, points, unit * RIM)
    return Lines(pen, [corners(around(point, unit * 0.57)) for point in points])


def independent(points: Sequence[Point], unit: float) -> Shape:
    r = unit * 0.78
    diamonds = [[(x - r, y), (x, y + r), (x + r, y), (x, y - r)] for x, y in points]
    return Lines(Pen(GOLD, WHITE, 0.8), diamonds)


def yard(points: Sequence[Point], unit: float) -> Shape:
    return Discs(Pen(INK, width=0.8), points, unit * YARD_RIM)


def flags(points: Sequence[Point], unit: float, side: Side, ours: bool) -> Iterator[Shape]:
    """A fleet is a flag planted in its square: the chart's own side's is solid, another's hollow."""
    colour, way = side_colour(side), 1 if ours else -1
    yield Discs(Pen(fill=colour), points, unit * 0.3)
    shapes = [[(x + way * dx * unit, y + dy * unit) for dx, dy in _FLAG] for x, y in points]
    yield Lines(Pen(colour, colour if ours else WHITE, 0.8), shapes)


def flag_box(point: Point, unit: float, ours: bool) -> Box:
    x, y = point
    return (
        x - unit * (0.15 if ours else 1.4),
        y + unit * 0.6,
        x + unit * (1.4 if ours else 0.15),
        y + unit * 2.15,
    )


def tracks(paths: Sequence[Sequence[Point]], side: Side) -> Shape:
    return Lines(Pen(side_colour(side), width=0.7), paths)


def routes(paths: Sequence[Sequence[Point]], side: Side, unit: float) -> Shape:
    return Lines(Pen(side_colour(side), width=0.9, dash=(unit * 0.3, unit * 0.3)), paths)


def sightings(points: Sequence[Point], unit: float, side: Side) -> Shape:
    r = unit * 0.8
    strokes = [[(x - r, y - way), (x + r, y + way)] for x, y in points for way in (r, -r)]
    return Lines(Pen(side_colour(side), width=1.2), strokes)


def contacts(points: Sequence[Point], unit: float) -> Shape:
    spikes = [(unit * (1.5 if n % 2 else 0.95), tau * n / 20) for n in range(20)]
    bursts = [[(x + r * cos(angle), y + r * sin(angle)) for r, angle in spikes] for x, y in points]
    return Lines(Pen(INK, "#ffe066", 0.6), bursts)


def drifting(points: Sequence[Point], unit: float) -> Shape:
    r = unit * 0.5
    return Lines(Pen(INK, WHITE, 0.7), [[(x - r, y + r), (x + r, y + r), (x, y - r)] for x, y in points])


def around(point: Point, radius: float) -> Box:
    return point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius
