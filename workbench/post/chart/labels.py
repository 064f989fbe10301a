"""Sets labels beside their symbols so that none covers another label or a symbol."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import cos, hypot, sin, tau

from msgspec import Struct

from workbench.post.chart.scene import GREY, Box
from workbench.post.drawing.figure import INK, PAPER, Lines, Mark, Pen, Point, Words, rectangle
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width

_CELL = 24
_BESIDE = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -0.6), (1, 0.6), (-1, -0.6), (-1, 0.6))
_NEAR_RINGS = 2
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
    needed: bool = False
    """It goes as far as it must to find room. Any other is left out of a crowd."""


class Lettering:
    """The labels set so far within a frame, and the room that they and the symbols take."""

    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._placed: list[tuple[Words, Box]] = []
        self._leaders: list[list[Point]] = []

    def keep_clear(self, box: Box) -> None:
        for cell in _cells(box):
            self._taken[cell].append(box)

    def place(self, label: Label) -> None:
        width = text_width(label.text, label.size, BOLD if label.bold else REGULAR) + 1.2
        for box, apart in self._places(label, width, label.size * 1.04):
            # A label that touched the next star on its left would seem to be that star's.
            margin = 0 if apart or box[0] > label.at[0] else _STRANGERS_GAP
            if self._is_free((box[0] - margin, *box[1:])):
                self._set(label, box, apart)
                return

    def marks(self) -> Iterator[Mark]:
        yield Lines(self._leaders, Pen(GREY, width=0.3))
        yield Lines([rectangle(*box) for _, box in self._placed], Pen(None, fill=PAPER, opacity=0.72))
        yield from sorted((text for text, _ in self._placed), key=lambda t: (t.bold, t.size, t.colour))

    def _set(self, label: Label, box: Box, apart: bool) -> None:
        self.keep_clear(box)
        x, y = box[0] + 0.6, box[1] + label.size * 0.22
        self._placed.append(
            (Words((x, y), label.text, label.size, label.colour, anchor="start", bold=label.bold), box)
        )
        if apart:
            self._leaders.append(_leader(label, box))

    def _places(self, label: Label, width: float, height: float) -> Iterator[tuple[Box, bool]]:
        """Boxes from the nearest outwards, and whether each is far enough off to need a line."""
        x, y = label.at

        def towards(dx: float, dy: float, gap: float) -> Box:
            left = x + dx * (gap + width / 2) - width / 2
            bottom = y + dy * (gap + height / 2) - height / 2
            return left, bottom, left + width, bottom + height

        if not label.clearance:
            yield towards(0, 0, 0), False
        for dx, dy in _BESIDE:
            yield towards(dx, dy, label.clearance + 0.3), False
        farthest = int((self._frame[3] - self._frame[1]) / _RING_WIDTH) if label.needed else _NEAR_RINGS
        for ring in range(1, farthest + 1):
            steps = 8 + 4 * ring
            for step in range(steps):
                angle = tau * step / steps
                yield towards(cos(angle), sin(angle), label.clearance + ring * _RING_WIDTH), True

    def _is_free(self, box: Box) -> bool:
        left, bottom, right, top = box
        frame = self._frame
        if left < frame[0] + 1 or bottom < frame[1] + 1 or right > frame[2] - 1 or top > frame[3] - 1:
            return False
        for cell in _cells(box):
            for other in self._taken.get(cell, ()):
                if other[0] < right and left < other[2] and other[1] < top and bottom < other[3]:
                    return False
        return True


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    return product(
        range(int(box[0] // _CELL), int(box[2] // _CELL) + 1),
        range(int(box[1] // _CELL), int(box[3] // _CELL) + 1),
    )


def _leader(label: Label, box: Box) -> list[Point]:
    x, y = label.at
    end = min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])
    share = label.clearance / (hypot(end[0] - x, end[1] - y) or 1)
    return [(x + (end[0] - x) * share, y + (end[1] - y) * share), end]
