import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet
from workbench.advice.check import check


def warnings(orders, enemy="Czar"):
    """After one turn of battle, in which the Shark came on east from (1,40) to (11,40)."""
    own = fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(PHROG, "Help", "Moa", at=(46, 50))
    game = Game(
        *own, fleet(PHROG, "Mule", "Cargo Ship", at=(46, 50)), fleet(TODE, "Them", enemy, at=(51, 50))
    )
    game.play("Us: move E1; in battle close", "Them: move W1; in battle hold position", weeks=2)
    checked = check(game.view(PHROG), orders, vouched=True)
    assert not checked.errors
    return [problem.message for problem in checked.warnings]


@pytest.mark.parametrize(
    ("plot", "words"),
    [
        ("plot W2 N2", "cut short at (11,40)"),
        ("plot E11", "cut short at (21,40)"),
        ("plot E10; guns 10", "has only 9 guns"),
        ("guns 4; fire 6 at contact 1", "cannot fire 6"),
        ("plot none; fire 4 at contact 1", "out of range of contact 1"),
    ],
)
@pytest.mark.parametrize("who", ["#1", "Us"])
def test_9_1_the_receipt_warns_of_a_plot_that_cannot_be_played(who, plot, words):
    assert any(message.startswith("#1 ") and words in message for message in warnings(f"{who}: {plot}"))


@pytest.mark.parametrize("orders", ["#1: plot N2 W2; guns 9", "in week 5, #1: plot W2"])
def test_a_plot_that_is_legal_or_for_a_later_board_gets_no_warning(orders):
    assert warnings(orders) == []


@pytest.mark.parametrize(
    ("orders", "is_warned"),
    [
        ("Help: join Us", False),
        ("Help: join Us; on meeting attack if enemy is smaller, else retreat", True),
        ("all: on meeting retreat\nHelp: go to (50,50)", True),
        ("all: on meeting retreat\nHelp: go to (50,50); on meeting attack", False),
        ("Mule: go to (50,50)", True),
        ("Mule: go to (48,50)", False),
    ],
)
def test_8_3_the_receipt_warns_of_a_fleet_that_would_wait_outside_the_battle(orders, is_warned):
    assert any("waits outside it" in message for message in warnings(orders)) is is_warned


@pytest.mark.parametrize(
    ("enemy", "guideline", "is_warned"),
    [("Monster", "target contact 1", True), ("Monster", "close", False), ("Czar", "target contact 1", False)],
)
def test_9_7_the_receipt_warns_of_a_fleet_that_may_make_off_from_the_battle(enemy, guideline, is_warned):
    # A Shark and a Moa have 11 factors, against 24 or 10.
    told = warnings(f"Help: go to (50,50); on meeting attack; in battle {guideline}", enemy)
    assert any("makes off if it is outmatched" in message for message in told) is is_warned


@pytest.mark.parametrize(("band", "is_warned"), [("35", True), ("17 to 30", True), ("10 to 30", False)])
def test_10_1_the_receipt_warns_of_a_range_that_the_guns_do_not_reach(band, is_warned):
    told = warnings(f"Help: in battle keep range {band}")
    assert any("#2 Moa reach no more than 16" in message for message in told) is is_warned


def test_5_2_ships_built_for_a_fleet_in_battle_are_said_to_be_a_fleet_of_their_own():
    game = Game(fleet(PHROG, "Us", "Shark", at=(19, 20)), fleet(TODE, "Them", "Czar", at=(21, 20)))
    game.play("Us: move E1; in battle hold fire", "Them: move W1; in battle hold fire", weeks=2)
    (warning,) = check(game.view(PHROG), "build 1 Moa as Us", vouched=True).warnings
    assert warning.message.startswith("Us is in battle, so the ships will be a fleet of their own")


def test_8_3_a_fleet_that_is_to_break_off_waits_outside_a_battle():
    own = fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(PHROG, "Help", "Moa", at=(46, 50))
    game = Game(*own, fleet(TODE, "Them", "Czar", at=(51, 50))).play("Us: move E1", "Them: move W1", weeks=2)
    orders = "Help: go to (50,50); in battle break off"
    assert game.play(orders).at("Help") == (49, 50)
    assert any('add "in battle usual move"' in message for message in warnings(orders))


@pytest.mark.parametrize(("kind", "is_warned"), [("Shark", True), ("Moa, 2 Dreadnought", False)])
def test_9_7_a_fleet_that_is_yet_to_be_built_is_weighed_too(kind, is_warned):
    told = warnings(f"build 1 {kind} as New\nNew: go to (50,50)", "Monster")
    assert any("makes off if it is outmatched" in message for message in told) is is_warned
