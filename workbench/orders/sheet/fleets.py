"""The orders that make, rename and end fleets (rule 4.3)."""

from typing import Self

from workbench.orders import limits
from workbench.orders.keywords import AFTER_NAME
from workbench.orders.sheet.base import SideOrder
from workbench.orders.ships import Ships, fleet_words
from workbench.orders.terms.choice import read_ships
from workbench.orders.terms.names import Names
from workbench.orders.terms.new_names import name_length, new_name
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster


class Form(SideOrder, frozen=True, tag="Form"):
    fleet: str
    numbers: tuple[int, ...]
    chosen: Ships | None = None
    """In place of the numbers."""

    verbs = ("form", "detach")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        if phrase.peek(-1) != "form":
            ships = read_ships(phrase, names)
            phrase.expect("as", "into")
            return cls._of(
                names.roster.usual_spelling(new_name(phrase, names, name_length(phrase, names))),
                ships,
                phrase,
            )
        length = phrase.length_to(["from"])
        by_number = phrase.peek(length + 1) in ("#", "ship", "ships") or (
            phrase.sees_number(length + 1) and phrase.peek(length + 2) in AFTER_NAME | {"-"}
        )
        word, before_with = "from", phrase.length_to(["with"])
        has_ships = phrase.sees_number(before_with + 1) or phrase.peek(before_with + 1) in (
            "#",
            "the",
            "all",
            "a",
        )
        if before_with < length and has_ships and not by_number:
            word, length = "with", before_with
        if not phrase.peek(length):
            raise phrase.error('Write it as in "form Guard from #1, #4-6".')
        name = names.roster.usual_spelling(new_name(phrase, names, length))
        phrase.expect(word)
        ahead = int(phrase.peek() in ("ships", "ship"))
        if phrase.sees_number(ahead) and phrase.peek(ahead + 1) in AFTER_NAME | {"-"}:
            phrase.index += ahead
            return cls(name, names.roster.numbers(phrase))
        return cls._of(name, read_ships(phrase, names), phrase)

    @classmethod
    def _of(cls, name: str, ships: Ships, phrase: Phrase) -> Self:
        if ships.each:
            raise phrase.error('"form" makes one fleet, so it cannot go with "each".')
        return (
            cls(name, ships.numbers)
            if ships == Ships(numbers=ships.numbers or (0,))
            else cls(name, (), ships)
        )

    @property
    def ships(self) -> Ships:
        return self.chosen or Ships(numbers=self.numbers)

    def words(self) -> str:
        return f"form {fleet_words(self.fleet)} from {self.ships.words()}"

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_fleet(self.fleet, len(self.numbers) or limits.ITEMS)
        for part in self.ships.parts:
            roster.note_pick(part)


class SplitFleet(SideOrder, frozen=True, tag="SplitFleet"):
    """The ships are dealt out to so many numbered parts."""

    fleet: str
    parts: int

    verbs = ("split",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        fleet = names.roster.fleet(phrase)
        if not (phrase.take("into") and phrase.sees_number()):
            raise phrase.error(
                'Write "split Guard into 2", or "form Van from 2 Moas of Guard". '
                'For single ships, write "each Guard:" and their tasks.'
            )
        parts = phrase.number("the number of fleets", 2, limits.DEPTH)
        phrase.take("fleets", "parts")
        return cls(fleet, parts)

    def words(self) -> str:
        return f"split {fleet_words(self.fleet)} into {self.parts}"

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_parts(Ships(self.fleet, each=True), has_tasks=False)


class Rename(SideOrder, frozen=True, tag="Rename"):
    fleet: str
    name: str

    verbs = ("rename",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        quoted = {word.key for word in phrase.words[phrase.index + 1 :] if word.quoted}
        has_to = any(word.key in ("to", "as") for word in phrase.words)
        name_ends = quoted if has_to or quoted else {word.key for word in phrase.words[phrase.index + 1 :]}
        fleet = names.roster.known_fleet(phrase, AFTER_NAME | name_ends) or names.roster.fleet(phrase)
        if not phrase.take("to", "as") and (has_to or not phrase.peek()) and not phrase.sees_quoted():
            phrase.expect("to", "as")
        return cls(fleet, new_name(phrase, names, name_length(phrase, names)))

    def words(self) -> str:
        return f"rename {fleet_words(self.fleet)} to {fleet_words(self.name)}"

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_fleet(self.name, roster.size(self.fleet))


class Scuttle(SideOrder, frozen=True, tag="Scuttle"):
    ships: Ships

    verbs = ("scuttle",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        return cls(read_ships(phrase, names))

    def words(self) -> str:
        return f"scuttle {self.ships.words()}"
