"""The side's fleets, ships and contacts, with those that its orders will bring about."""

import re
from collections import Counter
from collections.abc import Callable, Container

from workbench.orders import limits
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.keywords import AFTER_NAME, FILLERS
from workbench.orders.ships import Pick, Ships, Sort
from workbench.orders.spelling import folded
from workbench.orders.terms.name_index import NameIndex
from workbench.orders.terms.phrase import Misread, Phrase, is_figure, words_of
from workbench.rules.ships import Size
from workbench.space.squares import Square

_AFTER_FLEET = AFTER_NAME | {"if", "unless", "into", "at", "except", "within", *FILLERS}
_LIKE_A_CHOICE = re.compile(r"\b(?:and|of|in|from|all|every|the|my|our)\b|[,&]", re.I)
_RUN_ON = re.compile(
    r"([A-Z]\S*(?: [A-Z0-9]\S*)*) (?:in week|(?:and|to) [a-z]|every|if|with|for|then|first\b)"
)
"""A new name that may have swallowed the rest of its line. Other lines may use its start for it."""
_OF_ANY_ORDER = {"the", "my", "our", "that", "standing", "order", "for", "of", "to", "building", "saving"}
_ARTICLES = ("the fleet", "the", "fleet", "my", "our")
_PART = re.compile(r"(.+?) ?([1-9][0-9]{0,6})")


class Roster:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._ships = frozenset(gazetteer.ships)
        self._contacts = frozenset(gazetteer.contacts)
        self._to_build = 0
        self._named = self._sized = 0
        self._long_names: list[str] = []
        self._fleets: NameIndex[str] = NameIndex()
        self._short_names: NameIndex[str] = NameIndex()
        self._families: NameIndex[str] = NameIndex()
        self._scattered: NameIndex[str] = NameIndex()
        self._sizes: Counter[str] = Counter()
        self._picked_from: dict[tuple[str | None, Sort | None], set[str]] = {}
        sizes = dict(gazetteer.sizes)
        for name in gazetteer.fleets:
            self.add_fleet(name, sizes.get(name, 0))

    def add_fleet(self, name: str, size: int = 0) -> None:
        if (_LIKE_A_CHOICE.search(name) or self._short_names.spelt(name)) and not self._fleets.spelt(name):
            self._long_names.append(folded(name))
        self._fleets.add(name, name)
        self._sized += size
        self._sizes[folded(name)] += size
        if part := _PART.fullmatch(name):
            self._families.add(part[1], part[1])
            self._sizes[folded(part[1])] += bool(size)

    def size(self, name: str) -> int:
        return self._sizes[folded(name)]

    def add_ships(self, count: int, fleet: str | None) -> None:
        """Ships that are to be built."""
        self.add_fleet(fleet or f"Fleet {self._gazetteer.next_ship + self._to_build}", count)
        self._to_build += count
        if fleet and (short := _RUN_ON.match(fleet)):
            self._short_names.add(short[1], fleet)

    def note_pick(self, ships: Ships) -> None:
        if ships.fleet and ships.pick and ships.pick.count:
            self._picked_from.setdefault((ships.pick.type, ships.pick.sort), set()).add(ships.fleet)

    def add_parts(self, ships: Ships, has_tasks: bool) -> None:
        """The fleets that come about when a line is addressed to these ships."""
        name = ships.fleet
        if name and ships.pick:
            self.note_pick(ships)
            name = ships.pick.part_name(name)
        if name and (ships.pick or not self._families.get(name)):
            self.add_fleet(name)
        if name and ships.each:
            self._scattered.add(name, name)
        elif ships.numbers and (has_tasks or ships.each):
            for number in ships.numbers if ships.each else [min(ships.numbers)]:
                self.add_fleet(f"Fleet {number}")

    @property
    def extent(self) -> tuple[int, ...]:
        """It changes whenever there is more to name."""
        return len(self._long_names), len(self._fleets.spellings), len(self._scattered.spellings), self._sized

    def long_names_since(self, extent: tuple[int, ...]) -> list[str]:
        """Some of the names given since then that could be read as a list of fleets or a choice of ships."""
        return self._long_names[extent[0] : extent[0] + limits.DEPTH + 1]

    def square_of(self, name: str) -> Square | None:
        return dict(self._gazetteer.squares).get(name)

    def ship_to_tow(self, phrase: Phrase) -> int:
        slowest = dict(self._gazetteer.slowest)
        number = phrase.first_of(
            [lambda: slowest.get(self.known_fleet(phrase, _AFTER_FLEET | {"home"}) or "")]
        )
        if number:
            phrase.doubt(f"A tug tows one ship, so this is read as #{number}, the slowest of that fleet.")
        return number or self.ship(phrase)

    def is_to_come(self, name: str) -> bool:
        return dict(self._gazetteer.sizes).get(name) == limits.ITEMS

    def is_engaged(self, ships: Ships, in_battle: bool = False) -> bool:
        """Whether all these are in a meeting or battle now."""
        engaged = self._gazetteer.fighting if in_battle else self._gazetteer.engaged
        named = [who for part in ships.parts for who in part.numbers or [part.fleet]]
        return all(who in engaged for who in named)

    def contacts_of_size(self, size: Size) -> list[int]:
        return [number for number, seen in self._gazetteer.contact_sizes if seen is size]

    def picked_from(self, pick: Pick) -> str | None:
        """The one fleet from which a line has taken some such ships."""
        fleets = self._picked_from.get((pick.type, pick.sort), set())
        return next(iter(fleets)) if len(fleets) == 1 else None

    def knows(self, name: str) -> bool:
        return self._fleets.get(name) is not None

    def usual_spelling(self, name: str) -> str:
        return self._fleets.spelt(name) or name

    def known_fleet(self, phrase: Phrase, before: Container[str] = _AFTER_FLEET) -> str | None:
        def name() -> str | None:
            found = self._fleets.take(phrase, before) or self._part(phrase, before)
            return found or self._short_names.take(phrase, before)

        return self._with_article(phrase, name)

    def known_group(
        self, phrase: Phrase, each: bool = False, before: Container[str] = _AFTER_FLEET
    ) -> str | None:
        """A fleet, all the numbered parts of one, or as `Eyes 2`, one ship of a fleet that is still whole."""

        def family() -> str | None:
            name = self._families.take(phrase, before)
            return name if each or folded(name or "") != "fleet" else None

        return (
            self.known_fleet(phrase, before)
            or self._with_article(phrase, family)
            or self._with_article(phrase, lambda: self._member(phrase, before))
        )

    def _with_article(self, phrase: Phrase, name: Callable[[], str | None]) -> str | None:
        """Most words begin no name, and that is told first."""
        word = phrase.peek()
        if not (word in _ARTICLES or self._fleets.may_begin(word) or phrase.sees_quoted()):
            return None
        return phrase.first_of([name, lambda: name() if phrase.take(*_ARTICLES) else None])

    def _member(self, phrase: Phrase, before: Container[str]) -> str | None:
        for length in reversed(self._fleets.lengths(phrase)):
            name, number = self._fleets.get(phrase.typed(length)), phrase.peek(length)
            is_numbered = is_figure(number) and len(number) < 9 and phrase.peek(length + 1) in before
            if name and is_numbered and 1 <= int(number) <= self.size(name):
                phrase.index += length + 1
                return f"{name} {int(number)}"
        return None

    def fleet(self, phrase: Phrase) -> str:
        name = self.known_fleet(phrase) or (phrase.take("it", "them") and phrase.last_fleet)
        if not name:
            raise self.unknown_fleet(phrase)
        return name

    def _part(self, phrase: Phrase, before: Container[str]) -> str | None:
        """`Eyes 2`, where the orders say `each Eyes`."""
        if not self._scattered.spellings:
            return None
        lengths = [n + 1 for n in self._scattered.lengths(phrase) if phrase.peek(n + 1) in before]
        for length in (*reversed(lengths), phrase.length_to(AFTER_NAME)):
            part = _PART.fullmatch(phrase.typed(length)[: limits.NAME_LENGTH + 10])
            if part and (family := self._scattered.get(part[1])):
                phrase.index += length
                return f"{family} {part[2]}"
        return None

    def unknown_fleet(self, phrase: Phrase) -> Misread:
        if phrase.peek(1) not in AFTER_NAME:
            phrase.take("the")
        name = phrase.typed(phrase.length_to(_AFTER_FLEET))
        if not name:
            return phrase.wanted("a fleet's name")
        if phrase.sees("#"):
            return phrase.error("Write the name of the ship's fleet here, not the ship's number.")
        cause = f'You have no fleet "{name[:80]}".'
        if family := self._families.get(name):
            return Misread(
                f'{cause} It has been split. Name one of its parts, as in "{family} 1".', phrase.offset
            )
        if name.casefold() in ("it", "them"):
            return phrase.error("Which fleet? Name it.")
        if is_figure(name):
            return Misread(
                f"{cause} For a ship write #{name[:20]}.", phrase.offset, mend=phrase.with_words(0, "#")
            )
        phrase.index += max(self._fleets.lengths(phrase), default=0)
        return Misread(cause, phrase.offset, name, self._fleets.spellings)

    def numbers(self, phrase: Phrase) -> tuple[int, ...]:
        runs = phrase.listed(
            lambda: self._run(phrase),
            lambda: (
                phrase.sees("#") is not None
                or (phrase.sees_number() and phrase.peek(1) in AFTER_NAME | {"-"})
            ),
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
            raise Misread(f"You have no ship #{number}.", start)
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

    @property
    def standing_numbers(self) -> list[int]:
        return [number for number, _ in self._gazetteer.recurring_words]

    def _described(self, phrase: Phrase) -> int | None:
        """`the Eagles order`: the one order that stands and has all the words that tell anything."""
        length = phrase.length_to((";", ".", "if", "else"))
        words = {phrase.peek(n).removesuffix("s") for n in range(length)} - _OF_ANY_ORDER
        fitting = [
            number
            for number, text in self._gazetteer.recurring_words
            if words <= {word.key.removesuffix("s") for word in words_of(text)}
        ]
        if not length or len(fitting) != 1:
            return None
        phrase.index += length
        return fitting[0]

    def recurring(self, phrase: Phrase) -> int:
        if not phrase.sees_number() and (number := self._described(phrase)):
            return number
        number = phrase.number("the order's number in your report", most=limits.NUMBER)
        if number not in self._gazetteer.recurring:
            known = ", ".join(map(str, self._gazetteer.recurring[:20]))
            hint = f"Those that stand are {known}." if known else "You have none."
            raise phrase.error(f"There is no order {number} to cancel. {hint}")
        return number
