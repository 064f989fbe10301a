"""The ships of a battle file: what they are and what they cost (rules 4, 14)."""

from collections import Counter
from itertools import count

from msgspec import Struct, structs

from workbench.battle.entry import check_size
from workbench.battle.standalone.scenery import read_place
from workbench.battle.standalone.schema import BattleKeys
from workbench.errors import Illegal, Unreadable
from workbench.rules.money import MT, mt_text, quarters
from workbench.rules.ship_keys import impossibilities
from workbench.rules.ships import Ship, Size, type_named
from workbench.rules.sides import GROUPS, PLAYERS, Side, side_named
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout, Spot
from workbench.space.squares import Direction
from workbench.tomlfile import TomlFile

LARGEST_BUDGET = 2400 * MT
"""What a fleet may cost in Games II to IV when the file names no sum (rule 14)."""


class Listed(Struct, frozen=True):
    """A ship, and the `[[ships]]` entry that lists it."""

    entry: int
    ship: Ship
    fleet: str
    at: Spot | None
    heading: int | None


def read_ships(file: TomlFile[BattleKeys], game: Game) -> list[Listed]:
    entries, board = file.content.ships, board_for(Layout(game))
    with file.blaming("ships", len(entries) - 1):
        check_size(sum(keys.count for keys in entries))
    numbers = {side: count(1) for side in Side}
    listed = []
    for entry, keys in enumerate(entries):
        ship = _ship(file, entry, game)
        with file.blaming("ships", entry, "at"):
            at = read_place(board, keys.at) if keys.at else None
        with file.blaming("ships", entry, "heading"):
            heading = _heading(board, keys.heading)
        copies = (structs.replace(ship, number=next(numbers[ship.side])) for _ in range(keys.count))
        listed += [Listed(entry, copy, keys.fleet.strip(), at, heading) for copy in copies]
    with file.blaming("ships"):
        if len({one.ship.side for one in listed}) < 2:
            raise Illegal("A battle needs [[ships]] of at least two sides.")
    _check_cost(file, game, listed)
    return listed


def _ship(file: TomlFile[BattleKeys], entry: int, game: Game) -> Ship:
    keys = file.content.ships[entry]
    with file.blaming("ships", entry, "side"):
        side = side_named(keys.side, PLAYERS + GROUPS if game is Game.SQUARES else PLAYERS)
    with file.blaming("ships", entry, "type"):
        design = type_named(keys.type)
        if design.size is Size.FORTRESSES and game is not Game.SQUARES:
            raise Illegal(f"A {design.name} is a Fortress, and Game {game} has no Fortresses (rule 14).")
    ship = keys.applied_to(Ship.new(side, 0, design))
    for key, count_aboard in (("gu", ship.gu), ("sgu", ship.sgu), ("docks", ship.docks)):
        with file.blaming("ships", entry, key):
            if count_aboard and game is not Game.SQUARES:
                raise Illegal(f"Game {game} has no Goodie Units or docks (rule 14).")
    for key, reason in impossibilities(ship):
        with file.blaming("ships", entry, key):
            raise Illegal(reason)
    return ship


def _heading(board: Board, written: str | int | None) -> int | None:
    if written is None:
        return None
    compass = {str(way): degrees for way in Direction if (degrees := board.degrees(way)) is not None}
    text = str(written).strip().upper().removesuffix("°")
    if text in compass:
        return compass[text]
    on_table = board.layout.game is Game.TABLE
    if text.isdecimal() and int(text) <= 360 and (on_table or int(text) % 360 in compass.values()):
        return int(text) % 360
    choices = ", ".join(compass) + (", or degrees from 0 to 360" if on_table else "")
    raise Unreadable(f'"{written}" is no heading on this board. Choose from {choices}.')


def _check_cost(file: TomlFile[BattleKeys], game: Game, listed: list[Listed]) -> None:
    keys = file.content
    if keys.budget is None and game is Game.SQUARES:
        return
    with file.blaming("budget"):
        budget = LARGEST_BUDGET if keys.budget is None else quarters(keys.budget)
    costs: Counter[Side] = Counter()
    for one in listed:
        costs[one.ship.side] += keys.house_rules.price(one.ship.type)
    for side, cost in costs.items():
        with file.blaming("ships", max(one.entry for one in listed if one.ship.side is side)):
            if cost > budget:
                raise Illegal(
                    f"{side}'s fleet costs {mt_text(cost)}, over the budget of {mt_text(budget)} (rule 14)."
                )
