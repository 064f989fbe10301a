"""What lies on a battle board, as plain data that can be stored and shown."""

from enum import StrEnum

from msgspec import Struct

from workbench.space.squares import Square

Spot = tuple[int, int]
"""A place on a board: a square, a hex as column and row, or a point of the table in hundredths of an inch.

In Game I the squares run on past the edge (rule 9.3): 81,40 is 1,40 of the next board east.
"""


class Game(StrEnum):
    SQUARES = "I"
    HEXES = "II"
    DOUBLE_HEXES = "III"
    TABLE = "IV"


class Layout(Struct, frozen=True, omit_defaults=True):
    game: Game = Game.SQUARES
    stars: tuple[Spot, ...] = ()
    """The centre of each star."""
    planets: tuple[Spot, ...] = ()
    values: tuple[Spot, ...] = ()
    """For each star, in order, the planet that holds its value, or its own centre (rule 3.4)."""
    walls: tuple[Square, ...] = ()
    """Game I: the boards that cannot be entered, as chart offsets from the first board (rule 9.3)."""
