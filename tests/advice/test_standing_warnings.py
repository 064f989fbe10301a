"""Orders that last longer, or reach less far, than a player may think."""

import pytest

from tests.campaign.scenario import PHROG, Game, fleet, star
from workbench.advice.check import check


def warnings(earlier, orders):
    stars = star((30, 40), "Rana"), star((34, 40), "Bufo"), star((38, 40), "Hyla")
    own = fleet(PHROG, "Van", "Moa", at=(60, 60)), fleet(PHROG, "Mule", "Cargo Ship", at=(20, 20))
    checked = check(Game(*stars, *own).play(earlier).view(PHROG), orders, vouched=True)
    assert not checked.errors
    return " ".join(problem.message for problem in checked.warnings)


@pytest.mark.parametrize(
    ("earlier", "later", "left"),
    [
        ("don't chase", "keep range 10", "don't chase"),
        ("flee", "target largest", "flee"),
        ("hold fire", "close", "guns 0%"),
        ("don't chase", "defaults, close", None),
        ("don't chase", "close, chase", None),
        ("flee", "close", None),
        ("guns 60%", "close", None),
        ("", "keep range 45, hold fire", None),
    ],
)
def test_9_7_a_guideline_to_attack_is_warned_of_an_earlier_one_that_holds_it_back(earlier, later, left):
    told = warnings(earlier and f"Van: in battle {earlier}", f"Van: in battle {later}")
    assert f'still has "in battle {left}"' in told if left else not told


@pytest.mark.parametrize(
    ("tasks", "is_warned"), [("patrol Rana, Bufo, Hyla", True), ("explore Rana, Bufo", False)]
)
def test_12_a_place_that_is_skipped_in_a_loop_is_said_to_be_out_for_good(tasks, is_warned):
    assert ("on every round" in warnings(f"Van: {tasks}", "Van: skip Bufo")) is is_warned


@pytest.mark.parametrize(
    ("orders", "is_warned"),
    [
        ("all merchants: on meeting stand\nweek 4:\nbuild 1 Transport as Late", True),
        ("build 1 Transport as Late\nall merchants: on meeting stand", False),
        (
            "all merchants: on meeting stand\nweek 4:\nbuild 1 Transport as Late\nLate: on meeting retreat",
            False,
        ),
        ("all merchants: on meeting stand\nweek 4:\nbuild 1 Moa as Late", False),
    ],
)
def test_4_3_a_standing_order_to_a_kind_of_ship_is_said_to_miss_later_ones(orders, is_warned):
    assert ("Late will not have this order" in warnings("", orders)) is is_warned


@pytest.mark.parametrize(("who", "is_warned"), [("each Pack", True), ("Pack", False)])
def test_4_3_each_is_said_to_undo_a_split(who, is_warned):
    told = warnings("", f"build 4 Moas as Pack\nsplit Pack into 2\n{who}: go to Rana")
    assert ("makes a fleet of every ship" in told) is is_warned


def test_12_a_place_that_stands_in_for_one_of_a_loop_is_said_to_be_visited_once():
    assert "done only once" in warnings("Van: patrol Rana, Bufo", "Van: go to Hyla instead of Bufo")


@pytest.mark.parametrize(("who", "is_warned"), [("#2, #3", True), ("each #2, #3", False)])
def test_4_3_ships_of_two_fleets_are_said_to_become_one(who, is_warned):
    assert ("sail as one" in warnings("build 1 Moa", f"{who}: go to Rana")) is is_warned


@pytest.mark.parametrize(
    ("area", "is_warned"), [("3 of Rana", True), ("3 of Hyla", False), ("3 of Rana until week 3", False)]
)
def test_7_2_a_fleet_is_said_to_be_bound_still_for_a_place_that_it_avoids(area, is_warned):
    assert ("still bound for Rana" in warnings("Van: go to Rana", f"Van: avoid within {area}")) is is_warned


@pytest.mark.parametrize(("who", "is_warned"), [("Mule", True), ("Van", False)])
def test_7_2_a_long_voyage_that_nearest_chooses_is_told(who, is_warned):
    # 30 squares at 2 a week, or 42 at 10
    assert ("weeks off" in warnings("", f"{who}: explore nearest 1")) is is_warned
