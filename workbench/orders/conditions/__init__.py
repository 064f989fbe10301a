"""Conditions: what they can say (`facts`), and how they are read from an order (`reader`)."""

from workbench.orders.conditions.facts import (
    Allegiance,
    AllOf,
    AnyOf,
    Condition,
    EnemyHas,
    EnemySeen,
    FleetAt,
    FleetIs,
    MoneyAt,
    Not,
    Outnumbered,
    Plight,
    StarHasMore,
    StarIs,
)

__all__ = [
    "AllOf", "Allegiance", "AnyOf", "Condition", "EnemyHas", "EnemySeen", "FleetAt", "FleetIs", "MoneyAt",
    "Not", "Outnumbered", "Plight", "StarHasMore", "StarIs",
]  # fmt: skip
