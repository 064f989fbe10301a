"""The text in a MIME message: its body, and the text files that it carries."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message

import webencodings

from workbench.files import decode, plain_lines
from workbench.orders.likeness import opens_order
from workbench.orders.spelling import plain
from workbench.post.mail.incoming.html import html_text

_PACKET_FILE = re.compile(r"(?:report|chart|chart-pages|handbook)(?: ?\(\d+\))?\.(?:txt|html|json|pdf)", re.I)
_DOCUMENT = re.compile(r"\.(?:docx?|odt|rtf|pdf|pages|xlsx?|zip|dat)$", re.I)
_SHORTEST_FLOWED = 50


@dataclass
class Parts:
    body: list[str] = field(default_factory=list)
    files: list[tuple[str, str]] = field(default_factory=list)
    """Each text file's name, which is only ever shown, and its text."""
    documents: list[str] = field(default_factory=list)
    """The names of files that might hold orders but cannot be read."""
    messages: list[Message] = field(default_factory=list)


def parts_of(message: Message) -> Parts:
    parts = Parts()
    for part in _leaves(message):
        name, kind = _file_name(part), part.get_content_type()
        if kind == "message/rfc822":
            parts.messages += _children(part)
        elif _PACKET_FILE.fullmatch(name):
            continue
        elif _DOCUMENT.search(name) and kind != "text/plain":
            parts.documents.append(name)
        elif kind in ("text/plain", "text/html") and not name:
            parts.body.append(_text(part))
        elif kind in ("text/plain", "text/html") or name.lower().endswith((".txt", ".text", ".md")):
            parts.files.append((name, _text(part)))
    return parts


def _children(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [child for child in payload if isinstance(child, Message)] if isinstance(payload, list) else []


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() != "multipart":
        yield part
        return
    children = _children(part)
    if part.get_content_subtype() == "alternative":
        children = _one_alternative(children)
    for child in children:
        yield from _leaves(child)


def _one_alternative(children: list[Message]) -> list[Message]:
    """The plain text, unless it is empty or only a richer form carries the attachments."""
    with_files = [c for c in children if c.get_content_type() == "multipart/mixed"]
    written = [c for c in children if c.get_content_type() == "text/plain" and _text(c).strip()]
    return (with_files or written or children[::-1])[:1]


def _file_name(part: Message) -> str:
    return plain(header_text(part.get_filename() or ""))[-80:]


def header_text(value: object) -> str:
    """A mail header on one line, with its encoded words read."""
    raw = " ".join(str(value)[:2000].split())
    with suppress(ValueError, LookupError, MessageError):
        return " ".join(str(make_header(decode_header(raw))).split())
    return raw


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = _decoded(data if isinstance(data, bytes) else b"", part.get_content_charset(""))
    if part.get_content_type() == "text/html":
        return html_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return unflowed(text, drop_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _decoded(data: bytes, charset: str) -> str:
    """`us-ascii` is what a mail says when its sender knew no better, and so declares nothing."""
    declared = None if charset.endswith("ascii") else webencodings.lookup(charset)
    return plain_lines(webencodings.decode(data, declared)[0]) if declared else decode(data)


def unflowed(text: str, drop_space: bool) -> str:
    """Joins the lines that RFC 3676 marks with a space at the end, unless that space was just typed."""
    paragraphs: list[list[str]] = []
    flowing, above, depth_above = False, "", 0
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        typed_space = flowing and len(above) < _SHORTEST_FLOWED and opens_order(plain(words[:400]))
        if flowing and depth == depth_above and words != "-- " and not typed_space:
            paragraphs[-1][-1] = above[:-1] if drop_space else above
            paragraphs[-1].append(words)
        else:
            paragraphs.append([">" * depth, words])
        flowing, above, depth_above = words.endswith(" ") and words != "-- ", words, depth
    return "\n".join("".join(paragraph) for paragraph in paragraphs)
