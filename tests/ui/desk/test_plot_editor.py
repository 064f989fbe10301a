import pytest

from tests.ui.desk.battles import CZAR, PHROG, SHARK, STILL, TODE, duel, fight, in_hand, spot_of
from workbench.errors import Illegal, Unreadable
from workbench.intel.battles import Phase
from workbench.orders.combat import Leg, Volley
from workbench.space.squares import Direction
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.scene import scene
from workbench.ui.desk.model.state import Tool
from workbench.ui.desk.pages import log_lines, log_page, roster_page
from workbench.ui.desk.ship_card import describe


def test_the_desk_opens_with_each_proposed_plot_as_an_arrow():
    sitting = in_hand(duel(czar=(75, 40), tode=""), None)
    arrows = {arrow.spots[0]: arrow.spots[-1] for arrow in scene(sitting).arrows}
    sitting.next_turn()
    assert arrows == {(10, 40): spot_of(sitting, SHARK), (75, 40): spot_of(sitting, CZAR)}


def test_9_2_a_click_takes_a_ship_in_hand_and_shows_where_it_can_go():
    sitting = in_hand(ship=None)
    sitting.click((10.2, 39.9))
    reach = set(scene(sitting).reach)
    assert {(20, 40), (10, 50), (15, 45)} <= reach
    # West of it lies only past a turn, which takes a step north and a step back.
    assert (2, 40) in reach and not {(21, 40), (1, 40)} & reach


def test_clicks_plot_a_move_and_add_a_leg():
    sitting = in_hand()
    sitting.click((14, 40))
    sitting.tool = Tool.LEG
    sitting.click((14, 43))
    assert sitting.hand.plot.legs == (Leg(Direction.E, 4), Leg(Direction.N, 3))
    sitting.next_phase()
    assert spot_of(sitting, SHARK) == (14, 43)


def test_a_square_under_the_ships_own_counter_can_be_clicked():
    sitting = in_hand()
    sitting.click((11, 40), slack=2)
    assert sitting.hand.walk.end == (11, 40)


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ((21, 40), r"11 away, and it has 10 points \(rule 9.2\)"),
        ((1, 40), r"too few points to make the turn.*\(rule 9.2\)"),
        ((12, 44), r"stars and planets block \(rule 9.2\)"),
    ],
)
def test_9_2_an_illegal_move_names_its_rule_and_changes_nothing(goal, reason):
    sitting = in_hand(duel(head="star = true\nplanets = [[12, 44]]"))
    with pytest.raises(Illegal, match=reason):
        sitting.click(goal)
    assert not sitting.draft.ruling.plots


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
    sitting = in_hand()
    with pytest.raises(Illegal, match=rf"Phrog #1 \(Shark\).*\(rule {rule}\)"):
        sitting.hand.write(plot)
    assert not sitting.draft.ruling.plots


@pytest.mark.parametrize("text", ["go home", "plot sideways", "plot E1\n#1: plot E2"])
def test_words_that_are_not_one_plot_are_refused(text):
    with pytest.raises(Unreadable):
        in_hand().hand.write(text)


def test_10_2_range_and_odds_are_shown_before_the_dice():
    sitting = in_hand()
    sitting.hand.write("plot E5; guns 9")
    sitting.next_phase()
    czar = sitting.aimed_at(sitting.hand)
    assert forecast.range_to(sitting.hand, czar) == "range 30"
    assert forecast.volley_choices(sitting.hand, czar)[1] == ("1 gun: 1 to 6, below 1:5", 1)
    assert [line.range for line in scene(sitting).sight_lines] == [30]
    log = [text for _, text in log_lines(sitting)]
    laid = "with 9 guns at range 30 on Tode #1 (Czar): 9 to 6, row 3:2, hits by die 0 1 2 3 4 4."
    assert f"Phrog #1 (Shark) {laid}" in log
    assert not any("fires" in text for text in log)


def test_10_2_guns_are_shared_among_targets_without_changing_the_split():
    sitting = in_hand(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 30, 40), (TODE, "King", 30, 45)))
    sitting.hand.write("plot none; guns 7")
    sitting.next_phase()
    sitting.tool = Tool.FIRE
    sitting.click((30, 40))
    sitting.hand.fire_at(sitting.hand.enemies()[1], 3)
    assert set(sitting.hand.plot.fire) == {Volley(1, 4), Volley(2, 3)}
    assert sitting.hand.plot.guns == 7


def test_a_new_move_may_spoil_an_old_aim_and_the_card_says_so():
    sitting = in_hand()
    sitting.hand.write("plot none; fire 5 at contact 1")
    sitting.click((10, 50))
    assert "the range is 45, and its guns reach 40 (rule 10.1)" in describe(sitting.hand)


def test_10_5_a_ship_is_held_and_swung_into_the_star_with_the_mouse():
    ships = (PHROG, "Paralyzer", 36, 36), (TODE, "Scout", 30, 36)
    sitting = in_hand(fight(*ships, head="star = true\nplanets = []", tode=STILL))
    sitting.hand.change(legs=())
    sitting.tool = Tool.SWING
    with pytest.raises(Illegal, match=r"within 10 of the holder \(rule 10.5\)"):
        sitting.click((60, 60))
    sitting.click((39, 39))
    sitting.next_turn()
    assert sitting.fight.winner is PHROG


def test_14_a_click_past_the_far_end_runs_a_merchant_off():
    head = 'game = "II"\nsouth = "Phrog"\n[victory]\ngoal = "convoy"'
    sitting = in_hand(fight((PHROG, "Tramp Freighter", 3, 43), (TODE, "Czar", 30, 44), head=head))
    with pytest.raises(Illegal, match=r"beyond a wall \(rule 14\)"):
        sitting.click(sitting.board.point((0, 43)))
    sitting.click(sitting.board.point((3, 47)))
    sitting.next_turn()
    assert sitting.headline == "After turn 1. Phrog wins: 1 merchant got off the far end."


def test_the_referee_is_told_which_ship_a_contact_number_means():
    sitting = in_hand(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 70, 40), ("Pirate", "Scout", 25, 40)))
    sitting.hand.write("plot none; fire 2 at contact 2")
    assert "Contact 2 is Pirate #1." in describe(sitting.hand)


def test_undo_and_reset_give_the_ship_back():
    sitting = in_hand()
    proposed = sitting.hand.plot
    sitting.click((14, 40))
    sitting.hand.split(2)
    sitting.draft.undo()
    assert (sitting.hand.walk.end, sitting.hand.given.guns) == ((14, 40), None)
    sitting.hand.withdraw()
    assert sitting.hand.plot == proposed


def seen_by_phrog(sitting):
    sitting.viewer = PHROG
    hand = sitting.hand
    pages = log_page(sitting), roster_page(sitting.view), describe(hand)
    ranges = [forecast.range_to(hand, enemy) for enemy in hand.enemies()]
    return scene(sitting), pages, ranges, forecast.dice(sitting.draft, PHROG, sitting.phase)


def test_13_before_the_move_a_sides_view_does_not_depend_on_the_enemys_plot():
    near, far = (in_hand(duel(czar=(58, 40), tode=f"#1: plot {legs}")) for legs in ("W10; guns 9", "E10"))
    assert seen_by_phrog(near) == seen_by_phrog(far)


def test_13_before_the_guns_fire_a_sides_view_does_not_depend_on_the_enemys_split():
    sittings = [in_hand(duel(tode=f"#1: plot none; guns {guns}")) for guns in (0, 9)]
    for sitting in sittings:
        sitting.viewer, sitting.phase = PHROG, Phase.MOVE
    armed, unarmed = (
        (seen_by_phrog(s), forecast.volley_choices(s.hand, s.aimed_at(s.hand))) for s in sittings
    )
    assert armed == unarmed
    assert "Czar" not in str(armed)


def test_9_1_a_side_plots_before_the_move_and_aims_after_it():
    sitting = in_hand()
    sitting.viewer = PHROG
    with pytest.raises(Illegal, match=r"after the move.*\(rule 10.2\)"):
        sitting.hand.fire_at(sitting.aimed_at(sitting.hand))
    sitting.next_phase()
    with pytest.raises(Illegal, match=r"before the ships move \(rule 9.1\)"):
        sitting.hand.split(1)
    sitting.click((45, 40))
    assert sitting.hand.given.fire == (Volley(1),)
