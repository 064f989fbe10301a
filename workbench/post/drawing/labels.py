"""Sets labels beside their symbols so that none covers another label or a symbol."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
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
_NEAR_RINGS = 2
_FAR_STEPS = 16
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
    rings: int = _NEAR_RINGS
    """How far it may go to find room, in steps of 5 points. Away from its symbol it gets a line."""
    sides: tuple[Point, ...] = (*ACROSS, *UP_AND_DOWN, *_CORNERS)
    """The directions to try first, in order."""
    note: str = ""
    """Follows the text, in light type."""


class Lettering:
    """The labels set so far, within a frame if there is one, and the room that they and the symbols take."""

    def __init__(self, frame: Box | None = None) -> None:
        self._frame = frame
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._placed: list[Box] = []
        self._words: list[Words] = []
        self._full_to: dict[tuple[int, int], int] = {}
        """For each cell, the ring within which the last label from there found no room."""
        self._leaders: list[list[Point]] = []

    def keep_clear(self, box: Box) -> None:
        for cell in _cells(*box):
            self._taken[cell].append(box)

    def place(self, label: Label) -> Box | None:
        """Where the label now stands, or None if there is no room for it."""
        width, height = _width(label) + text_width(label.note, label.size) + 1.2, label.size * 1.04
        cell = int(label.at[0] // _CELL), int(label.at[1] // _CELL)
        for (dx, dy), ring in _places(label, self._full_to.get(cell, 0)):
            gap, apart = label.clearance + (ring * _RING_WIDTH or 0.3) * bool(dx or dy), ring > 0
            left = label.at[0] + dx * (gap + width / 2) - width / 2
            bottom = label.at[1] + dy * (gap + height / 2) - height / 2
            # A label that touched the next symbol on its left would seem to be that symbol's.
            margin = 0 if apart or left > label.at[0] else _STRANGERS_GAP
            if self._is_free(left - margin, bottom, left + width, bottom + height):
                self._note_crowd(cell, ring)
                return self._set(label, Box(left, bottom, left + width, bottom + height), apart)
        self._note_crowd(cell, label.rings + 1)
        return None

    def marks(self) -> list[Mark]:
        """Of the labels set since this was last asked."""
        marks: list[Mark] = [
            Lines(self._leaders, Pen(GREY, width=0.3)),
            Lines([box.corners for box in self._placed], Pen(None, fill=PAPER, opacity=0.72)),
            *sorted(self._words, key=lambda words: (words.bold, words.size, words.colour)),
        ]
        self._leaders, self._placed, self._words = [], [], []
        return marks

    def _note_crowd(self, cell: tuple[int, int], ring: int) -> None:
        if ring > self._full_to.get(cell, _NEAR_RINGS):
            self._full_to[cell] = ring

    def _set(self, label: Label, box: Box, apart: bool) -> Box:
        self.keep_clear(box)
        self._placed.append(box)
        x, y = box.left + 0.6, box.bottom + label.size * 0.22
        self._words.append(Words((x, y), label.text, label.size, label.colour, "start", label.bold))
        if note := label.note.lstrip():
            x += _width(label) + text_width(label.note.removesuffix(note), label.size)
            self._words.append(Words((x, y), note, label.size, INK, "start"))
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


def _width(label: Label) -> float:
    return text_width(label.text, label.size, BOLD if label.bold else REGULAR)


def _places(label: Label, full_to: int) -> Iterator[tuple[Point, int]]:
    """Each direction and ring from the nearest outwards.

    Far rings are only sampled, and those that are known to be full are passed over, or a crowd would be slow.
    """
    if not label.clearance:
        yield (0, 0), 0
    for side in label.sides:
        yield side, 0
    for ring in range(1, min(label.rings, _NEAR_RINGS) + 1):
        yield from ((direction, ring) for direction in _around(8 + 4 * ring, 0))
    for ring in range(max(_NEAR_RINGS + 1, full_to), label.rings + 1):
        yield from ((direction, ring) for direction in _around(_FAR_STEPS, ring % 5 / 5))


@cache
def _around(steps: int, shift: float) -> list[Point]:
    return [(cos(tau * (step + shift) / steps), sin(tau * (step + shift) / steps)) for step in range(steps)]


def _cells(left: float, bottom: float, right: float, top: float) -> Iterator[tuple[int, int]]:
    return product(
        range(int(left // _CELL), int(right // _CELL) + 1), range(int(bottom // _CELL), int(top // _CELL) + 1)
    )


def _leader(label: Label, box: Box) -> list[Point]:
    x, y = label.at
    end = min(max(x, box.left), box.right), min(max(y, box.bottom), box.top)
    share = label.clearance / (hypot(end[0] - x, end[1] - y) or 1)
    return [(x + (end[0] - x) * share, y + (end[1] - y) * share), end]
