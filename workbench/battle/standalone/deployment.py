"""Where the ships of a battle file start (rule 14)."""

from collections.abc import Iterator, Mapping
from itertools import count
from statistics import fmean

from workbench.battle.standalone.fleets import Listed
from workbench.battle.standalone.schema import BattleKeys
from workbench.battle.state import Combatant, Observation
from workbench.errors import Illegal
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side, side_named
from workbench.space.board import Board, Crowd
from workbench.space.boards import in_own_end, line_up
from workbench.space.layout import Spot
from workbench.space.square_board import board_of
from workbench.space.squares import Direction
from workbench.tomlfile import TomlFile

Ends = Mapping[Side, Direction]


def read_ends(file: TomlFile[BattleKeys], listed: list[Listed], board: Board) -> dict[Side, Direction]:
    """The south is the end of the side that the file names, or else of the one that lies farther south."""
    sides = _sides(listed)

    def latitude(side: Side) -> float:
        return fmean([one.at[1] for one in listed if one.ship.side is side and one.at] or [board.centre[1]])

    with file.blaming("south"):
        named = file.content.south
        south = min(sides, key=latitude) if named is None else side_named(named, tuple(sides))
    return {side: Direction.S if side is south else Direction.N for side in sides}


def draw_up(
    file: TomlFile[BattleKeys], listed: list[Listed], board: Board, ends: Ends
) -> tuple[Combatant, ...]:
    """The ships on the board, each numbered as a contact in the file's order."""
    places = _places(file, listed, board, ends)
    numbers = {side: count(1) for side in _sides(listed)}
    return tuple(
        Combatant(
            one.ship,
            places[one.ship.id],
            one.heading,
            one.fleet,
            contacts={
                side: Observation(next(numbers[side])) for side in numbers if side is not one.ship.side
            },
        )
        for one in listed
    )


def _sides(listed: list[Listed]) -> list[Side]:
    present = {one.ship.side for one in listed}
    return [side for side in Side if side in present]


def _places(file: TomlFile[BattleKeys], listed: list[Listed], board: Board, ends: Ends) -> dict[ShipId, Spot]:
    """The first ship of each entry has its very spot. The rest take the nearest that are free."""
    crowd, places = Crowd(board), dict[ShipId, Spot]()
    firsts = {one.entry: one for one in reversed(listed)}
    for one in reversed(firsts.values()):
        if one.at:
            with file.blaming("ships", one.entry, "at"):
                check_free(board, crowd, one.at)
            places[one.ship.id] = one.at
            crowd.add(one.at)
    berths: dict[Spot | Side, Iterator[Spot]] = {}
    for one in (one for one in listed if one.ship.id not in places):
        near = berths.setdefault(one.at or one.ship.side, _berths(board, one.at, ends[one.ship.side]))
        with file.blaming("ships", one.entry):
            places[one.ship.id] = spot = _next_free(near, crowd)
        crowd.add(spot)
    return places


def _berths(board: Board, near: Spot | None, end: Direction) -> Iterator[Spot]:
    for spot in board.free_spots(near or line_up(board, end, 1)[0]):
        if board_of(spot) == (0, 0) if board.corner is None else near or in_own_end(board, spot, end):
            yield spot


def _next_free(berths: Iterator[Spot], crowd: Crowd) -> Spot:
    for spot in berths:
        if not crowd.at(spot):
            return spot
    raise Illegal("There is no room left for these ships (rule 14).")


def check_free(board: Board, crowd: Crowd, at: Spot) -> None:
    if body := board.body_at(at):
        name = "star" if body in board.layout.stars else "planet"
        raise Illegal(f"A ship at {board.spot_text(at)} would be inside a {name} (rule 9.2).")
    if crowd.at(at):
        raise Illegal(f"Another ship is already at {board.spot_text(at)} (rule 9.2).")
