import pytest

from tests.ui.desk.battles import CZAR, PHROG, SHARK, STILL, TODE, duel, fight, selected, spot_of
from workbench.errors import Illegal, Unreadable
from workbench.intel.battles import Phase
from workbench.orders.combat import Leg, Volley
from workbench.space.squares import Direction
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.abilities import Tool
from workbench.ui.desk.model.scene import scene
from workbench.ui.desk.pages import log_lines, log_page, roster_page
from workbench.ui.desk.ship_card import describe


def test_the_desk_opens_with_each_proposed_plot_as_an_arrow():
    state = selected(duel(czar=(75, 40), tode=""), None)
    arrows = {arrow.spots[0]: arrow.spots[-1] for arrow in scene(state).arrows}
    state.next_turn()
    assert arrows == {(10, 40): spot_of(state, SHARK), (75, 40): spot_of(state, CZAR)}


def test_9_2_a_click_selects_a_ship_and_shows_where_it_can_go():
    state = selected(ship=None)
    state.click((10.2, 39.9))
    reach = set(scene(state).reach)
    assert {(20, 40), (10, 50), (15, 45)} <= reach
    # West of it lies only past a turn, which takes a step north and a step back.
    assert (2, 40) in reach and not {(21, 40), (1, 40)} & reach


def test_clicks_plot_a_move_and_add_a_leg():
    state = selected()
    state.click((14, 40))
    state.tool = Tool.LEG
    state.click((14, 43))
    assert state.editor.plot.legs == (Leg(Direction.E, 4), Leg(Direction.N, 3))
    state.next_phase()
    assert spot_of(state, SHARK) == (14, 43)


def test_a_square_under_the_ships_own_counter_can_be_clicked():
    state = selected()
    state.click((11, 40), slack=2)
    assert state.editor.walk.end == (11, 40)


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ((21, 40), r"11 away, and it has 10 points \(rule 9.2\)"),
        ((1, 40), r"too few points to make the turn.*\(rule 9.2\)"),
        ((12, 44), r"stars and planets block \(rule 9.2\)"),
    ],
)
def test_9_2_an_illegal_move_names_its_rule_and_changes_nothing(goal, reason):
    state = selected(duel(head="star = true\nplanets = [[12, 44]]"))
    with pytest.raises(Illegal, match=reason):
        state.click(goal)
    assert not state.draft.ruling.plots


@pytest.mark.parametrize(
    ("plot", "rule"),
    [
        ("plot W3", "9.2"),
        ("guns 10", "4.1"),
        ("plot none; guns 3; fire 5 at contact 1", "10.2"),
        ("plot N10; fire 5 at contact 1", "10.1"),
        ("plot none; hold contact 1", "10.5"),
        ("lay offal; plot E1", "10.6"),
        ("leave W", "9.4"),
        ("plot none; land on the planet", "9.5"),
    ],
)
def test_a_typed_plot_that_the_engine_would_cut_is_refused_with_the_rule(plot, rule):
    state = selected()
    with pytest.raises(Illegal, match=rf"Phrog #1 \(Shark\).*\(rule {rule}\)"):
        state.editor.write(plot)
    assert not state.draft.ruling.plots


@pytest.mark.parametrize("text", ["go home", "plot sideways", "plot E1\n#1: plot E2"])
def test_words_that_are_not_one_plot_are_refused(text):
    with pytest.raises(Unreadable):
        selected().editor.write(text)


def test_10_2_range_and_odds_are_shown_before_the_dice():
    state = selected()
    state.editor.write("plot E5; guns 9")
    state.next_phase()
    czar = state.aimed_at(state.editor)
    assert forecast.range_to(state.editor, czar) == "range 30"
    assert forecast.volley_choices(state.editor, czar)[1] == ("1 gun: 1 to 6, below 1:5", 1)
    assert [line.range for line in scene(state).sight_lines] == [30]
    log = [text for _, text in log_lines(state)]
    laid = "with 9 guns at range 30 on Tode #1 (Czar): 9 to 6, row 3:2, hits by die 0 1 2 3 4 4."
    assert f"Phrog #1 (Shark) {laid}" in log
    assert not any("fires" in text for text in log)


def test_10_2_guns_are_shared_among_targets_without_changing_the_split():
    state = selected(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 30, 40), (TODE, "King", 30, 45)))
    state.editor.write("plot none; guns 7")
    state.next_phase()
    state.tool = Tool.FIRE
    state.click((30, 40))
    state.editor.fire_at(state.editor.enemies()[1], 3)
    assert set(state.editor.plot.fire) == {Volley(1, 4), Volley(2, 3)}
    assert state.editor.plot.guns == 7


def test_a_new_move_may_spoil_an_old_aim_and_the_card_says_so():
    state = selected()
    state.editor.write("plot none; fire 5 at contact 1")
    state.click((10, 50))
    assert "the range is 45, and its guns reach 40 (rule 10.1)" in describe(state.editor)


def test_10_5_a_ship_is_held_and_swung_into_the_star_with_the_mouse():
    ships = (PHROG, "Paralyzer", 36, 36), (TODE, "Scout", 30, 36)
    state = selected(fight(*ships, head="star = true\nplanets = []", tode=STILL))
    state.editor.change(legs=())
    state.next_phase()
    state.tool = Tool.SWING
    with pytest.raises(Illegal, match=r"within 10 of the holder \(rule 10.5\)"):
        state.click((60, 60))
    state.click((39, 39))
    state.next_turn()
    assert state.fight.winner is PHROG


def test_14_a_click_past_the_far_end_runs_a_merchant_off():
    head = 'game = "II"\nsouth = "Phrog"\n[victory]\ngoal = "convoy"'
    state = selected(fight((PHROG, "Tramp Freighter", 3, 43), (TODE, "Czar", 30, 44), head=head))
    with pytest.raises(Illegal, match=r"beyond a wall \(rule 14\)"):
        state.click(state.board.point((0, 43)))
    state.click(state.board.point((3, 47)))
    state.next_turn()
    assert state.headline == "After turn 1. Phrog wins: 1 merchant got off the far end."


def test_the_referee_is_told_which_ship_a_contact_number_means():
    state = selected(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 70, 40), ("Pirate", "Scout", 25, 40)))
    state.editor.write("plot none; fire 2 at contact 2")
    assert "Contact 2 is Pirate #1." in describe(state.editor)


def test_undo_and_reset_give_the_ship_back():
    state = selected()
    proposed = state.editor.plot
    state.click((14, 40))
    state.editor.split(2)
    state.draft.undo()
    assert (state.editor.walk.end, state.editor.given.guns) == ((14, 40), None)
    state.editor.withdraw()
    assert state.editor.plot == proposed


def seen_by_phrog(state):
    state.viewer = PHROG
    editor = state.editor
    pages = log_page(state), roster_page(state.view), describe(editor)
    ranges = [forecast.range_to(editor, enemy) for enemy in editor.enemies()]
    return scene(state), pages, ranges, forecast.dice(state.draft, PHROG, state.phase)


def test_13_before_the_move_a_sides_view_does_not_depend_on_the_enemys_plot():
    near, far = (selected(duel(czar=(58, 40), tode=f"#1: plot {legs}")) for legs in ("W10; guns 9", "E10"))
    assert seen_by_phrog(near) == seen_by_phrog(far)


def test_13_before_the_guns_fire_a_sides_view_does_not_depend_on_the_enemys_split():
    sittings = [selected(duel(tode=f"#1: plot none; guns {guns}")) for guns in (0, 9)]
    for state in sittings:
        state.viewer, state.phase = PHROG, Phase.MOVE
    armed, unarmed = (
        (seen_by_phrog(s), forecast.volley_choices(s.editor, s.aimed_at(s.editor))) for s in sittings
    )
    assert armed == unarmed
    assert "Czar" not in str(armed)


def test_9_1_a_side_plots_before_the_move_and_aims_after_it():
    state = selected()
    state.viewer = PHROG
    with pytest.raises(Illegal, match=r"after the move.*\(rule 10.2\)"):
        state.editor.fire_at(state.aimed_at(state.editor))
    state.next_phase()
    with pytest.raises(Illegal, match=r"before the ships move \(rule 9.1\)"):
        state.editor.split(1)
    state.click((45, 40))
    assert state.editor.given.fire == (Volley(1),)


@pytest.mark.parametrize("kind", ["Paralyzer", "Shark"])
def test_10_1_the_range_to_a_target_goes_round_a_star(kind):
    # The star covers 39 to 41 each way: 6 squares across, and 2 up and 2 down again to clear it.
    state = selected(fight((PHROG, kind, 37, 40), (TODE, "Czar", 43, 40), head="star = true\nplanets = []"))
    state.editor.change(legs=())
    state.next_phase()
    assert forecast.range_to(state.editor, state.aimed_at(state.editor)) == "range 10"


def test_9_7_the_log_says_that_a_plot_was_changed_or_cut():
    state = selected(duel(tode="#1: plot E30"))
    state.editor.split(2)
    state.next_turn()
    state.viewer = TODE
    assert "The referee changed a plot" in log_page(state) and "Your plot was cut" in log_page(state)


def test_13_a_sides_plot_is_taken_or_refused_whatever_the_enemy_has_plotted():
    # At 62 squares the Shark may leave after a step, unless the Czar comes nearer in the same move.
    states = [selected(duel(czar=(71, 40), tode=f"#1: plot {legs}")) for legs in ("W10", "E10")]
    for state in states:
        state.viewer = PHROG
        state.editor.write("plot N1; leave W")
    assert seen_by_phrog(states[0]) == seen_by_phrog(states[1])
