"""The names that one side may use in its orders."""

from msgspec import Struct

from workbench.rules.ships import Size
from workbench.space.layout import Game
from workbench.space.squares import Square


class ChartedStar(Struct, frozen=True):
    number: int
    at: Square
    name: str | None = None
    may_be_yard: bool = False
    unseen: bool = False


class Gazetteer(Struct, frozen=True):
    stars: tuple[ChartedStar, ...] = ()
    fleets: tuple[str, ...] = ()
    """Its fleets, the navies that may yet join, and fleets that its standing builds will form."""
    ships: tuple[int, ...] = ()
    next_ship: int = 1
    """Numbers from here on may be used for ships that the same orders build."""
    contacts: tuple[int, ...] = ()
    recurring: tuple[int, ...] = ()
    """The numbers that `cancel` may name."""
    week: int = 1
    """The mailing's first week."""
    game: Game = Game.SQUARES
    home: Square | None = None
    """Its major home, for which an order may say `home`."""
    sizes: tuple[tuple[str, int], ...] = ()
    """The number of ships in each fleet, so that `Eyes 2` can name one of them."""
    engaged: tuple[str | int, ...] = ()
    """The names of its fleets, and the numbers of its ships, that are in a meeting or battle."""
    contact_sizes: tuple[tuple[int, Size], ...] = ()
    squares: tuple[tuple[str, Square], ...] = ()
    """Where each fleet is."""
    recurring_words: tuple[tuple[int, str], ...] = ()
    """Each order that stands, so that `cancel` can name it by what it says."""
    fighting: tuple[str | int, ...] = ()
    """Those of the engaged that are in a battle."""
    slowest: tuple[tuple[str, int], ...] = ()
    """The number of each fleet's slowest ship, so that `tow` can name the fleet."""
