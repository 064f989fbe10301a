"""Orders put back into words. What is said here parses to the same record."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from workbench.orders import conditions as c
from workbench.orders import sheet as s
from workbench.orders import tasks as t
from workbench.orders.combat import Bearing, Guidelines, Leg, Manoeuvre, Plot, Priority, Stance
from workbench.orders.grammar.roster import RESERVED
from workbench.orders.grammar.vocabulary import AFTER_NAME, SIDE_VERBS
from workbench.orders.places import Place
from workbench.orders.spelling import in_quotes
from workbench.orders.standing import OnMeeting, Standing
from workbench.rules.money import mt_text
from workbench.rules.ships import Cargo
from workbench.space.layout import Game, Spot

Sayable = s.Order | t.Task | Standing | OnMeeting | Guidelines | c.Condition | Plot

_SIMPLE_NAME = re.compile(r"[^\W\d_]\w*(?:[-' ]\w+)*")
_NOT_IN_BARE_NAME = AFTER_NAME | {"at", "from", "not", "week", "turn", "end", "weak", *SIDE_VERBS}


def say(record: Sayable, game: Game = Game.SQUARES) -> str:
    """`game` matters only for a swing on the table, whose place is in inches."""
    if isinstance(record, s.Order):
        return _order(record, game)
    if isinstance(record, t.Task):
        return _task(record)
    if isinstance(record, c.Condition):
        return _condition(record)
    if isinstance(record, Plot):
        return _plot(record, game)
    if isinstance(record, OnMeeting):
        return _standing(Standing(on_meeting=record))
    return _standing(Standing(guidelines=record) if isinstance(record, Guidelines) else record)


def fleet_words(name: str) -> str:
    """A fleet's name as an order must write it: in quotes wherever it could be taken for something else."""
    words = set(re.findall(r"[^\W\d_]+", name.casefold()))
    is_bare = _SIMPLE_NAME.fullmatch(name) and not RESERVED.fullmatch(name) and not words & _NOT_IN_BARE_NAME
    return name if is_bare else in_quotes(name)


def numbers_words(numbers: Iterable[int]) -> str:
    """`#1, #4-6`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"#{run[0]}" if len(run) == 1 else f"#{run[0]}-{run[-1]}" for run in runs)


def ships_words(ships: s.Ships) -> str:
    who = fleet_words(ships.fleet) if ships.fleet else numbers_words(ships.numbers) or "all"
    return f"each {who}" if ships.each else who


def _order(order: s.Order, game: Game) -> str:
    match order:
        case s.Build():
            words = "build " + ", ".join(f"{count} {name}" for count, name in order.ships) + _at(order.yard)
            words += f" as {fleet_words(order.fleet)}" if order.fleet else ""
            return words + (" when affordable" if order.when_affordable else "")
        case s.Buy():
            return f"buy {_cargo(order.cargo, order.count)}{_at(order.yard)}"
        case s.LandAtYard():
            return f"land {_cargo(order.cargo, order.count)}{_at(order.yard) or ' at home'}"
        case s.Form():
            return f"form {fleet_words(order.fleet)} from {numbers_words(order.numbers)}"
        case s.Rename():
            return f"rename {fleet_words(order.fleet)} to {fleet_words(order.name)}"
        case s.PayAndroidStars():
            return f"pay Android stars to {'Android' if order.to_android else 'pool'}"
        case s.Scuttle():
            return f"scuttle {ships_words(order.ships)}"
        case s.Concede():
            return "concede"
        case s.Cancel():
            return f"cancel {order.number}"
        case s.If():
            return f"if {_condition(order.condition)} then {_order(order.order, game)}"
        case s.Every():
            weeks = "week" if order.weeks == 1 else f"{order.weeks} weeks"
            return f"every {weeks} {_order(order.order, game)}"
    parts = [*order.tasks, order.plot, order.standing]
    return f"{ships_words(order.ships)}: " + "; ".join(say(part, game) for part in parts if part is not None)


def _at(yard: Place | None) -> str:
    return f" at {yard.label}" if yard else ""


def _cargo(cargo: Cargo, count: int) -> str:
    return f"{count} {cargo}{'s' if cargo is Cargo.DOCK and count != 1 else ''}"


def _places(places: Iterable[Place]) -> str:
    return ", ".join(place.label for place in places)


def _task(task: t.Task) -> str:
    match task:
        case t.GoTo():
            return f"go to {task.place.label}" + (f" via {_places(task.via)}" if task.via else "")
        case t.GoHome():
            return "go home"
        case t.Move():
            return f"move {_legs(task.legs)}"
        case t.Explore(places) | t.Colonise(places) | t.Patrol(places):
            return f"{type(task).__name__.lower()} {_places(places)}"
        case t.ExploreNearest():
            return f"explore nearest {task.count}"
        case t.ColoniseNearest():
            return f"colonise nearest {task.count}"
        case t.Load() | t.Unload() | t.Give() | t.Land():
            return _cargo_task(task)
        case t.Wait():
            return f"wait {task.weeks}"
        case t.WaitUntil():
            return f"wait until week {task.week}"
        case t.Join() | t.Follow():
            return f"{type(task).__name__.lower()} {fleet_words(task.fleet)}"
        case t.Tow():
            return f"tow #{task.ship}"
        case t.PayRansom():
            return f"pay ransom for {fleet_words(task.fleet)}"
        case t.Intercept():
            return "intercept" + (f" contact {task.contact}" if task.contact else "")
        case t.Repair() | t.Stop() | t.Repeat():
            return type(task).__name__.lower()
    assert_never(task)


def _cargo_task(task: t.Load | t.Unload | t.Give | t.Land) -> str:
    if isinstance(task, t.Give):
        return f"give {_cargo(task.cargo, task.count)} to {fleet_words(task.fleet)}"
    if task.cargo is not None and task.count is not None:
        return f"{type(task).__name__.lower()} {_cargo(task.cargo, task.count)}"
    if isinstance(task, t.Load):
        return "load full" + ("" if task.cargo is Cargo.GU else f" {task.cargo}")
    if isinstance(task, t.Land):
        return f"land enough {task.cargo}"
    return f"unload all {task.cargo or ''}".rstrip()


def _legs(legs: Iterable[Leg | Bearing]) -> str:
    return " ".join(
        f"{leg.direction}{leg.steps}" if isinstance(leg, Leg) else f'{leg.degrees}° {leg.hundredths / 100:g}"'
        for leg in legs
    )


def _condition(condition: c.Condition) -> str:
    match condition:
        case c.StarIs():
            return f"{condition.star.label} is {condition.allegiance}"
        case c.StarHasMore():
            return f"{condition.star.label} has more than {condition.gu} GU"
        case c.FleetAt():
            return f"{fleet_words(condition.fleet)} is at {condition.place.label}"
        case c.FleetIs():
            return f"{fleet_words(condition.fleet)} is {condition.plight}"
        case c.EnemySeen(within, place):
            return "enemy seen" + (f" within {within or 0} of {place.label}" if place else "")
        case c.MoneyAt():
            return f"{mt_text(condition.amount)} at {condition.yard.label}"
        case c.Outnumbered():
            return "outnumbered"
        case c.EnemyHas():
            return f"enemy has {condition.size} or larger"
        case c.Not():
            return f"not {_bracketed(condition.condition)}"
        case c.AllOf():
            return " and ".join(map(_bracketed, condition.conditions))
        case c.AnyOf(parts):
            return " or ".join(_bracketed(p) if isinstance(p, c.AnyOf) else _condition(p) for p in parts)
    assert_never(condition)


def _bracketed(condition: c.Condition) -> str:
    words = _condition(condition)
    return f"({words})" if isinstance(condition, c.AllOf | c.AnyOf) else words


def _standing(standing: Standing) -> str:
    clauses = []
    if meeting := standing.on_meeting:
        words = f"on meeting {meeting.option}"
        if meeting.condition:
            words += f" if {_condition(meeting.condition)}"
            words += f", else {meeting.otherwise}" if meeting.otherwise else ""
        clauses.append(words)
    clauses += _either(standing.pay_ransoms, "pay ransoms", "never pay ransoms")
    guidelines = ["defaults"] * standing.fresh_guidelines + _guidelines(standing.guidelines or Guidelines())
    if guidelines:
        clauses.append(f"in battle {', '.join(guidelines)}")
    return "; ".join(clauses)


def _either(choice: bool | None, yes: str, no: str) -> list[str]:
    return [] if choice is None else [yes if choice else no]


def _guidelines(given: Guidelines) -> list[str]:
    words = [_manoeuvre(given.manoeuvre)] if given.manoeuvre else []
    if given.guns:
        words.append(f"guns {given.guns.amount}{'%' * given.guns.percent}")
    if given.target is not None:
        words.append(f"target {'' if isinstance(given.target, Priority) else 'contact '}{given.target}")
    words += _either(given.capture, "capture", "destroy")
    if given.beams:
        words.append(f"beams {given.beams}")
    if given.withdraw_at is not None:
        words.append(f"withdraw at {given.withdraw_at}%" if given.withdraw_at else "never withdraw")
    words += _either(given.lay_offal, "lay offal", "lay no offal")
    words += _either(given.clear_offal, "clear offal", "clear no offal")
    if given.land_gu is not None:
        words.append(f"land {given.land_gu or 'no'} GU")
    return words


def _manoeuvre(manoeuvre: Manoeuvre) -> str:
    if manoeuvre.stance is Stance.KEEP_RANGE and manoeuvre.range is not None:
        return f"keep range {manoeuvre.range:g}"
    return f"{manoeuvre.stance} {fleet_words(manoeuvre.fleet)}" if manoeuvre.fleet else manoeuvre.stance


def _plot(plot: Plot, game: Game) -> str:
    moves = _either(plot.take_off, "take off", "stay landed")
    if plot.legs is not None:
        moves.append(f"plot {_legs(plot.legs) or 'none'}")
    if plot.leave:
        moves.append(f"leave {plot.leave}")
    weapons = _weapons(plot, game)
    rest = _either(plot.capture, "capture", "destroy") + _either(plot.lay_offal, "lay offal", "lay no offal")
    if plot.tow is not None:
        rest.append(f"tow #{plot.tow}" if plot.tow else "cast off")
    if plot.land_gu is not None:
        rest.append(f"land {plot.land_gu} GU" if plot.land_gu else "land on the planet")
    guns = [] if plot.guns is None else [f"guns {plot.guns}"]
    return "; ".join([*(moves or ([] if weapons else ["plot auto"])), *guns, *weapons, *rest])


def _weapons(plot: Plot, game: Game) -> list[str]:
    clauses = []
    if plot.fire is not None:
        volleys = ", ".join(f"{volley.guns or 'all'} at contact {volley.contact}" for volley in plot.fire)
        clauses.append(f"fire {volleys}" if volleys else "hold fire")
    if plot.hold is not None:
        clauses.append("hold " + (", ".join(f"contact {number}" for number in plot.hold) or "none"))
    if plot.swings is not None:
        swings = ", ".join(f"contact {swing.contact} to {_spot(swing.to, game)}" for swing in plot.swings)
        clauses.append(f"swing {swings or 'none'}")
    return clauses


def _spot(spot: Spot, game: Game) -> str:
    return f"({spot[0] / 100:g},{spot[1] / 100:g})" if game is Game.TABLE else f"({spot[0]},{spot[1]})"
