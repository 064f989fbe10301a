"""Taking up a tow, and parting it (rule 10.5)."""

from workbench.battle.turn.field import Field, Piece


def part_tows(field: Field) -> None:
    """Ends each tow that the rule no longer allows."""
    towed: set[Piece] = set()
    for tug in field:
        tow = field.tow_of(tug)
        if tow and tow not in towed and tug.ship.can_tow(tow.ship) and not tow.now.held:
            towed.add(tow)
        elif tug.ship.towing:
            cast_off(field, tug)


def cast_off(field: Field, tug: Piece) -> None:
    if tow := field.tow_of(tug):
        field.log.tell("10.5", "{} no longer tows {}.", tug.now, tow.now)
    tug.change_ship(towing=None)


def take_in_tow(field: Field, tug: Piece, tow: Piece) -> None:
    if tug.ship.towing:
        cast_off(field, tug)
    tug.change_ship(towing=tow.ship.number)
    tow.change(landed=False)
    field.log.tell("10.5", "{} takes {} in tow.", tug.now, tow.now)


def rig_tows_before_moving(field: Field) -> None:
    for tug in field:
        if tug.plot.tow == 0 and tug.ship.towing:
            cast_off(field, tug)
    for tug in field:
        _rig(field, tug, last_chance=False)


def rig_tows_after_moving(field: Field) -> None:
    for tug in field:
        _rig(field, tug, last_chance=True)


def _rig(field: Field, tug: Piece, last_chance: bool) -> None:
    if not tug.plot.tow or tug.plot.tow == tug.ship.towing:
        return
    tow = field.pieces.get((tug.ship.side, tug.plot.tow))
    bar = _bar(field, tug, tow) if tow else "it is not in the battle"
    if tow and not bar:
        take_in_tow(field, tug, tow)
    elif last_chance and tug.given.tow:
        field.forbid(tug, "10.5", f"{{}} cannot tow #{tug.plot.tow}: {bar}.")


def _bar(field: Field, tug: Piece, tow: Piece) -> str | None:
    if tow.ship.speed:
        return "only a ship of speed 0 can be towed"
    if not tug.ship.can_tow(tow.ship):
        return "a tug needs some speed, and half the beams that the other was built with"
    if tug.now.held or tow.now.held:
        return "one of them is held"
    if not field.board.beside(tug.at, tow.at):
        return "they are not side by side"
    if tow in field.tugs():
        return "another ship tows it"
    return None
