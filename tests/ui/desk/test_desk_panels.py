from io import BytesIO

import pdfplumber
import pytest

from tests.ui.desk.battles import PHROG, SHARK, TODE, duel
from workbench.battle.state import Ruling
from workbench.battle.turn.play import play_turn
from workbench.ui.desk.panel import BattlePanel, GamesPanel
from workbench.ui.desk.turn_desk import TurnDesk
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel


def next_turn(panel):
    panel.timeline.forward[1].click()


def test_a_campaign_turn_is_accepted_as_it_was_shown(folder):
    setup, accepted, changes = duel().setup(), [], []
    desk = TurnDesk(Panel("week", "Week", folder), setup, Ruling(), accepted.append, on_change=changes.append)
    desk.desk.card.ship.value = SHARK
    desk.desk.card.split.value = 2
    desk.desk.dice.faces[5].click()
    desk.accept.click()
    assert accepted == changes[-1:]
    assert play_turn(setup, accepted[0]) == desk.state.turn.turn
    assert (dict(accepted[0].plots)[SHARK].guns, list(accepted[0].dice.values())) == (2, [6])
    desk.open(setup, Ruling())
    assert not desk.state.turn.ruling.plots


def test_a_refused_choice_is_explained_and_its_widget_snaps_back(folder):
    panel = BattlePanel(folder)
    panel.desk.card.ship.value = SHARK
    panel.desk.card.hold.value = True
    assert panel.message.endswith("beams reach 10 (rule 10.5).")
    assert panel.desk.card.hold.value is False


@pytest.mark.slow
def test_a_kernel_restart_loses_nothing(folder):
    panel = BattlePanel(folder)
    next_turn(panel)
    panel.desk.card.ship.value = SHARK
    panel.desk.card.split.value = 1
    again = BattlePanel(WorkFolder(folder.path))
    assert (again.state.turn, again.desk.card.split.value, again.state.unsaved) == (1, 1, True)


def test_a_desk_that_cannot_be_read_is_set_aside(folder):
    folder.keep("battle-desk.json", b"{half a fi")
    assert "set aside" in BattlePanel(folder).message
    assert folder.read("battle-desk-unread.json") == b"{half a fi"


def test_an_unsaved_battle_is_given_up_only_when_asked_twice(folder):
    panel = BattlePanel(folder)
    next_turn(panel)
    panel.files.label = "Sample: offal-screen"
    assert "not saved" in panel.message
    panel.answer(False)
    panel.save()
    panel.files.label = "Sample: offal-screen"
    assert panel.state.turn == 0
    panel.files.label = "shark-against-czar.json"
    assert panel.state.turn == 1


def test_saving_over_another_battle_asks_first(folder):
    panel = BattlePanel(folder)
    other = folder.path / "battles" / "shark-against-czar.json"
    other.parent.mkdir()
    other.write_bytes(b"another")
    panel.save()
    assert "Replace it?" in panel.message and other.read_bytes() == b"another"


def test_13_an_export_in_a_sides_view_names_no_enemy_type(folder):
    panel = BattlePanel(folder)
    panel.title_box.value = "Duel"
    panel.state.play_on()
    panel.desk.viewer.value = PHROG
    for ending in (".pdf", ".html"):
        panel.export(ending)
    page = (folder.path / "battles" / "duel-Phrog.html").read_text(encoding="utf-8")
    with pdfplumber.open(BytesIO((folder.path / "battles" / "duel-Phrog.pdf").read_bytes())) as pdf:
        printed = " ".join(sheet.extract_text() for sheet in pdf.pages)
    for text in (page, printed):
        assert "Shark" in text and "Royalty" in text and "Czar" not in text


@pytest.mark.slow
def test_14_two_people_buy_and_plot_behind_a_curtain_that_survives_a_restart(folder):
    panel = GamesPanel(folder)
    yard = panel.yard
    yard.terms.people.label = "Two people"
    yard.setup.buy(yard.design)
    yard.side.value = TODE
    assert panel.screen == "curtain"
    panel.lift.click()
    assert (panel.screen, yard.setup.view.counters) == ("yard", ())
    yard.setup.buy(yard.design)
    panel.begin(yard.setup.scenario())
    panel.lift.click()
    assert (panel.screen, panel.state.viewer) == ("desk", PHROG)
    again = GamesPanel(WorkFolder(folder.path))
    assert again.screen == "curtain"
    again.lift.click()
    again.timeline.done.click()
    assert (again.screen, again.state.viewer) == ("curtain", TODE)
