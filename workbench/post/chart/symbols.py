"""The chart's symbols. Each differs by shape as well as by colour. `unit` is the side of a square."""

from collections.abc import Sequence
from math import cos, sin, tau

from workbench.post.drawing.colours import ALARM, GREY, INK, PAPER, side_colour, tint
from workbench.post.drawing.figure import Box, Lines, Mark, Pen, Point, discs
from workbench.rules.sides import Side

GOLD = "#7d6608"

RIM = 0.62
YARD_RIM = 0.92
CROSS = 0.95
OLD_CROSS = 0.5
HALO = 1.2
BURST = 1.5
_FLAG = ((0, 0.3), (0, 2.1), (1.35, 1.62), (0, 1.15))


def suns(points: Sequence[Point], count: int, unit: float, colour: str = INK) -> list[Mark]:
    """A dot for each sun."""
    if count == 1:
        return discs(points, unit * 0.25, Pen(None, fill=colour))
    spread, radius = (0.24, 0.19) if count == 2 else (0.29, 0.15) if count < 5 else (0.33, 0.125)
    angles = [tau * (n / count + 1 / 8) for n in range(count)]
    offsets = [(unit * spread * cos(angle), unit * spread * sin(angle)) for angle in angles]
    return discs(
        [(x + dx, y + dy) for x, y in points for dx, dy in offsets], unit * radius, Pen(None, fill=colour)
    )


def visited(points: Sequence[Point], unit: float) -> list[Mark]:
    return discs(points, unit * RIM, Pen(GREY, PAPER, 0.6))


def held(points: Sequence[Point], unit: float, side: Side, ours: bool) -> list[Mark]:
    """A disc for the chart's own side, a square for another."""
    pen = Pen(None, fill=side_colour(side))
    if ours:
        return discs(points, unit * RIM, pen)
    return [Lines([Box.around([point], unit * 0.57).corners for point in points], pen)]


def independent(points: Sequence[Point], unit: float) -> list[Mark]:
    r = unit * 0.78
    diamonds = [[(x - r, y), (x, y + r), (x + r, y), (x, y - r)] for x, y in points]
    return [Lines(diamonds, Pen(GOLD, PAPER, 0.8))]


def yard(points: Sequence[Point], unit: float) -> list[Mark]:
    return discs(points, unit * YARD_RIM, Pen(INK, width=0.8))


def flags(points: Sequence[Point], unit: float, side: Side, ours: bool) -> list[Mark]:
    """A fleet is a flag planted in its square: the chart's own side's is solid, another's hollow."""
    colour, way = side_colour(side), 1 if ours else -1
    shapes = [[(x + way * dx * unit, y + dy * unit) for dx, dy in _FLAG] for x, y in points]
    feet = discs(points, unit * 0.3, Pen(None, fill=colour))
    return [*feet, Lines(shapes, Pen(colour, colour if ours else PAPER, 0.8))]


def flag_box(point: Point, unit: float, ours: bool) -> Box:
    x, y = point
    return Box(
        x - unit * (0.15 if ours else 1.4),
        y + unit * 0.6,
        x + unit * (1.4 if ours else 0.15),
        y + unit * 2.15,
    )


def tracks(paths: Sequence[Sequence[Point]], side: Side) -> list[Mark]:
    return [Lines(paths, Pen(tint(side_colour(side), 0.34), width=0.55))]


def routes(paths: Sequence[Sequence[Point]], side: Side, unit: float) -> list[Mark]:
    return [Lines(paths, Pen(tint(side_colour(side), 0.75), width=0.7, dash=(unit * 0.3, unit * 0.3)))]


def later_routes(paths: Sequence[Sequence[Point]], unit: float) -> list[Mark]:
    return [Lines(paths, Pen(GREY, width=0.45, dash=(unit * 0.12, unit * 0.22)))]


def sightings(points: Sequence[Point], unit: float, side: Side) -> list[Mark]:
    r = unit * CROSS
    strokes = [[(x - r, y - way), (x + r, y + way)] for x, y in points for way in (r, -r)]
    return [Lines(strokes, Pen(side_colour(side), width=1.2))]


def old_sightings(points: Sequence[Point], unit: float, side: Side) -> list[Mark]:
    r = unit * OLD_CROSS
    strokes = [[(x - r, y - way), (x + r, y + way)] for x, y in points for way in (r, -r)]
    return [Lines(strokes, Pen(tint(side_colour(side), 0.55), width=0.7))]


def clearing(points: Sequence[Point], unit: float) -> list[Mark]:
    """Pales the tracks around what belongs to the front."""
    return discs(points, unit * 1.5, Pen(None, PAPER, opacity=0.8))


def gained(points: Sequence[Point], unit: float) -> list[Mark]:
    return discs(points, unit * HALO, Pen("#2e8540", "#c9efcf", 0.5))


def lost(points: Sequence[Point], unit: float) -> list[Mark]:
    return discs(points, unit * HALO, Pen(ALARM, "#ffd0cc", 1, dash=(unit * 0.4, unit * 0.25)))


def battles(points: Sequence[Point], unit: float) -> list[Mark]:
    r = unit * 2.1
    return [
        Lines(
            [[(x - r, y), (x, y + r), (x + r, y), (x, y - r), (x - r, y)] for x, y in points],
            Pen(ALARM, width=0.9),
        )
    ]


def contacts(points: Sequence[Point], unit: float) -> list[Mark]:
    spikes = [(unit * (BURST if n % 2 else 0.95), tau * n / 20) for n in range(20)]
    bursts = [[(x + r * cos(angle), y + r * sin(angle)) for r, angle in spikes] for x, y in points]
    return [Lines(bursts, Pen(INK, "#ffe066", 0.6))]


def drifting(points: Sequence[Point], unit: float) -> list[Mark]:
    r = unit * 0.5
    return [Lines([[(x - r, y + r), (x + r, y + r), (x, y - r)] for x, y in points], Pen(INK, PAPER, 0.7))]
