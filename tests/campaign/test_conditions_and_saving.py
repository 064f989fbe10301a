import pytest

from tests.campaign.scenario import PHROG, Game, fleet, ship, star
from workbench.intel.events import EventKind
from workbench.orders import tasks as t

HOP = fleet(PHROG, "Hop", "Moa", at=(40, 40))


def home(stock):
    return star((20, 20), "Phrog", stock=stock)


@pytest.mark.parametrize(("stock", "built"), [(108, ["Shark"]), (107, ["Moa"])])
def test_12_with_else_a_condition_is_read_once(stock, built):
    game = Game(home(stock)).play("if 108 MT at Phrog then build 1 Shark, else build 1 Moa", weeks=4)
    assert game.types() == built


def test_12_a_condition_on_the_fleet_itself_is_read_for_each_fleet():
    game = Game(HOP, fleet(PHROG, "Limp", ship("Moa", factor=1), at=(40, 40)))
    game.play("all: move N1 if damaged", weeks=2)
    assert (game.at("Hop"), game.at("Limp")) == ((40, 40), (40, 41))


def test_5_2_as_many_as_can_be_afforded():
    game = Game(home(100)).play("build as many Moas as I can afford as Swarm")
    assert (len(game.fleet("Swarm").ships), game.stocks()["Phrog"]) == (100 // 12, 100 % 12 + 5)


@pytest.mark.parametrize("other", ["every week build 1 Spy", "build 1 Spy when affordable"])
@pytest.mark.parametrize("text", ["{}\nbuild 1 Shark first when affordable", "build 1 Shark first\n{}"])
def test_5_2_nothing_that_stands_spends_the_money_of_a_first_build(text, other):
    game = Game(home(98)).play(text.format(other), weeks=2)
    assert game.types() == []
    assert game.play().types() == ["Shark"]
    assert game.play().types() == ["Shark", "Spy"]


def test_5_2_saving_holds_back_neither_a_single_order_nor_another_yards_own_stock():
    game = Game(home(20), star((30, 20), "Tadpole", owner=PHROG, gu=1, stock=12))
    game.play("build 1 Shark first\nbuild 1 Spy\nbuild 1 Moa at Tadpole when affordable")
    assert game.types() == ["Moa", "Spy"]


def test_12_afterwards_adds_to_the_tasks_of_an_earlier_mailing():
    game = Game(HOP).play("Hop: wait 2; move N1").play("Hop: afterwards move E1", weeks=2)
    assert game.at("Hop") == (41, 41)


def test_12_a_repeat_may_go_round_only_the_end_of_the_list():
    game = Game(HOP).play("Hop: move E1; repeat (move N1; wait 1)", weeks=5)
    assert (game.at("Hop"), game.fleet("Hop").tasks[-1]) == ((41, 43), t.Repeat())


@pytest.mark.parametrize(
    "mailings",
    [
        ["Hop: patrol (1,1), (2,2)\nHop: go home"],
        ["Hop: wait 1; repeat", "Hop: afterwards go home"],
        ["Hop: wait 1; stop\n#1: go home"],
    ],
)
def test_12_a_task_added_after_one_that_never_ends_is_pointed_out(mailings):
    game = Game(HOP)
    for orders in mailings:
        game.play(orders)
    (caution,) = game.events(kind=EventKind.CAUTION)
    assert '"go home"' in caution.text


def test_7_2_areas_to_avoid_add_up_until_a_fleet_is_told_to_avoid_nothing():
    game = Game(HOP).play("all: avoid north of y=90\nHop: avoid (1,1)\nHop: avoid (2,2)")
    power = game.world.powers[PHROG]
    assert len(power.standing(power.fleet("Hop")).avoid) == 3
    power = game.play("Hop: avoid nothing").world.powers[PHROG]
    assert (power.standing(power.fleet("Hop")).avoid, len(power.defaults.avoid)) == ((), 1)


def test_12_carry_on_puts_a_task_before_the_others_and_outside_their_loop():
    game = Game(HOP).play("Hop: move N1; wait 1; repeat").play("Hop: move E1 first, then carry on", weeks=4)
    assert (game.at("Hop"), len(game.fleet("Hop").programme)) == ((41, 42), 3)


def test_12_afterwards_repeat_goes_round_the_whole_list():
    game = Game(HOP).play("Hop: move N1; wait 2").play("Hop: afterwards repeat", weeks=3)
    assert game.at("Hop") == (40, 42)


@pytest.mark.parametrize(("mule", "leaves"), [((9, 9), 3), ((40, 40), 1)])
def test_12_a_wait_for_a_fleet_may_have_a_last_week(mule, leaves):
    game = Game(HOP, fleet(PHROG, "Mule", "Moa", at=mule)).play(
        "Hop: wait for Mule until week 3; move N1", weeks=4
    )
    assert [event.week for event in game.events(kind=EventKind.ARRIVAL)] == [leaves]


def test_6_1_land_all_puts_down_every_gu_and_sgu():
    game = Game(star((40, 40)), fleet(PHROG, "Van", ship("Transport", gu=2, sgu=1), at=(40, 40)))
    assert game.play("Van: land all GU", weeks=2).holding(40, 40) == (PHROG, 6)
