import pytest

from tests.campaign.scenario import PHROG, PIRATE, TODE, Game, fleet, ship, star, zone
from workbench.space.squares import distance

HERE = (50, 50)


def met(ours=("Shark",), theirs=("Czar",), *others):
    """Phrog comes from the west and Tode from the north."""
    game = Game(fleet(PHROG, "Us", *ours, at=(49, 50)), fleet(TODE, "Them", *theirs, at=(50, 51)), *others)
    return game.play("Us: move E1", "Them: move S1")


def crossing(ours, theirs, at, orders=("move E20", "move W20")):
    game = Game(fleet(PHROG, "Us", ours, at=(40, 50)), fleet(TODE, "Them", theirs, at=at))
    return game.play(f"Us: {orders[0]}", f"Them: {orders[1]}")


def test_8_1_enemies_that_end_a_week_in_one_square_meet():
    game = met()
    assert [row["size"] for row in game.rows("contacts", PHROG)] == ["Royalty"]
    assert game.turns_fought == 0


def test_8_1_head_on_they_stop_where_the_later_arrives_soonest():
    # Speeds 10 and 5, 12 apart: at 48 both have spent four fifths of the week.
    game = crossing("Scout", "Flotsam", at=(52, 50))
    assert game.at("Us") == game.at("Them", TODE) == (48, 50)


def test_8_1_what_lies_past_a_head_on_stop_is_neither_seen_nor_done():
    game = Game(
        star((47, 50)),
        zone("asteroids", (48, 50, 48, 50)),
        fleet(PHROG, "Us", ship("Tramp Freighter", gu=1), at=(42, 50)),
        fleet(TODE, "Them", "Spaniel", at=(46, 50)),
    ).play("Us: go to (47,50); land 1 GU", "Them: move W6")
    assert (game.at("Us"), game.ship(1).gu, game.known(47, 50).seen) == ((44, 50), 1, None)
    assert len(game.fleet("Us").tasks) == 2


def test_8_1_crossing_paths_and_neighbours_that_swap_pass_unseen():
    assert crossing("Scout", "Scout", (45, 55), ("move E10", "move S10")).view().contacts == ()
    assert crossing("Scout", "Scout", (41, 50), ("move E1", "move W1")).view().contacts == ()


def test_8_2_ships_enter_from_the_side_they_came_from():
    assert met().board() == {(PHROG, 1): (1, 40), (TODE, 1): (40, 80)}


def test_3_1_a_star_gets_its_planets_at_the_first_meeting_and_keeps_them():
    game = met(("Spy",), ("Spy",), star(HERE))
    system = game.known(*HERE).system
    assert system == game.known(*HERE, side=TODE).system
    assert game.play().play("Us: move E1", "Them: move S1").known(*HERE).system == system


def test_8_3_armed_fleets_attack_by_default_from_the_next_week():
    assert met().play().turns_fought == 1


def test_8_3_a_retreat_goes_back_and_on_and_skips_the_meeting_square():
    game = Game(
        star(HERE),
        fleet(PHROG, "Us", ship("Tramp Freighter", gu=1), at=(49, 50)),
        fleet(TODE, "Them", "Czar", at=HERE),
    )
    game.play("Us: go to (50,50); land 1 GU; go to (50,50); go to (51,50)", weeks=2)
    assert (game.at("Us"), game.ship(1).gu, len(game.failures()), game.turns_fought) == ((51, 50), 1, 2, 0)
    assert HERE not in game.journals[1].voyages[0].squares[1:]


def test_8_3_with_no_square_to_go_back_to_it_retreats_towards_home():
    game = Game(fleet(PHROG, "Us", "Spy", at=HERE), fleet(TODE, "Them", "Czar", at=(51, 50)))
    assert game.play(tode="Them: move W1", weeks=2).at("Us") == (49, 49)


def test_8_3_two_that_stand_do_not_fight_and_go_on_once_the_enemy_has_gone():
    game = met().play("Us: on meeting stand; move S5", "Them: on meeting stand", weeks=2)
    assert (game.turns_fought, game.at("Us")) == (0, HERE)
    assert game.play(tode="Them: on meeting retreat").at("Us") == HERE
    assert game.play().at("Us") == (50, 45)


def test_8_3_an_attacker_whose_enemy_leaves_goes_on_that_week():
    assert met().play("Us: move S5", "Them: on meeting retreat").at("Us") == (50, 45)


@pytest.mark.parametrize(("option", "gap"), [("shadow", 61), ("attack and shadow", 61), ("pursue", 40)])
def test_8_3_a_faster_follower_ends_in_his_square_at_its_range(option, gap):
    game = met(theirs=("King",)).play(f"Us: on meeting {option}", "Them: on meeting retreat; move N5")
    assert game.at("Us") == game.at("Them", TODE) == (50, 56)
    assert distance(*game.board().values()) == gap
    assert [row["ship"] for row in game.rows("contacts", PHROG)] == ["contact 1"]


def test_8_3_a_follower_that_is_not_faster_stands():
    assert met().play("Us: on meeting pursue; move S5", "Them: on meeting retreat").at("Us") == HERE


@pytest.mark.parametrize(("option", "turns"), [("pursue", 1), ("shadow", 0)])
def test_8_3_only_pursuit_forces_a_battle(option, turns):
    game = met(theirs=("King",)).play(f"Us: on meeting {option}", "Them: on meeting retreat", weeks=2)
    assert game.turns_fought == turns


@pytest.mark.parametrize(("enemy", "turns"), [("King", 0), ("Czar", 1)])
def test_8_3_only_a_faster_shadower_can_refuse_battle(enemy, turns):
    assert met(theirs=(enemy,)).play("Us: on meeting shadow").turns_fought == turns


def test_8_3_if_the_enemy_splits_his_slowest_part_is_followed():
    game = met(theirs=("Queen", "King"))
    game.play("Us: on meeting shadow", "all: on meeting retreat\n#1: move W4\n#2: move E4")
    assert game.at("Us") == (46, 51)


@pytest.mark.parametrize("order", ["intercept", "intercept contact 1", "on meeting intercept"])
def test_8_3_an_interceptor_goes_to_the_enemy_that_its_side_sees(order):
    game = met(("Shark",), ("Czar",), fleet(PHROG, "Help", "Scout", at=(50, 35)))
    game.play(f"Us: on meeting stand\nHelp: {order}", "Them: on meeting stand", weeks=2)
    assert game.at("Help") == HERE


def test_8_3_an_option_may_depend_on_what_is_met():
    order = "Us: on meeting retreat if {}, else attack"
    assert met(theirs=("Moa", "Moa")).play(order.format("outnumbered")).at("Us") == (49, 50)
    assert met(theirs=("Moa",)).play(order.format("enemy has Cats or larger")).turns_fought == 1


@pytest.mark.parametrize(
    ("prey", "hunter", "taken"),
    [
        ("Spy", "Flotsam", True),
        ("Spy", "Jetsam", False),
        ("Paralyzer", "Yankee", True),
        ("Paralyzer", "Galleon", False),
        ("Transport", "Jetsam", True),
        ("Super Transport", "Spaniel", False),
    ],
)
def test_8_4_a_lone_ship_surrenders_at_the_end_of_its_second_week(prey, hunter, taken):
    game = met((hunter,), (prey,))
    assert game.types(TODE) == [prey]
    game.play("Us: on meeting stand", "Them: on meeting stand")
    assert game.types() == sorted([hunter, prey] if taken else [hunter])


def test_8_4_one_week_followed_is_enough_and_the_cargo_goes_with_the_ship():
    game = met(theirs=(ship("Transport", gu=5),)).play("Us: on meeting pursue")
    assert (game.ship(2).type, game.ship(2).gu, game.types(TODE), game.view().contacts) == (
        "Transport",
        5,
        [],
        (),
    )


def test_8_4_an_armed_friend_keeps_it_from_surrendering_and_one_due_to_is_not_fired_on():
    stand = "all: on meeting stand"
    assert len(met(theirs=("Spy", "Jetsam")).play(stand, stand).types(TODE)) == 2
    game = Game(fleet(PHROG, "Us", "Shark", at=HERE), fleet(TODE, "Them", "Spy", at=HERE)).play(
        tode=stand, weeks=2
    )
    assert (game.turns_fought, game.ship(2).speed) == (1, 4)


def pirates(*entries):
    return Game(star((60, 60), "Pirate"), star((75, 65), "Skull"), zone("domain", (58, 58, 77, 67)), *entries)


def test_8_5_the_guards_are_as_printed():
    assert pirates().types(PIRATE) == ["Alpha"] * 2 + ["Galleon"] * 2 + ["Gorgon"] * 2 + ["Scout"] * 4
    assert Game(star((90, 110), "Android")).rows("fleets")[0]["guns"] == 4 * 12


def test_8_5_a_guard_takes_an_intruder_scraps_it_and_goes_home():
    game = pirates(fleet(PHROG, "Eye", "Spy", at=(66, 58))).play("Eye: move N2")
    assert game.at("Guard", PIRATE) == (66, 60)
    game.play(weeks=2)
    assert (game.types(), len(game.types(PIRATE)), game.at("Guard", PIRATE)) == ([], 10, (60, 60))


def test_8_5_one_at_a_star_comes_first_and_the_domains_edge_is_a_wall():
    game = pirates(fleet(PHROG, "Near", "Spy", at=(60, 58)), fleet(PHROG, "Far", "Spy", at=(75, 65))).play()
    assert distance(game.at("Guard", PIRATE), (75, 65)) == 20 - 10
    game = pirates(fleet(PHROG, "Eye", "Spy", at=(62, 57))).play("Eye: move N1", weeks=2)
    assert (game.at("Eye"), game.at("Guard", PIRATE)) == ((62, 57), (62, 58))


def test_8_5_three_sides_share_a_battle():
    game = pirates(fleet(PHROG, "A", "Czar", at=(60, 57)), fleet(TODE, "B", "Czar", at=(57, 60)))
    game.play("A: move N3", "B: move E3")
    assert {row["side"] for row in game.rows("contacts", PHROG)} == {"Tode", "Pirate"}
    assert game.play().turns_fought == 1


def test_9_1_one_turn_is_fought_a_week_and_newcomers_join_the_next():
    game = met(("Shark",), ("Czar",), fleet(PHROG, "Help", "Moa", at=(50, 49)))
    game.play("Help: move N1", weeks=1)
    assert (game.turns_fought, game.board()[PHROG, 2]) == (1, (40, 1))
    assert (
        len(game.play("Help: on meeting retreat").journals[-1].record(None).battles[0].before.counters) == 3
    )


def test_9_3_crossing_the_edge_changes_the_chart_square_and_enemies_there_join():
    game = met(("Shark",), ("Czar",), fleet(TODE, "Lurker", "Moa", at=(49, 50)))
    game.play("#1: plot S1 W3")
    assert [(row["x"], row["status"]) for row in game.rows("ships", PHROG)] == [(49, "in battle")]
    assert (TODE, 2) in game.board()


def test_9_3_ships_on_the_board_that_a_battle_spreads_to_keep_their_squares():
    others = fleet(PHROG, "Far", "Shark", at=(49, 49)), fleet(TODE, "Lurker", "Shark", at=(49, 51))
    game = met(("Shark",), ("Czar",), *others)
    game.play("Far: move N1\n#1: plot none", "Lurker: move S1\n#1: plot none", weeks=1)
    game.play("#1: plot S1 W3\n#2: plot none", "#1: plot none\n#2: plot none", weeks=1)
    # They came onto the board to the west at 40,1 and 40,80.
    assert (game.board()[PHROG, 2], game.board()[TODE, 2]) == ((-40, 1), (-40, 80))


def test_9_4_a_ship_that_leaves_goes_on_with_the_rest_of_its_points():
    game = met().play("Us: move S20\n#1: leave W", "#1: plot none")
    assert (game.at("Us"), game.view().contacts) == ((49, 41), ())


def test_9_6_after_a_quiet_battle_none_fights_again_until_new_orders():
    still = "all: in battle hold position"
    game = met().play(still, still, weeks=6)
    assert (game.turns_fought, game.view().contacts[0].fighting) == (3, False)
    assert game.play("Us: in battle close").turns_fought == 4


def test_9_7_a_plot_for_a_ship_in_no_battle_is_reported():
    assert "no battle" in Game(fleet(PHROG, "Us", "Moa", at=HERE)).play("#1: plot N1").failures()[0]


def test_10_5_a_prize_takes_its_captors_next_number_and_is_towed_off():
    game = Game(
        fleet(PHROG, "Us", "Shark", at=HERE), fleet(TODE, "Them", ship("Czar", factor=0, speed=0), at=HERE)
    )
    game.play("Us: in battle capture", weeks=6)
    assert (game.ship(2).type, game.types(TODE)) == ("Czar", [])
    assert game.play("Us: tow #2; go to (50,60)", weeks=5).rows("ships")[1]["y"] == 60


def test_8_5_a_guard_with_no_guns_does_not_sail_home_into_an_intruder():
    hulk = fleet(PIRATE, "Hulk", ship("Gorgon", factor=0, beams=0), at=(62, 60))
    domain = star((60, 60), "Pirate"), zone("domain", (58, 58, 77, 67))
    game = Game(*domain, hulk, fleet(PHROG, "A", "Czar", at=(60, 60)), guards=False).play(weeks=3)
    assert (game.at("Hulk", PIRATE), game.turns_fought) == ((62, 60), 0)
    assert game.play("A: go to (60,30)", weeks=2).at("Hulk", PIRATE) == (60, 60)


def test_8_3_with_no_square_to_go_back_to_the_enemys_way_in_may_be_nearest_home():
    game = Game(fleet(PHROG, "Us", "Spy", at=(50, 20)), fleet(TODE, "Them", "Czar", at=(49, 20)))
    assert game.play(tode="Them: move E1", weeks=2).at("Us") == (49, 20)


@pytest.mark.parametrize(
    "tasks",
    [
        "patrol (50,50), (49,41), (49,30)",
        "go to (49,41) via (50,50)",
        "go to (50,50); wait 9; go to (49,41)",
    ],
)
def test_8_3_a_retreat_skips_only_what_lies_in_the_meeting_square(tasks):
    assert met().play(f"Us: on meeting retreat; {tasks}").at("Us") == (49, 41)


def test_8_3_an_interceptor_waits_out_its_week_first():
    game = met(("Shark",), ("Czar",), fleet(PHROG, "Help", "Scout", at=(50, 45)))
    game.play("Us: on meeting stand\nHelp: wait 1; intercept", "Them: on meeting stand")
    assert (game.at("Help"), game.play().at("Help")) == ((50, 45), HERE)


def test_8_3_which_of_two_equal_parts_is_followed_does_not_depend_on_their_numbers():
    ends = set()
    for names in (("Left", "Right"), ("Right", "Left")):
        parts = [fleet(TODE, name, "King", at=(50, 51)) for name in names]
        game = Game(fleet(PHROG, "Us", "Shark", at=HERE), *parts).play(tode="all: move S1")
        game.play("Us: on meeting shadow", "Left: move W3\nRight: move E3")
        ends.add(game.at("Us"))
    assert ends in ({(47, 50)}, {(53, 50)})


def test_8_4_an_armed_friend_that_keeps_out_of_the_battle_is_still_in_the_square():
    game = met(("Spy",), ("King",), fleet(PHROG, "Tail", "Scout", at=HERE))
    game.play("Us: on meeting stand\nTail: on meeting shadow")
    assert game.types(TODE) == ["King"]


def test_6_1_a_landing_ordered_afresh_in_the_battle_is_made_on_its_board():
    hold = fleet(PHROG, "Hold", ship("Super Cargo Ship", gu=1), "Moa", at=HERE)
    game = Game(star(HERE, planets=[(40, 46)]), hold, fleet(TODE, "Them", "Czar", at=(50, 51)))
    game.play("Hold: on meeting attack", "Them: move S1; in battle hold position, guns 0")
    assert game.play("Hold: go to (50,50); land 1 GU", weeks=2).holding(*HERE) == (PHROG, 1)


@pytest.mark.parametrize("ours", ["shadow", "stand"])
@pytest.mark.parametrize("theirs", ["shadow", "stand"])
def test_13_an_enemy_that_keeps_still_does_not_show_whether_he_is_faster(ours, theirs):
    orders = f"Us: on meeting {ours}; wait 1; unload; move S3", f"Them: on meeting {theirs}"
    slow, fast = (met(theirs=(enemy,)).play(*orders, weeks=3) for enemy in ("King", "Czar"))
    assert (slow.events(), slow.view(PHROG)) == (fast.events(), fast.view(PHROG))


def test_8_1_a_fleet_that_follows_a_friend_keeps_its_own_head_on_meeting():
    game = Game(
        fleet(PHROG, "Lead", "Scout", at=(40, 50)),
        fleet(PHROG, "Tail", "Scout", at=(50, 45)),
        fleet(TODE, "One", "Scout", at=(46, 50)),
        fleet(TODE, "Two", "Scout", at=(50, 51)),
    ).play("Lead: move E10\nTail: follow Lead", "One: move W10\nTwo: move S10")
    assert (game.at("Lead"), game.at("Tail"), game.at("Two", TODE)) == ((43, 50), (50, 48), (50, 48))


def test_12_like_ships_of_two_fleets_take_the_same_places_however_they_are_numbered():
    ours = [fleet(PHROG, name, "Moa", at=HERE) for name in ("Left", "Right")]
    games = [Game(*order, fleet(TODE, "Them", "Czar", at=HERE)).play() for order in (ours, ours[::-1])]
    assert games[0].board()[PHROG, 1] == games[1].board()[PHROG, 2]
