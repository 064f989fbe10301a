"""What hits do to a ship (rules 10.3, 10.4)."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct, structs

from workbench.rules.ships import Ship


class Damage(Struct, frozen=True):
    factor: int = 0
    speed: int = 0

    def __str__(self) -> str:
        losses = ((self.factor, "factor"), (self.speed, "speed"))
        return ", ".join(f"−{amount} {name}" for amount, name in losses if amount) or "miss"


MISS = Damage()
ROLL_AGAIN = None

FIRST_ROLL: tuple[Damage | None, ...] = (
    ROLL_AGAIN, Damage(factor=1), Damage(factor=1), Damage(speed=1), Damage(speed=1), MISS,
)  # fmt: skip
SECOND_ROLL: tuple[Damage, ...] = (
    Damage(factor=1), Damage(factor=2), Damage(factor=3), Damage(speed=1), Damage(speed=2), MISS,
)  # fmt: skip
"""The result for each face of the die, from 1 to 6 (rule 10.3)."""

TURNS_TO_CAPTURE = 3
"""Held running, by tractor beams (rule 10.5)."""
GUNS_TO_DESTROY = 2
"""The guns that destroy a Spy or merchant that is still under way (rule 10.4)."""


def hit_chances() -> dict[Damage, Fraction]:
    """The exact chance of each result of one hit, the second roll included."""
    ways = Counter(first or second for first in FIRST_ROLL for second in SECOND_ROLL)
    return {damage: Fraction(count, ways.total()) for damage, count in ways.items()}


def damaged(ship: Ship, damage: Damage) -> Ship:
    """The ship after one roll. Each factor takes a beam with it, and each stops at 0 (rule 10.3)."""
    return structs.replace(
        ship,
        factor=max(ship.factor - damage.factor, 0),
        beams=max(ship.beams - damage.factor, 0),
        speed=max(ship.speed - damage.speed, 0),
    )


def after_hit(ship: Ship, damage: Damage, spare_hulk: bool = False) -> Ship | None:
    """The ship after one hit, or None if it was a hulk that the attacker did not spare (rule 10.3)."""
    if ship.is_hulk:
        return ship if spare_hulk else None
    return damaged(ship, damage)


def after_guns(ship: Ship, guns: int) -> Ship | None:
    """A Spy or merchant after one turn's fire: stopped dead, or None if destroyed (rule 10.4)."""
    if guns == 0:
        return ship
    if guns >= GUNS_TO_DESTROY or ship.speed == 0:
        return None
    return structs.replace(ship, speed=0)
