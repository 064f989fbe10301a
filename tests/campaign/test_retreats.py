"""Where a retreat takes a fleet, and what becomes of its tasks."""

from itertools import accumulate

import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone
from workbench.campaign.forecast import outlooks
from workbench.space.squares import distance

HOME, HERE = (20, 20), (50, 50)


def withdrawals(game):
    return [event.text for event in game.events() if "withdraws" in event.text]


def test_8_3_a_shadowed_fleet_sails_home_and_is_repaired():
    game = Game(
        fleet(PHROG, "Us", ship("Lion", factor=3), at=(20, 30)), fleet(TODE, "Eye", "Scout", at=(20, 26))
    )
    game.play("Us: on meeting retreat; move S4; go home; repair", "Eye: on meeting shadow", weeks=7)
    assert (game.at("Us"), game.at("Eye", TODE), game.ship(1).factor) == (HOME, HOME, 8)
    assert len(withdrawals(game)) == 1


def test_8_3_a_fleet_does_not_re_enter_a_square_in_the_same_retreat():
    game = Game(fleet(PHROG, "Us", "Lion", at=HOME), fleet(TODE, "Eye", "Scout", at=(20, 21)))
    game.play("Us: on meeting retreat", "Eye: on meeting attack and shadow; move S1", weeks=8)
    squares = [voyage.squares[0] for j in game.journals for voyage in j.voyages if voyage.side is PHROG]
    assert len(set(squares)) == len(squares) == 7


def test_8_3_its_own_yard_is_barred_only_while_the_enemy_is_there():
    game = Game(fleet(PHROG, "Us", ship("Lion", factor=3), at=(20, 23)), fleet(TODE, "Them", "Czar", at=HOME))
    game.play("Us: on meeting retreat; go home; repair; go to (20,22)", weeks=5)
    assert (game.at("Us"), len(withdrawals(game)), game.failures()) == ((20, 21), 1, [])
    game.play(tode="Them: move W9", weeks=4)
    assert (game.at("Us"), game.ship(1).factor) == ((20, 22), 8)


@pytest.mark.parametrize(
    ("refuge", "end"), [("(45,50)", (45, 50)), ("home", HOME), ("nearest yard", (44, 56))]
)
def test_8_3_a_retreat_to_a_place_takes_the_place_of_its_tasks(refuge, end):
    yard = star((44, 56), "Tadpole", owner=PHROG)
    game = Game(yard, fleet(PHROG, "Us", "Scout", at=(49, 50)), fleet(TODE, "Them", "Czar", at=HERE))
    game.play(f"Us: on meeting retreat to {refuge}; go to (50,50); wait 1; go to (90,50)", weeks=9)
    assert (game.at("Us"), game.fleet("Us").tasks) == (end, [])


def test_8_3_a_fleet_that_must_first_flee_a_battle_runs_for_its_refuge_too():
    game = Game(fleet(PHROG, "Us", "Scout", at=(49, 50)), fleet(TODE, "Them", "King", at=(51, 50)))
    game.play("Us: move E1; go to (90,50); in battle hold position", "Them: move W1", weeks=2)
    assert game.play("Us: on meeting retreat to (40,50); in battle defaults", weeks=3).at("Us") == (40, 50)


@pytest.mark.parametrize(
    ("condition", "theirs", "retreats"),
    [
        ("enemy is Tode", ["Moa"], True),
        ("enemy is Android", ["Moa"], False),
        ("enemy has 2 or more Phantoms", ["Gorgon", "Gorgon"], True),
        ("enemy has 2 or more Phantoms", ["Gorgon", "Moa"], False),
        ("enemy is unarmed", ["Transport"], True),
        ("enemy is unarmed", ["Transport", "Moa"], False),
        ("enemy is smaller", ["Moa"], True),
        ("enemy is smaller", ["Czar"], False),
    ],
)
def test_8_3_the_option_turns_on_what_the_side_sees(condition, theirs, retreats):
    game = Game(fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(TODE, "Them", *theirs, at=HERE))
    order = f"Us: move E1; on meeting retreat to (45,50) if {condition}, else stand"
    assert game.play(order, "Them: on meeting stand", weeks=2).at("Us") == ((45, 50) if retreats else HERE)


@pytest.mark.parametrize(
    ("tasks", "end"),
    [
        ("go to (68,78)", (68, 78)),
        ("go to (68,62)", HOME),
        ("explore Pirate, Skull; go to (60,50)", (60, 50)),
    ],
)
def test_8_3_a_merchant_that_has_fled_a_guard_keeps_out_of_its_domain(tasks, end):
    domain = star((68, 60), "Pirate"), star((76, 66), "Skull"), zone("domain", (58, 58, 77, 67))
    game = Game(*domain, fleet(PHROG, "Us", "Cargo Ship", at=(68, 56))).play(f"Us: {tasks}", weeks=50)
    assert (game.at("Us"), len(withdrawals(game))) == (end, 1)


def test_8_3_turned_back_twice_a_fleet_gives_up_its_goal_and_a_third_time_its_tasks():
    game = Game(fleet(PHROG, "Us", "Super Cargo Ship", at=HERE), fleet(TODE, "Them", "Lion", at=(90, 90)))
    game.play("Us: go to (90,50); go to (90,51); go to (90,52)")
    left = []
    for _ in range(3):
        route = outlooks(game.view(PHROG))[0].route
        costs = accumulate(map(distance, [game.at("Us"), *route], route))
        game.fleet("Them", TODE).at = next(at for at, cost in zip(route, costs, strict=True) if cost == 6)
        left.append(len(game.play(weeks=2).fleet("Us").tasks))
    assert left[:2] == [3, 2]
    assert game.play(weeks=15).at("Us") == HOME


def test_8_3_ships_that_fled_a_battle_one_by_one_gather_and_go_on_together():
    convoy = fleet(PHROG, "Us", *["Super Transport"] * 2, "Moa", at=(29, 20))
    game = Game(convoy, fleet(TODE, "Them", "Lion", at=(31, 20)))
    orders = "Us: on meeting attack; in battle flee; move E1; wait 1; go home; load 16 GU"
    game.play(orders, "Them: move W1; in battle hold position", weeks=14)
    assert [(f.at, len(f.ships), f.goodies) for f in game.view(PHROG).fleets] == [(HOME, 3, 16)]


def test_8_3_an_escort_retreats_with_its_ward():
    ours = fleet(PHROG, "Us", "Super Cargo Ship", at=(49, 50)), fleet(PHROG, "Wing", "Moa", at=(49, 50))
    game = Game(*ours, fleet(TODE, "Them", "Lion", at=HERE))
    game.play("Us: on meeting retreat; move E1; wait 1; move S3\nWing: escort Us", weeks=2)
    assert (game.at("Us"), game.at("Wing"), game.turns_fought) == ((49, 47), (49, 47), 0)


def test_8_4_a_fleet_that_surrenders_is_named_and_is_not_told_what_it_skipped():
    game = Game(fleet(PHROG, "Us", "Cargo Ship", at=(49, 50)), fleet(TODE, "Them", "Shark", at=HERE))
    game.play("Us: move E1; wait 1", "Them: on meeting pursue", weeks=2)
    assert ([e.fleet for e in game.events() if e.rule == "8.4"], game.failures()) == (["Us"], [])


def test_8_4_a_fleet_that_surrenders_is_told_that_it_was_followed():
    game = Game(fleet(PHROG, "Us", "Cargo Ship", at=(49, 50)), fleet(TODE, "Them", "Shark", at=HERE))
    game.play("Us: move E1", "Them: on meeting pursue", weeks=2)
    followed, lost = [event.text for event in game.events() if "followed" in event.text]
    assert "is followed by the enemy to (49,50)" in followed and "no armed friend" in lost


@pytest.mark.parametrize("refuge", ["Tadpole", "nearest yard"])
def test_8_3_with_no_square_to_go_back_to_it_steps_towards_its_refuge(refuge):
    yard = star((55, 50), "Tadpole", owner=PHROG)
    game = Game(
        yard, fleet(PHROG, "Us", "Super Cargo Ship", at=HERE), fleet(TODE, "Them", "Scout", at=(50, 51))
    )
    assert game.play(f"Us: on meeting retreat to {refuge}", "Them: move S1", weeks=2).at("Us") == (55, 50)


@pytest.mark.parametrize("tasks", ["colonise (50,50)", "go to (50,50); land 1 GU"])
def test_8_3_a_merchant_that_gives_up_its_last_star_makes_for_a_yard(tasks):
    ours = fleet(PHROG, "Us", ship("Super Cargo Ship", gu=1), at=(49, 50))
    game = Game(star(HERE), ours, fleet(TODE, "Them", "Scout", at=HERE))
    assert game.play(f"Us: {tasks}", weeks=12).at("Us") == HOME


@pytest.mark.parametrize("order", ["retreat to (68,90)", "retreat; go to (68,90)", "retreat"])
def test_8_3_a_fleet_leaves_a_guards_domain_by_the_way_that_it_came_in(order):
    domain = star((68, 66), "Pirate"), zone("domain", (58, 58, 77, 67))
    game = Game(*domain, fleet(PHROG, "Us", "Super Cargo Ship", at=(68, 55))).play("Us: move N6")
    game.play(f"Us: on meeting {order}", weeks=15)
    assert (game.at("Us"), len(withdrawals(game))) == ((68, 90) if "90" in order else (68, 57), 1)


def test_8_3_a_star_that_may_be_in_the_domain_is_given_up_for_that_reason():
    domain = star((68, 66), "Pirate"), star((62, 62)), zone("domain", (58, 58, 77, 67))
    game = Game(*domain, fleet(PHROG, "Us", "Moa", at=(68, 48)))
    game.play("Us: on meeting retreat; go to (68,58); wait 1; explore (62,62)", weeks=2)
    assert "may be in the domain" in game.failures()[-1]


@pytest.mark.parametrize("wait", ["wait for Wing", "wait until Wing is here", "wait until week 7"])
def test_8_3_a_retreat_does_not_cancel_a_wait(wait):
    ours = fleet(PHROG, "Us", "Super Cargo Ship", at=HERE), fleet(PHROG, "Wing", "Lion", at=(50, 70))
    game = Game(*ours, fleet(TODE, "Them", "Scout", at=(51, 50)))
    orders = f"Us: {wait}; go to (60,50)\nWing: go to (50,50); wait for Us; escort Us"
    assert game.play(orders, "Them: move W1; wait 1; move N30", weeks=5).at("Us") == (49, 49)
    assert game.play(weeks=7).at("Us") == (60, 50)


def test_8_3_the_first_to_flee_keep_the_fleets_name_and_wait_for_the_rest():
    convoy = fleet(PHROG, "Us", *["Super Transport"] * 2, "Moa", at=(29, 20))
    game = Game(convoy, fleet(TODE, "Them", "Lion", at=(31, 20)))
    game.play(
        "Us: on meeting attack; in battle flee; move E1", "Them: move W1; in battle hold position", weeks=14
    )
    assert [(f.name, len(f.ships)) for f in game.view(PHROG).fleets] == [("Us", 3)]


@pytest.mark.parametrize(("escort", "decoy"), [("Jetsam", "Yacht"), ("Lion", "Dracula")])
def test_8_3_a_merchant_that_has_fled_does_not_go_back_to_an_escort_who_lies_with_the_enemy(escort, decoy):
    convoy = fleet(PHROG, "Us", escort, "Super Transport", at=(49, 51))
    game = Game(convoy, fleet(TODE, "Them", decoy, at=(49, 49)))
    game.play("Us: go to (50,50)", "Them: go to (50,50)")
    game.play("Us: go to (70,50)", "Them: on meeting attack; in battle keep range 60", weeks=16)
    assert [(f.name, f.at, len(f.ships)) for f in game.view(PHROG).fleets] == [("Us", (70, 50), 2)]


@pytest.mark.parametrize(
    ("friend", "post", "safe"),
    [
        ("Shark", (49, 50), True),
        ("Shark", (47, 47), True),
        ("Shark", (46, 47), False),
        ("Moa", (47, 47), False),
    ],
)
def test_8_4_a_merchant_takes_cover_with_warships_that_it_can_reach(friend, post, safe):
    ours = fleet(PHROG, "Us", "Super Cargo Ship", at=(49, 50)), fleet(PHROG, "Wing", friend, at=post)
    game = Game(*ours, fleet(TODE, "Them", "Moa", at=HERE))
    game.play("Us: move E1; wait 1; go to (90,50)", "Them: on meeting pursue", weeks=2)
    assert ("Super Cargo Ship" in game.types()) == safe


@pytest.mark.parametrize("tasks", ["", "; go to (20,50)"])
def test_8_3_a_ship_that_has_left_a_battle_waits_clear_of_it(tasks):
    game = Game(
        fleet(PHROG, "Us", "Panther", "Panther", at=(49, 50)), fleet(TODE, "Them", "Tombstone", at=(51, 50))
    )
    game.play("Us: move E1", "Them: move W1")
    game.play(f"Us: on meeting attack{tasks}\n#1: plot N8\n#2: plot S8").play("#1: leave W\n#2: plot E8")
    was_at = game.at("Us 2")
    assert game.play("#2: plot E8").view().contacts[0].fighting
    assert distance(game.at("Us 2"), HERE) == max(3, distance(was_at, HERE))


def test_8_3_an_idle_fleet_does_not_back_along_the_course_of_one_that_it_meets_again():
    game = Game(fleet(PHROG, "Us", "Scout", at=HERE), fleet(TODE, "Them", "Lion", at=(51, 51)))
    game.play("Us: on meeting retreat", "Them: move SW1", weeks=1)
    assert game.play(tode="Them: move SW1").at("Us") == game.at("Them", TODE) == (49, 49)
    assert game.play(tode="Them: move SW1").at("Us") in [(48, 49), (49, 48)]


def test_8_3_the_way_out_of_a_domain_is_not_by_the_nearest_edge_of_what_is_avoided():
    domain = star((68, 60), "Pirate"), star((76, 66), "Skull"), zone("domain", (58, 58, 77, 67))
    game = Game(*domain, fleet(PHROG, "Us", "Cargo Ship", at=(57, 62))).play("Us: go to (75,62)")
    us = game.fleet("Us")
    us.at, us.way_in = (66, 62), ((57, 62), (58, 62))
    game.play("Us: avoid (57,50) to (67,70); go to (57,62)")
    assert game.at("Us")[0] < 66


@pytest.mark.parametrize(("option", "is_cover"), [("attack", True), ("retreat if enemy is armed", False)])
def test_8_3_a_merchant_takes_no_cover_with_warships_that_would_run(option, is_cover):
    own = fleet(PHROG, "Us", "Super Cargo Ship", at=(49, 50)), fleet(PHROG, "Post", "Shark", at=(48, 51))
    game = Game(*own, fleet(TODE, "Them", "Moa", at=HERE))
    game.play(f"Us: move E1\nPost: on meeting {option}", weeks=2)
    assert any("takes cover" in event.text for event in game.events()) is is_cover


def test_8_3_a_convoy_that_leaves_its_escort_in_battle_says_so():
    own = fleet(PHROG, "Us", "Super Cargo Ship", at=(44, 50)), fleet(PHROG, "Guard", "Shark", at=(44, 50))
    game = Game(*own, fleet(TODE, "Them", "Czar", at=HERE))
    game.play("Us: go to (90,50); on meeting retreat\nGuard: escort Us; on meeting attack", weeks=2)
    assert any("Us goes on without its escort" in event.text for event in game.events())


def test_8_3_a_fleet_does_not_sail_into_a_battle_in_the_week_that_it_withdraws():
    fighting = fleet(PHROG, "Van", "Shark", at=(45, 50)), fleet(TODE, "Foe", "Czar", at=(47, 50))
    game = Game(*fighting, fleet(PHROG, "Us", "Moa", at=(49, 50)), fleet(TODE, "Them", "Czar", at=HERE))
    game.play("Van: move E1", "Foe: move W1").play("Us: move E1")
    game.play("Us: on meeting retreat if Us is at (50,50), else attack; go to (46,50)")
    assert game.at("Us") == (47, 50)
