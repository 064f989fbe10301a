"""Rules 9.4 and 9.7: how a ship that has given way gets clear."""

from itertools import combinations

import pytest

from tests.battle.skirmish import PHROG, TODE, phrog, tode
from tests.tactics.duel import STILL, Duel, under_way
from workbench.battle.state import Hold, Observation
from workbench.intel.battles import Duty, Intent
from workbench.space.squares import distance


@pytest.mark.parametrize(("gap", "turns"), [(79, 2), (70, 1)])
def test_9_7_an_outmatched_ship_with_tasks_leaves_before_a_faster_enemy_is_within_61(gap, turns):
    ships = phrog("Queen", 1, 40), tode("King Kong", 1 + gap, 40)
    fight = Duel(*ships, theirs="close", duty=Duty(busy=True)).run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (turns, ["Queen"])


def test_9_7_an_outmatched_ship_leaves_once_it_sees_that_it_is_the_faster():
    fight = Duel(phrog("Eagle", 1, 40), tode("Spartan", 80, 40), theirs="close").run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (2, ["Eagle"])


def test_9_7_an_outmatched_ship_that_cannot_get_away_fires_back_as_it_goes():
    fight = Duel(phrog("Spartan", 10, 40), tode("King Kong", 40, 40), theirs="close, guns 3").run(3)
    assert distance(fight[PHROG, 1].at, (10, 40)) > 4
    assert max(attack.guns for attack in fight.attacks(on=TODE)) >= 4


def test_9_7_an_outmatched_ship_turns_on_longer_guns_that_it_cannot_escape():
    ships = phrog("Battleship", 10, 40), tode("Monster", 52, 40)
    fight = Duel(*ships, theirs=STILL).reset(turn=3).change(PHROG, 1, intent=Intent.FLEE)
    seen = Observation(1, most_points=8, speed_shown=8, advance=8, most_guns=18, fired_in=3)
    fight.change(TODE, 1, contacts={PHROG: seen}).run(1)
    assert fight.told("turns to fight")
    assert fight.attacks(on=TODE)


def test_9_7_a_slower_ship_leaves_with_the_rest_of_its_fleet():
    own = phrog("Shark", 1, 30, fleet="A"), phrog("Battleship", 1, 36, fleet="A")
    fight = Duel(*own, tode("Tombstone", 80, 70, count=3), tode("Moa", 80, 75), theirs="close").run()
    assert sorted(ship.type for ship in fight.battle.escaped) == ["Battleship", "Shark"]


def test_10_6_an_outmatched_ship_lays_its_offal_as_it_falls_back():
    fight = Duel(phrog("Priest", 30, 40), tode("Monster", 80, 40, count=2), ours="lay offal", theirs="close")
    assert (fight.run(1)[PHROG, 1].at[0] <= 30, bool(fight.battle.offal)) == (True, True)


def test_9_7_an_outmatched_ship_that_cannot_get_out_of_range_fires_in_the_first_turn():
    fight = Duel(phrog("Spartan", 10, 40), tode("Shark", 20, 40, count=4)).run(1)
    assert fight.attacks(on=TODE)[0].guns >= 4


def test_9_7_a_fleeing_ship_does_not_turn_from_a_bird_into_a_fortress_s_range():
    # Any step east or south is towards the Tombstone, which reaches 44 and may move 4 or more.
    theirs = tode("Tombstone", 69, 15), tode("Moa", 43, 63)
    fight = Duel(phrog("Battleship", 57, 54, speed=5), *theirs, ours="flee", theirs=STILL).run(1)
    assert fight.gap == 51 + 5


@pytest.mark.parametrize(("ours", "sinks"), [("", True), ("flee", False)])
def test_9_7_a_ship_that_gives_way_takes_a_safe_shot_at_a_merchant(ours, sinks):
    theirs = tode("Monster", 5, 10), tode("Cargo Ship", 78, 70)
    fight = Duel(phrog("Shark", 35, 70), *theirs, ours=ours, theirs=STILL).run(1)
    assert bool(fight.attacks(on=TODE)) is sinks


def test_9_7_an_outmatched_ship_that_has_a_shot_fires_as_it_runs():
    fight = Duel(
        phrog("Battleship", 30, 40), tode("Monster", 50, 40, count=2), theirs="hold position, guns 1"
    )
    assert fight.run(2).gap == 20 + 2 * 8


def test_9_4_ships_that_flee_do_not_spread_out_towards_the_enemy():
    fight = Duel(phrog("Alpha", 20, 40, count=10), tode("Shark", 78, 40, count=9), ours="flee", theirs=STILL)
    before = [ship.at[0] for ship in fight.battle.combatants if ship.ship.side is PHROG]
    after = [ship.at[0] for ship in fight.run(1).battle.combatants if ship.ship.side is PHROG]
    assert max(after) <= max(before)


def test_9_7_a_beaten_ship_with_no_tasks_leaves_while_a_faster_enemy_is_still_far_off():
    fight = Duel(phrog("Queen", 1, 10), tode("Shark", 80, 40, count=4), theirs="close")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_guns=5)}).run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (2, ["Queen"])


def test_9_7_a_ship_that_is_caught_anyway_flees_out_of_the_guns_that_it_can_escape():
    theirs = tode("Monster", 40, 10, count=2), tode("Tombstone", 10, 54, count=2, speed=0)
    fight = Duel(phrog("Monster", 40, 40, speed=8), *theirs, ours="flee", theirs=STILL).reset(turn=5)
    for number in (3, 4):
        fight.change(TODE, number, contacts={PHROG: Observation(number, speed_lost=10, most_guns=18)})
    assert distance(fight.run(1)[PHROG, 1].at, (10, 54)) > 45


@pytest.mark.parametrize("busy", [False, True])
def test_9_4_slow_ships_draw_apart_at_once_if_a_faster_enemy_could_else_shut_them_in(busy):
    own = phrog("Baron", 80, 40), phrog("Spartan", 80, 41)
    fight = Duel(*own, tode("Shark", 2, 40, count=6), theirs="close", duty=Duty(busy=busy)).run(4)
    assert sorted(ship.type for ship in fight.battle.escaped) == ["Baron", "Spartan"]


def test_9_7_an_outmatched_ship_gives_ground_in_the_first_turn_to_ships_that_may_be_faster():
    fight = Duel(phrog("Battleship", 20, 40), tode("Shark", 74, 40, count=4), theirs="close").run(1)
    assert fight.gap == 54 + 8 - 10


@pytest.mark.parametrize("has_consort", [False, True])
def test_9_7_a_ship_that_has_turned_alone_on_longer_guns_does_not_run_back_out_of_its_own_range(has_consort):
    own = phrog("Battleship", 20, 40, factor=9, speed=5), phrog("Battleship", 2, 44)
    seen = {"most_points": 8, "speed_shown": 8, "advance": 7, "most_guns": 18, "fired_in": 4}
    fight = under_way(*own[: 1 + has_consort], tode("Monster", 50, 40), **seen)
    if has_consort:
        fight.change(PHROG, 2, intent=Intent.FLEE)
    fight.run(1)
    assert (fight[PHROG, 1].intent, fight.gap <= 40) == (Intent.FIGHT, True)


def test_9_1_a_runner_does_not_thin_its_defence_for_one_fast_ship_among_heavy_slow_ones():
    theirs = tode("Alpha", 50, 40), tode("Tombstone", 52, 44), tode("Spartan", 50, 46)
    seen = {"most_guns": 7, "fired_in": 4, "advance": 4}
    fight = under_way(phrog("Shark", 28, 40, factor=7), *theirs, most_points=4, speed_shown=4, **seen)
    fight.observed(1, most_points=10, speed_shown=10, **seen).run(1)
    assert fight.turns[0].plots[PHROG, 1].guns == 0


def test_9_4_a_ship_breaks_off_an_easy_fight_while_it_can_still_leave_ahead_of_a_faster_relief():
    theirs = tode("Tombstone", 2, 46, factor=9, speed=0), tode("Dreadnought", 40, 52, count=6, heading="S")
    seen = {"most_points": 10, "speed_shown": 10, "advance": 10}
    fight = under_way(phrog("Monster", 2, 2, speed=5), *theirs, **seen)
    fight.observed(1, factor_lost=15, speed_lost=10, most_guns=4, fired_in=4).run(1)
    assert fight[PHROG, 1].intent is Intent.FLEE


def test_9_7_a_ship_that_cannot_shake_off_one_enemy_does_not_flee_under_stopped_guns():
    theirs = tode("Tombstone", 37, 28, speed=0), tode("Battleship", 2, 73, heading="E")
    seen = {"most_points": 7, "speed_shown": 7, "advance": 5, "most_guns": 4, "fired_in": 4}
    fight = under_way(phrog("Monster", 24, 60, speed=2), *theirs, ours="flee", **seen)
    assert fight.observed(1, factor_lost=8, speed_lost=10, most_guns=16).run(1).gap > 44


def test_9_7_a_ship_runs_past_stopped_guns_rather_than_lose_its_lead_on_ships_as_fast():
    # Due east it stays 53 ahead of where the Monsters are, which is 1 more than their move and their range.
    theirs = tode("Monster", 7, 7, count=2, heading="E"), tode("Tombstone", 47, 62, speed=0)
    fight = under_way(phrog("Monster", 34, 26), *theirs, ours="flee", most_points=8, speed_shown=8, advance=8)
    assert fight.observed(3, factor_lost=7, speed_lost=10, most_guns=12).run(1).gap >= 46 + 8


def test_9_7_a_ship_that_cannot_shake_off_one_enemy_does_not_flee_deeper_under_a_slower_one():
    theirs = tode("Tombstone", 40, 29), tode("Monster", 71, 73)
    seen = {"most_guns": 15, "fired_in": 4, "advance": 3}
    fight = under_way(phrog("Monster", 57, 56, speed=7), *theirs, ours="flee", most_points=8, **seen)
    assert fight.observed(1, most_points=4, speed_shown=4, **seen).run(1).gap > 44


def test_9_7_a_ship_that_flees_from_one_squadron_does_not_run_across_the_front_of_another():
    theirs = tode("Shark", 17, 7, count=2, heading="N"), tode("Shark", 70, 50, count=4, heading="W")
    seen = {"most_points": 10, "speed_shown": 10, "advance": 10}
    fight = under_way(phrog("Shark", 49, 49, heading="E"), *theirs, ours="flee", **seen)
    assert fight.run(1).gap >= 74 + 8


def test_9_7_a_ship_that_keeps_off_from_faster_ones_uses_all_its_speed():
    ships = phrog("Battleship", 40, 55), tode("Shark", 10, 77, count=4, heading="E")
    seen = {"most_points": 10, "speed_shown": 10, "advance": 10}
    assert under_way(*ships, duty=Duty(star=(45, 50)), **seen).run(1).gap == 52 + 8


def test_9_7_a_ship_in_flight_under_great_guns_does_not_swerve_for_a_merchant():
    theirs = tode("Tombstone", 44, 67, count=3), tode("Super Cargo Ship", 37, 39, heading="S")
    fight = under_way(phrog("Monster", 49, 68, heading="E"), *theirs, most_points=4, advance=-4)
    assert fight.run(1).gap == 6 + 8


def test_9_4_ships_with_tasks_do_not_wait_for_a_lull_while_a_stopped_friend_is_being_shot():
    own = phrog("Battleship", 2, 2), phrog("Shark", 70, 20, speed=0)
    fight = under_way(*own, tode("Monster", 70, 60, count=2), duty=Duty(busy=True), most_guns=16, fired_in=4)
    assert [ship.type for ship in fight.run(1).battle.escaped] == ["Battleship"]


def test_10_5_a_ship_in_flight_mans_a_gun_to_keep_a_friend_from_capture():
    own = phrog("Monster", 20, 40, heading="W"), phrog("Monster", 45, 40, factor=20)
    fight = under_way(*own, tode("Tombstone", 40, 40, count=3), ours="flee", most_points=4, most_guns=16)
    fight.change(PHROG, 2, held=Hold((TODE, 1), 2)).run(1)
    assert not fight.prizes


def test_9_1_a_runner_who_is_gaining_does_not_thin_its_defence_for_a_shot_at_3_to_7():
    ships = phrog("Shark", 41, 38, factor=7, speed=9, heading="E"), tode("Monster", 9, 40, heading="E")
    seen = {"most_points": 8, "speed_shown": 8, "advance": 8, "most_guns": 16, "fired_in": 4}
    assert under_way(*ships, ours="flee", **seen).run(1).turn.plots[PHROG, 1].guns == 0


def test_9_1_a_slow_ship_that_gives_way_mans_guns_for_ships_that_may_come_into_its_longer_range():
    ships = phrog("Tombstone", 50, 40), tode("Shark", 4, 40, count=8, heading="E")
    assert Duel(*ships, theirs="close").run(1).turn.plots[PHROG, 1].guns


@pytest.mark.parametrize(("advance", "turns"), [(8, True), (4, False), (-1, False)])
def test_9_7_a_ship_turns_on_longer_guns_of_its_own_speed_only_if_they_follow_it(advance, turns):
    seen = {"most_points": 8, "speed_shown": 8, "most_guns": 24, "fired_in": 4, "advance": advance}
    fight = under_way(phrog("Battleship", 64, 40), tode("Monster", 21, 40), **seen).run(1)
    assert (fight[PHROG, 1].intent is Intent.FIGHT) is turns


def test_9_7_ships_that_one_enemy_could_seize_together_run_different_ways():
    own = [phrog("Shark", *at) for at in ((39, 61), (39, 62), (40, 61), (41, 61), (41, 62))]
    fight = Duel(*own, *(tode("Tombstone", x, 63) for x in (39, 40, 41))).run(1)
    assert any(fight[PHROG, n] and not fight[PHROG, n].held for n in range(1, 6))


def test_10_6_a_ship_does_not_turn_back_to_lay_offal_for_a_convoy_beyond_the_enemy():
    own = phrog("Priest", 61, 8), phrog("Super Cargo Ship", 1, 40)
    fight = under_way(*own, tode("Monster", 42, 42, count=2), ours="lay offal", most_points=8, advance=8)
    assert fight.run(1).gap >= 53


def test_10_6_a_gulper_with_no_offal_to_clear_stays_by_its_fleet():
    own = phrog("Sewer Queen", 10, 40, fleet="Guard"), phrog("Tombstone", 12, 40, count=2, fleet="Guard")
    fight = Duel(*own, tode("Ketch", 70, 40), ours="clear offal", theirs=STILL)
    assert fight.run(3)[PHROG, 1].at == (10, 40)


def test_9_7_four_ships_in_the_grasp_of_two_take_four_ways():
    own = [phrog("Shark", *at) for at in ((38, 40), (40, 38), (40, 42), (41, 42))]
    fight = Duel(*own, tode("Tombstone", 39, 38), tode("Tombstone", 42, 40), theirs=STILL).run(1)
    assert min(distance(a, b) for a, b in combinations([fight[PHROG, n].at for n in range(1, 5)], 2)) > 10


def test_9_4_a_ship_in_flight_does_not_follow_a_friend_who_is_about_to_leave():
    own = phrog("Ketch", 69, 44), phrog("Ketch", 70, 41, factor=3), phrog("Ketch", 72, 38, factor=3, speed=3)
    lame = [phrog("Ketch", 71, y, factor=2, speed=2) for y in (39, 40, 41)]
    seen = {"most_points": 10, "speed_shown": 10, "advance": 10}
    fight = under_way(*own, *lame, tode("Shark", 1, 40, count=3, heading="E"), ours="flee", **seen).run(2)
    assert fight[PHROG, 1] is None


def test_9_7_no_ship_scatters_to_a_spot_inside_the_enemy_s_beams():
    spots = (27, 18), (27, 19), (27, 20), (28, 20), (29, 18), (29, 19), (29, 20)
    fight = Duel(*(phrog("Shark", *at) for at in spots), tode("Tombstone", 28, 18), theirs=STILL).run(1)
    assert min(distance(fight[PHROG, number].at, (28, 18)) for number in range(1, 8)) > 10


def test_10_4_ships_in_flight_take_the_way_past_merchants_if_it_is_as_good():
    theirs = tode("Tombstone", 42, 3, count=3, heading="N"), tode("Fast Cargo Ship", 40, 76, count=3)
    fight = under_way(phrog("Monster", 37, 41, count=2, heading="N"), *theirs, most_points=4)
    for number in (4, 5, 6):
        fight.observed(number, seen_since=4)
    assert len(fight.run(1).turn.wrecks) == 3


def test_10_4_a_ship_that_gives_way_makes_sure_of_a_merchant_who_may_be_of_the_fastest():
    theirs = tode("Monster", 80, 40), tode("Tramp Freighter", 40, 40)
    orders = "close\n#2: in battle flee"
    fight = Duel(phrog("Battleship", 1, 40), *theirs, theirs=orders, duty=Duty(busy=True)).run(1)
    assert [wreck.ship.type for wreck in fight.turn.wrecks] == ["Tramp Freighter"]
