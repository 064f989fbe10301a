import pytest

from workbench.cli.main import main
from workbench.post.report.file import read_report
from workbench.referee.samples import make_sample
from workbench.rules.sides import PLAYERS


def sides_in(board):
    return {counter.side for counter in board.counters}


@pytest.mark.slow
def test_the_sample_is_in_mid_game_and_its_first_run_brings_the_players_battle_to_the_desk(tmp_path):
    campaign = make_sample(tmp_path / "sample")
    assert 40 < campaign.week < 100 and all(
        totals.stars >= 70 for totals in campaign.view().weeks[-1].standings
    )
    assert any(met.fighting and sides_in(met.board) == set(PLAYERS) for met in campaign.view().contacts)
    assert (campaign.missing_orders, campaign.weeks_left) == ([], 8)
    turns = campaign.run_week().journal.record(None).battles
    assert any({shot.side for shot in turn.shots} == set(PLAYERS) for turn in turns)


@pytest.mark.slow
def test_demo_writes_both_packets_with_the_battle_in_the_report(tmp_path):
    with pytest.raises(SystemExit) as stop:
        main(["demo", str(tmp_path / "demo")])
    assert stop.value.code == 0
    for side in PLAYERS:
        (packet,) = (tmp_path / "demo" / "outbox").glob(f"*/{side}")
        turns = [turn for week in read_report(packet / "report.json").weeks for turn in week.battles]
        assert any(turn.shots and sides_in(turn.before) == set(PLAYERS) for turn in turns)
        assert "Battle at Callidryas" in (packet / "report.txt").read_text(encoding="utf-8")
