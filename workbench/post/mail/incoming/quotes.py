"""Earlier mail, as mail programs quote it in a reply.

A quote's header is known by its shape, with an address or a date in it, so it may be in any language. The
words that `mail-parser-reply` knows serve for the headers that have neither.
"""

import re
from functools import lru_cache

from mailparser_reply import EmailMessage
from mailparser_reply.constants import MAIL_LANGUAGES

from workbench.orders.likeness import HEADING, opens_order
from workbench.orders.spelling import plain

_MARKED = re.compile(r"[ \t\xa0]{0,8}>")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|skrev|napisał|написал|пишет)",
    re.I,
)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_HOUR = re.compile(r"[0-9][:.h][0-5][0-9](?![0-9])")
_DIVIDER = re.compile(
    r"-{2,} ?(?:original message|forwarded message|reply message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original|исходное сообщение) ?-{2,}|begin forwarded message:",
    re.I,
)
_DASHED = re.compile(r"-{2,} ?[^-].*-{2,}")
_FIELD = re.compile(r"\*?((?:[^\W\d]|[ \u0900-\u0e7f-]){1,24}):(?!//)")
_KNOWN_FIELDS = EmailMessage("", [name for name in MAIL_LANGUAGES if len(name) == 2]).HEADER_REGEX
_LONGEST = 400


def part_from_quotes(lines: list[str], in_mail: bool = False) -> tuple[list[str], list[str]]:
    """The writer's own lines, with a blank for each quoted one so that none moves; and the quoted lines.

    Fields such as `From:` at the very top are the header of a pasted mail, but `in_mail` begin a quote.
    """
    own = ["" if _MARKED.match(line) else line for line in lines]
    quoted = [line.lstrip("> \t\xa0") for line in lines if _MARKED.match(line)]
    written, in_header = in_mail, False
    for index, line in enumerate(own):
        words = plain(line[:_LONGEST]).strip("*")
        in_header = _label(line) is not None and (in_header or not written)
        if not words or in_header or words.startswith("//"):
            continue
        divider = _is_divider(words, own, index)
        length = int(divider) or _attribution(lines, index)
        if length and _marks_follow(lines, index + length):
            own[index : index + length] = [""] * length
        elif divider or _begins_fields(own, index) or (length and _is_sure(own[index : index + length])):
            return own[:index], quoted + own[index:]
        else:
            written = True
    return own, quoted


def _is_divider(words: str, lines: list[str], index: int) -> bool:
    if _DIVIDER.fullmatch(words):
        return True
    return bool(_DASHED.fullmatch(words)) and (_clues(words) > 1 or _begins_fields(lines, index + 1))


def _attribution(lines: list[str], index: int) -> int:
    """The length of an `On Monday, Ivan wrote:` that starts here. It may be wrapped."""
    first = plain(lines[index][:_LONGEST])
    if not (_clues(first) or first.endswith((":", "<"))) or opens_order(first):
        return 0
    words, clear_at = "", 0
    for length, line in enumerate(map(plain, (line[:_LONGEST] for line in lines[index : index + 3])), 1):
        if not line or (_MARKED.match(line) and "<" not in words[-80:].rpartition(">")[2]):
            break
        if opens_order(line) or (length > 1 and first.endswith((".", "!", "?"))):
            break
        words += f" {line}"
        if words.endswith(":"):
            return length if _WROTE.search(words) or _ADDRESS.search(words) or _clues(words) > 1 else 0
        if _clues(words) > 1 and _ADDRESS.search(words):
            clear_at = clear_at or length
    return clear_at


def _is_sure(attribution: list[str]) -> bool:
    """With no marks below it, it takes more than `Napoleon wrote:` to begin a quote."""
    words = " ".join(line[:_LONGEST] for line in attribution)
    return _clues(words) + bool(_WROTE.search(words)) > 1


def _clues(words: str) -> int:
    return sum(bool(clue.search(words)) for clue in (_ADDRESS, _YEAR, _HOUR))


def _marks_follow(lines: list[str], index: int) -> bool:
    return bool(_MARKED.match(next((line for line in lines[index : index + 5] if line.strip()), "")))


@lru_cache(maxsize=64)
def _label(line: str) -> str | None:
    """The `Fra` of `Fra: Ann`, unless the line may be a heading or an order."""
    words = plain(line[:_LONGEST])
    field = _FIELD.match(words)
    return field[1] if field and not (HEADING.match(words) or opens_order(words)) else None


def _begins_fields(lines: list[str], index: int) -> bool:
    """Such as `From:`, `Sent:`, `To:` and `Subject:`, in any order. A long one may run on for a line."""
    if index >= len(lines) or _label(lines[index]) is None:
        return False
    block, gaps = [], 0
    for line in lines[index : index + 10]:
        gaps = gaps + 1 if _label(line) is None else 0
        if gaps > 1 or (gaps and opens_order(plain(line[:_LONGEST]))):
            break
        block.append(line[:_LONGEST])
    labels = [label for label in map(_label, block) if label]
    if len(labels) < 2:
        return False
    if not _are_known(labels) and _are_known(labels[1:]) and not _clues(block[0]):
        return False  # a mistyped order, just above the quote
    words, known = " ".join(block), _are_known(labels)
    first_is_field = known or _clues(block[0]) > 0 or _label(block[1]) is not None
    is_of_a_mail = bool(_ADDRESS.search(words)) or _clues(words) > 1
    return first_is_field and (known or is_of_a_mail) and len(set(labels)) + known + is_of_a_mail > 3


def _are_known(labels: list[str]) -> bool:
    return len(labels) > 1 and _KNOWN_FIELDS.match("\n".join(f"{label}: x" for label in labels)) is not None
