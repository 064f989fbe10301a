"""A battle's ships and planets as the rows of tables."""

from workbench.battle.state import Battle, Combatant
from workbench.rules.ships import Ship, ShipId
from workbench.rules.sides import Side
from workbench.space.boards import board_for
from workbench.space.layout import Layout

Row = dict[str, str | float | None]


def ship_rows(battle: Battle, side: Side | None = None) -> list[Row]:
    """By side and number. A destroyed ship has no row, and one that has left has no place."""
    board = board_for(battle.layout)
    towed = {(c.ship.side, c.ship.towing) for c in battle.combatants if c.ship.towing}
    rows: dict[ShipId, Row] = {ship.id: _row(ship, "", (None, None), "left") for ship in battle.escaped}
    for c in battle.combatants:
        rows[c.ship.id] = _row(c.ship, c.fleet, board.written(c.at), _status(c, c.ship.id in towed))
    return [rows[ship] for ship in sorted(rows) if side in (None, ship[0])]


def planet_rows(layout: Layout) -> list[Row]:
    places = {planet: board_for(layout).written(planet) for planet in layout.planets}
    return [{"x": x, "y": y, "value": planet in layout.values} for planet, (x, y) in places.items()]


def _row(ship: Ship, fleet: str, place: tuple[float | None, float | None], status: str) -> Row:
    return {
        "side": ship.side.value,
        "number": ship.number,
        "type": ship.type,
        "fleet": fleet or None,
        "x": place[0],
        "y": place[1],
        "factor": ship.factor,
        "speed": ship.speed,
        "beams": ship.beams,
        "gu": ship.gu,
        "sgu": ship.sgu,
        "status": status,
    }


def _status(combatant: Combatant, towed: bool) -> str:
    ship = combatant.ship
    plights = {
        "hulk": ship.is_hulk,
        "stopped": ship.speed == 0 and not ship.is_hulk,
        "held": combatant.held,
        "landed": combatant.landed,
        "towed": towed,
        "towing": ship.towing,
    }
    return ", ".join(plight for plight, holds in plights.items() if holds) or "active"
