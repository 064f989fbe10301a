"""Laying offal, gulping it, and its clearing with age (rule 10.6)."""

from workbench.battle.state import Offal
from workbench.battle.turn.field import Field, Piece
from workbench.rules.ships import Kind
from workbench.space.layout import Spot

TURNS_IT_LINGERS = 6


def lay_and_gulp(field: Field) -> None:
    """After the move. What is laid this turn is not there to be gulped."""
    turns_left = {patch.at: patch.turns_left for patch in field.battle.offal}
    for piece in field:
        if piece.walk.offal and piece.ship.design.kind is Kind.GULPER:
            turns_left.pop(piece.walk.offal, None)
            where = field.board.spot_text(piece.walk.offal)
            field.log.tell("10.6", f"{{}} clears the offal at {where}.", piece.now)
    for piece in field:
        if _lays(field, piece) and len(piece.walk.spots) > 1:
            turns_left |= dict.fromkeys(piece.walk.spots[:-1], 1 + TURNS_IT_LINGERS)
            field.log.tell("10.6", "{} leaves a trail of offal.", piece.now)
    _keep(field, turns_left)


def clear_old_offal(field: Field) -> None:
    _keep(field, {patch.at: patch.turns_left - 1 for patch in field.battle.offal if patch.turns_left > 1})


def _lays(field: Field, piece: Piece) -> bool:
    if piece.ship.design.kind is Kind.DEFECATOR:
        return bool(piece.plot.lay_offal)
    if piece.given.lay_offal:
        field.forbid(piece, "10.6", "{} cannot lay offal: only a Defecation ship can.")
    piece.replot(lay_offal=None)
    return False


def _keep(field: Field, turns_left: dict[Spot, int]) -> None:
    if turns_left or field.battle.offal:
        field.change(offal=tuple(Offal(at, left) for at, left in sorted(turns_left.items())))
