"""Rule 10.5: which prize a captor goes for, and when it leaves a fight to do so."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import FIRING, STILL, Duel, under_way
from workbench.battle.state import Hold, Observation
from workbench.intel.battles import Intent
from workbench.space.squares import distance


def hulk(design, x, y, speed, heading="N"):
    return tode(design, x, y, factor=0, beams=0, speed=speed, **{"heading": heading} if speed else {})


def seen_as_hulks(fight):
    """Phrog saw each of Tode's ships that has no factor lose it, and then run at the speed that it has."""
    for ship in (c.ship for c in fight.battle.combatants if c.ship.side is TODE and not c.ship.factor):
        design, speed = ship.design, ship.speed
        lost = {"factor_lost": design.factor, "speed_lost": design.speed - speed, "hulk": True}
        fight.observed(ship.number, most_points=design.speed, speed_shown=speed, advance=-speed, **lost)
    return fight


def capturing(*ships, **seen):
    return seen_as_hulks(under_way(*ships, ours="capture", theirs="flee", **seen))


@pytest.mark.parametrize(("x", "is_taken"), [(75, True), (74, False)])
def test_10_5_an_outmatched_captor_takes_a_prize_if_the_enemy_could_not_reach_it_first(x, is_taken):
    # It overtakes the hulk in 2 turns and holds it for 3. In those 5, he could have come 20,
    # and he fires 44. The hulk is then at 10,64.
    theirs = hulk("Shark", 10, 60, 2), tode("Tombstone", x, 64, heading="W")
    fight = under_way(
        phrog("Shark", 10, 40),
        *theirs,
        ours="capture",
        theirs="close\n#1: in battle flee",
        most_points=4,
        advance=4,
    )
    assert bool(seen_as_hulks(fight).run(5).prizes) is is_taken


def test_10_5_a_captor_keeps_after_a_near_prize_when_a_fight_begins_too_far_off_to_join():
    # It would need 17 turns for a shot at the Sharks.
    own = phrog("Tombstone", 40, 10, count=2), phrog("Shark", 40, 60)
    theirs = tode("Shark", 78, 10, count=3, heading="W"), hulk("Shark", 40, 80, 6)
    fight = capturing(*own, *theirs, most_points=10, advance=10)
    fight.change(PHROG, 3, at=(40, 180)).change(TODE, 4, at=(40, 200))
    assert fight.run(1)[PHROG, 3].at == (40, 190)


def test_10_5_a_damaged_captor_that_is_not_needed_takes_a_hulk_beyond_the_last_enemy_s_guns():
    own = phrog("Shark", 60, 20, factor=6, beams=6), phrog("Monster", 10, 40, speed=1)
    theirs = tode("Dreadnought", 10, 78, factor=4, speed=0), hulk("Dreadnought", 78, 20, 5, "E")
    fight = capturing(*own, *theirs, factor_lost=8, speed_lost=10, most_guns=6, fired_in=4).run(1)
    assert (fight[PHROG, 1].at, fight[PHROG, 1].intent) == ((70, 20), Intent.FIGHT)


def test_10_5_a_captor_takes_a_hulk_that_is_getting_away_before_one_that_only_crawls():
    # The Monster would be 61 off, and free to leave, by the time that the Ketch was taken.
    theirs = hulk("Ketch", 40, 20, 1, "S"), hulk("Monster", 40, 75, 5)
    assert capturing(phrog("Shark", 40, 40), *theirs).run().prizes[0] == (TODE, 2)


def test_10_5_a_captor_does_not_go_back_for_a_wreck_while_a_hulk_is_under_way():
    own = phrog("Monster", 44, 60), phrog("Battleship", 40, 5, factor=2, speed=0)
    theirs = hulk("Dreadnought", 48, 70, 3), hulk("Dreadnought", 48, 74, 0)
    assert len(capturing(*own, *theirs).run(8).prizes) == 2


def test_10_5_the_first_volley_is_not_held_back_because_half_the_enemy_has_not_moved():
    own = phrog("Monster", 40, 1, count=2, heading="N"), phrog("Shark", 42, 1, count=3, heading="N")
    fight = Duel(*own, tode("Dreadnought", 26, 16, count=4), ours="capture", theirs="hold position")
    turn = fight.play(tode="#1-2: plot W1")
    assert max(attack.guns for attack in turn.attacks if attack.target[0] is TODE) == 12 * 3 // 2


@pytest.mark.parametrize(("y", "guns"), [(20, 11 * 3 // 2), (1, 6)])
def test_10_5_captors_do_not_spare_a_ship_that_is_sinking_a_friend_who_cannot_get_clear(y, guns):
    own = phrog("Cobra", 40, y, factor=3, speed=3), phrog("Battleship", 70, 47, count=4)
    seen = {"factor_lost": 13, "speed_lost": 10, "most_guns": 12, "fired_in": 4, "defence_shown": 5}
    fight = under_way(
        *own, tode("Tombstone", 43, 47, factor=11, speed=0), ours="capture", theirs=STILL, **seen
    )
    assert guns - 1 <= fight.run(1).attacks(on=TODE)[0].guns <= guns


@pytest.mark.parametrize(("friends", "tow"), [([], None), ([phrog("Shark", 45, 45)], 2)])
def test_10_5_a_tug_casts_off_for_a_hulk_that_is_crawling_away_unless_a_free_captor_is_at_hand(friends, tow):
    own = phrog("Monster", 40, 40), phrog("Dreadnought", 41, 40, factor=0, beams=0, speed=0), *friends
    fight = capturing(*own, hulk("Dreadnought", 40, 66, 2), hulk("Dreadnought", 20, 40, 0))
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    assert fight.run(1)[PHROG, 1].ship.towing == tow


def test_10_5_no_prize_is_unguarded_for_a_captor_that_is_under_great_guns():
    theirs = tode("Tombstone", 52, 21, count=3, heading="E"), tode("Fast Cargo Ship", 39, 63, heading="N")
    fight = capturing(phrog("Shark", 38, 22), *theirs, most_points=4, speed_shown=4, advance=-4)
    assert fight.run(1)[PHROG, 1].intent is Intent.FLEE


def test_10_5_a_stopped_captor_mans_no_guns_for_a_hulk_at_which_none_will_fire():
    own = phrog("Queen", 48, 1, factor=5, speed=0), phrog("Monster", 55, 1, count=2)
    theirs = tode("Gorgon", 58, 23, factor=8, speed=1), hulk("Gorgon", 58, 20, 1)
    seen = {"most_points": 10, "factor_lost": 3, "speed_lost": 9, "most_guns": 4, "fired_in": 4}
    assert capturing(*own, *theirs, **seen).run(1).turn.plots[PHROG, 1].guns == 0


def test_10_5_captors_man_their_guns_against_sound_ships_that_have_only_drawn_back():
    theirs = tode("Gorgon", 3, 30, count=2, heading="W"), tode("Alpha", 13, 30, factor=1, speed=3)
    seen = {"most_points": 10, "speed_shown": 10, "advance": -7, "most_guns": 6}
    fight = under_way(phrog("Shark", 35, 13, count=3), *theirs, ours="capture", **seen)
    fight.observed(3, factor_lost=6, speed_lost=7, most_points=10, most_guns=3).run(1)
    assert all(fight.turn.plots[PHROG, number].guns for number in (1, 2, 3))


def test_10_5_an_outmatched_captor_keeps_its_tow_while_the_enemy_is_running_away():
    own = phrog("Monster", 1, 44), phrog("Shark", 1, 43, factor=0, beams=0, speed=0)
    seen = {"most_points": 10, "speed_shown": 10, "advance": -10}
    fight = capturing(*own, tode("Shark", 30, 18, count=8, heading="E"), **seen)
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2), intent=Intent.KEEP_OFF)
    assert fight.run(1)[PHROG, 1].ship.towing == 2


def test_10_5_a_captor_does_not_keep_company_with_a_hulk_that_it_has_given_up():
    own = phrog("Battleship", 40, 14, fleet="A"), phrog("Battleship", 13, 42, fleet="A")
    fight = capturing(*own, hulk("Shark", 78, 12, 7, "E"), hulk("Shark", 8, 52, 5))
    seen = {"most_points": 10, "speed_lost": 3, "speed_shown": 7, "advance": -7, "drew_off_to": 38}
    fight.observed(1, factor_lost=9, hulk=True, **seen)
    assert fight.run(1)[PHROG, 1].at[0] <= 40


def test_10_5_captors_who_are_not_to_fire_stay_at_hand_while_sound_enemies_could_turn_back():
    theirs = (
        tode("Dreadnought", 32, 40, factor=8, speed=2, heading="N"),
        tode("Dreadnought", 32, 60, heading="N"),
    )
    fight = capturing(phrog("Shark", 30, 7, count=7), *theirs, most_points=10, speed_shown=10, advance=-10)
    fight.observed(1, most_points=10, factor_lost=4, speed_lost=8, speed_shown=2, advance=-2, **FIRING).run(1)
    assert all(distance(fight[PHROG, number].at, fight[TODE, 1].at) <= 40 for number in range(1, 8))


def test_10_5_a_captor_steps_out_of_a_cripple_s_range_without_dropping_its_hold():
    theirs = hulk("Ketch", 36, 51, 2), tode("Shark", 70, 47, factor=3, speed=0)
    fight = capturing(
        phrog("Shark", 36, 46), phrog("Shark", 66, 47), *theirs, factor_lost=6, speed_lost=10, **FIRING
    )
    fight.change(TODE, 1, held=Hold((PHROG, 1), 1)).change(TODE, 2, held=Hold((PHROG, 2), 1)).run(1)
    assert fight[TODE, 1].held == Hold((PHROG, 1), 2)
    assert distance(fight[PHROG, 1].at, (70, 47)) > 40


@pytest.mark.parametrize(("y", "goes"), [(25, False), (1, True)])
def test_10_5_a_stopped_prize_waits_until_its_sound_friends_have_run_clear(y, goes):
    own = phrog("Shark", 43, 76), phrog("Monster", 60, 80, count=3)
    theirs = tode("Dreadnought", 39, 54, factor=5, speed=0), tode("Dreadnought", 39, y, count=3, heading="S")
    fight = capturing(*own, *theirs, most_points=10, speed_shown=10, advance=-10, most_guns=6)
    fight.observed(1, most_points=10, factor_lost=7, speed_lost=10, most_guns=6).run(1)
    assert (fight.gap == 26 - 10) is goes


def test_10_5_captors_sink_a_hulk_in_range_that_they_give_up():
    # They have 25 to gain, at 2 a turn.
    fight = capturing(phrog("Monster", 10, 40, count=2, fleet="A"), hulk("Dreadnought", 45, 40, 6, "E"))
    seen = {"most_points": 10, "speed_lost": 4, "speed_shown": 6, "advance": -6, "drew_off_to": 35}
    assert fight.observed(1, factor_lost=12, hulk=True, **seen).run(1)[TODE, 1] is None


def test_10_5_each_of_two_captors_takes_the_hulk_that_is_nearer_to_it():
    own = phrog("Shark", 51, 71), phrog("Shark", 57, 55), phrog("Shark", 52, 80, factor=7, speed=2)
    fight = capturing(*own, hulk("Shark", 41, 70, 0), hulk("Shark", 65, 43, 7, "S")).run(1)
    assert fight[TODE, 1].held.by == (PHROG, 1)
    assert distance(fight[PHROG, 2].at, (65, 43 - 7)) == 27 - 10


def test_10_3_a_ship_with_no_order_to_capture_does_not_sink_a_cripple_that_a_captor_is_taking():
    own = phrog("Monster", 16, 57), phrog("Tombstone", 37, 46)
    seen = {"most_points": 8, "factor_lost": 23, "speed_lost": 10, "most_guns": 12}
    orders = "target weakest\n#1: in battle capture, guns 0"
    fight = under_way(*own, tode("Monster", 20, 69, factor=1, speed=0), ours=orders, **seen)
    assert not fight.run(1).attacks(on=TODE)


def test_10_5_a_captor_that_is_off_to_fetch_a_wreck_leaves_a_stopped_prize_to_another():
    own = phrog("Monster", 35, 60), phrog("Monster", 30, 70, factor=0, beams=0, speed=0)
    fight = capturing(*own, phrog("Monster", 65, 50, speed=4), hulk("Monster", 39, 34, 0))
    assert distance(fight.run(1)[PHROG, 3].at, (39, 34)) == 42 - 4


def test_10_5_a_ship_with_no_order_to_capture_does_not_add_to_a_captor_s_safe_guns():
    own = phrog("Monster", 15, 56, fleet="A"), phrog("Wallaby", 19, 43, fleet="B")
    orders = {"Phrog": "A: in battle capture\nB: in battle guns 3"}
    fight = Skirmish(*own, tode("Shark", 30, 26, factor=1, speed=3), orders=orders).reset(turn=4)
    seen = Observation(1, factor_lost=8, speed_lost=7, most_points=10, speed_shown=3, **FIRING)
    assert [attack.guns for attack in fight.change(TODE, 1, contacts={PHROG: seen}).play().attacks] == [3]


@pytest.mark.parametrize(("speed", "is_sunk"), [(7, True), (3, False)])
def test_10_5_a_captor_that_turns_to_a_new_fight_sinks_a_hulk_that_would_be_gone(speed, is_sunk):
    own = phrog("Battleship", 33, 12), phrog("Battleship", 50, 12)
    theirs = hulk("Shark", 8, 12, speed, "W"), tode("Queen", 80, 79, count=2, heading="S")
    fight = seen_as_hulks(under_way(*own, *theirs, ours="capture", seen_since=4)).run(1)
    assert bool(fight.turns[0].wrecks) is is_sunk


def test_10_5_a_ship_that_crawls_while_its_consort_runs_gets_only_safe_guns():
    ships = phrog("Monster", 40, 80), hulk("Cobra", 52, 60, 1, "S"), tode("Battleship", 53, 61)
    fight = Duel(*ships, ours="capture", theirs="flee").run(1)
    assert sum(attack.guns for attack in fight.attacks(on=TODE) if attack.target == (TODE, 1)) <= 3


def test_10_5_a_tug_casts_off_for_a_beaten_warship_that_it_is_sure_to_seize():
    own = (
        phrog("Monster", 40, 10, speed=7),
        phrog("Monster", 40, 11, factor=8, speed=0),
        phrog("Monster", 40, 43),
    )
    fight = capturing(*own, tode("Battleship", 48, 10, heading="E"), most_points=8, speed_shown=8, advance=-8)
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2)).run(1)
    assert fight[TODE, 1].held.by == (PHROG, 1)


def test_10_5_captors_in_a_hard_fight_fire_only_3_guns_at_a_cripple_that_may_keep_no_defence():
    theirs = tode("Queen", 40, 58, factor=3, speed=0), tode("Monster", 80, 1)
    told = "capture, guns 2, hold position"
    fight = under_way(phrog("Shark", 30, 58, count=6), *theirs, ours=told, most_points=8, speed_shown=8)
    fight.observed(1, factor_lost=7, speed_lost=8, most_points=8, **FIRING).run(1)
    assert [attack.guns for attack in fight.attacks(on=TODE)] == [3]
