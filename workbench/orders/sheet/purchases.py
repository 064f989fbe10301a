"""The orders that spend money at a yard (rule 5.2)."""

from typing import Self

from workbench.orders.places import Place
from workbench.orders.sheet.base import SideOrder
from workbench.orders.ships import fleet_words
from workbench.orders.terms import goods
from workbench.orders.terms.names import Names
from workbench.orders.terms.new_names import name_length, new_name
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster
from workbench.rules.ships import Cargo


class Build(SideOrder, frozen=True, tag="Build"):
    ships: tuple[tuple[int, str], ...]
    """How many of each type, by its printed name."""
    yard: Place | None = None
    """None is the major home."""
    fleet: str | None = None
    when_affordable: bool = False

    verbs = ("build", "buy")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self:
        ships = phrase.listed(
            lambda: goods.ships_of_a_type(phrase), lambda: not phrase.sees("at", "as", "when")
        )
        yard, fleet, when_affordable = None, None, False
        unsaid = ["at", "as", "when"]
        while word := phrase.take(*unsaid, *(f", {word}" for word in unsaid)):
            unsaid.remove(word := word.removeprefix(", "))
            if word == "at":
                yard = _yard(phrase, names)
            elif word == "as":
                fleet = new_name(phrase, name_length(phrase, yard_may_follow="at" in unsaid))
            else:
                when_affordable = bool(phrase.expect("affordable"))
        return cls(ships, yard, fleet, when_affordable)

    def words(self) -> str:
        words = "build " + ", ".join(f"{count} {name}" for count, name in self.ships) + _at(self.yard)
        words += f" as {fleet_words(self.fleet)}" if self.fleet else ""
        return words + (" when affordable" if self.when_affordable else "")

    def foretell(self, roster: Roster, repeats: int) -> None:
        roster.add_ships(repeats * sum(count for count, _ in self.ships), self.fleet)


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
        if phrase.sees(",", "and"):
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
        if not phrase.take("at", "on"):
            raise phrase.error('Say where, as in "land 4 GU at Phrog", or who, as in "Convoy: land 4 GU".')
        return cls(cargo, count, _yard(phrase, names))

    def words(self) -> str:
        return f"land {goods.cargo_words(self.cargo, self.count)}{_at(self.yard) or ' at home'}"


def _yard(phrase: Phrase, names: Names) -> Place | None:
    return None if phrase.take("home") else names.chart.yard(phrase)


def _at(yard: Place | None) -> str:
    return f" at {yard.label}" if yard else ""
