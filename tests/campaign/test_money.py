import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star
from workbench.errors import Illegal


def test_1_1_the_referee_runs_a_guard_for_each_group_that_has_a_major_star():
    game = Game(star((60, 60), "Pirate"), star((90, 110), "Android"))
    assert {fleet.side for fleet in game.view().fleets} == {"Pirate", "Android"}


def test_1_3_each_side_starts_with_700_mt_at_home():
    assert (Game().stocks(), Game().stocks(TODE)) == ({"Phrog": 700, "pool": 0}, {"Tode": 700, "pool": 0})


def test_1_4_a_concession_ends_the_campaign():
    game = Game().play(tode="concede")
    assert game.world.outcome.winner is PHROG
    with pytest.raises(Illegal, match="ended in week 1"):
        game.play()


def test_1_4_two_concessions_are_a_draw():
    assert Game().play("concede", "concede").world.outcome.winner is None


def test_1_4_two_thirds_of_production_must_be_held_for_four_weeks():
    # Two thirds of 174¾ MT is 116½, and his home makes 5 of it.
    assert Game(star((30, 30), owner=PHROG, production=111.25)).play(weeks=5).world.outcome is None
    game = Game(star((30, 30), owner=PHROG, production=111.5)).play(weeks=3)
    assert game.world.outcome is None
    assert (game.play().world.outcome.winner, game.world.outcome.week) == (PHROG, 4)


@pytest.mark.parametrize(("stars", "winner"), [([], None), ([star((9, 9), owner=TODE)], TODE)])
def test_1_4_at_the_last_week_the_higher_production_wins(stars, winner):
    outcome = Game(*stars, house_rules={"last_week": 2}).play(weeks=2).world.outcome
    assert (outcome.week, outcome.winner) == (2, winner)


@pytest.mark.parametrize(("name", "first"), [("Pope", 17), ("Tombstone", 33), ("Offal Eater", 49)])
def test_4_1_new_types_come_in_their_weeks(name, first):
    game = Game(week=first - 1).play(f"build 1 {name}")
    assert game.types() == []
    assert f"before week {first}" in game.failures()[0]
    assert game.play(f"build 1 {name}").types() == [name]


def test_4_1_a_house_price_is_what_is_paid():
    game = Game(house_rules={"prices": {"Shark": 1}}).play("build 2 Shark")
    assert game.stocks()["Phrog"] == 700 - 2 + 5


def test_5_1_a_yard_keeps_its_own_and_the_rest_goes_to_the_pool():
    game = Game(
        star((30, 30), "Tadpole", owner=PHROG),
        star((31, 30), "Rana", owner=PHROG),
        star((32, 30), owner=PHROG),
    )
    assert game.play(weeks=2).stocks() == {"Phrog": 710, "Tadpole": 4, "pool": 4.5}


@pytest.mark.parametrize(
    ("owner", "stocks"), [({"owner": PHROG}, {"Pirate": 4, "pool": 0}), ({}, {"pool": 1})]
)
def test_5_1_a_secondary_pays_its_major_star_if_one_side_owns_both(owner, stocks):
    game = Game(star((60, 60), "Pirate", **owner), star((62, 60), "Skull", owner=PHROG), guards=False)
    assert game.play().stocks() == {"Phrog": 705, **stocks}


def test_5_1_the_numbered_android_stars_pay_the_pool_until_ordered_otherwise():
    game = Game(
        star((90, 110), "Android", owner=PHROG), star((91, 110), group="Android", owner=PHROG), guards=False
    )
    assert game.play().stocks() == {"Phrog": 705, "Android": 3, "pool": 1}
    assert game.play("pay Android stars to Android").stocks() == {"Phrog": 710, "Android": 7, "pool": 1}


def test_5_2_a_build_is_paid_from_the_stock_and_then_the_pool_and_may_move_at_once():
    game = Game(star((20, 20), "Phrog", stock=10), players={"Phrog": {"pool": 5}})
    game.play("build 1 Moa as Runner\nRunner: move E10")
    assert game.stocks() == {"Phrog": 5, "pool": 3}
    assert game.at("Runner") == (30, 20)


def test_5_2_the_pool_cannot_be_spent_at_a_groups_star():
    game = Game(star((60, 60), "Pirate", owner=PHROG, stock=1), players={"Phrog": {"pool": 50}}, guards=False)
    assert "1 MT can be spent at Pirate" in game.play("build 1 Spy at Pirate").failures()[0]


def test_5_2_a_line_that_cannot_be_paid_in_full_buys_nothing():
    game = Game().play("build 1 Spy, 5 Dreadnought\nbuild 1 Moa")
    assert game.types() == ["Moa"]
    assert [event.line for event in game.events(kind="order failed")] == [1]


def test_5_2_cargo_waits_at_the_yard_and_load_buys_only_the_rest():
    game = Game(fleet(PHROG, "Hold", "Transport", at=(20, 20))).play("buy 3 GU").play("Hold: load 5 GU")
    assert (game.ship(1).gu, game.stocks()["Phrog"], game.rows("cargo")) == (5, 700 - 10 + 10, [])


def test_5_2_landing_at_a_yard_needs_no_ship():
    assert Game().play("land 1 SGU at Phrog", weeks=2).holding(20, 20) == (PHROG, 4)


def test_5_2_stock_cargo_and_docks_change_hands_with_the_star():
    game = Game(
        star((60, 60), "Pirate", owner=TODE, stock=40, docks=1),
        ("cargo", {"at": (60, 60), "gu": 3}),
        fleet(PHROG, "Taker", ship("Cargo Ship", gu=1), at=(60, 60)),
        guards=False,
    ).play("Taker: land 1 GU", weeks=2)
    assert game.stocks()["Pirate"] == 40 + 3 + 3
    assert [(row["place"], row["gu"]) for row in game.rows("cargo", PHROG)] == [("Pirate", 3)]
    assert (game.known(60, 60).docks, game.rows("cargo", TODE)) == (1, [])


def test_5_2_cargo_passes_between_friends_and_anyone_loads_at_an_unowned_star():
    game = Game(
        star((40, 40)),
        fleet(TODE, "Giver", ship("Cargo Ship", gu=4), at=(40, 40)),
        fleet(TODE, "Friend", "Cargo Ship", at=(40, 40)),
        fleet(PHROG, "Finder", "Cargo Ship", at=(44, 40)),
    ).play(
        "Finder: go to (40,40); load full",
        "Giver: give 1 GU to Friend; unload 3 GU; move N2\nFriend: move N2",
        2,
    )
    assert (game.ship(1).gu, game.ship(1, TODE).gu, game.ship(2, TODE).gu) == (3, 0, 1)
