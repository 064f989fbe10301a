"""Ships that have been held long enough change sides (rule 10.5)."""

from itertools import takewhile

from msgspec import structs

from workbench.battle.state import Combatant, Observation, Prize
from workbench.battle.turn.beams import put
from workbench.battle.turn.field import Field, Piece
from workbench.battle.turn.towing import take_in_tow
from workbench.rules.damage import TURNS_TO_CAPTURE
from workbench.rules.ships import Ship
from workbench.rules.sides import Side
from workbench.space.layout import Spot


def take_prizes(field: Field) -> None:
    for piece in field:
        if (hold := piece.now.held) and hold.turns >= TURNS_TO_CAPTURE:
            captor = field.pieces[hold.by]
            _capture(field, captor, piece)
            if captor.plot.capture and not captor.ship.towing and captor.ship.can_tow(piece.ship):
                _draw_alongside(field, captor, piece)


def _capture(field: Field, captor: Piece, prize: Piece) -> None:
    side, was = captor.ship.side, prize.now
    field.log.tell("10.5", f"{{1}} captures {{0}}, having held it {TURNS_TO_CAPTURE} turns.", was, captor.now)
    field.take_off_board(prize)
    prize.now = Combatant(
        ship=structs.replace(was.ship, side=side, number=_next_number(field, side), towing=None),
        at=was.at,
        fleet=captor.now.fleet,
        landed=was.landed,
        provoked=True,
        contacts={watcher: known for watcher, known in was.contacts.items() if watcher is not side}
        | {was.ship.side: _as_last_known(field, was.ship)},
    )
    field.pieces[prize.ship.id] = prize
    field.prizes.append(Prize(was.ship.id, prize.ship.id, captor.ship.id))
    cargo = f", with {prize.ship.goodies} GU aboard" if prize.ship.goodies else ""
    field.log.confide("4.3", f"The prize becomes {{}}{cargo}.", prize.now)


def _as_last_known(field: Field, ship: Ship) -> Observation:
    """Its old side knows what state it was in (rule 13)."""
    numbers, design = field.battle.next_contact, ship.design
    number = numbers.get(ship.side, 1)
    field.change(next_contact=numbers | {ship.side: number + 1})
    return Observation(
        number,
        factor_lost=design.factor - ship.factor,
        speed_lost=design.speed - ship.speed,
        hulk=ship.is_hulk,
        stopped=not ship.speed,
        speed_shown=ship.speed,
    )


def _next_number(field: Field, side: Side) -> int:
    highest = max(number for owner, number in field.pieces if owner is side)
    number = max(field.battle.next_ship.get(side, 1), highest + 1)
    field.change(next_ship=field.battle.next_ship | {side: number + 1})
    return number


def _draw_alongside(field: Field, captor: Piece, prize: Piece) -> None:
    berth = prize.at if field.board.beside(captor.at, prize.at) else _berth(field, captor, prize)
    if berth:
        put(field, prize, berth)
        take_in_tow(field, captor, prize)


def _berth(field: Field, captor: Piece, prize: Piece) -> Spot | None:
    board = field.board
    free = board.free_spots(captor.at, (piece.at for piece in field))
    near = takewhile(lambda spot: board.distance(captor.at, spot) <= 2 * board.pace, free)
    beside = [spot for spot in near if board.beside(captor.at, spot)]
    return min(beside, key=lambda spot: board.distance(prize.at, spot), default=None)
