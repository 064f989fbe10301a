"""Convoys and their escorts: whom they run from, and how they keep together."""

import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone
from workbench.space.squares import distance

HOME, HERE = (20, 20), (50, 50)
TRIP = "go to (50,50); wait 1; go to (60,50)"


def told(game, words, side=PHROG):
    return [event.text for event in game.events(side) if words in event.text]


def convoy(escort, enemy, *others):
    ours = [fleet(PHROG, "Us", ship("Super Cargo Ship", gu=1), at=(49, 50))]
    ours += [fleet(PHROG, "Wing", *escort, at=(49, 50))] if escort else []
    return Game(*ours, fleet(TODE, "Them", *enemy, at=HERE), *others)


@pytest.mark.parametrize("order", ["", "on meeting retreat; ", "on meeting retreat to home; "])
@pytest.mark.parametrize("enemy", ["Transport", "Spy"])
def test_8_3_a_merchant_retreats_from_an_unarmed_enemy_only_if_told_to_and_keeps_its_tasks(order, enemy):
    game = convoy([], [enemy]).play(f"Us: {order}{TRIP}", weeks=6)
    assert (game.at("Us"), bool(told(game, "withdraws")), game.turns_fought) == ((60, 50), bool(order), 0)


def test_8_3_two_merchants_that_attack_have_no_battle():
    game = convoy([], ["Transport"]).play(f"Us: on meeting attack; {TRIP}", "all: on meeting attack", weeks=4)
    assert (game.at("Us"), game.turns_fought) == ((60, 50), 0)


@pytest.mark.parametrize(("escort", "end"), [(["Shark", "Eagle"], (60, 50)), (["Shark", "Moa"], HOME)])
def test_8_3_a_ward_with_an_escort_of_four_times_the_enemys_strength_runs_for_no_refuge(escort, end):
    # A Bird may have 3 factors, so it takes 12.
    game = convoy(escort, ["Moa"])
    game.play(f"all merchants: on meeting retreat to home\nUs: {TRIP}\nWing: escort Us", weeks=14)
    assert (game.at("Us"), game.at("Wing"), game.turns_fought) == (end, end, 0)


@pytest.mark.parametrize(("enemy", "end"), [("Moa", (60, 50)), ("Czar", HOME)])
def test_8_3_a_strong_convoy_steps_back_from_a_weak_enemy_but_keeps_its_tasks(enemy, end):
    ours = fleet(PHROG, "Us", "Super Cargo Ship", "Shark", "Shark", at=(49, 50))
    game = Game(ours, fleet(TODE, "Them", enemy, at=HERE))
    game.play(f"Us: on meeting retreat to home; {TRIP}", weeks=12)
    assert (game.at("Us"), game.turns_fought) == (end, 0)


def test_7_2_an_escort_takes_its_wards_steps_after_a_retreat_too():
    game = convoy(["Moa"], ["Lion"]).play(f"Us: on meeting retreat; {TRIP}\nWing: escort Us", weeks=2)
    ward, escort = game.journals[-1].voyages
    assert ward.squares == escort.squares


@pytest.mark.parametrize("task", ["escort", "follow", "join"])
def test_7_2_a_fleet_heads_off_the_friend_that_it_makes_for(task):
    # After 5 weeks the convoy is at (80,50), which is 50 points from the Moa.
    game = Game(fleet(PHROG, "Us", "Super Cargo Ship", at=HERE), fleet(PHROG, "Wing", "Moa", at=(90, 90)))
    game.play(f"Us: go to (120,50)\nWing: {task} Us", weeks=5)
    assert {fleet.at for fleet in game.view(PHROG).fleets} == {(80, 50)}


@pytest.mark.parametrize("task", ["escort", "follow"])
def test_7_4_an_escort_waits_outside_a_known_grabber(task):
    held = fleet(PHROG, "Held", "Spy", at=(55, 51))
    envoy = fleet(PHROG, "Us", ship("Super Cargo Ship", gu=2), at=(48, 50))
    game = Game(zone("grabber", (55, 50, 55, 50)), held, envoy, fleet(PHROG, "Wing", "Moa", at=(48, 50)))
    game.play("Held: move S1").play(f"Us: pay ransom for Held; go to (40,50)\nWing: {task} Us", weeks=2)
    assert (game.at("Us"), game.at("Wing")) == ((55, 50), (54, 50))
    game.play(weeks=3)
    assert (game.at("Us"), game.at("Wing"), game.fleet("Held").grabbed) == ((40, 50), (40, 50), False)


@pytest.mark.parametrize(("goal", "end"), [("(50,50)", (49, 50)), ("(70,50)", (49, 50))])
def test_8_3_a_merchant_does_not_end_its_move_in_a_battle_that_its_side_can_see(goal, end):
    fighters = fleet(PHROG, "Guard", "Lion", at=(50, 49)), fleet(TODE, "Them", "Lion", at=(50, 51))
    game = Game(*fighters, fleet(PHROG, "Us", "Super Cargo Ship", at=(44, 50)))
    game.play("Guard: move N1", "Them: move S1").play(f"Us: go to {goal}")
    assert (game.at("Us"), len(told(game, "keep out of the battle"))) == (end, 1)


def test_7_4_a_rescuer_makes_for_the_held_fleet_and_not_for_where_it_was_bound():
    ours = (
        fleet(PHROG, "Held", "Moa", at=(50, 49)),
        fleet(PHROG, "Us", ship("Super Cargo Ship", gu=2), at=(50, 80)),
    )
    game = Game(zone("grabber", (50, 50, 50, 50)), *ours).play("Held: go to (50,70)")
    assert game.play("Us: pay ransom for Held", weeks=7).at("Held") == (50, 70)


@pytest.mark.parametrize("escort", [["Moa"], ["Shark", "Shark"]])
def test_8_3_a_convoy_that_a_decoy_runs_down_goes_on_whole(escort):
    game = Game(
        fleet(PHROG, "Us", "Super Cargo Ship", *escort, at=(44, 50)), fleet(TODE, "Them", "Scout", at=HERE)
    )
    decoy = "Them: on meeting attack and pursue; in battle keep range 55"
    game.play("Us: on meeting retreat; go to (70,50)", decoy, weeks=20)
    assert [(f.name, f.at) for f in game.view(PHROG).fleets] == [("Us", (70, 50))]


def test_8_3_an_attacker_is_told_why_there_was_no_battle():
    game = convoy([], ["Shark"]).play(f"Us: {TRIP}", weeks=3)
    assert len(told(game, "Them would attack, but the enemy retreats", TODE)) == 1


@pytest.mark.parametrize("order", ["in battle break off", "in battle guns 0", "on meeting stand"])
def test_9_7_a_fleet_is_told_once_which_order_keeps_it_from_firing(order):
    game = Game(fleet(PHROG, "Us", "Cobra", at=HERE), fleet(TODE, "Them", "Cobra", at=HERE))
    (line,) = told(game.play(f"Us: {order}", weeks=3), "holds its fire")
    assert order.removeprefix("on meeting ") in line


def test_8_3_a_merchant_colonises_a_star_beside_an_enemy_merchant():
    game = convoy([], ["Transport"], star(HERE)).play("Us: colonise (50,50)", weeks=2)
    assert game.holding(*HERE) == (PHROG, 1)


@pytest.mark.parametrize(
    ("ours", "start", "order", "gap", "fights"),
    [
        ("Shark", (49, 50), "", 119, True),
        ("Shark", (49, 49), "", 158, False),
        ("Lion", (49, 50), "", 119, False),
        ("Shark", (49, 49), "on meeting attack; ", 158, True),
    ],
)
def test_8_3_a_fleet_under_way_does_not_wait_for_a_distant_battle(ours, start, order, gap, fights):
    # In 3 turns two sides of speed 10 close 60, and two of speed 4 close 24.
    game = Game(fleet(PHROG, "Us", ours, at=start), fleet(TODE, "Them", "Shark", at=(51, 51)))
    game.play("Us: go to (50,50)", "Them: move SW1")
    assert distance(*game.board().values()) == gap
    assert game.play(f"Us: {order}go to (90,50)").turns_fought == fights


@pytest.mark.parametrize("escort", ["Moa", "Jetsam"])
@pytest.mark.parametrize("option", ["shadow", "pursue"])
def test_8_3_ward_and_escort_are_followed_together_and_do_not_part(escort, option):
    game = convoy([escort], ["Cobra"])
    game.play(f"Us: on meeting retreat; {TRIP}\nWing: escort Us", f"Them: on meeting {option}", weeks=3)
    if option == "shadow":
        assert (game.at("Us"), len(told(game, "withdraws"))) == (game.at("Wing"), 2)
    else:
        assert len(told(game, "cannot retreat")) == 2


@pytest.mark.parametrize(("escort", "behind", "end"), [("Tiger", 12, 56), ("Tiger", 13, 68), ("Moa", 12, 68)])
def test_7_2_a_fleet_waits_two_weeks_at_most_for_an_escort_that_is_no_faster(escort, behind, end):
    game = Game(
        fleet(PHROG, "Us", "Super Cargo Ship", at=HERE), fleet(PHROG, "Wing", escort, at=(50 - behind, 50))
    )
    assert game.play("Us: go to (90,50)\nWing: escort Us", weeks=3).at("Us") == (end, 50)


def test_9_6_a_pursuer_who_runs_a_fleet_down_and_does_nothing_cannot_do_so_again():
    game = Game(fleet(PHROG, "Us", "Tiger", at=(49, 50)), fleet(TODE, "Them", "Moa", at=HERE))
    game.play(f"Us: on meeting retreat; {TRIP}", "Them: on meeting pursue; in battle keep range 75", weeks=14)
    assert len(told(game, "run it down")) == 1


@pytest.mark.parametrize("escort", ["", "Wing"])
@pytest.mark.parametrize(("start", "steps_back"), [((51, 50), True), ((49, 50), False)])
def test_8_3_a_carrier_that_comes_on_under_guns_waits_outside_and_then_lands(start, steps_back, escort):
    # The Lion rests by the planet: some 20 from the east side, and 60 from the west.
    held = star(HERE, owner="Tode", gu=2, planets=[[60, 40]])
    carrier, warships = ship("Transport", gu=4), ["Dreadnought"] * 3
    ours = [fleet(PHROG, "Us", carrier, *([] if escort else warships), at=start)]
    ours += [fleet(PHROG, escort, *warships, at=start)] if escort else []
    game = Game(held, *ours, fleet(TODE, "Them", "Lion", at=HERE))
    game.play("Us: land enough GU at (50,50)" + "\nWing: escort Us" * bool(escort), weeks=14)
    assert (bool(told(game, "steps back")), game.holding(*HERE)[0]) == (steps_back, PHROG)
    assert not game.ship(1).is_damaged


@pytest.mark.parametrize(("ships", "joins"), [(["Shark"] * 2, True), (["Moa"], False)])
def test_8_3_a_fleet_judges_a_battle_ahead_as_if_it_had_joined_it(ships, joins):
    # The Tombstone's 24 are more than the Shark's 9 and a Moa's 2, and less than three Sharks' 27.
    us, them = fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(TODE, "Them", "Tombstone", at=(51, 50))
    game = Game(us, them, fleet(PHROG, "Help", *ships, at=(45, 50)))
    still = "in battle hold position"
    game.play(f"Us: move E1; {still}", f"Them: move W1; {still}")
    game.play("Help: on meeting retreat if enemy is larger; go to (50,50)")
    assert (game.at("Help") == HERE, bool(told(game, "keep out of the battle"))) == (joins, not joins)
