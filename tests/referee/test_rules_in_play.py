"""A campaign that goes on under new rules, and a mailing that a great battle ends."""

from pathlib import Path

import pytest

from tests.campaign.scenario import PHROG, TODE, campaign_text, fleet
from workbench import Campaign
from workbench.errors import Illegal
from workbench.post.report.contents import report_outline
from workbench.post.report.text import outline_text
from workbench.referee.autoplay import close_quietly
from workbench.rules.version import CHANGES

OLD_BACKUP = Path(__file__).parents[1] / "fixtures" / "backup-1.zip"


def report_text(view):
    return outline_text(report_outline(view, view.letter))


@pytest.mark.slow
def test_the_next_report_of_a_running_campaign_says_what_changed_and_no_later_one(tmp_path):
    campaign, told = Campaign.restore(OLD_BACKUP, tmp_path / "old"), []
    for _ in range(2):
        campaign.run(1, missing_ok=True)
        preview = campaign.preview_packet("Tode").letter.rule_changes
        close_quietly(campaign)
        told.append(campaign.view("Phrog").letter.rule_changes)
        assert preview == told[-1]
        assert ("CHANGED RULES" in report_text(campaign.view("Phrog"))) == bool(preview)
    assert told == [(*CHANGES[2], *CHANGES[3], *CHANGES[4], *CHANGES[5]), ()]


def test_10_5_a_running_campaign_keeps_its_holds_until_the_referee_changes_them(tmp_path):
    campaign = Campaign.restore(OLD_BACKUP, tmp_path / "old")
    campaign.run(1, missing_ok=True)
    assert Campaign.open(campaign.folder).view().house.several_holds == "together"
    campaign.correct("Both agree").set_house_rules(several_holds="each")
    assert Campaign.open(campaign.folder).view().house.several_holds == "each"


@pytest.mark.slow
def test_8_1_a_great_battle_ends_the_mailing_and_a_new_campaign_has_no_notice(tmp_path):
    fleets = fleet(PHROG, "Us", "Shark", at=(30, 50)), fleet(TODE, "Them", "Czar", at=(50, 50))
    (source := tmp_path / "pond.toml").write_text(campaign_text(*fleets, house_rules={"great_battle": 9}))
    campaign = Campaign.new(tmp_path / "pond", seed=1, source=source)
    campaign.file_orders("Us: go to (50,50)\nweek 5:\nbuild 1 Moa", side="Phrog")
    assert (campaign.run(missing_ok=True), campaign.weeks_left, campaign.cut_short) == (2, 0, True)
    with pytest.raises(Illegal, match="met in force"):
        campaign.run()
    close_quietly(campaign)
    view = campaign.view("Phrog")
    assert "A great battle: " in report_text(view)
    assert (view.letter.rule_changes, view.house.several_holds, view.recurring[0].due) == ((), "each", 5)
    assert (campaign.cut_short, campaign.run(missing_ok=True)) == (False, 8)
