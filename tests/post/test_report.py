"""The body of the report: what is grouped, what is folded, and that nothing is lost by it."""

import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, fleet
from tests.post.views import flowed, mailed, midgame, page_words, pages, text_of, with_letter
from workbench.intel.view import Outcome
from workbench.post.packet import packet
from workbench.post.proof import throws_in
from workbench.post.report.file import read_report
from workbench.referee.samples import make_sample


def test_like_fleets_share_a_row_and_each_standing_order_stands_once():
    view = mailed(
        *(fleet(PHROG, f"Picket {n}", "Moa", at=(30, 30)) for n in (1, 2)),
        fleet(PHROG, "Picket 3", "Moa", at=(31, 30)),
        fleet(PHROG, "Hold", "Transport", at=(30, 30)),
        phrog="all: on meeting stand\n" + "".join(f"Picket {n}: on meeting shadow\n" for n in (1, 2, 3)),
    )
    fleets = flowed(text_of(view).partition("FLEETS\n")[2].partition("ACCOUNTS")[0])
    assert (fleets.count("all: on meeting stand"), fleets.count("on meeting")) == (1, 2)
    assert (
        "3 fleets: on meeting shadow * Picket 1, Picket 2, at (30,30), speed 10 Ships: #1-2 Moa ×2" in fleets
    )


def test_every_report_has_the_house_rules_the_tables_and_the_guide():
    text = text_of(midgame())
    assert all(
        f"\n{title}\n=" in text for title in ("HOUSE RULES", "HITS TABLE", "PRICE LIST", "ORDERS ON ONE PAGE")
    )


@pytest.mark.slow
def test_1_4_the_last_packet_announces_the_end_and_the_chronicle_and_asks_for_no_orders():
    files = packet(replace(midgame(), outcome=Outcome(2, PHROG, "Tode concedes")))
    text = flowed(files["report.txt"].decode().replace("** ", ""))
    assert "you have won. Tode concedes. This is the last packet. Its chronicle.html tells" in text
    assert "orders.txt" not in files and b"orders.txt" not in files["message.eml"]
    for request in (
        "Next:",
        "orders.txt",
        "to decide",
        "Next week",
        "Due:",
        "weeks left",
        "key of mailing 2",
    ):
        assert request not in text


@pytest.mark.slow
def test_the_samples_report_is_ten_pages_at_most_and_its_page_keeps_every_event_and_roll(tmp_path):
    campaign = make_sample(tmp_path / "sample")
    for folder in campaign.mail().folders.values():
        assert len(pages((folder / "report.pdf").read_bytes())) <= 10
        assert (folder / "message.eml").stat().st_size < 3_000_000
        view, words = read_report(folder / "report.json"), page_words((folder / "report.html").read_bytes())
        events = [event for week in view.weeks for event in week.events]
        entries = [entry for week in view.weeks for turn in week.battles for entry in turn.log]
        assert events and entries and all(flowed(told.text) in words for told in (*events, *entries))
        for roll in (roll for throw in throws_in(view) for roll in throw):
            assert f"{roll.label.rpartition(' ')[2]} = {roll.value}" in words


def test_changed_rules_are_announced_on_the_first_screen_and_then_listed():
    text = text_of(with_letter(midgame(), rule_changes=("A dock mends at any star (rule 11).",)))
    assert text.index("The rules have changed.") < text.index("You produce") < text.index("* A dock mends")
    assert "rules have changed" not in text_of(midgame())
