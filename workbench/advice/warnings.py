"""Orders that are well formed but look set to fail."""

from collections.abc import Iterator

from workbench.advice.forecast import Forecast, weeks_announced
from workbench.intel.events import Event
from workbench.intel.view import PlayerView
from workbench.orders.sheet import Build, Concede, Line, OrderSheet, Problem, ToShips, innermost
from workbench.orders.tasks import Intercept, Repeat
from workbench.orders.wording import say
from workbench.rules.ships import SHIP_TYPES

MOST_TO_A_LINE = 5


def doubts(view: PlayerView, sheet: OrderSheet) -> Iterator[Problem]:
    """What can be seen in a line without playing it."""
    for line in sheet.lines:
        yield from (Problem(line.number, line.text, doubt) for doubt in _doubts(view, line))


def _doubts(view: PlayerView, line: Line) -> Iterator[str]:
    order, last_week = innermost(line.order), view.week + weeks_announced(view) - 1
    if line.week and line.week > last_week:
        yield f"This mailing is to end with week {last_week}. The order will stand until week {line.week}."
        for _, name in order.ships if isinstance(order, Build) else ():
            if (first_week := SHIP_TYPES[name].first_week) > line.week:
                yield f"A {name} cannot be built before week {first_week} (rule 4.1)."
    if isinstance(order, Concede):
        yield "This gives up the campaign, and cannot be taken back once the week is played (rule 1.4)."
    if isinstance(order, ToShips):
        if order.plot is not None and not view.contacts and (line.week or view.week) == view.week:
            yield "You are in no battle, so this plot will not be used (rule 9.7)."
        endless = next((task for task in order.tasks[:-1] if task.loops), None)
        if endless and order.tasks[-1] != Repeat():
            yield f'"{say(endless)}" never ends, so the tasks after it will not be reached.'


def failures(view: PlayerView, sheet: OrderSheet, forecast: Forecast) -> Iterator[Problem]:
    """What failed when the weeks were played, each once, against the line that ordered it."""
    by_number = {line.number: line for line in sheet.lines}
    told: dict[int, set[str]] = {}
    for event in forecast.failures:
        line = by_number.get(event.line or 0)
        said = told.setdefault(line.number if line else 0, set())
        if event.text in said or _turns_on_the_enemy(view, forecast, event):
            continue
        said.add(event.text)
        if line is None or len(said) <= MOST_TO_A_LINE:
            message = f"In week {event.week}: {event.text.removesuffix('.')} (rule {event.rule})."
            yield Problem(line.number, line.text, message) if line else Problem(0, "", message)


def _turns_on_the_enemy(view: PlayerView, forecast: Forecast, event: Event) -> bool:
    """The forecast's world has no enemy, so there an interception must fail, and a battle is not fought."""
    return event.fleet in forecast.in_battle or (bool(view.contacts) and f'"{say(Intercept())}' in event.text)
