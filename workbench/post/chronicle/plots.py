"""The plots of the two sides' fortunes, laid out for an SVG."""

from collections.abc import Callable, Sequence
from itertools import count

from msgspec import Struct

from workbench.intel.events import Standings, WeekRecord
from workbench.rules.money import megatons
from workbench.rules.sides import PLAYERS, Side

LEFT, RIGHT, TOP, BOTTOM = 44, 470, 10, 130


class Graph(Struct, frozen=True):
    title: str
    values: dict[Side, dict[int, float]]
    """By week."""
    lines: dict[Side, str]
    """The points of a polyline."""
    levels: list[tuple[int, float]]
    weeks: list[tuple[int, float]]
    """The ticks, each with its place."""


_MEASURES: dict[str, Callable[[Standings], float]] = {
    "Production, MT a week": lambda totals: megatons(totals.production),
    "Stars": lambda totals: totals.stars,
    "Fleet strength, in factors": lambda totals: totals.strength,
}


def plots(weeks: Sequence[WeekRecord], first: int, last: int) -> list[Graph]:
    return [_plot(title, _series(weeks, measure), first, last) for title, measure in _MEASURES.items()]


def _series(
    weeks: Sequence[WeekRecord], measure: Callable[[Standings], float]
) -> dict[Side, dict[int, float]]:
    return {
        side: {
            week.week: measure(totals) for week in weeks for totals in week.standings if totals.side is side
        }
        for side in PLAYERS
    }


def _plot(title: str, values: dict[Side, dict[int, float]], first: int, last: int) -> Graph:
    highest = max([1, *(value for series in values.values() for value in series.values())])
    rise, stride = _round_step(highest / 4), _round_step((last - first) / 10)
    top = rise * -int(-highest // rise)

    def x(week: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (week - first) / max(1, last - first), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)

    lines = {side: " ".join(f"{x(w)},{y(v)}" for w, v in series.items()) for side, series in values.items()}
    weeks = [(week, x(week)) for week in range(first, last + 1) if week % stride == 0]
    return Graph(title, values, lines, [(level, y(level)) for level in range(0, top + 1, rise)], weeks)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
