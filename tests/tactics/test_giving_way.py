"""Rule 9.7: when a ship gives way to a stronger enemy."""

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import STILL, Duel, under_way
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent


@pytest.mark.parametrize(("ours", "charges"), [("", False), ("close", True)])
def test_9_7_an_outmatched_ship_does_not_charge_unless_told_to(ours, charges):
    fight = Duel(phrog("Eagle", 1, 40), tode("Spartan", 70, 40), ours=ours).run(1)
    assert (fight[PHROG, 1].at[0] > 1) is charges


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


def test_9_7_two_like_ships_do_not_each_take_the_other_for_the_stronger():
    fight = Duel(phrog("Moa", 1, 40), tode("Moa", 80, 40)).run()
    assert (fight.told("outmatched"), fight.told("outmatched", TODE)) == (0, 0)
    assert fight.attacks(on=TODE)


def test_9_7_a_pursuer_does_not_charge_a_stronger_ship_that_stands_its_ground():
    fight = Duel(phrog("Moa", 1, 40), tode("Wallaby", 60, 40), duty=Duty(pursues=True)).run()
    assert not fight.attacks(on=PHROG)


def test_9_7_a_ship_that_is_getting_away_does_not_turn_back_for_friends_who_are_far_off():
    own = phrog("Shark", 44, 40, heading="W"), phrog("Shark", 6, 42, count=3)
    assert Duel(*own, tode("Tombstone", 80, 40), theirs=STILL).run(1).gap == 46


def test_9_7_a_guard_gives_way_together_and_counts_no_wrestler_that_can_hold_nothing():
    # 48 factors against 26, each of his more than twice any of ours
    own = phrog("Gemini", 33, 37, count=2), phrog("Ketch", 33, 35, count=3), phrog("Paralyzer", 35, 36)
    assert Duel(*own, tode("Monster", 40, 1, count=2), theirs=STILL).run(1).told("is outmatched") == 6


@pytest.mark.parametrize("x", [1, 60])
@pytest.mark.parametrize(
    ("sharks", "fired", "gives_way"), [(9, 12, True), (10, 12, False), (10, 0, True), (11, 0, False)]
)
def test_9_7_ships_give_way_to_1_35_times_their_weight_and_begin_no_fight_with_1_25(
    sharks, fired, x, gives_way
):
    # 3 Tombstones weigh 353, and a Shark 27
    ships = phrog("Shark", x, 40, count=sharks), tode("Tombstone", 80, 40, count=3)
    fight = under_way(*ships, most_guns=fired).run(1)
    assert bool(fight.told("is outmatched")) is gives_way


def test_9_7_one_great_ship_among_many_small_does_not_make_them_a_match_for_great_ones():
    # 72 factors against 51, of which 27 are in Sharks
    own = phrog("Monster", 1, 40), phrog("Shark", 1, 42, count=3)
    assert Duel(*own, tode("Monster", 70, 40, count=3), theirs=STILL).run(1).told("is outmatched") == 4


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


def test_9_7_a_friend_that_flees_adds_no_strength():
    own = phrog("Battleship", 38, 66), phrog("Monster", 30, 60, factor=12)
    fight = Duel(*own, tode("Monster", 50, 24), ours="withdraw at 50%", theirs=STILL).run(1)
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


def test_9_7_two_hurt_moas_do_not_each_run_from_the_other():
    fight = Duel(phrog("Moa", 20, 40, factor=1), tode("Moa", 50, 40, factor=1), theirs=STILL)
    assert (
        not fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=1)}).run(1).told("outmatched")
    )


def test_9_7_a_friend_that_is_stopped_out_of_range_adds_no_strength():
    own = phrog("Battleship", 75, 2), phrog("Tombstone", 10, 50, speed=0, count=2)
    assert Duel(*own, tode("Monster", 70, 50, count=2), theirs=STILL).run(1).told("is outmatched")


def test_9_7_a_ship_does_not_fight_against_odds_for_another_fleet_s_carrier():
    own = phrog("Battleship", 20, 60, fleet="A"), phrog("Super Cargo Ship", 30, 30, gu=1, fleet="B")
    orders = {"Phrog": "B: in battle land 1 GU", "Tode": f"all: in battle {STILL}"}
    fight = Skirmish(*own, tode("Shark", 75, 35, count=3), orders=orders, planets=[(70, 30)])
    fight.play()
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF


def test_9_7_a_lame_enemy_who_is_many_moves_off_does_not_save_a_stopped_one():
    theirs = tode("Monster", 50, 40, factor=10, speed=0), tode("Monster", 70, 40, speed=3)
    fight = Duel(phrog("Monster", 10, 40, factor=16), *theirs, theirs=STILL).reset(turn=8)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=14, speed_lost=10, most_guns=5)})
    fight.change(TODE, 2, contacts={PHROG: Observation(2, speed_lost=5, most_points=8, speed_shown=3)})
    assert fight.run(1).attacks(on=TODE) and not fight.told("is outmatched")


@pytest.mark.parametrize(("advance", "intent"), [(-8, Intent.KEEP_OFF), (8, Intent.FLEE)])
def test_9_7_an_outmatched_ship_leaves_its_star_only_for_an_enemy_who_comes_on(advance, intent):
    ships = phrog("Shark", 5, 60), tode("Monster", 50, 50, count=2)
    fight = under_way(*ships, duty=Duty(star=(20, 20)), most_points=8, speed_shown=8, advance=advance)
    assert fight.run(1)[PHROG, 1].intent is intent


def test_9_7_a_stopped_enemy_counts_if_the_way_to_the_nearest_leads_under_his_guns():
    # 235 against 162. He is 2 out of range, and they must come 4 nearer.
    theirs = tode("Tombstone", 54, 40), tode("Tombstone", 56, 40, speed=0)
    fight = under_way(phrog("Shark", 10, 40, count=6), *theirs, most_points=4, speed_shown=4, advance=4)
    assert fight.observed(2, speed_lost=10, most_guns=12).run(1).told("is outmatched") == 6


def test_9_7_ships_that_gave_ground_count_again_when_a_relief_appears_beside_them():
    # 353 against 235, where the two new ones alone would be even
    theirs = tode("Tombstone", 62, 40, heading="E"), tode("Tombstone", 60, 42, count=2)
    fight = under_way(phrog("Monster", 10, 40, count=2), *theirs, seen_since=4)
    assert fight.observed(1, most_points=4, speed_shown=4, advance=-4).run(1).told("is outmatched") == 2


@pytest.mark.parametrize(("monsters", "gives_way"), [(1, False), (2, True)])
def test_9_7_pursuers_do_not_charge_twice_their_weight(monsters, gives_way):
    # Their weight is 109, and the enemy's 149 or 267, though never twice their 33 factors.
    theirs = tode("Monster", 80, 40, count=monsters), tode("Queen", 80, 45)
    fight = Duel(phrog("Gorgon", 37, 40, count=3), *theirs)
    for number in (1, 2, 3):
        fight.change(PHROG, number, duty=Duty(pursues=True))
    assert (fight.run(1)[PHROG, 1].intent is not Intent.FIGHT) is gives_way


@pytest.mark.parametrize(("tombstone", "gives_way"), [(24, True), (9, False)])
def test_9_7_ships_break_off_an_even_fight_but_not_a_short_one_when_a_relief_appears(tombstone, gives_way):
    own = phrog("Monster", 22, 69), phrog("Battleship", 24, 67)
    theirs = (
        tode("Tombstone", 46, 50, factor=tombstone),
        tode("Spartan", 45, 49),
        tode("Monster", 40, 1, count=2),
    )
    fight = under_way(*own, *theirs, seen_since=4)
    fight.observed(1, most_points=4, factor_lost=24 - tombstone).observed(2, most_points=4).run(1)
    assert (fight[PHROG, 1].intent is Intent.FLEE) is gives_way


def test_9_7_a_guard_does_not_advance_on_the_strength_of_a_slow_wrestler():
    own = (
        phrog("Battleship", 55, 39),
        phrog("Paralyzer", 53, 39),
        phrog("Ketch", 54, 41, count=3),
        phrog("Priest", 53, 40),
    )
    fight = Duel(*own, tode("Monster", 40, 1), tode("Shark", 41, 2, count=2), theirs=STILL).run(1)
    assert fight[PHROG, 1].intent is Intent.KEEP_OFF
