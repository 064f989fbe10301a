import pytest

from workbench import Campaign, Illegal
from workbench.advice.admiral import Temperament
from workbench.rules.sides import Side
from workbench.ui.practice.game import PracticeGame, PracticeSettings, games
from workbench.ui.practice.panel import PracticePanel


@pytest.fixture
def game(folder):
    return PracticeGame.begin(folder, PracticeSettings(Side.TODE, Temperament.BOLD, weeks=2), seed=3)


def truth(folder, game):
    return Campaign.open(folder.path / "practice-games" / game.name)


def test_13_the_admiral_plays_the_other_side_and_the_player_sees_only_his_own(folder, game):
    game.box.type("build 1 Spy as Eye")
    game.play()
    assert (game.view.week, [fleet.name for fleet in game.view.fleets]) == (3, ["Eye"])
    assert not any(star.home_of is Side.PHROG for star in game.view.stars)
    assert truth(folder, game).view("Phrog").fleets
    assert "Mailing: 2" in game.box.text
    assert not list(folder.path.rglob("report.*"))


def test_the_game_is_not_among_the_referees_campaigns(folder, game):
    assert (folder.campaigns(), folder.current, games(folder)) == ([], None, ["game-1"])


def test_orders_with_an_error_play_nothing(folder, game):
    game.box.type("build 1 Shrak")
    with pytest.raises(Illegal, match="Mend"):
        game.play()
    assert truth(folder, game).week == 1


def test_a_mailing_that_was_cut_short_is_played_to_its_end(folder, game):
    def cut_short(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        game.play(cut_short)
    again = PracticeGame(folder, game.name)
    assert again.is_interrupted
    again.play()
    assert (again.view.week, again.view.mailing, again.box.is_open) == (3, 1, True)


def test_he_comes_back_to_his_game_and_his_orders(folder, game):
    panel = PracticePanel(folder)
    panel.controls.act(panel.resume)(game.name)
    panel.editor.text.value = "build 2 Moa"
    again = PracticePanel(folder)
    assert (again.game.name, again.editor.text.value, again.chart_pane.chart.view.side) == (
        "game-1",
        "build 2 Moa",
        "Tode",
    )


def test_the_chronicle_waits_for_the_end_of_the_game(game):
    with pytest.raises(Illegal, match="waits for the end"):
        game.chronicle(lambda done, total: None)
    game.box.type("concede")
    game.play()
    assert game.view.outcome.winner is Side.PHROG
    assert game.chronicle(lambda done, total: None).is_file()


def test_a_damaged_game_leaves_him_free_to_start_another(folder, game):
    folder.remember("practice", game=game.name)
    (folder.path / "practice-games" / game.name / "practice.json").write_bytes(b"{")
    panel = PracticePanel(folder)
    assert "is damaged" in panel.message
    panel.starting.click()
    assert panel.game.name == "game-2"
