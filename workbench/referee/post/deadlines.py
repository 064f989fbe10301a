"""Deadlines and spans of time, as the referee types them and as the players read them."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from workbench.errors import Illegal, Unreadable, did_you_mean
from workbench.ledger.post_records import DAY, HOUR, Schedule
from workbench.rules.counting import counted

LONGEST_SPAN = 366 * DAY

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": 1}
_SPAN = re.compile(
    r"([0-9]{1,6}(?:\.[0-9]+)?) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)"
)
_NO_SPAN = ("", "0", "none", "never", "no", "off")
_ZONE_NAME = re.compile(r"\(?\b([A-Za-z]{2,}(?:/[A-Za-z_+-]+)+)\)?")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![0-9./-])(?:0?[1-9]|1[0-2])[./-](?:0?[1-9]|1[0-2])(?![0-9:])")


def now() -> datetime:
    return datetime.now(UTC)


def minutes_in(typed: str | timedelta) -> int:
    """Such as "7 days", "36h" or "1 day 12 hours"."""
    if isinstance(typed, timedelta):
        minutes = typed.total_seconds() / 60
    else:
        words = " ".join(str(typed).casefold().replace(",", " ").split())
        if words not in _NO_SPAN and _SPAN.sub("", words).strip():
            raise Unreadable(
                f'"{words}" is not a span of time. Write it as in 7 days, 12 hours or 30 minutes.'
            )
        units = {name[0]: length for name, length in _UNITS.items()}
        minutes = sum(float(number) * units[unit[0]] for number, unit in _SPAN.findall(words))
    if not 0 <= minutes <= LONGEST_SPAN:
        raise Illegal("A span of time is from none to a year.")
    return round(minutes)


def span_text(minutes: int) -> str:
    unit = next(name for name, length in _UNITS.items() if minutes % length == 0)
    return counted(minutes // _UNITS[unit], unit) if minutes else "none"


def zone_named(typed: str) -> str:
    """ "europe/london" or just "London"."""
    wanted, zones = typed.strip().replace(" ", "_").casefold(), sorted(available_timezones())
    exact = [zone for zone in zones if zone.casefold() == wanted]
    if found := exact or [zone for zone in zones if zone.casefold().endswith(f"/{wanted}")]:
        return found[0]
    raise Unreadable(f'"{typed}" is not a time zone, such as Europe/London.{did_you_mean(wanted, zones)}')


def zone_of(schedule: Schedule) -> ZoneInfo:
    from tzlocal import get_localzone_name

    return ZoneInfo(schedule.zone or get_localzone_name() or "UTC")


def time_text(time: datetime, schedule: Schedule) -> str:
    """With its offset, since the players may live in other zones. `deadline_in` reads it back."""
    local = time.astimezone(zone := zone_of(schedule))
    offset = f"{local:%z}"
    where = (
        f"{zone.key} (UTC{offset[:3]}:{offset[3:5]})" if "/" in zone.key else f"{offset[:3]}:{offset[3:5]}"
    )
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {'UTC' if zone.key.endswith('UTC') else where}"


def deadline_in(typed: str, schedule: Schedule, today: datetime) -> datetime | None:
    """The time that a day and an hour name. Any other words are for the players alone, and give None."""
    from dateutil import parser

    words = re.sub(r"\(UTC[+-][0-9:]+\)", "", typed).replace("noon", "12:00")
    named = _ZONE_NAME.search(words)
    if _DAY_OR_MONTH_FIRST.search(words) or (named and named[1] not in available_timezones()):
        return None
    zone = ZoneInfo(named[1]) if named else zone_of(schedule)
    words = re.sub(r"\b(?:UTC|GMT)(?=[+-][0-9])", " ", _ZONE_NAME.sub("", words))
    try:
        # What two readings with other defaults agree on was typed.
        one, other = (
            parser.parse(words, default=default, tzinfos=_zone_by_offset)
            for default in (datetime(2000, 1, 1, 1), datetime(2004, 3, 3, 3))
        )
        if (one.month, one.day, one.hour) != (other.month, other.day, other.hour):
            return None
        years = [one.year] if one.year == other.year else [today.year, today.year + 1]
        times: list[datetime] = [
            one.replace(year=year, tzinfo=one.tzinfo or zone).astimezone(UTC) for year in years
        ]
    except (ValueError, OverflowError):
        return None
    return next((time for time in times if time > today - timedelta(days=90)), times[0])


def _zone_by_offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise ValueError("A name such as CST means several zones.")
    return seconds


def next_deadline(last: datetime | None, schedule: Schedule, today: datetime) -> datetime | None:
    """An interval after the last, by the zone's clock.

    One that is less than half an interval away is skipped. Quick players push it three ahead at most.
    """
    if not schedule.every:
        return None
    interval = timedelta(minutes=schedule.every)
    if last is None:
        step = timedelta(hours=1) if schedule.every >= DAY else timedelta(minutes=1)
        due = today + interval
        return due + (datetime.min.replace(tzinfo=UTC) - due) % step
    if last - today > 2 * interval:
        return last
    earliest, local = today + interval / 2, last.astimezone(zone_of(schedule))
    times = ((local + n * interval).astimezone(UTC) for n in count(max(1, (earliest - last) // interval - 1)))
    return next(time for time in times if time >= earliest)
