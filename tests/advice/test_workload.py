import pytest

from tests.campaign.scenario import PHROG, Game, fleet, star
from workbench.advice.check import check

STARS = [star((30 + n % 20, 30 + n // 20)) for n in range(100)]


def checked(orders, *entries, forecast=False):
    return check(Game(*entries).view(PHROG), orders, vouched=True, forecast=forecast)


@pytest.mark.parametrize(("tasks", "refused"), [(29, False), (30, True)])
def test_orders_are_refused_past_12000_points_of_work(tasks, refused):
    """2 × 10 for the orders, and 350 × (5 + 29) = 11,900 for the tasks."""
    result = checked("build 350 Spy as E\neach E: " + "go home; " * tasks)
    assert result.refused is refused
    assert [(error.line, "12,270 points" in error.message) for error in result.errors] == [
        (2, True)
    ] * refused


@pytest.mark.parametrize(
    "orders",
    [
        "build 350 Spy as E\nE 1: stop\nE: " + "stop; " * 40,
        "build 350 Spy\neach all: " + "stop; " * 40,
        "build 350 Spy\neach #1-350: " + "stop; " * 40,
        "build as many Spies as I can afford as E\nrename E to F\neach F: " + "stop; " * 40,
        "build 350 Spy as E\neach E: explore " + "home, " * 40 + "home",
        "every week buy 1 GU\n" * 241,
    ],
)
def test_the_limit_on_work_holds_however_the_fleets_are_named(orders):
    assert checked(orders).refused


def test_long_lists_of_stars_and_ships_that_cannot_be_paid_for_are_little_work():
    stars = ", ".join(map(str, range(1, 101)))
    assert not checked(f"build 9999 Spy as E\neach E: patrol {stars}", *STARS).refused


@pytest.mark.slow
def test_a_side_with_more_ships_may_write_more_and_comments_are_free():
    orders = "Van: in battle close // " + "x" * 200 + "\n"
    orders += "Van: explore " + ", ".join(map(str, range(1, 101))) + "\n"
    assert not checked(orders * 90, fleet(PHROG, "Van", "Moa", at=(9, 9)), *STARS).refused
    (error,) = checked(orders * 100, fleet(PHROG, "Van", "Moa", at=(9, 9)), *STARS).errors
    assert "40,100 characters" in error.message
    assert not checked(orders * 100, fleet(PHROG, "Van", *["Moa"] * 50, at=(9, 9)), *STARS).refused


@pytest.mark.slow
def test_the_forecast_of_orders_that_fail_at_length_covers_fewer_weeks():
    result = checked("build 50 Spy as E\neach E: " + "land 1 GU; " * 200 + "repeat", forecast=True)
    assert 1 <= result.forecast.last_week < 8
