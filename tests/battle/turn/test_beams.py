import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.rules.house import HouseRules

HOLD = "#1: hold contact 1"


def holders(game):
    return {c.ship.id: c.held.by for c in game.battle.combatants if c.held}


@pytest.mark.parametrize(
    ("target", "held"),
    [(tode("Panther", 20, 40), True), (tode("Panther", 21, 40), False), (tode("Shark", 20, 40), False)],
)
def test_10_5_a_hold_needs_more_beams_and_range_10(target, held):
    game = Skirmish(phrog("Shark", 10, 40), target)
    game.play(HOLD)
    assert bool(holders(game)) == held


def test_10_5_beam_range_bends_round_a_planet():
    game = Skirmish(phrog("Shark", 10, 40), tode("Moa", 20, 40), planets=((15, 40),))
    game.play(HOLD)
    assert (holders(game), game.faults) == ({}, ["10.5"])


def test_10_5_ships_cannot_add_their_beams():
    game = Skirmish(phrog("Shark", 10, 40), phrog("Shark", 10, 41), tode("Czar", 15, 40))
    game.play("#1, #2: hold contact 1")
    assert not holders(game)


@pytest.mark.parametrize(("rule", "held"), [({}, {1, 2, 3}), ({"several_holds": "together"}, {1, 3})])
def test_10_5_one_ship_holds_several_weaker_ones_or_by_house_rule_those_it_outnumbers_together(rule, held):
    game = Skirmish(
        phrog("Shark", 10, 40),
        *(tode(name, 12, 40 + n) for n, name in enumerate(["Tango", "Galleon", "Eagle"])),
        house_rules=HouseRules(**rule),
    )
    game.play("#1: hold contact 1, contact 2, contact 3")
    assert set(holders(game)) == {(TODE, number) for number in held}


def test_10_5_the_stronger_has_a_target_that_two_want():
    game = Skirmish(phrog("Shark", 10, 40), phrog("Czar", 20, 40), tode("Moa", 15, 40))
    game.play(HOLD)
    game.play("#1, #2: hold contact 1")
    assert (holders(game), game[TODE, 1].held.turns) == ({(TODE, 1): (PHROG, 2)}, 1)


def test_10_5_of_equals_the_one_that_has_the_hold_keeps_it():
    for first in (1, 2):
        game = Skirmish(phrog("Shark", 10, 40), phrog("Shark", 20, 40), tode("Moa", 15, 40))
        game.play(f"#{first}: hold contact 1")
        game.play("#1, #2: hold contact 1")
        assert holders(game) == {(TODE, 1): (PHROG, first)}


def test_10_5_a_held_ship_cannot_move_or_hold_but_can_fire():
    game = Skirmish(phrog("Czar", 10, 40), phrog("Moa", 20, 40), tode("Shark", 15, 40))
    game.play(tode="#1: hold contact 2")
    game.play(HOLD, "#1: hold contact 2")
    assert holders(game) == {(TODE, 1): (PHROG, 1)}
    turn = game.play(HOLD, "#1: plot E5; fire 2 at contact 1")
    assert (game[TODE, 1].at, game.faults, len(turn.attacks)) == ((15, 40), ["10.5"], 1)


def test_10_5_the_hold_ends_with_the_superiority():
    game = Skirmish(phrog("Czar", 10, 40), tode("Shark", 15, 40))
    game.play(HOLD)
    game.play(HOLD, "#1: fire 2 at contact 1", dice=[6, 2])
    assert not holders(game)


def test_10_5_the_hold_ends_with_the_range():
    game = Skirmish(phrog("Czar", 10, 40), tode("Shark", 15, 40))
    game.play(HOLD)
    game.play("#1: plot W6; hold contact 1")
    assert not holders(game)


@pytest.mark.parametrize(
    ("to", "spots"),
    [
        ("(35,30)", [(35, 30), (30, 40)]),
        ("(35,29)", [(33, 40), (30, 40)]),
        ("(35,40)", [(33, 40), (30, 40)]),
        ("(40,40)", [None, (30, 40)]),
        ("(35,45)", [None, (30, 40)]),
        ("(30,40)", [None, None]),
    ],
)
def test_10_5_a_swing_within_10_moves_it_or_destroys_it_and_any_ship_it_strikes(to, spots):
    game = Skirmish(
        phrog("Czar", 35, 40),
        tode("Moa", 33, 40),
        tode("Dreadnought", 30, 40),
        star=True,
        planets=((35, 45),),
    )
    game.play(f"#1: hold contact 1; swing contact 1 to {to}")
    assert [game[TODE, number] and game[TODE, number].at for number in (1, 2)] == spots


def test_10_5_the_ship_with_most_beams_acts_first():
    game = Skirmish(
        phrog("Paralyzer", 35, 40), phrog("Moa", 30, 40), tode("Czar", 33, 40), star=True, planets=()
    )
    game.play("#1: swing contact 1 to (39,40)", "#1: swing contact 2 to (39,40)")
    assert [wreck.ship.type for wreck in game.turn.wrecks] == ["Czar"]


def test_10_5_a_ship_held_three_turns_is_captured_with_its_cargo_whatever_it_fires_itself():
    game = Skirmish(
        phrog("Czar", 10, 40), tode("Moa", 15, 40), tode("Transport", 10, 45, gu=3), tode("Moa", 70, 70)
    )
    game.play("#1: hold contact 2")
    game.play("#1: hold contact 1, contact 2")
    assert game.play("#1: hold contact 1, contact 2").prizes[0].was == (TODE, 2)
    assert game[PHROG, 2].ship.gu == 3
    assert game.play(HOLD, "#1: fire 1 at contact 1").prizes[0].now == (PHROG, 3)


def test_10_5_an_outside_shot_starts_the_count_again():
    game = Skirmish(phrog("Czar", 10, 40), tode("Moa", 15, 40), tode("Shark", 40, 40))
    game.play(HOLD)
    game.play(HOLD, "#2: fire 1 at contact 1")
    assert [bool(game.play("#1: plot E1; hold contact 1").prizes) for _ in range(3)] == [False, False, True]


def test_10_5_a_captor_draws_a_dead_prize_alongside_and_tows_it():
    ships = phrog("Shark", 10, 40), tode("Czar", 18, 40, factor=0, speed=0)
    game = Skirmish(*ships, orders={"Phrog": "all: in battle hold position, capture, guns 0"})
    for _ in range(3):
        game.play(HOLD)
    assert (game[PHROG, 1].ship.towing, game[PHROG, 2].at) == (2, (11, 40))


@pytest.mark.parametrize(("speed", "steps"), [(10, 5), (7, 3), (1, 1)])
def test_10_5_a_tug_goes_at_half_speed_with_its_tow_a_step_behind(speed, steps):
    game = Skirmish(phrog("Shark", 10, 40, speed=speed), phrog("Czar", 9, 41, speed=0), tode("Moa", 70, 70))
    game.play("#1: tow #2; plot E10")
    assert (game[PHROG, 1].at, game[PHROG, 2].at) == ((10 + steps, 40), (9 + steps, 40))


@pytest.mark.parametrize(
    ("tug", "tow", "tows"),
    [
        (phrog("Tango", 10, 40), phrog("Czar", 9, 40, speed=0, factor=0), True),
        (phrog("Galleon", 10, 40), phrog("Czar", 9, 40, speed=0, factor=0), False),
        (phrog("Pope", 10, 40), phrog("Transport", 9, 40, speed=0), False),
        (phrog("Shark", 10, 40), phrog("Moa", 9, 40, speed=1), False),
        (phrog("Shark", 10, 40), phrog("Moa", 8, 40, speed=0), False),
    ],
)
def test_10_5_a_tow_needs_half_the_built_beams_a_dead_ship_and_a_place_beside_it(tug, tow, tows):
    game = Skirmish(tug, tow, tode("Moa", 70, 70))
    game.play("#1: plot none; tow #2")
    assert (game[PHROG, 1].ship.towing, game.faults) == ((2, []) if tows else (None, ["10.5"]))


def test_10_5_the_tow_parts_when_the_tug_loses_the_beams():
    game = Skirmish(phrog("Tango", 10, 40), phrog("Czar", 9, 40, speed=0), tode("Czar", 30, 40))
    game.play("#1: plot none; tow #2", "#1: fire 1 at contact 1", dice=[6, 2])
    assert game[PHROG, 1].ship.towing is None


def test_10_5_a_tug_backs_up_to_keep_its_tow_clear():
    game = Skirmish(phrog("Shark", 10, 40), phrog("Czar", 9, 40, speed=0), tode("Moa", 14, 40))
    game.play("#1: tow #2; plot E5")
    assert (game[PHROG, 1].at, game[PHROG, 2].at) == ((13, 40), (12, 40))


@pytest.mark.parametrize(("game", "reach", "over"), [("II", 1, 1), ("III", 1, 1), ("IV", 2, 0.1)])
def test_14_holds_and_swings_keep_to_the_boards_tractor_range(game, reach, over):
    ships = phrog("Czar", 9, 9), tode("Moa", 9, 9 + reach), tode("Moa", 9 + reach + over, 9)
    skirmish = Skirmish(*ships, game=game, planets=((9, 9 - reach),))
    skirmish.play(f"#1: hold contact 1, contact 2; swing contact 1 to (9,{9 + reach + over})")
    assert (set(holders(skirmish)), skirmish.faults) == ({(TODE, 1)}, ["10.5", "10.5"])
    skirmish.play(f"#1: swing contact 1 to (9,{9 - reach})")
    assert skirmish[TODE, 1] is None


@pytest.mark.parametrize(
    ("game", "behind", "plot", "ends"),
    [("II", 8, "N9", [(9, 14), (9, 13)]), ("IV", 8.5, '0° 4"', [(900, 1150), (900, 1100)])],
)
def test_14_towing(game, behind, plot, ends):
    skirmish = Skirmish(
        phrog("Shark", 9, 9), phrog("Czar", 9, behind, speed=0), tode("Moa", 30, 40), game=game, planets=()
    )
    skirmish.play(f"#1: tow #2; plot {plot}")
    assert [skirmish[PHROG, number].at for number in (1, 2)] == ends


@pytest.mark.parametrize("prey", [tode("Czar", 15, 40, factor=1), tode("Moa", 15, 40)])
def test_10_5_a_hold_once_plotted_is_kept_though_the_ship_looks_too_strong(prey):
    game = Skirmish(phrog("Eagle", 10, 40), prey, orders={"Phrog": "all: in battle hold position, guns 0"})
    game.play(HOLD)
    game.play()
    assert game.play().prizes
