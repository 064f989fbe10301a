"""Targets and beams."""

import pytest

from tests.tactics.skirmish import HOUSE, PHROG, STILL, TODE, Skirmish, dummy, guns_on, ship
from workbench.orders.combat import BeamUse, GunShare, Plot, Priority, Volley
from workbench.rules.house import HouseRules
from workbench.space.layout import Game

ALL = GunShare(100, percent=True)
TOGETHER = HouseRules(several_holds="together")


def battery(name, at, **options):
    return ship(name, at, manoeuvre=STILL, guns=ALL, **options)


def test_10_2_fire_is_concentrated_on_one_of_equal_targets():
    own = [battery("Jordan", (10, y)) for y in (39, 40, 41)]
    turn = Skirmish(own, [dummy("Czar", (35, y)) for y in (38, 40, 42)]).try_turn()
    assert list(guns_on(turn).values()) == [18]


def test_10_4_a_merchant_gets_the_two_guns_that_destroy_it_and_no_more():
    enemies = [dummy("Czar", (40, 40)), *(dummy("Transport", (40, y)) for y in (42, 44))]
    assert guns_on(Skirmish([battery("Dreadnought", (10, 40))], enemies).try_turn()) == {1: 8, 2: 2, 3: 2}


def test_10_2_no_ship_gets_more_than_ten_to_one():
    own = [battery("Dreadnought", (10, y)) for y in (39, 40, 41)]
    fired = guns_on(Skirmish(own, [dummy("Scout", (40, y)) for y in range(38, 43)]).try_turn())
    assert len(fired) == 5
    assert max(fired.values()) <= 10


@pytest.mark.parametrize(
    ("target", "number"),
    [(Priority.NEAREST, 1), (Priority.WEAKEST, 2), (Priority.LARGEST, 3), (3, 3), (2, 2)],
)
def test_9_7_target_guidelines(target, number):
    enemies = [dummy("Alpha", (25, 40)), dummy("Galleon", (30, 40)), dummy("Czar", (35, 40))]
    assert guns_on(Skirmish([battery("Shark", (10, 40), target=target)], enemies).try_turn()) == {number: 9}


def test_9_7_target_merchants_comes_before_a_better_shot():
    enemies = [dummy("Spy", (25, 40)), dummy("Transport", (26, 40))]
    shooter = battery("Scout", (10, 40), target=Priority.MERCHANTS)
    assert guns_on(Skirmish([shooter], enemies).try_turn()) == {2: 1}


def test_9_7_a_named_target_out_of_range_leaves_the_guns_free():
    enemies = [dummy("Alpha", (25, 40)), dummy("Czar", (75, 40))]
    assert guns_on(Skirmish([battery("Shark", (10, 40), target=2)], enemies).try_turn()) == {1: 9}


def test_10_1_no_gun_is_spent_on_a_target_behind_offal():
    screen = [(20, y) for y in range(20, 61)]
    enemies = [dummy("Galleon", (25, 40)), dummy("Czar", (10, 70))]
    assert guns_on(Skirmish([battery("Shark", (10, 40))], enemies, offal=screen).try_turn()) == {2: 9}


def test_9_7_of_equal_targets_the_one_that_threatens_a_merchant_is_fired_on():
    own = [battery("Shark", (40, 40)), dummy("Transport", (75, 40))]
    enemies = [dummy("Galleon", (20, 40)), dummy("Galleon", (60, 40))]
    assert guns_on(Skirmish(own, enemies).try_turn())[2] >= 8


def test_10_2_guns_join_an_attack_that_a_player_plotted():
    own = [battery("Shark", (10, y)) for y in (39, 41)]
    fight = Skirmish(own, [dummy("Czar", (40, y)) for y in (38, 42)])
    assert guns_on(fight.try_turn({1: Plot(guns=9, fire=(Volley(2),))})) == {2: 18}


def test_10_2_without_combined_fire_each_ship_still_makes_one_whole_attack():
    own = [battery("Shark", (10, y)) for y in (39, 41)]
    fight = Skirmish(own, [dummy("Czar", (40, y)) for y in (38, 42)], house=HouseRules(combine_fire=False))
    assert [attack.guns for attack in fight.try_turn().attacks] == [9, 9]


def test_10_4_capture_stops_a_merchant_with_one_gun_and_then_holds_fire():
    fight = Skirmish([ship("Shark", (10, 40), capture=True)], [ship("Transport", (40, 40))]).play()
    assert [attack.guns for attack in fight.attacks(on=TODE)] == [1]
    assert fight.find(PHROG, 2).ship.type == "Transport"


def test_10_3_capture_keeps_below_the_rows_that_destroy():
    own = [battery("Dreadnought", (10, y), capture=True) for y in (39, 40, 41)]
    assert guns_on(Skirmish(own, [dummy("Galleon", (40, 40))]).try_turn())[1] < 7 * 2


def test_10_5_friends_do_not_destroy_what_a_wrestler_holds():
    own = [ship("Paralyzer", (35, 40)), ship("Dreadnought", (40, 95))]
    fight = Skirmish(own, [dummy("Transport", (40, 40))]).play()
    assert fight.find(PHROG, 3).ship.type == "Transport"


def test_10_5_one_gun_at_a_holder_saves_the_ship_that_it_holds():
    own = [dummy("Moa", (35, 40)), battery("Shark", (10, 40))]
    enemies = [ship("Paralyzer", (40, 40), manoeuvre=STILL), *(dummy("Czar", (10, y)) for y in (70, 71))]
    fight = Skirmish(own, enemies).play(4)
    assert all(1 in guns_on(turn) for turn in fight.turns[1:])
    assert not any(turn.prizes for turn in fight.turns)


@pytest.mark.parametrize(
    ("beams", "house", "held"),
    [
        (None, TOGETHER, {1, 2}),
        (BeamUse.HOLD, TOGETHER, {1, 2}),
        (None, HOUSE, {1, 2, 3}),
        (BeamUse.OFF, HOUSE, set()),
    ],
)
def test_10_5_beams_hold_as_many_as_they_outnumber(beams, house, held):
    enemies = [dummy("Czar", (15, 40)), dummy("Tango", (16, 40)), dummy("Galleon", (17, 40))]
    turn = Skirmish([dummy("Paralyzer", (10, 40), beams=beams)], enemies, house=house).try_turn()
    assert {c.ship.number for c in turn.battle.combatants if c.held} == held


@pytest.mark.parametrize(
    ("game", "own", "enemy", "planet"),
    [
        (Game.SQUARES, (10, 40), (15, 40), (10, 48)),
        (Game.HEXES, (10, 10), (10, 11), (10, 9)),
        (Game.TABLE, (1000, 1000), (1150, 1000), (1000, 780)),
    ],
)
def test_10_5_beams_swing_a_ship_into_a_planet(game, own, enemy, planet):
    wrestler = dummy("Paralyzer", own, beams=BeamUse.SWING)
    turn = Skirmish([wrestler], [dummy("Czar", enemy)], game=game, planets=[planet]).try_turn()
    assert [wreck.ship.id for wreck in turn.wrecks] == [(TODE, 1)]


def test_10_5_beams_swing_one_enemy_into_another_before_a_planet():
    enemies = [dummy("Czar", (15, 40)), dummy("Shark", (10, 35))]
    turn = Skirmish(
        [dummy("Paralyzer", (10, 40), beams=BeamUse.SWING)], enemies, planets=[(9, 40)]
    ).try_turn()
    assert len(turn.wrecks) == 2


@pytest.mark.parametrize(
    ("own", "enemy", "state", "held"),
    [
        ("Eagle", "Moa", None, True),
        ("Eagle", "Hawk", None, False),
        ("Paralyzer", "Grabber", None, True),
        ("Shark", "Czar", {"factor": 8, "beams": 8}, True),
        ("Shark", "Czar", None, False),
    ],
)
def test_10_5_a_hold_is_tried_on_a_ship_that_only_looks_too_strong(own, enemy, state, held):
    turn = Skirmish([dummy(own, (10, 40))], [dummy(enemy, (15, 40), state=state)]).try_turn()
    assert any(c.held for c in turn.battle.combatants if c.ship.side is TODE) is held
    assert not turn.faults
    assert not any("fails to hold" in entry.text for entry in turn.records[None].log)


def test_10_5_a_doubtful_hold_never_takes_the_place_of_a_sure_one():
    enemies = [dummy("Moa", (12, 40)), dummy("Scout", (18, 40))]
    turn = Skirmish([dummy("Eagle", (10, 40))], enemies, house=TOGETHER).try_turn()
    assert [c.ship.type for c in turn.battle.combatants if c.held] == ["Scout"]


@pytest.mark.parametrize("target", [Priority.WEAKEST, Priority.LARGEST])
def test_10_2_ships_with_one_target_guideline_choose_the_same_of_two_equals(target):
    own = [ship("Shark", (10, y), manoeuvre=STILL, guns=GunShare(5), target=target) for y in (30, 50)]
    fight = Skirmish(own, [dummy("Czar", (25, 31)), dummy("Czar", (26, 50))])
    assert guns_on(fight.try_turn()) == {1: 10}


def test_10_2_guns_go_to_a_ship_that_can_fire_back_before_a_wrestler_who_is_far_off():
    enemies = [dummy("Tombstone", (50, 40), state={"factor": 13}), dummy("Paralyzer", (48, 42))]
    fight = Skirmish([battery("Monster", (10, 40)), battery("Monster", (11, 41))], enemies).play(1)
    assert {attack.target[1] for attack in fight.turns[0].attacks} == {1}
