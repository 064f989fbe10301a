import pytest

from tests.ui.pages.pond import at_war, close_mailing, filed, headed, mail, pick_files
from workbench import Campaign
from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.orders.combat import Plot
from workbench.post.board.replay_text import REPLOTTED
from workbench.ui.corrections.forms import FORMS
from workbench.ui.mail.panel import MailPanel
from workbench.ui.week.panel import WeekPanel


@pytest.fixture
def panel(folder, campaign):
    return WeekPanel(folder)


@pytest.mark.parametrize("panel", [WeekPanel, MailPanel])
def test_with_no_campaign_or_a_damaged_one_the_page_says_so(folder, panel):
    assert panel(folder).message == "There is no campaign yet."
    (folder.path / "pond").mkdir()
    (folder.path / "pond" / "campaign.sqlite").write_bytes(b"not a ledger" * 100)
    assert "is damaged" in panel(folder).message


def test_two_mails_uploaded_together_are_both_filed_and_both_told_of(panel, campaign):
    mails = {side: mail(side, headed(campaign, side, "build 1 Spy")) for side in ("Phrog", "Tode")}
    pick_files(panel.orders.upload, **mails)
    assert list(filed(campaign)) == ["Phrog", "Tode"]
    assert panel.message.count("orders are filed") == 2


def test_a_stale_write_offers_a_reload_and_the_typed_orders_are_still_there(panel, campaign):
    panel.orders.editor.text.value = "Hunter: go home"
    campaign.file_orders("Raider: go home", "Tode")
    panel.orders.file.click()
    assert "Reload" in panel.message
    panel.answer(True)
    panel.orders.file.click()
    assert filed(campaign) == {"Phrog": "Hunter: go home\n", "Tode": "Raider: go home\n"}


def test_a_run_asks_first_if_orders_are_missing_unfiled_or_unread(panel, campaign):
    panel.orders.editor.text.value = "Hunter: go home"
    panel.order_inbox.drop_in("late.txt", b"")
    panel.mailing.click()
    for doubt in ("No orders are filed for Phrog or Tode", "Phrog's box is not filed", "unread mail"):
        assert doubt in panel.message
    panel.answer(False)
    assert Campaign.open(campaign.folder).week == 1


@pytest.mark.slow
def test_nothing_that_would_void_a_ruling_is_done_while_a_battle_is_on_the_desk(folder, campaign):
    at_war(campaign)
    panel = WeekPanel(folder)
    panel.mailing.click()
    revision = panel.campaign.ledger.revision
    panel.pages.value = "orders"
    panel.orders.editor.text.value = "Hunter: go home"
    panel.pages.value = "corrections"
    panel.corrections.kinds.value, panel.corrections.reason.value = "Remove a ship", "Misread"
    for button in (panel.orders.file, panel.corrections.make, panel.one_week):
        button.click()
        assert "A battle is on the desk" in panel.message
    assert panel.campaign.ledger.revision == revision


@pytest.mark.slow
def test_he_comes_back_to_his_page_view_and_week_until_the_next_mailing(folder, campaign):
    campaign.run(missing_ok=True)
    panel = WeekPanel(folder)
    panel.weeks.viewers.label, panel.weeks.slider.value, panel.weeks.tables.value = "Tode", 1, "ships"
    again = WeekPanel(folder)
    assert (again.page, again.chart_pane.chart.view.side, again.chart_pane.chart.view.week) == (
        "replay",
        "Tode",
        2,
    )
    assert "Czar" in again.weeks.table.value and "Shark" not in again.weeks.table.value
    close_mailing(campaign)
    assert WeekPanel(folder).page == "orders"


@pytest.mark.slow
def test_undo_to_here_asks_and_then_takes_back_the_later_weeks(folder, campaign):
    campaign.run(4, missing_ok=True)
    panel = WeekPanel(folder)
    panel.weeks.slider.value = 1
    panel.weeks.undo.click()
    assert Campaign.open(campaign.folder).week == 5
    panel.answer(True)
    assert (Campaign.open(campaign.folder).week, panel.weeks.slider.max) == (2, 1)


def test_a_click_on_the_chart_fills_in_the_place_of_a_correction(panel):
    panel.pages.value = "corrections"
    panel.chart_pane.tap(60.2, 59.9)
    assert panel.corrections.blanks["place"].value == "Rana"
    panel.chart_pane.tap(100.2, 30)
    assert panel.corrections.blanks["place"].value == "(100,30)"


def test_every_form_is_drawn_and_changes_nothing_by_being_drawn(panel):
    panel.pages.value = "corrections"
    for form in FORMS:
        panel.corrections.kinds.value = form.title
        assert {
            key: blank.value for key, blank in panel.corrections.blanks.items()
        } == panel.corrections.draft.answers
    assert panel.corrections.draft.made == []


def test_a_players_text_stays_text(panel):
    panel.orders.editor.text.value = (
        "Referee: <script>alert(1)</script>\n<img src=x onerror=alert(1)>: go home"
    )
    panel.orders.shows.value = "receipt"
    pages = [
        panel.orders.editor.problems.value,
        panel.orders.editor.lines.value,
        panel.chart_pane.paper.value,
    ]
    assert all("&lt;script&gt;" in page and "<script" not in page and "<img" not in page for page in pages)


@pytest.mark.slow
def test_a_finished_campaign_can_be_replayed_and_undone_but_not_run(folder, campaign):
    campaign.file_orders("concede", "Tode")
    campaign.run(missing_ok=True)
    panel = WeekPanel(folder)
    assert (panel.page, panel.one_week.disabled, panel.mailing.disabled) == ("replay", True, True)
    panel.pages.value = "orders"
    assert panel.orders.editor.text.disabled
    panel.undo.click()
    panel.answer(True)
    assert not panel.mailing.disabled


@pytest.mark.slow
def test_orders_that_an_undo_set_aside_are_brought_back_when_their_mailing_opens_again(folder, campaign):
    campaign.run(missing_ok=True)
    close_mailing(campaign)
    campaign.file_orders("Hunter: go home", "Phrog")
    panel = WeekPanel(folder)
    panel.orders.sides.value = "Tode"
    panel.orders.editor.text.value = "Raider: go h"
    panel.undo.click()
    assert "you can bring them back" in panel.message
    panel.answer(True)
    campaign.reload()
    campaign.run(missing_ok=True)
    close_mailing(campaign)

    orders = WeekPanel(folder).orders
    for side, text in (("Tode", "Raider: go h"), ("Phrog", "Hunter: go home\n")):
        orders.sides.value = side
        assert orders.box.can_bring_back
        orders.bring_back.click()
        assert (orders.editor.text.value, orders.box.can_bring_back) == (text, False)
    orders.file.click()
    assert filed(campaign) == {"Phrog": "Hunter: go home\n"}


@pytest.mark.slow
@pytest.mark.parametrize("stops", [True, False])
def test_8_1_the_run_stops_in_the_week_of_a_great_battle_and_points_to_the_mail(folder, campaign, stops):
    campaign.correct("By mail").set_house_rules(great_battle=1)
    at_war(campaign)
    panel = WeekPanel(folder)
    panel.stops.value = stops
    panel.mailing.click()
    assert (panel.campaign.week, panel.run.setup, panel.mailing.disabled) == (2, None, True)
    assert panel.message.startswith("Played week 1. The players have met in force")
    assert "mail.ipynb" in panel._line.value


@pytest.mark.slow
def test_9_7_the_replay_marks_the_one_battle_in_which_he_changed_a_plot(folder, campaign):
    at_war(campaign)
    panel = WeekPanel(folder)
    panel.mailing.click()
    ship = panel.run.setup.battle.combatants[0].ship.id
    for ruling in (Ruling(((ship, Plot(guns=0)),)), NO_RULING):
        panel.controls.act(panel.accept)(ruling)
    panel.weeks.tables.value = "battles"
    for viewer in (None, ship[0]):
        panel.weeks.viewers.value = viewer
        turns = panel.weeks.table.value.split('class="sc-turn"')[1:]
        assert [REPLOTTED in turn for turn in turns] == [True, False]
