import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import MT
from workbench.rules.ships import Kind, Size
from workbench.tactics.purchase import MOST_SHIPS, buy_fleet


@given(st.integers(3 * MT, 5000 * MT), st.binary(max_size=4))
def test_14_the_money_is_spent_to_the_last_ship_and_never_on_a_fortress(budget, key):
    fleet = buy_fleet(budget, Dice(key))
    assert 0 <= budget - sum(design.cost for design in fleet) < 3 * MT
    assert all(design.size is not Size.FORTRESSES for design in fleet)


def test_14_the_merchants_asked_for_come_out_of_the_same_money():
    fleet = buy_fleet(1200 * MT, Dice(b"a"), merchants=5)
    assert [design.speed for design in fleet if design.kind is Kind.MERCHANT] == [6] * 5
    assert sum(design.cost for design in fleet) <= 1200 * MT


def test_4_1_house_prices_are_paid():
    assert {d.name for d in buy_fleet(2 * MT, Dice(b"a"), HouseRules(prices={"Czar": 1}))} == {"Czar"}


def test_the_dice_alone_decide():
    assert (
        buy_fleet(1200 * MT, Dice(b"a"))
        == buy_fleet(1200 * MT, Dice(b"a"))
        != buy_fleet(1200 * MT, Dice(b"b"))
    )


def test_a_vast_sum_buys_the_most_ships_allowed():
    assert len(buy_fleet(10**12, Dice(b"a"))) == MOST_SHIPS


@pytest.mark.parametrize(("mt", "merchants", "cause"), [(2, 0, "cheapest costs 3 MT"), (24, 5, "cost 25 MT")])
def test_too_little_money_is_refused(mt, merchants, cause):
    with pytest.raises(Illegal, match=cause):
        buy_fleet(mt * MT, Dice(b"a"), merchants=merchants)
