"""Rule 9.7: a ship does not give up a shot, or a hold, on a guess at the enemy's move."""

import pytest

from tests.battle.skirmish import PHROG, TODE, phrog, tode
from tests.tactics.duel import FIRING, Duel, under_way
from workbench.space.squares import distance


@pytest.mark.parametrize("enemy", ["Gorgon", "Alpha", "Shark"])
def test_9_7_a_far_stronger_side_keeps_its_first_shot_at_ships_that_run(enemy):
    ships = phrog("Monster", 10, 40, count=2), tode(enemy, 44, 40, count=4)
    fight = Duel(*ships, theirs="flee").run(1)
    assert {salvo.ship for attack in fight.attacks(on=TODE) for salvo in attack.salvos} == {
        (PHROG, 1),
        (PHROG, 2),
    }


def test_9_7_long_guns_come_near_enough_for_any_move_of_an_enemy_who_cannot_answer():
    # He is busy with the Moa beside him, and may go 6 in any direction. The Monster reaches 44.
    own = phrog("Monster", 80, 40), phrog("Moa", 43, 46, factor=1)
    seen = {"most_points": 6, "speed_shown": 6, "advance": 6, "most_guns": 1, "fired_in": 4}
    fight = under_way(*own, tode("Moa", 44, 46, heading="W"), **seen).run(1)
    assert distance(fight[PHROG, 1].at, (44, 46)) <= 44 - 6


def test_10_5_a_slow_ship_closes_to_seize_beaten_ships_that_would_outrun_it():
    # A Shark that runs 10 from range 2 is still within 10 of a Tombstone that follows it 4.
    ships = phrog("Tombstone", 53, 18), phrog("Tombstone", 60, 60), tode("Shark", 51, 18)
    fight = Duel(*ships, theirs="flee").run(1)
    assert fight[PHROG, 1].at == (49, 18)


def test_9_7_no_ship_leaves_the_line_for_a_lone_enemy_who_is_a_little_nearer():
    theirs = tode("Alpha", 19, 1), tode("Shark", 40, 60, count=8)
    fight = Duel(phrog("Shark", 1, 39, count=8), *theirs, theirs="hold position").run(1)
    own = [c.at for c in fight.battle.combatants if c.ship.side is PHROG]
    assert all(distance(at, (40, 60)) < distance((1, 39), (40, 60)) for at in own)


@pytest.mark.parametrize(("sharks", "follows"), [(1, False), (6, True)])
def test_9_7_a_stronger_enemy_who_runs_is_followed_into_his_guns_only_in_company(sharks, follows):
    # The lame Monster has him at 44 now, and will not after he has run 5 and it 3.
    own = phrog("Shark", 29, 28, count=sharks), phrog("Monster", 42, 1, speed=3)
    seen = {"most_points": 5, "speed_shown": 5, "advance": -5, "most_guns": 12, "fired_in": 4}
    fight = under_way(*own, tode("Monster", 7, 10, speed=5, heading="W"), theirs="flee", **seen).run(1)
    assert (fight.gap <= 44) is follows


def test_9_7_the_line_does_not_close_on_a_crawling_fortress_to_follow_a_gunless_runner():
    theirs = tode("Tombstone", 48, 40, speed=2, heading="E"), tode("Sewer Queen", 53, 40, heading="E")
    fight = under_way(phrog("Shark", 12, 40, count=5), *theirs, most_points=6, speed_shown=6, advance=-6)
    fight.observed(1, most_points=4, speed_shown=2, speed_lost=2, advance=-2, most_guns=12, fired_in=4)
    assert fight.run(1).gap >= 32


def test_9_7_in_a_rout_long_guns_follow_the_fast_runners_though_a_slow_one_is_nearer():
    theirs = tode("Shark", 33, 40, speed=6, heading="E"), tode("Shark", 42, 40, count=2, heading="E")
    seen = {"most_points": 10, "speed_shown": 10, "advance": -10}
    fight = under_way(phrog("Monster", 10, 40, count=3), *theirs, theirs="flee", **seen)
    fight.observed(1, most_points=10, speed_lost=4, speed_shown=6, advance=-6).run(1)
    assert fight[PHROG, 1].at == (18, 40)


@pytest.mark.parametrize(("y", "lays"), [(39, False), (30, True)])
def test_10_6_no_offal_is_laid_beside_a_friend_who_is_placed_for_a_shot(y, lays):
    own = phrog("Tombstone", 20, 40), phrog("Priest", 20, y)
    seen = {"speed_lost": 10, "factor_lost": 8, "most_guns": 12, "fired_in": 4}
    fight = under_way(*own, tode("Monster", 64, 40, speed=0), ours="lay offal", **seen)
    assert fight.run(1).turns[0].plots[PHROG, 2].lay_offal is lays


def test_9_7_a_ship_does_not_step_out_of_the_line_that_follows_a_stronger_enemy():
    own = phrog("Monster", 41, 52), phrog("Monster", 38, 49), phrog("Monster", 40, 51)
    theirs = [tode("Tombstone", *at, heading="S") for at in ((59, 26), (60, 25), (60, 27))]
    seen = {"most_points": 4, "speed_shown": 4, "advance": -4, "most_guns": 16, "fired_in": 4}
    assert under_way(*own, *theirs, **seen).run(1).gap <= 44


def test_10_2_guns_go_to_fresh_great_ships_before_a_stopped_small_one():
    theirs = tode("Tombstone", 40, 40, count=2), tode("Spartan", 42, 30, factor=7, speed=0)
    fight = under_way(phrog("Monster", 20, 40, count=2), *theirs, ours="hold position, guns 15", seen_since=4)
    fight.observed(3, factor_lost=5, speed_lost=10, most_guns=6, fired_in=4).run(1)
    assert sum(attack.guns for attack in fight.attacks(on=TODE) if attack.target != (TODE, 3)) > 15


def test_9_7_ships_follow_a_lame_runner_and_not_a_great_one_whom_they_cannot_catch():
    theirs = tode("Monster", 23, 22, heading="W"), tode("Shark", 64, 72, factor=8, speed=5, heading="N")
    fight = under_way(phrog("Monster", 60, 30, count=2), *theirs, theirs="flee")
    fight.observed(1, most_points=8, speed_shown=8, advance=-8, most_guns=12, fired_in=4)
    fight.observed(2, most_points=10, factor_lost=1, speed_lost=5, speed_shown=5, advance=-5)
    assert [attack.target for attack in fight.run(1).attacks(on=TODE)] == [(TODE, 2)]


def test_9_7_ships_keep_their_shot_at_an_equal_who_is_a_little_faster_than_he_has_shown():
    theirs = tode("Shark", 69, 62, factor=6, speed=6), tode("Shark", 72, 62, count=2)
    fight = under_way(phrog("Shark", 41, 62, count=4), *theirs, theirs="flee", most_points=10, advance=6)
    fight.observed(1, most_points=8, factor_lost=3, speed_lost=3, advance=6, most_guns=4, fired_in=4)
    assert len({salvo.ship for attack in fight.run(1).attacks(on=TODE) for salvo in attack.salvos}) == 4


def test_9_7_ships_do_not_stop_a_square_short_of_a_shot_under_longer_guns():
    own = [phrog("Shark", *at) for at in ((18, 32), (19, 31), (21, 29), (22, 28))]
    theirs = tode("Tombstone", 42, 54, heading="W"), tode("Tombstone", 43, 53, heading="W")
    fight = under_way(*own, phrog("Monster", 20, 30), *theirs, most_points=4, speed_shown=4, advance=4).run(1)
    assert len({salvo.ship for attack in fight.attacks(on=TODE) for salvo in attack.salvos}) == 5


def test_9_7_ships_told_to_fire_on_the_weakest_do_not_leave_a_shot_for_a_hulk_that_can_wait():
    theirs = tode("Battleship", 19, 10, heading="S"), tode("Moa", 49, 73, factor=0, beams=0, speed=0)
    fight = under_way(phrog("Tombstone", 19, 48, count=2), *theirs, ours="target weakest", theirs="flee")
    fight.observed(1, most_points=8, speed_shown=8, advance=-8)
    fight.observed(2, factor_lost=3, speed_lost=10, hulk=True)
    assert fight.run(1).attacks(on=TODE)


def test_9_7_a_ship_does_not_back_out_of_the_fight_to_keep_its_range_from_a_stopped_cripple():
    own = phrog("Battleship", 35, 24), phrog("Shark", 51, 39), phrog("Shark", 45, 33)
    theirs = tode("Shark", 35, 50, factor=4, speed=0), tode("Shark", 41, 62, count=3)
    fight = under_way(*own, *theirs, most_points=10, **FIRING)
    fight.observed(1, most_points=10, factor_lost=5, speed_lost=10, **FIRING).run(1)
    assert distance(fight[PHROG, 1].at, (41, 62)) <= 44


def test_9_7_great_ships_do_not_leave_a_lame_friend_to_a_stopped_great_one_for_a_fleeing_bird():
    own = phrog("Monster", 35, 73), phrog("Monster", 38, 76), phrog("Battleship", 34, 68, factor=10, speed=6)
    theirs = (
        tode("Tombstone", 49, 46, factor=18, speed=0, heading="S"),
        tode("Moa", 50, 79, factor=1, speed=7, heading="N"),
    )
    theirs += (tode("Ketch", 49, 44, count=3, heading="S"),)
    fight = under_way(*own, *theirs, theirs="flee", most_points=4, speed_shown=4, advance=-4)
    fight.observed(2, most_points=10, factor_lost=1, speed_lost=3, speed_shown=7, advance=-8)
    fight.observed(1, most_points=4, factor_lost=6, speed_lost=4, advance=-4).run(1)
    assert all(distance(fight[PHROG, number].at, (49, 46)) <= 44 for number in (1, 2))


def test_9_7_a_ship_does_not_leave_a_slow_great_runner_for_a_hulk():
    own = phrog("Monster", 37, 35), phrog("Battleship", 7, 42, count=2)
    hulk = tode("Shark", 54, 32, factor=0, beams=0, speed=4, heading="E")
    fight = under_way(*own, hulk, tode("Monster", 63, 49, factor=20, speed=4, heading="E"), theirs="flee")
    fight.observed(1, most_points=10, factor_lost=9, hulk=True, speed_lost=6, speed_shown=4, advance=-4)
    fight.observed(2, most_points=8, factor_lost=4, speed_lost=4, speed_shown=4, advance=-7)
    assert (TODE, 2) in [attack.target for attack in fight.run(1).attacks(on=TODE)]


@pytest.mark.parametrize("merchant", ["Super Cargo Ship", "Tramp Freighter"])
def test_10_4_a_ship_that_fights_an_escort_does_not_pass_up_a_shot_at_its_merchant(merchant):
    convoy = tode(merchant, 80, 40, heading="W"), tode("Wallaby", 80, 41, heading="W")
    ships = phrog("Battleship", 80, 1, heading="W"), *convoy, tode("Monster", 40, 80, heading="S")
    fight = Duel(*ships, ours="capture", theirs="hold position").run(1)
    # It is near enough for a merchant that runs 4, the middle speed of its size.
    assert fight.gap + 4 <= 40
