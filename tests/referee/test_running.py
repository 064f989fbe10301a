import os
import subprocess
import sys

import pytest
from msgspec import structs

from tests.campaign.brawl import arena, orders_for
from tests.referee.pond import contents, found, sql, to_battle
from workbench import Campaign, Illegal, Stale
from workbench.battle.state import Ruling
from workbench.orders.combat import Plot
from workbench.post.proof import verify_report
from workbench.post.report.file import read_report


def brawling(folder, sides=("Phrog", "Tode")):
    campaign = found(folder, *arena(5), guards=False, house_rules={"victory_share": 1})
    for side in sides:
        campaign.file_orders(
            f"Dice: {side}\nall: go to (5,3)\n" + orders_for(campaign.view(side), side), side
        )
    return campaign


def position(campaign):
    return [campaign.rows(table) for table in ("ships", "stars", "stocks", "events", "rolls")]


def report(campaign, mailing, side="Phrog"):
    return read_report(campaign.folder / "outbox" / f"{mailing:03}" / side / "report.json")


@pytest.mark.slow
def test_eight_weeks_at_once_equal_eight_single_weeks(tmp_path):
    whole, single = brawling(tmp_path / "a"), brawling(tmp_path / "b")
    whole.run()
    for _ in range(8):
        Campaign.open(single.folder).run(1)
    assert whole.rows("rolls")
    assert sql(whole, "SELECT * FROM snapshots") == sql(single, "SELECT * FROM snapshots")


@pytest.mark.slow
def test_12_the_order_in_which_orders_were_filed_does_not_matter(tmp_path):
    first, second = brawling(tmp_path / "a"), brawling(tmp_path / "b", ("Tode", "Phrog"))
    assert (first.run(), position(first)) == (second.run(), position(second))


@pytest.mark.slow
def test_another_process_with_another_hash_seed_writes_the_same_ledger(tmp_path):
    ledgers = []
    for seed in "12":
        campaign = brawling(tmp_path / seed)
        script = "import sys; from workbench import Campaign; Campaign.open(sys.argv[1]).run(12)"
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", script, campaign.folder], env=environment, check=True)
        campaign.reload()
        register = structs.replace(campaign.ledger.register, stamp="random, to tell copies apart")
        ledgers.append(
            [register, *(sql(campaign, f"SELECT * FROM {t}") for t in ("steps", "snapshots", "orders"))]
        )
    assert len(ledgers[0][1]) == 13
    assert ledgers[0] == ledgers[1]


@pytest.mark.slow
def test_undo_and_run_again_changes_nothing_and_deletes_nothing(tmp_path):
    campaign = brawling(tmp_path / "a")
    campaign.run(3)
    early = position(campaign)
    campaign.run()
    late = position(campaign)
    campaign.undo(5)
    assert position(campaign) == early
    assert (campaign.run(), position(campaign)) == (5, late)
    assert sql(campaign, "SELECT count(*) FROM steps") == [(1 + 8 + 5,)]
    assert "the same: 8" in campaign.verify()


@pytest.mark.slow
def test_1_2_a_run_plays_the_weeks_announced_and_waits_for_both_sides_orders(pond):
    pond.mail(next_weeks=3)
    pond.file_orders("", "Phrog")
    with pytest.raises(Illegal, match="No orders are filed for Tode"):
        pond.run()
    assert pond.run(missing_ok=True) == 3
    with pytest.raises(Illegal, match="all been played"):
        pond.run()
    assert pond.run(2) == 2


def test_later_orders_replace_earlier_ones_until_a_week_has_run(pond):
    pond.file_orders("build 1 Moa", "Phrog")
    pond.file_orders("build 1 Emu", "Phrog")
    pond.run(1, missing_ok=True)
    assert [row["type"] for row in pond.rows("ships", "Phrog")][2:] == ["Emu"]
    assert sql(pond, "SELECT count(*) FROM orders") == [(2,)]
    with pytest.raises(Illegal, match="are fixed"):
        pond.file_orders("build 1 Auk", "Phrog")


def test_orders_with_an_error_are_not_filed_unless_the_bad_lines_are_skipped(pond):
    with pytest.raises(Illegal, match=r"Line 2: Hold: go to Rama\n.*Did you mean Rana"):
        pond.file_orders("build 1 Moa\nHold: go to Rama", "Phrog")
    assert pond.missing_orders == ["Phrog", "Tode"]
    pond.file_orders("build 1 Moa\nHold: go to Rama", "Phrog", skip_bad=True)
    assert pond.missing_orders == ["Tode"]


def test_a_wrong_password_is_refused_even_when_skipping_and_learns_nothing(pond):
    text = "Campaign: Green Pond\nSide: Phrog\nMailing: 1\nPassword: {}\nHold: go to Rana"
    with pytest.raises(Illegal, match="password is wrong"):
        pond.file_orders(text.format("guess"), skip_bad=True)
    assert "Hold" not in pond.check_orders(text.format("guess"))[0].receipt
    pond.set_player("Phrog", password="new-one")
    assert pond.file_orders(text.format("new-one"))[0].side == "Phrog"


def test_a_week_can_be_previewed_and_ruled_on_before_it_is_stored(pond):
    to_battle(pond, weeks=1)
    still = tuple((c.ship.id, Plot(legs=())) for c in pond.preview_week().setups[0].battle.combatants)
    assert pond.week == 2
    (turn,) = pond.run_week(Ruling(still)).journal.record(None).battles
    assert turn.replotted
    assert [c.at for c in turn.before.counters] == [c.at for c in turn.after.counters]
    assert "the same: 2" in pond.verify()


def test_a_write_from_a_stale_notebook_is_refused_until_it_reloads(pond):
    other = Campaign.open(pond.folder)
    pond.run(1, missing_ok=True)
    with pytest.raises(Stale, match="Reload"):
        other.run(1, missing_ok=True)
    other.reload()
    assert (other.run(1), other.week) == (1, 3)


@pytest.mark.slow
def test_mail_again_with_no_new_week_writes_the_same_files(pond):
    to_battle(pond).mail(next_weeks=5, due="1 May", note="Good hunting.")
    first = contents(pond.folder / "outbox")
    assert Campaign.open(pond.folder).mail().number == 1
    assert contents(pond.folder / "outbox") == first
    assert (report(pond, 1).letter.press, report(pond, 1, "Tode").letter.press) == (("Beware.",), ())


@pytest.mark.slow
def test_undo_into_a_closed_mailing_sets_its_packets_aside_and_new_orders_get_a_fresh_key(pond):
    pond.mail()
    to_battle(pond, weeks=5).mail()
    first = report(pond, 1)
    pond.file_orders("build 1 Moa", "Phrog")
    pond.undo(5)
    assert not (pond.folder / "outbox" / "001").exists()
    assert (pond.folder / "set-aside" / "outbox" / "001-1" / "Phrog" / "report.json").exists()
    pond.run(5)
    pond.mail()
    assert (report(pond, 1).letter.dice, report(pond, 1).letter.corrected) == (first.letter.dice, True)
    assert pond.missing_orders == ["Phrog", "Tode"]
    pond.undo(5)
    to_battle(pond, weeks=5).mail()
    fresh = report(pond, 1)
    assert fresh.letter.dice.replaced_hash == first.letter.dice.key_hash != fresh.letter.dice.key_hash
    assert "fresh key" in verify_report(fresh, report(pond, 0))


@pytest.mark.slow
def test_a_key_that_an_undone_report_printed_is_never_promised_again(pond):
    for _ in range(2):
        pond.run(1, missing_ok=True)
        pond.mail()
    printed = report(pond, 2).letter.dice.key_hash
    pond.undo(2)
    pond.run(1, missing_ok=True)
    pond.mail()
    assert report(pond, 1).letter.dice.next_hash != printed


@pytest.mark.slow
def test_a_finished_campaign_keeps_its_outcome(pond):
    pond.file_orders("concede", "Tode")
    assert pond.run(missing_ok=True) == 1
    assert Campaign.open(pond.folder).outcome.winner == "Phrog"
    pond.mail()
    assert report(pond, 1).outcome.winner == "Phrog"


@pytest.mark.slow
def test_any_week_can_be_shown_as_it_was(pond):
    to_battle(pond)
    assert [pond.rows("stocks", "Phrog", week)[0]["mt"] for week in range(4)] == [700, 705, 710, 715]
    assert {row["week"] for row in pond.rows("events", week=2)} == {2}
    assert list(pond.table("stars", "Phrog").query("owner == 'Phrog'")["name"]) == ["Phrog", "Rana"]
    with pytest.raises(Illegal, match="Week 4 has not been played"):
        pond.rows("ships", week=4)
