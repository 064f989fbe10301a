import email
import json
import re

import pytest

from tests.referee.chronicled import MARKUP, short_war
from workbench.errors import Illegal


def history_in(page):
    return json.loads(re.search(r'id="history">(.*?)</script>', page, re.DOTALL)[1])


def attachments(message):
    return {
        part.get_filename(): part.get_payload(decode=True)
        for part in email.message_from_bytes(message).walk()
    }


def test_it_has_every_week_the_three_plots_and_the_battle(tmp_path):
    campaign, told = short_war(tmp_path, 6), []
    path = campaign.write_chronicle(progress=told.append)
    page = path.read_text(encoding="utf-8")
    production, stars, strength = (values["Phrog"] for values in history_in(page)["values"])
    assert path == campaign.folder / "referee" / "chronicle-SECRET.html" and "for the referee only" in page
    assert [position[0] for position in history_in(page)["positions"]] == told == list(range(7))
    assert (production["1"], production["2"], stars["1"], stars["2"], strength["1"]) == (
        5,
        5 + 2,
        1,
        2,
        9 + 9,
    )
    assert "The battle at (50,50), weeks 2 to" in page
    assert "<b>Met:</b> Phrog&#39;s Shark ×2 against Tode&#39;s Czar ×1." in page
    shown = int(re.search(r'data-first="(\d+)"', page)[1])
    assert re.search("turn that decided it|heaviest turn", re.findall("<h4>(.*)</h4>", page)[shown])
    assert MARKUP not in page and campaign.password("Phrog") not in page
    assert not re.search(r'(src|href)="(?!#)', page)


def test_undone_weeks_leave_it_and_a_campaign_not_yet_begun_has_one(tmp_path):
    campaign = short_war(tmp_path, 0)
    opening = campaign.write_chronicle().read_bytes()
    campaign.run(4, missing_ok=True)
    campaign.undo(4)
    assert campaign.write_chronicle().read_bytes() == opening and b"No gun has been fired" in opening


@pytest.mark.slow
def test_no_packet_has_it_before_the_campaign_is_over(tmp_path):
    campaign = short_war(tmp_path, 8)
    campaign.write_chronicle()
    for folder in campaign.mail().folders.values():
        names = [
            *(path.name for path in folder.iterdir()),
            *attachments((folder / "message.eml").read_bytes()),
        ]
        assert "report.json" in names and not any("chronicle" in (name or "") for name in names)
        with pytest.raises(Illegal, match="stays out of the outbox"):
            campaign.write_chronicle(folder / "history.html")


@pytest.mark.slow
def test_both_packets_and_what_is_sent_have_it_once_the_campaign_is_over(tmp_path):
    campaign = short_war(tmp_path, 9)
    for side in ("Phrog", "Tode"):
        campaign.set_player(side, f"{side}@example.org")
    folders, page = campaign.mail().folders, campaign.write_chronicle().read_bytes()
    assert b"Phrog wins" in page and b"for the referee only" not in page
    for dispatch in campaign.dispatches():
        assert (folders[dispatch.side] / "chronicle.html").read_bytes() == page
        assert attachments(dispatch.message)["chronicle.html"] == page
        assert dispatch.message == (folders[dispatch.side] / "message.eml").read_bytes()
    campaign.undo(1)
    campaign.mail()
    assert not list((campaign.folder / "outbox").rglob("chronicle*"))


def test_it_never_overwrites_a_file_of_another_kind(tmp_path):
    campaign = short_war(tmp_path, 1)
    with pytest.raises(Illegal, match=r"must end in \.html"):
        campaign.write_chronicle(campaign.ledger.path)
