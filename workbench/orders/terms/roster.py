"""The side's fleets, ships and contacts, with those that its orders will bring about."""

import re

from workbench.orders import limits
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.keywords import AFTER_NAME
from workbench.orders.ships import Ships
from workbench.orders.terms.name_index import NameIndex
from workbench.orders.terms.phrase import Misread, Phrase, is_figure

_PART = re.compile(r"(.+?) ?([1-9][0-9]{0,6})")


class NotYet(Misread):
    """A fleet or ship is unknown, but a later line may still form or build it."""


class Roster:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._ships = frozenset(gazetteer.ships)
        self._contacts = frozenset(gazetteer.contacts)
        self._to_build = 0
        self._named = 0
        self._fleets: NameIndex[str] = NameIndex()
        self._families: NameIndex[str] = NameIndex()
        self._scattered: NameIndex[str] = NameIndex()
        for name in gazetteer.fleets:
            self.add_fleet(name)

    def add_fleet(self, name: str) -> None:
        self._fleets.add(name, name)
        if part := _PART.fullmatch(name):
            self._families.add(part[1], part[1])

    def add_ships(self, count: int, fleet: str | None) -> None:
        """Ships that are to be built."""
        self.add_fleet(fleet or f"Fleet {self._gazetteer.next_ship + self._to_build}")
        self._to_build += count

    def add_parts(self, ships: Ships, has_tasks: bool) -> None:
        """The fleets that come about when a line is addressed to these ships."""
        if ships.fleet and ships.each:
            self._scattered.add(ships.fleet, ships.fleet)
        elif ships.numbers and (has_tasks or ships.each):
            for number in ships.numbers if ships.each else [min(ships.numbers)]:
                self.add_fleet(f"Fleet {number}")

    def knows(self, name: str) -> bool:
        return self._fleets.get(name) is not None

    def usual_spelling(self, name: str) -> str:
        return self._fleets.spelt(name) or name

    def known_fleet(self, phrase: Phrase) -> str | None:
        start = phrase.index
        name = self._fleets.take(phrase) or self._part(phrase)
        if not name and phrase.take("the fleet", "the", "fleet"):
            name = self._fleets.take(phrase) or self._part(phrase)
        if not name:
            phrase.index = start
        return name

    def fleet(self, phrase: Phrase) -> str:
        name = self.known_fleet(phrase)
        if name is None:
            raise self.unknown_fleet(phrase)
        return name

    def _part(self, phrase: Phrase) -> str | None:
        """`Eyes 2`, where the orders say `each Eyes`."""
        lengths = [n + 1 for n in self._scattered.lengths(phrase) if phrase.peek(n + 1) in AFTER_NAME]
        for length in (*reversed(lengths), phrase.length_to(AFTER_NAME)):
            part = _PART.fullmatch(phrase.typed(length)[: limits.NAME_LENGTH + 10])
            if part and (family := self._scattered.get(part[1])):
                phrase.index += length
                return f"{family} {part[2]}"
        return None

    def unknown_fleet(self, phrase: Phrase) -> Misread:
        name = phrase.typed(phrase.length_to(AFTER_NAME))
        if not name:
            return phrase.wanted("a fleet's name")
        if phrase.sees("#"):
            return phrase.error("Write the name of the ship's fleet here, not the ship's number.")
        cause = f'You have no fleet "{name[:80]}".'
        if family := self._families.get(name):
            return NotYet(f'{cause} For all its parts write "each {family}".', phrase.offset)
        if is_figure(name):
            return NotYet(f"{cause} For a ship write #{name[:20]}.", phrase.offset)
        phrase.index += max(self._fleets.lengths(phrase), default=0)
        return NotYet(cause, phrase.offset, name, self._fleets.spellings)

    def ships(self, phrase: Phrase) -> Ships:
        """Whom an order is for."""
        if not phrase.sees("all", "#", "each") and (name := self.known_fleet(phrase)):
            return Ships(name)
        each = bool(phrase.take("each of", "each ship of", "each ship in", "each"))
        if phrase.sees("#", "ship #", "ships #"):
            phrase.take("ship", "ships")
            return Ships(numbers=self.numbers(phrase), each=each)
        everyone = phrase.sees("all ships", "all fleets", "all")
        if everyone and phrase.peek(everyone.count(" ") + 1) in (":", ".", ""):
            phrase.take(everyone)
            return Ships(each=each)
        name = self.known_fleet(phrase) or (self._families.take(phrase) if each else None)
        if name is None:
            raise self.unknown_fleet(phrase)
        return Ships(name, each=each)

    def numbers(self, phrase: Phrase) -> tuple[int, ...]:
        runs = phrase.listed(
            lambda: self._run(phrase), lambda: phrase.sees("#") is not None or phrase.sees_number()
        )
        return tuple(dict.fromkeys(number for run in runs for number in run))

    def _run(self, phrase: Phrase) -> list[int]:
        """`#7`, or `#7-12`, which passes over ships that have been lost."""
        first = last = self.ship(phrase)
        if phrase.take("- -", "-", "to"):
            last = self.ship(phrase)
        if last < first:
            raise phrase.error(f"#{first}-{last} runs backwards. Write #{last}-{first}.")
        self._named += last - first + 1
        if self._named > limits.SHIPS_NAMED:
            raise phrase.error(f"Orders may name at most {limits.SHIPS_NAMED:,} ships by number in all.")
        return [number for number in range(first, last + 1) if self._has(number)]

    def ship(self, phrase: Phrase) -> int:
        start = phrase.offset
        phrase.take("#")
        number = phrase.number("a ship's number", most=limits.NUMBER)
        if not self._has(number):
            raise NotYet(f"You have no ship #{number}.", start)
        return number

    def _has(self, number: int) -> bool:
        return number in self._ships or 0 <= number - self._gazetteer.next_ship < self._to_build

    def contact(self, phrase: Phrase) -> int:
        phrase.expect("contact", "contacts")
        phrase.take("#")
        return self.contact_number(phrase)

    def contact_number(self, phrase: Phrase) -> int:
        start = phrase.offset
        number = phrase.number("a contact's number", most=limits.NUMBER)
        if number not in self._contacts:
            known = ", ".join(map(str, self._gazetteer.contacts[:20]))
            hint = f"Your contacts are {known}." if known else "You are not in contact with an enemy."
            raise Misread(f"You have no contact {number}. {hint}", start)
        return number

    def recurring(self, phrase: Phrase) -> int:
        number = phrase.number("the order's number in your report", most=limits.NUMBER)
        if number not in self._gazetteer.recurring:
            known = ", ".join(map(str, self._gazetteer.recurring[:20]))
            hint = f"Those that stand are {known}." if known else "You have none."
            raise phrase.error(f"There is no order {number} to cancel. {hint}")
        return number
