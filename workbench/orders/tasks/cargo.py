"""The tasks that move cargo (rules 5.2, 6.1)."""

from workbench.orders.ships import fleet_words
from workbench.orders.tasks.base import BaseTask, Tasks
from workbench.orders.tasks.travel import after_going
from workbench.orders.terms import goods
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.rules.ships import Cargo


class Load(BaseTask, frozen=True, tag="Load"):
    cargo: Cargo
    count: int | None = None
    """None is `full`."""

    verbs = ("load", "reload", "refill", "fill", "restock", "take", "pick", "buy")
    in_port = at_rest = in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        if phrase.peek(-1) in ("take", "pick") and not phrase.take("on", "up", "aboard"):
            return None
        if phrase.peek(-1) == "buy" and not goods.sees_cargo(phrase):
            return None
        is_bare = phrase.peek(-1) != "load" and not _sees_amount(phrase)
        if (
            phrase.take(
                "full",
                "fully",
                "up",
                "to full",
                "to capacity",
                "as many gu as possible",
                "as much as possible",
            )
            or is_bare
        ):
            phrase.take("of", "with")
            return after_going(phrase, names, cls(goods.cargo_kind(phrase) or Cargo.GU))
        if not _sees_amount(phrase):
            raise phrase.wanted('cargo such as "4 GU", or "full"', ["full"])
        return after_going(phrase, names, *(cls(*cargo) for cargo in _cargoes(phrase)))

    def words(self) -> str:
        if self.count is None:
            return "load full" + ("" if self.cargo is Cargo.GU else f" {self.cargo}")
        return f"load {goods.cargo_words(self.cargo, self.count)}"


class Unload(BaseTask, frozen=True, tag="Unload"):
    cargo: Cargo | None = None
    count: int | None = None
    """None is all of that cargo, or of every kind."""

    verbs = ("unload",)
    in_port = at_rest = in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        if phrase.sees_number() or phrase.sees("a", "an"):
            return after_going(phrase, names, *(cls(*cargo) for cargo in _cargoes(phrase)))
        phrase.take("all", "everything", "full")
        return after_going(phrase, names, cls(goods.cargo_kind(phrase)))

    def words(self) -> str:
        if self.cargo is None or self.count is None:
            return f"unload all {self.cargo or ''}".rstrip()
        return f"unload {goods.cargo_words(self.cargo, self.count)}"


class Give(BaseTask, frozen=True, tag="Give"):
    cargo: Cargo
    count: int
    fleet: str

    verbs = ("give",)
    in_port = at_rest = in_place = while_held = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        cargoes = _cargoes(phrase)
        phrase.expect("to")
        fleet = names.roster.fleet(phrase)
        return tuple(cls(cargo, count, fleet) for cargo, count in cargoes)

    def words(self) -> str:
        return f"give {goods.cargo_words(self.cargo, self.count)} to {fleet_words(self.fleet)}"


class Land(BaseTask, frozen=True, tag="Land"):
    cargo: Cargo
    count: int | None = None
    """None is `enough`, or `all`."""
    all_aboard: bool = False

    verbs = ("land",)
    at_rest = in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        if phrase.take("all", "everything", "it all", "them all", "it", "them", "the cargo"):
            if goods.cargo_kind(phrase) not in (None, Cargo.GU):
                raise phrase.error('"land all" is for every GU and SGU aboard. Otherwise say how many.')
            return after_going(phrase, names, cls(Cargo.GU, all_aboard=True), at_stars=True)
        if phrase.take("enough"):
            kind = goods.cargo_kind(phrase) or Cargo.GU
            if kind is Cargo.DOCK:
                raise phrase.error("Only GU can take a star. Write how many Repair Docks to land.")
            if phrase.take("to take", "to win") and not phrase.take("it", "the star"):
                raise phrase.error('For stars by name, "take Rana" goes there and lands enough.')
            return after_going(phrase, names, cls(kind), at_stars=True)
        if not _sees_amount(phrase):
            raise phrase.wanted('cargo such as "3 GU", or "enough GU"', ["enough"])
        return after_going(phrase, names, *(cls(*cargo) for cargo in _cargoes(phrase)), at_stars=True)

    def words(self) -> str:
        if self.count is None:
            return f"land {'all' if self.all_aboard else 'enough'} {self.cargo}"
        return f"land {goods.cargo_words(self.cargo, self.count)}"


def _sees_amount(phrase: Phrase) -> bool:
    return goods.sees_cargo(phrase) or phrase.sees_number() or phrase.peek()[:1].isdigit()


def _cargoes(phrase: Phrase) -> tuple[tuple[Cargo, int], ...]:
    """A bare number is of GU."""
    if phrase.sees_number() and phrase.peek(1) in ("", ";", "at", "to", "then", ")"):
        return ((Cargo.GU, phrase.number("the amount of cargo")),)
    return phrase.listed(lambda: goods.cargo(phrase), lambda: goods.sees_cargo(phrase))
