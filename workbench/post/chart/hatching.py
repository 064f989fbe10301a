"""Zones, each kind with its own hatching so that a black-and-white print tells them apart."""

from collections.abc import Iterator, Set

from msgspec import Struct

from workbench.post.chart.window import ChartWindow
from workbench.post.drawing.figure import Box, Lines, Mark, Pen, Point, discs
from workbench.space.squares import Square
from workbench.space.zones import ZoneKind, runs

_EAST, _NORTH, _RISING, _FALLING = (1, 0), (0, 1), (1, 1), (1, -1)


class Hatch(Struct, frozen=True):
    ink: str
    wash: str
    strokes: tuple[Square, ...]
    """The directions of its lines. With none it is dotted."""
    width: float = 0.45
    dash: tuple[float, ...] = ()


HATCHES = {
    ZoneKind.GAS_CLOUD: Hatch("#56707f", "#dfeaee", (_RISING,)),
    ZoneKind.NEBULA: Hatch("#8a5a9e", "#f1e6f5", (_FALLING,)),
    ZoneKind.MAGNETIC: Hatch("#2b7f6b", "#e0f2ec", (_RISING, _FALLING)),
    ZoneKind.ASTEROIDS: Hatch("#7a5518", "#f7ead0", ()),
    ZoneKind.GRABBER: Hatch("#8f1d2c", "#f8d9dc", (_EAST, _NORTH), width=1.1),
    ZoneKind.DOMAIN: Hatch("#a8902a", "#fdf8dc", (_NORTH,), width=0.35, dash=(2.5, 1.5)),
}


def wash(kind: ZoneKind, squares: Set[Square], window: ChartWindow) -> Mark:
    boxes = [
        Box(*window.point(x0 - 0.5, y - 0.5), *window.point(x1 + 0.5, y + 0.5)).corners
        for (x0, y), (x1, _) in runs(squares, _EAST)
    ]
    return Lines(boxes, Pen(None, fill=HATCHES[kind].wash))


def hatching(kind: ZoneKind, squares: Set[Square], window: ChartWindow) -> Iterator[Mark]:
    hatch = HATCHES[kind]
    for direction in hatch.strokes:
        yield Lines(_strokes(squares, direction, window), Pen(hatch.ink, width=hatch.width))
    if not hatch.strokes:
        dots = [window.point(x + d, y + d) for x, y in sorted(squares) for d in (-0.22, 0.22)]
        yield from discs(dots, window.scale * 0.11, Pen(None, fill=hatch.ink))
    yield rim(kind, squares, window)


def rim(kind: ZoneKind, squares: Set[Square], window: ChartWindow) -> Mark:
    hatch = HATCHES[kind]
    return Lines(list(_edges(squares, window)), Pen(hatch.ink, width=0.8, dash=hatch.dash))


def _strokes(
    squares: Set[Square], direction: Square, window: ChartWindow, shift: Point = (0, 0)
) -> list[list[Point]]:
    (dx, dy), (sx, sy) = direction, shift
    return [
        [window.point(x0 - dx / 2 + sx, y0 - dy / 2 + sy), window.point(x1 + dx / 2 + sx, y1 + dy / 2 + sy)]
        for (x0, y0), (x1, y1) in runs(squares, direction)
    ]


def _edges(squares: Set[Square], window: ChartWindow) -> Iterator[list[Point]]:
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        outer = {(x, y) for x, y in squares if (x + dx, y + dy) not in squares}
        yield from _strokes(outer, _NORTH if dx else _EAST, window, (dx / 2, dy / 2))
