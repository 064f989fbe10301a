from datetime import UTC, datetime, timedelta

import pytest

from workbench import Refusal
from workbench.ledger.post_records import DAY, Schedule
from workbench.referee.post.deadlines import deadline_in, minutes_in, next_deadline, time_text, zone_named

WEEKLY = Schedule("America/New_York", every=7 * DAY)
TODAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2027-03-08 18:00", "2027-03-08 23:00"),
        ("15 March 6pm", "2027-03-15 22:00"),
        ("March 8, 2027 at noon", "2027-03-08 17:00"),
        ("2027-03-08T18:00+01:00", "2027-03-08 17:00"),
        ("8 March 2027 18:00 UTC", "2027-03-08 18:00"),
        ("8 March 2027 18:00 UTC+2", "2027-03-08 16:00"),
        ("8 March 2027 18:00 Europe/Paris", "2027-03-08 17:00"),
        ("25/03/2027 18:00", "2027-03-25 22:00"),
    ],
)
def test_a_day_and_an_hour_are_a_time_in_the_referees_zone_or_the_one_named(typed, utc):
    time = deadline_in(typed, WEEKLY, TODAY)
    assert f"{time.astimezone(UTC):%Y-%m-%d %H:%M}" == utc
    assert deadline_in(time_text(time, WEEKLY), Schedule("Asia/Tokyo"), TODAY) == time


@pytest.mark.parametrize(
    "typed", ["1 May", "when you can", "Friday 18:00", "03/04/2027 18:00", "8 March 18:00 CST", "9" * 99, ""]
)
def test_other_words_are_for_the_players_alone(typed):
    assert deadline_in(typed, WEEKLY, TODAY) is None


def test_a_date_with_no_year_is_the_next_such():
    assert deadline_in("5 January 18:00", WEEKLY, TODAY.replace(month=12)).year == 2028


@pytest.mark.parametrize(
    ("days_late", "next_one"),
    [(-20, "03-08 23:00"), (-3, "03-15 22:00"), (0, "03-15 22:00"), (4, "03-22 22:00")],
)
def test_deadlines_come_round_at_the_same_hour_by_the_clock_and_never_too_soon(days_late, next_one):
    """New York's clocks go forward on 14 March 2027."""
    last = datetime(2027, 3, 8, 23, tzinfo=UTC)
    assert f"{next_deadline(last, WEEKLY, last + timedelta(days_late)):%m-%d %H:%M}" == next_one


def test_the_first_deadline_is_an_interval_away_on_the_hour():
    assert next_deadline(None, WEEKLY, TODAY + timedelta(minutes=7)) == TODAY + timedelta(days=7, hours=1)


def test_spans_and_zones_are_read_as_people_type_them():
    typed = ["1 Week", "36h", "1 day, 30 min", "1.5 hours", "none", timedelta(hours=2)]
    assert [*map(minutes_in, typed)] == [10_080, 2_160, 1_470, 90, 0, 120]
    assert zone_named("new york") == "America/New_York"


@pytest.mark.parametrize(
    "setting", [{"every": "7"}, {"every": "1 month"}, {"zone": "Londn"}, {"halt_at": "big"}]
)
def test_a_setting_that_is_not_clear_is_refused(pond, setting):
    with pytest.raises(Refusal, match=next(iter(setting.values()))):
        pond.set_postmaster(**setting)
