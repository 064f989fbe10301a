"""The legs of a plotted move (rules 9.2, 14)."""

from msgspec import Struct

from workbench.space.squares import Direction


class Leg(Struct, frozen=True, tag="leg", tag_field="is"):
    direction: Direction
    steps: int


class Bearing(Struct, frozen=True, tag="bearing", tag_field="is"):
    """A leg on the table of Game IV."""

    degrees: int
    hundredths: int


Legs = tuple[Leg | Bearing, ...]


def turn_between(heading: int | None, degrees: int) -> int:
    """How far a ship turns, from 0° to 180°. One at rest may start in any direction (rule 9.2)."""
    return 0 if heading is None else abs((degrees - heading + 180) % 360 - 180)
