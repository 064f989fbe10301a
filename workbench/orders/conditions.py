"""The conditions of `if` and `on meeting`. Each is read from what the side knows."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.places import Place
from workbench.rules.money import Quarters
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


class StarHasMore(_Condition, frozen=True, tag="StarHasMore"):
    star: Place
    gu: int


class FleetAt(_Condition, frozen=True, tag="FleetAt"):
    fleet: str
    place: Place


class FleetIs(_Condition, frozen=True, tag="FleetIs"):
    fleet: str
    plight: Plight


class EnemySeen(_Condition, frozen=True, tag="EnemySeen"):
    within: int | None = None
    place: Place | None = None


class MoneyAt(_Condition, frozen=True, tag="MoneyAt"):
    amount: Quarters
    yard: Place


class Outnumbered(_Condition, frozen=True, tag="Outnumbered"):
    pass


class EnemyHas(_Condition, frozen=True, tag="EnemyHas"):
    size: Size


class Not(_Condition, frozen=True, tag="Not"):
    condition: "Condition"


class AllOf(_Condition, frozen=True, tag="AllOf"):
    conditions: "tuple[Condition, ...]"


class AnyOf(_Condition, frozen=True, tag="AnyOf"):
    conditions: "tuple[Condition, ...]"


Condition = (
    StarIs | StarHasMore | FleetAt | FleetIs | EnemySeen | MoneyAt
    | Outnumbered | EnemyHas | Not | AllOf | AnyOf
)  # fmt: skip
