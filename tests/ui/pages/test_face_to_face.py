import pytest

from tests.ui.desk.wire import all_text, held_when_the_curtain_fell, wire
from tests.ui.pages.pond import ATTACK, at_war, close_mailing
from workbench import Campaign
from workbench.battle.sight import sides_in
from workbench.intel.battles import Phase
from workbench.rules.sides import Side
from workbench.ui.framework.drafts import Drafts
from workbench.ui.week.handed_battle import HandedBattle
from workbench.ui.week.panel import WeekPanel
from workbench.ui.week.run import Run

PHROG, TODE = Side.PHROG, Side.TODE
pytestmark = pytest.mark.slow


@pytest.fixture
def run(campaign, drafts):
    """Stopped at the first of week 2's two battles, with two weeks to run."""
    at_war(campaign)
    campaign.run(1)
    close_mailing(campaign)
    run = Run(campaign, drafts)
    run.start(2, True, lambda *_: None)
    return run


def reopened(campaign, drafts):
    campaign = Campaign.open(campaign.folder)
    run = Run(campaign, drafts)
    run.resume()
    return HandedBattle(campaign, run, drafts)


def splits(campaign, square):
    turns = campaign.stored.battle_turns(square, weeks=2)
    log = (entry.text for turn in turns if turn.before.viewer is None for entry in turn.log)
    return sorted(text.split(" into ")[1] for text in log if " into " in text)


def test_9_7_their_plots_are_the_ruling_week_after_week_and_outlive_the_kernel(run, campaign, drafts):
    square, goes = run.setup.battle.square, []
    HandedBattle(campaign, run, drafts).hand_over()
    while turn := (battle := reopened(campaign, drafts)).turn():
        goes.append(turn.go)
        assert not turn.draft.can_undo
        if turn.phase is Phase.PLOT:
            turn.select(turn.commanded[0].ship.id)
            turn.editor.write(f"plot none; guns {1 if turn.viewer is PHROG else 0}")
        battle.done(other_battles_stop=False)
    campaign.reload()
    assert campaign.week == 4
    assert splits(campaign, square) == ["0 guns and 10 defence."] * 2 + ["1 gun and 8 defence."] * 2
    assert goes[:2] == [(PHROG, Phase.PLOT), (TODE, Phase.PLOT)]
    assert set(goes[-2:]) == {(PHROG, Phase.END), (TODE, Phase.END)}
    assert battle.players_have_the_screen and campaign.audit().differ == 0


def test_9_7_the_weeks_other_battle_goes_to_the_referee_and_then_theirs_comes_back(run, campaign, drafts):
    battle, square = HandedBattle(campaign, run, drafts), run.setup.battle.square
    battle.hand_over()
    while battle.turn():
        battle.done(other_battles_stop=True)
    assert (campaign.week, run.setup.battle.square != square) == (2, True)
    battle.referee_takes_the_screen()
    assert not battle.players_have_the_screen
    run.accept(run.ruling, True, lambda *_: None)
    assert (campaign.week, battle.turn().headline) == (3, "Turn 2: Phrog, plot moves and splits")


def test_13_the_players_are_sent_nothing_of_the_referees_or_each_others(run, folder):
    secrets = ("Rana", "Czar", "Shark", "battle 1 of 2", "Rover")
    with wire() as sent:
        panel = WeekPanel(folder)
        panel.desk.hand_over.click()
        curtain = panel.face_to_face.curtain
        assert [secret for secret in secrets if secret in held_when_the_curtain_fell(sent, curtain)] == []
    with wire() as sent:
        panel = WeekPanel(folder)
        curtain = panel.face_to_face.curtain
        assert curtain.is_down and not any(secret in all_text(sent) for secret in secrets)
        curtain.lift.click()
        card = curtain.screen.card
        card.ship.index, card.split.value = 1, 2
        assert "Guidelines: " in card.words.value
        curtain.screen.stop.click()
        assert [secret for secret in secrets if secret in all_text(sent)] == ["Shark"]
    curtain.lift.click()
    assert [plot.guns for _, plot in panel.desk.state.turn.ruling.plots] == [2]


def test_13_no_link_leads_from_the_players_screen_to_the_referees_pages_unasked(run, folder):
    panel = WeekPanel(folder)
    curtain = panel.face_to_face.curtain

    def has_links():
        return "mail.ipynb" in panel._title_bar.value

    seen = [has_links()]
    for step in (
        panel.desk.hand_over.click,
        curtain.lift.click,
        panel._other_pages.click,
        lambda: panel.answer(True),
        lambda: curtain.screen.stop.click(),
        curtain.lift.click,
    ):
        step()
        seen.append(has_links())
    assert seen == [True, False, False, False, True, False, True]


PIRATES = """
name = "Cove"
seed = 7
stars = [
    { name = "Phrog", at = [20, 20] },
    { name = "Tode", at = [150, 200] },
    { name = "Pirate", at = [60, 60] },
]
zones = [{ kind = "domain", group = "Pirate", rectangles = [[55, 55, 74, 64]] }]
fleets = [
    { side = "Phrog", name = "Hunter", at = [57, 60], ships = ["Shark"] },
    { side = "Tode", name = "Raider", at = [63, 60], ships = ["Czar"] },
]
"""


@pytest.mark.parametrize(
    ("tode", "present", "people"),
    [
        ("Raider: go home", {PHROG, Side.PIRATE}, [PHROG, Side.PIRATE]),
        ("Raider: go to (60,60)", {PHROG, TODE, Side.PIRATE}, [PHROG, TODE]),
    ],
)
def test_9_7_the_second_person_takes_an_independent_unless_both_players_are_there(
    folder, tode, present, people
):
    (folder.path / "cove.toml").write_text(PIRATES, encoding="utf-8")
    campaign = Campaign.new(folder.path / "cove", source=folder.path / "cove.toml")
    campaign.file_orders(f"{ATTACK}Hunter: go to (60,60)", "Phrog")
    campaign.file_orders(f"{ATTACK}{tode}", "Tode")
    drafts = Drafts(folder, campaign.folder)
    run = Run(campaign, drafts)
    run.start(2, True, lambda *_: None)
    assert (campaign.week, set(sides_in(run.setup.battle))) == (2, present)
    HandedBattle(campaign, run, drafts).hand_over()
    goes = []
    while turn := (battle := reopened(campaign, drafts)).turn():
        goes.append(turn.go)
        assert {counter.side for counter in turn.view.counters if counter.ship} <= {turn.viewer}
        if turn.phase is Phase.PLOT:
            turn.select(turn.commanded[0].ship.id)
            turn.editor.write("plot none; guns 0")
        battle.done(other_battles_stop=False)
    assert [side for side, phase in goes if phase is Phase.PLOT] == people
    assert {side for side, phase in goes if phase is Phase.END} == set(people)
    campaign.reload()
    assert campaign.week == 3 and campaign.audit().differ == 0
    assert sum(split.startswith("0 guns") for split in splits(campaign, (60, 60))) >= 2
