import pytest

from workbench import Campaign, Illegal
from workbench.advice.admiral import Temperament
from workbench.rules.sides import Side
from workbench.ui.practice.game import PracticeGame, PracticeSettings, described, games
from workbench.ui.practice.panel import PracticePanel


@pytest.fixture
def game(folder):
    return PracticeGame.begin(folder, PracticeSettings(Side.TODE, Temperament.BOLD, weeks=2), seed=3)


def truth(folder, game):
    return Campaign.open(folder.path / "practice-games" / game.name)


@pytest.mark.slow
def test_13_the_admiral_plays_the_other_side_and_the_player_sees_only_his_own(folder, game):
    game.box.type("build 1 Spy as Eye")
    game.play()
    assert (game.view.week, [fleet.name for fleet in game.view.fleets]) == (3, ["Eye"])
    assert not any(star.home_of is Side.PHROG for star in game.view.stars)
    assert truth(folder, game).view("Phrog").fleets
    assert (game.view.mailing, game.box.text) == (1, "")
    assert not list(folder.path.rglob("report.*"))


def test_the_game_is_not_among_the_referees_campaigns(folder, game):
    assert (folder.campaigns(), folder.current, games(folder)) == ([], None, ["game-1"])


def test_orders_with_an_error_play_nothing(folder, game):
    game.box.type("build 1 Shrak")
    with pytest.raises(Illegal, match="Mend"):
        game.play()
    assert truth(folder, game).week == 1


@pytest.mark.slow
def test_a_mailing_that_was_cut_short_is_played_to_its_end(folder, game):
    def cut_short(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        game.play(cut_short)
    again = PracticeGame(folder, game.name)
    assert again.is_interrupted
    again.play()
    assert (again.view.week, again.view.mailing, again.box.is_open) == (3, 1, True)


def type_in(panel, text, key=None):
    panel.frame.hear(None, {"text": text, "key": key or panel.frame.page["key"], "tab": "one"}, None)


@pytest.mark.slow
def test_he_comes_back_to_his_game_and_his_orders_and_none_lands_on_another_mailing(folder, game):
    panel = PracticePanel(folder)
    panel.controls.act(panel.resume)(game.name)
    type_in(panel, "build 2 Moa")
    again = PracticePanel(folder)
    assert (again.game.name, again.frame.draft["text"]) == ("game-1", "build 2 Moa")
    assert "Tode&#39;s report" in again.frame.page["html"]
    played = again.frame.page["key"]
    again.play.click()
    type_in(again, "build 3 Moa", played)
    assert (again.game.box.text, again.frame.draft["text"]) == ("", "")


@pytest.mark.slow
def test_a_mailing_is_taken_back_with_its_orders_and_earlier_reports_can_be_read(folder, game):
    with pytest.raises(Illegal, match="No mailing"):
        game.undo()
    for orders in ("build 1 Spy as Eye", "build 1 Moa as Bird"):
        game.box.type(orders)
        game.play()
    reports = [game.report(mailing) for mailing in range(3)]
    assert [(view.mailing, view.week, len(view.fleets)) for view in reports] == [
        (0, 1, 0),
        (1, 3, 1),
        (2, 5, 2),
    ]
    assert all(view.letter for view in reports)
    game.box.type("Bird: go home")
    game.undo()
    assert (game.view.week, game.view.mailing, game.box.text.strip()) == (3, 1, "build 1 Moa as Bird")
    assert described(folder, game.name) == "Practice 1: Tode against a bold admiral, before week 3"
    game.box.put_back()
    assert game.box.text == "Bird: go home"
    game.box.type("concede")
    game.play()
    assert game.title.endswith("lost in week 3")
    assert game.view.letter.dice.key != reports[2].letter.dice.key
    game.undo()
    assert (game.view.week, game.view.outcome, game.box.is_open) == (3, None, True)


def test_the_chronicle_waits_for_the_end_of_the_game(game):
    with pytest.raises(Illegal, match="waits for the end"):
        game.chronicle(lambda done, total: None)
    game.box.type("concede")
    game.play()
    assert game.view.outcome.winner is Side.PHROG
    assert game.chronicle(lambda done, total: None).is_file()


@pytest.mark.slow
def test_a_damaged_game_leaves_him_free_to_start_another(folder, game):
    folder.remember("practice", game=game.name)
    (folder.path / "practice-games" / game.name / "practice.json").write_bytes(b"{")
    panel = PracticePanel(folder)
    assert "is damaged" in panel.message
    panel.starting.click()
    assert panel.game.name == "game-2"
