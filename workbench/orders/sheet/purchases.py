"""The orders that spend money at a yard (rule 5.2)."""

from typing import Self

from workbench.orders import limits
from workbench.orders.keywords import CALLED, ELSE
from workbench.orders.places import Place
from workbench.orders.sheet.base import SideOrder
from workbench.orders.ships import Pick, fleet_words
from workbench.orders.terms import goods
from workbench.orders.terms.chart import HOME
from workbench.orders.terms.names import Names
from workbench.orders.terms.new_names import name_length, new_name
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster
from workbench.rules.money import MT, Quarters
from workbench.rules.ships import Cargo


class Build(SideOrder, frozen=True, tag="Build"):
    ships: tuple[tuple[int, str], ...]
    """How many of each type, by its printed name."""
    yard: Place | None = None
    """None is the major home."""
    fleet: str | None = None
    when_affordable: bool = False
    first: bool = False
    """It is saved up for: no other order that stands may spend its money."""
    as_many: bool = False
    """`ships` is built as many times over as the money allows."""
    reserve: Quarters = 0
    """What `as_many` leaves."""

    verbs = ("build", "buy", "spend", "save")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        spends = phrase.peek(-1) == "spend" and phrase.expect(*_ALL_MONEY)
        first = bool(phrase.expect("up for", "for") if phrase.peek(-1) == "save" else phrase.take("first"))
        as_many = bool(spends or phrase.take("as many"))
        ships = ((1, goods.ship_type(phrase)),) if spends else _as_many(phrase) if as_many else _ships(phrase)
        yard, fleet, when_affordable, reserve = None, None, False, 0
        unsaid = (
            {
                "at": "at",
                "there": "at",
                "when": "when",
                "as soon as": "when",
                "first": "first",
            }
            | dict.fromkeys(("as", "for", *CALLED), "as")
            | ({"keeping": "keeping"} if as_many else {})
        )
        while word := phrase.take(
            *(f"{joint}{word}" for joint in ("", ", ", "and ", ", and ") for word in unsaid)
        ):
            if word.endswith("when") and not phrase.sees(*_AFFORDABLE, "affordable") and phrase.peek(1):
                phrase.index -= word.count(" ") + 1
                break
            part = unsaid[word.removeprefix(", ").removeprefix("and ")]
            unsaid = {word: other for word, other in unsaid.items() if other != part}
            if part == "at":
                yard = _last_yard(phrase, names) if word.endswith("there") else _yard(phrase, names)
                phrase.last_places = (yard,) if yard else phrase.last_places
            elif part == "as":
                fleet = new_name(phrase, names, name_length(phrase, names, yard_may_follow="at" in unsaid))
            elif part == "keeping":
                reserve = MT * phrase.number("the MT to keep", most=limits.MEGATONS)
                phrase.expect("mt")
            elif part == "when":
                when_affordable = bool(phrase.take(*_AFFORDABLE) or phrase.expect("affordable"))
            else:
                first = True
        if first and as_many:
            raise phrase.error('"first" saves up for a price, so it needs a number of ships.')
        return cls(ships, yard, fleet, when_affordable or first, first, as_many, reserve)

    def words(self) -> str:
        ships = ", ".join(f"{count} {name}" for count, name in self.ships)
        if self.as_many:
            ships = f"as many {Pick(self.ships[0][1]).plural} as I can afford"
            ships += f", keeping {self.reserve // MT} MT" * bool(self.reserve)
        words = f"build {ships}{' first' * self.first}{_at(self.yard)}"
        words += f" as {fleet_words(self.fleet)}" if self.fleet else ""
        return words + (" when affordable" if self.when_affordable else "")

    def foretell(self, roster: Roster, repeats: int) -> None:
        lots = limits.ITEMS if self.as_many else repeats
        roster.add_ships(lots * sum(count for count, _ in self.ships), self.fleet)


_ALL_MONEY = ("the rest on", "everything on", "it all on", "all on", "what is left on")
_AFFORDABLE = tuple(f"{who} can afford{what}" for who in ("i", "we") for what in (" it", " them", ""))


def _ships(phrase: Phrase) -> tuple[tuple[int, str], ...]:
    ends = ("at", "as", "when", "first", *CALLED, "every", "if", *ELSE)
    return phrase.listed(lambda: goods.ships_of_a_type(phrase), lambda: not phrase.sees(*ends))


def _as_many(phrase: Phrase) -> tuple[tuple[int, str], ...]:
    name = goods.ship_type(phrase)
    if not phrase.take(
        *(f"as {words}" for words in (*_AFFORDABLE, "i can", "we can", "possible", "affordable"))
    ):
        raise phrase.error(f'Write it as in "build as many {Pick(name).plural} as I can afford".')
    return ((1, name),)


class Buy(SideOrder, frozen=True, tag="Buy"):
    cargo: Cargo
    count: int
    yard: Place | None = None

    verbs = ("buy", "build")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self | None:
        if not goods.sees_cargo(phrase):
            return None
        cargo, count = goods.cargo(phrase)
        if phrase.sees(",", "and") and not (names.sees_else(phrase) or phrase.sees(", if")):
            raise phrase.error("Buy each kind of cargo, and build ships, on a line of its own.")
        return cls(cargo, count, _yard(phrase, names) if phrase.take("at") else None)

    def words(self) -> str:
        return f"buy {goods.cargo_words(self.cargo, self.count)}{_at(self.yard)}"


class LandAtYard(SideOrder, frozen=True, tag="LandAtYard"):
    cargo: Cargo
    count: int
    yard: Place | None = None

    verbs = ("land",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        cargo, count = goods.cargo(phrase)
        if phrase.last_places and phrase.take("there"):
            return cls(cargo, count, _last_yard(phrase, names))
        if not phrase.take("at", "on"):
            raise phrase.error('Say where, as in "land 4 GU at Phrog", or who, as in "Convoy: land 4 GU".')
        return cls(cargo, count, _yard(phrase, names))

    def words(self) -> str:
        return f"land {goods.cargo_words(self.cargo, self.count)}{_at(self.yard) or ' at home'}"


def _yard(phrase: Phrase, names: Names) -> Place | None:
    return None if phrase.take(*HOME) else names.chart.yard(phrase)


def _last_yard(phrase: Phrase, names: Names) -> Place:
    """`if Tadpole is ours, build 2 Moas there`."""
    if not (phrase.last_places and names.chart.may_be_yard(phrase.last_places[-1])):
        raise phrase.error('At which yard? Write it as in "at Tadpole".')
    return phrase.last_places[-1]


def _at(yard: Place | None) -> str:
    return f" at {yard.label}" if yard else ""
