"""Telling a line that may be an order from a line of talk, by its shape alone."""

import re
from functools import lru_cache

from workbench.errors import did_you_mean
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, HEADER_KEYS, NOTE_KEYS
from workbench.orders.spelling import plain
from workbench.orders.terms import goods
from workbench.orders.terms.dates import DATE_START, MONTH
from workbench.orders.terms.phrase import NUMBER_WORDS, Phrase

HEADING = re.compile(rf"\*?({'|'.join(HEADER_KEYS + NOTE_KEYS)}) ?[:：]\*? ?(.*)", re.I)
END = re.compile(r"end(?: of orders)?[.!]?", re.I)
BULLET = re.compile(r"(?:[-*•·]|[0-9]{1,3}[.)]) (?=\S)")

_COUNT = rf"(?:[0-9]+|(?:{'|'.join(NUMBER_WORDS)})\b)"
_DATE = rf"{DATE_START}(?:(?:{MONTH})(?:,? [0-9][0-9, ]{{3,7}})?|[^:]{{1,40}}?(?= ?:))"
WEEK = re.compile(
    rf"(?:(?:in|on|at|from) (?=[^:]*[:,]|.* b(?:uild|uy) ))?(?:the )?({_DATE}|week ?{_COUNT})"
    r" ?(?::|,(?= ?[^\d ])|(?<= )(?=b(?:uild|uy) |(?!of |in )[^\d ,:-][^:,]*:)|\.?$) ?(.*)",
    re.I,
)
NO_NEW_ORDERS = re.compile(
    r"(?:no (?:new |more |further )?orders(?: this (?:time|mailing|turn))?"
    r"|withdraw (?:all |my |all my )?orders)[.!]?",
    re.I,
)
_NAME_GIVEN = re.compile(
    r"""(?:\b(?:as|called|named|(?:call|name) (?:them|it))(?! many\b| (?:I|we) can| possible)"""
    r"""|^re\w{3,5} [^:]{1,80}? to|(?:^|then |else )f[or]{2}m) """
    r"""(?:"([^"]{1,80})"|'([^']{1,80})'|([^:;,]{1,80}?))(?= (?:at|when|f[ro]{1,2}m|else)\b|[,;]|\.?$)""",
    re.I,
)
_SIDE_ORDER = re.compile(
    rf"(?:build|buy) ?(?:{_COUNT}|as many )|land ?{_COUNT}.* at "
    rf"|every ?(?:{_COUNT} ?weeks?\b|week[,:]? (?:build|buy|land|if|\S+:))"
    r"|form .* from (?:#|[0-9]|.* of |all )"
    r"|rename .* to |pay (?:the )?android|scuttle \S|concede\W*$|cancel (?:order )?#?[0-9]"
    r"|week ?[0-9]+ ?(?::|$)|#[0-9][-#0-9, ]*:",
    re.I,
)
_TASK = re.compile(
    r"\b(?:go (?:to|home)\b|(?:explore|coloni[sz]e|patrol|garrison) (?:nearest|[0-9(]|(?-i:[A-Z]))"
    r"|take nearest"
    r"|(?:load|land|unload) (?:[0-9]+ ?s?gu|full|enough)|on meeting (?:ret|sta|att|sha|pur|int)"
    r"|plot [nsew]{1,2}[0-9]|(?:build|buy) [0-9])",
    re.I,
)
_VERBS = (*sorted(CLAUSE_VERBS - {"on", "in", "never", "do", "don", "dont"}), "colonize")


def opens_order(line: str) -> bool:
    """Whether plain text begins as an order or a heading does, even with a slip in its verb."""
    line = BULLET.sub("", line[:400], count=1) if BULLET.match(line) else line[:400]
    if HEADING.match(line) or END.fullmatch(line) or _SIDE_ORDER.match(line) or NO_NEW_ORDERS.fullmatch(line):
        return True
    if week := WEEK.match(line):
        after = line[week.end(1) :].lstrip()
        return (
            opens_order(week[2])
            if after[:1] in (",", "b")
            else after[:1] == ":" or bool(re.search(MONTH, line))
        )
    is_condition = line.casefold().startswith(("if ", "when "))
    if is_condition and (then := re.search(r" then (?!if )", line, re.I)):
        return opens_order(line[then.end() :]) or _addresses_ships(line)
    if is_condition and _SIDE_ORDER.match(line.partition(", ")[2]):
        return True
    return _addresses_ships(line) or _buys_ships(line)


def may_be_order(line: str) -> bool:
    """Also true of a task whose fleet or colon was left out."""
    line = plain(line[:400])
    if opens_order(line):
        return True
    task = _TASK.search(line)
    return task is not None and line.count(" ", 0, task.start()) <= 1 and not re.match(r"I\b", line)


def names_given(line: str) -> list[str]:
    """The names that a line seems to give to fleets, even if it cannot be read."""
    found = _NAME_GIVEN.finditer(line[:400])
    return [name for match in found if (name := (match[1] or match[2] or match[3]).strip())]


def _addresses_ships(line: str) -> bool:
    _, colon, rest = line.partition(":")
    words = rest.casefold().replace(";", " ").replace(",", " ").split()[:2]
    if not (colon and words):
        return False
    if words[0] in ("if", "when"):
        return any(word in _VERBS for word in rest.casefold().split())
    if words[0] in ("on", "in", "never"):
        return is_near(words[-1], ("meeting", "battle", "pay"))
    return is_near(words[0].lstrip("(").rstrip(".0123456789"), _VERBS)


def _buys_ships(line: str) -> bool:
    verb, _, rest = line.partition(" ")
    if not (rest and is_near(verb.casefold(), ("build", "buy"))):
        return False
    phrase = Phrase(rest)
    if goods.sees_cargo(phrase):
        return True
    phrase.index += phrase.sees_number() or phrase.peek() in ("a", "an")
    return goods.sees_type(phrase)


@lru_cache(maxsize=4096)
def is_near(word: str, verbs: tuple[str, ...]) -> bool:
    """The same word, or one slip of the hand away from it."""
    if word in verbs:
        return True
    alike = [v for v in verbs if abs(len(v) - len(word)) <= 1 and len(set(v) ^ set(word)) <= 1]
    return len(word) > 3 and bool(did_you_mean(word, alike))
