"""Rule 9.7: when a ship keeps away, and how it keeps the line."""

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import STILL, Duel, under_way
from tests.tactics.skirmish import BASELINES, MIXED_600, squadron
from workbench.battle.standalone.trials import run_trials
from workbench.battle.state import Hold, Observation
from workbench.intel.battles import Duty, Intent
from workbench.space.squares import distance


@pytest.mark.parametrize(("ours", "charges"), [("", False), ("close", True)])
def test_9_7_an_outmatched_ship_does_not_charge_unless_told_to(ours, charges):
    fight = Duel(phrog("Eagle", 1, 40), tode("Spartan", 70, 40), ours=ours).run(1)
    assert (fight[PHROG, 1].at[0] > 1) is charges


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


@pytest.mark.parametrize(
    ("own", "enemy", "speed", "gives_way"),
    [
        # 118 to 108. From 45 a Shark gains 6 on a Tombstone, and is in range at once.
        (phrog("Shark", 1, 40, count=4), "Tombstone", 4, False),
        # It gains 2 on a Monster, whose two free volleys cost 14 of the 36 factors, or of 54.
        (phrog("Shark", 1, 40, count=4), "Monster", 8, True),
        (phrog("Shark", 1, 40, count=6), "Monster", 8, False),
        # 42 to 37. From 41 to 32 at 2 a turn is four free volleys, of 3.6 factors each.
        (phrog("Alpha", 1, 40, count=2), "Battleship", 8, True),
        (phrog("Alpha", 1, 40, count=2), "Spartan", 1, False),
    ],
)
def test_9_7_ships_count_only_what_would_be_left_of_them_once_they_had_a_shot(own, enemy, speed, gives_way):
    fight = Duel(own, tode(enemy, 75, 40), theirs=STILL).reset(turn=2)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_points=speed, speed_shown=speed)})
    assert bool(fight.run(1).told("is outmatched")) is gives_way


@pytest.mark.parametrize(("sharks", "intent"), [(4, Intent.FLEE), (5, Intent.FIGHT)])
def test_9_7_a_ship_that_has_given_way_turns_back_only_when_its_side_is_the_stronger(sharks, intent):
    # A Tombstone weighs 118, and a Shark 27
    fight = Duel(phrog("Shark", 20, 40, count=sharks), tode("Tombstone", 75, 40), theirs=STILL).reset(turn=1)
    fight.change(PHROG, 1, intent=Intent.FLEE)
    assert fight.run(1)[PHROG, 1].intent is intent


@pytest.mark.parametrize(("enemies", "gives_way"), [(["Tombstone"] * 2, True), (["Spartan"] * 4, False)])
def test_9_7_ships_that_are_each_dwarfed_give_way_sooner(enemies, gives_way):
    # 48 factors against 45 either way, but weights of 235 and 166 against 135
    theirs = [tode(name, 60, 40 + row) for row, name in enumerate(enemies)]
    fight = Duel(phrog("Shark", 1, 40, count=5), *theirs).run(1)
    assert bool(fight.told("is outmatched")) is gives_way


def test_9_7_a_fast_ship_does_not_go_in_alone_when_the_battle_is_quiet():
    own = phrog("Shark", 31, 60), phrog("Monster", 10, 35, count=2)
    fight = Duel(*own, tode("Tombstone", 80, 60, count=2), theirs=STILL).run(4)
    assert not fight.battle.ended
    assert fight.gap > 44


def test_9_7_a_slower_ship_leaves_with_the_rest_of_its_fleet():
    own = phrog("Shark", 1, 30, fleet="A"), phrog("Battleship", 1, 36, fleet="A")
    fight = Duel(*own, tode("Tombstone", 80, 70, count=3), tode("Moa", 80, 75), theirs="close").run()
    assert sorted(ship.type for ship in fight.battle.escaped) == ["Battleship", "Shark"]


def test_9_7_long_guns_do_not_hang_back_while_shorter_ones_take_the_fire():
    own = phrog("Monster", 10, 40, count=2), phrog("Queen", 12, 40, count=2)
    fight = Duel(*own, tode("Dreadnought", 56, 40, count=4, heading="W"), theirs=STILL).run(2)
    assert min(distance(fight[PHROG, 1].at, fight[TODE, number].at) for number in (1, 2, 3, 4)) <= 40


def test_10_6_an_outmatched_ship_lays_its_offal_as_it_falls_back():
    fight = Duel(phrog("Priest", 30, 40), tode("Monster", 80, 40, count=2), ours="lay offal", theirs="close")
    assert (fight.run(1)[PHROG, 1].at[0] <= 30, bool(fight.battle.offal)) == (True, True)


def test_9_7_two_like_ships_do_not_each_take_the_other_for_the_stronger():
    fight = Duel(phrog("Moa", 1, 40), tode("Moa", 80, 40)).run()
    assert (fight.told("outmatched"), fight.told("outmatched", TODE)) == (0, 0)
    assert fight.attacks(on=TODE)


def test_9_7_an_outmatched_ship_that_cannot_get_out_of_range_fires_in_the_first_turn():
    fight = Duel(phrog("Spartan", 10, 40), tode("Shark", 20, 40, count=4)).run(1)
    assert fight.attacks(on=TODE)[0].guns >= 4


def test_9_7_a_fast_ship_with_short_guns_does_not_run_ahead_of_the_line():
    own = phrog("Galleon", 1, 40), phrog("Tombstone", 1, 42)
    fight = Duel(*own, tode("Tombstone", 79, 41), theirs=STILL).run(5)
    assert fight[PHROG, 1].at[0] <= fight[PHROG, 2].at[0] + 1 == 22


def test_9_7_a_pursuer_does_not_charge_a_stronger_ship_that_stands_its_ground():
    fight = Duel(phrog("Moa", 1, 40), tode("Wallaby", 60, 40), duty=Duty(pursues=True)).run()
    assert not fight.attacks(on=PHROG)


def test_9_7_a_fleeing_ship_does_not_turn_from_a_bird_into_a_fortress_s_range():
    # Any step east or south is towards the Tombstone, which reaches 44 and may move 4 or more.
    theirs = tode("Tombstone", 69, 15), tode("Moa", 43, 63)
    fight = Duel(phrog("Battleship", 57, 54, speed=5), *theirs, ours="flee", theirs=STILL).run(1)
    assert fight.gap == 51 + 5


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


def test_9_7_a_ship_that_is_getting_away_does_not_turn_back_for_friends_who_are_far_off():
    own = phrog("Shark", 44, 40, heading="W"), phrog("Shark", 6, 42, count=3)
    assert Duel(*own, tode("Tombstone", 80, 40), theirs=STILL).run(1).gap == 46


def test_9_7_shorter_guns_and_wrestlers_wait_for_the_one_ship_that_can_answer_the_enemy_s():
    own = phrog("Spartan", 20, 40, count=3), phrog("Paralyzer", 20, 38), phrog("Tombstone", 8, 40)
    fight = Duel(*own, tode("Monster", 80, 40, count=2), theirs=STILL).run(2)
    assert all(fight[PHROG, number].at[0] <= 20 for number in (1, 2, 3, 4))


@pytest.mark.parametrize(("ours", "sinks"), [("", True), ("flee", False)])
def test_9_7_a_ship_that_gives_way_takes_a_safe_shot_at_a_merchant(ours, sinks):
    theirs = tode("Monster", 5, 10), tode("Cargo Ship", 78, 70)
    fight = Duel(phrog("Shark", 35, 70), *theirs, ours=ours, theirs=STILL).run(1)
    assert bool(fight.attacks(on=TODE)) is sinks


def test_9_7_a_guard_gives_way_together_and_counts_no_wrestler_that_can_hold_nothing():
    # 48 factors against 26, each of his more than twice any of ours
    own = phrog("Gemini", 33, 37, count=2), phrog("Ketch", 33, 35, count=3), phrog("Paralyzer", 35, 36)
    assert Duel(*own, tode("Monster", 40, 1, count=2), theirs=STILL).run(1).told("is outmatched") == 6


def test_9_7_a_fast_pursuer_does_not_run_ahead_into_the_guns_of_a_fleet_that_flees():
    own = phrog("Moa", 26, 40, heading="E"), phrog("Monster", 15, 40, heading="E", count=3)
    fight = Duel(*own, tode("Queen", 76, 40, heading="E", count=3), theirs="flee", duty=Duty(pursues=True))
    assert not fight.run(8).attacks(on=PHROG)


def test_9_7_an_outmatched_ship_that_has_a_shot_fires_as_it_runs():
    fight = Duel(
        phrog("Battleship", 30, 40), tode("Monster", 50, 40, count=2), theirs="hold position, guns 1"
    )
    assert fight.run(2).gap == 20 + 2 * 8


@pytest.mark.parametrize("x", [1, 60])
@pytest.mark.parametrize(("sharks", "gives_way"), [(9, True), (10, False)])
def test_9_7_ships_give_way_to_1_35_times_their_weight(sharks, x, gives_way):
    # 3 Tombstones weigh 353, and a Shark 27
    fight = Duel(phrog("Shark", x, 40, count=sharks), tode("Tombstone", 80, 40, count=3), theirs=STILL).run(1)
    assert bool(fight.told("is outmatched")) is gives_way


def test_9_7_one_great_ship_among_many_small_does_not_make_them_a_match_for_great_ones():
    # 72 factors against 51, of which 27 are in Sharks
    own = phrog("Monster", 1, 40), phrog("Shark", 1, 42, count=3)
    assert Duel(*own, tode("Monster", 70, 40, count=3), theirs=STILL).run(1).told("is outmatched") == 4


@pytest.mark.parametrize(("wallabies", "waits"), [(3, True), (4, False)])
def test_9_7_a_few_light_ships_stay_out_of_a_fight_between_great_ones(wallabies, waits):
    # 15 of 63 guns is under a quarter, and 20 of 68 is not
    own = phrog("Wallaby", 20, 40, count=wallabies), phrog("Monster", 20, 44, count=2)
    fight = Duel(*own, tode("Tombstone", 70, 40, count=2), theirs=STILL).run(1)
    assert bool(fight.told("is outranged by a far stronger ship")) is waits


@pytest.mark.parametrize(("carrier_at", "gives_way"), [(1, True), (38, False)])
def test_9_7_an_escort_fights_against_odds_only_for_a_convoy_that_needs_it(carrier_at, gives_way):
    own = phrog("Shark", 40, 40, count=3, fleet="A"), phrog("Cargo Ship", carrier_at, 45, fleet="A")
    fight = Duel(*own, tode("Tombstone", 75, 40, count=2), theirs=STILL).run(1)
    assert bool(fight.told("is outmatched")) is gives_way


def test_9_7_a_wrestler_counts_for_half_against_ships_that_are_likely_to_outrun_it():
    # 63 against 8 + 3, and half of 12 + 16
    own = phrog("Octan", 40, 57), phrog("Priest", 40, 55), phrog("Ketch", 36, 56, count=3)
    fight = Duel(*own, phrog("Paralyzer", 42, 56), tode("Shark", 40, 2, count=7), theirs=STILL).run(1)
    assert fight.told("is outmatched") == 6


def test_9_7_light_ships_that_wait_do_not_charge_as_soon_as_the_heavy_are_hurt():
    own = phrog("Galleon", 20, 40, count=3), phrog("Gorgon", 30, 44, count=2)
    fight = Duel(*own, tode("Shark", 75, 40, count=4), theirs=STILL)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_slow_line_on_another_side_of_the_enemy_is_no_support():
    own = phrog("Battleship", 78, 30), phrog("Gemini", 30, 76, count=5)
    assert Duel(*own, tode("Monster", 30, 30, count=2), theirs=STILL).run(1).gap >= 48


def test_9_7_a_friend_that_flees_adds_no_strength():
    own = phrog("Battleship", 38, 66), phrog("Monster", 30, 60, factor=12)
    fight = Duel(*own, tode("Monster", 50, 24), ours="withdraw at 50%", theirs=STILL).run(1)
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


def test_9_7_the_lightest_ships_wait_though_a_heavier_one_is_outranged_too():
    own = phrog("Moa", 20, 36, count=3), phrog("Paralyzer", 20, 33), phrog("Spartan", 20, 40, count=2)
    fight = Duel(*own, phrog("Tombstone", 20, 44), tode("Monster", 75, 40, count=2), theirs=STILL).run(1)
    assert [fight[PHROG, number].intent for number in (1, 4, 5)] == [Intent.WAIT, Intent.WAIT, Intent.FIGHT]


def test_9_7_a_ship_does_not_go_on_alone_in_the_turn_that_its_friends_break_off():
    ships = phrog("Gorgon", 20, 40), phrog("Gorgon", 20, 44, count=2), tode("Gorgon", 70, 40, count=3)
    fight = Skirmish(*ships, orders={"Phrog": "#2-3: in battle break off"})
    fight.play()
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


@pytest.mark.parametrize(("speed", "intent"), [(10, Intent.FIGHT), (5, Intent.FLEE)])
def test_9_7_a_hurt_ship_that_has_fled_does_not_turn_back(speed, intent):
    own = phrog("Shark", 20, 40, speed=speed), phrog("Shark", 20, 44, count=5)
    fight = Duel(*own, tode("Tombstone", 75, 40), theirs=STILL).reset(turn=1)
    assert fight.change(PHROG, 1, intent=Intent.FLEE).run(1)[PHROG, 1].intent is intent


def test_9_7_enemies_who_run_off_do_not_count_while_others_fight_on():
    theirs = tode("Tombstone", 50, 40), tode("Tombstone", 75, 40, count=2, heading="E")
    fight = Duel(phrog("Shark", 15, 40, count=5), *theirs, theirs=STILL).reset(turn=3)
    for number in (2, 3):
        fight.change(TODE, number, contacts={PHROG: Observation(number, most_points=4, advance=-4)})
    assert not fight.run(1).told("is outmatched")


def test_9_7_a_ship_that_waited_for_its_friend_goes_in_with_it():
    own = phrog("Shark", 30, 40), phrog("Monster", 31, 41)
    fight = Duel(*own, tode("Monster", 77, 40), theirs=STILL).reset(turn=3)
    assert fight.change(PHROG, 1, intent=Intent.WAIT).run(1).gap <= 40


def test_9_7_two_hurt_moas_do_not_each_run_from_the_other():
    fight = Duel(phrog("Moa", 20, 40, factor=1), tode("Moa", 50, 40, factor=1), theirs=STILL)
    assert (
        not fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=1)}).run(1).told("outmatched")
    )


def test_9_7_a_friend_that_is_stopped_out_of_range_adds_no_strength():
    own = phrog("Battleship", 75, 2), phrog("Tombstone", 10, 50, speed=0, count=2)
    assert Duel(*own, tode("Monster", 70, 50, count=2), theirs=STILL).run(1).told("is outmatched")


def test_9_7_short_guns_do_not_walk_past_long_ones_that_wait_for_them():
    own = phrog("Octan", 35, 40, count=2), phrog("Gemini", 55, 20), phrog("Ketch", 55, 19, count=2)
    fight = Duel(*own, tode("Shark", 80, 40, count=3), theirs=STILL).run(1)
    assert fight.told("until its friends come up") == 2
    assert distance(fight[PHROG, 3].at, (80, 40)) >= 45


def test_9_4_ships_that_flee_do_not_spread_out_towards_the_enemy():
    fight = Duel(phrog("Alpha", 20, 40, count=10), tode("Shark", 78, 40, count=9), ours="flee", theirs=STILL)
    before = [ship.at[0] for ship in fight.battle.combatants if ship.ship.side is PHROG]
    after = [ship.at[0] for ship in fight.run(1).battle.combatants if ship.ship.side is PHROG]
    assert max(after) <= max(before)


def test_9_7_a_ship_with_a_merchant_in_range_does_not_wait_for_its_friends():
    own = phrog("Moa", 60, 40), phrog("Shark", 1, 40, count=2)
    fight = Duel(*own, tode("Cargo Ship", 61, 40), tode("Wallaby", 74, 40), theirs=STILL).run(1)
    assert [attack.target for attack in fight.attacks(on=TODE)] == [(TODE, 1)]


@pytest.mark.parametrize(("factor", "enemy"), [(3, "Dreadnought"), (4, "Tombstone")])
def test_9_7_a_crippled_ship_keeps_out_of_range_though_it_is_not_yet_to_withdraw(factor, enemy):
    own = phrog("Shark", 22, 40, factor=factor), phrog("Monster", 20, 42, count=2)
    fight = Duel(*own, tode(enemy, 60, 40), ours="withdraw at 30%", theirs=STILL).run(1)
    assert fight.gap > 44


def test_9_7_a_ship_does_not_fight_against_odds_for_another_fleet_s_carrier():
    own = phrog("Battleship", 20, 60, fleet="A"), phrog("Super Cargo Ship", 30, 30, gu=1, fleet="B")
    orders = {"Phrog": "B: in battle land 1 GU", "Tode": f"all: in battle {STILL}"}
    fight = Skirmish(*own, tode("Shark", 75, 35, count=3), orders=orders, planets=[(70, 30)])
    fight.play()
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


def test_9_7_a_beaten_ship_with_no_tasks_leaves_while_a_faster_enemy_is_still_far_off():
    fight = Duel(phrog("Queen", 1, 10), tode("Shark", 80, 40, count=4), theirs="close")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_guns=5)}).run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (2, ["Queen"])


def test_9_7_a_lame_enemy_who_is_many_moves_off_does_not_save_a_stopped_one():
    theirs = tode("Monster", 50, 40, factor=10, speed=0), tode("Monster", 70, 40, speed=3)
    fight = Duel(phrog("Monster", 10, 40, factor=16), *theirs, theirs=STILL).reset(turn=8)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=14, speed_lost=10, most_guns=5)})
    fight.change(TODE, 2, contacts={PHROG: Observation(2, speed_lost=5, most_points=8, speed_shown=3)})
    assert fight.run(1).attacks(on=TODE) and not fight.told("is outmatched")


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


@pytest.mark.parametrize(("advance", "intent"), [(-8, Intent.KEEP_OFF), (8, Intent.FLEE)])
def test_9_7_an_outmatched_ship_leaves_its_star_only_for_an_enemy_who_comes_on(advance, intent):
    ships = phrog("Shark", 5, 60), tode("Monster", 50, 50, count=2)
    fight = under_way(*ships, duty=Duty(star=(20, 20)), most_points=8, speed_shown=8, advance=advance)
    assert fight.run(1)[PHROG, 1].intent is intent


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


def test_9_7_a_stopped_enemy_counts_if_the_way_to_the_nearest_leads_under_his_guns():
    # 235 against 162. He is 2 out of range, and they must come 4 nearer.
    theirs = tode("Tombstone", 54, 40), tode("Tombstone", 56, 40, speed=0)
    fight = under_way(phrog("Shark", 10, 40, count=6), *theirs, most_points=4, speed_shown=4, advance=4)
    assert fight.observed(2, speed_lost=10, most_guns=12).run(1).told("is outmatched") == 6


def test_9_7_great_ships_that_are_going_home_count_though_a_far_cripple_stays():
    theirs = tode("Tombstone", 42, 30, count=2, heading="S"), tode("Ketch", 47, 9, factor=1, speed=0)
    fight = under_way(phrog("Shark", 40, 80, count=3), *theirs, most_points=4, speed_shown=4, advance=-4)
    assert fight.observed(3, factor_lost=3, speed_lost=10).run(1).told("is outmatched") == 3


def test_9_7_a_light_ship_does_not_go_in_on_the_strength_of_its_like_who_are_far_off():
    own = phrog("Tango", 5, 75), phrog("Wallaby", 60, 5, count=3), phrog("Tombstone", 53, 32, speed=0)
    fight = under_way(*own, tode("Monster", 42, 65), most_points=8, speed_shown=8, most_guns=16, fired_in=4)
    assert fight.run(1)[PHROG, 1].intent is Intent.WAIT


def test_9_7_a_ship_that_cannot_shake_off_one_enemy_does_not_flee_under_stopped_guns():
    theirs = tode("Tombstone", 37, 28, speed=0), tode("Battleship", 2, 73, heading="E")
    seen = {"most_points": 7, "speed_shown": 7, "advance": 5, "most_guns": 4, "fired_in": 4}
    fight = under_way(phrog("Monster", 24, 60, speed=2), *theirs, ours="flee", **seen)
    assert fight.observed(1, factor_lost=8, speed_lost=10, most_guns=16).run(1).gap > 44


def test_9_7_a_ship_that_would_end_a_square_short_of_a_shot_waits_outside_his_range():
    # From 47, a move of 6 ends at 41. From 45 it will end at 39.
    own = phrog("Scorpion", 31, 40), phrog("Spartan", 75, 12, speed=0)
    seen = {"factor_lost": 12, "speed_lost": 10, "most_guns": 6, "fired_in": 4}
    assert under_way(*own, tode("Monster", 78, 40, factor=12, speed=0), **seen).run(1).gap == 45


def test_9_7_ships_that_gave_ground_count_again_when_a_relief_appears_beside_them():
    # 353 against 235, where the two new ones alone would be even
    theirs = tode("Tombstone", 62, 40, heading="E"), tode("Tombstone", 60, 42, count=2)
    fight = under_way(phrog("Monster", 10, 40, count=2), *theirs, seen_since=4)
    assert fight.observed(1, most_points=4, speed_shown=4, advance=-4).run(1).told("is outmatched") == 2


def test_9_7_a_ship_fights_on_beside_its_like_who_are_in_range_on_the_enemy_s_other_side():
    own = phrog("Shark", 42, 70), phrog("Shark", 42, 5, count=5)
    fight = under_way(*own, tode("Tombstone", 45, 40), most_points=4, most_guns=12, fired_in=4)
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT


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


def test_9_7_a_cripple_with_a_quarter_of_the_guns_steps_out_of_a_stopped_ship_s_range():
    own = phrog("Shark", 20, 40, factor=3, speed=7), phrog("Shark", 30, 44)
    seen = {"factor_lost": 4, "speed_lost": 10, "most_guns": 6, "fired_in": 4}
    assert under_way(*own, tode("Battleship", 60, 40, factor=8, speed=0), **seen).run(1).gap > 40


def test_10_5_a_ship_in_flight_mans_a_gun_to_keep_a_friend_from_capture():
    own = phrog("Monster", 20, 40, heading="W"), phrog("Monster", 45, 40, factor=20)
    fight = under_way(*own, tode("Tombstone", 40, 40, count=3), ours="flee", most_points=4, most_guns=16)
    fight.change(PHROG, 2, held=Hold((TODE, 1), 2)).run(1)
    assert not fight.prizes


@pytest.mark.slow
@pytest.mark.parametrize("names", MIXED_600)
def test_9_7_light_ships_spread_along_a_line_go_in_with_it_against_an_equal_fleet_that_sits_still(names):
    trials = run_trials(squadron(names), squadron(names, BASELINES["hold position"]), 4, seed=100)
    assert trials.wins[PHROG].count >= 3
