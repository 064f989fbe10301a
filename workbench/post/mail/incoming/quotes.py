"""Earlier mail, as mail programs quote it in a reply."""

import re

from workbench.orders.likeness import HEADING, opens_order
from workbench.orders.spelling import plain

_MARKED = re.compile(r"[ \t\xa0]{0,8}>")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|skrev|napisał|написал|пишет)",
    re.I,
)
_DATED = re.compile(r"\b(?:19|20)[0-9]{2}\b|[0-9]:[0-9]{2}\b")
_DIVIDER = re.compile(
    r"-{2,} ?(?:original message|forwarded message|reply message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original|исходное сообщение) ?-{2,}|begin forwarded message:",
    re.I,
)
_FROM = re.compile(r"\*?(?:from|von|de|da|van|från|от) ?:", re.I)
_OTHER_FIELD = re.compile(
    r"\*?(?:sent|date|to|subject|gesendet|an|betreff|envoyé|à|objet|enviado|para|asunto|кому|тема) ?:", re.I
)


def part_from_quotes(lines: list[str]) -> tuple[list[str], list[str]]:
    """The writer's own lines, with a blank for each quoted one so that none moves; and the quoted lines."""
    own = ["" if _MARKED.match(line) else line for line in lines]
    quoted = [line.lstrip("> \t\xa0") for line in lines if _MARKED.match(line)]
    written = False
    for index, line in enumerate(own):
        if not line.strip():
            continue
        divider = _DIVIDER.fullmatch(plain(line[:80])) is not None
        length = int(divider) or _attribution(own, index)
        if length and _marks_follow(lines, index + length):
            own[index : index + length] = [""] * length
        elif divider or (length and _DATED.search(line)) or (written and _begins_fields(own, index)):
            return own[:index], quoted + own[index:]
        else:
            written = True
    return own, quoted


def _attribution(lines: list[str], index: int) -> int:
    """The length of an `On Monday, Ivan wrote:` that starts here. It may be wrapped, and in any language."""
    first = lines[index].strip()
    if len(first) > 400 or not (_DATED.search(first) or first.endswith(":")):
        return 0
    if opens_order(plain(first)):
        return 0
    words = ""
    for length, line in enumerate(lines[index : index + 3], 1):
        words += " " + line.strip()[:400]
        if not line.strip() or HEADING.match(line):
            return 0
        if words.endswith(":"):
            return length if _WROTE.search(words) or "@" in words else 0
    return 0


def _marks_follow(lines: list[str], index: int) -> bool:
    return bool(_MARKED.match(next((line for line in lines[index : index + 5] if line.strip()), "")))


def _begins_fields(lines: list[str], index: int) -> bool:
    """`From:` with `Sent:`, `To:` or `Subject:` below it."""
    if not _FROM.match(lines[index].strip()):
        return False
    return sum(bool(_OTHER_FIELD.match(line.strip())) for line in lines[index + 1 : index + 9]) >= 2
