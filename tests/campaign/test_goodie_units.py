import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star
from workbench.intel.events import EventKind

SPOT = (26, 20)


def carrier(side, gu, at=SPOT):
    return fleet(side, "Carrier", ship("Super Transport", gu=gu), at=at)


def landed(name=None, owner=None, gu=0, weeks=1, house=None, **landings):
    keys = {"owner": owner, "gu": gu} if owner else {}
    return Game(star(SPOT, name, landing=landings, **keys), house_rules=house or {}).play(weeks=weeks)


def test_4_2_only_merchants_carry_and_an_sgu_needs_four_in_one_hold():
    game = Game(fleet(PHROG, "Mixed", "Shark", *["Tramp Freighter"] * 4, at=(20, 20)))
    game.play("Mixed: load 1 SGU; load 5 GU; load full")
    assert len(game.failures()) == 2
    assert [row["gu"] for row in game.rows("ships")] == [0, 1, 1, 1, 1]


def test_4_2_an_sgu_cannot_be_split_and_a_dock_takes_four():
    game = Game(star(SPOT), fleet(PHROG, "Hold", ship("Transport", sgu=1, docks=1), at=SPOT))
    assert game.ship(1).room == 0
    assert "cannot be split" in game.play("Hold: land 3 GU").failures()[0]
    assert game.play("Hold: land 4 GU", weeks=2).holding(*SPOT) == (PHROG, 4)


def test_6_1_a_landing_ends_the_move_and_takes_effect_next_week():
    game = Game(star(SPOT), carrier(PHROG, 2, at=(25, 20))).play("Carrier: go to (26,20); land 1 GU; move E3")
    assert (game.at("Carrier"), game.holding(*SPOT), game.ship(1).gu) == (SPOT, (None, 0), 1)
    game.play()
    assert (game.at("Carrier"), game.holding(*SPOT)) == ((29, 20), (PHROG, 1))


def test_6_1_an_armed_enemy_that_came_no_later_bars_the_landing():
    game = Game(star(SPOT), carrier(PHROG, 2, at=(25, 20)), fleet(TODE, "Picket", "Jetsam", at=(27, 20)))
    game.play("Carrier: colonise nearest 1", "Picket: go to (26,20)", weeks=1)
    assert (game.at("Carrier"), game.ship(1).gu) == (SPOT, 2)


@pytest.mark.parametrize(("enemy", "delay"), [("Spy", ""), ("Jetsam", "wait 1;")])
def test_6_1_an_unarmed_or_later_enemy_does_not(enemy, delay):
    game = Game(star(SPOT), carrier(PHROG, 2, at=(25, 20)), fleet(TODE, "Picket", enemy, at=(27, 20)))
    orders = "Carrier: go to (26,20); " + ("wait until week 2; " if delay else "") + "land 2 GU"
    game.play(orders, f"Picket: {delay} go to (26,20)", weeks=3)
    assert game.holding(*SPOT) == (PHROG, 2)


def test_6_1_if_both_stay_a_battle_opens_and_gu_go_down_on_the_value_planet():
    game = Game(
        star(SPOT, planets=[(10, 40)]),
        fleet(PHROG, "Carrier", ship("Super Transport", gu=2), "Scout", at=(25, 20)),
        fleet(TODE, "Picket", "Jetsam", at=(27, 20)),
    )
    stand = "all: on meeting stand\n"
    game.play(stand + "Carrier: go to (26,20); land 2 GU", stand + "Picket: go to (26,20)", weeks=2)
    assert (game.turns_fought, game.holding(*SPOT)) == (1, (None, 0))
    assert game.play(weeks=3).holding(*SPOT) == (PHROG, 2)
    assert game.fleet("Carrier").tasks == []


@pytest.mark.parametrize(
    ("there", "attack", "capture", "result"),
    [
        (3, 3, "match", (PHROG, 0)),
        (3, 5, "match", (PHROG, 2)),
        (3, 2, "match", (TODE, 1)),
        (0, 1, "match", (PHROG, 1)),
        (3, 3, "exceed", (TODE, 0)),
        (3, 4, "exceed", (PHROG, 1)),
    ],
)
def test_6_2_opposing_goodie_units_cancel_one_for_one(there, attack, capture, result):
    assert landed(owner=TODE, gu=there, house={"capture": capture}, Phrog=attack).holding(*SPOT) == result


def test_6_2_the_owners_units_of_the_same_week_count_first():
    assert landed(owner=TODE, gu=1, Phrog=2, Tode=2).holding(*SPOT) == (TODE, 1)


def test_6_2_equal_landings_leave_an_unowned_star_unowned():
    assert landed(Phrog=2, Tode=2).holding(*SPOT) == (None, 0)
    assert landed(Phrog=2, Tode=3).holding(*SPOT) == (TODE, 1)


@pytest.mark.parametrize(("there", "left"), [(3, 1), (5, 4)])
def test_6_2_enough_is_the_fewest_that_take_the_star_or_none(there, left):
    game = Game(star(SPOT, owner=TODE, gu=there), carrier(PHROG, 4)).play("Carrier: land enough GU")
    assert game.ship(1).gu == left


def test_6_3_a_raid_costs_six_a_unit_out_of_the_homes_own_production():
    game = Game(star((150, 200), "Tode", gu=1, landing={"Phrog": 3}), star((9, 9), "Rana", owner=TODE)).play()
    assert (game.holding(150, 200), game.debt(150, 200)) == ((TODE, 0), 2 * 6 - 5)
    assert game.play(weeks=2).stocks(TODE) == {"Tode": 700 + 15 - 12, "pool": 6}


def test_6_4_the_navy_joins_the_first_to_colonise_and_takes_orders_in_advance():
    game = Game(star(SPOT, "Tadpole"), carrier(PHROG, 1))
    game.play("Carrier: land 1 GU\nTadpole: move N6")
    assert game.fleet("Tadpole") is None
    navy = game.play().fleet("Tadpole")
    assert sorted(s.type for s in navy.ships) == ["Moa"] * 10 + ["Shark"] * 4 + ["Super Cargo Ship"] * 4
    assert (navy.at, navy.goodies) == ((26, 26), 16)


def test_6_4_six_stand_against_the_loyal_six_and_the_rest_cancel_the_owners():
    held = landed("Tadpole", TODE, 2, Phrog=7).world.holding(SPOT)
    assert (held.owner, held.gu, held.besiegers) == (TODE, 1, 6)
    taken = landed("Tadpole", TODE, 2, Phrog=9)
    assert (taken.holding(*SPOT), taken.world.holding(SPOT).besiegers, taken.types()) == ((PHROG, 1), 0, [])


def test_6_4_besiegers_stay_until_the_owners_new_units_cancel_them():
    game = landed("Tadpole", TODE, 0, weeks=5, Phrog=4)
    assert game.world.holding(SPOT).besiegers == 4
    held = game.play(tode="land 5 GU at Tadpole", weeks=2).world.holding(SPOT)
    assert (held.gu, held.besiegers) == (1, 0)


def test_6_5_a_lost_ships_units_drift_for_anyone_and_its_dock_is_lost():
    game = Game(
        fleet(TODE, "Doomed", ship("Transport", gu=3, docks=1), at=(40, 40)),
        fleet(PHROG, "Finder", "Super Transport", at=(43, 40)),
    ).play(tode="scuttle #1")
    assert game.rows("cargo", PHROG) == []
    assert game.play("Finder: go to (40,40)").rows("cargo", PHROG)[0]["gu"] == 3
    assert (game.play("Finder: load full").ship(1).gu, game.ship(1).docks, game.rows("cargo")) == (3, 0, [])


def test_6_5_units_drift_where_their_ship_is_shot_down():
    game = Game(
        fleet(TODE, "Prey", ship("Transport", gu=3), "Jetsam", at=(40, 40)),
        fleet(PHROG, "Wolf", "Dreadnought", at=(40, 40)),
    ).play("Wolf: in battle target merchants", "Prey: on meeting stand", weeks=2)
    assert [(row["x"], row["gu"], row["drifting"]) for row in game.rows("cargo")] == [(40, 3, True)]


@pytest.mark.parametrize(
    ("money", "supers", "stars", "warning"),
    [(0, 1, 4, "1 of its 4 stars: an SGU"), (4, 0, 3, "2 of its 3 stars"), (0, 1, 1, None), (8, 1, 4, None)],
)
def test_5_2_a_fleet_that_sets_out_with_too_little_to_colonise_says_so(money, supers, stars, warning):
    game = Game(fleet(PHROG, "Mule", "Super Cargo Ship", at=(20, 20)))
    game.world.holdings[20, 20].stock = 4 * (money + 8 * supers)  # in quarters
    game.play("buy 1 SGU\n" * supers + f"Mule: load full; colonise nearest {stars}")
    told = [e.text for e in game.journals[0].events if e.kind is EventKind.CAUTION and e.rule == "5.2"]
    assert [warning in text for text in told] == [True] * bool(warning)


@pytest.mark.parametrize(("stars", "cargo"), [("nearest 3", (3, 0)), ("nearest 1", (0, 1))])
def test_5_2_a_fleet_that_is_to_take_several_stars_loads_single_gu_first(stars, cargo):
    game = Game(fleet(PHROG, "Mule", "Super Cargo Ship", at=(20, 20)))
    game.world.holdings[20, 20].stock = 4 * (8 + 6)  # in quarters: an SGU and 3 GU
    game.play(f"buy 1 SGU\nMule: load full; take {stars}")
    assert (game.ship(1).gu, game.ship(1).sgu) == cargo
