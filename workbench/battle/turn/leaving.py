"""Leaving a battle for an adjacent chart square (rule 9.4)."""

from workbench.battle.sight import sees
from workbench.battle.state import Departure
from workbench.battle.turn.field import Field, Piece
from workbench.intel.battles import Intent
from workbench.space.board import FAR, spots_array
from workbench.space.layout import Game, Spot
from workbench.space.square_board import (
    FROM_ENEMIES,
    FROM_FRIENDS,
    board_of,
    edge_point,
    is_walled,
    straight_line,
)
from workbench.space.squares import Direction, distance, step


def leave_before_moving(field: Field) -> None:
    """Those told to leave with no move plotted, and those that flee, if they may."""
    if field.battle.layout.game is not Game.SQUARES:
        return
    exits: dict[Piece, Direction | None] = {}
    for piece in field:
        if piece.given.leave and not piece.given.legs:
            exits[piece] = _ordered_exit(field, piece, piece.given.leave)
        elif piece.given.land_gu is None and piece.now.intent is Intent.FLEE:
            exits[piece] = _safest_exit(field, piece)
        piece.replot(leave=piece.given.leave if piece.given.legs else None)
    for piece, direction in exits.items():
        if direction:
            piece.replot(legs=())
            _depart(field, piece, direction)


def leave_after_moving(field: Field) -> None:
    if field.battle.layout.game is not Game.SQUARES:
        return
    exits = {piece: _ordered_exit(field, piece, piece.plot.leave) for piece in field if piece.plot.leave}
    for piece, direction in exits.items():
        piece.replot(leave=None)
        if direction:
            _depart(field, piece, direction)


def _ordered_exit(field: Field, piece: Piece, direction: Direction) -> Direction | None:
    if bar := _tied(field, piece) or _closed(field, piece, direction):
        field.forbid(piece, "9.4", f"{{}} cannot leave {direction}: {bar}.")
        return None
    return direction


def _safest_exit(field: Field, piece: Piece) -> Direction | None:
    if _tied(field, piece):
        return None
    enemies = _enemies(field, piece)
    boards = set(map(board_of, enemies))
    ways = [
        d for d in Direction if step(board_of(piece.at), d) not in boards and not _closed(field, piece, d)
    ]

    def safety(direction: Direction) -> tuple[int, int]:
        way = _way(piece, direction)
        return _gap(field, way, enemies), _gap(field, way[-1:], enemies)

    return max(ways, key=safety, default=None)


def _tied(field: Field, piece: Piece) -> str | None:
    """What keeps the ship in the battle, whichever way it would go."""
    if not piece.ship.points:
        return "it is dead in space"
    if piece.now.held or piece.now.landed:
        return "it is held" if piece.now.held else "it has landed"
    if (gap := _gap(field, [piece.at], _enemies(field, piece))) < FROM_ENEMIES:
        return f"an enemy is {gap} away, and all must be {FROM_ENEMIES} or more"
    aboard = (piece, field.tow_of(piece))
    friends = [p.at for p in field.pieces.values() if p.ship.side is piece.ship.side and p not in aboard]
    if (gap := _gap(field, [piece.at], friends)) < FROM_FRIENDS:
        return f"a friend is {gap} away, and all must be {FROM_FRIENDS} or more"
    return None


def _closed(field: Field, piece: Piece, direction: Direction) -> str | None:
    if _points_left(piece, direction) < 0:
        return "it has not the speed left for the step"
    if is_walled(field.battle.layout, board_of(piece.at), direction):
        return "that way is impassable"
    if (gap := _gap(field, _way(piece, direction), _enemies(field, piece))) < FROM_ENEMIES:
        return f"its way passes {gap} from an enemy, and must stay {FROM_ENEMIES} or more"
    return None


def _way(piece: Piece, direction: Direction) -> list[Spot]:
    return straight_line(piece.at, edge_point(direction, board_of(piece.at)))


def _enemies(field: Field, piece: Piece) -> list[Spot]:
    side = piece.ship.side
    return [p.at for p in field.pieces.values() if p.ship.side is not side and sees(side, p.now)]


def _gap(field: Field, these: list[Spot], those: list[Spot]) -> int:
    return int(field.board.distances(spots_array(these), spots_array(those)).min(initial=FAR))


def _points_left(piece: Piece, direction: Direction) -> int:
    return piece.ship.points - piece.walk.points - distance((0, 0), step((0, 0), direction))


def _depart(field: Field, piece: Piece, direction: Direction) -> None:
    piece.replot(leave=direction)
    points = _points_left(piece, direction)
    for leaver in filter(None, (piece, field.tow_of(piece))):
        field.log.tell("9.4", f"{{}} leaves the battle to the {direction}.", leaver.now)
        field.departures.append(Departure(leaver.ship, piece.at, direction, points))
        field.escape(leaver)
