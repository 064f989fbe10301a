from fractions import Fraction

import pytest
from msgspec import structs

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.battle.entry import enter, without
from workbench.battle.sight import contact
from workbench.battle.state import Arrival, Battle, Combatant
from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.ships import Ship, type_named
from workbench.space.layout import Layout
from workbench.space.squares import Direction, distance

EMPTY = Battle(Layout())


def arrival(side, number, came_from=None, design="Moa", state=None, **keys):
    ship = structs.replace(Ship.new(side, number, type_named(design)), **(state or {}))
    return Arrival(Combatant(ship, (0, 0)), came_from and Direction(came_from), **keys)


def entered(*arrivals, battle=EMPTY, dice=()):
    return enter(battle, arrivals, Dice(b"open", queue=dice), Dice(b"hidden"), HouseRules())


def places(battle):
    return {c.ship.id: c.at for c in battle.combatants}


@pytest.mark.parametrize(
    ("side", "point", "heading"),
    [
        ("SW", (1, 1), 45), ("S", (40, 1), 0), ("SE", (80, 1), 315), ("W", (1, 40), 90),
        ("E", (80, 40), 270), ("NW", (1, 80), 135), ("N", (40, 80), 180), ("NE", (80, 80), 225),
    ],
)  # fmt: skip
def test_8_2_a_ship_enters_on_the_side_it_came_from_heading_inward(side, point, heading):
    (ship,) = entered(arrival(PHROG, 1, side)).combatants
    assert (ship.at, ship.heading) == (point, heading)


def test_8_2_those_that_do_not_fit_take_the_nearest_squares_of_the_same_board():
    battle = entered(*(arrival(PHROG, number, "SW") for number in range(1, 7)))
    assert set(places(battle).values()) == {(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)}


def test_8_2_a_ship_that_did_not_move_starts_by_the_value_planet_or_the_centre():
    system = Battle(Layout(stars=((40, 40),), planets=((40, 60), (20, 40)), values=((20, 40),)))
    (guard,) = entered(arrival(TODE, 1), battle=system).combatants
    assert (distance(guard.at, (20, 40)), guard.heading) == (1, None)
    assert places(entered(arrival(TODE, 1))) == {(TODE, 1): (40, 40)}


def test_8_2_of_enemies_by_one_point_the_earlier_starts_opposite():
    battle = entered(arrival(PHROG, 1, "W", time=Fraction(1, 2)), arrival(TODE, 1, "W", time=Fraction(1, 3)))
    assert places(battle) == {(PHROG, 1): (1, 40), (TODE, 1): (80, 40)}


def test_8_2_a_tie_goes_to_a_die_that_does_not_know_the_sides_names():
    def opposite(czar, moa, die):
        battle = entered(arrival(czar, 1, "W", "Czar"), arrival(moa, 1, "W"), dice=[die])
        return next(c.ship.type for c in battle.combatants if c.at == (80, 40))

    winners = [opposite(PHROG, TODE, die) for die in range(1, 7)]
    assert sorted(winners) == ["Czar"] * 3 + ["Moa"] * 3
    assert [opposite(TODE, PHROG, die) for die in range(1, 7)] == winners


@pytest.mark.parametrize("gap", [16, 40, 61])
def test_8_2_a_follower_starts_at_its_range_on_the_same_board_towards_its_entry_point(gap):
    at = places(entered(arrival(TODE, 1, "W", followed=True), arrival(PHROG, 1, "W", following_at=gap)))
    assert at[TODE, 1] == (40, 40)
    assert distance(at[PHROG, 1], (40, 40)) == gap
    assert at[PHROG, 1][0] == max(1, 40 - gap)


def test_8_2_a_newcomer_joins_on_its_own_board_with_the_next_contact_number():
    battle = entered(arrival(PHROG, 1, "W"), arrival(TODE, 1, "E"))
    battle = entered(arrival(TODE, 2, "N", board=(1, 0)), battle=battle)
    assert contact(battle, PHROG, 2).at == (120, 80)


def test_8_2_a_towed_ship_starts_beside_its_tug():
    crowd = [arrival(PHROG, number, "S") for number in range(3, 30)]
    tug, tow = arrival(PHROG, 1, "S", state={"towing": 2}), arrival(PHROG, 2, "S", state={"speed": 0})
    at = places(entered(*crowd, tug, tow))
    assert distance(at[PHROG, 1], at[PHROG, 2]) == 1


def test_8_2_squares_do_not_depend_on_ship_numbers_or_their_order():
    def types(*designs):
        battle = entered(*(arrival(PHROG, number, "N", design) for number, design in enumerate(designs, 1)))
        return {c.at: c.ship.type for c in battle.combatants}

    assert types("Czar", "Moa", "Spy", "Shark") == types("Spy", "Shark", "Moa", "Czar")


def test_a_battle_holds_2000_ships_and_no_more():
    fleet = [arrival(PHROG, number, "N") for number in range(1, 2001)]
    full = entered(*fleet)
    assert len(set(places(full).values())) == 2000
    with pytest.raises(Illegal, match="2,000 ships"):
        entered(arrival(TODE, 1), battle=full)


def test_a_ship_taken_off_lets_go_its_hold_and_its_tug_is_free():
    game = Skirmish(
        phrog("Czar", 10, 10), tode("Moa", 12, 10), tode("Shark", 50, 50), tode("Moa", 50, 51, speed=0)
    )
    game.play("#1: hold contact 1", "#2: plot none; tow #3")
    rest = without(game.battle, [(PHROG, 1), (TODE, 3)]).combatants
    assert [(c.held, c.ship.towing, c.contacts) for c in rest] == [(None, None, {})] * 2


@pytest.mark.parametrize(
    ("walls", "point"),
    [
        ([(0, 1)], (80, 80)),
        ([(-1, 1), (0, 1), (1, 1)], (80, 40)),
        ([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y > 0], (40, 40)),
    ],
)
def test_8_2_no_ship_enters_from_a_cloud(walls, point):
    early, late = arrival(PHROG, 1, "S"), arrival(TODE, 1, "S", time=Fraction(1, 2))
    assert places(entered(early, late, battle=Battle(Layout(walls=tuple(walls)))))[PHROG, 1] == point
