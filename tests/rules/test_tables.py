from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import Ambiguous, Illegal
from workbench.rules.calendar import game_date
from workbench.rules.dice import Dice, draw, new_secret
from workbench.rules.house import HouseRules
from workbench.rules.money import megatons, mt_text, quarters
from workbench.rules.odds import Kill, odds_row
from workbench.rules.ships import PRINTED_PRICES, type_named
from workbench.rules.stars import PRINTED_STARS


def test_1_2_a_year_has_sixteen_months_of_four_weeks():
    assert game_date(1) == "1st week of Eju, 17,041"
    assert game_date(64) == "4th week of Doom, 17,041"
    assert game_date(70) == "2nd week of Jjuar, 17,042"


def test_1_3_money_is_exact_to_a_quarter():
    assert (quarters("115.5"), megatons(699), mt_text(699), mt_text(1)) == (462, 174.75, "174¾ MT", "¼ MT")
    with pytest.raises(Illegal, match="quarters"):
        quarters(0.1)


def test_1_4_the_printed_galaxy_makes_174_and_three_quarters():
    assert sum(row.count for row in PRINTED_STARS) == 444
    assert sum(row.count * row.production for row in PRINTED_STARS) == quarters(174.75)


def test_4_1_the_price_list_can_be_overridden():
    assert len(PRINTED_PRICES) == 120
    assert type_named("sp").name == "Spartan"
    assert HouseRules(prices={"Spy": 3}).price("Spy") == quarters(3)
    with pytest.raises(Ambiguous, match="Victory or a Schooner"):
        type_named("V")


def test_10_2_odds_round_down_to_a_row():
    assert odds_row(8, 5).name == "3:2"
    assert odds_row(1, 6) is None
    assert odds_row(99, 1).hits[1] is Kill.DESTROYED
    assert odds_row(1, 0).name == "2:1"
    assert odds_row(1, 0, "top").name == "10:1"


@given(st.text(), st.text(), st.text())
def test_a_roll_does_not_depend_on_whose_words_are_whose(first, second, label):
    key = new_secret(1)
    assert draw(key, [first, second], label) == draw(key, [second, first], label)


def test_every_face_comes_up_about_a_sixth_of_the_time():
    dice = Dice(new_secret(2))
    faces = Counter(dice.roll(str(n)).value for n in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(880 < seen < 1120 for seen in faces.values())


def test_real_dice_come_first_and_are_marked():
    dice = Dice(new_secret(3), typed={"week 1 b": 2}, queue=[6]).within("week 1")
    assert [(r.value, r.by_hand) for r in map(dice.roll, "ba")] == [(2, True), (6, True)]
    assert not dice.roll("c").by_hand
    with pytest.raises(Illegal, match="1 to 6"):
        Dice(new_secret(3), queue=[7])
