"""The three temperaments, and the numbers in which they differ."""

from enum import StrEnum

from msgspec import Struct


class Traits(Struct, frozen=True):
    long_odds: float
    """The least chance of being first for which it races to an allied home."""
    margin: float
    """The multiple of an enemy's strength that it wants before it attacks."""
    war_share: float
    """The part of its money that is kept from the settlers for warships, once the enemy is found."""
    guard: int
    """The factors that it keeps at each yard in wartime."""
    garrison: int
    """The GU that it keeps landed at each yard in wartime."""
    raid_reach: int
    """The weeks that a carrier will sail to raid the enemy's home."""
    explorers: int
    withdraw_at: int


class Temperament(StrEnum):
    WARY = "wary"
    STEADY = "steady"
    BOLD = "bold"

    @property
    def traits(self) -> Traits:
        return _TRAITS[self]


_TRAITS = {
    Temperament.WARY: Traits(
        long_odds=0.25,
        margin=1.9,
        war_share=0.3,
        guard=24,
        garrison=12,
        raid_reach=5,
        explorers=4,
        withdraw_at=50,
    ),
    Temperament.STEADY: Traits(
        long_odds=0.12,
        margin=1.5,
        war_share=0.4,
        guard=12,
        garrison=4,
        raid_reach=12,
        explorers=5,
        withdraw_at=30,
    ),
    Temperament.BOLD: Traits(
        long_odds=0.04,
        margin=1.2,
        war_share=0.6,
        guard=4,
        garrison=2,
        raid_reach=20,
        explorers=7,
        withdraw_at=0,
    ),
}
