"""What the chronicle is made from."""

from msgspec import Struct

from workbench.intel.view import PlayerView
from workbench.rules.sides import Side
from workbench.space.squares import Square


class Position(Struct, frozen=True, array_like=True):
    """The chart at the end of a week."""

    week: int
    owners: list[tuple[int, Side | None]]
    """The stars, by number, whose owner has changed since the position before."""
    fleets: list[tuple[Side, int, int, int]]
    """For each side in each square where it has ships: x, y and their guns."""
    battles: list[Square]


class Annals(Struct, frozen=True):
    view: PlayerView
    """The referee's, with every week."""
    positions: list[Position]
    """From the opening on."""
