"""The words of one order, and a place among them."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from workbench.errors import Unreadable
from workbench.orders import limits
from workbench.orders.places import Place
from workbench.orders.spelling import QUOTED
from workbench.space.squares import Square

T = TypeVar("T")

_WORD = re.compile(
    rf"(?P<quoted>{QUOTED})|(?i:\b(?:half a|a|one|two|three) dozen\b)|[0-9]+(?:\.[0-9]+)?|[^\W0-9_¼½¾]+|\S"
)
_SAME = {
    "colonize": "colonise",
    "&": "and",
    "×": "x",
    "toward": "towards",
    "till": "until",
    "closest": "nearest",
    "!": ".",
    "defense": "defence",
}
_FRACTIONS = {"¼": Fraction(1, 4), "½": Fraction(1, 2), "¾": Fraction(3, 4)}
_SPELT = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: value for value, word in enumerate(_SPELT.split())}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50, "half a dozen": 6, "a dozen": 12, "dozen": 12}
NUMBER_WORDS |= {"one dozen": 12, "two dozen": 24, "three dozen": 36}
END = ""


class Misread(Unreadable):
    """Why an order cannot be read. The nearest spelling is sought only for an error that is shown."""

    def __init__(
        self, cause: str, at: int, word: str = "", choices: Iterable[str] = (), mend: str = ""
    ) -> None:
        """`word` may be a slip for one of the `choices`. `mend` is the order with this fault put right."""
        super().__init__(cause)
        self.cause, self.at, self.word, self.choices, self.mend = cause, at, word, choices, mend

    @cached_property
    def guesses(self) -> list[str]:
        """The nearest spelling, with any that are as near."""
        word, spellings = self.word.casefold()[:80], {choice.casefold(): choice for choice in self.choices}
        near = get_close_matches(word, spellings.keys() - {word}, n=3) if word else []
        likeness = [SequenceMatcher(None, guess, word).ratio() for guess in near]
        return [
            spellings[guess] for guess, like in zip(near, likeness, strict=True) if like > likeness[0] - 0.04
        ]

    def with_hint(self) -> str:
        return self.cause + (f" Did you mean {' or '.join(self.guesses)}?" if self.guesses else "")


class Word(NamedTuple):
    key: str
    start: int
    end: int
    quoted: bool


def words_of(text: str) -> list[Word]:
    return [
        Word(_SAME.get(key := found[0].casefold(), key), *found.span(), found.lastgroup is not None)
        for found in _WORD.finditer(text)
    ]


def is_figure(key: str) -> bool:
    return key.isascii() and key.isdigit()


@cache
def _by_first_word(wordings: tuple[str, ...]) -> dict[str, list[tuple[str, list[str]]]]:
    index: dict[str, list[tuple[str, list[str]]]] = {}
    for wording in wordings:
        first, *rest = wording.split()
        index.setdefault(first, []).append((wording, rest))
    return index


class Phrase:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words_of(text)
        self.index = 0
        self.doubts: list[str] = []
        """Where the words had another sensible reading: the one that was taken, and how to write each."""
        self.last_places: tuple[Place, ...] = ()
        """Those that the last task named, for which the next may say `it` or `them`."""
        self.origin: Square | None = None
        """Where the fleet addressed is."""
        self.last_fleet: str | None = None
        """The same for a fleet."""
        self.open_ifs = 0
        """How many `if` orders hold the words being read. An `else` may belong to one of them."""

    def peek(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self.words[index].key if index < len(self.words) else END

    @property
    def offset(self) -> int:
        return self.words[self.index].start if self.peek() else len(self.text)

    def sees(self, *wordings: str, ahead: int = 0) -> str | None:
        """The first of these wordings that comes next."""
        for wording, rest in _by_first_word(wordings).get(self.peek(ahead), ()):
            if not rest or all(self.peek(ahead + n) == word for n, word in enumerate(rest, 1)):
                return wording
        return None

    def take(self, *wordings: str) -> str | None:
        wording = self.sees(*wordings)
        if wording:
            self.index += wording.count(" ") + 1
        return wording

    def expect(self, *wordings: str) -> str:
        if wording := self.take(*wordings):
            return wording
        raise self.wanted(" or ".join(f'"{wording}"' for wording in wordings), wordings)

    def choose(self, meanings: dict[str, T], what: str) -> T:
        """The meaning of the wording that comes next; a longer wording must be listed before its start."""
        wording = self.take(*meanings)
        if wording is None:
            raise self.wanted(what, meanings)
        return meanings[wording]

    def length_to(self, stops: Collection[str]) -> int:
        """How many words come before the first of `stops`."""
        length = 0
        while (key := self.peek(length)) and key not in stops:
            length += 1
        return length

    def typed(self, length: int = 1, ahead: int = 0) -> str:
        """The next words as they were typed, less the quotes round a name."""
        words = self.words[self.index + ahead : self.index + ahead + length]
        if not words:
            return ""
        text = self.text[words[0].start : words[-1].end]
        if len(words) == 1 and words[0].quoted:
            return (text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]).strip()
        return text

    def sees_quoted(self) -> bool:
        return bool(self.peek()) and self.words[self.index].quoted

    def error(self, cause: str, word: str = "", choices: Iterable[str] = (), mend: str = "") -> Misread:
        return Misread(cause, self.offset, word, choices, mend)

    def doubt(self, advice: str) -> None:
        self.doubts.append(advice)

    def with_words(self, length: int, words: str) -> str:
        """The whole order, with others in place of the next words."""
        end = self.words[self.index + length - 1].end if length else self.offset
        return self.text[: self.offset] + words + self.text[end:]

    def wanted(self, what: str, choices: Iterable[str] = ()) -> Misread:
        if not self.peek():
            return self.error(f"The line ends too soon: I expected {what}.")
        word = self.typed()
        return self.error(f'I expected {what}, but found "{word[:40]}".', word, choices)

    def sees_number(self, ahead: int = 0) -> bool:
        return is_figure(self.peek(ahead)) or self.peek(ahead) in NUMBER_WORDS

    def number(self, what: str, least: int = 1, most: int = limits.COUNT) -> int:
        key = self.peek()
        if not self.sees_number():
            raise self.wanted(f"{what}, as a whole number" if key[:1].isdigit() else what)
        value = NUMBER_WORDS[key] if key in NUMBER_WORDS else int(key) if len(key) < 20 else most + 1
        if not least <= value <= most:
            raise self.error(f"{_sentence(what)} must be from {least:,} to {most:,}, not {key[:20]}.")
        self.index += 1
        return value

    def measure(self, what: str, most: int) -> Fraction:
        """A number that may have decimals or end in ¼, ½ or ¾."""
        start, value = self.index, Fraction(0)
        if self.sees(".") and is_figure(self.peek(1)) and len(self.peek(1)) < 20:
            value = Fraction("." + self.peek(1))
            self.index += 2
        elif self.peek() in NUMBER_WORDS:
            value = Fraction(self.number(what, 0))
        elif is_figure(self.peek().replace(".", "")) and len(self.peek()) < 20:
            value = Fraction(self.peek())
            self.index += 1
        if part := self.take(*_FRACTIONS):
            value += _FRACTIONS[part]
        if self.index == start:
            raise self.wanted(what)
        if value > most:
            raise self.error(f"{_sentence(what)} must be at most {most:,}.")
        return value

    def first_of(self, readers: Iterable[Callable[[], T | None]]) -> T | None:
        """The answer of the first reader that does not decline. Each starts from here."""
        start, doubts = self.index, len(self.doubts)
        for reader in readers:
            if (found := reader()) is not None:
                return found
            self.index, self.doubts[doubts:] = start, []
        return None

    def listed(self, item: Callable[[], T], is_item: Callable[[], bool] = lambda: True) -> tuple[T, ...]:
        """Items joined by commas or `and`, for as long as what follows the comma is an item."""
        items = [item()]
        while True:
            start = self.index
            if not (self.take(", and", ",", "and") and self.peek() and is_item()):
                self.index = start
                return tuple(items)
            if len(items) == limits.ITEMS:
                raise self.error(f"A list may hold at most {limits.ITEMS} items.")
            items.append(item())


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
