import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.battle.standalone.schema import VictoryKeys
from workbench.battle.standalone.victory import BattleOutcome
from workbench.battle.state import Observation
from workbench.battle.turn.ending import lapsed_sides


def length(game, phrog="", tode="", dice=()):
    while not game.battle.ended:
        game.play(phrog, tode, dice=dice)
    return game.battle.turn


def test_9_6_a_battle_ends_when_no_enemy_is_in_sight():
    game = Skirmish(phrog("Shark", 70, 40), tode("Czar", 60, 40)).change(TODE, 1, at=(155, 40))
    assert length(game, tode="#1: plot E10") == 1
    assert game.fight.outcome == BattleOutcome(None, "no enemy is in sight")


def test_9_6_a_battle_ends_after_three_quiet_turns():
    assert length(Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40))) == 3


def test_9_6_an_attack_that_cannot_hit_leaves_a_turn_quiet():
    assert (
        length(Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40)), "#1: guns 1; fire at contact 1") == 3
    )


@pytest.mark.slow
def test_9_6_attacks_that_could_hit_keep_it_going_for_64_turns():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40))
    assert length(game, "#1: guns 2; fire at contact 1", dice=[1]) == 64


def test_9_6_it_goes_on_while_the_range_falls_even_from_above_an_earlier_low():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40))
    for plot in ("E2", "N8", *["E1"] * 5):  # the range is 18, 26, 25 ... 21
        game.play(f"#1: plot {plot}")
    assert length(game) == 8


def test_9_6_going_to_and_fro_is_not_gaining():
    game = Skirmish(phrog("Scout", 10, 40), tode("Czar", 70, 40))
    for plot in ("E5", "N1 W4", "S1 E4"):
        game.play(f"#1: plot {plot}")
    game.play("#1: plot N4")
    assert (game.battle.turn, lapsed_sides(game.battle)) == (4, [PHROG, TODE])


def test_9_6_a_ship_may_gain_on_its_quarry_while_others_lie_nearer_each_other():
    ships = phrog("Czar", 10, 10), tode("Moa", 10, 15), phrog("Shark", 20, 70), tode("Boa", 70, 70)
    game = Skirmish(*ships)
    for _ in range(6):
        game.play("#2: plot E10", "#2: plot E7")
    assert (game.battle.ended, game.battle.lull.turns) == (None, 0)


def test_9_6_a_merchant_has_no_quarry_to_gain_on():
    game = Skirmish(phrog("Transport", 10, 40), tode("Czar", 70, 40))
    assert length(game, "#1: plot E2") == 3


def test_9_6_the_64th_turn_does_not_end_a_chase_that_is_gaining():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40)).reset(turn=62)
    for _ in range(4):
        game.play("#1: plot E1")
    assert length(game, "#1: guns 2; fire at contact 1", dice=[1]) == 67
    assert lapsed_sides(game.battle) == [TODE]


def test_9_6_a_new_hold_counts_and_so_lasts_to_the_capture():
    game = Skirmish(phrog("Shark", 10, 40), tode("Moa", 15, 40))
    game.play()
    game.play()
    assert (length(game, "#1: hold contact 1"), game.fight.winner) == (5, PHROG)


def test_9_6_a_carrier_nearing_the_value_planet_counts():
    game = Skirmish(phrog("Transport", 20, 20, gu=1), tode("Czar", 1, 20), star=True, planets=((30, 20),))
    assert length(game, "#1: plot E2") == 5 + 3


def test_9_6_the_low_is_reckoned_afresh_when_a_ship_is_lost():
    game = Skirmish(phrog("Shark", 10, 40), tode("Spy", 9, 40), tode("Czar", 80, 40))
    game.play("#1: guns 2; fire at contact 1")
    for _ in range(4):
        game.play("#1: plot E5")
    assert not game.battle.ended


def on_hexes(*ships, **victory):
    return Skirmish(*ships, game="II", planets=((10, 10),), south="Phrog", victory=VictoryKeys(**victory))


def merchants(make, row):
    return [make("Rust Bucket", column, row) for column in (3, 5, 7, 9, 11)]


def test_14_destroying_or_capturing_every_enemy_ship_wins():
    game = on_hexes(phrog("Shark", 5, 5), tode("Spy", 5, 9), tode("Moa", 5, 6))
    game.play("#1: guns 2; fire at contact 1; hold contact 2")
    assert length(game, "#1: hold contact 2") == 3
    assert game.fight.outcome == BattleOutcome(PHROG, "every enemy ship is destroyed or captured")


def test_14_it_is_a_draw_when_no_ship_is_left():
    game = on_hexes(phrog("Shark", 5, 5), tode("Shark", 5, 6))
    game.play(*["#1: guns 9; fire at contact 1"] * 2, dice=[6, 6])
    assert game.fight.outcome == BattleOutcome(None, "no ship is left on the board")


def test_14_the_third_of_five_merchants_off_the_far_end_wins():
    game = on_hexes(*merchants(phrog, 44), tode("Moa", 30, 30), goal="merchants")
    game.play("#1, #2: plot N2\n#3: plot N1")
    assert (len(game.battle.escaped), game.fight.outcome) == (2, None)
    game.play("#3: leave N")
    assert game.fight.outcome == BattleOutcome(PHROG, "3 merchants got off the far end")


def test_14_a_merchant_cannot_run_off_its_own_end():
    game = on_hexes(*merchants(phrog, 1), tode("Moa", 30, 30), goal="merchants")
    game.play("#1: plot S1")
    assert (game.battle.escaped, game.faults) == ((), ["14"])


def test_14_both_getting_their_merchants_off_together_is_a_draw():
    game = on_hexes(*merchants(phrog, 45), *merchants(tode, 1), goal="merchants")
    game.play("#1-3: plot N1", "#1-4: plot S1")
    assert game.fight.outcome == BattleOutcome(
        None, "for both sides in the same turn, 3 merchants got off the far end"
    )


def test_14_a_raider_wins_once_too_few_of_the_convoy_can_move():
    game = on_hexes(*merchants(phrog, 30), tode("Czar", 7, 31), goal="convoy")
    game.play(tode="#1: guns 3; fire 2 at contact 2, 1 at contact 3")
    assert game.fight.outcome is None
    game.play(tode="#1: guns 1; fire at contact 4")
    assert game.fight.winner is TODE


def test_14_a_merchant_that_lands_on_the_value_planet_takes_the_star():
    game = on_hexes(phrog("Rust Bucket", 10, 6), tode("Moa", 30, 30), goal="star")
    game.play("#1: plot N3; land on the planet")
    assert game.fight.outcome == BattleOutcome(PHROG, "a merchant has landed on the value planet")


def test_14_the_defender_wins_when_the_turns_run_out():
    game = on_hexes(phrog("Rust Bucket", 10, 1), tode("Moa", 30, 30), goal="star", turns=2)
    assert (length(game, "#1: plot none"), game.fight.winner) == (2, TODE)


def test_9_6_a_battle_that_begins_again_counts_no_enemy_as_newly_come_in_a_later_turn():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40))
    game.change(TODE, 1, contacts={PHROG: Observation(1, seen_since=2, fired_in=2)}).play()
    assert game[TODE, 1].contacts[PHROG] == Observation(1)
