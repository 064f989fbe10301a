"""Rule 9.7: a ship does not bear fire, or lose a friend, where another move would have cost it nothing."""

from itertools import combinations

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, pirate, tode
from tests.tactics.duel import FIRING, STILL, Duel, guns, under_way
from workbench.battle.state import Hold
from workbench.intel.battles import Intent
from workbench.space.squares import distance

PLANET = {"star": True, "planets": ((70, 40),), "value": (70, 40)}


def running(speed):
    return {"most_points": speed, "speed_shown": speed, "advance": -speed}


def coming(speed):
    return running(speed) | {"advance": speed}


@pytest.mark.parametrize("carriers", [1, 2])
@pytest.mark.parametrize("escort", [[], [phrog("Battleship", 20, 10, fleet="Guard")]])
def test_8_4_a_carrier_that_is_left_alone_before_a_faster_enemy_goes_before_it_must_surrender(
    escort, carriers
):
    cargo = [phrog("Fast Cargo Ship", 1, 80 - 20 * n, gu=2, fleet="Settlers") for n in range(carriers)]
    ships = *cargo, *escort, tode("Monster", 80, 40)
    orders = "Settlers: in battle land 1 GU\n" + "Guard: in battle flee" * len(escort)
    fight = Skirmish(*ships, orders={"Phrog": orders}, **PLANET)
    fight.play()
    assert len(fight.battle.escaped) == carriers + len(escort)


def test_8_4_a_carrier_may_wait_alone_before_an_enemy_who_is_too_slow_to_take_it():
    ships = phrog("Super Cargo Ship", 1, 80, gu=2), tode("Monster", 80, 40, speed=4)
    fight = Duel(*ships, ours="land 1 GU", theirs=STILL, **PLANET).observed(1, speed_lost=4).run(1)
    assert fight[PHROG, 1].intent is Intent.WAIT


def test_9_7_ships_that_flee_from_a_crowd_do_not_run_towards_a_second_squadron():
    crowd = tode("Shark", 12, 20, count=4), tode("Moa", 20, 24, count=8)
    ships = phrog("Shark", 1, 50), *crowd, tode("Shark", 35, 75, count=4, heading="W")
    fight = under_way(*ships, ours="flee", most_points=10, speed_shown=10).run(1)
    assert distance(fight[PHROG, 1].at, (35, 75)) > distance((1, 50), (35, 75))


def test_9_7_a_ship_that_gains_1_a_turn_does_not_follow_longer_guns_into_their_range():
    # From 44 it would need four turns to have a shot, and bear a volley in each of the first three.
    own = phrog("Dreadnought", 41, 47, factor=10, speed=9), phrog("Monster", 42, 49), phrog("Monster", 44, 47)
    theirs = (
        tode(name, 11, 33 - n, heading="S") for n, name in enumerate(["Monster", "Battleship", "Monster"])
    )
    fight = under_way(*own, phrog("Shark", 40, 48, factor=7, speed=4), *theirs, **running(8))
    fight.observed(1, **running(8), **FIRING).run(1)
    assert distance(fight[PHROG, 1].at, (11, 33 - 8)) > 44


def test_9_7_two_worn_ships_do_not_close_on_a_great_one_that_their_friends_cannot_reach():
    own = (
        phrog("Shark", 46, 37, factor=8),
        phrog("Shark", 49, 34, factor=7, speed=8),
        phrog("Monster", 71, 43),
    )
    fight = under_way(*own, tode("Monster", 39, 4, heading="S"), **running(8), **FIRING).run(1)
    assert all(fight[PHROG, number].intent is Intent.WAIT for number in (1, 2))


def test_9_7_a_ship_does_not_draw_back_from_a_friend_whom_the_enemy_is_about_to_reach():
    own = phrog("Shark", 40, 60), phrog("Wallaby", 2, 40)
    fight = under_way(*own, tode("Dreadnought", 35, 16, heading="N"), theirs="close", **coming(10)).run(1)
    assert fight[PHROG, 1].intent is Intent.FIGHT
    assert guns(fight) >= 3


def test_9_7_a_ship_that_waits_for_its_friends_moves_towards_them():
    own = phrog("Octan", 10, 60), phrog("Monster", 45, 62)
    fight = under_way(*own, tode("Battleship", 10, 5), most_points=8, speed_shown=8).run(1)
    assert fight.told("until its friends come up") == 1
    assert distance(fight[PHROG, 1].at, (45, 62)) < 37


def test_9_7_a_third_side_that_is_not_coming_does_not_put_a_match_for_the_enemy_to_flight():
    theirs = tode("Monster", 1, 40, count=2), pirate("Dreadnought", 66, 59, count=3)
    fight = Duel(phrog("Monster", 20, 38, count=2), *theirs, theirs=STILL).run(1)
    assert fight.told("is outmatched") == 0


def test_9_7_a_stopped_friend_counts_in_the_balance_while_it_has_any_of_the_enemy_in_range():
    own = phrog("Tombstone", 48, 28), phrog("Tombstone", 40, 30, factor=11, speed=0)
    theirs = tode("Monster", 36, 69), tode("Monster", 56, 62, factor=13, speed=3)
    fight = under_way(*own, *theirs, **FIRING).observed(2, factor_lost=11, speed_lost=5, **FIRING).run(1)
    assert fight[PHROG, 1].intent is Intent.FIGHT


def test_10_5_a_ship_goes_straight_for_one_who_holds_its_merchant():
    own = phrog("Moa", 40, 11), phrog("Fast Cargo Ship", 40, 37)
    fight = under_way(*own, tode("Moa", 40, 47, heading="S"), theirs="hold position, guns 0", **coming(10))
    fight.change(PHROG, 2, held=Hold((TODE, 1), 1)).run(2)
    assert fight.prizes == []
    assert len(fight.attacks(on=TODE)) == 1


@pytest.mark.parametrize(
    ("ship", "state"), [("Battleship", {"factor": 10, "speed": 7}), ("Queen", {"speed": 6})]
)
def test_9_1_a_runner_mans_no_guns_against_longer_ones_that_it_is_leaving_the_range_of(ship, state):
    ships = phrog(ship, 50, 40, **state), tode("Monster", 10, 40, heading="E")
    assert guns(under_way(*ships, ours="flee", **coming(8), **FIRING).run(1)) == 0


def test_9_1_ships_that_charge_each_other_have_guns_manned_when_they_meet():
    ships = phrog("Moa", 6, 40), tode("Moa", 40, 40, heading="W")
    fight = under_way(*ships, theirs="close", **coming(10)).run(1)
    assert fight.gap <= 16
    assert guns(fight) > 0


def test_9_7_a_strong_side_does_not_give_up_its_shot_to_keep_clear_of_a_stopped_cripple():
    theirs = tode("Dreadnought", 48, 39), tode("Dreadnought", 46, 33, factor=6, speed=0)
    fight = under_way(phrog("Shark", 60, 52, count=5), *theirs, most_points=10, speed_shown=10, **FIRING)
    fight.observed(2, factor_lost=6, speed_lost=10, most_points=10, **FIRING).run(1)
    assert all(distance(fight[PHROG, number].at, (48, 39)) + 10 <= 40 for number in range(1, 6))


def test_9_7_a_ship_whose_target_is_gunless_and_sure_keeps_its_range_from_an_armed_enemy():
    theirs = tode("Monster", 35, 23, heading="S"), tode("Paralyzer", 35, 52, factor=0, beams=4, speed=0)
    fight = under_way(phrog("Tombstone", 43, 50), *theirs, ours="target weakest, beams off")
    fight.observed(1, **running(8) | {"advance": 2}, **FIRING).observed(2, factor_lost=12, speed_lost=14).run(
        1
    )
    assert fight.gap + 8 <= 44


def stopped(fight, number, factor_lost):
    return fight.observed(number, factor_lost=factor_lost, speed_lost=10, most_points=4, **FIRING)


def test_9_7_a_ship_sinks_one_stopped_enemy_before_it_comes_under_the_guns_of_another():
    theirs = tode("Tombstone", 35, 27, factor=22, speed=0), tode("Tombstone", 40, 25, factor=7, speed=0)
    fight = stopped(stopped(under_way(phrog("Monster", 62, 45), *theirs), 1, 2), 2, 17).run(1)
    assert fight.gap > 44
    assert [attack.target for attack in fight.attacks(on=TODE)] == [(TODE, 2)]


def test_9_7_a_ship_does_not_back_away_from_stopped_enemies_who_cannot_reach_it():
    theirs = tode("Ketch", 59, 40, factor=2, speed=0), tode("Spartan", 60, 43, factor=4, speed=0)
    fight = stopped(stopped(under_way(phrog("Monster", 79, 21), *theirs), 1, 2), 2, 8).run(1)
    assert fight[PHROG, 1].at == (79, 21)


def test_9_7_a_damaged_ship_is_not_spared_if_the_rest_would_then_give_way():
    # Three sound Sharks weigh 81, and a Monster of 19 factors 83.
    own = phrog("Shark", 38, 80, count=3), phrog("Shark", 36, 78, factor=7)
    fight = stopped(under_way(*own, tode("Monster", 44, 50, factor=19, speed=0)), 1, 5).run(1)
    assert {fight[PHROG, number].intent for number in range(1, 5)} == {Intent.FIGHT}


def test_9_1_a_ship_that_no_enemy_could_fire_on_mans_all_its_guns_for_one_who_may_turn_back():
    ships = phrog("Monster", 40, 20, speed=0), tode("Shark", 40, 66, speed=4, heading="N")
    fight = under_way(*ships, ours="flee", **running(4), speed_lost=6).run(1)
    assert guns(fight) == 24


def test_9_7_light_ships_do_not_stop_under_longer_guns_while_their_great_friends_open_the_fight():
    own = phrog("Shark", 64, 34), phrog("Queen", 65, 35), phrog("Monster", 61, 38), phrog("Monster", 62, 39)
    theirs = (tode("Tombstone", 39 + n, 61 + n, heading="N") for n in range(3))
    fight = under_way(*own, *theirs, **running(4) | {"advance": -3}).run(1)
    assert all(distance(fight[PHROG, number].at, (39, 61)) > 44 for number in (1, 2))


def test_9_7_a_light_ship_stays_out_while_the_enemy_could_step_out_of_its_great_friends_range():
    own = phrog("Shark", 66, 36), phrog("Monster", 64, 34), phrog("Monster", 65, 35), phrog("Queen", 65, 34)
    theirs = (tode("Tombstone", 40 + n, 59 + n) for n in range(3))
    fight = under_way(*own, *theirs, most_points=4, speed_shown=4).run(1)
    assert fight.gap + 4 > 44


def test_9_7_ships_that_are_under_longer_guns_together_with_no_shot_wait_for_their_great_friend():
    own = phrog("Battleship", 40, 65), phrog("Octan", 40, 66), phrog("Tombstone", 14, 64)
    fight = under_way(*own, tode("Monster", 73, 74, heading="S"), **coming(8), **FIRING).run(1)
    assert fight.told("until its friends come up") == 2


def test_9_4_ships_that_flee_in_file_part_while_they_are_still_free_to_leave():
    own = phrog("Battleship", 40, 8), phrog("Octan", 41, 2, heading="S")
    line = [("Gorgon", 36, 80), ("Alpha", 38, 77), ("Alpha", 40, 76), ("Gorgon", 44, 80)]
    theirs = (tode(name, x, y, heading="S") for name, x, y in line)
    fight = under_way(*own, *theirs, ours="flee", theirs="close", **coming(10)).run(2)
    assert len(fight.battle.escaped) == 2


@pytest.mark.parametrize("newcomer", ["Cobra", "Queen"])
def test_9_7_a_ship_that_joins_a_lost_fight_in_range_does_not_charge(newcomer):
    theirs = tode("Monster", 39, 38, count=2), tode("Battleship", 46, 35, count=2)
    fight = under_way(phrog(newcomer, 80, 40), *theirs, most_points=8, speed_shown=8, **FIRING).run(1)
    assert fight[PHROG, 1].intent is not Intent.FIGHT


def test_9_7_ships_finish_a_stopped_cripple_from_where_a_stronger_one_cannot_reach_them():
    own = phrog("Monster", 33, 17, factor=22, speed=3), phrog("Monster", 35, 20)
    theirs = tode("Tombstone", 59, 36, factor=20, speed=0), tode("Tombstone", 53, 39, factor=8, speed=0)
    fight = stopped(stopped(under_way(*own, *theirs), 1, 4), 2, 16).run(1)
    assert all(distance(fight[PHROG, number].at, (59, 36)) > 44 for number in (1, 2))
    assert [attack.target for attack in fight.attacks(on=TODE)] == [(TODE, 2)]


def test_9_7_light_ships_follow_longer_guns_that_are_firing_on_their_friend():
    own = phrog("Octan", 47, 72), phrog("Monster", 44, 68)
    fight = under_way(*own, tode("Tombstone", 32, 38, heading="S"), theirs="flee", **running(4), **FIRING)
    assert fight.run(1).gap == 45


def test_9_7_ships_that_cannot_get_out_of_his_beams_in_a_move_still_run_different_ways():
    own = phrog("Queen", 39, 64), phrog("Battleship", 40, 65), phrog("Battleship", 41, 65)
    fight = Duel(*own, tode("Tombstone", 40, 63), tode("Tombstone", 41, 64), theirs=STILL).run(1)
    ends = [fight[PHROG, number].at for number in (1, 2, 3)]
    assert all(distance(one, other) > 10 for one, other in combinations(ends, 2))


def test_9_7_a_ship_does_not_charge_again_at_longer_guns_that_give_ground_and_are_as_fast():
    theirs = tode("Monster", 34, 17, heading="S"), tode("Monster", 39, 12, heading="S")
    own = phrog("Queen", 40, 56), phrog("Battleship", 40, 57, count=3), phrog("Monster", 43, 56, count=2)
    fight = under_way(*own, *theirs, **running(8) | {"advance": -4}, **FIRING).run(1)
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


def test_9_7_a_ship_does_not_pass_under_longer_guns_on_its_way_to_another_enemy():
    own = phrog("Cobra", 37, 27), phrog("Octan", 39, 27), phrog("Queen", 39, 28)
    theirs = (
        tode("Monster", 14, 6, factor=20, speed=5, heading="W"),
        tode("Queen", 70, 2, speed=6, heading="E"),
    )
    ships = *own, phrog("Monster", 43, 12, count=2), *theirs
    fight = under_way(*ships, ours="target weakest", theirs="flee", **running(6))
    seen = running(5) | {"most_points": 8, "advance": -7, "factor_lost": 4, "speed_lost": 3}
    assert fight.observed(1, **seen, **FIRING).run(1).gap > 44


def test_9_7_a_worn_ship_does_not_sit_out_on_the_strength_of_a_friend_who_is_far_off():
    own = phrog("Shark", 38, 50, factor=7), phrog("Shark", 39, 51, count=2), phrog("Shark", 40, 5, factor=8)
    fight = stopped(under_way(*own, tode("Monster", 26, 78, factor=15, speed=0)), 1, 9)
    fight.change(PHROG, 4, intent=Intent.WAIT).run(1)
    assert {fight[PHROG, number].intent for number in (1, 2, 3)} == {Intent.FIGHT}
