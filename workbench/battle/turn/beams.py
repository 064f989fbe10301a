"""Tractor beams: holding and swinging (rule 10.5)."""

from workbench.battle.state import Hold
from workbench.battle.turn.field import Field, Piece
from workbench.battle.turn.towing import cast_off
from workbench.intel.battles import Phase
from workbench.orders.combat import Swing
from workbench.rules.counting import counted
from workbench.rules.damage import TURNS_TO_CAPTURE
from workbench.rules.ships import ShipId
from workbench.space.layout import Spot


def work_beams(field: Field) -> None:
    """Every hold is won afresh each turn, strongest ship first. One that is not renewed ends."""
    contacts = field.contacts()
    holders: dict[Piece, Piece] = {}
    for piece in _strongest_first(field):
        if piece not in field or piece in holders:
            continue
        field.log.file_under(piece.at)
        held = _take_holds(
            field, piece, {n: contacts.get((piece.ship.side, n)) for n in _wanted(piece)}, holders
        )
        for swing in piece.plot.swings or ():
            _swing(field, piece, held.get(swing.contact), swing)
    field.log.begin(Phase.BEAMS)
    field.provoke(holders)
    for piece in field:
        if piece.now.held and not (piece in holders and holders[piece] in field):
            piece.change(held=None)
            field.log.tell("10.5", "{} is no longer held.", piece.now)


def _wanted(piece: Piece) -> list[int]:
    """A swing needs a hold, so it asks for one."""
    return list(
        dict.fromkeys([*(piece.plot.hold or ()), *(swing.contact for swing in piece.plot.swings or ())])
    )


def _strongest_first(field: Field) -> list[Piece]:
    holding: set[ShipId] = {piece.now.held.by for piece in field if piece.now.held}

    def precedence(piece: Piece) -> tuple[int, bool, int]:
        lot = field.hidden.pick(f"beams {piece.at}", 2**32)
        return -piece.ship.working_beams, piece.ship.id not in holding, lot

    return sorted(filter(_wanted, field), key=precedence)


def _take_holds(
    field: Field, piece: Piece, wanted: dict[int, Piece | None], holders: dict[Piece, Piece]
) -> dict[int, Piece]:
    held: dict[int, Piece] = {}
    for contact, target in wanted.items():
        others = list(held.values()) if field.house.several_holds == "together" else []
        if target is None:
            _refuse(field, piece, f"{{}} cannot hold contact {contact}: there is none in sight.")
        elif target not in field:
            continue
        elif bar := _bar(field, piece, target, holders):
            _refuse(field, piece, f"{{}} cannot hold {{}}: {bar}.", target)
        elif piece.ship.working_beams <= sum(one.ship.working_beams for one in (target, *others)):
            _report_failure(field, piece, target, with_others=bool(others))
        else:
            held[contact], holders[target] = target, piece
            _hold(field, piece, target)
    return held


def _report_failure(field: Field, piece: Piece, target: Piece, with_others: bool) -> None:
    """The tactics try holds on the off chance, and those that fail are not worth a line."""
    if piece.given.hold or piece.given.swings or _hold_of(piece, target):
        beams, them = (
            counted(piece.ship.working_beams, "beam"),
            "it" + " and the others together" * with_others,
        )
        field.log.confide(
            "10.5", f"{{}} fails to hold {{}}: {beams} must outnumber {them}.", piece.now, target.now
        )


def _hold_of(piece: Piece, target: Piece) -> Hold | None:
    """The hold that the ship has had on the target since an earlier turn."""
    return target.now.held if target.now.held and target.now.held.by == piece.ship.id else None


def _bar(field: Field, piece: Piece, target: Piece, holders: dict[Piece, Piece]) -> str | None:
    reach = field.board.tractor_range
    if not piece.ship.working_beams:
        return "it has no beams"
    if target.now.surrendering:
        return "that ship is about to surrender"
    if not field.board.in_range(piece.at, target.at, reach):
        return f"beams reach {field.board.range_text(reach)}, and not through stars, planets or offal"
    if target in holders:
        return "another ship has it"
    return None


def _hold(field: Field, piece: Piece, target: Piece) -> None:
    earlier = _hold_of(piece, target)
    disturbed = bool(piece.fired_on_by - {target.ship.id})
    turns = 0 if disturbed else 1 + (earlier.turns if earlier else 0)
    target.change(held=Hold(piece.ship.id, turns))
    if earlier is None:
        field.strikers.add(piece.ship.side)
    gap = field.board.range_text(field.board.range(piece.at, target.at, field.board.tractor_range))
    count = f"turn {turns} of the {TURNS_TO_CAPTURE} that capture it"
    if disturbed:
        count = "another ship fired at the holder, so the count towards capture starts again"
    verb = "holds" if earlier else "seizes"
    field.log.tell("10.5", f"{{1}} {verb} {{0}} at range {gap}: {count}.", target.now, piece.now)


def _swing(field: Field, piece: Piece, target: Piece | None, swing: Swing) -> None:
    if target is not None and target not in field:
        return
    where = field.board.spot_text(swing.to)
    bar = _swing_bar(field, piece, swing.to) if target else "it does not hold that ship"
    if target is None or bar:
        if piece.given.swings:
            field.forbid(piece, "10.5", f"{{}} cannot swing contact {swing.contact} to {where}: {bar}.")
        return
    body = field.board.body_at(swing.to)
    struck = [other for other in field if other is not target and field.board.overlap(other.at, swing.to)]
    put(field, target, swing.to)
    if body:
        name = "star" if body in field.battle.layout.stars else "planet"
        result, struck = f"into the {name} at {where}, which destroys it", []
    elif struck:
        others = " and ".join(f"{{{place}}}" for place in range(2, 2 + len(struck)))
        result = f"into {others} at {where}, which destroys {'both' if len(struck) == 1 else 'them all'}"
    else:
        result = f"to {where}"
    field.log.tell("10.5", f"{{1}} swings {{0}} {result}.", target.now, piece.now, *(s.now for s in struck))
    for wreck in (target, *struck) if body or struck else ():
        field.destroy(wreck)


def _swing_bar(field: Field, piece: Piece, to: Spot) -> str | None:
    board = field.board
    if board.distance(piece.at, to) > board.tractor_range:
        return f"a swing stays within {board.range_text(board.tractor_range)} of the holder"
    if not board.on_board(to):
        return "that is beyond a wall"
    return "the holder is there itself" if board.overlap(piece.at, to) else None


def put(field: Field, piece: Piece, to: Spot) -> None:
    """Sets a held ship down somewhere else, at rest."""
    if piece.ship.towing:
        cast_off(field, piece)
    piece.change(at=to, heading=None, landed=False)


def _refuse(field: Field, piece: Piece, template: str, *others: Piece) -> None:
    if piece.given.hold or piece.given.swings:
        field.forbid(piece, "10.5", template, *others)
