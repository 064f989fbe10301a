import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode

LAY = "#1: plot N10; lay offal"


def screened(enemy, *more):
    """Offal from (20,35) to (20,44)."""
    game = Skirmish(phrog("Pope", 20, 35), enemy, *more)
    game.play(LAY)
    return game


def offal(game):
    return game.fight.view(TODE).offal


def test_10_6_offal_is_left_in_each_square_moved_out_of_when_ordered():
    game = screened(tode("Czar", 60, 40))
    game.play("#1: plot N5")
    assert offal(game) == tuple((20, y) for y in range(35, 45))


def test_10_6_only_a_defecation_ship_lays_it():
    game = Skirmish(phrog("Shark", 20, 35), tode("Czar", 60, 40))
    game.play(LAY)
    assert (offal(game), game.faults) == ((), ["10.6"])


def test_10_6_offal_blocks_fire_and_beams_until_six_more_turns_are_over():
    game = Skirmish(phrog("Pope", 20, 35), phrog("Moa", 18, 40), tode("Czar", 22, 40))
    seen = []
    for turn in range(1, 9):
        game.play(LAY if turn == 1 else "", "#1: fire 1 at contact 2; hold contact 2", dice=[1])
        seen.append((game.turn.attacks[0].salvos[0].range, bool(game[PHROG, 2].held)))
    assert seen == [(4 + 2 * 5, False)] * 7 + [(4, True)]


def test_10_6_entering_offal_must_be_a_ships_only_step():
    game = screened(tode("Czar", 23, 40))
    spots = [game.play(tode="#1: plot W5") and game[TODE, 1].at for _ in range(3)]
    assert spots == [(21, 40), (20, 40), (15, 40)]


@pytest.mark.parametrize(("design", "cleared"), [("Garbage Gulper", True), ("Czar", False)])
def test_10_6_a_gulper_clears_the_square_it_enters(design, cleared):
    game = screened(tode(design, 21, 40))
    game.play(tode="#1: plot W1")
    assert (len(offal(game)), (20, 40) not in offal(game)) == (10 - cleared, cleared)


@pytest.mark.parametrize(("game", "plot"), [("II", "N10"), ("IV", '0° 5"')])
def test_14_offal_blocks_fire(game, plot):
    skirmish = Skirmish(phrog("Pope", 9, 5), phrog("Moa", 8, 8), tode("Czar", 10, 8), game=game, planets=())
    skirmish.play(f"#1: plot {plot}; lay offal", "#1: fire 5 at contact 2")
    assert (skirmish.turn.attacks, skirmish.faults) == ((), ["10.1"])
