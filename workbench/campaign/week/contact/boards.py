"""Between the chart and a battle's boards (rules 3.1, 9.3)."""

from collections.abc import Iterable

from msgspec import structs

from workbench.battle.state import Battle, Combatant
from workbench.campaign.world import Encounter, World
from workbench.galaxy.planets import deal
from workbench.orders.combat import Guidelines
from workbench.rules.dice import Dice
from workbench.rules.ships import Ship, ShipId
from workbench.space.layout import Layout, Spot
from workbench.space.square_board import board_of, on_its_board
from workbench.space.squares import Square, on_chart
from workbench.space.systems import CENTRE, System

_AROUND = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


def chart_square(battle: Battle, spot: Spot) -> Square:
    return square_under(battle.square, spot)


def square_under(first_board: Square | None, spot: Spot) -> Square:
    assert first_board
    dx, dy = board_of(spot)
    return first_board[0] + dx, first_board[1] + dy


def board_at(battle: Battle, square: Square) -> Square:
    assert battle.square
    return square[0] - battle.square[0], square[1] - battle.square[1]


def squares_of(battle: Battle) -> list[Square]:
    return sorted(set(ship_squares(battle).values()))


def ship_squares(battle: Battle) -> dict[ShipId, Square]:
    return {combatant.ship.id: chart_square(battle, combatant.at) for combatant in battle.combatants}


def planet_dice(hidden: Dice, square: Square) -> Dice:
    """A star's cards depend on its square alone, not on when they are dealt."""
    return hidden.within(f"planets {square[0]},{square[1]}")


def laid_out(world: World, battle: Battle, squares: Iterable[Square], hidden: Dice) -> Battle:
    """The battle with the stars, planets and walls of these squares too. A star gets its planets now."""
    old = battle.layout
    stars, planets, values, walls = list(old.stars), list(old.planets), list(old.values), set(old.walls)
    for square in sorted(set(squares)):
        board = board_at(battle, square)
        for dx, dy in _AROUND:
            near = square[0] + dx, square[1] + dy
            if not on_chart(near) or near in world.galaxy.impassable:
                walls.add(board_at(battle, near))
        if square in world.galaxy.numbers and on_its_board(CENTRE, board) not in stars:
            system = _system(world, square, hidden)
            stars.append(on_its_board(CENTRE, board))
            planets += [on_its_board(planet, board) for planet in system.planets]
            values.append(on_its_board(system.value, board))
    layout = Layout(old.game, tuple(stars), tuple(planets), tuple(values), tuple(sorted(walls)))
    return structs.replace(battle, layout=layout)


def up_to_date(world: World, encounter: Encounter) -> Battle:
    """The battle with each ship, its fleet's guidelines and the sides' next numbers as they are now."""
    ships = {ship.id: ship for fleet in world.fleets_of(encounter.members) for ship in fleet.ships}
    combatants = (
        briefed(world, c, ships[c.ship.id]) if c.ship.id in ships else c for c in encounter.battle.combatants
    )
    return structs.replace(
        encounter.battle,
        combatants=tuple(combatants),
        next_ship={side: power.next_ship for side, power in world.powers.items()},
        next_contact={side: power.next_contact for side, power in world.powers.items()},
    )


def briefed(world: World, combatant: Combatant, ship: Ship) -> Combatant:
    power = world.powers[ship.side]
    fleet = power.fleet_of[ship.number]
    guidelines = power.standing(fleet).guidelines or Guidelines()
    return structs.replace(combatant, ship=ship, fleet=fleet.name, guidelines=guidelines)


def adopt(world: World, encounter: Encounter, battle: Battle) -> None:
    """Makes this the encounter's battle, with the numbers that it has used up."""
    encounter.battle = battle
    present = {combatant.ship.id for combatant in battle.combatants}
    encounter.members = {ship: member for ship, member in encounter.members.items() if ship in present}
    for side, power in world.powers.items():
        power.next_ship = max(power.next_ship, battle.next_ship.get(side, 1))
        power.next_contact = max(power.next_contact, battle.next_contact.get(side, 1))


def _system(world: World, square: Square, hidden: Dice) -> System:
    star = world.star(square)
    system = star.system or deal(planet_dice(hidden, square))
    if star.system is None:
        world.galaxy = world.galaxy.with_star(structs.replace(star, system=system))
    return system
