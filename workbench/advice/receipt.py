"""The answer to a side's orders: how they were understood, what is wrong with them, and the forecast."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from workbench.advice.addressees import replacements
from workbench.advice.check import Checked
from workbench.advice.forecast import Forecast
from workbench.intel.fleets import Fleet
from workbench.intel.view import Outlook, PlayerView
from workbench.orders.sheet import Build, Buy, Line, Order, OrderSheet, Problem, branches
from workbench.orders.wording import say, tasks_words
from workbench.post.captions import one_line, weeks_text
from workbench.post.report.text import wrapped
from workbench.rules.dice import fingerprint
from workbench.rules.house import HouseRules
from workbench.rules.money import mt_text

MOST_ARRIVALS = 12
MOST_REPLACED = 4


def receipt_text(view: PlayerView, checked: Checked, what_was_done: str = "") -> str:
    sections = [
        [receipt_subject(view)],
        wrapped(what_was_done) if what_was_done else [],
        wrapped(_verdict(checked)),
        _section("Errors", _problems(checked.errors)),
        _section("Warnings", _problems(checked.warnings)),
        _section("Your orders as understood", [*_orders(view, checked.sheet), *_notes(checked.sheet)]),
        _section("Not taken for orders", [f"  {one_line(line)}" for line in checked.set_aside]),
        _forecast(checked.forecast, bool(checked.errors)) if checked.forecast else [],
    ]
    return "\n\n".join("\n".join(section).rstrip() for section in sections if section) + "\n"


def receipt_subject(view: PlayerView) -> str:
    return f"{one_line(view.campaign)}: {view.side}'s orders for mailing {view.mailing + 1}"


def _verdict(checked: Checked) -> str:
    if checked.refused:
        return "The orders are refused, and none of them was read."
    counts = checked.tally
    if checked.errors:
        return f"{counts} Please mend each error and send all the orders again."
    return f"{counts} Your fleets will go on as before." if checked.sheet.no_new_orders else counts


def _section(title: str, lines: list[str]) -> list[str]:
    return [title.upper(), "=" * len(title), *lines] if lines else []


def _problems(problems: Sequence[Problem]) -> list[str]:
    return [line for problem in problems for line in (str(problem), "")]


def _orders(view: PlayerView, sheet: OrderSheet) -> Iterator[str]:
    def week_of(line: Line) -> int:
        return line.week or view.week

    week, replaced = None, {id(line): fleets for line, fleets in replacements(view, sheet)}
    for line in sorted(sheet.lines, key=week_of):
        if week_of(line) != week:
            week = week_of(line)
            yield f"Week {week}"
        yield f"{line.number:>5}  {say(line.order)}"
        yield from (f"{'':9}{price}" for part in branches(line.order) for price in _prices(part, view.house))
        yield from (f"{'':9}{words}" for words in _dropped(line, replaced.get(id(line), [])))


def _dropped(line: Line, fleets: list[Fleet]) -> Iterator[str]:
    """So that no line takes a fleet off its tasks unnoticed. Tasks sent back as they were are not dropped."""
    for fleet in fleets[:MOST_REPLACED]:
        tasks = tasks_words(fleet.tasks, fleet.programme)
        if tasks not in say(line.order):
            yield shorten(f"{fleet.name} drops its tasks: {tasks}", 68, placeholder=" ...")
    if more := fleets[MOST_REPLACED:]:
        yield f"and so do {len(more)} more"


def _prices(order: Order, house: HouseRules) -> Iterator[str]:
    if isinstance(order, Build):
        items = order.ships
    elif isinstance(order, Buy):
        items = ((order.count, order.cargo.printed_name),)
    else:
        return
    if isinstance(order, Build) and order.as_many:
        yield f"each {order.ships[0][1]} at {mt_text(house.price(order.ships[0][1]))}"
        return
    for count, name in items:
        yield f"{count} {name} at {mt_text(house.price(name))} = {mt_text(count * house.price(name))}"
    if len(items) > 1:
        yield f"in all {mt_text(sum(count * house.price(name) for count, name in items))}"


def _notes(sheet: OrderSheet) -> Iterator[str]:
    if sheet.header.dice:
        yield f"Dice words: {sheet.header.dice} (fingerprint {fingerprint(sheet.header.dice)})"
    yield from (f"To the referee: {note}" for note in sheet.to_referee)
    yield from (f"To the enemy: {note}" for note in sheet.press)


def _forecast(forecast: Forecast, has_errors: bool) -> list[str]:
    caveat = "By what you know now. The enemy and hazards not yet found may change it."
    lines = [caveat, *["The lines with errors are left out."] * has_errors, "", *_money(forecast)]
    companions = dict(forecast.companions)
    ways = [line for outlook in forecast.outlooks for line in wrapped(_way(outlook, companions), "", "    ")]
    ways += (f"{name}: in battle, so nothing can be foreseen" for name in forecast.in_battle)
    lines += ["", *(ways or ["No fleet will move."])]
    if forecast.unmet:
        numbers = f"line{'s' * bool(forecast.unmet[1:])} {', '.join(map(str, forecast.unmet))}"
        advice = 'An "if" lapses with the mailing. To have it stand until it holds, write "when".'
        lines += ["", *wrapped(f"No condition is foreseen to hold in {numbers}. {advice}")]
    if forecast.standing:
        lines += ["", f"Still standing after week {forecast.last_week}:"]
        lines += (f"  {say(entry.order)}" for entry in forecast.standing)
    return _section(f"Forecast for {weeks_text(forecast.first_week, forecast.last_week)}", lines)


def _money(forecast: Forecast) -> list[str]:
    places = ", ".join(
        f"{mt_text(stock.amount)} {f'at {stock.yard.label}' if stock.yard else 'in the pool'}"
        for stock in forecast.stocks
        if stock.amount
    )
    at_end = f"Money left after week {forecast.last_week}, with production: {mt_text(forecast.money)}"
    return [
        f"Money left after the spending of week {forecast.first_week}: {mt_text(forecast.left_at_once)}",
        f"Spent in all: {mt_text(forecast.spent)}",
        *wrapped(f"{at_end} ({places})" if places else at_end, "", "    "),
    ]


def _way(outlook: Outlook, companions: dict[str, str]) -> str:
    stops = [f"{place.label} in week {week}" for place, week in outlook.arrivals[:MOST_ARRIVALS]]
    more = ["and so on"] * (len(outlook.arrivals) > MOST_ARRIVALS)
    more += [f"goes on to {companions[outlook.fleet]}"] if outlook.fleet in companions else []
    return f"{outlook.fleet}: {', '.join(stops + more) or 'under way, with no arrival in sight'}"
