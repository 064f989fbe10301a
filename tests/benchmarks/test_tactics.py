"""How well the default tactics play, over more fights than the tests can afford."""

import pytest

from tests.tactics.skirmish import BASELINES, MIXED_600, PHROG, TODE, squadron
from workbench.battle.standalone.trials import run_trials
from workbench.space.layout import Game


@pytest.mark.parametrize(("game", "fights"), list(zip(Game, (34, 8, 8, 8), strict=True)))
@pytest.mark.parametrize("baseline", BASELINES)
def test_the_default_tactics_against_simple_orders(game, fights, baseline, figure):
    trials = [
        run_trials(squadron(names), squadron(names, BASELINES[baseline]), fights, game=game, seed=100 + place)
        for place, names in enumerate(MIXED_600)
    ]
    won, lost = (sum(trial.wins[side].count for trial in trials) for side in (PHROG, TODE))
    detail = f"{won} won, {lost} lost, {fights * len(trials) - won - lost} drawn"
    name = f"Game {game}: share of decided fights won against `{baseline}, guns 50%, target nearest`"
    figure(name, won / (won + lost), at_least=0.6, detail=detail)
