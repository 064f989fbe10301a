"""A star and its planets on the battle board (rules 3.3, 3.4)."""

from msgspec import Struct

from workbench.space.squares import Square

BOARD_SIZE = 80
CENTRE: Square = (40, 40)


class System(Struct, frozen=True, omit_defaults=True):
    planets: tuple[Square, ...]
    value: Square
    """The planet that holds the star's whole value, or the centre if there is no planet."""
    cards: tuple[str, ...] = ()
    """The cards as drawn, in order."""
    by_hand: bool = False
    """The referee typed real cards."""
