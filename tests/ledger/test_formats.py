"""What a release stored opens, whole, in every later one. These fixtures are never made again.

All come from two mailings of the sample `border-incident`, with a correction, a deal and a ruling.
"""

import shutil
from pathlib import Path

import pytest

from workbench import Campaign
from workbench.advice.admiral import write_orders
from workbench.advice.check import check
from workbench.intel.view import REPORT_FORMAT
from workbench.ledger.database import FORMAT
from workbench.post.packet import packet
from workbench.post.proof import rolls_in, verify_report
from workbench.post.report.file import read_report

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_ledger_of_each_format_opens_and_plays_on(tmp_path, version):
    shutil.copy(FIXTURES / f"ledger-{version}.sqlite", tmp_path / "campaign.sqlite")
    campaign = Campaign.open(tmp_path)
    assert (campaign.name, campaign.week, campaign.missing_orders) == ("Border incident", 17, ["Tode"])
    assert "sound" in campaign.verify()
    assert campaign.audit().replayed == 16
    assert campaign.rows("stocks", "Phrog", week=8)[-1]["mt"] == 20
    assert {"name": "Vivipara", "x": 40, "y": 46}.items() <= campaign.rows("planets")[-1].items()
    assert [entry.due for entry in campaign.view("Tode").recurring] == [9 + 9]
    assert campaign.view("Phrog").weeks == read_report(FIXTURES / f"report-{version}.json").weeks
    assert campaign.view("Phrog").contacts[0].fighting
    assert campaign.run(2, missing_ok=True) == 2
    campaign.undo(10)
    assert (campaign.run(), campaign.mail().number) == (8, 2)


@pytest.mark.slow
def test_a_backup_of_format_1_is_restored_and_plays_on(tmp_path):
    campaign = Campaign.restore(FIXTURES / "backup-1.zip", tmp_path / "restored")
    assert (campaign.folder / "inbox" / "late.txt").read_text() == "build 1 Spy\n"
    assert (campaign.run(missing_ok=True), campaign.mail().number) == (8, 3)
    assert campaign.audit().replayed == 24
    assert "sound" in campaign.verify()


@pytest.mark.parametrize("version", range(1, REPORT_FORMAT + 1))
def test_a_report_of_each_format_is_read_verified_and_answered(version):
    view = read_report(FIXTURES / f"report-{version}.json")
    count = len(rolls_in(view))
    assert count and f"give: {count} of {count}." in verify_report(view)
    assert check(view, write_orders(view)).errors == ()
    assert b"Good hunting." in packet(view)["report.txt"]
