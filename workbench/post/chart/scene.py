"""What the chart adds to the marks of a figure: boxes, sets of discs, and text cut to fit."""

from collections.abc import Iterable

from workbench.post.drawing.figure import Disc, Mark, Pen, Point, rectangle
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width

Box = tuple[float, float, float, float]
"""Left, bottom, right, top."""

GREY = "#5d6675"
ALARM = "#b3261e"


def outline(box: Box) -> list[Point]:
    return [*rectangle(*box), (box[0], box[1])]


def discs(centres: Iterable[Point], radius: float, pen: Pen) -> list[Mark]:
    return [Disc(centre, radius, pen) for centre in centres]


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
