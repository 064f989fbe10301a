"""The conditions of orders, waits, meetings and battle turns. Each is read from what the side knows.

A fleet's name is empty where the order's own fleet is meant, as in `if damaged`.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum

from msgspec import Struct

from workbench.orders import limits
from workbench.orders.places import Place
from workbench.orders.ships import fleet_words
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ships import Size
from workbench.rules.sides import Side


class _Condition(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class Allegiance(StrEnum):
    OURS = "ours"
    ENEMY = "enemy"
    UNOWNED = "unowned"


class Plight(StrEnum):
    DAMAGED = "damaged"
    IN_BATTLE = "in battle"
    LOST = "lost"


class Look(StrEnum):
    """What the size categories of the enemy's ships show."""

    UNARMED = "unarmed"
    SMALLER = "smaller"
    LARGER = "larger"


class Contacts(StrEnum):
    ANY = "any contact"
    ALL = "enemy"
    """He has fired if any ship has. He has stopped firing, or is a hulk, only if that is so of them all."""


class ContactState(StrEnum):
    FIRED = "has fired"
    STOPPED_FIRING = "has stopped firing"
    HULK = "is a hulk"


class StarIs(_Condition, frozen=True, tag="StarIs"):
    star: Place
    allegiance: Allegiance

    def words(self) -> str:
        return f"{self.star.label} is {self.allegiance}"


class StarHasMore(_Condition, frozen=True, tag="StarHasMore"):
    star: Place
    gu: int

    def words(self) -> str:
        return f"{self.star.label} has {_more_than(self.gu)}"


class FleetAt(_Condition, frozen=True, tag="FleetAt"):
    fleet: str
    place: Place

    def words(self) -> str:
        return f"{_subject(self.fleet)} is at {self.place.label}"


class FleetIs(_Condition, frozen=True, tag="FleetIs"):
    fleet: str
    plight: Plight

    def words(self) -> str:
        return f"{_subject(self.fleet)} is {self.plight}"


class FleetCarries(_Condition, frozen=True, tag="FleetCarries"):
    """More than so many GU, an SGU counting as 4."""

    fleet: str
    gu: int

    def words(self) -> str:
        return f"{_subject(self.fleet)} carries {_more_than(self.gu)}"


class FleetHere(_Condition, frozen=True, tag="FleetHere"):
    """In the same square as the order's own fleet."""

    fleet: str

    def words(self) -> str:
        return f"{_subject(self.fleet)} is here"


class WeekReached(_Condition, frozen=True, tag="WeekReached"):
    week: int

    def words(self) -> str:
        return f"week {self.week} has come"


class EnemySeen(_Condition, frozen=True, tag="EnemySeen"):
    within: int | None = None
    place: Place | None = None

    def words(self) -> str:
        where = f"within {self.within} of" if self.within else "at"
        return "enemy seen" + (f" {where} {self.place.label}" if self.place else "")


class MoneyAt(_Condition, frozen=True, tag="MoneyAt"):
    amount: Quarters
    yard: Place

    def words(self) -> str:
        return f"{mt_text(self.amount)} at {self.yard.label}"


class Outnumbered(_Condition, frozen=True, tag="Outnumbered"):
    def words(self) -> str:
        return "outnumbered"


class EnemyHas(_Condition, frozen=True, tag="EnemyHas"):
    size: Size
    count: int = 1
    """At least so many."""
    or_larger: bool = True

    def words(self) -> str:
        count = f"{self.count} or more " if self.count > 1 else ""
        if count and self.or_larger and self.size is Size.SPY:
            return f"enemy has {count}ships"
        return f"enemy has {count}{self.size}{' or larger' * self.or_larger}"


class EnemyIs(_Condition, frozen=True, tag="EnemyIs"):
    side: Side

    def words(self) -> str:
        return f"enemy is {self.side}"


class EnemyLooks(_Condition, frozen=True, tag="EnemyLooks"):
    look: Look

    def words(self) -> str:
        return f"enemy is {self.look}"


class ContactIs(_Condition, frozen=True, tag="ContactIs"):
    contact: int | Contacts
    state: ContactState

    def words(self) -> str:
        return f"{_contact(self.contact)} {self.state}"


class ContactWithin(_Condition, frozen=True, tag="ContactWithin"):
    contact: int | Contacts
    range: float
    """In the board's own measure. At its limit, which is beyond sight, it is written `in sight`."""

    def words(self) -> str:
        if isinstance(self.contact, int) and self.range == limits.STEPS:
            return f"{_contact(self.contact)} is in sight"
        return f"{_contact(self.contact)} is within {self.range:g}"


class Not(_Condition, frozen=True, tag="Not"):
    condition: "Condition"

    def words(self) -> str:
        fact, words = self.condition, self.condition.words()
        match fact:
            case FleetCarries(gu=0):
                return f"{_subject(fact.fleet)} is empty"
            case StarHasMore() | FleetCarries() if fact.gu >= 0:
                return f"at most {fact.gu} GU".join(words.rsplit(_more_than(fact.gu), 1))
            case EnemyHas(count=1):
                return words.replace(" has ", " has no ")
            case EnemyHas():
                return words.replace(f"{fact.count} or more", f"fewer than {fact.count}")
            case EnemySeen():
                return f"no {words}"
            case MoneyAt():
                return f"less than {words}"
            case EnemyLooks() | EnemyIs() | StarIs() | FleetIs() | FleetHere():
                return " is not ".join(words.rsplit(" is ", 1))
            case FleetAt():
                return f"{_subject(fact.fleet)} is not at {fact.place.label}"
            case ContactIs(contact=int() | Contacts.ALL) | ContactWithin(contact=int()):
                return words.replace(" is ", " is not ").replace(" has ", " has not ")
        return f"not {_bracketed(fact)}"


class AllOf(_Condition, frozen=True, tag="AllOf"):
    conditions: "tuple[Condition, ...]"

    def words(self) -> str:
        return " and ".join(map(_bracketed, self.conditions))


class AnyOf(_Condition, frozen=True, tag="AnyOf"):
    conditions: "tuple[Condition, ...]"

    def words(self) -> str:
        return " or ".join(_bracketed(p) if isinstance(p, AnyOf) else p.words() for p in self.conditions)


EnemyFact = Outnumbered | EnemyHas | EnemyIs | EnemyLooks | ContactIs | ContactWithin
"""What is read from the board of a meeting or battle."""
ChartFact = (
    StarIs | StarHasMore | FleetAt | FleetIs | FleetCarries | FleetHere | WeekReached | EnemySeen | MoneyAt
)
Fact = ChartFact | EnemyFact
Condition = Fact | Not | AllOf | AnyOf


def simplified(condition: Condition, truth: Callable[[Fact], bool | None]) -> Condition | bool:
    """The answer or, where `truth` is None for some facts, what is left to ask."""
    if isinstance(condition, Not):
        inner = simplified(condition.condition, truth)
        return not inner if isinstance(inner, bool) else Not(inner)
    if not isinstance(condition, AllOf | AnyOf):
        answer = truth(condition)
        return condition if answer is None else answer
    decisive, left = isinstance(condition, AnyOf), []
    for part in condition.conditions:
        inner = simplified(part, truth)
        if inner is decisive:
            return decisive
        if not isinstance(inner, bool):
            left.append(inner)
    return type(condition)(tuple(left)) if left[1:] else left[0] if left else not decisive


def decide(condition: Condition, truth: Callable[[Fact], bool]) -> bool:
    return simplified(condition, truth) is True


def facts_in(condition: Condition) -> Iterator[Fact]:
    if isinstance(condition, Not):
        yield from facts_in(condition.condition)
    elif isinstance(condition, AllOf | AnyOf):
        yield from (fact for part in condition.conditions for fact in facts_in(part))
    else:
        yield condition


def is_about_own_fleet(condition: Condition) -> bool:
    """Whether it can be read only for some fleet: it speaks of `it`, or compares the enemy with it."""
    return any(
        isinstance(fact, Outnumbered | FleetHere)
        or (isinstance(fact, EnemyLooks) and fact.look is not Look.UNARMED)
        or (isinstance(fact, FleetAt | FleetIs | FleetCarries) and not fact.fleet)
        for fact in facts_in(condition)
    )


def _subject(fleet: str) -> str:
    return fleet_words(fleet) if fleet else "it"


def _more_than(gu: int) -> str:
    return f"more than {gu} GU" if gu >= 0 else "at least 0 GU"


def _contact(contact: int | Contacts) -> str:
    return contact if isinstance(contact, Contacts) else f"contact {contact}"


def _bracketed(condition: Condition) -> str:
    return f"({condition.words()})" if isinstance(condition, AllOf | AnyOf) else condition.words()
