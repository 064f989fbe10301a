"""The text in a MIME message: its body, and the text files that it carries."""

import binascii
import quopri
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message

import webencodings

from workbench.errors import Unreadable
from workbench.files import decode, plain_lines
from workbench.orders.likeness import opens_order
from workbench.orders.spelling import plain
from workbench.post.mail.incoming.envelope import header_text
from workbench.post.mail.incoming.html import read_html
from workbench.post.mail.incoming.mime import as_mail

_PACKET_FILE = re.compile(
    r"(?:report|chart|chart-pages|handbook|chronicle|packet(?:-\d+)?)"
    r"(?: ?\(\d+\))?\.(?:txt|html|json|pdf|zip)",
    re.I,
)
_DOCUMENT = re.compile(r"\.(?:docx?|odt|rtf|pdf|pages|xlsx?|zip|dat|msg)$", re.I)
_MAIL_TYPES = ("message/rfc822", "message/global")
_SHORTEST_FLOWED = 50


@dataclass
class Parts:
    body: list[str] = field(default_factory=list)
    files: list[tuple[str, str]] = field(default_factory=list)
    """Each text file's name, which is only ever shown, and its text."""
    documents: list[str] = field(default_factory=list)
    """The names of files that might hold orders but cannot be read."""
    mails: list[bytes] = field(default_factory=list)


def parts_of(message: Message) -> Parts:
    parts = Parts()
    for part in _leaves(message):
        name, kind = _file_name(part), part.get_content_type()
        if mail := _attached_mail(part, name):
            parts.mails.append(mail)
        elif _PACKET_FILE.fullmatch(name):
            continue
        elif _DOCUMENT.search(name) and kind != "text/plain":
            parts.documents.append(name)
        elif kind in ("text/plain", "text/html") and not name:
            parts.body.append(_text(part))
        elif kind in ("text/plain", "text/html") or name.lower().endswith((".txt", ".text", ".md")):
            parts.files.append((name, _text(part)))
    return parts


def _attached_mail(part: Message, name: str) -> bytes | None:
    """Mail programs give an .eml file all sorts of types, and some give a mail no name."""
    kind = part.get_content_type()
    if name.lower().endswith(".eml") or kind in _MAIL_TYPES:
        return (
            _bytes(part).replace(b"\r\n", b"\n")
            if part.is_multipart()
            else as_mail(_bytes(part)) or b"\n" + _bytes(part)
        )
    return as_mail(_bytes(part)) if kind == "application/octet-stream" and "." not in name else None


def _bytes(part: Message) -> bytes:
    """`email` parses an attached mail at once, even one in base64, and then undoes no transfer encoding."""
    if not part.is_multipart():
        data = part.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""
    policy = part.policy.clone(max_line_length=None, mangle_from_=False)
    data = b"".join(child.as_bytes(policy=policy) for child in _children(part))
    encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
    if encoding == "base64":
        return binascii.a2b_base64(data + b"==")
    return quopri.decodestring(data) if encoding == "quoted-printable" else data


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
    """The plain text, unless it is empty, lacks the attachments, or shows what the writer crossed out."""
    with_files = [c for c in children if c.get_content_type() == "multipart/mixed"]
    with_unseen = [c for c in children if any(map(_has_unseen_text, c.walk()))]
    written = [c for c in children if c.get_content_type() == "text/plain" and _text(c).strip()]
    return (with_files or with_unseen or written or children[::-1])[:1]


def _has_unseen_text(part: Message) -> bool:
    """HTML that is past its limit or damaged does not spoil the plain text beside it."""
    try:
        return part.get_content_type() == "text/html" and read_html(_decoded(part)).has_unseen
    except Unreadable:
        return False


def _file_name(part: Message) -> str:
    return plain(header_text(part.get_filename() or ""))[-80:]


def _text(part: Message) -> str:
    text = _decoded(part)
    if part.get_content_type() == "text/html":
        return read_html(text).text
    if str(part.get_param("format")).lower() == "flowed":
        return unflowed(text, drop_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _decoded(part: Message) -> str:
    """`us-ascii` is what a mail says when its sender knew no better, and so declares nothing."""
    data, charset = _bytes(part), part.get_content_charset("")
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
