"""The order of what is sent: a player's data is gone before the curtain falls, and none comes before Lift."""

import pdfplumber
import pytest

from tests.ui.desk.battles import PHROG, SHARK, TODE, fight
from tests.ui.desk.wire import all_text, held_when_the_curtain_fell, wire
from workbench.rules.sides import PLAYERS
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.desk.model.saving import desk_bytes
from workbench.ui.desk.model.session import DeskSession
from workbench.ui.desk.panel import GamesPanel
from workbench.ui.framework.lifetime import tree

pytestmark = pytest.mark.slow


def game():
    ships = (PHROG, "Shark", 5, 5), (TODE, "Czar", 5, 9)
    return GameState(fight(*ships, head='game = "II"\nplanets = []', tode=""), PLAYERS)


@pytest.fixture
def game_on_the_desk(folder):
    session = DeskSession(folder, "games", GamesPanel.SAMPLE, short_game=True)
    session.put_on_desk(game())
    session.keep()


def test_14_through_a_whole_turn_each_is_sent_only_his_own_and_only_after_he_lifts(folder, game_on_the_desk):
    own, turns = {PHROG: "Shark", TODE: "Czar"}, []
    with wire() as sent:
        panel = GamesPanel(folder)
        while panel.session.state.turn == 0:
            viewer = panel.session.state.viewer
            if panel.curtain.is_down:
                held = held_when_the_curtain_fell(sent, panel.curtain)
                assert not any(secret in held for secret in ("Shark", "Czar", "plot sideways"))
                lifted = len(sent)
                panel.curtain.lift.click()
                turns.append(viewer)
            panel.desk.card.ship.value = (viewer, 1)
            panel.desk.card.typed.value = "plot sideways"
            assert own[viewer] in all_text(sent[lifted:])
            panel.desk.card.typed.value = ""
            panel.desk.done.click()
            assert [ship for ship in own.values() if ship in all_text(sent[lifted:])] == [own[viewer]]
    assert turns == [PHROG, TODE, PHROG]


def test_14_a_refused_guideline_is_not_left_for_the_opponent(folder, game_on_the_desk):
    with wire() as sent:
        panel = GamesPanel(folder)
        panel.curtain.lift.click()
        panel.desk.card.ship.value = SHARK
        panel.desk.guidelines.value = "ambush him"
        panel.desk.card.ship.value = None
        panel.desk.done.click()
    assert "ambush" in all_text(sent) and "ambush" not in held_when_the_curtain_fell(sent, panel.curtain)
    panel.curtain.lift.click()
    assert (panel.session.state.viewer, panel.desk.guidelines.value) == (TODE, "")


def test_14_a_saved_game_and_the_way_back_from_the_shipyard_begin_behind_the_curtain(folder):
    (folder.path / "battles").mkdir()
    (folder.path / "battles" / "ours.json").write_bytes(desk_bytes(game()))
    folder.remember("games", screen="desk")
    panel = GamesPanel(folder)
    with wire() as sent:
        panel.desk.files.open.label = "ours.json"
    assert panel.curtain.is_down and "Shark" not in all_text(sent)
    panel.curtain.lift.click()
    panel.desk.files.new.click()
    with wire() as sent:
        panel.yard.back.click()
    assert panel.curtain.is_down and "#1 (Shark)" not in all_text(sent)


def test_14_the_shipyard_leaves_no_type_name_or_fleet_of_the_other_player(folder):
    with wire() as sent:
        panel = GamesPanel(folder)
        panel.yard.terms.people.label = "Two people"
        panel.curtain.lift.click()
        yard, first_type = panel.yard, panel.yard.types.value
        yard.types.value, yard.name.value = "Shark", "jaws"
        yard.buy.click()
        yard.save_fleet.click()
        yard.side.value = TODE
        assert "jaws" not in held_when_the_curtain_fell(sent, panel.curtain)
    with wire() as sent:
        panel.curtain.lift.click()
        assert panel.yard.types.value == first_type
        panel.yard.terms.people.label = "Phrog against the computer"
    assert panel.curtain.is_down
    assert "jaws" not in all_text(sent)
    assert "1 ship" not in all_text(sent)


@pytest.fixture
def tode_in_the_yard(folder):
    """Phrog has bought a Shark in secret, and Tode a Czar."""
    panel = GamesPanel(folder)
    panel.yard.terms.people.value = PLAYERS
    for side, ship in ((PHROG, "Shark"), (TODE, "Czar")):
        if side is TODE:
            panel.yard.side.value = side
        panel.curtain.lift.click()
        panel.yard.types.value = ship
        panel.yard.buy.click()
    return panel


def test_14_each_prints_only_his_own_fleet_and_gets_no_link_to_a_file_with_both(folder, tode_in_the_yard):
    panel = tode_in_the_yard
    buttons = {getattr(widget, "description", ""): widget for widget in tree(panel.widget)}
    buttons["Print"].click()
    with pdfplumber.open(next((folder.path / "battles").glob("*-Tode-kit.pdf"))) as pdf:
        words = " ".join(page.extract_text() for page in pdf.pages)
    assert "Czar" in words and "Shark" not in words and "Phrog" not in words
    with wire() as sent:
        buttons["Save set-up"].click()
        panel.yard.begin.click()
        panel.curtain.lift.click()
        panel.desk.files.save.click()
    assert "/files/" not in all_text(sent)
    assert {path.suffix for path in (folder.path / "battles").iterdir()} == {".pdf", ".toml", ".json"}


def test_14_secret_fleets_are_not_given_to_the_computer_and_shown_unasked(tode_in_the_yard):
    panel = tode_in_the_yard
    panel.yard.terms.people.value = ()
    panel.yard.begin.click()
    assert panel.session.in_yard and "shows both fleets" in panel.message
    panel.answer(True)
    assert "Shark" in panel.desk.roster.value
