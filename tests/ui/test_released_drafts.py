"""The pages open as the release left them. Its own pages wrote the fixture, in a folder with no campaign."""

import shutil
from pathlib import Path

import pytest

from workbench.rules.sides import PLAYERS, Side
from workbench.ui.desk.panel import GamesPanel
from workbench.ui.galaxy.panel import GalaxyEditor
from workbench.ui.odds.panel import OddsPanel
from workbench.ui.planets.panel import PlanetsPanel

PHROG, TODE = PLAYERS
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def left_by_the_release(folder):
    fixture = Path(__file__).parents[1] / "fixtures" / "pages-263c7dc"
    shutil.copytree(fixture, folder.private, dirs_exist_ok=True)


def test_the_shipyard_has_both_fleets_and_the_desk_its_half_plotted_turn(folder):
    panel = GamesPanel(folder)
    setup, state = panel.session.setup, panel.session.state
    assert panel.curtain.is_down and panel.session.in_yard
    assert (setup.keys.game, setup.keys.budget, setup.people, setup.side) == ("III", 600, PLAYERS, TODE)
    assert [(ship.side, ship.type, ship.at) for ship in setup.keys.ships] == [
        ("Phrog", "Shark", (10, 2)),
        ("Phrog", "Moa", (35, 3)),
        ("Tode", "Czar", (35, 43)),
    ]
    assert setup.guidelines(PHROG) == "close, capture"
    assert len(setup.scenario().battle.combatants) == 3
    assert (state.viewer, dict(state.draft.ruling.plots)[PHROG, 1].guns) == (TODE, 2)


def test_14_a_fleet_bought_in_secret_then_is_still_secret(folder):
    panel = GamesPanel(folder)
    panel.curtain.lift.click()
    panel.yard.terms.people.value = (Side.PHROG,)
    assert panel.curtain.is_down


def test_the_galaxy_the_cards_and_the_odds_are_as_they_were(folder):
    editor = GalaxyEditor(folder)
    assert (set(editor.galaxy.numbers), editor.tool.name) == ({(20, 20), (60, 60)}, "Move")
    editor.undo()
    assert set(editor.galaxy.numbers) == {(20, 20)}
    assert PlanetsPanel(folder).typed.value == "2 K 5 10"
    odds = OddsPanel(folder)
    assert (odds.page.value, odds.guns.value, odds.fleets.ships[TODE].value) == ("Two fleets", 9, "3 Moa")
