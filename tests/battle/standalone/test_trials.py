import pytest
from scipy.stats import binomtest

from tests.tactics.skirmish import PHROG, STILL, TODE, squadron
from workbench.battle.standalone.trials import Rate, run_trials
from workbench.errors import Illegal
from workbench.orders.combat import Guidelines
from workbench.space.layout import Game


@pytest.mark.parametrize(("count", "fights"), [(0, 10), (3, 10), (10, 10), (217, 400)])
def test_the_interval_is_wilsons(count, fights):
    assert Rate(count, fights).interval == pytest.approx(
        binomtest(count, fights).proportion_ci(method="wilson")
    )


def test_every_fight_is_counted_once_and_reported():
    told = []
    trials = run_trials(squadron("Shark"), squadron("Jetsam"), 4, progress=lambda *done: told.append(done))
    assert (trials.wins[PHROG].count, trials.wins[TODE].count, trials.draws.count) == (4, 0, 0)
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_10_5_fights_with_a_prize_are_counted():
    trials = run_trials(
        squadron("Shark", Guidelines(capture=True)), squadron("Transport"), 2, game=Game.TABLE
    )
    assert (trials.captures[PHROG].count, trials.captures[TODE].count) == (2, 0)


def test_9_6_fleets_that_never_meet_draw_in_three_turns():
    idle = squadron("Shark", Guidelines(STILL))
    trials = run_trials(idle, idle, 2)
    assert (trials.draws.share, trials.mean_turns) == (1, 3)


@pytest.mark.slow
def test_a_seed_repeats_the_trials():
    fleet = squadron("Osprey Moa")
    assert run_trials(fleet, fleet, 4, seed=7) == run_trials(fleet, fleet, 4, seed=7)


@pytest.mark.parametrize(
    ("names", "fights", "cause"), [("", 1, "Tode has 0"), ("Moa", 10_001, "1 to 10,000")]
)
def test_trials_past_the_limits_are_refused(names, fights, cause):
    with pytest.raises(Illegal, match=cause):
        run_trials(squadron("Moa"), squadron(names), fights)
