"""A set of names, each found at the head of a phrase however it is cased or spaced."""

from collections.abc import Container
from typing import Generic, TypeVar

from workbench.orders.keywords import AFTER_NAME
from workbench.orders.spelling import folded, plain
from workbench.orders.terms.phrase import Phrase, words_of

T = TypeVar("T")


def _keys(name: str) -> tuple[str, ...]:
    return tuple(word.key for word in words_of(plain(name)))


class NameIndex(Generic[T]):
    def __init__(self) -> None:
        self.spellings: list[str] = []
        self._exact: dict[str, T] = {}
        self._loose: dict[tuple[str, ...], T] = {}
        self._starts: set[tuple[str, ...]] = set()

    def add(self, name: str, meaning: T) -> None:
        if self.spelt(name):
            return
        keys = _keys(name)
        self.spellings.append(name)
        self._exact[folded(name)] = meaning
        self._loose.setdefault(keys, meaning)
        self._starts.update(keys[:length] for length in range(1, len(keys) + 1))

    def spelt(self, name: str) -> T | None:
        """By its very spelling, but for letter case."""
        return self._exact.get(folded(name))

    def get(self, name: str) -> T | None:
        return self.spelt(name) or self._loose.get(_keys(name))

    def may_begin(self, word: str) -> bool:
        return (word,) in self._starts

    def lengths(self, phrase: Phrase) -> list[int]:
        """The length in words of each name with which the phrase goes on, shortest first."""
        found = [1] if phrase.sees_quoted() and self.get(phrase.typed()) else []
        keys: tuple[str, ...] = ()
        while (keys := (*keys, phrase.peek(len(keys)))) in self._starts:
            if keys in self._loose:
                found.append(len(keys))
        return found

    def take(self, phrase: Phrase, before: Container[str] = AFTER_NAME) -> T | None:
        """The longest name that comes next and ends where a name can."""
        for length in reversed(self.lengths(phrase)):
            if phrase.peek(length) in before and (meaning := self.get(phrase.typed(length))):
                phrase.index += length
                return meaning
        return None
