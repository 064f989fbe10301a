"""Rule 9.7: how a ship guards, lands, shadows and reads its guidelines."""

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.drill import ROWS
from tests.tactics.duel import STILL, Duel
from workbench.intel.battles import Duty, Intent
from workbench.space.squares import distance


def test_9_7_an_escort_is_not_drawn_from_its_convoy_and_the_convoy_stays_with_it():
    own = phrog("Shark", 10, 40, fleet="A"), phrog("Transport", 5, 40, fleet="A")
    fight = Duel(*own, tode("Hawk", 55, 40), theirs="flee", duty=Duty(pursues=True)).run()
    assert fight[PHROG, 1].at[0] <= 20  # one move, made before the Hawk was seen to run
    assert fight[PHROG, 2].intent is Intent.WAIT


@pytest.mark.parametrize(("enemy", "stays"), [("Horror", True), ("Shark", False)])
def test_9_7_a_fleeing_warship_stays_by_its_slower_convoy_if_it_could_beat_off_the_enemy(enemy, stays):
    own = phrog("Alpha", 40, 40, fleet="A"), phrog("Transport", 42, 40, fleet="A")
    fight = Duel(*own, tode(enemy, 1, 40), ours="flee", theirs=STILL).run(2)
    assert (distance(fight[PHROG, 1].at, fight[PHROG, 2].at) <= 4) is stays


def test_9_7_a_hulk_stays_with_a_fleet_that_fights_on():
    own = phrog("Shark", 30, 40, fleet="A"), phrog("Czar", 1, 40, factor=0, fleet="A")
    fight = Duel(*own, tode("Boa", 70, 40), theirs=STILL).run(2)
    assert fight[PHROG, 2].intent is Intent.WAIT


def test_9_7_escort_merchants_keeps_a_ship_by_its_side_s_merchants():
    ships = phrog("Shark", 20, 40), phrog("Transport", 10, 40, speed=0), tode("Czar", 79, 40)
    fight = Duel(*ships, ours="escort merchants", theirs=STILL)
    assert distance(fight.run(1)[PHROG, 1].at, (10, 40)) <= 4


@pytest.mark.parametrize(("name", "hit_back"), [("Shark", False), ("Tarantula", True)])
def test_9_7_a_shadower_under_fire_draws_off_or_else_fights_back(name, hit_back):
    fight = Duel(
        phrog(name, 10, 40), tode("Boa", 48, 40), theirs="close, guns 2", duty=Duty(shadows=True)
    ).run(4)
    assert bool(fight.attacks(on=TODE)) is hit_back
    assert bool(fight.attacks(on=PHROG)) is hit_back


def test_9_7_a_shadower_that_is_told_to_flee_flees():
    fight = Duel(phrog("Shark", 1, 40), tode("Boa", 80, 40), ours="flee", duty=Duty(shadows=True)).run(1)
    assert fight[PHROG, 1] is None


def invasion(defender_orders, ours=""):
    own = phrog("Super Cargo Ship", 1, 40, gu=4), phrog("Shark", 2, 40, count=2)
    scenery = {"star": True, "planets": ((60, 40),)}
    orders = {"Phrog": f"#1: in battle land 4 GU{ours}", "Tode": f"all: in battle {defender_orders}"}
    return Skirmish(*own, tode("Tango", 61, 40), tode("Spy", 80, 80), orders=orders, **scenery)


def test_9_7_a_carrier_waits_out_of_range_until_the_guard_is_beaten():
    fight = invasion("guard the planet")
    while (guard := fight[TODE, 1]) and guard.ship.guns:
        assert all(attack.target != (PHROG, 1) for attack in fight.play().attacks)
        assert fight[PHROG, 1].at[0] <= 1
    fight.play()
    assert fight.battle.ended or fight[PHROG, 1].intent is Intent.LAND


def test_9_7_a_carrier_that_is_told_to_close_runs_in():
    fight = invasion("guard the planet", ", close")
    fight.play()
    assert distance(fight[PHROG, 1].at, (1, 40)) == 6


@pytest.mark.parametrize(("start", "end"), [(50, 40), (25, 33), (36, 36)])
def test_9_7_keep_range_from_one_range_to_another(start, end):
    ships = phrog("Shark", 10, 40), tode("Czar", 10 + start, 40, speed=0)
    fight = Duel(*ships, ours="keep range 33 to 40, guns 0", theirs=STILL).reset(turn=1)
    gap = fight.run(1).gap
    assert 33 <= gap <= 40
    assert abs(gap - end) <= 3


def test_9_7_break_off_holds_its_fire_and_lets_the_battle_lapse():
    fight = Duel(phrog("Shark", 10, 40), tode("Boa", 45, 40), ours="break off", theirs=STILL).run()
    assert (len(fight.turns), fight.attacks(on=TODE), fight.gap > 50) == (3, [], True)


def test_9_7_break_off_leaves_if_the_enemy_comes_on():
    fight = Duel(phrog("Shark", 10, 40), tode("Spartan", 80, 40), ours="break off", theirs="close").run()
    assert [ship.type for ship in fight.battle.escaped] == ["Shark"]


@pytest.mark.parametrize(("factor", "gap"), [(5, 20), (4, 40)])
def test_9_7_withdraw_at_so_many_factors(factor, gap):
    ships = phrog("Shark", 20, 40, factor=factor), tode("Czar", 50, 40)
    assert Duel(*ships, ours="close, guns 0, withdraw at 4 factors", theirs=STILL).run(1).gap == gap


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ("contact 1 has fired", [False, True, True]),
        ("contact 1 has stopped firing", [False, False, True]),
        ("enemy has stopped firing", [False, False, True]),
        ("contact 1 is a hulk", [False] * 3),
        ("contact 1 is within 39", [False] * 3),
        ("any contact is within 40", [True] * 3),
        ("enemy is larger", [True] * 3),
        ("enemy is smaller or enemy is unarmed", [False] * 3),
        ("damaged", [False] * 3),
    ],
)
def test_9_7_a_guideline_on_a_condition_is_read_at_the_start_of_each_turn(condition, moves):
    orders = {"Phrog": f"all: in battle guns 0\nall: in battle close if {condition}, else hold position"}
    fight = Skirmish(phrog("Shark", 10, 40), tode("Czar", 50, 40), orders=orders)
    made = [fight.play(tode=plot).plots[PHROG, 1].legs for plot in ("#1: fire 1 at contact 1", "", "")]
    assert [bool(legs) for legs in made] == moves


def test_9_7_a_condition_outlasts_the_turn_that_decides_it():
    fight = Duel(phrog("Shark", 10, 40), tode("Czar", 70, 40), ours="flee if enemy has fired")
    guidelines = fight[PHROG, 1].guidelines
    (after,) = (c for c in fight.play().battle.combatants if c.ship.side is PHROG)
    assert after.guidelines == guidelines
    assert guidelines.cases


@pytest.mark.slow
@pytest.mark.parametrize("row", [row for row in ROWS if row.target], ids=lambda row: row.play.__name__)
def test_the_first_bouts_of_the_drill(row):
    assert all(row.play(seed).passed for seed in (0, 1))
