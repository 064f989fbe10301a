"""Rule 9.7: which ships wait for their friends, and which leave the fight to them."""

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import FIRING, STILL, Duel, under_way
from tests.tactics.skirmish import BASELINES, MIXED_600, squadron
from workbench.battle.standalone.trials import run_trials
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent
from workbench.space.squares import distance


def test_9_7_a_fast_ship_does_not_go_in_alone_when_the_battle_is_quiet():
    own = phrog("Shark", 31, 60), phrog("Monster", 10, 35, count=2)
    fight = Duel(*own, tode("Tombstone", 80, 60, count=2), theirs=STILL).run(4)
    assert not fight.battle.ended
    assert fight.gap > 44


def test_9_7_long_guns_do_not_hang_back_while_shorter_ones_take_the_fire():
    own = phrog("Monster", 10, 40, count=2), phrog("Queen", 12, 40, count=2)
    fight = Duel(*own, tode("Dreadnought", 56, 40, count=4, heading="W"), theirs=STILL).run(2)
    assert min(distance(fight[PHROG, 1].at, fight[TODE, number].at) for number in (1, 2, 3, 4)) <= 40


def test_9_7_a_fast_ship_with_short_guns_does_not_run_ahead_of_the_line():
    own = phrog("Galleon", 1, 40), phrog("Tombstone", 1, 42)
    fight = Duel(*own, tode("Tombstone", 79, 41), theirs=STILL).run(5)
    assert fight[PHROG, 1].at[0] <= fight[PHROG, 2].at[0] + 1 == 22


@pytest.mark.parametrize(("ours", "keeps_off"), [("", True), ("never withdraw", False), ("close", False)])
def test_9_7_a_crippled_ship_keeps_out_of_range_while_sound_ones_fight(ours, keeps_off):
    own = phrog("Shark", 22, 40, factor=3), phrog("Shark", 20, 42, count=2)
    fight = Duel(*own, tode("Spartan", 60, 40), ours=ours, theirs=STILL).run(1)
    assert (fight.gap > 40) is keeps_off


@pytest.mark.parametrize(("friends_at", "waits"), [(1, True), (33, False)])
def test_9_7_a_ship_does_not_charge_twice_its_factor_before_its_friends_can_fire(friends_at, waits):
    own = phrog("Panther", 40, 40), phrog("Shark", friends_at, 42, count=6)
    fight = Duel(*own, tode("Shark", 80, 40, count=2), theirs=STILL).run(1)
    assert bool(fight.told("until its friends come up")) is waits
    assert fight.gap == 50 or not waits


def test_9_7_the_line_keeps_its_range_from_the_sound_enemy_and_not_from_a_nearer_wreck():
    theirs = tode("Dreadnought", 70, 40), tode("Dreadnought", 64, 40, factor=2, speed=0)
    fight = Duel(phrog("Shark", 28, 40, count=3), *theirs, theirs=STILL).reset(turn=4)
    fight.change(TODE, 2, contacts={PHROG: Observation(2, factor_lost=10, speed_lost=10)})
    assert fight.run(1).gap <= 40


def test_9_7_shorter_guns_and_wrestlers_wait_for_the_one_ship_that_can_answer_the_enemy_s():
    own = phrog("Spartan", 20, 40, count=3), phrog("Paralyzer", 20, 38), phrog("Tombstone", 8, 40)
    fight = Duel(*own, tode("Monster", 80, 40, count=2), theirs=STILL).run(2)
    assert all(fight[PHROG, number].at[0] <= 20 for number in (1, 2, 3, 4))


def test_9_7_a_fast_pursuer_does_not_run_ahead_into_the_guns_of_a_fleet_that_flees():
    own = phrog("Moa", 26, 40, heading="E"), phrog("Monster", 15, 40, heading="E", count=3)
    fight = Duel(*own, tode("Queen", 76, 40, heading="E", count=3), theirs="flee", duty=Duty(pursues=True))
    assert not fight.run(8).attacks(on=PHROG)


@pytest.mark.parametrize(("wallabies", "waits"), [(3, True), (4, False)])
def test_9_7_a_few_light_ships_stay_out_of_a_fight_between_great_ones(wallabies, waits):
    # 15 of 63 guns is under a quarter, and 20 of 68 is not
    own = phrog("Wallaby", 20, 40, count=wallabies), phrog("Monster", 20, 44, count=2)
    fight = Duel(*own, tode("Tombstone", 70, 40, count=2), theirs=STILL).run(1)
    assert bool(fight.told("is outranged by a far stronger ship")) is waits


def test_9_7_light_ships_that_wait_do_not_charge_as_soon_as_the_heavy_are_hurt():
    own = phrog("Galleon", 20, 40, count=3), phrog("Gorgon", 30, 44, count=2)
    fight = Duel(*own, tode("Shark", 75, 40, count=4), theirs=STILL)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_slow_line_on_another_side_of_the_enemy_is_no_support():
    own = phrog("Battleship", 78, 30), phrog("Gemini", 30, 76, count=5)
    assert Duel(*own, tode("Monster", 30, 30, count=2), theirs=STILL).run(1).gap >= 48


def test_9_7_the_lightest_ships_wait_though_a_heavier_one_is_outranged_too():
    own = phrog("Moa", 20, 36, count=3), phrog("Paralyzer", 20, 33), phrog("Spartan", 20, 40, count=2)
    fight = Duel(*own, phrog("Tombstone", 20, 44), tode("Monster", 75, 40, count=2), theirs=STILL).run(1)
    assert [fight[PHROG, number].intent for number in (1, 4, 5)] == [Intent.WAIT, Intent.WAIT, Intent.FIGHT]


def test_9_7_a_ship_does_not_go_on_alone_in_the_turn_that_its_friends_break_off():
    ships = phrog("Gorgon", 20, 40), phrog("Gorgon", 20, 44, count=2), tode("Gorgon", 70, 40, count=3)
    fight = Skirmish(*ships, orders={"Phrog": "#2-3: in battle break off"})
    fight.play()
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


def test_9_7_a_ship_that_waited_for_its_friend_goes_in_with_it():
    own = phrog("Shark", 30, 40), phrog("Monster", 31, 41)
    fight = Duel(*own, tode("Monster", 77, 40), theirs=STILL).reset(turn=3)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1).gap <= 40


def test_9_7_short_guns_do_not_walk_past_long_ones_that_wait_for_them():
    own = phrog("Octan", 35, 40, count=2), phrog("Gemini", 55, 20), phrog("Ketch", 55, 19, count=2)
    fight = Duel(*own, tode("Shark", 80, 40, count=3), theirs=STILL).run(1)
    assert fight.told("until its friends come up") == 2
    assert distance(fight[PHROG, 3].at, (80, 40)) >= 45


def test_9_7_a_ship_with_a_merchant_in_range_does_not_wait_for_its_friends():
    own = phrog("Moa", 60, 40), phrog("Shark", 1, 40, count=2)
    fight = Duel(*own, tode("Cargo Ship", 61, 40), tode("Wallaby", 74, 40), theirs=STILL).run(1)
    assert [attack.target for attack in fight.attacks(on=TODE)] == [(TODE, 1)]


@pytest.mark.parametrize(("factor", "enemy"), [(3, "Dreadnought"), (4, "Tombstone")])
def test_9_7_a_crippled_ship_keeps_out_of_range_though_it_is_not_yet_to_withdraw(factor, enemy):
    own = phrog("Shark", 22, 40, factor=factor), phrog("Monster", 20, 42, count=2)
    fight = Duel(*own, tode(enemy, 60, 40), ours="withdraw at 30%", theirs=STILL).run(1)
    assert fight.gap > 44


def test_9_7_a_ship_does_not_wait_for_cripples_who_will_not_come():
    own = phrog("Shark", 30, 40, factor=7), phrog("Shark", 5, 70, factor=2, count=3)
    fight = under_way(*own, tode("Dreadnought", 62, 40), most_guns=7, fired_in=4)
    for number in (2, 3, 4):
        fight.change(PHROG, number, intent=Intent.WAIT)
    assert fight.run(1).told("is outmatched") and not fight.told("until its friends come up")


def test_9_1_a_ship_that_draws_out_of_the_fight_keeps_all_its_factor_for_defence():
    own = phrog("Shark", 36, 40, factor=3, speed=6), phrog("Battleship", 34, 44, count=3)
    seen = {"most_points": 10, "speed_shown": 10, "most_guns": 7, "fired_in": 4}
    fight = under_way(*own, tode("Dreadnought", 62, 40, count=3), **seen).run(1)
    assert (fight[PHROG, 1].intent, fight.turns[0].plots[PHROG, 1].guns) == (Intent.WAIT, 0)


def test_9_7_great_ships_that_are_going_home_count_though_a_far_cripple_stays():
    theirs = tode("Tombstone", 42, 30, count=2, heading="S"), tode("Ketch", 47, 9, factor=1, speed=0)
    fight = under_way(phrog("Shark", 40, 80, count=3), *theirs, most_points=4, speed_shown=4, advance=-4)
    assert fight.observed(3, factor_lost=3, speed_lost=10).run(1).told("is outmatched") == 3


def test_9_7_a_light_ship_does_not_go_in_on_the_strength_of_its_like_who_are_far_off():
    own = phrog("Tango", 5, 75), phrog("Wallaby", 60, 5, count=3), phrog("Tombstone", 53, 32, speed=0)
    fight = under_way(*own, tode("Monster", 42, 65), most_points=8, speed_shown=8, most_guns=16, fired_in=4)
    assert fight.run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_ship_that_would_end_a_square_short_of_a_shot_waits_outside_his_range():
    # From 47, a move of 6 ends at 41. From 45 it will end at 39.
    own = phrog("Scorpion", 31, 40), phrog("Spartan", 75, 12, speed=0)
    seen = {"factor_lost": 12, "speed_lost": 10, "most_guns": 6, "fired_in": 4}
    assert under_way(*own, tode("Monster", 78, 40, factor=12, speed=0), **seen).run(1).gap == 45


def test_9_7_a_ship_fights_on_beside_its_like_who_are_in_range_on_the_enemy_s_other_side():
    own = phrog("Shark", 42, 70), phrog("Shark", 42, 5, count=5)
    fight = under_way(*own, tode("Tombstone", 45, 40), most_points=4, most_guns=12, fired_in=4)
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT


@pytest.mark.parametrize(
    ("third", "monsters", "intent"),
    [
        ("Octan", 2, Intent.FIGHT),
        ("Wallaby", 2, Intent.WAIT),
        ("Priest", 2, Intent.WAIT),
        ("Octan", 4, Intent.WAIT),
    ],
)
def test_9_7_a_lighter_ship_joins_a_close_fight_of_great_ones_if_it_can_tip_it(third, monsters, intent):
    own = phrog(third, 10, 36), phrog("Monster", 10, 40, count=monsters)
    assert Duel(*own, tode("Monster", 75, 40, count=2), theirs=STILL).run(1)[PHROG, 1].intent is intent


def test_9_7_a_cripple_with_a_quarter_of_the_guns_steps_out_of_a_stopped_ship_s_range():
    own = phrog("Shark", 20, 40, factor=3, speed=7), phrog("Shark", 30, 44)
    seen = {"factor_lost": 4, "speed_lost": 10, "most_guns": 6, "fired_in": 4}
    assert under_way(*own, tode("Battleship", 60, 40, factor=8, speed=0), **seen).run(1).gap > 40


@pytest.mark.slow
def test_9_7_light_ships_spread_along_a_line_go_in_with_it_against_an_equal_fleet_that_sits_still():
    # If they hang back, two fights in three are drawn.
    still = BASELINES["hold position"]
    trials = [run_trials(squadron(names), squadron(names, still), 4, seed=100) for names in MIXED_600]
    assert sum(trial.wins[PHROG].count for trial in trials) > 12 / 2


@pytest.mark.parametrize(("factor", "intent"), [(8, Intent.FIGHT), (7, Intent.WAIT)])
def test_9_7_a_light_ship_is_not_kept_out_of_an_even_duel_for_a_scratch(factor, intent):
    own = phrog("Cobra", 41, 25, factor=factor), phrog("Monster", 40, 25)
    assert under_way(*own, tode("Monster", 47, 63), most_points=8).run(1)[PHROG, 1].intent is intent


def test_9_7_birds_do_not_set_out_to_cross_a_great_ship_s_range():
    # They have over a quarter of the guns, but would gain only 3 a turn, and have 28 to gain.
    own = phrog("Moa", 25, 40, count=6), phrog("Tombstone", 40, 40)
    fight = under_way(*own, tode("Monster", 78, 40, speed=7), most_points=8, speed_shown=7, speed_lost=1)
    assert fight.run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_hurt_ship_leaves_a_slow_runner_to_a_great_friend_who_will_overtake_him():
    own = phrog("Shark", 10, 34, factor=6, speed=8), phrog("Monster", 10, 21)
    seen = {"most_points": 8, "speed_lost": 4, "speed_shown": 4, "advance": -4, "factor_lost": 2}
    fight = under_way(*own, tode("Cobra", 10, 78, factor=7, speed=4, heading="N"), theirs="flee", **seen)
    assert (PHROG, 1) not in {attack.target for attack in fight.run().attacks(on=PHROG)}
    assert fight[TODE, 1] is None


def test_9_7_a_damaged_ship_that_is_out_does_not_go_back_under_guns_that_are_nearly_beaten():
    own = phrog("Octan", 1, 27, factor=7, speed=6), phrog("Monster", 1, 42, count=2)
    seen = {"factor_lost": 12, "speed_lost": 10, "most_guns": 12, "fired_in": 4}
    fight = under_way(*own, tode("Tombstone", 19, 57, factor=12, speed=0), **seen)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_hurt_ship_is_not_the_first_to_come_under_a_great_ship_s_guns():
    sound = [phrog("Shark", *at, heading="S") for at in ((27, 72), (29, 70), (28, 76), (30, 76))]
    theirs = tode("Cobra", 41, 31, heading="N"), tode("Tombstone", 56, 38, heading="N")
    theirs += (tode("Spartan", 57, 39, heading="N"),)
    own = phrog("Shark", 30, 69, factor=6, heading="S"), *sound, phrog("Shark", 23, 76, factor=6)
    fight = under_way(*own, *theirs, most_points=4, speed_shown=4, advance=4)
    fight.observed(1, most_points=8, speed_shown=8, advance=8).run(1)
    assert distance(fight[PHROG, 1].at, (56, 38)) > 44 + 4


def test_9_7_two_pursuers_do_not_take_turns_to_go_in_alone():
    own = phrog("Shark", 41, 40, heading="W"), phrog("Shark", 45, 44, heading="W")
    seen = {
        "most_points": 10,
        "speed_lost": 2,
        "speed_shown": 8,
        "advance": -8,
        "most_guns": 5,
        "fired_in": 4,
    }
    fight = under_way(
        *own, tode("Dreadnought", 2, 40, speed=8, heading="W"), ours="chase", theirs="flee", **seen
    )
    assert len(fight.run(4).attacks(on=TODE)[0].salvos) == 2


@pytest.mark.parametrize(("queens", "monsters"), [(1, 2), (3, 1)])
def test_9_7_light_ships_do_not_go_in_ahead_of_great_friends_who_may_have_no_shot(queens, monsters):
    own = phrog("Queen", 64, 38, count=queens, heading="W"), phrog("Monster", 64, 40, count=monsters)
    theirs = tode("Tombstone", 40, 17, count=monsters + 1)
    fight = under_way(*own, theirs, theirs="keep range 50", seen_since=4).run(1)
    assert not [attack for attack in fight.attacks(on=PHROG) if attack.target[1] <= queens]


def test_9_7_a_faster_ship_does_not_run_ahead_of_its_great_friends_to_meet_longer_guns():
    own = phrog("Battleship", 46, 29), phrog("Tombstone", 42, 25), phrog("Tombstone", 43, 26)
    theirs = tode("Monster", 72, 1, heading="W"), tode("Monster", 73, 2, heading="W")
    fight = under_way(*own, *theirs, most_points=8, speed_shown=8, advance=8).run(1)
    assert fight.gap >= distance(fight[PHROG, 2].at, fight[TODE, 1].at)


def test_9_7_a_tiny_ship_does_not_go_in_on_the_strength_of_short_guns_that_wait():
    own = phrog("Priest", 51, 47), phrog("Tombstone", 45, 53, count=2), phrog("Ketch", 32, 50, count=5)
    fight = under_way(*own, tode("Monster", 68, 75, count=2), most_points=8, speed_shown=8, advance=8)
    for number in range(4, 9):
        fight.change(PHROG, number, intent=Intent.WAIT)
    assert fight.run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_squadron_of_one_type_comes_on_in_one_line():
    theirs = tode("Shark", 40, 54, count=8), tode("Ketch", 42, 56, count=5)
    fight = Duel(phrog("Shark", 79, 40, count=8, heading="W"), *theirs, theirs=STILL).run(1)
    ranges = [distance(fight[PHROG, number].at, (40, 54)) for number in range(1, 9)]
    assert max(ranges) - min(ranges) <= 4


def test_9_7_a_ship_that_waited_for_its_friends_is_not_then_kept_out_for_a_scratch():
    own = phrog("Battleship", 58, 31, factor=10), phrog("Cobra", 58, 35, count=2), phrog("Monster", 32, 9)
    fight = under_way(*own, tode("Monster", 16, 32), tode("Shark", 27, 41, count=2), most_points=8, advance=8)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1)[PHROG, 1].intent is Intent.FIGHT


def test_9_7_a_ship_that_cannot_catch_longer_guns_follows_the_friend_who_is_fighting_them():
    own = phrog("Queen", 38, 60), phrog("Monster", 40, 59)
    seen = {"most_points": 8, "speed_shown": 8, "advance": -8, "most_guns": 12, "fired_in": 4}
    fight = under_way(*own, tode("Monster", 40, 15, heading="S"), theirs="flee", **seen).run(3)
    assert 44 < fight.gap <= 70


def test_9_7_light_ships_do_not_sit_out_a_fight_on_the_strength_of_friends_who_are_stopped():
    own = (
        phrog("Octan", 40, 2),
        phrog("Battleship", 40, 9, count=3),
        phrog("Tombstone", 1, 70, speed=0, count=2),
    )
    fight = under_way(*own, tode("Monster", 79, 67, factor=23), factor_lost=1, most_points=6, speed_shown=6)
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT


def test_9_7_a_slow_wrestler_does_not_step_out_ahead_of_the_line():
    own = phrog("Paralyzer", 35, 32), phrog("Tombstone", 35, 30), phrog("Tombstone", 36, 32)
    theirs = tode("Monster", 40, 80), tode("Monster", 41, 80), tode("Shark", 39, 80)
    fight = Duel(*own, *theirs, theirs=STILL).run(1)
    paralyzer, *line = (distance(fight[PHROG, number].at, (41, 80)) for number in (1, 2, 3))
    assert paralyzer >= min(line)


def test_9_7_ships_go_to_a_fight_though_a_cripple_has_their_way_in_range():
    own = phrog("Shark", 29, 24, count=3), phrog("Monster", 45, 17)
    theirs = tode("Dreadnought", 66, 37, factor=2, speed=0), tode("Dreadnought", 80, 50, count=3, heading="W")
    fight = under_way(*own, *theirs, ours="capture", most_points=10, speed_shown=10, advance=10)
    fight.observed(1, factor_lost=10, speed_lost=10, most_guns=7, fired_in=4).run(1)
    assert all(distance(fight[PHROG, number].at, (80, 50)) < 70 for number in (1, 2, 3))


def test_9_7_a_ship_does_not_trail_closely_an_enemy_who_has_only_edged_away():
    own = phrog("Shark", 53, 29), phrog("Wallaby", 40, 65)
    seen = {"most_points": 8, "speed_lost": 2, "speed_shown": 6, "advance": -4, "factor_lost": 1}
    seen |= {"most_guns": 6, "fired_in": 4}
    fight = under_way(*own, tode("Battleship", 39, 3, factor=11, speed=6, heading="W"), **seen).run(1)
    assert (fight[PHROG, 1].intent, fight.gap) == (Intent.WAIT, 40 + 10)


def test_9_7_a_ship_that_waits_for_friends_does_not_follow_a_wrestler_under_great_guns():
    theirs = tode("Paralyzer", 26, 35, heading="E"), tode("Tombstone", 41, 34, heading="E")
    own = phrog("Queen", 12, 41), phrog("Shark", 1, 12, count=3)
    fight = under_way(
        *own, *theirs, ours="target weakest", most_points=4, speed_shown=4, advance=-4, **FIRING
    ).run(1)
    assert fight[PHROG, 1].intent is Intent.WAIT
    assert distance(fight[PHROG, 1].at, (41, 34)) == 36 + 8


def test_9_7_ships_that_fight_from_within_a_great_ship_s_grasp_do_not_all_go_one_way():
    theirs = tode("Tombstone", 39, 23), tode("Monster", 40, 22)
    own = [phrog("Shark", x, y) for x in (40, 41) for y in range(23, 27)]
    fight = Duel(*own, *theirs, theirs=STILL).run(1)
    assert sum(fight[PHROG, number].at[0] >= 48 for number in range(1, 9)) <= 4


def test_9_7_a_wrestler_does_not_walk_at_great_ships_for_a_faster_one_who_is_leaving():
    own = phrog("Paralyzer", 48, 29), phrog("Tombstone", 44, 26, count=2)
    theirs = tode("Monster", 67, 43, count=2), tode("Shark", 78, 40, factor=6, speed=5, heading="E")
    fight = under_way(*own, *theirs, most_points=8, **FIRING)
    fight.observed(3, most_points=10, factor_lost=3, speed_lost=5, speed_shown=5, advance=-5)
    assert fight.run(1)[PHROG, 1].intent is Intent.WAIT
