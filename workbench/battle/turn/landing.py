"""Landing, taking off, and putting down GU (rule 9.5)."""

from workbench.battle.state import Delivery
from workbench.battle.turn.field import Field, Piece
from workbench.rules.ships import Cargo, Kind, fewest_covering
from workbench.space.layout import Spot


def land_and_take_off(field: Field) -> None:
    """Each ends the ship's move, so both come before the guns fire."""
    for piece in field:
        if piece.now.landed and (piece.plot.take_off or piece.given.legs):
            _take_off(field, piece)
        elif not piece.now.landed and piece.given.take_off:
            field.forbid(piece, "9.5", "{} cannot take off: it has not landed.")
        elif not piece.now.landed and piece.plot.land_gu is not None:
            _land(field, piece)
        if piece.now.landed:
            piece.replot(guns=0)


def put_down(field: Field) -> None:
    """A ship that was captured this turn no longer follows its old side's plot."""
    for piece in field:
        if not piece.now.landed or piece.ship.id not in field.roster:
            continue
        if _beside(field, piece, field.battle.layout.values):
            _claim(field, piece)
            _unload(field, piece)
        elif piece.given.land_gu:
            field.forbid(piece, "9.5", "{} keeps its GU: this planet does not hold the star's value.")


def _take_off(field: Field, piece: Piece) -> None:
    if bar := _helpless(piece):
        piece.replot(take_off=None)
        if piece.given.take_off:
            field.forbid(piece, "9.5", f"{{}} cannot take off: {bar}.")
        return
    piece.replot(take_off=True, land_gu=None)
    piece.change(landed=False)
    field.log.tell("9.5", "{} takes off, which ends its move.", piece.now)


def _land(field: Field, piece: Piece) -> None:
    layout = field.battle.layout
    body = _beside(field, piece, (*layout.values, *layout.planets))
    bar = _helpless(piece)
    if body and not bar:
        piece.change(landed=True, heading=None)
        where = f"{'star' if body in layout.stars else 'planet'} at {field.board.spot_text(body)}"
        field.log.tell("9.5", f"{{}} lands on the {where}, and has no guns or defence there.", piece.now)
        return
    piece.replot(land_gu=None)
    if piece.given.land_gu is not None:
        field.forbid(piece, "9.5", f"{{}} cannot land: {bar or 'it is not beside a planet'}.")


def _helpless(piece: Piece) -> str | None:
    return "it is held" if piece.now.held else None if piece.ship.speed else "it is dead in space"


def _beside(field: Field, piece: Piece, bodies: tuple[Spot, ...]) -> Spot | None:
    return next((body for body in bodies if field.board.beside_body(piece.at, body)), None)


def _claim(field: Field, piece: Piece) -> None:
    """The feat that wins an attack on a star (rule 14)."""
    side, landed = piece.ship.side, field.battle.landed
    if field.battle.mission and piece.ship.design.kind is Kind.MERCHANT and side not in landed:
        field.change(landed=(*landed, side))


def _unload(field: Field, piece: Piece) -> None:
    wanted = piece.plot.land_gu or 0
    if (piece.given.land_gu or 0) > piece.ship.goodies:
        field.forbid(
            piece, "9.5", f"{{}} cannot put down {wanted} GU: it has {piece.ship.goodies or 'none'}."
        )
    aboard = piece.ship.gu, piece.ship.sgu
    gu, sgu = fewest_covering(wanted, *aboard) or aboard
    if total := gu + Cargo.SGU.room * sgu:
        piece.change_ship(gu=piece.ship.gu - gu, sgu=piece.ship.sgu - sgu)
        piece.change(delivered=piece.now.delivered + total)
        field.deliveries.append(Delivery(piece.ship.id, piece.at, total))
        field.log.confide("9.5", f"{{}} puts down {total} GU.", piece.now)
