"""What never matters in an order: letter case, spacing, typographers' signs and comments."""

import re
import unicodedata

_INVISIBLE = dict.fromkeys(
    [*range(9), *range(14, 32), *range(127, 160), 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
) | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
_SIGNS = str.maketrans(
    dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‘’‚‛′´", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict(zip("º˚：；，（）＃％", "°°:;,()#%", strict=True))
    | {"…": "..."}
)
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
_LINE_END = re.compile("\r\n|[\n\r\x0b\x85\u2028\u2029]")

QUOTED = r"""(?<![\w"°])"(?:[^"]|""){0,200}"(?![\w"])|(?<![\w'])'[^']{1,200}'(?!\w)"""
"""A name in quotes. A mark straight after a figure is inches, and one inside a word is an apostrophe."""
_COMMENT = re.compile(rf"{QUOTED}|(?P<mark>//|#(?![0-9]))")
_COMMENT_IN_PROSE = re.compile(r"(?<!\S)(?://|#(?![0-9]))")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def visible(text: str) -> str:
    """As typed, with single spaces and without the characters that nobody can see."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _COLOUR.sub("", text).translate(_INVISIBLE)).split())


def plain(text: str) -> str:
    """Visible text with straight quotes and plain hyphens."""
    text = visible(text)
    return text if text.isascii() else text.translate(_SIGNS)


def folded(text: str) -> str:
    """What two spellings of one name have in common."""
    return plain(text).casefold()


def without_comment(order: str) -> str:
    for found in _COMMENT.finditer(order):
        if found["mark"]:
            return order[: found.start()].rstrip()
    return order


def prose_without_comment(prose: str) -> str:
    """In a note or a header only a mark that begins a word counts, so that a web address survives."""
    found = _COMMENT_IN_PROSE.search(prose)
    return prose[: found.start()].rstrip() if found else prose


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
