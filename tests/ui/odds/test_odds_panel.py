import re
from contextlib import contextmanager
from fractions import Fraction

import pytest

from workbench.rules.sides import Side
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.stopping import Stopped
from workbench.ui.odds.fleets import read_designs
from workbench.ui.odds.panel import OddsPanel
from workbench.ui.odds.tables import fraction, percent


def rows(table):
    lines = re.findall("<tr>(.*?)</tr>", table.value)[1:]
    return [[re.sub("<.*?>", "", cell) for cell in re.findall("<td>(.*?)</td>", line)] for line in lines]


def test_10_2_six_guns_to_four_shows_the_row_of_three_to_two_as_fractions(folder):
    panel = OddsPanel(folder)
    assert "row 3:2" in panel.summary.value
    assert [(row[0], row[-1]) for row in rows(panel.results[0])] == list(
        zip("01234", ("1/6", "1/6", "1/6", "1/6", "1/3"), strict=True)
    )


def test_10_4_a_merchant_needs_no_roll(folder):
    panel = OddsPanel(folder)
    panel.target.type.value, panel.guns.value = "Transport", 1
    assert "stopped dead (rule 10.4)" in panel.summary.value


@pytest.mark.slow
def test_against_a_ship_that_does_not_fire_the_best_split_is_all_guns(folder):
    panel = OddsPanel(folder)
    panel.page.value = "Best split"
    table = rows(panel.results[0])
    assert (len(table), table[0][:2]) == (11, ["0 / 10", "9 / 0"])


def test_a_small_chance_is_never_shown_as_none():
    chances = (Fraction(0), Fraction(1, 10**6), 1 - Fraction(1, 10**6))
    assert [percent(chance) for chance in chances] == ["0.0%", "<0.1%", ">99.9%"]


def test_fleets_are_written_as_in_an_order():
    assert [design.name for design in read_designs("a Shark and two moas")] == ["Shark", "Moa", "Moa"]


def test_a_misspelt_fleet_is_refused_in_the_panel(folder):
    panel = OddsPanel(folder)
    panel.fleets.ships[Side.TODE].value = "2 Shrak"
    panel.guard(panel.fleets.fight)()
    assert "Did you mean Shark?" in panel.message


@pytest.mark.slow
def test_the_panel_comes_back_as_it_was_left(folder):
    panel = OddsPanel(folder)
    panel.target.type.value = "King Kong"
    panel.target.factor.value, panel.guns.value = 20, 11
    panel.fleets.game.index = 3
    again = OddsPanel(WorkFolder(folder.path))
    assert (again.target.ship.factor, again.guns.value, again.fleets.game.index) == (20, 11, 3)


def test_a_fraction_is_exact_only_while_it_is_short():
    chances = (Fraction(5, 216), Fraction(10**8, 6**13), Fraction(7 * 10**9 + 1, 10**10), Fraction(1, 6**20))
    told = ["5/216", "about 1 in 131", "about 70 in 100", "under 1 in a million"]
    assert [fraction(chance) for chance in chances] == told


def test_14_a_fortress_does_not_fight_in_game_ii(folder):
    fleets = (panel := OddsPanel(folder)).fleets
    fleets.ships[Side.TODE].value, fleets.game.label = "King Kong", "II: hexes"
    fleets.start.click()
    assert "Game II has no Fortresses (rule 14)" in panel.message


@pytest.mark.slow
def test_a_stopped_trial_keeps_its_fights_and_figures_show_only_under_their_own_fleets(folder, monkeypatch):
    @contextmanager
    def stopped_after_two(text):
        def progress(done, total):
            if done == 2:
                raise Stopped

        yield progress

    fleets = (panel := OddsPanel(folder)).fleets
    monkeypatch.setattr(panel, "stoppable", stopped_after_two)
    fleets.start.click()
    assert "2 of the 100 fights" in panel.message
    assert sum(int(row[1]) for row in rows(fleets.table)[:3]) == 2
    fleets.ships[Side.TODE].value = "2 Czar"
    assert rows(fleets.table) == []
    fleets.ships[Side.TODE].value = "Czar"
    assert "Of 2 fights" in fleets.table.value
