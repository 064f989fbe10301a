from io import BytesIO

import pdfplumber
import pytest

from tests.ui.desk.battles import PHROG, SHARK, TODE, duel, fight
from workbench.battle.state import Ruling
from workbench.battle.turn.play import play_turn
from workbench.rules.ships import SHIP_TYPES
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.battle_files import BattleFiles
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.session import DeskSession
from workbench.ui.desk.panel import BattlePanel, GamesPanel
from workbench.ui.desk.turn_desk import TurnDesk
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.lifetime import tree
from workbench.ui.framework.panel import Panel


def next_turn(panel):
    panel.desk.next_turn.click()


@pytest.mark.slow
def test_a_campaign_turn_is_accepted_as_it_was_shown(folder):
    setup, accepted, changes = duel().setup(), [], []
    desk = TurnDesk(Panel("week", "Week", folder), setup, Ruling(), accepted.append, on_change=changes.append)
    desk.card.ship.value = SHARK
    desk.card.split.value = 2
    desk.dice.faces[5].click()
    desk.accept.click()
    assert accepted == changes[-1:]
    assert play_turn(setup, accepted[0]) == desk.state.turn.turn
    assert (dict(accepted[0].plots)[SHARK].guns, list(accepted[0].dice.values())) == (2, [6])
    desk.open(setup, Ruling())
    assert not desk.state.turn.ruling.plots


@pytest.mark.slow
def test_a_refused_choice_is_explained_and_its_widget_snaps_back(folder):
    panel = BattlePanel(folder)
    panel.desk.card.ship.value = SHARK
    panel.desk.next_phase.click()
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
    assert (again.session.state.turn, again.desk.card.split.value, again.session.state.unsaved) == (
        1,
        1,
        True,
    )


def test_a_desk_that_cannot_be_read_is_set_aside(folder):
    folder.keep("battle-desk.json", b"{half a fi")
    assert "set aside" in BattlePanel(folder).message
    assert folder.read("battle-desk-unread.json") == b"{half a fi"


@pytest.mark.slow
def test_an_unsaved_battle_is_given_up_only_when_asked_twice(folder):
    panel = BattlePanel(folder)
    next_turn(panel)
    panel.desk.files.open.label = "Sample: offal-screen"
    assert "not saved" in panel.message
    panel.answer(False)
    panel.desk.files.save.click()
    panel.desk.files.open.label = "Sample: offal-screen"
    assert panel.session.state.turn == 0
    panel.desk.files.open.label = "shark-against-czar.json"
    assert panel.session.state.turn == 1


def test_saving_over_another_battle_asks_first(folder):
    panel = BattlePanel(folder)
    other = folder.path / "battles" / "shark-against-czar.json"
    other.parent.mkdir()
    other.write_bytes(b"another")
    panel.desk.files.save.click()
    assert "Replace it?" in panel.message and other.read_bytes() == b"another"


@pytest.mark.slow
def test_13_an_export_in_a_sides_view_names_no_enemy_type(folder):
    panel = BattlePanel(folder)
    panel.desk.files.title.value = "Duel"
    panel.session.state.play_on()
    panel.desk.viewer.value = PHROG
    for ending in ("PDF", "HTML"):
        panel.desk.files.exports[ending].click()
    page = (folder.path / "battles" / "duel-Phrog.html").read_text(encoding="utf-8")
    with pdfplumber.open(BytesIO((folder.path / "battles" / "duel-Phrog.pdf").read_bytes())) as pdf:
        printed = " ".join(sheet.extract_text() for sheet in pdf.pages)
    for text in (page, printed):
        assert "Shark" in text and "Royalty" in text and "Czar" not in text


def controls_shown(panel):
    shown = [w for w in tree(panel.curtain.screen.widget, hidden_too=False) if hasattr(w, "disabled")]
    return [label for w in shown for label in ([w.description] if w.description else dict(w.options))]


@pytest.mark.slow
def test_9_1_a_ship_shows_only_what_it_can_do_in_the_phase(folder):
    panel = BattlePanel(folder)
    ships = (PHROG, "Shark", 10, 40), (PHROG, "Transport", 10, 50), (TODE, "Czar", 40, 40)
    panel.session.put_on_desk(FightState(fight(*ships)))
    panel.controls.redraw()
    always = controls_shown(panel)
    assert always[0] == "Next turn" and len(always) <= 11

    def added(ship):
        panel.desk.card.ship.value = ship
        return [label for label in controls_shown(panel) if label not in always]

    assert added((PHROG, 2)) == ["Move", "Add leg", "Stay", "Plot", "Guidelines"]
    assert added(SHARK) == ["Move", "Add leg", "Split", "Stay", "Plot", "Guidelines"]
    panel.desk.card.typed.value = "plot none; guns 5"
    panel.desk.next_phase.click()
    aiming = ["Select", "Fire", "Target", "Fire", "Capture", "Hold fire", "Plot"]
    assert added(SHARK) == ["Undo", "Reset", *aiming]
    assert added((PHROG, 2)) == ["Undo"]
    panel.desk.next_phase.click()
    assert added(SHARK) == ["Undo"]


def test_an_export_never_replaces_another_branchs_or_battles(folder):
    session = DeskSession(folder, "battle", BattlePanel.SAMPLE, short_game=False)
    session.title = "Duel"
    session.state.next_turn()
    first = session.export(".html")
    assert session.export(".html") == first
    session.state.scrub(0)
    session.state.branch_here()
    branch = session.export(".html")
    session.put_on_desk(FightState(duel()))
    session.title = "Duel"
    names = [path.name for path in (first, branch, session.export(".html"))]
    assert names == ["duel-referee.html", "duel-branch-2-referee.html", "duel-referee-2.html"]


def test_a_new_game_has_new_planets_dice_and_computer_fleet(folder):
    session = DeskSession(folder, "games", GamesPanel.SAMPLE, short_game=True)
    session.setup.buy(SHIP_TYPES["Shark"])
    shown, seeds = session.setup.board.layout, []
    assert session.new_battle().battle.layout == shown
    for _ in range(2):
        session.begin(session.new_battle())
        session.setup.undo()
        seeds.append(session.state.fight.scenario.seed)
    assert seeds[0] != seeds[1]


def test_a_sample_gets_new_dice_but_not_one_that_tells_a_story_nor_a_file_of_ones_own(folder):
    files, samples = BattleFiles(folder), folder.samples / "battles"
    own = folder.path / "own.toml"
    own.write_bytes((samples / "shark-against-czar.toml").read_bytes())
    paths = samples / "shark-against-czar.toml", samples / "shark-takes-czar.toml", own
    assert [len({files.open(path).fight.scenario.seed for _ in range(3)}) for path in paths] == [3, 1, 1]


def test_a_real_die_is_listed_as_by_hand():
    state = FightState(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 15, 40)))
    state.overwrite(forecast.dice(state.draft, None, state.phase)[0].label, [6])
    assert forecast.dice(state.draft, None, state.phase)[0].caption.endswith("hits: 6 by hand")
