"""Rule 9.7: where a ship that fights places itself, and what it leaves to others."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import FIRING, STILL, Duel, guns, under_way
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent
from workbench.space.squares import distance

CHARGING = {"most_points": 10, "speed_shown": 10, "advance": 10}


def test_9_7_long_guns_do_not_back_out_of_range_while_a_stopped_friend_is_shot():
    own = phrog("Monster", 20, 40), phrog("Battleship", 60, 60, speed=0, factor=7)
    fight = under_way(*own, tode("Shark", 62, 40, count=3, heading="W"), **FIRING, **CHARGING)
    assert fight.run(1).gap <= 44


def test_9_7_long_guns_back_off_for_a_free_volley_at_ships_that_charge():
    ships = phrog("Monster", 20, 40), tode("Shark", 65, 40, count=3, heading="W")
    fight = under_way(*ships, theirs="close", **CHARGING).run(1)
    assert fight.attacks(on=TODE) and not fight.attacks(on=PHROG)


def test_9_7_fast_ships_do_not_open_the_fight_a_turn_before_the_slower_third_can():
    # After their best moves, the Sharks would be at 35 from a charge, and the Battleships at 47.
    own = phrog("Shark", 20, 40, count=4), phrog("Battleship", 10, 40, count=2)
    fight = under_way(*own, tode("Dreadnought", 75, 40, count=4, heading="W"), theirs="close", **CHARGING)
    assert not fight.run(1).attacks(on=PHROG)


def test_9_7_a_ship_with_a_sure_shot_comes_no_nearer_when_it_is_hurt():
    own = phrog("Shark", 30, 40, factor=4, speed=7), phrog("Shark", 31, 42, count=3)
    fight = under_way(*own, tode("Shark", 58, 40, count=4, heading="W"), **FIRING, **CHARGING)
    assert fight.run(1).gap >= 28


@pytest.mark.parametrize(("sharks", "intent"), [(3, Intent.WAIT), (2, Intent.FIGHT)])
def test_9_7_a_damaged_ship_stays_out_of_a_fight_that_is_won_without_it(sharks, intent):
    # 1¾ times a Spartan's 12 is 21
    own = phrog("Shark", 22, 40, factor=7), phrog("Shark", 24, 42, count=sharks)
    assert under_way(*own, tode("Spartan", 60, 40), **FIRING).run(1)[PHROG, 1].intent is intent


def test_9_7_a_damaged_light_ship_that_has_left_the_fight_does_not_come_back_at_the_first_loss():
    # 7 of 27 guns is over a quarter
    own = phrog("Shark", 10, 40, factor=7), phrog("Monster", 25, 40, factor=20)
    fight = under_way(*own, tode("Monster", 64, 40, factor=20), factor_lost=4, **FIRING)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1)[PHROG, 1].intent is Intent.WAIT


@pytest.mark.parametrize(("factor", "stays"), [(16, False), (24, True)])
def test_9_7_a_ship_does_not_stay_to_lose_a_duel_with_a_stopped_one(factor, stays):
    ships = phrog("Tombstone", 17, 40, factor=factor), tode("Monster", 60, 40, factor=20, speed=0)
    assert (under_way(*ships, factor_lost=4, speed_lost=10, **FIRING).run(1).gap <= 44) is stays


def test_9_7_ships_fall_back_on_a_slow_friend_rather_than_fight_without_him():
    # 36 against 27, with 24 to come
    own = phrog("Shark", 40, 40, count=3), phrog("Tombstone", 5, 40)
    fight = under_way(*own, tode("Shark", 80, 50, count=4, heading="W"), **CHARGING).run(1)
    assert fight.told("until its friends come up") == 3


def test_9_7_a_second_great_ship_counts_if_it_would_come_up_before_the_first_was_beaten():
    # The second is 5 moves behind, and a Tombstone outweighs three Sharks.
    theirs = tode("Tombstone", 58, 40), tode("Tombstone", 78, 40)
    fight = under_way(phrog("Shark", 8, 40, count=3), *theirs, most_points=4, speed_shown=4, advance=4)
    assert fight.run(1).told("is outmatched") == 3


def test_9_7_an_enemy_who_has_only_stepped_out_of_range_still_counts():
    fight = under_way(phrog("Shark", 13, 40, count=3), tode("Tombstone", 57, 40), tode("Tombstone", 60, 41))
    fight.change(TODE, 2, contacts={PHROG: Observation(2, most_points=4, speed_shown=4, advance=-4)})
    assert fight.run(1).told("is outmatched") == 3


def test_9_7_an_outmatched_ship_does_not_wait_for_several_faster_ones_while_it_is_free_to_leave():
    fight = Duel(phrog("Queen", 1, 40), tode("Shark", 78, 40, count=3), theirs="close").run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (2, ["Queen"])


def test_9_7_a_lame_ship_does_not_follow_a_stronger_one_back_into_range():
    own = phrog("Shark", 22, 40, factor=6, speed=9), phrog("Battleship", 5, 40, count=2)
    seen = {"most_points": 8, "speed_shown": 8, "advance": -8, **FIRING}
    fight = under_way(*own, tode("Queen", 60, 40, heading="E"), ours="capture", theirs="flee", **seen)
    assert fight.run(1).gap > 40


def test_9_7_a_guard_finishes_the_last_enemy_whom_it_has_in_range():
    ships = phrog("Tombstone", 31, 40), tode("Battleship", 74, 40, factor=3, speed=3, heading="E")
    seen = {"factor_lost": 9, "speed_lost": 5, "most_points": 8, "speed_shown": 3, "advance": -3}
    assert under_way(*ships, theirs="flee", duty=Duty(star=(10, 40)), **seen).run(1).attacks(on=TODE)


def test_9_7_a_guard_does_not_go_home_by_way_of_the_enemy_s_guns():
    own = phrog("Battleship", 20, 80), phrog("Monster", 20, 60, count=2)
    seen = {"most_points": 8, "speed_shown": 8, "advance": -1}
    fight = under_way(*own, tode("Monster", 66, 80), ours="don't chase", duty=Duty(star=(78, 76)), **seen)
    assert fight.run(1).gap > 44


def test_9_1_a_captor_mans_no_guns_for_a_hulk_that_it_will_not_fire_on():
    own = phrog("Shark", 30, 40), phrog("Monster", 10, 40, count=2)
    theirs = tode("Dreadnought", 60, 40, factor=3), tode("Dreadnought", 45, 44, factor=0, speed=0)
    fight = under_way(*own, *theirs, ours="capture", factor_lost=9, most_guns=3, fired_in=4)
    fight.change(TODE, 2, contacts={PHROG: Observation(2, hulk=True, speed_lost=10)})
    assert guns(fight.run(1)) <= 3


@pytest.mark.parametrize(("gap", "fires"), [(34, False), (30, True)])
def test_9_1_a_runner_mans_no_guns_against_longer_ones_that_stand_off(gap, fires):
    ships = phrog("Gemini", 26, 40, speed=0), tode("Shark", 26 + gap, 40, count=2, heading="W")
    fight = under_way(*ships, ours="flee", most_points=10, speed_shown=10, **FIRING)
    assert bool(guns(fight.run(1))) is fires


@pytest.mark.parametrize(("speed", "fires"), [(10, False), (4, True)])
def test_9_1_a_runner_who_may_outrun_far_heavier_guns_keeps_all_for_defence(speed, fires):
    ships = phrog("Shark", 30, 40, count=4, speed=speed), tode("Tombstone", 42, 40)
    fight = under_way(*ships, ours="flee", most_points=4, speed_shown=4, most_guns=18, fired_in=4)
    assert bool(guns(fight.run(1))) is fires


def test_9_7_ships_keep_their_range_from_the_guns_and_not_from_a_nearer_wrestler():
    theirs = tode("Monster", 62, 40), tode("Paralyzer", 50, 40)
    fight = under_way(phrog("Shark", 18, 40, count=6), *theirs, most_points=4, speed_shown=4)
    assert fight.run(1).gap <= 40


def test_9_7_a_ship_beside_a_held_enemy_is_no_support_against_a_fresh_one():
    own = phrog("Shark", 30, 75), phrog("Shark", 70, 35, count=3)
    theirs = tode("Monster", 1, 60), tode("Battleship", 79, 72, factor=7, speed=0)
    fight = under_way(*own, *theirs)
    fight.change(TODE, 2, contacts={PHROG: Observation(2, factor_lost=5, speed_lost=10)})
    assert fight.run(1)[PHROG, 1].intent is not Intent.FIGHT


def test_9_7_long_guns_do_not_back_away_from_one_runner_and_lose_the_rest():
    theirs = tode("Alpha", 45, 40, heading="E"), tode("Gorgon", 55, 40, heading="E")
    seen = {"most_points": 10, "speed_lost": 4, "speed_shown": 6, "advance": -6}
    fight = under_way(phrog("Monster", 20, 40, count=2), *theirs, theirs="flee", **seen)
    assert fight.run(1)[PHROG, 1].at[0] >= 20


def test_9_7_a_hurt_ship_does_not_stop_half_way_to_a_shot_at_longer_guns():
    own = phrog("Shark", 16, 40, factor=6, speed=8), phrog("Shark", 16, 42, count=3)
    seen = {"most_points": 4, "speed_shown": 4, "advance": -2, "most_guns": 24, "fired_in": 4}
    assert not 36 < under_way(*own, tode("Tombstone", 60, 40), **seen).run(1).gap <= 44


def test_9_7_a_guard_goes_out_to_the_last_enemy_if_he_can_only_crawl():
    ships = phrog("Monster", 20, 40, count=2), tode("Monster", 78, 40, factor=18, speed=1, heading="E")
    seen = {"factor_lost": 6, "speed_lost": 7, "most_points": 8, "speed_shown": 1, "advance": -1}
    assert under_way(*ships, theirs="flee", duty=Duty(star=(5, 40)), **seen).run(3).attacks(on=TODE)


def test_9_7_a_ship_that_flees_from_great_guns_does_not_turn_aside_for_one_of_its_own_size():
    theirs = tode("Tombstone", 58, 45, count=2), tode("Shark", 30, 80)
    fight = under_way(phrog("Shark", 54, 68), *theirs, ours="flee", most_points=4, speed_shown=4)
    assert fight.run(1).gap == 27 + 10


def test_9_4_a_ship_that_flees_does_not_leave_for_the_square_that_the_enemy_is_in():
    fight = Duel(
        phrog("Galleon", 4, 2), tode("Shark", 4, 70), tode("Shark", 70, 2), ours="flee", theirs=STILL
    )
    fight.change(TODE, 1, at=(-30, -30)).change(TODE, 2, at=(40, 57)).run(1)
    assert all(gone.direction != "SW" for gone in fight.turns[0].departures)


def test_10_6_a_gulper_does_not_go_back_for_offal_while_its_side_runs():
    own = phrog("Sewer Queen", 40, 40), phrog("Priest", 42, 40)
    fight = Duel(*own, tode("Monster", 40, 1, count=2), ours="lay offal, clear offal", theirs="close").run(1)
    assert fight[PHROG, 1].at[1] > 40 and fight[PHROG, 1].intent is not Intent.FIGHT


RUNNING = {"most_points": 10, "speed_shown": 10, "advance": -10}


@pytest.mark.parametrize("ours", ["", "target weakest"])
def test_9_7_in_a_rout_ships_follow_the_runners_and_leave_the_stopped_for_later(ours):
    theirs = tode("Shark", 40, 30, factor=1, speed=0), tode("Shark", 58, 40, count=2, heading="E")
    fight = under_way(phrog("Tombstone", 30, 40, count=3), *theirs, ours=ours, theirs="flee", **RUNNING)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=8, speed_lost=10, most_points=10)})
    assert distance(fight.run(1)[PHROG, 1].at, (58, 40)) == 28 - 4


def test_9_7_the_weaker_side_does_not_take_a_step_back_for_a_rout():
    theirs = tode("Tombstone", 44, 40, count=3, heading="E")
    own = phrog("Monster", 30, 40), phrog("Shark", 28, 42, count=4)
    assert under_way(*own, theirs, most_points=4, speed_shown=4, advance=-4, **FIRING).run(1).gap == 14 + 8


def test_9_7_ships_open_the_range_from_a_runner_who_can_only_crawl():
    ships = phrog("Shark", 30, 40, count=6), tode("Tombstone", 46, 40, speed=1, heading="E")
    seen = {"most_points": 4, "speed_lost": 3, "speed_shown": 1, "advance": -1}
    assert under_way(*ships, **seen, **FIRING).run(1).gap == 16 + 10


def test_9_7_a_captor_that_cannot_gain_does_not_trail_under_longer_guns():
    own = phrog("Shark", 20, 40, speed=7), phrog("Shark", 25, 42, count=4)
    seen = {"most_points": 7, "speed_shown": 7, "advance": -7, **FIRING}
    fight = under_way(
        *own, tode("Monster", 63, 40, speed=7, heading="E"), ours="capture", theirs="flee", **seen
    )
    assert fight.run(1).gap > 44


def test_9_7_stopped_friends_under_fire_count_though_they_are_told_to_flee():
    own = phrog("Tombstone", 30, 40), phrog("Tombstone", 28, 42, speed=0, count=2)
    orders = {"Phrog": "#2-3: in battle flee", "Tode": f"all: in battle {STILL}"}
    fight = Skirmish(*own, tode("Monster", 68, 40, count=2), orders=orders)
    fight.play()
    assert fight[PHROG, 1].intent is Intent.FIGHT


def test_9_7_slow_guards_turn_back_when_a_relief_makes_them_nearly_a_match():
    # 84 against 72
    own = phrog("Tombstone", 60, 40, count=3)
    theirs = tode("Monster", 10, 40, count=2, heading="E"), tode("Shark", 10, 44, count=4, heading="E")
    fight = under_way(own, *theirs, **CHARGING).change(PHROG, 1, intent=Intent.KEEP_OFF)
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT


def test_9_1_a_runner_does_not_man_again_the_guns_that_fell_below_1_to_5():
    ships = phrog("Queen", 40, 40, factor=6), tode("Monster", 10, 40, heading="E")
    fight = under_way(*ships, ours="flee", theirs="close, guns 3", most_guns=16, most_points=8, speed_shown=8)
    fight.play(phrog="#1: guns 3")
    assert "below 1:5" in fight.log(PHROG)
    assert guns(fight.run(1)) == 0


def test_9_1_captors_man_between_them_only_the_guns_that_they_may_fire():
    own = phrog("Battleship", 30, 40), phrog("Monster", 30, 42)
    fight = under_way(
        *own, tode("Shark", 55, 40, factor=3, speed=0), ours="capture", factor_lost=6, speed_lost=10, **FIRING
    )
    assert (guns(fight.run(1)), guns(fight, 2)) == (0, 3)


def test_10_6_a_ship_that_lays_offal_is_not_drawn_from_its_star_alone():
    ships = phrog("Priest", 40, 40), phrog("Tombstone", 41, 40, count=2), tode("Monster", 40, 80, count=2)
    seen = {"most_points": 8, "speed_shown": 8, "advance": -1, "drew_off_to": 60}
    fight = under_way(*ships, ours="lay offal", duty=Duty(star=(40, 15)), **seen)
    assert fight.change(PHROG, 1, at=(40, 34)).run(1).gap >= 46


def test_9_4_ships_that_flee_do_not_spread_out_into_his_reach():
    ships = phrog("Scout", 40, 52, count=8), tode("Shark", 40, 1, count=4, heading="N")
    fight = under_way(*ships, ours="flee", theirs="close", **CHARGING)
    assert not fight.run(2).attacks(on=PHROG)


def test_9_7_the_leaders_of_a_pursuit_do_not_turn_back_from_twice_their_strength_in_flight():
    own = phrog("Shark", 24, 40), phrog("Shark", 12, 40, count=7)
    theirs = tode("Gorgon", 62, 40, speed=9, count=2, heading="E")
    seen = {"most_points": 9, "speed_shown": 9, "advance": -9}
    assert under_way(*own, theirs, theirs="flee", **seen).run(1)[PHROG, 1].at[0] > 24


def test_9_7_an_escort_finishes_a_hulk_when_nothing_is_left_to_guard_against():
    own = phrog("Wallaby", 45, 46, fleet="A"), phrog("Cargo Ship", 80, 53, fleet="A")
    theirs = tode("Wallaby", 45, 16, factor=0, beams=0, speed=4, heading="S")
    seen = {"hulk": True, "most_points": 7, "speed_lost": 3, "speed_shown": 4, "advance": -4}
    assert under_way(*own, theirs, theirs="flee", **seen).run(1).attacks(on=TODE)


def test_9_7_ships_with_tows_do_not_all_leave_the_fight_to_each_other():
    own = (
        phrog("Shark", 20, 40),
        phrog("Shark", 20, 50),
        phrog("Moa", 19, 40, speed=0),
        phrog("Moa", 19, 50, speed=0),
    )
    fight = under_way(*own, tode("Ketch", 45, 45), ours="capture", **FIRING, most_points=4)
    for tug in (1, 2):
        fight.change(PHROG, tug, ship=replace(fight[PHROG, tug].ship, towing=tug + 2))
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT


def test_9_7_ships_do_not_stay_to_be_shot_by_a_heavier_one_that_they_have_seen_stopped():
    # It weighs 103, and they 81.
    ships = phrog("Shark", 20, 40, count=3), tode("Tombstone", 60, 40, factor=22, speed=0)
    assert under_way(*ships, factor_lost=2, speed_lost=4, most_points=4, **FIRING).run(1).gap > 44


def test_9_1_a_runner_does_not_thin_its_defence_to_shoot_at_a_ship_that_cannot_harm_it():
    ships = phrog("Battleship", 40, 40), tode("Ketch", 10, 40), tode("Spartan", 3, 40, count=3)
    assert guns(under_way(*ships, ours="flee", most_points=4).run(1)) == 0


@pytest.mark.parametrize(("friends", "manned"), [([phrog("Shark", 80, 40)], 0), ([], 1)])
def test_9_1_a_runner_that_is_caught_keeps_its_last_factor_for_defence_only_if_help_may_come(friends, manned):
    ships = phrog("Moa", 40, 40, factor=1, speed=5), *friends, tode("Moa", 32, 40, heading="E")
    assert guns(under_way(*ships, ours="flee", **CHARGING, most_guns=1, fired_in=4).run(1)) == manned


def test_9_4_slow_ships_that_flee_draw_apart_while_they_are_still_free_to_leave():
    own = phrog("Spartan", 40, 50), phrog("Gemini", 41, 51)
    fight = Duel(*own, tode("Shark", 1, 5, count=4), ours="flee", theirs=STILL).run(3)
    assert len(fight.battle.escaped) == 2


def test_9_7_a_ship_does_not_duel_alone_with_one_stopped_fortress_while_its_side_attacks_another():
    own = phrog("Shark", 40, 75), phrog("Shark", 10, 5, count=6)
    theirs = tode("Tombstone", 60, 55, speed=0), tode("Tombstone", 15, 38, speed=0)
    assert under_way(*own, *theirs, most_points=4, speed_lost=4, **FIRING).run(1).gap > 44


def test_9_7_a_ship_does_not_flee_from_many_small_enemies_into_the_guns_of_a_great_one():
    theirs = tode("Tombstone", 60, 62), tode("Shark", 1, 35, count=8)
    fight = under_way(phrog("Octan", 30, 40), *theirs, ours="flee", most_points=4)
    assert fight.run(1).gap > 48


def test_9_7_a_very_light_ship_stays_out_though_heavier_ones_of_its_range_go_in():
    own = phrog("Priest", 20, 40), phrog("Spartan", 20, 44, count=2), phrog("Tombstone", 20, 36)
    assert under_way(*own, tode("Monster", 70, 40, count=2)).run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_ship_does_not_go_alone_under_guns_that_the_rest_of_its_side_is_not_fighting():
    own = phrog("Shark", 16, 1), phrog("Monster", 40, 75, count=2)
    theirs = tode("Tombstone", 25, 41, count=2), tode("Tombstone", 24, 47, speed=0, factor=15)
    orders = {"Phrog": "#2-3: in battle hold position", "Tode": f"all: in battle {STILL}"}
    fight = Skirmish(*own, *theirs, orders=orders)
    for number in (1, 2, 3):
        fight.change(TODE, number, contacts={PHROG: Observation(number, most_points=4)})
    fight.play()
    assert distance(fight[PHROG, 1].at, (25, 41)) > 48


def test_9_7_a_ship_does_not_turn_on_longer_guns_that_draw_off_as_fast_as_it_comes():
    ships = phrog("Battleship", 20, 40), tode("Monster", 61, 40, heading="E")
    fight = under_way(*ships, most_points=8, speed_shown=8, advance=-8, **FIRING)
    assert fight.change(PHROG, 1, intent=Intent.KEEP_OFF).run(1).gap > 44


def test_9_7_a_ship_that_is_getting_clear_does_not_turn_back_for_friends_who_are_five_turns_off():
    own = phrog("Monster", 40, 42), phrog("Monster", 40, 1, count=2)
    fight = under_way(
        *own, tode("Tombstone", 40, 80, count=2, factor=20), factor_lost=4, most_points=4, **FIRING
    )
    assert fight.change(PHROG, 1, intent=Intent.FLEE).run(1).gap > 44


def test_9_7_a_line_that_is_just_out_of_range_follows_weaker_runners_together():
    theirs = tode("Octan", 48, 48, count=3, heading="N")
    seen = {"most_points": 8, "speed_shown": 8, "advance": -8}
    fight = under_way(phrog("Shark", 40, 12, count=7), theirs, theirs="flee", **seen).run(1)
    assert all(distance(fight[PHROG, number].at, (48, 48)) <= 37 for number in range(1, 8))


def test_9_7_ships_do_not_back_out_of_a_sure_shot_at_guns_as_long_as_their_own():
    ships = phrog("Shark", 31, 40, count=3), tode("Battleship", 60, 40, heading="W")
    assert under_way(*ships, theirs="flee", seen_since=4).run(1).attacks(on=TODE)


@pytest.mark.parametrize(("speed", "intent"), [(9, Intent.KEEP_OFF), (10, Intent.FIGHT)])
def test_9_7_ships_under_longer_guns_chase_only_for_a_shot_in_two_turns(speed, intent):
    ships = phrog("Shark", 20, 40, count=5, speed=speed), tode("Monster", 63, 40, heading="E")
    fight = under_way(*ships, ours="capture", most_points=8, speed_shown=8, advance=-8, **FIRING)
    assert fight.run(1)[PHROG, 1].intent is intent


def test_9_4_a_ship_that_is_too_near_to_leave_does_not_swerve_to_get_clear_of_its_friends():
    ships = phrog("Shark", 70, 38, speed=9, count=3), tode("Shark", 12, 38), tode("Shark", 22, 50)
    fight = under_way(*ships, ours="flee", **CHARGING).run(1)
    assert min(distance(fight[PHROG, number].at, (22, 50)) for number in (1, 2, 3)) >= 65


def test_9_7_long_guns_expect_a_runner_to_hold_his_course_and_not_to_turn_towards_them():
    own = phrog("Monster", 40, 58), phrog("Queen", 79, 43)
    theirs = tode("Battleship", 61, 34, factor=9, speed=4, heading="S")
    seen = {"factor_lost": 3, "speed_lost": 4, "most_points": 8, "speed_shown": 4, "advance": -4}
    fight = under_way(*own, theirs, **seen)
    fight.play(tode="#1: plot S4")
    assert fight.gap <= 44


def test_9_1_a_cripple_under_fire_keeps_all_for_defence_in_a_fight_that_is_won():
    own = phrog("Shark", 30, 40, factor=5, speed=4), phrog("Shark", 22, 42, count=7)
    fight = under_way(
        *own, tode("Tombstone", 60, 40, factor=18, speed=0), factor_lost=6, speed_lost=10, **FIRING
    )
    assert guns(fight.run(1)) == 0


def test_9_7_pursuers_who_have_turned_from_longer_guns_do_not_walk_into_them_again():
    ships = phrog("Moa", 20, 40, count=5), tode("Wallaby", 62, 40, heading="E")
    seen = {"most_points": 7, "speed_shown": 7, "advance": -7, "most_guns": 5}
    fight = under_way(*ships, theirs="flee", duty=Duty(pursues=True), **seen)
    assert fight.change(PHROG, 1, intent=Intent.KEEP_OFF).run(1).gap > 42


def test_9_7_a_merchant_does_not_flee_because_its_escort_keeps_from_an_enemy_who_runs():
    own = phrog("Wallaby", 20, 40, fleet="A"), phrog("Cargo Ship", 7, 40, fleet="A"), phrog("Monster", 20, 45)
    fight = under_way(*own, tode("Shark", 78, 40, heading="E"), theirs="flee", **RUNNING).run(1)
    assert (fight[PHROG, 1].intent, fight[PHROG, 2].intent) == (Intent.KEEP_OFF, Intent.WAIT)


def test_9_7_a_ship_with_a_shot_does_not_step_into_a_stopped_ship_s_range():
    own = phrog("Battleship", 48, 4, factor=9, speed=5), phrog("Monster", 48, 2)
    theirs = tode("Tombstone", 42, 35, heading="S"), tode("Tombstone", 42, 43, factor=21, speed=0)
    fight = under_way(*own, *theirs, ours="withdraw never", duty=Duty(pursues=True), **FIRING)
    fight.observed(1, most_points=4, speed_shown=4, advance=4, most_guns=14, fired_in=4)
    fight.observed(2, factor_lost=3, speed_lost=10, most_points=4).run(1)
    assert distance(fight[PHROG, 1].at, (42, 43)) > 44


def test_9_7_ships_finish_a_stopped_enemy_before_they_follow_a_slow_great_one_into_his_range():
    theirs = tode("Tombstone", 47, 27, factor=17, speed=0), tode("Tombstone", 65, 32, speed=3, heading="E")
    fight = under_way(phrog("Monster", 39, 49, count=3), *theirs, theirs="flee")
    fight.observed(1, factor_lost=7, speed_lost=10, most_guns=9, fired_in=4)
    fight.observed(2, most_points=4, speed_lost=1, speed_shown=3, advance=-3).run(1)
    assert all(distance(fight[PHROG, n].at, fight[TODE, 2].at) > 44 for n in (1, 2, 3))


def test_9_7_a_lame_ship_takes_the_one_step_that_leaves_a_stopped_ship_s_range():
    own = phrog("Monster", 24, 73, factor=16, speed=1), phrog("Monster", 22, 71)
    theirs = tode("Tombstone", 43, 52, heading="W"), tode("Tombstone", 46, 51, factor=21, speed=0)
    fight = under_way(*own, *theirs, ours="withdraw never", duty=Duty(pursues=True))
    fight.observed(1, most_points=4, speed_shown=4, advance=4, most_guns=14, fired_in=4)
    fight.observed(2, factor_lost=3, speed_lost=4, most_points=4, most_guns=14, fired_in=4).run(1)
    assert distance(fight[PHROG, 1].at, (46, 51)) == 45


def test_9_7_ships_do_not_turn_from_the_fight_after_a_named_target_who_is_outrunning_them():
    theirs = tode("Monster", 3, 19, count=2, heading="W"), tode("Shark", 58, 18, heading="E")
    fight = under_way(phrog("Tombstone", 20, 23, count=4), *theirs, ours="target weakest", theirs="flee")
    for number, speed in ((1, 8), (2, 8), (3, 10)):
        fight.observed(number, most_points=speed, speed_shown=speed, advance=-speed)
    assert fight.run(1)[PHROG, 1].at[0] < 20
