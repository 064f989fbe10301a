from fractions import Fraction

from msgspec import structs

from workbench.rules.damage import MISS, Damage, after_guns, after_hit, damaged, hit_chances
from workbench.rules.ships import Ship, type_named
from workbench.rules.sides import Side


def new(name, **state):
    return structs.replace(Ship.new(Side.PHROG, 1, type_named(name)), **state)


def test_10_3_the_chances_of_one_hit():
    in_36 = {Damage(1, 0): 13, Damage(2, 0): 1, Damage(3, 0): 1, Damage(0, 1): 13, Damage(0, 2): 1, MISS: 7}
    assert hit_chances() == {damage: Fraction(ways, 36) for damage, ways in in_36.items()}


def test_10_3_each_factor_takes_a_beam_and_each_stops_at_0():
    assert damaged(new("Shark"), Damage(factor=2)) == new("Shark", factor=7, beams=7)
    assert damaged(new("Moa"), Damage(factor=3)) == new("Moa", factor=0, beams=0)
    assert damaged(new("Moa", speed=1), Damage(speed=2)) == new("Moa", speed=0)


def test_10_3_a_wrestler_is_no_hulk_until_its_spare_beams_are_gone():
    ship = damaged(new("Grabber", factor=0, beams=2), Damage(factor=1))
    assert (ship.beams, ship.is_hulk) == (1, False)
    assert damaged(ship, Damage(factor=1)).is_hulk


def test_10_3_even_a_miss_destroys_a_hulk_unless_it_is_spared():
    hulk = new("Czar", factor=0, beams=0)
    assert after_hit(hulk, MISS) is None
    assert after_hit(hulk, Damage(speed=1), spare_hulk=True) == hulk


def test_10_4_one_gun_stops_and_two_destroy():
    assert [after_guns(new("Spy"), guns) for guns in range(3)] == [new("Spy"), new("Spy", speed=0), None]
    assert after_guns(new("Transport", speed=0), 1) is None
