"""The orders that make, rename and end fleets (rule 4.3)."""

from typing import Self

from workbench.orders.sheet.base import SideOrder
from workbench.orders.ships import Ships, fleet_words, numbers_words
from workbench.orders.terms.names import Names
from workbench.orders.terms.new_names import name_length, new_name
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster


class Form(SideOrder, frozen=True, tag="Form"):
    fleet: str
    numbers: tuple[int, ...]

    verbs = ("form",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        length = phrase.length_to(["from"])
        if not phrase.peek(length):
            raise phrase.error('Write it as in "form Guard from #1, #4-6".')
        name = names.roster.usual_spelling(new_name(phrase, length))
        phrase.expect("from")
        phrase.take("ships", "ship")
        return cls(name, names.roster.numbers(phrase))

    def words(self) -> str:
        return f"form {fleet_words(self.fleet)} from {numbers_words(self.numbers)}"

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_fleet(self.fleet)


class Rename(SideOrder, frozen=True, tag="Rename"):
    fleet: str
    name: str

    verbs = ("rename",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        fleet = names.roster.fleet(phrase)
        phrase.expect("to", "as")
        return cls(fleet, new_name(phrase, name_length(phrase)))

    def words(self) -> str:
        return f"rename {fleet_words(self.fleet)} to {fleet_words(self.name)}"

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_fleet(self.name)


class Scuttle(SideOrder, frozen=True, tag="Scuttle"):
    ships: Ships

    verbs = ("scuttle",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        return cls(names.roster.ships(phrase))

    def words(self) -> str:
        return f"scuttle {self.ships.words()}"
