from itertools import combinations

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from tests.battle.skirmish import PHROG, PIRATE, TODE
from tests.battle.strategies import battles, houses, played, plots_for
from workbench.battle.sight import look_around
from workbench.battle.state import Battle
from workbench.rules.sides import opponent
from workbench.space.boards import board_for
from workbench.space.layout import Game

every_board = pytest.mark.parametrize("game", Game)
briefly = settings(max_examples=15)


def relabelled(battle, new_id):
    """The same ships under other sides or numbers, listed backwards."""
    ships = [
        structs.replace(c, ship=structs.replace(c.ship, side=side, number=number), contacts={})
        for c in reversed(battle.combatants)
        for side, number in [new_id(*c.ship.id)]
    ]
    return look_around(Battle(battle.layout, tuple(ships)))


def position(battle, side_of=lambda side: side):
    def unnumbered(ship):
        return structs.replace(ship, side=side_of(ship.side), number=0, towing=bool(ship.towing))

    ships = [
        (c.at, c.heading, c.landed, c.held and c.held.turns, unnumbered(c.ship)) for c in battle.combatants
    ]
    return ships, battle.offal, battle.ended


def rolls(turn):
    return [roll for entry in turn.records[None].log for roll in entry.rolls]


@pytest.mark.slow
@every_board
@briefly
@given(data=st.data(), house=houses)
def test_swapping_the_sides_gives_the_mirror_whatever_is_plotted(game, data, house):
    battle = data.draw(battles(game))
    mirror = relabelled(battle, lambda side, number: (opponent(side), number))
    while not battle.ended and battle.turn < 4:
        plots = data.draw(plots_for(battle))
        swapped = {(opponent(side), number): plot for (side, number), plot in plots.items()}
        turn, other = played(battle, plots, house), played(mirror, swapped, house)
        battle, mirror = turn.battle, other.battle
        assert position(battle) == position(mirror, opponent)
        assert rolls(turn) == rolls(other)
        assert turn.records[PHROG].log == other.records[TODE].log


@every_board
@briefly
@given(data=st.data(), house=houses)
@pytest.mark.slow
def test_numbering_and_listing_the_ships_in_another_order_changes_nothing(game, data, house):
    battle = data.draw(battles(game))
    other = relabelled(battle, lambda side, number: (side, 9 - number))
    while not battle.ended and battle.turn < 6:
        battle, other = played(battle, house=house).battle, played(other, house=house).battle
        assert position(battle) == position(other)


@pytest.mark.slow
@every_board
@briefly
@given(data=st.data(), house=houses)
def test_any_plots_leave_a_lawful_position_with_every_ship_accounted_for(game, data, house):
    battle = data.draw(battles(game, (PHROG, TODE, PIRATE)))
    while not battle.ended and battle.turn < 4:
        turn = played(battle, data.draw(plots_for(battle)), house)
        check_accounts(battle, turn)
        battle = turn.battle
        check_position(battle)
        assert len({roll.label for roll in rolls(turn)}) == len(rolls(turn))


def check_accounts(before, turn):
    ships = [c.ship for c in turn.battle.combatants] + [
        gone.ship for gone in (*turn.wrecks, *turn.departures)
    ]
    assert sorted(ship.type for ship in ships) == sorted(c.ship.type for c in before.combatants)
    landed = sum(delivery.gu for delivery in turn.deliveries)
    assert sum(ship.goodies for ship in ships) + landed == sum(c.ship.goodies for c in before.combatants)


def check_position(battle):
    board, ships = board_for(battle.layout), {c.ship.id: c for c in battle.combatants}
    assert len(ships) == len(battle.combatants)
    assert not any(board.overlap(a.at, b.at) for a, b in combinations(battle.combatants, 2))
    for c in battle.combatants:
        assert board.is_open(c.at)
        assert not c.held or ships[c.held.by].ship.side is not c.ship.side
        assert not c.ship.towing or c.ship.can_tow(ships[c.ship.side, c.ship.towing].ship)
    assert msgspec.json.decode(msgspec.json.encode(battle), type=Battle) == battle


@every_board
@settings(max_examples=10)
@given(data=st.data())
@pytest.mark.slow
def test_9_6_every_battle_ends_and_the_tactics_plot_nothing_illegal(game, data):
    battle = data.draw(battles(game))
    while not battle.ended:
        turn = played(battle)
        battle = turn.battle
        check_position(battle)
        assert not turn.faults
        assert battle.turn <= 64
