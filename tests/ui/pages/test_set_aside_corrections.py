"""A correction that an undo of weeks took back is offered again."""

import subprocess
import sys

import pytest

from tests.ui.pages.pond import at_war, pond
from workbench import Campaign, Refusal
from workbench.ui.week.panel import WeekPanel


@pytest.fixture
def campaign(folder):
    """Before week 1 again. A Spy had been added before week 2."""
    campaign = pond(folder.path, weeks=3)
    at_war(campaign, "no new orders")
    campaign.run(1)
    campaign.correct("Misread", tell=["Phrog"]).add_ship("Phrog", "Spy", "Rana")
    campaign.run()
    campaign.undo(3)
    return campaign


def spies(campaign):
    return [row["type"] for row in Campaign.open(campaign.folder).rows("ships")].count("Spy")


def test_the_run_stops_at_its_week_and_it_is_made_again_once(folder, campaign):
    WeekPanel(folder).mailing.click()
    panel = WeekPanel(folder)
    assert (panel.campaign.week, panel.page, spies(campaign)) == (2, "corrections", 0)
    panel.mailing.click()
    assert "set aside waits" in panel.message
    panel.corrections.again.click()
    panel.mailing.click()
    assert (panel.campaign.week, spies(campaign), panel.corrections.draft.set_aside) == (4, 1, [])
    (made,) = panel.campaign.stored.corrections()
    assert (made.week, made.correction.reason, made.correction.tell) == (2, "Misread", ("Phrog",))


def test_one_that_is_dropped_stops_no_run(folder, campaign):
    panel = WeekPanel(folder)
    panel.corrections.drop.click()
    panel.answer(True)
    panel.mailing.click()
    assert (panel.campaign.week, spies(campaign)) == (4, 0)


def test_one_that_no_longer_fits_is_refused_and_stays(campaign):
    campaign.run(1)
    campaign.correct("Lost").remove_ship("Tode", 1)
    campaign.undo()
    campaign.correct("Lost sooner").remove_ship("Tode", 1)
    with pytest.raises(Refusal, match="#1"):
        campaign.correct_again(campaign.stored.set_aside_corrections()[-1].step)
    assert len(campaign.stored.set_aside_corrections()) == 2


def test_a_house_rule_that_is_made_again_takes_back_no_other(campaign):
    campaign.run(1)
    campaign.correct("Agreed").set_house_rules(last_week=52, prices={"Spy": 2})
    campaign.undo()
    campaign.correct("Agreed too").set_house_rules(capture="exceed", prices={"Shark": 9})
    campaign.correct_again(campaign.stored.set_aside_corrections()[-1].step)
    house = campaign.view().house
    assert (house.last_week, house.capture, house.prices) == (52, "exceed", {"Shark": 9, "Spy": 2})


@pytest.mark.slow
def test_the_command_says_that_it_has_played_without_it(campaign):
    command = [sys.executable, "-c", "from workbench.cli.main import main; main()", "run", campaign.folder]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ran.stderr.startswith("Week 2 was played without a correction") and "Spy" in ran.stderr
    assert len(Campaign.open(campaign.folder).stored.set_aside_corrections()) == 1
