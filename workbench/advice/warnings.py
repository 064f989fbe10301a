"""Orders that are well formed but look set to fail."""

from collections.abc import Iterable, Iterator

from workbench.advice.addressees import TaskLines, fleets_meant
from workbench.advice.forecast import Forecast, weeks_announced
from workbench.campaign.power import stem
from workbench.intel.events import Event, EventKind
from workbench.intel.view import PlayerView
from workbench.orders.conditions import Condition, EnemySeen, Not, StarIs, facts_in
from workbench.orders.likeness import names_given
from workbench.orders.places import Place
from workbench.orders.sheet import (
    Build,
    Cancel,
    Concede,
    If,
    Line,
    Order,
    OrderSheet,
    Problem,
    Scuttle,
    ToShips,
    branches,
)
from workbench.orders.ships import Ships
from workbench.orders.tasks import Colonise, Explore, Intercept, PayRansom, Take
from workbench.orders.wording import dead_end, say
from workbench.rules.ships import SHIP_TYPES

MOST_TO_A_LINE = 5


def doubts(view: PlayerView, sheet: OrderSheet, errors: Iterable[Problem] = ()) -> Iterator[Problem]:
    """What can be seen in a line without playing it."""
    present, unmade = {fleet.name.casefold() for fleet in view.fleets}, _unmade(errors)
    standing = {entry.order: entry.number for entry in view.recurring}
    cancelled = {
        part.number for line in sheet.lines for part in branches(line.order) if isinstance(part, Cancel)
    }
    conditions: dict[tuple[int | None, Condition], int] = {}
    tasked: dict[tuple[int | None, Ships], int] = {}
    sent: dict[tuple[int | None, str, bool], int] = {}
    yield from _overtaken(view, sheet, cancelled)
    for line in sheet.lines:
        found = [
            *_added_up(sent, line, present, unmade),
            *_lateness(view, line),
            *(d for part in branches(line.order) for d in _doubts(view, line, part)),
        ]
        if (number := standing.get(line.order)) and number not in cancelled:
            found.append(
                f"This already stands as order {number}, and now both will. "
                f'To have one, add "cancel {number}".'
            )
        if isinstance(line.order, ToShips) and line.order.tasks:
            first = tasked.setdefault((line.week, line.order.ships), line.number)
            if first != line.number and "instead" in line.text.casefold():
                found.append(f"This adds to the tasks of line {first}. To replace them, take that line out.")
        if isinstance(line.order, If):
            found += _blind(view, line.order)
        if isinstance(line.order, If) and not line.order.otherwise:
            found += _opposites(conditions, line, line.order.condition)
        yield from (Problem(line.number, line.text, doubt) for doubt in dict.fromkeys(found))


def _overtaken(view: PlayerView, sheet: OrderSheet, cancelled: set[int]) -> Iterator[Problem]:
    """A `when` of an earlier mailing may be forgotten by the time that its fleet has other work."""
    waiting = {
        fleet.name: entry
        for entry in view.recurring
        if isinstance(entry.order, If) and entry.order.lasts and entry.number not in cancelled
        for order in branches(entry.order)
        if isinstance(order, ToShips) and order.tasks and not (order.afterwards or order.carry_on)
        for fleet in fleets_meant(view, order.ships)
    }
    lines = TaskLines(sheet)
    for name, entry in waiting.items():
        if line := lines.of(name):
            message = f'"{say(entry.order)}" still stands, and may take {name} off these tasks.'
            yield Problem(line.number, line.text, f'{message} To end it, add "cancel {entry.number}".')


def _added_up(
    earlier: dict[tuple[int | None, str, bool], int], line: Line, present: set[str], unmade: set[str]
) -> Iterator[str]:
    """A week's lines for one fleet add up: `repeat` goes back to the first, and none makes an exception.

    `earlier` has the lines that gave tasks, by week, name ("" for all), and whether a part of it will do.
    """
    order = line.order
    if not (isinstance(order, ToShips) and order.tasks and (order.ships.fleet or order.ships.is_all)):
        return
    name = (order.ships.fleet or "").casefold()
    whole = stem(name) or name
    whole = name if {name, whole} <= present else whole
    same = earlier.get((line.week, name, False))
    keys = [(line.week, name, True), (line.week, whole, False), (line.week, "", False)]
    first = min((earlier[key] for key in keys if key in earlier), default=same)
    if first and len(order.tasks) > 1 and order.tasks[-1].loops and not order.loop:
        yield (
            f'"repeat" goes back to the tasks of line {first}, since lines for one fleet add up. '
            'To go round only some tasks, write them in brackets: "repeat (load full; go home)".'
        )
    elif first and not (same or order.afterwards or order.carry_on or order.ships.pick or whole in unmade):
        yield (
            f"A fleet that line {first} speaks to as well does these tasks after those. "
            'If you mean that, begin with "afterwards". If not, name it in one line only.'
        )
    if not order.ships.pick:
        earlier.setdefault((line.week, name, False), line.number)
        for wider in {whole, ""}:
            earlier.setdefault((line.week, wider, True), line.number)


def _lateness(view: PlayerView, line: Line) -> Iterator[str]:
    last_week = view.week + weeks_announced(view) - 1
    if line.week and line.week > last_week:
        yield f"This mailing is to end with week {last_week}. The order will stand until week {line.week}."
        for _, name in (
            ships for part in branches(line.order) if isinstance(part, Build) for ships in part.ships
        ):
            if (first_week := SHIP_TYPES[name].first_week) > line.week:
                yield f"A {name} cannot be built before week {first_week} (rule 4.1)."


def _blind(view: PlayerView, order: If) -> Iterator[str]:
    """A fleet that is to go to a star only if it is this or that does not go and look."""
    task = order.order.tasks[0] if isinstance(order.order, ToShips) and order.order.tasks else None
    if not isinstance(task, Colonise | Take):
        return
    for fact in facts_in(order.condition):
        if isinstance(fact, StarIs) and fact.star == task.stops[0] and _is_unseen(view, fact.star):
            yield (
                f"You have never seen {fact.star.label}, so it is not yet ours, enemy or unowned (rule 12). "
                f'To go and look, put the condition last: "{task.words()} if {fact.words()}".'
            )


def _is_unseen(view: PlayerView, place: Place) -> bool:
    return any(star.at == place.at and star.seen is None for star in view.stars)


def _opposites(
    earlier: dict[tuple[int | None, Condition], int], line: Line, condition: Condition
) -> Iterator[str]:
    """`if X` and `if not X` look like a choice, but each is read every week until it holds."""
    opposite = condition.condition if isinstance(condition, Not) else Not(condition)
    earlier[line.week, condition] = line.number
    if other := earlier.get((line.week, opposite)):
        yield (
            f"This and line {other} are each read every week, so both may be carried out. "
            'For one or the other, write one line: "if ... then ..., else ...".'
        )


def _doubts(view: PlayerView, line: Line, order: Order) -> Iterator[str]:
    if isinstance(order, Concede):
        yield "This gives up the campaign, and cannot be taken back once the week is played (rule 1.4)."
    if (
        isinstance(order, Scuttle)
        and (line.week or view.week) == view.week
        and _in_contact(view, order.ships)
    ):
        yield "A ship in contact with the enemy cannot be scuttled (rule 4.3)."
    if isinstance(order, Build) and line.order is order and not (line.week or order.when_affordable):
        yield from _built_apart(view, order)
    if not isinstance(order, ToShips):
        return
    if order.tasks and isinstance(line.order, If) and line.order.condition == EnemySeen():
        yield '"enemy seen" is by any ship of yours, anywhere. To narrow it, add "within 10 of" a place.'
    if order.plot is not None and not view.contacts and (line.week or view.week) == view.week:
        yield "You are in no battle, so this plot will not be used (rule 9.7)."
    if why := dead_end(order.tasks) or dead_end(order.loop):
        yield f"{why}."
    lists = (task for task in order.tasks if isinstance(task, Explore | Colonise | Take) and task.stops[1:])
    if order.ships.each and any(lists):
        yield 'Every ship gets this whole list. To share stars out, write "nearest", or a line for each ship.'
    if any(isinstance(task, PayRansom) for task in order.tasks):
        yield "A rescuer is held too, so it needs 1 GU for each of its own ships as well (rule 7.4)."


def _built_apart(view: PlayerView, order: Build) -> Iterator[str]:
    yard = order.yard.at if order.yard else next((s.at for s in view.stars if s.home_of is view.side), None)
    for fleet in view.fleets:
        why = "not at that yard" if fleet.at != yard else "in battle" * (fleet.name in view.fleets_in_battle)
        if why and fleet.name.casefold() == (order.fleet or "").casefold():
            yield (
                f"{fleet.name} is {why}, so the ships will be a fleet of their own (rule 5.2). "
                f'To add them to it, give them another name and the task "join {fleet.name}".'
            )


def _in_contact(view: PlayerView, ships: Ships) -> bool:
    """The forecast's world has no enemy, so it cannot find this."""
    own = [counter for met in view.contacts for counter in met.board.counters if counter.ship]
    return any(
        counter.number in part.numbers or (part.fleet and counter.fleet == part.fleet)
        for part in ships.parts
        for counter in own
    )


def failures(
    view: PlayerView, sheet: OrderSheet, forecast: Forecast, errors: Iterable[Problem] = ()
) -> Iterator[Problem]:
    """What failed when the weeks were played, each once, against the line that ordered it.

    That a fleet never came is left out if the line that would have made it has an error.
    """
    unmade = _unmade(errors)
    by_number = {line.number: line for line in sheet.lines}
    told: dict[int, set[str]] = {}
    lines = TaskLines(sheet)
    for event in forecast.failures:
        line = by_number.get(event.line or 0)
        is_unmade = event.fleet and {event.fleet.casefold(), stem(event.fleet.casefold())} & unmade
        if line is None and is_unmade:
            continue
        line = line or lines.of(event.fleet)
        said = told.setdefault(line.number if line else 0, set())
        if event.text in said or _turns_on_the_enemy(view, forecast, event):
            continue
        said.add(event.text)
        if line is None or len(said) <= MOST_TO_A_LINE:
            message = f"In week {event.week}: {event.text.removesuffix('.')} (rule {event.rule})."
            earlier = " This comes of an earlier mailing's orders." * _is_as_before(view, event)
            yield Problem(line.number, line.text, message) if line else Problem(0, "", message + earlier)


def _unmade(errors: Iterable[Problem]) -> set[str]:
    return {name.casefold() for error in errors for name in names_given(error.text)}


def _is_as_before(view: PlayerView, event: Event) -> bool:
    return any(fleet.name == event.fleet and fleet.tasks for fleet in view.fleets)


def _turns_on_the_enemy(view: PlayerView, forecast: Forecast, event: Event) -> bool:
    """The forecast's world has no enemy, so there an interception must fail, and a battle is not fought."""
    if event.kind is EventKind.CAUTION and event.week == view.week:
        return False
    return event.fleet in forecast.in_battle or (bool(view.contacts) and f'"{say(Intercept())}' in event.text)
