"""Packets of a campaign that was really played, with a battle between the players."""

import html

import pytest

from tests.campaign.scenario import PHROG, fleet, star
from tests.post.views import flowed, printed
from tests.referee.pond import found
from workbench import Campaign
from workbench.post.proof import rolls_in, verify_report
from workbench.post.report.file import read_report
from workbench.ui.chart.layers import describe

CLASH = """
name = "Clash // at dawn"
seed = 7
stars = [
    { name = "Phrog", at = [20, 20] },
    { name = "Tode", at = [150, 200] },
    { name = "Rana", at = [30, 20] },
]
fleets = [
    { side = "Phrog", name = "Hammer", at = [25, 20], ships = ["Shark", "Alpha"] },
    { side = "Tode", name = "Anvil", at = [30, 26], ships = ["Czar", "Galleon"] },
]
"""
ORDERS = {"Phrog": "Hammer: go to Rana; in battle close", "Tode": "Anvil: go to Rana; in battle close"}


def file_of(campaign, mailing, name, side="Phrog"):
    return campaign.folder / "outbox" / f"{mailing:03}" / side / name


def answer(campaign, words):
    for side, orders in ORDERS.items():
        form = file_of(campaign, 0, "orders.txt", side).read_text(encoding="utf-8")
        campaign.file_orders(form.replace("Dice: ", f"Dice: {words}").replace("\nend", f"\n{orders}\nend"))
    campaign.run(6)
    campaign.mail()


@pytest.fixture
def campaign(tmp_path):
    (tmp_path / "clash.toml").write_text(CLASH, encoding="utf-8")
    campaign = Campaign.new(tmp_path / "clash", source=tmp_path / "clash.toml")
    campaign.mail()
    answer(campaign, "żaba")
    return campaign


@pytest.mark.slow
def test_a_real_battle_is_told_in_full_and_its_dice_check_out(campaign):
    earlier, view = (read_report(file_of(campaign, mailing, "report.json")) for mailing in (0, 1))
    count = len(rolls_in(view))
    assert count and f"give: {count} of {count}." in verify_report(view, earlier)
    entries = [entry for week in view.weeks for turn in week.battles for entry in turn.log]
    text = flowed(file_of(campaign, 1, "report.txt").read_text(encoding="utf-8"))
    page = html.unescape(file_of(campaign, 1, "report.html").read_text(encoding="utf-8"))
    assert all(entry.text in page for entry in entries)
    assert all(flowed(entry.text) in text for entry in entries if entry.rolls)
    assert "Battle at Rana (30,20)" in printed(file_of(campaign, 1, "report.pdf").read_bytes())
    assert "Czar" not in text.partition("PRICE LIST")[0] and "Anvil" not in text


@pytest.mark.slow
def test_a_mailing_played_again_on_new_orders_says_so_and_still_verifies(campaign):
    campaign.undo(6)
    answer(campaign, "second thoughts")
    earlier, view = (read_report(file_of(campaign, mailing, "report.json")) for mailing in (0, 1))
    assert "under a fresh key" in verify_report(view, earlier)
    assert "This is a corrected report." in file_of(campaign, 1, "report.txt").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_report_leads_with_the_enemys_home_lists_fleets_by_name_and_tells_an_arrival_once(tmp_path):
    eyes = [fleet(PHROG, f"Eye {n}", "Scout", at=(145, 200)) for n in (10, 2)]
    campaign = found(tmp_path / "pond", *eyes)
    campaign.file_orders("Eye 10: go to (150,200)\nEye 2: go to (145,201)", PHROG)
    campaign.run(1, missing_ok=True)
    campaign.correct("My slip.", tell=[PHROG]).set_stock(PHROG, "pool", 1)
    text = flowed((campaign.mail().folders[PHROG] / "report.txt").read_text(encoding="utf-8"))
    assert "your ships have been at Tode." in text
    assert text.index("#2 Scout") < text.index("#1 Scout")
    assert ("Eye 10 sees Tode" in text, "Eye 10 reaches" in text, "Eye 2 reaches" in text) == (
        True,
        False,
        True,
    )
    assert "My slip. [referee]" in text


def test_13_the_defence_of_a_star_just_lost_is_not_given_as_none(tmp_path):
    campaign = found(tmp_path / "pond", star((30, 30), "Rana", owner=PHROG, landing={"Tode": 3}))
    campaign.run(1, missing_ok=True)
    page = (campaign.mail().folders[PHROG] / "report.html").read_text(encoding="utf-8")
    assert "Tode held it in week 1" in page
    assert "Tode's, seen in week 1" in describe(campaign.view(PHROG).stars[1])
