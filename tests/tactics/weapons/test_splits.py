"""Rule 9.1: how a ship shares its factor between guns and defence."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, phrog, tode
from tests.tactics.duel import FIRING, STILL, Duel, under_way
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent


@pytest.mark.parametrize(("ours", "most"), [("hold position", 12), ("flee", 8)])
def test_9_1_a_ship_under_overwhelming_fire_still_keeps_some_defence(ours, most):
    # three quarters, or half, of 15, rounded up
    ships = phrog("Monster", 10, 40, factor=15, speed=1), tode("Tombstone", 30, 40, count=4)
    assert 5 <= Duel(*ships, ours=ours, theirs=STILL).run(1).turns[0].plots[PHROG, 1].guns <= most


def test_9_1_a_fleeing_ship_that_cannot_escape_fires_what_could_hit():
    ships = phrog("Shark", 40, 40, factor=4, speed=4), tode("Battleship", 10, 40)
    fight = Duel(*ships, ours="flee", theirs="close, guns 3").run(2)
    assert fight.turns[1].plots[PHROG, 1].guns == 2


def test_9_1_a_ship_just_outside_a_still_enemy_s_range_keeps_its_quarter_for_defence():
    theirs = tode("Tombstone", 57, 40), tode("Ketch", 40, 40, count=3)
    fight = Duel(phrog("Monster", 10, 40), *theirs, ours="hold position").reset(turn=1)
    assert fight.run(1).turns[0].plots[PHROG, 1].guns <= 18


def test_9_1_a_fleeing_ship_mans_no_guns_for_an_unlikely_shot():
    # It ends at 46 from the nearer, who must come 2 to fire and 6 to be fired on.
    theirs = tode("Tombstone", 47, 38, heading="E"), tode("Tombstone", 48, 42, heading="E")
    fight = Duel(phrog("Shark", 13, 41, heading="W"), *theirs, ours="flee", theirs=STILL).reset(turn=5)
    seen = Observation(1, most_points=4, most_guns=18, speed_shown=4, advance=-4, fired_in=5)
    fight.change(TODE, 1, contacts={PHROG: replace(seen, factor_lost=6, speed_lost=2, speed_shown=2)})
    fight.change(TODE, 2, contacts={PHROG: replace(seen, number=2)})
    assert fight.run(1).turns[0].plots[PHROG, 1].guns == 0


def test_9_1_a_fleeing_ship_stops_manning_guns_that_have_proved_too_few():
    ships = phrog("Queen", 30, 40, factor=6, speed=4), tode("Monster", 50, 40)
    fight = Duel(*ships, ours="flee", theirs="hold position, guns 1").run(4)
    assert fight.turns[-1].plots[PHROG, 1].guns == 0


def test_9_1_two_moas_each_keep_a_point_of_defence():
    plots = Duel(phrog("Moa", 30, 40), tode("Moa", 36, 40)).run(1).turns[0].plots
    assert [plot.guns for plot in plots.values()] == [1, 1]


def test_9_1_two_moas_that_charge_into_range_have_their_guns_manned():
    fight = Duel(phrog("Moa", 11, 41), tode("Moa", 80, 41)).run(3)
    assert fight.gap <= 16 and fight.attacks(on=TODE) and fight.attacks(on=PHROG)


def test_9_1_a_ship_that_may_outrun_far_stronger_guns_keeps_its_factor_for_defence():
    fight = Duel(phrog("Boa", 46, 40, heading="W"), tode("Tombstone", 76, 40, count=2), theirs=STILL)
    assert fight.run(1).turns[0].plots[PHROG, 1].guns == 0


def test_9_1_a_ship_under_more_guns_than_its_factor_keeps_a_third():
    ships = phrog("Monster", 10, 40, factor=15, speed=1), tode("Tombstone", 30, 40, count=4)
    assert Duel(*ships, ours="hold position", theirs=STILL).run(1).turns[0].plots[PHROG, 1].guns <= 10


def test_9_1_a_ship_that_chases_a_hulk_keeps_half_against_guns_that_might_turn_on_it():
    theirs = tode("Scout", 40, 40, factor=0, heading="E"), tode("Gorgon", 67, 40, heading="E")
    fight = Duel(phrog("Shark", 10, 40, count=4), *theirs, ours="capture", theirs="flee").reset(turn=5)
    seen = Observation(2, most_points=10, speed_shown=10, advance=-10, most_guns=6)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)}).change(TODE, 2, contacts={PHROG: seen})
    assert fight.run(1).turns[0].plots[PHROG, 1].guns <= 4


def test_10_2_guns_too_few_for_one_defence_go_to_another():
    ships = phrog("Gorgon", 20, 40), tode("Monster", 50, 40), tode("Shark", 50, 45)
    fight = Duel(*ships, ours="hold position, guns 2", theirs=STILL).reset(turn=3)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_guns=18, defence_shown=11)})
    assert [attack.target for attack in fight.run(1).attacks(on=TODE)] == [(TODE, 2)]


def test_9_1_short_guns_keep_their_defence_when_only_a_full_charge_would_bring_a_shot():
    own = phrog("Ketch", 50, 51, count=4), phrog("Tombstone", 51, 48)
    seen = {"most_points": 8, "speed_shown": 8, "advance": 6, **FIRING}
    fight = under_way(*own, tode("Queen", 69, 68, count=3, heading="W"), **seen).run(1)
    assert (fight[PHROG, 1].intent, fight.turn.plots[PHROG, 1].guns) == (Intent.FIGHT, 0)


def test_9_1_a_ship_that_lets_go_mans_guns_for_a_shot_from_just_outside_his_range():
    ships = phrog("Monster", 56, 9), tode("Battleship", 60, 50, factor=10, speed=2, heading="N")
    seen = {"most_points": 8, "speed_lost": 6, "factor_lost": 2, "speed_shown": 2, "advance": -2}
    fight = under_way(*ships, ours="don't chase", theirs="flee", duty=Duty(star=(20, 15)), **seen)
    assert fight.run(1).attacks(on=TODE)
