from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from workbench.errors import Illegal
from workbench.rules.odds import Kill, odds_row
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.rules.sides import Side
from workbench.tactics.chances import best_splits, chances, hit_odds, splits

FIRST = {2: (1, 0), 3: (1, 0), 4: (0, 1), 5: (0, 1), 6: (0, 0)}
AGAIN = {1: (1, 0), 2: (2, 0), 3: (3, 0), 4: (0, 1), 5: (0, 2), 6: (0, 0)}
THROWS = [(loss, 6) for loss in FIRST.values()] + [(loss, 1) for loss in AGAIN.values()]
"""Every way that the dice of one hit can fall, with its weight in 36ths (rule 10.3)."""


def made(name, **state):
    return structs.replace(Ship.new(Side.TODE, 1, SHIP_TYPES[name]), **state)


def enumerated(guns, defence, target, spare):
    """Every sequence of dice, one by one: the chance of each (factor lost, speed lost, destroyed)."""
    tally = Counter()
    for hits in odds_row(guns, defence).hits:
        for throws in product(THROWS, repeat=hits):
            factor, speed, beams, gone, ways = target.factor, target.speed, target.beams, False, 1
            for (lost, slowed), weight in throws:
                ways *= weight
                if factor == beams == 0:
                    gone = not spare
                else:
                    factor, beams, speed = max(factor - lost, 0), max(beams - lost, 0), max(speed - slowed, 0)
            fate = (target.factor, target.speed) if gone else (target.factor - factor, target.speed - speed)
            tally[*fate, gone] += Fraction(ways, 6 * 36**hits)
    return tally


@pytest.mark.parametrize("spare", [False, True])
@pytest.mark.parametrize(
    ("guns", "defence", "target"),
    [
        (3, 2, made("Moa")),
        (5, 5, made("Czar")),
        (1, 1, made("Scout", speed=1)),
        (1, 1, made("Grabber", factor=1, beams=3)),
        (1, 3, made("Eagle")),
    ],
)
def test_10_3_the_exact_odds_match_every_fall_of_the_dice(guns, defence, target, spare):
    tally, found = enumerated(guns, defence, target, spare), chances(guns, defence, target, spare_hulk=spare)
    for column, table in enumerate([found.factor_lost, found.speed_lost]):
        amounts = {fate[column] for fate in tally}
        assert table == {n: sum(p for fate, p in tally.items() if fate[column] == n) for n in amounts}
    assert found.destroyed == sum(p for fate, p in tally.items() if fate[2])


def test_10_2_the_hits_of_a_row():
    sixth = Fraction(1, 6)
    assert hit_odds(3, 2) == {0: sixth, 1: sixth, 2: sixth, 3: sixth, 4: 2 * sixth}
    assert hit_odds(5, 0) == hit_odds(1, 0, "top") == {10: sixth, Kill.DESTROYED: 5 * sixth}
    assert hit_odds(1, 6) == {0: 1}


def test_10_3_a_hulk_dies_of_any_hit_unless_it_is_spared():
    hulk = made("Czar", factor=0, beams=0)
    assert chances(1, 0, hulk).destroyed == Fraction(5, 6)
    assert chances(1, 0, hulk, spare_hulk=True).hulk == 1
    assert chances(5, 0, hulk, spare_hulk=True).destroyed == Fraction(5, 6)


def test_10_4_a_merchant_needs_no_roll():
    assert chances(1, 0, made("Transport")).speed_lost == {2: 1}
    assert [chances(guns, 0, made("Transport")).destroyed for guns in (0, 1, 2)] == [0, 0, 1]
    assert chances(1, 0, made("Transport", speed=0)).destroyed == 1


@given(st.integers(0, 60), st.integers(0, 12), st.sampled_from(sorted(SHIP_TYPES)))
def test_every_table_adds_up_to_one(guns, defence, name):
    found = chances(guns, defence, made(name))
    assert [sum(table.values()) for table in (found.hits, found.factor_lost, found.speed_lost)] == [1, 1, 1]


def test_9_1_the_best_split_against_each_guess():
    best = best_splits(made("Shark"), made("Czar"))
    assert [split.enemy_guns for split in best] == list(range(11))
    assert best[0].guns == 9  # nothing comes back, and 9:10 is the best row in reach
    assert best[10].guns == 5  # 5 guns already make 10:1 against no defence
    assert all(
        b.advantage >= s.advantage for b in best for s in splits(made("Shark"), made("Czar"), b.enemy_guns)
    )


def test_impossible_numbers_are_refused():
    with pytest.raises(Illegal, match="less than 0"):
        hit_odds(-1, 2)
    with pytest.raises(Illegal, match="0 to 10 guns"):
        splits(made("Shark"), made("Czar"), 11)
