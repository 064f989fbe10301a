"""The text of a mail that came as HTML alone, with its quoted parts marked as plain mail marks them."""

import re
from html.parser import HTMLParser

from workbench.errors import Unreadable

MOST_TAGS = 400_000

_UNSEEN = frozenset(["style", "script", "title", "xml"])
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BLOCKS = frozenset(["p", "div", "li", "ul", "ol", "tr", "table", "pre", "blockquote", "hr", *_HEADINGS])
_NESTING = ("blockquote", "div")
_QUOTE_CLASSES = re.compile(r"yahoo_quoted|protonmail_quote")
_MERE_INDENT = re.compile(r"border: ?none(?!.*border-left)")


def html_text(html: str) -> str:
    if html.count("<") > MOST_TAGS:
        raise Unreadable(f"The mail has more than {MOST_TAGS:,} HTML tags. Send the orders as plain text.")
    reader = _TextReader()
    try:
        reader.feed(html)
        reader.close()
    except (AssertionError, ValueError):
        raise Unreadable("The mail's HTML is damaged. Send the orders as plain text.") from None
    reader.end_line(even_if_empty=False)
    return "\n".join(reader.lines)


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open: list[bool] = []
        """For each open div or blockquote, whether what it holds is quoted."""
        self._unseen = False
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen |= tag in _UNSEEN
        self._preformatted |= tag == "pre"
        if tag == "br" or tag in _BLOCKS:
            self.end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self._words.append(" ")
        if tag in _NESTING:
            self._open.append(self._in_quote() or _begins_quote(tag, dict(attrs)))

    def handle_endtag(self, tag: str) -> None:
        self._unseen &= tag not in _UNSEEN
        self._preformatted &= tag != "pre"
        if tag in _BLOCKS:
            self.end_line(even_if_empty=False)
        if tag in _NESTING and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        first, *more = data.split("\n") if self._preformatted else [re.sub(r"[ \t\n\r]+", " ", data)]
        self._words.append(first)
        for line in more:
            self.end_line(even_if_empty=True)
            self._words.append(line)

    def end_line(self, even_if_empty: bool) -> None:
        line = "".join(self._words)
        line = line.rstrip(" ") if self._preformatted else line.strip(" ")
        if line or even_if_empty:
            self.lines.append("> " * self._in_quote() + line)
        self._words = []

    def _in_quote(self) -> bool:
        return bool(self._open) and self._open[-1]


def _begins_quote(tag: str, attributes: dict[str, str | None]) -> bool:
    if tag == "blockquote":
        return not _MERE_INDENT.search((attributes.get("style") or "")[:400])
    return _QUOTE_CLASSES.search(attributes.get("class") or "") is not None
