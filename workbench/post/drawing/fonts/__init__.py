"""DejaVu Sans, which covers Latin, Greek and Cyrillic. Importing this registers it with reportlab."""

import unicodedata
from importlib.resources import files
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "DejaVuSans"
BOLD = "DejaVuSans-Bold"

# ASCII85 would make each embedded font and page a quarter larger, and slower to write.
rl_config.useA85 = 0


def _register(name: str) -> frozenset[str]:
    font = TTFont(name, BytesIO(files(__name__).joinpath(f"{name}.ttf").read_bytes()))
    pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))


_LETTERS = _register(REGULAR) & _register(BOLD)
pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=REGULAR, boldItalic=BOLD)


def missing_letters(text: str) -> list[str]:
    """The letters that a PDF cannot show as typed, each once, in the order of the text.

    The font has some right-to-left letters, but they would be printed backwards.
    """
    return [
        letter
        for letter in dict.fromkeys(text)
        if not letter.isspace()
        and (letter not in _LETTERS or unicodedata.bidirectional(letter) in ("R", "AL"))
    ]


def text_width(text: str, size: float, font: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, font, size)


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
