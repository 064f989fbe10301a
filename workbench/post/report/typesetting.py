"""Breaks prose into lines and runs them down the pages of a PDF.

Any row or paragraph may run over a page, and the work grows only in step with the text. reportlab's own
tables refuse a row taller than a page, which one large fleet makes.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from reportlab.lib.colors import HexColor

from workbench.post.drawing.colours import GREY, INK
from workbench.post.drawing.fonts import BOLD, REGULAR, shortened, text_width
from workbench.post.drawing.paper import PageSize, blank_pdf
from workbench.post.report.outline import Prose

Line = list[tuple[str, str]]
"""Stretches of text, each with its font."""

MARGIN = 40
LEADING = 1.3
TINT = "#f1f4f8"
RULE = "#c9d0db"
_FOOT = 44
_TOKEN = re.compile(r"\n| *[^ \n]+| +")


@lru_cache(maxsize=16384)
def _em_width(text: str, font: str) -> float:
    return text_width(text, 1, font)


def broken(prose: Prose, size: float, room: float) -> list[Line]:
    lines: list[Line] = [[]]
    left = ems = room / size + 1e-6
    for word, font in _words(prose, ems):
        if word == "\n" or (_em_width(word, font) > left and lines[-1]):
            lines.append([])
            word, left = word.lstrip(), ems
        line = lines[-1]
        left -= _em_width(word, font)
        if line and line[-1][1] == font:
            line[-1] = (line[-1][0] + word, font)
        elif word:
            line.append((word, font))
    return lines


def _words(prose: Prose, ems: float) -> Iterator[tuple[str, str]]:
    """Each word with the space before it. One that is wider than a line comes letter by letter."""
    for index, stretch in enumerate(prose):
        font = BOLD if index % 2 else REGULAR
        text = unicodedata.normalize("NFC", stretch).replace("\r\n", "\n").replace("\t", " ")
        for word in _TOKEN.findall(text):
            parts = word if _em_width(word, font) > ems else [word]
            yield from ((part, font) for part in parts)


class Pages:
    """A PDF being filled from the top down. `y` is the top of the room that is left."""

    def __init__(self, title: str, paper: PageSize) -> None:
        self.canvas = blank_pdf(title, paper)
        self.width = self._full_width = paper[0] - 2 * MARGIN
        self.top = self.y = paper[1] - MARGIN
        self._title = title

    def fits(self, height: float) -> bool:
        return self.y - height >= _FOOT

    def need(self, height: float) -> None:
        if not self.fits(height):
            self.turn()

    def turn(self) -> None:
        """Begins a new page, unless this one is still empty."""
        if self.y == self.top:
            return
        self.canvas.setFillColor(HexColor(GREY))
        self.canvas.setFont(REGULAR, 7)
        self.canvas.drawString(MARGIN, 27, shortened(self._title, 7, self._full_width - 60))
        self.canvas.drawRightString(MARGIN + self._full_width, 27, f"Page {self.canvas.getPageNumber()}")
        self.canvas.showPage()
        self.y = self.top

    def skip(self, height: float) -> None:
        if self.y != self.top:
            self.y -= height

    def write(self, line: Line, x: float, size: float, colour: str = INK) -> None:
        """Writes a line just under `y`, and stays there."""
        if not line:
            return
        text = self.canvas.beginText(MARGIN + x, self.y - size * 1.03)
        text.setFillColor(_colour(colour))
        for left, (stretch, font) in enumerate(line, 1 - len(line)):
            text.setFont(font, size)
            # Unlike textOut, textLine does not measure what it writes.
            (text.textOut if left else text.textLine)(stretch)
        self.canvas.drawText(text)

    def shade(self, x: float, width: float, height: float, colour: str) -> None:
        """Fills a box just under `y`, and stays there."""
        self.canvas.setFillColor(_colour(colour))
        self.canvas.rect(MARGIN + x, self.y - height, width, height, stroke=0, fill=1)


_colour = lru_cache(HexColor)
