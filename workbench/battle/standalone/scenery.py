"""The stars and planets of a battle file (rules 3, 14)."""

from collections.abc import Collection

from workbench.battle.standalone.schema import BattleKeys, Place
from workbench.errors import Illegal
from workbench.galaxy.planets import deal
from workbench.rules.dice import Dice
from workbench.space.board import Board
from workbench.space.boards import board_for, roll_layout, star_spots
from workbench.space.layout import Game, Layout, Spot
from workbench.space.square_board import board_of
from workbench.tomlfile import TomlFile

REDEALS = 50


def read_layout(file: TomlFile[BattleKeys], game: Game, ships: Collection[Spot], hidden: Dice) -> Layout:
    """Planets that the file leaves out are dealt, and dealt again while one falls on a ship."""
    keys = file.content
    with file.blaming("star" if keys.stars is None else "stars"):
        stars = star_spots(game, _star_count(keys, game))
    with file.blaming("planets"):
        if keys.planets is None:
            layout = _dealt(game, stars, ships, hidden)
        else:
            layout = _listed(game, stars, keys.planets, hidden)
    with file.blaming("value"):
        return layout if keys.value is None else _valued(layout, keys.value)


def read_place(board: Board, place: Place) -> Spot:
    spot = board.read_spot(*place)
    if not board.on_board(spot) or (board.corner is None and board_of(spot) != (0, 0)):
        raise Illegal(f"{board.spot_text(spot)} is off the board.")
    return spot


def _star_count(keys: BattleKeys, game: Game) -> int:
    if keys.stars is None:
        return int(game is not Game.SQUARES if keys.star is None else keys.star)
    if keys.star is not None and keys.star != bool(keys.stars):
        raise Illegal('"star" and "stars" contradict each other. Keep one of them.')
    return keys.stars


def _dealt(game: Game, stars: tuple[Spot, ...], ships: Collection[Spot], hidden: Dice) -> Layout:
    if not stars:
        return Layout(game)
    for attempt in range(REDEALS):
        dice = hidden.within(f"planets {attempt}")
        if game is Game.SQUARES:
            system = deal(dice)
            layout = Layout(game, stars, system.planets, (system.value,))
        else:
            layout = roll_layout(game, dice, len(stars))
        if not any(board_for(layout).body_at(ship) in layout.planets for ship in ships):
            return layout
    raise Illegal('The ships leave no room for planets. List them yourself, as in "planets = [[40, 46]]".')


def _listed(game: Game, stars: tuple[Spot, ...], places: tuple[Place, ...], hidden: Dice) -> Layout:
    planets: tuple[Spot, ...] = ()
    for place in places:
        board = board_for(Layout(game, stars, planets))
        spot = read_place(board, place)
        if body := board.body_at(spot):
            other = "the star" if body in stars else "another planet"
            raise Illegal(f"The planet at {board.spot_text(spot)} is inside {other} (rule 3.2).")
        planets += (spot,)
    layout = Layout(game, stars, planets)
    values = []
    for number, star in enumerate(stars, 1):
        own = sorted(planet for planet in planets if _star_of(layout, planet) == star)
        values.append(own[hidden.pick(f"star {number} value", len(own))] if own else star)
    return Layout(game, stars, planets, tuple(values))


def _valued(layout: Layout, place: Place) -> Layout:
    board = board_for(layout)
    spot = board.read_spot(*place)
    if not layout.stars or spot not in layout.planets:
        missing = "planet there" if layout.stars else "star"
        raise Illegal(
            f"{board.spot_text(spot)} cannot hold a star's value: there is no {missing} (rule 3.4)."
        )
    owner = _star_of(layout, spot)
    values = (
        spot if star == owner else value for star, value in zip(layout.stars, layout.values, strict=True)
    )
    return Layout(layout.game, layout.stars, layout.planets, tuple(values))


def _star_of(layout: Layout, planet: Spot) -> Spot:
    return min(layout.stars, key=lambda star: board_for(layout).distance(star, planet))
