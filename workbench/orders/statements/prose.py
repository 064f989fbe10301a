"""Whether a line below a note or comment is the rest of it, or may be a mistyped order."""

import re
from collections.abc import Iterable

from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, SIDE_VERBS
from workbench.orders.likeness import is_near, may_be_order, opens_order
from workbench.orders.spelling import folded
from workbench.orders.terms.goods import types_called

_LEADS_WITH_COLON = re.compile(r"(?:[^\s:]+ ){0,4}[^\s:]* ?:(?!//|[0-9])")
_SHIPS_OR_CARGO = re.compile(r"^#[0-9]|\b[0-9]+ ?s?gus?\b|\bnearest [0-9]|\bon meeting\b", re.I)
_COUNTED = re.compile(r"(?:\w+ )?[0-9]+ ?x? ?([^\W\d]{3,})")
_OF_WAR = ("attack", "send", "sail", "fly", "head", "proceed", "travel", "raid", "ambush", "defend", "invade")
_VERBS = (*sorted(CLAUSE_VERBS - {"on", "in", "do", "don", "never"}), *SIDE_VERBS, *_OF_WAR)
_SENTENCE_END = (".", "!", "?", '."', '!"', ")")


class ProseJudge:
    def __init__(self, fleets: Iterable[str]) -> None:
        self._fleet_words = {folded(name).partition(" ")[0] for name in fleets}

    def is_order(self, line: str) -> bool:
        """It is read as an order wherever it stands."""
        first, _, rest = line.casefold().partition(" ")
        addressed = self._is_fleet(first) and (_LEADS_WITH_COLON.match(line) or may_be_order(rest))
        return bool(addressed) or opens_order(line)

    def is_doubtful(self, line: str) -> bool:
        """It has some mark of an order."""
        counted = _COUNTED.match(line)
        return bool(
            may_be_order(line)
            or _LEADS_WITH_COLON.match(line)
            or _SHIPS_OR_CARGO.search(line)
            or (counted and types_called(counted[1]))
            or self._leads_with_fleet(line)
            or _commands(line)
        )

    def is_plainly_prose(self, line: str, above: str, runs_on: bool) -> bool:
        """The test for words that the enemy will see. `runs_on`: the line is long enough to be wrapped."""
        if self.is_doubtful(line):
            return False
        begins_sentence = not line[0].islower() and (runs_on or line.endswith(_SENTENCE_END))
        return begins_sentence or not above.endswith((".", "!", "?"))

    def _is_fleet(self, word: str) -> bool:
        return word.strip('":,;-') in self._fleet_words

    def _leads_with_fleet(self, line: str) -> bool:
        """`Raiders sail to Tode`, `send Raiders there`."""
        first, second, *_ = [*line.split(" ", 2), ""]
        if self._is_fleet(first.casefold()) and (first[0].isupper() or _is_verb(second)):
            return True
        return self._is_fleet(second.casefold()) and _is_verb(first)


def _is_verb(word: str) -> bool:
    """Even with a slip, but `from` is none for `form`."""
    return word.casefold() != "from" and is_near(word.casefold(), _VERBS)


def _commands(line: str) -> bool:
    """A verb, even after a name, and then a place or a number: `attack Rana`, `Hop sail to 88`."""
    words = line.split()[:4]
    if words[1:] and words[0][0].isupper() and words[1].casefold() in _VERBS:
        words = words[1:]
    if not (words[1:] and _is_verb(words[0])) or words[0].casefold() in ("if", "every"):
        return False
    target = words[2] if words[1] in ("to", "for", "at") and words[2:] else words[1]
    return target != "I" and (target[0].isupper() or target[0] in "0123456789(#")
