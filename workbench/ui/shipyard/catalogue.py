"""The table of ship types, with the ranges of one game, in any order."""

from collections.abc import Iterable
from enum import StrEnum

from workbench.errors import Illegal
from workbench.rules.house import HouseRules
from workbench.rules.money import megatons
from workbench.rules.ships import SHIP_TYPES, ShipType, Size
from workbench.space.board import Board
from workbench.space.layout import Game


class Column(StrEnum):
    TYPE = "Type"
    SIZE = "Size"
    COST = "MT"
    FACTOR = "Fact"
    SPEED = "Spd"
    RANGE = "Rng"
    BEAMS = "Beam"


WIDTHS = dict(zip(Column, (17, 15, 6, 6, 5, 5, 6), strict=True))
"""In letters."""


def for_sale(design: ShipType, game: Game) -> bool:
    """The short games have no Fortresses (rule 14)."""
    return game is Game.SQUARES or design.size is not Size.FORTRESSES


def check_for_sale(designs: Iterable[ShipType], game: Game) -> None:
    for design in designs:
        if not for_sale(design, game):
            raise Illegal(f"A {design.name} is a Fortress, and Game {game} has no Fortresses (rule 14).")


def catalogue(board: Board, house: HouseRules, by: Column, descending: bool) -> list[ShipType]:
    def key(design: ShipType) -> tuple[int, str]:
        price = house.price(design.name)
        figures = (0, design.size.rank, price, design.factor, design.speed, design.gun_range, design.beams)
        return figures[list(Column).index(by)], design.name if by is Column.TYPE else ""

    designs = (design for design in SHIP_TYPES.values() if for_sale(design, board.layout.game))
    return sorted(designs, key=key, reverse=descending)


def catalogue_line(design: ShipType, board: Board, house: HouseRules) -> str:
    """In columns, padded with spaces that a browser keeps."""
    reach = board.range_text(board.gun_range(design.gun_range)) if design.armed else "–"
    size = design.size.removesuffix(" Ships").removeprefix("Garbage ")
    figures = (megatons(house.price(design.name)), design.factor, design.speed, reach, design.beams or "–")
    words = [text.ljust(width) for text, width in zip((design.name, size), WIDTHS.values(), strict=False)]
    numbers = [f"{n!s:>{width - 1}} " for n, width in zip(figures, list(WIDTHS.values())[2:], strict=True)]
    return "".join(words + numbers).rstrip().replace(" ", "\u00a0")
