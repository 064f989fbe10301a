"""The orders in a letter, less its greeting, its signature and the mail that it quotes.

No line moves, so an error's line number is the one that the player sees in his own text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from mailparser_reply.constants import MAIL_LANGUAGES

from workbench.errors import Unreadable
from workbench.orders import limits
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, HEADER_KEYS, SIDE_VERBS
from workbench.orders.likeness import END, HEADING, is_near, may_be_order
from workbench.orders.spelling import folded, plain, split_lines, without_comment
from workbench.orders.statements import NARROWEST_ORDER, NARROWEST_PROSE
from workbench.post.mail.incoming.quotes import part_from_quotes

ASIDE = "// (not an order) "
"""Begins each line that was taken for a greeting or signature, so that the receipt can list it."""
MOST_LINES = 10 * limits.LINES
"""With all that is quoted."""

MOST_PASSED_OVER = 12
LONGEST_TALK = 2_000

_GREETING = re.compile(
    r"(?:hi|hello|hullo|hallo|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"|.*\b(?:my|our|the|phrog|tode)(?:'s)? (?:\w+ )?orders\b|(?:from|sent|date|to|cc|subject): ",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|kindest|warm|many|with|all the|very) )*"
    r"(?:regards|wishes|best|thanks|thank you|thx|cheers|yours|sincerely|bye|good luck|take care|see you)"
    r"(?: [\w']+){0,4}[,.!]*(?: -? ?\w+\.?){0,2}"
    r"|(?:sent (?:from|with|via|using)|get outlook for|von meinem|envoyé (?:de|à partir)|enviado d[eo]) .*",
    re.I,
)


def _in_any_language(kind: str) -> str:
    """What `mail-parser-reply` knows of that kind, as one pattern."""
    found = [language.get(kind) or [] for language in MAIL_LANGUAGES.values()]
    phrases = (phrase for entry in found for phrase in ([entry] if isinstance(entry, str) else entry))
    return "|".join(phrase.rstrip(",，") for phrase in phrases)


_FOREIGN_SIGN_OFF = re.compile(
    rf"(?:{_in_any_language('signatures')})(?:en)?(?!\w)[^:0-9]{{0,30}}"
    rf"|(?:{_in_any_language('sent_from')})(?!\w).*|(?:{_in_any_language('disclaimers')}) .*",
    re.I,
)
_EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_IN_A_RECEIPT = re.compile(r"\s*[0-9]{1,5}  |Mended: ")
_CONTACT = re.compile(r"\w@[\w-]+\.\w|https?:|www\.|^(?:tel|phone|mobile?|fax)\b.*[0-9]{3}", re.I)
_RULE = re.compile(r"\*?--? ?\*?|[-_=*~]{3,}|__")
_VERBS = (*SIDE_VERBS, *sorted(CLAUSE_VERBS), "week", "end")


class OnlyQuoted(Unreadable):
    """A reply whose orders all stand in the mail that it quotes."""

    def __init__(self, message: str, quoted: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.quoted = quoted


def orders_text(letter: str, in_mail: bool = False) -> str:
    """The letter with all but its orders blanked or made comments. Doing it twice changes nothing."""
    lines, quoted = _own_lines(letter, in_mail)
    if not any(line.is_order for line in lines) and holds_orders(quoted):
        raise OnlyQuoted(
            "The only orders are in quoted text, so none were taken. Send them again as new text, "
            'above the quoted mail and without ">" marks.',
            quoted,
        )
    _set_aside(_greeting(lines))
    _set_aside(_signature(lines))
    _set_aside(line for line in lines if _RULE.fullmatch(line.words))
    own = {folded(line.words) for line in lines}
    left_out = passed_over((line for line in quoted if _is_news(line, own)), "Quoted")
    left_out += (line for line in quoted if line.startswith(f"{ASIDE}Crossed out"))
    return "\n".join(["\n".join(line.text for line in lines).rstrip(), *left_out]) + "\n"


def own_words(letter: str, in_mail: bool = False) -> str:
    """What a letter says besides its orders and its signature. With a note of its own, it has said that."""
    lines, _ = _own_lines(letter, in_mail)
    headings = (HEADING.match(line.words) for line in lines)
    if any(heading and heading[1].casefold() not in HEADER_KEYS for heading in headings):
        return ""
    talk = [line for line in lines if line.words and not line.is_order]
    signature = set(_signature(lines))
    talk = [line for line in talk if line not in signature] or talk
    return " ".join(plain(line.text[:LONGEST_TALK]) for line in talk)[:LONGEST_TALK]


def passed_over(lines: Iterable[str], why: str) -> list[str]:
    """Comments that tell the receipt of each order among these lines, so that none vanishes in silence."""
    orders = dict.fromkeys(line.words for line in map(_Line, lines) if line.is_order and not line.is_form)
    notes = [f"{ASIDE}{why}, and so passed over: {order}" for order in list(orders)[-MOST_PASSED_OVER:]]
    if (more := len(orders) - MOST_PASSED_OVER) > 0:
        notes.append(f"{ASIDE}{why}, and so passed over: {more:,} more above those")
    return ["", *notes] if notes else []


def _is_news(quoted: str, own: set[str]) -> bool:
    """Not an order that he has written out again, nor one that a receipt listed by its line's number."""
    return folded(quoted[:400]) not in own and not _IN_A_RECEIPT.match(quoted)


def _own_lines(letter: str, in_mail: bool) -> tuple[list["_Line"], list[str]]:
    if len(letter) > limits.MESSAGE_BYTES or letter.count("\n") > MOST_LINES:
        limits.refuse_if_too_long(letter)
    own, quoted = part_from_quotes(split_lines(letter.rstrip()), in_mail)
    limits.refuse_if_too_long("\n".join(own))
    return [_Line(text) for text in own], quoted


def holds_orders(lines: Iterable[str]) -> bool:
    return any(order_lines(lines))


def order_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines that may be orders, spelt alike."""
    return (folded(line) for line in lines if _Line(line).is_order)


def set_aside(text: str) -> tuple[str, ...]:
    """The lines that `orders_text` took for a greeting or signature."""
    words = (line.removeprefix(ASIDE) for line in text.split("\n") if line.startswith(ASIDE))
    return tuple(line for line in words if not _RULE.fullmatch(line))


class _Line:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = without_comment(plain(text[:400]))
        self.is_order = bool(self.words) and may_be_order(self.words)

    @property
    def is_form(self) -> bool:
        """A line of the header, or `end`."""
        heading = HEADING.match(self.words)
        return heading[1].casefold() in HEADER_KEYS if heading else END.fullmatch(self.words) is not None

    def may_follow_on(self, above: "_Line", width: int) -> bool:
        return len(above.text) + 1 + len(self.words.partition(" ")[0]) > width


def _set_aside(lines: Iterable[_Line]) -> None:
    """Spares each line that may be an order, or the wrapped rest of one."""
    spared: _Line | None = None
    for line in lines:
        if line.is_order or (line.words and spared and line.may_follow_on(spared, NARROWEST_ORDER)):
            spared = line
            continue
        spared = None
        if line.words:
            line.text, line.words = ASIDE + line.text.strip(), ""


def _greeting(lines: list[_Line]) -> list[_Line]:
    """All above the header; or with no header, what reads as a greeting."""
    first = next((n for n, line in enumerate(lines) if line.is_order), len(lines))
    heading = HEADING.match(lines[first].words) if first < len(lines) else None
    if heading and heading[1].casefold() in HEADER_KEYS:
        return lines[:first]
    return [line for line in lines[:first] if _GREETING.match(line.words)]


def _signature(lines: list[_Line]) -> list[_Line]:
    """From the first sign-off that no order follows, or from the `--` that mail programs put in."""
    last = max((n for n, line in enumerate(lines) if line.is_order), default=-1)
    in_note = False
    for index, line in enumerate(lines):
        in_note = HEADING.match(line.words) is not None if line.is_order else in_note and bool(line.words)
        if line.words == "--" and (index > last or line.text == "-- "):
            return lines[index - 1 if index and _SIGN_OFF.fullmatch(lines[index - 1].words[:80]) else index :]
        if index > last and line.words and _signs_off(line, lines[index - 1] if index else None, in_note):
            return lines[index:]
    return []


def _signs_off(line: _Line, above: _Line | None, in_note: bool) -> bool:
    """`See you at Rana` may be the wrapped end of a note."""
    wrapped = above is not None and line.may_follow_on(above, NARROWEST_PROSE)
    could_be_note = in_note and not line.words.endswith(",") and not line.words.startswith("Sent ")
    if wrapped and (could_be_note or line.words[0].islower()):
        return False
    words, stands_apart = line.words.strip("*_"), above is not None and not above.text.strip()
    if _RULE.fullmatch(line.words) or _FOREIGN_SIGN_OFF.fullmatch(words):
        return True
    if len(words) <= 80 and _SIGN_OFF.fullmatch(_EMOJI.sub("", words).strip()):
        return True
    is_foreign = not re.search("[A-Za-z0-9]", words)
    return stands_apart and (is_foreign or _is_name(words) or _CONTACT.search(line.text[:400]) is not None)


def _is_name(words: str) -> bool:
    parts = re.findall(r"[^\W\d_]+", words)
    if not 0 < len(parts) <= 4 or re.search(r"[^\w .,'~/-]|\d", words):
        return False
    return all(part[0].isupper() and not is_near(part.casefold(), _VERBS) for part in parts)
