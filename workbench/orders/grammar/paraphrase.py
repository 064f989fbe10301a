"""A second reading for an order that the grammar refuses: everyday words are put into the handbook's.

The table is `everyday.txt`. An order that can be read as it stands never comes here, so no entry can change
what such an order means. Names are hidden from the table, so none can change a name.
"""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from heapq import heappop, heappush
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from workbench.orders.grammar.vocabulary import CLAUSE_VERBS
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import NUMBER_WORDS, Misread, Phrase

LONGEST = 400
"""In characters. A longer order must be in the handbook's words."""
TRIES = 40
"""How many wordings are tried for one order."""
CHARACTERS, FOR_ONE = 70_000, 2_500
"""How much is read over all the wordings tried, for one side's orders and for one of them.

Each wording counts as `_LEAST` or more. Long orders get less, since their own reading takes the time.
"""
_LEAST = 80

_FLEET, _BOTH, _STAR = 0xE000, 0xE200, 0xE400
"""A name is hidden behind one private character, from the range for what it names."""
_HIDDEN = re.compile("[\ue000-\ue5ff]")
_PLACE = r"(?:(?-i:[\ue200-\ue5ff])|\( ?\d+ ?, ?\d+ ?\)|(?:star )?\d+|home|it|there)"
_BLANKS = {
    "FLEET": r"(?-i:[\ue000-\ue3ff])",
    "STAR": r"(?-i:[\ue200-\ue5ff])",
    "PLACES": rf"(?:them|{_PLACE}(?:(?:,? and |, ?){_PLACE})*)",
    "PLACE": _PLACE,
    "N": rf"(?:\d+|{'|'.join(NUMBER_WORDS)})",
    "WORDS": r"[^;:,]+?",
    "WAY": r"(?:(?:north|south)(?:-?(?:east|west))?|east|west)",
    "FOE": r"(?:him|them|it|any(?:thing|one|body)|"
    r"(?:(?:the|any|an|all) )?enem(?:y|ies)(?: ships?| fleets?)?)",
    "FIGHT": r"(?:attack|engage|fight|kill|destroy|sink|hunt down|hunt|strike|hit|ambush|go after|drive off)",
    "PREY": r"(?:(?:any|all|the|his|enemy|lone|only) )*(?:merchants?|shipping|transports?|unarmed ships?)",
    "MET": r"(?: (?:that|who|which|you|it|they))*"
    r"(?: (?:can )?(?:come|arrive|appear|meet|find|see|catch|enter)s?"
    r"| (?:shows|turns) up)?(?: there| here| on sight| on contact| on the way| in sight)?",
    "VERB": rf"(?:{'|'.join(sorted(CLAUSE_VERBS - {'on', 'in', 'back'}))}|colonize)\b",
    "END": r"(?= ?(?:[;,.!)]|$)| (?:and|then|if|unless|when|else|otherwise|but)\b)",
}
_JOINT = r"(?:[,(]|\b(?:and|else|otherwise|afterwards|but))"
_BEFORE = {
    "line": "^$",
    "order": r"^$|^(?:if|when|every)\b[^:]*(?:,|\b(?:then|else|otherwise|weeks?|month)) $",
    "ships": r"^[^:]*$",
    "meeting": r"(?:\bon meeting|[:;] (?:attack|retreat|stand|shadow)[a-z ]* (?:if|unless))\b"
    r"(?!.*in battle)[^;]*$",
    "battle": r"\bin (?:battle|combat)\b(?!.*\bon meeting\b)[^;]*$",
    "task": rf"(?:[:;.]|:.*\bthen)(?:(?:(?!on meeting|in battle)[^:;.])*{_JOINT})? ?$",
    "anywhere": "",
}
"""For each heading of the table, what must stand before the words."""


class _Entry(NamedTuple):
    before: re.Pattern[str]
    pattern: re.Pattern[str]
    meaning: str
    doubt: str

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        start = 0
        while start < len(text) and (found := self.pattern.search(text, start)):
            fits = self.before.search(text[: found.start()])
            if fits:
                yield found
            elif self.before.pattern == _BEFORE["line"]:
                return
            start = max(found.end() if fits else 0, found.start() + 1)


class Paraphrased(NamedTuple):
    orders: list[str]
    """The first can be read. Any others are what else the line said."""
    doubts: tuple[str, ...]


@cache
def _table() -> tuple[_Entry, ...]:
    entries: list[_Entry] = []
    text = files(__package__).joinpath("everyday.txt").read_text("utf-8")
    before = re.compile("")
    for line in re.sub(r"\n +", " ", text).splitlines():
        if line.startswith("["):
            before = re.compile("|".join(_BEFORE[heading] for heading in line.strip("[]").split(", ")), re.I)
        elif line and not line.startswith("//"):
            pattern, _, rest = line.partition(" =>")
            meaning, _, doubt = rest.partition(" ! ")
            entries.append(_Entry(before, _compiled(pattern), meaning.strip().replace(" // ", "\n"), doubt))
    return tuple(entries)


def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern).replace("{", "(").replace("}", ")")
    pattern = re.sub(r" END\b", "END", pattern)
    pattern = re.sub("|".join(_BLANKS), lambda blank: _BLANKS[blank[0]], pattern)
    return re.compile(rf"(?:(?<![\w'])|(?!\w))(?:{pattern})(?:(?![\w'])|(?<!\w))", re.I)


@cache
def _vocabulary() -> frozenset[str]:
    return CLAUSE_VERBS.union(*(re.findall("[a-z]+", entry.pattern.pattern) for entry in _table()))


class _AnyWord(Container[str]):
    def __contains__(self, word: object) -> bool:
        return True


class _Wording(NamedTuple):
    """An order with its names hidden, and the fault in it. The one that reads furthest sorts first."""

    unread: int
    rank: int
    text: str
    doubts: tuple[str, ...]
    fault: Misread


class Paraphraser:
    def __init__(self, names: Names, fault_in: Callable[[str], Misread | None], length: int) -> None:
        self._names, self._fault_in = names, fault_in
        self._left = max(CHARACTERS - 2 * length, CHARACTERS // 4)
        self._hidden: dict[int, str] = {}
        self._here = "home"
        """Where the first fleet named is, as an order can say it."""

    def reword(self, text: str, fault: Misread) -> Paraphrased | Misread:
        """If no wording can be read, the fault is the first that none of them gets past."""
        if len(text) > LONGEST or self._left <= 0 or _HIDDEN.search(text):
            return fault
        best = _Wording(len(text) - fault.at, 0, self._hide_names(text), (), fault)
        waiting, seen, floor = [best], {best.text}, self._left - FOR_ONE
        while waiting and len(seen) <= TRIES and self._left > floor:
            wording = heappop(waiting)
            for hidden, doubt in self._rewordings(wording):
                if hidden in seen or len(seen) > TRIES:
                    continue
                seen.add(hidden)
                self._left -= max(len(hidden), _LEAST) // 2
                orders, doubts = hidden.translate(self._hidden).split("\n"), (*wording.doubts, doubt)
                if (found := self._fault_in(orders[0])) is None:
                    return Paraphrased(orders, tuple(filter(None, doubts)))
                heappush(
                    waiting, _Wording(len("\n".join(orders)) - found.at, len(seen), hidden, doubts, found)
                )
                if _is_later_clause(text, best, waiting[0]):
                    best = waiting[0]
        best.fault.at = len(text) - best.unread
        return best.fault

    def _rewordings(self, wording: _Wording) -> Iterator[tuple[str, str]]:
        """With one entry of the table applied, in the clause that has the fault."""
        text = wording.text
        ends = accumulate(len(self._hidden.get(ord(letter), letter)) for letter in text)
        at = sum(end <= wording.fault.at for end in ends)
        start, end = text.rfind(";", 0, max(at - 1, 0)), (text + ";").find(";", at + 1)
        self._left -= max(len(text), _LEAST)
        for entry in [entry for entry in _table() if entry.pattern.search(text)]:
            for found in entry.matches(text):
                if found.end() > start and (found.start() <= end or end < 0):
                    parts = [found[0], *found.groups("")]
                    known = self._known()
                    new = text[: found.start()] + entry.meaning.format(*parts, **known) + text[found.end() :]
                    yield _tidied(new), entry.doubt.format(*parts, **known).translate(self._hidden)

    def _known(self) -> dict[str, object]:
        standing = ", ".join(map(str, self._names.roster.standing_numbers))
        return {"here": self._here or "home", "next": self._names.week + 1, "standing": standing}

    def _hide_names(self, text: str) -> str:
        """A fleet called Guard is not hidden where `guard` is typed in small letters."""
        phrase, kept, done = Phrase(text), "", 0
        self._hidden, self._here = {}, ""
        while phrase.peek():
            start, index = phrase.offset, phrase.index
            name = self._names.roster.known_group(phrase, before=_AnyWord())
            fleet, phrase.index = bool(name) * (phrase.index - index), index
            star = self._names.chart.name_length(phrase)
            length = max(fleet, star) or int(phrase.sees_quoted())
            typed = text[start : phrase.words[index + length - 1].end] if length else ""
            if typed and not _vocabulary().issuperset(typed.split()):
                code = (_BOTH if fleet == star > 0 else _STAR if star > fleet else _FLEET) + len(self._hidden)
                self._hidden[code] = typed
                self._here = self._here or self._place_of(name, is_star=fleet == star)
                kept, done = kept + text[done:start] + chr(code), start + len(typed)
            phrase.index += length or 1
        return kept + text[done:]

    def _place_of(self, fleet: str | None, is_star: bool) -> str:
        """A navy that is yet to join is at its star, and a fleet yet to be built is taken to be at home."""
        if square := self._names.roster.square_of(fleet or ""):
            return self._names.chart.at(square).label
        return "" if fleet is None else fleet if is_star else "home"


def _is_later_clause(text: str, best: _Wording, other: _Wording) -> bool:
    """Whether the other's fault lies in a later clause, and so in words that are as they were typed."""
    passed = text[len(text) - best.unread : len(text) - other.unread]
    return other.unread < best.unread and bool(re.search("[;:,]", passed))


def _tidied(text: str) -> str:
    """Without the spaces and joints that are left over where words were dropped."""
    text = re.sub(r" +(?=[ ,;:]|$)", "", text, flags=re.M).strip()
    text = re.sub(r"(?:[,;]| and| then)+(?=;|\.?$)", "", text, flags=re.M)
    return re.sub(r"(?<=[:;,])(?:[,;]| and\b)+", "", text)
