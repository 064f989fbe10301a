"""Rule 9.7: whom a ship chases, and whom it lets go."""

import pytest

from tests.battle.skirmish import PHROG, TODE, phrog, tode
from tests.tactics.duel import STILL, Duel, under_way
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent


def chase(quarry, gap, **keys):
    return Duel(
        phrog("Shark", 1, 40, heading="E"), tode(quarry, 1 + gap, 40, heading="E"), theirs="flee", **keys
    )


@pytest.mark.parametrize(
    ("quarry", "keys", "caught"),
    [
        ("Boa", {}, True),  # 9 squares to make up, at 3 a turn
        ("Anaconda", {}, False),  # at 1 a turn
        ("Anaconda", {"ours": "close"}, True),
        ("Anaconda", {"ours": "capture"}, True),
        ("Anaconda", {"ours": "chase"}, True),
        ("Anaconda", {"ours": "chase 9"}, True),
        ("Anaconda", {"ours": "chase 6"}, False),
        ("Anaconda", {"duty": Duty(pursues=True)}, True),
        ("Anaconda", {"duty": Duty(pursues=True), "ours": "don't chase"}, False),
        ("Cobra", {}, True),  # 4 more turns after the first
        ("Cobra", {"duty": Duty(busy=True)}, False),
        ("Boa", {"ours": "don't chase"}, False),
        ("Boa", {"duty": Duty(star=(1, 20))}, False),
        ("Boa", {"duty": Duty(star=(1, 20), pursues=True)}, True),
        ("Shark", {"ours": "close"}, False),
    ],
)
def test_9_7_a_ship_chases_what_it_will_soon_reach_or_is_told_to(quarry, keys, caught):
    fight = chase(quarry, 49, **keys).run(9)
    assert bool(fight.attacks(on=TODE)) is caught
    assert caught or (fight.battle.ended and fight[PHROG, 1].at[0] <= 11)


def test_9_7_only_its_own_side_is_told_that_a_ship_lets_go_and_only_once():
    fight = chase("Anaconda", 49).run()
    assert (fight.told("lets the enemy go"), fight.told("lets the enemy go", TODE)) == (1, 0)


def test_9_7_a_pursuer_keeps_a_fleeing_ship_under_its_guns_from_the_first_turn():
    fight = chase("Boa", 40, duty=Duty(pursues=True)).run(3)
    assert len(fight.attacks(on=TODE)) == 3


def test_9_7_a_wrestler_does_not_trail_after_longer_guns_that_outrun_it():
    own = phrog("Paralyzer", 20, 40), phrog("Tombstone", 1, 40, count=2)
    fight = Duel(*own, tode("Monster", 50, 40, heading="E"), theirs="flee, guns 0").run(2)
    assert fight[PHROG, 1].at[0] < 24  # where its first move took it, before the Monster was seen to run


def test_9_7_the_ships_of_a_fleet_chase_together():
    # The foremost has 9 squares to make up at 2 a turn, and the other 15.
    own = phrog("Shark", 7, 40, heading="E", fleet="A"), phrog("Shark", 1, 40, heading="E", fleet="A")
    fight = Duel(*own, tode("Cobra", 56, 40, heading="E"), theirs="flee").run(4)
    assert (fight[PHROG, 1].at[0], fight[PHROG, 2].at[0]) == (47, 41)


def test_9_7_fast_ships_do_not_run_down_an_enemy_whom_only_the_slow_ones_could_beat():
    own = phrog("Shark", 20, 40, count=3, heading="E"), phrog("Monster", 18, 40, count=2, heading="E")
    fight = Duel(*own, tode("Monster", 75, 40, count=2, heading="E"), ours="capture", theirs="flee").run(12)
    assert (fight.attacks(on=PHROG), fight.told("outmatched"), fight.told("without the slower")) == ([], 0, 3)


def test_9_7_a_bird_that_runs_is_not_taken_to_have_longer_guns_than_a_moa():
    fight = Duel(phrog("Moa", 1, 40, count=3), tode("Moa", 25, 40, heading="E"), theirs="flee").run(3)
    assert not fight.told("longer guns")


def test_9_7_a_stronger_ship_does_not_back_off_from_one_that_is_as_fast():
    fight = Duel(phrog("Monster", 10, 40), tode("Cobra", 42, 40), ours="guns 3", theirs=STILL)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_points=8, speed_shown=8)})
    # at 36 or less, a run of 8 leaves him within the Monster's 44
    assert fight.run(1).gap <= 36


def test_9_7_a_ship_breaks_off_from_one_that_it_can_neither_sink_nor_hold():
    fight = Duel(phrog("Scout", 1, 40), tode("Paralyzer", 50, 40)).run(10)
    assert fight.battle.ended
    assert not fight.prizes


def test_9_7_a_slow_ship_does_not_back_away_from_a_faster_one_who_runs():
    ships = phrog("Tombstone", 30, 40), tode("Shark", 42, 40, heading="E", count=2)
    fight = Duel(*ships, theirs="flee, guns 0").run(1)
    start = fight[PHROG, 1].at
    assert fight.run(1)[PHROG, 1].at[0] > start[0]


def test_9_7_a_wrestler_does_not_walk_out_to_faster_guns_that_keep_their_range():
    own = phrog("Paralyzer", 20, 40), phrog("Tombstone", 18, 42)
    fight = Duel(*own, tode("Shark", 80, 40, count=3), theirs="keep range 40, guns 0").run(5)
    assert fight[PHROG, 1].at[0] <= 24  # its first move, made before they had shown their speed


def test_9_7_ships_in_range_do_not_close_on_a_runner_who_cannot_get_away():
    ships = phrog("Shark", 10, 40, count=4), tode("Monster", 45, 40, factor=12, speed=1, heading="E")
    fight = Duel(*ships, ours="guns 1", theirs="flee, guns 0")
    seen = Observation(1, factor_lost=12, speed_lost=7, most_points=8, speed_shown=1, advance=-1)
    assert fight.change(TODE, 1, contacts={PHROG: seen}).run(3).gap >= 30


def test_9_7_a_far_stronger_ship_does_not_step_back_from_one_that_could_escape():
    fight = Duel(phrog("Monster", 10, 40), tode("Octan", 49, 40), theirs="flee, guns 0").run(2)
    assert len(fight.attacks(on=TODE)) == 2


def test_9_7_slow_ships_do_not_back_out_of_their_shot_at_faster_ones_who_may_run():
    ships = phrog("Tombstone", 30, 40, count=4), tode("Shark", 63, 40, count=8, heading="W")
    assert Duel(*ships, theirs="flee, guns 0").run(1).attacks(on=TODE)


def test_9_7_ships_do_not_stop_at_their_extreme_range_from_longer_guns():
    ships = phrog("Shark", 20, 40, count=6), tode("Tombstone", 59, 40)
    assert Duel(*ships, theirs="flee, guns 0").run(1).attacks(on=TODE)


def test_9_7_a_ship_among_its_friends_is_not_said_to_be_alone_when_the_enemy_runs():
    own = phrog("Monster", 1, 42), phrog("Shark", 2, 40, count=8)
    fight = Duel(*own, tode("Dreadnought", 40, 48, count=4), theirs="flee").run()
    assert not fight.told("would be alone")


def test_9_7_a_guard_keeps_its_shot_at_a_lame_raider_though_he_is_nearer_to_its_star():
    ships = phrog("Monster", 1, 9), tode("Shark", 38, 13, speed=5, heading="E")
    seen = {"most_points": 10, "speed_lost": 5, "speed_shown": 5, "advance": -5}
    fight = under_way(*ships, theirs="flee", duty=Duty(star=(55, 66)), **seen).run(1)
    assert fight.attacks(on=TODE)


@pytest.mark.parametrize(("advance", "intent"), [(10, Intent.FIGHT), (-10, Intent.LET_GO)])
def test_9_7_ships_that_had_let_an_enemy_go_come_up_when_he_turns_on_their_hulk(advance, intent):
    own = phrog("Battleship", 40, 1, count=3), phrog("Alpha", 40, 30, factor=0, beams=0, speed=0)
    seen = {"most_points": 10, "speed_shown": 10, "drew_off_to": 70, "advance": advance}
    assert under_way(*own, tode("Gorgon", 40, 80), **seen).run(1)[PHROG, 1].intent is intent


@pytest.mark.parametrize(("speed", "intent"), [(5, Intent.FIGHT), (7, Intent.LET_GO)])
def test_9_7_a_lone_captor_with_tasks_gives_a_hulk_12_turns(speed, intent):
    # It has 30 to gain, at 3 a turn or at 1.
    ships = phrog("Cobra", 10, 40), tode("Scout", 50, 40, factor=0, beams=0, speed=speed, heading="E")
    lost = {"factor_lost": 1, "hulk": True, "speed_lost": 10 - speed}
    seen = {"most_points": 10, "speed_shown": speed, "advance": -speed, "drew_off_to": 40}
    fight = under_way(*ships, ours="capture", theirs="flee", duty=Duty(busy=True), **seen, **lost)
    assert fight.run(1)[PHROG, 1].intent is intent


@pytest.mark.parametrize("duty", [Duty(star=(40, 5)), Duty(busy=True)])
def test_9_7_a_ship_does_not_lie_still_before_an_enemy_who_has_only_stepped_aside(duty):
    own = phrog("Cobra", 41, 24), phrog("Monster", 40, 24, count=2)
    seen = {"most_points": 8, "speed_shown": 8, "advance": -3, "drew_off_to": 55}
    fight = under_way(*own, tode("Monster", 36, 65, count=2), duty=duty, **seen)
    assert fight.run(1)[PHROG, 1].intent is not Intent.LET_GO


def test_9_7_a_slower_ship_does_not_let_go_an_enemy_whom_its_consort_is_about_to_fight():
    own = phrog("Monster", 41, 20, speed=5, fleet="A"), phrog("Monster", 39, 28, speed=7, fleet="A")
    seen = {"most_points": 8, "speed_lost": 3, "speed_shown": 5, "advance": -5, "drew_off_to": 52}
    fight = under_way(*own, tode("Monster", 45, 69, speed=5, heading="N"), most_guns=12, **seen)
    assert fight.run(1)[PHROG, 1].intent is Intent.FIGHT
