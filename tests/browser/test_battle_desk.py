from playwright.sync_api import expect

from workbench.battle.standalone.fight import Fight
from workbench.rules.sides import Side
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout


def headline(lab):
    return lab.panel.locator(".sc-headline").first


def log(lab):
    return lab.panel.locator(".sc-log")


def saved(lab, name):
    lab.press("Save")
    expect(lab.message).to_contain_text("Saved as")
    return Fight.open(lab.folder / "battles" / f"{name}.json")


def pick(lab, ship_type):
    row = lab.panel.locator(".sc-types option").filter(has_text=f"{ship_type}\u00a0").first
    row.click()
    lab.settle()


def test_the_shark_and_the_czar_are_set_out_and_fought_to_the_end_with_the_mouse_alone(lab):
    lab.open("battle.ipynb")
    lab.press("New battle")
    pick(lab, "Shark")
    lab.click_at(10, 30, "yard")
    lab.drag((10, 30), (20, 40), plot="yard")
    lab.press("Tode")
    pick(lab, "Czar")
    lab.click_at(55, 40, "yard")
    assert lab.fits_the_screen()
    lab.press("Begin")
    lab.click_at(20, 40, "board")
    lab.click_at(35, 40, "board")
    expect(lab.message).to_contain_text("it has 10 points (rule 9.2)")
    before = lab.pixel(20, 40, "board")
    lab.drag((35, 50), (38, 50), plot="board")
    panned = lab.pixel(20, 40, "board")
    lab.drag((20, 40), (26, 40), plot="board")
    assert before != panned == lab.pixel(20, 40, "board")
    lab.choose("Split", "6 guns, 3 defence")
    lab.press("Next phase")
    expect(log(lab)).to_contain_text("Phrog #1 (Shark) with 6 guns at range")
    assert lab.fits_the_screen()
    lab.press("Next turn")
    lab.press("Play on")

    fight = saved(lab, "new-battle")
    expect(headline(lab)).to_contain_text(str(fight.outcome))
    assert fight.battle.ended
    assert ((20, 40), (26, 40)) in [(track.spots[0], track.spots[-1]) for track in fight.records()[0].tracks]
    assert not lab.errors


def test_a_plot_is_changed_a_die_typed_the_turn_scrubbed_back_and_the_battle_exported(lab):
    lab.open("battle.ipynb")
    lab.press("Next turn")
    lab.choose("Ship", "Phrog #1 (Shark)")
    lab.type("Plot", "plot E10; guns 9")
    lab.panel.get_by_label("Real dice").check()
    lab.choose("Roll", "On Tode #1 (Czar), hits")
    lab.type("Dice", "6")
    expect(log(lab)).to_contain_text("die 6 (by hand)")
    lab.reload()
    expect(log(lab)).to_contain_text("die 6 (by hand)")
    lab.press("Next turn")
    expect(log(lab)).to_contain_text("Turn 2: gunfire")

    track = lab.panel.locator(".noUi-base").bounding_box()
    lab.page.mouse.click(track["x"] + 2, track["y"] + track["height"] / 2)
    expect(headline(lab)).to_contain_text("Turn 1: plot (already fought)")
    lab.settle()
    assert lab.data("ships", "board")["x"] == [10, 70]
    lab.press("Files…")
    lab.press("PDF")
    lab.press("HTML")
    assert list(saved(lab, "shark-against-czar").turns[1].ruling.dice.values()) == [6]
    assert (lab.folder / "battles" / "shark-against-czar-referee.pdf").read_bytes().startswith(b"%PDF")

    replay = lab.context.new_page()
    replay.set_content(
        (lab.folder / "battles" / "shark-against-czar-referee.html").read_text(encoding="utf-8")
    )
    for _ in range(2):
        replay.get_by_role("button", name="Next").click()
    expect(replay.locator(".replay-turn:visible")).to_contain_text("die 6 (by hand)")
    assert not lab.errors


def test_a_fleet_is_bought_and_a_turn_played_of_game_ii_and_of_game_iv(lab):
    lab.open("games.ipynb")
    pick(lab, "Shark")
    lab.press("Buy")
    pick(lab, "Moa")
    lab.press("Buy")
    expect(headline(lab)).to_have_text("2 ships, 120 MT; 1,080 MT left")
    for game, choice, start, goal in (
        (Game.HEXES, "II: hexes", (18, 3), (22, 5)),
        (Game.TABLE, "IV: the table", (2400, 200), (2700, 400)),
    ):
        board = board_for(Layout(game))
        lab.choose("Game", choice)
        lab.press("Begin")
        lab.choose("Zoom", "Close up")
        lab.choose("Ship", "#1 (Shark)")
        lab.click_at(*board.point(goal), "board")
        assert lab.fits_the_screen()
        lab.press("Done")
        expect(headline(lab)).to_contain_text("Turn 2: Phrog, plot")

        fight = saved(lab, f"game-{game.lower()}")
        before, after = (
            next(c.at for c in fight.battle_after(turn).combatants if c.ship.id == (Side.PHROG, 1))
            for turn in (0, 1)
        )
        assert before == start and board.distance(after, goal) <= 0.1 * board.unit
        lab.press("New game")
    assert not lab.errors


def test_a_long_trial_is_stopped_and_the_panel_still_answers(lab):
    lab.open("odds.ipynb")
    lab.press("Two fleets")
    lab.panel.get_by_label("Fights").fill("10000")
    lab.button("Fight").click()
    lab.panel.get_by_text("Stop", exact=True).click()
    expect(lab.message).to_contain_text("of the 10,000 fights")
    lab.settle()
    lab.type("Fights", "2")
    expect(lab.panel).to_contain_text("Of 2 fights")
