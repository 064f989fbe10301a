"""Rule 10.5: how a ship takes a prize."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import STILL, Duel, under_way
from workbench.battle.state import Hold, Observation
from workbench.intel.battles import Duty
from workbench.rules.house import HouseRules
from workbench.rules.odds import Kill
from workbench.space.squares import distance


def test_10_5_a_captor_lets_a_stronger_ship_at_rest_show_life_before_it_goes_near():
    fight = Duel(phrog("Cobra", 1, 40), tode("Monster", 58, 40), ours="capture").run()
    assert not fight.attacks(on=PHROG)


def test_10_5_a_faster_captor_comes_up_from_the_far_edge_and_takes_a_ship_with_no_orders():
    ships = phrog("Dreadnought", 1, 40, heading="E"), tode("Caravelle", 80, 40, heading="W")
    assert Duel(*ships, ours="capture").run().prizes == [(TODE, 1)]


def test_10_5_a_captor_does_not_spare_its_equal_for_lying_at_rest():
    fight = Duel(phrog("Monster", 1, 40, heading="E"), tode("Monster", 51, 40), ours="capture").run(4)
    assert fight.attacks(on=TODE)[0].guns >= 8


def test_10_5_a_captor_catches_a_running_hulk_before_it_fetches_a_wreck():
    own = phrog("Shark", 20, 40), phrog("Alpha", 1, 40, factor=0, speed=0)
    fight = Duel(*own, tode("Conqueror", 44, 40, factor=0, heading="E"), ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)})
    assert fight.run().prizes == [(TODE, 1)]


def test_9_7_a_captor_that_has_given_way_does_not_take_a_step_back_for_flight():
    ships = phrog("Shark", 31, 40, count=3), tode("Tombstone", 70, 40, count=2, heading="E")
    fight = Duel(*ships, ours="capture", theirs="keep range 44").run(4)
    assert fight.told("is outmatched, and makes off") == 3


def test_10_5_a_ship_that_came_on_under_way_is_not_taken_for_a_hulk_when_it_stops():
    ships = phrog("Battleship", 1, 40, count=1), tode("Battleship", 48, 40, heading="W")
    fight = Duel(*ships, ours="capture", theirs=STILL).run(3)
    assert fight.attacks(on=TODE)[-1].guns > 3


def test_10_5_no_captor_leaves_a_hard_fight_for_a_wreck_or_a_hulk():
    own = phrog("Monster", 20, 40), phrog("Queen", 10, 40, factor=0, speed=0)
    theirs = tode("Monster", 78, 40, speed=4, heading="E"), tode("Queen", 20, 70, factor=0, speed=0)
    x, _ = Duel(*own, *theirs, ours="capture", theirs="flee").run(3)[PHROG, 1].at
    assert x >= 40


def test_10_5_an_outmatched_captor_casts_off_its_prize_and_runs_at_full_speed():
    own = phrog("Shark", 40, 40), phrog("Spartan", 41, 40, factor=1, speed=0)
    fight = Duel(*own, tode("Tombstone", 70, 40, count=2, heading="W"), ours="capture", theirs=STILL)
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    tug = fight.run(1)[PHROG, 1]
    assert (tug.ship.towing, distance(tug.at, (40, 40))) == (None, 10)


def test_10_5_a_captor_takes_a_prize_from_outside_a_wrestler_s_beams():
    theirs = tode("Ketch", 50, 40, factor=0, speed=0), tode("Paralyzer", 52, 40, heading="E")
    fight = Duel(phrog("Alpha", 20, 40), *theirs, ours="capture", theirs="hold position").run(6)
    assert fight.prizes == [(TODE, 1)]
    assert fight[PHROG, 1].at[0] < 52 - 10


@pytest.mark.parametrize(("captors", "chases"), [(1, True), (2, False)])
def test_9_7_a_captor_does_not_keep_its_fleet_waiting_for_a_far_hulk(captors, chases):
    # 30 squares to make up before the beams reach, at 1 a turn
    hulk = tode("Anaconda", 50, 40, factor=0, heading="E")
    fight = Duel(phrog("Shark", 1, 40, count=captors, fleet="A"), hulk, ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)})
    assert bool(fight.run().prizes) is chases


def test_10_5_a_captor_fights_a_fortress_in_earnest_however_strong_its_side():
    fight = Duel(
        phrog("Monster", 10, 40, count=4),
        tode("Tombstone", 40, 40, heading="W"),
        ours="capture",
        theirs="close",
    )
    assert fight.run(1).attacks(on=TODE)[0].guns > 24


@pytest.mark.parametrize("at_yard", [False, True])
def test_10_5_a_captor_spares_a_stronger_ship_only_if_it_may_be_a_hulk(at_yard):
    ships = phrog("Shark", 10, 40, count=4), tode("Tombstone", 30, 40)
    fight = Duel(*ships, ours="capture", theirs=STILL, duty=Duty(enemy_yard=at_yard)).run(1)
    # the 3 guns that can never destroy, or else at least a third of 36
    guns = fight.attacks(on=TODE)[0].guns
    assert guns >= 12 if at_yard else guns == 3


def test_9_7_a_gunless_ship_that_would_be_slow_to_sink_is_taken_instead():
    fight = Duel(phrog("Eagle", 1, 40), tode("GG4", 50, 40)).run(10)
    assert fight.prizes == [(TODE, 1)]


@pytest.mark.parametrize("theirs", ["", "close, guns 100%", "flee"])
def test_10_5_a_captor_never_fires_on_a_row_that_destroys(theirs):
    fight = Duel(phrog("Dreadnought", 10, 40), tode("Caravelle", 45, 40), ours="capture", theirs=theirs).run()
    assert fight.prizes == [(TODE, 1)]
    assert not any(Kill.DESTROYED in attack.odds.hits for attack in fight.attacks(on=TODE) if attack.odds)


@pytest.mark.parametrize("zero_defence", ["half", "top"])
@pytest.mark.parametrize(("captor", "hulk"), [("Shark", "Czar"), ("Scout", "Czar"), ("Scout", "Paralyzer")])
def test_10_5_a_captor_takes_a_hulk_that_it_never_saw_damaged(captor, hulk, zero_defence):
    ships = phrog(captor, 1, 40), tode(hulk, 60, 40, factor=0, speed=0, beams=0)
    house = HouseRules(zero_defence=zero_defence)
    assert Duel(*ships, ours="capture", house_rules=house).run().prizes == [(TODE, 1)]


def test_10_2_a_captor_fires_more_once_the_row_has_shown_a_stout_defence():
    own = phrog("Shark", 10, 40, count=4)
    fight = Duel(own, tode("Battleship", 40, 40, heading="E"), ours="capture", theirs="flee, guns 0").run(2)
    # 3 guns on row 1:4 and not 2:7 mean more than 10 defence, which is three whole threes
    first, second = fight.attacks(on=TODE)
    assert (first.guns, second.guns) == (3, 6 * ((11 - first.defence + second.defence) // 3))


@pytest.mark.parametrize(("sharks", "is_careful"), [(6, False), (12, True)])
def test_10_5_captors_spare_no_one_while_several_enemies_are_near_a_match_for_them(sharks, is_careful):
    # 48 factors against 54 or 108. A careful captor fires at most 1½ × 24 at each.
    ours = "capture, hold position, guns 100%"
    theirs = tode("Tombstone", 50, 35, heading="W"), tode("Tombstone", 66, 30, heading="W")
    fight = Duel(phrog("Shark", 20, 30, count=sharks), *theirs, ours=ours, theirs=STILL)
    fight.run(1)
    assert (max(attack.guns for attack in fight.attacks(on=TODE)) <= 36) is is_careful


@pytest.mark.parametrize(("busy", "chases"), [(False, True), (True, False)])
def test_9_7_captors_with_tasks_spend_no_more_than_5_turns_on_a_hulk(busy, chases):
    # 18 squares to make up before the beams reach, at 2 a turn
    hulk = tode("Cobra", 29, 40, factor=0, heading="E")
    fight = Duel(phrog("Shark", 1, 40, count=2, fleet="A"), hulk, ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)})
    for number in (1, 2):
        fight.change(PHROG, number, duty=Duty(busy=busy))
    assert bool(fight.run().prizes) is chases


def test_10_5_a_ship_with_no_word_to_capture_does_not_walk_out_of_its_own_hold():
    fight = Duel(phrog("Tombstone", 40, 40), tode("Battleship", 43, 40), ours="guns 0", theirs=STILL)
    assert fight.run(3).prizes == [(TODE, 1)]


def test_10_5_a_captor_does_not_fire_on_its_prize_in_the_turn_that_takes_it():
    ships = phrog("Dreadnought", 40, 40), tode("Czar", 42, 40)
    fight = Duel(*ships, ours="capture, guns 1", theirs=STILL).run(3)
    assert fight.prizes == [(TODE, 1)] and fight.turns[1].attacks and not fight.turns[2].attacks


def test_10_5_once_the_fight_is_won_captors_go_for_a_hulk_and_the_last_guns_together():
    theirs = tode("Cobra", 60, 40, factor=4, speed=0), tode("Cobra", 62, 44, factor=0, speed=3, heading="E")
    fight = Duel(phrog("Shark", 25, 40, count=4), *theirs, ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=5, speed_lost=8, most_guns=2)})
    fight.change(TODE, 2, contacts={PHROG: Observation(2, hulk=True, speed_shown=3)})
    assert sorted(fight.run(8).prizes) == [(TODE, 1), (TODE, 2)]


def test_10_5_a_target_guideline_leaves_one_gun_for_the_holder_of_a_friend():
    own = phrog("Spartan", 40, 40), phrog("Tombstone", 20, 40)
    theirs = tode("Monster", 44, 40), tode("Queen", 20, 70, count=6)
    fight = Duel(*own, *theirs, ours="hold position, guns 3, target weakest", theirs="hold position, guns 0")
    assert fight.run(5).prizes == []


def test_10_5_a_captor_spares_its_prize_though_an_armed_enemy_is_far_off():
    ships = phrog("Dreadnought", 5, 40), tode("Tango", 7, 40), tode("Czar", 80, 60)
    fight = Duel(*ships, ours="capture, guns 1", theirs=STILL).run(3)
    assert fight.prizes == [(TODE, 1)] and not fight.turns[2].attacks


def test_13_a_side_knows_the_damage_of_a_ship_that_was_taken_from_it():
    ships = phrog("Shark", 5, 40), tode("Ketch", 7, 40, factor=0, speed=1), tode("Ketch", 70, 40)
    fight = Duel(*ships, ours="capture", theirs=STILL).run(3)
    seen = fight[PHROG, 2].contacts[TODE]
    assert (seen.hulk, seen.factor_lost, seen.speed_lost) == (True, 4, 3)


def test_10_5_an_outmatched_ship_does_not_stay_by_a_captive_under_other_guns():
    ships = phrog("Monster", 40, 40), tode("Ketch", 41, 40), tode("Tombstone", 70, 40, count=2)
    fight = Duel(*ships, ours="capture, guns 0", theirs="hold position, guns 1")
    fight.change(TODE, 1, held=Hold((PHROG, 1), 0))
    assert fight.run(2)[PHROG, 1].at[0] <= 40 - 8


def test_10_5_a_tug_takes_its_prize_away_from_guns_that_others_can_fight():
    own = phrog("Battleship", 29, 41), phrog("Octan", 28, 41, factor=0, speed=0), phrog("Monster", 20, 30)
    fight = Duel(*own, tode("Monster", 71, 41, factor=12, speed=0), ours="capture", theirs=STILL)
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    assert distance(fight.run(2)[PHROG, 2].at, (71, 41)) > 44


def test_10_5_a_ship_that_is_to_keep_range_does_not_stay_by_one_that_it_has_seized():
    fight = Duel(
        phrog("King Kong", 40, 40), tode("Shark", 41, 40), ours="keep range 42, guns 0", theirs=STILL
    )
    assert fight.change(TODE, 1, held=Hold((PHROG, 1), 1)).run(2).gap == 21


def test_10_5_a_captor_leaves_a_dead_hulk_to_deal_with_the_ship_that_spoils_its_count():
    ships = phrog("Shark", 40, 40), tode("Shark", 41, 40, factor=0, speed=0), tode("Nebula", 57, 40)
    fight = Duel(*ships, ours="capture, guns 0", theirs="hold position, guns 1")
    fight.change(TODE, 1, held=Hold((PHROG, 1), 0), contacts={PHROG: Observation(1, hulk=True, stopped=True)})
    assert sorted(fight.run(12).prizes) == [(TODE, 1), (TODE, 2)]


def test_10_5_a_ship_goes_on_pinning_warships_though_its_count_is_spoilt():
    ships = phrog("Tombstone", 40, 40), tode("Shark", 48, 40), tode("Shark", 70, 40)
    fight = Duel(*ships, ours="guns 0", theirs="hold position, guns 1")
    assert fight.change(TODE, 1, held=Hold((PHROG, 1), 0)).run(2)[TODE, 1].held


def test_10_5_a_tug_runs_down_a_hulk_that_is_slower_even_than_its_tow():
    own = phrog("Monster", 30, 40), phrog("Shark", 29, 40, factor=0, speed=0)
    fight = Duel(*own, tode("Shark", 55, 40, factor=0, speed=1, heading="E"), ours="capture", theirs="flee")
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True, speed_lost=9, speed_shown=1)})
    assert fight.run(10).prizes == [(TODE, 1)]


def test_10_5_captors_fight_in_earnest_and_from_afar_until_he_has_fewer_beams():
    fight = Duel(phrog("Shark", 10, 40, count=2), tode("Battleship", 52, 40, heading="W"), ours="capture")
    assert fight.run(1).attacks(on=TODE)[0].guns > 3
    assert fight.run(2).gap > 18


def test_10_5_a_friend_of_his_who_is_far_off_is_no_reason_to_destroy_a_prize():
    theirs = tode("Monster", 40, 40, factor=4, speed=0), tode("Monster", 80, 80, heading="E")
    fight = Duel(phrog("Monster", 10, 40), *theirs, ours="capture, hold position, guns 100%", theirs=STILL)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=20, speed_lost=8, most_guns=3)})
    assert fight.run(1).attacks(on=TODE)[0].guns <= 6


def test_10_5_a_ship_takes_the_holds_of_a_friend_who_is_seized_first():
    own = phrog("Queen", 40, 40), phrog("Queen", 40, 52)
    theirs = tode("Monster", 40, 33), tode("Moa", 40, 46)
    fight = Duel(*own, *theirs, ours="hold position, guns 0", theirs="hold position, guns 0").run(1)
    assert (fight[PHROG, 1].held.by, fight[TODE, 2].held.by) == ((TODE, 1), (PHROG, 2))


def test_8_4_a_wrestler_that_is_about_to_surrender_takes_no_hold():
    fight = Duel(phrog("Shark", 40, 40), tode("Paralyzer", 44, 40), ours=STILL)
    assert not fight.change(TODE, 1, surrendering=True).run(1)[PHROG, 1].held


def test_10_5_a_friend_does_not_sink_the_hulk_that_a_captor_is_about_to_seize():
    ships = phrog("Shark", 20, 40), phrog("Moa", 50, 40), tode("Octan", 40, 40, factor=0, speed=0)
    fight = Skirmish(*ships, orders={"Phrog": "#1: in battle capture"})
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True, stopped=True)})
    assert not fight.play().attacks


@pytest.mark.parametrize(("ours", "spares"), [("", True), ("destroy", False)])
def test_10_5_a_captive_that_can_sail_is_spared_in_the_turn_that_takes_it(ours, spares):
    fight = Duel(phrog("Shark", 40, 40), tode("Galleon", 41, 40), ours=ours, theirs=STILL)
    fight.change(TODE, 1, held=Hold((PHROG, 1), 2)).run(1)
    assert bool(fight.attacks(on=TODE)) is not spares


def test_10_4_a_captor_spares_one_gun_to_stop_a_merchant_beside_its_escort():
    # 3 guns are all that is safe for the Wallaby
    theirs = tode("Wallaby", 60, 40, heading="W"), tode("Super Cargo Ship", 55, 42, heading="W")
    fight = Duel(phrog("Gorgon", 40, 40), *theirs, ours="capture, hold position, guns 5", theirs="flee")
    assert {attack.target[1]: attack.guns for attack in fight.run(1).attacks(on=TODE)} == {1: 3, 2: 1}


def test_10_5_captors_whose_guns_are_not_wanted_do_not_lie_under_his():
    # The Monster has all the guns that are safe for the prize, and from outside his 40.
    own = phrog("Shark", 24, 30, count=2), phrog("Monster", 60, 74)
    seen = {"most_points": 8, "speed_lost": 10, "most_guns": 6, "fired_in": 4, "defence_shown": 6}
    fight = under_way(*own, tode("Battleship", 60, 30, speed=0), ours="capture", **seen)
    fight.change(PHROG, 3, ship=replace(fight[PHROG, 3].ship, speed=0)).run(1)
    assert fight.attacks(on=TODE) and fight.gap > 40


def test_10_5_captors_spare_hulks_that_they_find_on_joining_a_battle():
    ships = phrog("Monster", 40, 79), tode("Dreadnought", 30, 55, factor=0, speed=0, beams=0, count=2)
    fight = under_way(*ships, ours="capture", seen_since=4).run(1)
    assert [attack.guns for attack in fight.attacks(on=TODE)] == [3, 3]


def test_10_5_the_first_shot_at_a_slow_runner_who_has_never_fired_is_a_safe_one():
    ships = phrog("Shark", 10, 40), tode("Battleship", 50, 40, factor=0, speed=3, beams=0, heading="E")
    seen = {"most_points": 3, "speed_shown": 3, "advance": -3}
    fight = under_way(*ships, ours="capture, keep range 30", theirs="flee", **seen).run(1)
    assert [attack.guns for attack in fight.attacks(on=TODE)] == [3]


@pytest.mark.parametrize(("duty", "prizes"), [(Duty(star=(30, 30)), 1), (Duty(busy=True), 0)])
def test_10_5_a_guard_takes_a_stopped_ship_that_a_fleet_with_tasks_would_sink(duty, prizes):
    ships = phrog("Tombstone", 40, 40), tode("Shark", 42, 40, factor=1, speed=0)
    fight = under_way(*ships, duty=duty, speed_lost=10, factor_lost=8, most_guns=4)
    fight.change(TODE, 1, held=Hold((PHROG, 1), 2)).run(1)
    assert (len(fight.prizes), fight[TODE, 1]) == (prizes, None)


def test_10_5_the_nearer_captor_goes_for_the_live_enemy_and_the_other_for_the_hulk():
    own = phrog("Shark", 56, 65), phrog("Shark", 56, 49)
    theirs = tode("Dreadnought", 53, 74, factor=7, speed=2), tode("Dreadnought", 54, 40, factor=0, speed=0)
    fight = under_way(*own, *theirs, ours="capture", factor_lost=12, speed_lost=10, hulk=True)
    fight.observed(1, factor_lost=5, speed_lost=8, most_points=10, most_guns=7, fired_in=4).run(1)
    assert [fight[TODE, number].held.by for number in (1, 2)] == [(PHROG, 1), (PHROG, 2)]


def test_10_4_captors_that_are_making_off_sink_a_merchant_that_they_will_not_fetch():
    theirs = tode("Tombstone", 70, 60, count=2), tode("Super Cargo Ship", 45, 18)
    fight = under_way(phrog("Battleship", 40, 40, count=2), *theirs, ours="capture", most_points=4).run(1)
    assert [wreck.ship.type for turn in fight.turns for wreck in turn.wrecks] == ["Super Cargo Ship"]


def test_10_5_a_captor_keeps_its_holds_though_an_enemy_who_only_runs_has_it_in_range():
    theirs = [tode("Dreadnought", *at, factor=0, speed=0, beams=0) for at in ((50, 60), (58, 52))]
    runner = tode("Dreadnought", 54, 21, factor=5, speed=3, heading="S")
    fight = under_way(phrog("Monster", 56, 59), *theirs, runner, ours="capture", factor_lost=12, hulk=True)
    fight.observed(3, factor_lost=7, speed_lost=7, most_points=10, speed_shown=3, advance=-3)
    for number in (1, 2):
        fight.change(TODE, number, held=Hold((PHROG, 1), 2))
    assert len(fight.run(1).prizes) == 2


@pytest.mark.parametrize(("speed", "is_sunk"), [(10, False), (6, True)])
def test_10_5_a_hulk_is_left_only_for_a_captor_who_could_reach_it_in_12_turns(speed, is_sunk):
    # He is 60 off a hulk that runs 5, and has 50 to gain.
    own = phrog("Tombstone", 45, 10), phrog("Shark", 70, 10, speed=speed)
    hulk = tode("Shark", 10, 10, factor=0, speed=5, beams=0, heading="W")
    fight = under_way(*own, hulk, ours="target nearest\n#2: in battle capture")
    fight.observed(1, factor_lost=9, speed_lost=5, most_points=10, speed_shown=5, hulk=True)
    assert (fight.run(1)[TODE, 1] is None) is is_sunk


def test_10_5_a_captor_finishes_its_count_from_beyond_the_reach_of_a_relief():
    # They are 49 off, and can come 8 and fire 44. It must gain 4, and stay within 10 of its captive.
    theirs = tode("Monster", 56, 32, factor=7, speed=0), tode("Monster", 40, 2, count=2, heading="N")
    fight = under_way(phrog("Monster", 56, 35), *theirs, ours="capture", theirs="close", seen_since=4)
    fight.observed(1, factor_lost=17, speed_lost=10, most_guns=12, fired_in=4)
    assert fight.change(TODE, 1, held=Hold((PHROG, 1), 2)).run(1).prizes == [(TODE, 1)]


def test_10_5_a_damaged_captor_is_not_spared_when_no_friend_could_fetch_the_prize():
    own = phrog("Queen", 40, 2, factor=8), phrog("Monster", 50, 46, speed=0)
    seen = {"factor_lost": 19, "speed_lost": 10, "most_guns": 12}
    fight = under_way(*own, tode("Monster", 37, 73, factor=5, speed=0), ours="capture", **seen)
    assert fight.run(1).gap == 74 - 8


@pytest.mark.parametrize(("count", "holder"), [(0, 2), (1, 1)])
def test_10_5_the_stronger_ship_takes_over_a_hold_only_while_no_count_would_be_lost(count, holder):
    own = phrog("Tombstone", 49, 53, factor=13, beams=13, speed=0), phrog("Tombstone", 51, 50, speed=0)
    fight = under_way(*own, tode("Shark", 57, 52), ours="guns 0").change(
        TODE, 1, held=Hold((PHROG, 1), count)
    )
    assert fight.run(1)[TODE, 1].held.by == (PHROG, holder)


def test_10_5_captors_man_no_more_guns_than_they_may_fire_at_several_prizes():
    # 6 guns are safe against each, and no Monster mans over a third of its 24 while another could share them.
    seen = {"factor_lost": 4, "speed_lost": 10, "most_guns": 4, "fired_in": 4, "defence_shown": 4}
    theirs = tode("Dreadnought", 25, 40, factor=8, speed=0, count=2)
    fight = under_way(phrog("Monster", 53, 40, count=3), theirs, ours="capture", **seen).run(1)
    assert sorted(fight.turn.plots[PHROG, number].guns for number in (1, 2, 3)) == [0, 4, 8]
