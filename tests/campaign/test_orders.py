import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone

HERE = (50, 50)


def runner(*others):
    return Game(fleet(PHROG, "Runner", "Moa", at=HERE), *others)


def test_12_a_side_that_sends_no_orders_goes_on_with_its_old_ones():
    assert runner().play("Runner: move N25").play(weeks=2).at("Runner") == (50, 75)


def test_12_a_star_taken_at_the_start_of_the_week_counts_for_that_weeks_conditions_and_builds():
    game = Game(star(HERE, "Tadpole", landing={"Phrog": 1}), players={"Phrog": {"pool": 2}})
    assert game.play("if Tadpole is ours then build 1 Spy at Tadpole as Eye").at("Eye") == HERE


def test_12_conditions_are_all_read_before_any_order_is_carried_out():
    game = Game().play("build 1 Moa\nif 700 MT at Phrog then build 1 Spy")
    assert game.types() == ["Moa", "Spy"]


def test_a_condition_fires_once_and_lapses_with_the_mailing():
    assert Game().play("if 705 MT at Phrog then build 1 Spy", weeks=5).types() == ["Spy"]
    assert Game().play("if 710 MT at Phrog then build 1 Spy").play(weeks=5).types() == []


def test_a_condition_uses_only_what_the_side_has_seen():
    game = runner(star((50, 55), "Rana", owner=TODE))
    game.play("Runner: move N9\nif Rana is enemy then build 1 Spy")
    assert game.types() == ["Moa"]
    assert game.play("if Rana is enemy and not enemy seen then build 1 Spy").types() == ["Moa", "Spy"]


def test_every_and_when_affordable_stand_over_mailings_until_done_or_cancelled():
    game = Game(star((20, 20), "Phrog", stock=2)).play(
        "every 3 weeks build 1 Spy\nbuild 1 Moa when affordable"
    )
    assert game.play(weeks=3).types() == ["Moa", "Spy", "Spy"]
    assert [entry.number for entry in game.view(PHROG).recurring] == [1]
    assert game.play("cancel 1", weeks=6).types() == ["Moa", "Spy", "Spy"]


def test_a_line_for_a_week_past_the_mailing_stands_until_then():
    game = Game().play("week 4:\nbuild 1 Spy", weeks=2)
    assert [entry.due for entry in game.view(PHROG).recurring] == [4]
    assert (game.play().types(), game.play().types(), game.view(PHROG).recurring) == ([], ["Spy"], ())


def test_a_second_line_adds_tasks_and_a_later_week_replaces_them():
    game = runner().play("Runner: move N5\nRunner: move E30\nweek 2:\nRunner: move S1", weeks=3)
    assert game.at("Runner") == (55, 54)


def test_wait_counts_whole_weeks():
    game = runner().play("Runner: move N1; wait 2; move N1", weeks=3)
    assert (game.at("Runner"), game.play().at("Runner")) == ((50, 51), (50, 52))


def test_patrol_and_repeat_go_round_and_never_hang():
    assert runner().play("Runner: patrol (50,54), (50,50)", weeks=2).at("Runner") == (50, 54)
    assert runner().play("Runner: move N1; move E1; repeat", weeks=2).at("Runner") == (60, 60)
    assert runner().play("Runner: go to (50,50); repeat", weeks=2).at("Runner") == HERE


def test_each_fleet_explores_the_nearest_stars_on_no_other_list():
    stars = [star((20, 20 + n)) for n in (2, -3, 4, 30)]
    game = Game(*stars).play("build 3 Spy as Eyes\neach Eyes: explore nearest 1", weeks=2)
    assert [game.at(f"Eyes {n}") for n in (1, 2, 3)] == [(20, 22), (20, 17), (20, 24)]
    assert game.play("each Eyes: go home", weeks=2).at("Eyes 3") == (20, 20)


def test_colonise_passes_over_an_owned_star():
    game = Game(
        star((22, 20), "Rana", owner=TODE),
        star((24, 20), "Alytes"),
        fleet(PHROG, "Hold", "Super Cargo Ship", at=(20, 20)),
    ).play("Hold: load 2 GU; colonise Rana, Alytes", weeks=2)
    assert (game.holding(22, 20), game.holding(24, 20), game.ship(1).gu) == ((TODE, 0), (PHROG, 1), 1)


def test_ships_tasked_by_number_leave_their_fleet_with_its_standing_orders():
    game = Game(fleet(PHROG, "Guard", "Moa", "Moa", "Moa", at=HERE)).play(
        "Guard: on meeting stand\n#2-3: move N1"
    )
    assert (game.at("Guard"), game.at("Fleet 2")) == (HERE, (50, 51))
    assert game.fleet("Fleet 2").standing == game.fleet("Guard").standing


def test_a_follower_moves_after_its_friend_and_join_merges_them():
    game = runner(fleet(PHROG, "Lead", "Jetsam", at=(52, 50))).play("Runner: follow Lead\nLead: move N20")
    assert game.at("Runner") == (52, 54)
    game.play("rename Lead to Van\nRunner: join Van")
    assert [(row["name"], row["ships"]) for row in game.rows("fleets")] == [("Van", 2)]


@pytest.mark.slow
def test_a_long_chain_of_followers_and_a_ring_of_them_both_move():
    fleets = [fleet(PHROG, f"F{n}x", "Moa", at=HERE) for n in range(1500)]
    orders = "".join(f"F{n}x: follow F{n + 1}x\n" for n in range(1499))
    game = Game(*fleets).play(orders + "F1499x: move N3")
    assert game.at("F0x") == (50, 53)
    assert game.play("F1499x: follow F0x").at("F0x") == (50, 53)


def test_what_was_to_be_done_at_an_unreachable_place_is_skipped_with_it():
    game = Game(zone("nebula", (30, 30, 32, 32)), fleet(PHROG, "Hold", ship("Cargo Ship", gu=1), at=(20, 20)))
    game.play("Hold: move N1 S1\nHold: go to (31,31); land 1 GU", weeks=2)
    assert [event.line for event in game.events(kind="order failed")] == [2, 2]
    assert game.ship(1).gu == 1


def test_orders_for_a_fleet_whose_build_failed_are_reported_and_dropped():
    game = Game().play("build 9 Shark as Hunt\nHunt: move N1")
    assert (len(game.failures()), game.view(PHROG).advance) == (2, ())


def test_13_the_enemys_home_looks_like_a_numbered_single_star_until_entered():
    game = Game(star((140, 200)), fleet(PHROG, "Eye", "Scout", at=(146, 200)))
    home, decoy = ({**row, "number": 0, "x": 0} for row in game.rows("stars", PHROG) if row["y"] == 200)
    assert home == decoy
    seen = game.play("Eye: move E10").known(150, 200)
    assert (seen.name, seen.owner, seen.seen) == ("Tode", TODE, 1)


def test_13_named_stars_are_charted_unless_the_house_rule_hides_them():
    assert Game(star(HERE, "Rana")).known(*HERE).production == 8
    assert Game(star(HERE, "Rana"), house_rules={"star_names": "found"}).known(*HERE).name is None


def test_13_an_owner_is_known_as_of_the_week_seen():
    game = runner(star((50, 52), "Tadpole", owner=TODE, gu=2)).play("Runner: move N5")
    seen = game.play(tode="land 1 GU at Tadpole", weeks=3).known(50, 52)
    assert (seen.gu, seen.seen, game.holding(50, 52)) == (2, 1, (TODE, 3))


def test_13_only_the_entered_squares_of_a_secret_zone_are_known():
    game = runner(zone("asteroids", (45, 52, 55, 53))).play("Runner: move N5")
    assert [(row["x"], row["y"]) for row in game.rows("zones", PHROG)] == [(50, 52), (50, 53)]
    assert game.rows("zones", TODE) == []


def test_13_a_lost_star_is_reported_without_the_ships():
    game = Game(star(HERE, owner=PHROG), fleet(TODE, "Secret", ship("Cargo Ship", gu=2), at=HERE))
    game.play(tode="Secret: land 2 GU", weeks=2)
    assert [event.text for event in game.events(kind="star lost")] == ["The enemy takes star 2."]
    assert (game.known(*HERE).owner, game.known(*HERE).gu, game.view(PHROG).sightings) == (TODE, None, ())


def test_6_4_new_tasks_in_the_week_that_a_navy_joins_replace_those_given_in_advance():
    game = runner(star((60, 60), "Tadpole"), fleet(PHROG, "Hold", ship("Cargo Ship", gu=1), at=(60, 60)))
    game.play("Hold: land 1 GU\nTadpole: move N2\nTadpole: move N1")
    assert game.play("Tadpole: move E2\nTadpole: move E1").at("Tadpole") == (63, 60)


def test_tasks_above_and_below_the_line_that_builds_a_fleet_add_up():
    assert Game().play("Eye: move N1\nbuild 1 Spy as Eye\nEye: move E1").at("Eye") == (21, 21)


def test_tasks_added_to_a_stop_are_carried_out():
    game = runner().play("Runner: move N30").play("all: stop\nRunner: move E2")
    assert game.at("Runner") == (52, 60)


def test_tasks_left_to_a_fleet_that_joins_another_are_reported():
    game = runner(fleet(PHROG, "Lead", "Moa", at=HERE)).play("Runner: join Lead; move N2")
    assert (game.at("Lead"), len(game.failures())) == (HERE, 1)


def test_a_fleet_split_by_each_is_lost_when_all_its_parts_are():
    game = Game(fleet(PHROG, "Eyes", "Spy", "Spy", at=HERE), fleet(TODE, "Them", "Scout", at=HERE))
    game.play("each Eyes: on meeting stand\nif Eyes is lost then build 1 Moa", weeks=3)
    assert game.types() == ["Moa"]


def test_every_is_not_silenced_by_the_same_order_for_a_later_week():
    game = Game().play("every 2 weeks build 1 Spy\nweek 9:\nbuild 1 Spy").play(weeks=2)
    assert game.types() == ["Spy", "Spy"]


def test_12_the_order_of_the_fleets_in_the_file_decides_nothing():
    eyes = [fleet(PHROG, "Ant", "Spy", at=HERE), fleet(PHROG, "Bee", "Scout", at=HERE)]
    stars = star((50, 52)), star((50, 47))
    games = [Game(*stars, *order).play("all: explore nearest 1") for order in (eyes, eyes[::-1])]
    assert [game.at("Ant") for game in games] == [(50, 52)] * 2


def test_ships_may_be_given_orders_by_number_above_the_line_that_builds_them():
    game = Game().play("#2: move N1\nbuild 1 Spy\nbuild 1 Moa\n#2: move E1")
    assert (game.at("Fleet 2"), game.failures()) == ((21, 21), [])


def test_13_cargo_that_a_fleet_has_carried_off_is_no_longer_on_its_chart():
    game = Game(fleet(PHROG, "Hold", "Transport", at=HERE), ("cargo", {"at": HERE, "gu": 3})).play()
    assert [row["gu"] for row in game.rows("cargo", PHROG)] == [3]
    assert [row["gu"] for row in game.play("Hold: load 2 GU; move N1").rows("cargo", PHROG)] == [1]
