"""The text of an HTML mail as its writer saw it, with its quoted parts marked as plain mail marks them."""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from workbench.errors import Unreadable
from workbench.post.mail.incoming.letter import passed_over
from workbench.post.mail.incoming.styles import StyleSheet, TextStyle

MOST_TAGS = 400_000

_NOT_TEXT = frozenset(["style", "script", "title", "xml"])
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BLOCKS = frozenset(["p", "div", "li", "ul", "ol", "tr", "table", "pre", "blockquote", "hr", *_HEADINGS])
_EMPTY = frozenset(["br", "hr", "img", "meta", "link", "input", "wbr", "col", "base", "area"])
_END_IS_OPTIONAL = frozenset(["p", "li", "td", "tr"])
_QUOTE_CLASSES = re.compile(r"yahoo_quoted|protonmail_quote")
_MERE_INDENT = re.compile(r"border: ?none(?!.*border-left)")


class HtmlText(NamedTuple):
    text: str
    has_unseen: bool
    """Some of the writer's own words were crossed out or hidden. The mail's plain form would show them."""


def read_html(html: str) -> HtmlText:
    if html.count("<") > MOST_TAGS:
        raise Unreadable(f"The mail has more than {MOST_TAGS:,} HTML tags. Send the orders as plain text.")
    reader = _TextReader()
    try:
        reader.feed(html)
        reader.close()
    except (AssertionError, ValueError):
        raise Unreadable("The mail's HTML is damaged. Send the orders as plain text.") from None
    reader.end_line(even_if_empty=False)
    notes = passed_over(reader.unseen_lines, "Crossed out or hidden")
    return HtmlText("\n".join([*reader.lines, *notes]), bool(reader.unseen_lines))


class _Element(NamedTuple):
    tag: str = ""
    quoted: bool = False
    style: TextStyle = TextStyle()


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.unseen_lines: list[str] = []
        self._words: list[str] = []
        self._unseen_words: list[str] = []
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()
        self._sheet = StyleSheet()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _END_IS_OPTIONAL and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        if tag == "br" or tag in _BLOCKS:
            self.end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self._words.append(" ")
        if tag not in _EMPTY:
            outer, attributes = self._open[-1], {name: value or "" for name, value in attrs}
            quoted = outer.quoted or _begins_quote(tag, attributes)
            self._open.append(_Element(tag, quoted, self._sheet.style_of(tag, attributes, outer.style)))
            self._counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line(even_if_empty=False)
        closed = None
        while self._counts[tag] and closed != tag:
            closed = self._open.pop().tag
            self._counts[closed] -= 1

    def handle_data(self, data: str) -> None:
        if self._open[-1].tag == "style":
            self._sheet.add(data)
        if any(self._counts[tag] for tag in _NOT_TEXT):
            return
        pieces = data.split("\n") if self._counts["pre"] else [re.sub(r"[ \t\n\r]+", " ", data)]
        for number, words in enumerate(pieces):
            if number:
                self.end_line(even_if_empty=True)
            is_seen = self._open[-1].style.is_seen or words.isspace()
            (self._words if is_seen else self._unseen_words).append(words)

    def end_line(self, even_if_empty: bool) -> None:
        line, unseen = "".join(self._words), " ".join(self._unseen_words).strip()
        line = line.rstrip(" ") if self._counts["pre"] else line.strip(" ")
        quoted = self._open[-1].quoted
        if line or (even_if_empty and not unseen):
            self.lines.append("> " * quoted + line)
        if unseen and not quoted:
            self.unseen_lines.append(unseen)
        self._words, self._unseen_words = [], []


def _begins_quote(tag: str, attributes: dict[str, str]) -> bool:
    if tag == "blockquote":
        return not _MERE_INDENT.search(attributes.get("style", "")[:400])
    return tag == "div" and _QUOTE_CLASSES.search(attributes.get("class", "")) is not None
