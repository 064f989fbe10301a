"""The tasks of a fleet. Each reader starts after its verb."""

from collections.abc import Callable

from workbench.orders import limits
from workbench.orders.grammar import goods
from workbench.orders.grammar.legs import legs
from workbench.orders.grammar.names import Names
from workbench.orders.grammar.phrase import Phrase
from workbench.orders.tasks import (
    Colonise,
    ColoniseNearest,
    Explore,
    ExploreNearest,
    Follow,
    Give,
    GoHome,
    GoTo,
    Intercept,
    Join,
    Land,
    Load,
    Move,
    Patrol,
    PayRansom,
    Repair,
    Repeat,
    Stop,
    Task,
    Tow,
    Unload,
    Wait,
    WaitUntil,
)
from workbench.rules.ships import Cargo

Tasks = tuple[Task, ...]


def _go(phrase: Phrase, names: Names) -> Tasks:
    phrase.take("back")
    phrase.take("to")
    if not phrase.sees("home via") and phrase.take("home"):
        return (GoHome(),)
    place = names.chart.place(phrase)
    return (GoTo(place, names.chart.places(phrase) if phrase.take("via", ", via") else ()),)


def _move(phrase: Phrase, names: Names) -> Tasks:
    return _go(phrase, names) if phrase.sees("to", "home") else (Move(legs(phrase)),)


def _nearest(phrase: Phrase) -> int | None:
    """`nearest 6`, `the 6 nearest stars`, or `the nearest star`."""
    phrase.take("the")
    if phrase.sees_number() and phrase.peek(1) == "nearest":
        count = phrase.number("the number of stars", most=limits.ITEMS)
        phrase.index += 1
    elif phrase.take("nearest"):
        count = 1 if phrase.sees("star") else phrase.number("the number of stars", most=limits.ITEMS)
    else:
        return None
    phrase.take("stars", "star")
    return count


def _explore(phrase: Phrase, names: Names) -> Tasks:
    count = _nearest(phrase)
    phrase.take("stars")
    return (ExploreNearest(count) if count else Explore(names.chart.places(phrase)),)


def _colonise(phrase: Phrase, names: Names) -> Tasks:
    count = _nearest(phrase)
    phrase.take("stars")
    return (ColoniseNearest(count) if count else Colonise(names.chart.stars(phrase)),)


def _cargoes(phrase: Phrase) -> tuple[tuple[Cargo, int], ...]:
    return phrase.listed(lambda: goods.cargo(phrase), lambda: goods.sees_cargo(phrase))


def _after_going(phrase: Phrase, names: Names, *tasks: Task) -> Tasks:
    """`land 3 GU at Rana` is `go to Rana; land 3 GU`."""
    if phrase.sees("on the planet", "on planet", "on meeting") or not phrase.take("at", "on"):
        return tasks
    return (GoHome() if phrase.take("home") else GoTo(names.chart.place(phrase)), *tasks)


def _load(phrase: Phrase, names: Names) -> Tasks:
    if phrase.take("full", "fully"):
        phrase.take("of", "with")
        return _after_going(phrase, names, Load(goods.cargo_kind(phrase) or Cargo.GU))
    if not (goods.sees_cargo(phrase) or phrase.sees_number() or phrase.peek()[:1].isdigit()):
        raise phrase.wanted('cargo such as "4 GU", or "full"', ["full"])
    return _after_going(phrase, names, *(Load(*cargo) for cargo in _cargoes(phrase)))


def _unload(phrase: Phrase, names: Names) -> Tasks:
    if phrase.sees_number() or phrase.sees("a", "an"):
        return _after_going(phrase, names, *(Unload(*cargo) for cargo in _cargoes(phrase)))
    phrase.take("all", "everything", "full")
    return _after_going(phrase, names, Unload(goods.cargo_kind(phrase)))


def _give(phrase: Phrase, names: Names) -> Tasks:
    cargoes = _cargoes(phrase)
    phrase.expect("to")
    fleet = names.roster.fleet(phrase)
    return tuple(Give(cargo, count, fleet) for cargo, count in cargoes)


def _land(phrase: Phrase, names: Names) -> Tasks:
    if phrase.take("enough"):
        kind = goods.cargo_kind(phrase) or Cargo.GU
        if kind is Cargo.DOCK:
            raise phrase.error("Only GU can take a star. Write how many Repair Docks to land.")
        return _after_going(phrase, names, Land(kind))
    if not (goods.sees_cargo(phrase) or phrase.sees_number() or phrase.peek()[:1].isdigit()):
        raise phrase.wanted('cargo such as "3 GU", or "enough GU"', ["enough"])
    return _after_going(phrase, names, *(Land(*cargo) for cargo in _cargoes(phrase)))


def _wait(phrase: Phrase, _: Names) -> Tasks:
    if phrase.take("until"):
        phrase.take("week")
        return (WaitUntil(phrase.number("the week", most=limits.WEEKS)),)
    phrase.take("for")
    weeks = 1 if phrase.take("a week") else phrase.number("the number of weeks", most=limits.WEEKS)
    phrase.take("weeks", "week")
    return (Wait(weeks),)


def _pay_ransom(phrase: Phrase, names: Names) -> Tasks:
    phrase.take("the")
    phrase.expect("ransom", "ransoms")
    phrase.expect("for")
    return (PayRansom(names.roster.fleet(phrase)),)


def _intercept(phrase: Phrase, names: Names) -> Tasks:
    return (Intercept(names.roster.contact(phrase) if phrase.sees("contact") else None),)


TASKS: dict[str, Callable[[Phrase, Names], Tasks]] = {
    "go": _go,
    "goto": _go,
    "return": _go,
    "move": _move,
    "explore": _explore,
    "colonise": _colonise,
    "load": _load,
    "unload": _unload,
    "give": _give,
    "land": _land,
    "wait": _wait,
    "repair": lambda phrase, names: _after_going(phrase, names, Repair()),
    "stop": lambda phrase, names: (Stop(),),
    "join": lambda phrase, names: (Join(names.roster.fleet(phrase)),),
    "follow": lambda phrase, names: (Follow(names.roster.fleet(phrase)),),
    "tow": lambda phrase, names: (Tow(names.roster.ship(phrase)),),
    "pay": _pay_ransom,
    "intercept": _intercept,
    "patrol": lambda phrase, names: (Patrol(names.chart.places(phrase)),),
    "repeat": lambda phrase, names: (Repeat(),),
}
