"""The conditions of `if` and `on meeting`. Each is read from what the side knows."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.places import Place
from workbench.orders.ships import fleet_words
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ships import Size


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


class StarIs(_Condition, frozen=True, tag="StarIs"):
    star: Place
    allegiance: Allegiance

    def words(self) -> str:
        return f"{self.star.label} is {self.allegiance}"


class StarHasMore(_Condition, frozen=True, tag="StarHasMore"):
    star: Place
    gu: int

    def words(self) -> str:
        return f"{self.star.label} has more than {self.gu} GU"


class FleetAt(_Condition, frozen=True, tag="FleetAt"):
    fleet: str
    place: Place

    def words(self) -> str:
        return f"{fleet_words(self.fleet)} is at {self.place.label}"


class FleetIs(_Condition, frozen=True, tag="FleetIs"):
    fleet: str
    plight: Plight

    def words(self) -> str:
        return f"{fleet_words(self.fleet)} is {self.plight}"


class EnemySeen(_Condition, frozen=True, tag="EnemySeen"):
    within: int | None = None
    place: Place | None = None

    def words(self) -> str:
        return "enemy seen" + (f" within {self.within or 0} of {self.place.label}" if self.place else "")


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

    def words(self) -> str:
        return f"enemy has {self.size} or larger"


class Not(_Condition, frozen=True, tag="Not"):
    condition: "Condition"

    def words(self) -> str:
        return f"not {_bracketed(self.condition)}"


class AllOf(_Condition, frozen=True, tag="AllOf"):
    conditions: "tuple[Condition, ...]"

    def words(self) -> str:
        return " and ".join(map(_bracketed, self.conditions))


class AnyOf(_Condition, frozen=True, tag="AnyOf"):
    conditions: "tuple[Condition, ...]"

    def words(self) -> str:
        return " or ".join(_bracketed(p) if isinstance(p, AnyOf) else p.words() for p in self.conditions)


Condition = (
    StarIs | StarHasMore | FleetAt | FleetIs | EnemySeen | MoneyAt
    | Outnumbered | EnemyHas | Not | AllOf | AnyOf
)  # fmt: skip


def _bracketed(condition: Condition) -> str:
    return f"({condition.words()})" if isinstance(condition, AllOf | AnyOf) else condition.words()
