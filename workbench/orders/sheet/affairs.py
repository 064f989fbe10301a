"""The orders that concern the side as a whole."""

from typing import Self

from workbench.orders.sheet.base import SideOrder
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class PayAndroidStars(SideOrder, frozen=True, tag="PayAndroidStars"):
    to_android: bool

    verbs = ("pay",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        if phrase.sees("ransom", "ransoms"):
            raise phrase.error('Say which fleet, as in "Convoy: pay ransoms" or "all: pay ransoms".')
        phrase.take("the")
        for word in ("android", "stars", "to"):
            phrase.expect(word)
        phrase.take("the")
        return cls(phrase.expect("android", "pool") == "android")

    def words(self) -> str:
        return f"pay Android stars to {'Android' if self.to_android else 'pool'}"


class Concede(SideOrder, frozen=True, tag="Concede"):
    verbs = ("concede",)


class Cancel(SideOrder, frozen=True, tag="Cancel"):
    number: int

    verbs = ("cancel",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        phrase.take("standing order", "the standing order", "order")
        phrase.take("#", "number", "no .")
        number = names.roster.recurring(phrase)
        if phrase.peek() in (",", "and") and phrase.sees_number(1):
            raise phrase.error("Cancel each order on a line of its own.")
        return cls(number)

    def words(self) -> str:
        return f"cancel {self.number}"
