import pytest

from tests.ui.pages.pond import close_mailing
from workbench.rules.sides import Side
from workbench.ui.week.replay import COLUMNS, WeekHistory


@pytest.fixture
def replay(campaign):
    campaign.file_orders("Hunter: go to (50,90)", "Phrog")
    campaign.file_orders("build 1 Moa as Secret", "Tode")
    campaign.run()
    close_mailing(campaign)
    campaign.run(1, missing_ok=True)
    return WeekHistory(campaign)


def test_each_week_shows_the_position_at_its_end(replay):
    assert replay.weeks == range(4)
    # A Shark has speed 10.
    places = [replay.rows("fleets", None, week, "hunter")[0][2:4] for week in replay.weeks]
    assert places == [[50, 50], [50, 60], [50, 70], [50, 80]]


def test_a_week_has_only_its_own_events(replay):
    assert replay.rows("events", None, 1, "moa") and not replay.rows("events", None, 2, "moa")


@pytest.mark.parametrize("table", COLUMNS)
def test_13_a_players_tables_hold_nothing_of_the_enemys(replay, table):
    assert replay.rows(table, None, 1, "tode")
    assert replay.rows(table, Side.PHROG, 1, "tode") == []


def test_13_a_players_plot_has_only_his_own_line(replay):
    # Two Czars of factor 10, and a Moa of 2.
    assert [row["strength"] for row in replay.trend(None)[Side.TODE]] == [22, 22, 22]
    assert [len(rows) for rows in replay.trend(Side.PHROG).values()] == [3, 0]


def test_the_question_before_an_undo_says_what_else_goes(replay, campaign):
    kept = "The orders of those weeks are kept, and so are your plots and dice."
    assert replay.undo_question(1) == f"Take back 1 week, to before week 3? {kept}"
    assert "closed mailing is reopened" in replay.undo_question(2)
    campaign.correct("A slip").remove_ship("Tode", 1)
    assert "corrections" in WeekHistory(campaign).undo_question(1)


def test_a_correction_between_mailings_is_among_the_last_weeks_events(campaign):
    campaign.run(missing_ok=True)
    close_mailing(campaign)
    campaign.correct("A gift").set_stock("Tode", "pool", 12)
    assert len(WeekHistory(campaign).rows("events", None, 2, "gift")) == 1
