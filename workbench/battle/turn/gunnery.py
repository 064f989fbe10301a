"""From each ship's volleys to the turn's attacks, before any die is rolled (rules 10.1, 10.2)."""

from collections import defaultdict

from workbench.battle.state import Attack, Salvo
from workbench.battle.turn.field import Field, Piece, place_label
from workbench.orders.combat import Volley
from workbench.rules.counting import counted
from workbench.rules.odds import odds_row
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.board import FAR


def lay_guns(field: Field) -> list[Attack]:
    """The attacks, in the order of their targets' positions and then of their attackers'."""
    contacts = field.contacts()
    salvos: dict[Piece, dict[Side | ShipId, list[Salvo]]] = defaultdict(lambda: defaultdict(list))
    for piece in field:
        for target, salvo in _salvos(field, piece, contacts).items():
            together = field.house.combine_fire or target.ship.design.fragile
            salvos[target][piece.ship.side if together else piece.ship.id].append(salvo)
    targets = sorted(salvos, key=lambda target: target.at)
    return [_attack(field, target, group) for target in targets for group in salvos[target].values()]


def _attack(field: Field, target: Piece, salvos: list[Salvo]) -> Attack:
    guns = sum(salvo.guns for salvo in salvos)
    odds = None if target.ship.design.fragile else odds_row(guns, target.defence, field.house.zero_defence)
    label = f"fire {place_label(field.pieces[salvos[0].ship].at)} at {place_label(target.at)}"
    return Attack(tuple(salvos), target.ship.id, target.defence, odds, label)


def _salvos(field: Field, piece: Piece, contacts: dict[tuple[Side, int], Piece]) -> dict[Piece, Salvo]:
    salvos: dict[Piece, Salvo] = {}
    fired = []
    for contact, guns in _shares(field, piece).items():
        target = contacts.get((piece.ship.side, contact))
        if target is None:
            _forbid(field, piece, "13", f"{{}} cannot fire at contact {contact}: there is none in sight.")
        elif target.now.surrendering:
            _forbid(field, piece, "8.4", "{} does not fire at {}, which is about to surrender.", target)
        elif (gap := _range(field, piece, target)) is not None:
            salvos[target] = Salvo(piece.ship.id, guns, gap)
            fired.append(Volley(contact, guns))
    piece.replot(fire=tuple(fired))
    return salvos


def _shares(field: Field, piece: Piece) -> dict[int, int]:
    """The guns for each contact. Volleys with no number share alike what the others leave."""
    volleys, manned = piece.plot.fire or (), piece.plot.guns or 0
    shares: dict[int, int] = defaultdict(int)
    for volley in volleys:
        shares[volley.contact] += max(0, min(volley.guns or 0, manned - sum(shares.values())))
    rest = [volley.contact for volley in volleys if volley.guns is None]
    for place, contact in enumerate(rest):
        shares[contact] += -((sum(shares.values()) - manned) // (len(rest) - place))
    if volleys and piece.now.landed:
        _forbid(field, piece, "9.5", "{} cannot fire: a landed ship has no guns.")
    elif sum(1 if volley.guns is None else volley.guns for volley in volleys) > manned:
        _forbid(
            field,
            piece,
            "10.2",
            f"{{}} cannot fire all that it was told to: it mans {counted(manned, 'gun')}.",
        )
    return {contact: guns for contact, guns in shares.items() if guns}


def _range(field: Field, piece: Piece, target: Piece) -> int | None:
    board = field.board
    reach = board.gun_range(piece.ship.design.gun_range)
    if (gap := board.range(piece.at, target.at, reach)) <= reach:
        return gap
    gap = (
        board.range(piece.at, target.at, board.distance(piece.at, target.at) + reach)
        if piece.given.fire
        else FAR
    )
    why = "the line of fire is blocked" if gap == FAR else f"the range is {board.range_text(gap)}"
    _forbid(
        field,
        piece,
        "10.1",
        f"{{}} cannot fire at {{}}: {why}, and its guns reach {board.range_text(reach)}.",
        target,
    )
    return None


def _forbid(field: Field, piece: Piece, rule: str, template: str, *others: Piece) -> None:
    if piece.given.fire:
        field.forbid(piece, rule, template, *others)
