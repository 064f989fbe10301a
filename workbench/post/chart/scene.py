"""A picture as plain shapes, measured in points with y growing upwards. It can be printed or made SVG."""

from collections.abc import Sequence

from msgspec import Struct

from workbench.post.fonts import BOLD, REGULAR, text_width

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right, top."""

INK = "#1b2230"
GREY = "#5d6675"
WHITE = "#ffffff"
ALARM = "#b3261e"


class Pen(Struct, frozen=True):
    stroke: str | None = None
    fill: str | None = None
    width: float = 0.5
    dash: tuple[float, ...] = ()
    opacity: float = 1
    """Of the fill."""


class Lines(Struct, frozen=True):
    """Each path is an open line or, with a pen that fills, a closed shape."""

    pen: Pen
    paths: Sequence[Sequence[Point]]


class Discs(Struct, frozen=True):
    pen: Pen
    centres: Sequence[Point]
    radius: float


class Text(Struct, frozen=True):
    x: float
    y: float
    """The left end of its baseline."""
    text: str
    size: float
    colour: str = INK
    bold: bool = False

    @property
    def font(self) -> str:
        return BOLD if self.bold else REGULAR


Shape = Lines | Discs | Text


def corners(box: Box) -> list[Point]:
    left, bottom, right, top = box
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def outline(box: Box) -> list[Point]:
    return [*corners(box), (box[0], box[1])]


def aligned(share: float, at: Point, text: str, size: float, colour: str = INK, bold: bool = False) -> Text:
    """Text with this share of its width to the left of the point: a half centres it."""
    width = text_width(text, size, BOLD if bold else REGULAR)
    return Text(at[0] - share * width, at[1], text, size, colour, bold)


def shortened(text: str, size: float, room: float, bold: bool = False) -> str:
    """As much of the text as fits."""
    font = BOLD if bold else REGULAR
    if text_width(text, size, font) <= room:
        return text
    room -= text_width("…", size, font)
    for length, letter in enumerate(text):
        room -= text_width(letter, size, font)
        if room < 0:
            return f"{text[:length]}…"
    return text
