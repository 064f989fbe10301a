"""Sets labels beside their symbols so that none covers another label or a symbol."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import cos, hypot, sin, tau

from msgspec import Struct

from workbench.post.drawing.colours import GREY, INK, PAPER
from workbench.post.drawing.figure import Box, Lines, Mark, Pen, Point, Words
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width

ACROSS = ((1.0, 0.0), (-1.0, 0.0))
UP_AND_DOWN = ((0.0, -1.0), (0.0, 1.0))
ANY_DISTANCE = 300
"""In rings: farther than any sheet is high."""

_CORNERS = ((1, -0.6), (1, 0.6), (-1, -0.6), (-1, 0.6))
_CELL = 24
_RING_WIDTH = 5
_STRANGERS_GAP = 3


class Label(Struct, frozen=True):
    at: Point
    clearance: float
    """How far its symbol reaches."""
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    rings: int = 2
    """How far it may go to find room, in steps of 5 points. Away from its symbol it gets a line."""
    sides: tuple[Point, ...] = (*ACROSS, *UP_AND_DOWN, *_CORNERS)
    """The directions to try first, in order."""


class Lettering:
    """The labels set so far, within a frame if there is one, and the room that they and the symbols take."""

    def __init__(self, frame: Box | None = None) -> None:
        self._frame = frame
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._placed: list[tuple[Words, Box]] = []
        self._leaders: list[list[Point]] = []

    def keep_clear(self, box: Box) -> None:
        for cell in _cells(*box):
            self._taken[cell].append(box)

    def place(self, label: Label) -> Box | None:
        """Where the label now stands, or None if there is no room for it."""
        width = text_width(label.text, label.size, BOLD if label.bold else REGULAR) + 1.2
        height = label.size * 1.04
        for (dx, dy), gap, apart in _places(label):
            left = label.at[0] + dx * (gap + width / 2) - width / 2
            bottom = label.at[1] + dy * (gap + height / 2) - height / 2
            # A label that touched the next symbol on its left would seem to be that symbol's.
            margin = 0 if apart or left > label.at[0] else _STRANGERS_GAP
            if self._is_free(left - margin, bottom, left + width, bottom + height):
                return self._set(label, Box(left, bottom, left + width, bottom + height), apart)
        return None

    def marks(self) -> Iterator[Mark]:
        yield Lines(self._leaders, Pen(GREY, width=0.3))
        yield Lines([box.corners for _, box in self._placed], Pen(None, fill=PAPER, opacity=0.72))
        yield from sorted((text for text, _ in self._placed), key=lambda t: (t.bold, t.size, t.colour))

    def _set(self, label: Label, box: Box, apart: bool) -> Box:
        self.keep_clear(box)
        at = box.left + 0.6, box.bottom + label.size * 0.22
        self._placed.append((Words(at, label.text, label.size, label.colour, "start", label.bold), box))
        if apart:
            self._leaders.append(_leader(label, box))
        return box

    def _is_free(self, left: float, bottom: float, right: float, top: float) -> bool:
        if (frame := self._frame) and (
            left < frame[0] + 1 or bottom < frame[1] + 1 or right > frame[2] - 1 or top > frame[3] - 1
        ):
            return False
        for cell in _cells(left, bottom, right, top):
            for other in self._taken.get(cell, ()):
                if other[0] < right and left < other[2] and other[1] < top and bottom < other[3]:
                    return False
        return True


def _places(label: Label) -> Iterator[tuple[Point, float, bool]]:
    """From the nearest outwards: a direction, a gap, and whether that is far enough off to need a line."""
    if not label.clearance:
        yield (0, 0), 0, False
    for side in label.sides:
        yield side, label.clearance + 0.3, False
    for ring in range(1, label.rings + 1):
        steps = 8 + 4 * ring
        for step in range(steps):
            angle = tau * step / steps
            yield (cos(angle), sin(angle)), label.clearance + ring * _RING_WIDTH, True


def _cells(left: float, bottom: float, right: float, top: float) -> Iterator[tuple[int, int]]:
    return product(
        range(int(left // _CELL), int(right // _CELL) + 1), range(int(bottom // _CELL), int(top // _CELL) + 1)
    )


def _leader(label: Label, box: Box) -> list[Point]:
    x, y = label.at
    end = min(max(x, box.left), box.right), min(max(y, box.bottom), box.top)
    share = label.clearance / (hypot(end[0] - x, end[1] - y) or 1)
    return [(x + (end[0] - x) * share, y + (end[1] - y) * share), end]
