"""The conditions of `if` and `on meeting`. Each is read from what the side knows."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.places import Place
from workbench.rules.money import Quarters
from workbench.rules.ships import Size


class _Condition(Struct, frozen=True, tag=True, tag_field="is", omit_defaults=True):
    pass


class Allegiance(StrEnum):
    OURS = "ours"
    ENEMY = "enemy"
    UNOWNED = "unowned"


class Plight(StrEnum):
    DAMAGED = "damaged"
    IN_BATTLE = "in battle"
    LOST = "lost"


class StarIs(_Condition, frozen=True):
    star: Place
    allegiance: Allegiance


class StarHasMore(_Condition, frozen=True):
    star: Place
    gu: int


class FleetAt(_Condition, frozen=True):
    fleet: str
    place: Place


class FleetIs(_Condition, frozen=True):
    fleet: str
    plight: Plight


class EnemySeen(_Condition, frozen=True):
    within: int | None = None
    place: Place | None = None


class MoneyAt(_Condition, frozen=True):
    amount: Quarters
    yard: Place


class Outnumbered(_Condition, frozen=True):
    pass


class EnemyHas(_Condition, frozen=True):
    size: Size


class Not(_Condition, frozen=True):
    condition: "Condition"


class AllOf(_Condition, frozen=True):
    conditions: "tuple[Condition, ...]"


class AnyOf(_Condition, frozen=True):
    conditions: "tuple[Condition, ...]"


Condition = (
    StarIs | StarHasMore | FleetAt | FleetIs | EnemySeen | MoneyAt
    | Outnumbered | EnemyHas | Not | AllOf | AnyOf
)  # fmt: skip
