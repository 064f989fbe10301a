"""Whether the writer of an HTML mail crossed a piece of text out, or could not see it."""

import re
from itertools import count
from typing import NamedTuple

from tinycss2 import parse_declaration_list, parse_stylesheet, serialize
from tinycss2.color3 import parse_color

from workbench.errors import Unreadable

MOST_STYLES = 2_000
"""Different ones, in one mail."""

_STRUCK_TAGS = frozenset(["s", "strike", "del", "template"])
_GONE = {
    "display": re.compile("none"),
    "mso-hide": re.compile("all"),
    "text-decoration": re.compile(".*line-through"),
    "text-decoration-line": re.compile(".*line-through"),
    "opacity": re.compile(r"0*\.?0+%?$"),
}
_NO_SIZE = re.compile(r"0*\.?0+[a-z%]*$|(?:0?\.[0-9]+|1)p[xt]$")
_SELECTOR = re.compile(r"([a-z0-9]*)([.#][\w-]+)?")
_WHITE, _BLACK = parse_color("white"), parse_color("black")
_LONGEST_STYLE, _LONGEST_SHEETS = 2_000, 200_000


class TextStyle(NamedTuple):
    """What an element passes on to those inside it."""

    gone: bool = False
    invisible: bool = False
    tiny: bool = False
    colour: object = None
    background: object = _WHITE

    @property
    def is_seen(self) -> bool:
        is_clear = getattr(self.colour, "alpha", 1) == 0
        return not (self.gone or self.invisible or self.tiny or is_clear or self.colour == self.background)


class StyleSheet:
    """The rules whose selector is one tag, class or id. Mail programs write no others for text."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        self._styles: dict[tuple[object, ...], TextStyle] = {}
        self._room, self._has_ids, self._worked_out = _LONGEST_SHEETS, False, count()

    def add(self, css: str) -> None:
        self._styles.clear()
        css, self._room = css[: self._room], max(0, self._room - len(css))
        for rule in parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                declared = _declarations(rule.content)
                for selector in map(str.strip, serialize(rule.prelude).lower().split(",")):
                    if _SELECTOR.fullmatch(selector):
                        self._rules.setdefault(selector, {}).update(declared)
                        self._has_ids |= "#" in selector

    def style_of(self, tag: str, attributes: dict[str, str], outer: TextStyle) -> TextStyle:
        key = tag, outer, *map(attributes.get, ("style", "class", "color", "bgcolor", "hidden"))
        key += (attributes["id"],) if self._has_ids and "id" in attributes else ()
        if key not in self._styles:
            if next(self._worked_out) >= MOST_STYLES:
                limit = f"the limit of {MOST_STYLES:,} styles"
                raise Unreadable(f"The mail's HTML has more than {limit}. Send the orders as plain text.")
            self._styles[key] = self._work_out(tag, attributes, outer)
        return self._styles[key]

    def _work_out(self, tag: str, attributes: dict[str, str], outer: TextStyle) -> TextStyle:
        style = self._declared(tag, attributes)
        gone = tag in _STRUCK_TAGS or "hidden" in attributes
        gone = gone or any(value.match(style.get(name, "")) for name, value in _GONE.items())
        colour = style.get("color", attributes.get("color", ""))[:80]
        paper = style.get("background-color") or style.get("background") or attributes.get("bgcolor", "")
        background = parse_color(paper[:80]) if paper else None
        if colour and colour == style.get("caret-color"):  # Apple Mail's mark of what was typed on dark
            background = _BLACK if parse_color(colour) == _WHITE else background
        return TextStyle(
            outer.gone or gone,
            style["visibility"] in ("hidden", "collapse") if "visibility" in style else outer.invisible,
            bool(_NO_SIZE.match(style["font-size"])) if "font-size" in style else outer.tiny,
            (colour and parse_color(colour)) or outer.colour,
            background if getattr(background, "alpha", 0) else outer.background,
        )

    def _declared(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        classes = attributes.get("class", "")[:_LONGEST_STYLE].lower().split()
        marks = ["", *(f".{name}" for name in classes), f"#{attributes.get('id', '').lower()}"]
        style: dict[str, str] = {}
        for selector in (prefix + mark for mark in marks for prefix in ("", tag)):
            style |= self._rules.get(selector, {})
        return style | _declarations(attributes.get("style", "")[:_LONGEST_STYLE])


def _declarations(css: object) -> dict[str, str]:
    parsed = (entry for entry in parse_declaration_list(css) if entry.type == "declaration")
    return {entry.lower_name: serialize(entry.value).strip().lower() for entry in parsed}
