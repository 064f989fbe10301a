"""A battle as text: reading and writing its TOML."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec
import tomli_w
from msgspec import Struct, structs

from workbench.battle.sight import look_around, sides_in
from workbench.battle.standalone.commands import Commands
from workbench.battle.standalone.deployment import draw_up, read_ends
from workbench.battle.standalone.fleets import read_ships
from workbench.battle.standalone.mission import read_mission
from workbench.battle.standalone.scenery import read_layout
from workbench.battle.standalone.schema import BattleKeys
from workbench.battle.state import Battle
from workbench.errors import Unreadable
from workbench.rules.dice import Dice, derive, new_secret
from workbench.rules.house import HouseRules
from workbench.rules.sides import Side, side_named
from workbench.space.boards import board_for
from workbench.space.layout import Game
from workbench.tomlfile import TomlFile

PROBLEMS_SHOWN = 10


class Scenario(Struct, frozen=True, omit_defaults=True):
    """A battle by itself, ready for its first turn."""

    battle: Battle
    seed: int = 1
    house: HouseRules = HouseRules()
    orders: dict[Side, str] = {}
    name: str = ""
    about: str = ""

    def dice(self, real: Iterable[int] = ()) -> Dice:
        """The dice of its seed, after any real ones."""
        return Dice(derive(new_secret(self.seed), "dice"), queue=real)

    def hidden(self) -> Dice:
        return hidden_dice(self.seed)


def read_battle(path: Path, seed: int | None = None) -> Scenario:
    """`seed` takes the place of the file's."""
    scenario = _scenario(TomlFile.read(path, BattleKeys), seed)
    return structs.replace(scenario, name=scenario.name or path.stem)


def parse_battle(text: str, source: str = "The battle", seed: int | None = None) -> Scenario:
    return _scenario(TomlFile(text, BattleKeys, source), seed)


def battle_toml(keys: BattleKeys) -> str:
    """The file's text, which `parse_battle` checks and sets up."""
    content = _plain(msgspec.to_builtins(keys))
    assert isinstance(content, dict)
    ships, orders = content.pop("ships", []), content.pop("orders", {})
    parts = [tomli_w.dumps(content), *(f"[[ships]]\n{tomli_w.dumps(ship)}" for ship in ships)]
    text = re.sub(r"\[\n +(\S+),\n +(\S+),\n *\]", r"[\1, \2]", "\n".join(filter(None, parts)))
    return f"{text}\n{tomli_w.dumps({'orders': orders}, multiline_strings=True)}" if orders else text


def _plain(value: object) -> object:
    """Whole numbers are written without a decimal point."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def hidden_dice(seed: int) -> Dice:
    return Dice(derive(new_secret(seed), "hidden"))


def _scenario(file: TomlFile[BattleKeys], seed: int | None) -> Scenario:
    keys = file.content
    seed = keys.seed if seed is None else seed
    with file.blaming("game"):
        game = _game(keys.game)
    listed = read_ships(file, game)
    layout = read_layout(file, game, {one.at for one in listed if one.at}, hidden_dice(seed))
    board = board_for(layout, keys.house_rules)
    ends = read_ends(file, listed, board)
    battle = Battle(
        layout,
        draw_up(file, listed, board, ends),
        next_ship={one.ship.side: one.ship.number + 1 for one in listed},
        mission=read_mission(file, layout, listed, ends),
    )
    orders = {_side_in(file, battle, name): _checked(file, battle, name) for name in keys.orders}
    if len(orders) < len(keys.orders):
        raise Unreadable(f"{file.source}: [orders] names one side twice.")
    return Scenario(look_around(battle), seed, keys.house_rules, orders, keys.name, keys.about.strip())


def _game(written: str | int) -> Game:
    name = str(written).strip().upper().removeprefix("GAME ")
    for number, game in enumerate(Game, 1):
        if name in (game.value, str(number)):
            return game
    raise Unreadable(f'There is no game "{written}". Choose from {", ".join(Game)}.')


def _side_in(file: TomlFile[BattleKeys], battle: Battle, name: str) -> Side:
    with file.blaming("orders", None, name):
        return side_named(name, tuple(sides_in(battle)))


def _checked(file: TomlFile[BattleKeys], battle: Battle, name: str) -> str:
    """The side's orders, refused with the file's own line for each that cannot be read."""
    text = file.content.orders[name]
    side = _side_in(file, battle, name)
    with file.blaming("orders", None, name):
        problems = Commands(text, battle, side).problems
    if not problems:
        return text
    first = file.line_of_text("orders", name)
    lines = [
        f"{file.source}, line {first + problem.line - 1}: {problem.text}\n{problem.message}"
        for problem in problems[:PROBLEMS_SHOWN]
    ]
    more = len(problems) - PROBLEMS_SHOWN
    raise Unreadable("\n".join(lines) + (f"\nAnd {more} more in {side}'s orders." if more > 0 else ""))
