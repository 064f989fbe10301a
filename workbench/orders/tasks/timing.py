"""The tasks that hold a fleet where it is, end its list, or begin it again."""

from collections.abc import Iterator
from typing import ClassVar

from workbench.orders import limits
from workbench.orders.conditions import AnyOf, Condition, FleetHere
from workbench.orders.conditions.reader import read_condition
from workbench.orders.keywords import AFTER_LIST, AFTER_NAME
from workbench.orders.ships import fleet_words
from workbench.orders.tasks.base import BaseTask, Tasks
from workbench.orders.tasks.travel import after_going, destination
from workbench.orders.terms import dates
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase

_HERE = ("here", "there", "put", "where you are", "where it is")
_UNTIL_TOLD = tuple(f"{word} {what}orders" for word in ("for", "until") for what in ("", "new ", "further "))
_ARRIVES = (
    "arrives",
    "has joined",
    "joins",
    "arrive",
    "has arrived",
    "have arrived",
    "is here",
    "are here",
    "to arrive",
    "comes",
)


class _Waiting(BaseTask, frozen=True):
    verbs: ClassVar[tuple[str, ...]] = ("wait", "stay")
    in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        """The place may come before or after: `wait at Rana for Hammer`, `wait 2 at Rana`."""
        phrase.take(*_HERE)
        going = (destination(phrase, names),) if phrase.take("at") else ()
        task = cls.how_long(phrase, names)
        if task is None:
            return None
        tasks = task, *(map(WaitFor, more_fleets(phrase, names)) if isinstance(task, WaitFor) else ())
        return (*going, *tasks) if going else after_going(phrase, names, *tasks)

    @classmethod
    def how_long(cls, phrase: Phrase, names: Names) -> BaseTask | None:
        raise NotImplementedError


class Wait(_Waiting, frozen=True, tag="Wait"):
    weeks: int

    @classmethod
    def how_long(cls, phrase: Phrase, names: Names) -> BaseTask:
        phrase.take("for")
        weeks = 1 if phrase.take("a week") else phrase.number("the number of weeks", most=limits.WEEKS)
        phrase.take("weeks", "week")
        return cls(weeks)

    def words(self) -> str:
        return f"wait {self.weeks}"


class WaitOn(_Waiting, frozen=True, tag="WaitOn"):
    condition: Condition

    may_lie_still = True

    @classmethod
    def how_long(cls, phrase: Phrase, names: Names) -> BaseTask | None:
        return cls(read_condition(phrase, names)) if phrase.take("until") else None

    def words(self) -> str:
        return f"wait until {self.condition.words()}"


class WaitUntil(_Waiting, frozen=True, tag="WaitUntil"):
    week: int

    may_lie_still = True

    @classmethod
    def how_long(cls, phrase: Phrase, names: Names) -> BaseTask | None:
        if not phrase.take("until"):
            return None
        is_number = phrase.sees_number() and phrase.peek(1) in AFTER_NAME - {"is", "has", "or"}
        is_number = is_number and not phrase.sees_number(2)
        week = dates.week(phrase, names.week) if is_number or dates.sees_week(phrase) else None
        return None if week is None or phrase.sees("or", "has come", "comes") else cls(week)

    def words(self) -> str:
        return f"wait until week {self.week}"


class WaitFor(_Waiting, frozen=True, tag="WaitFor"):
    """Until that fleet is in the same square."""

    fleet: str

    may_lie_still = True

    @classmethod
    def how_long(cls, phrase: Phrase, names: Names) -> BaseTask | None:
        word = phrase.take("for", "until")
        fleet = word and names.roster.known_fleet(
            phrase, AFTER_NAME | {"at", "until", *(w.split()[0] for w in _ARRIVES)}
        )
        if word == "for" and not fleet and phrase.last_fleet and phrase.take("it", "them"):
            fleet = phrase.last_fleet
        if fleet and (phrase.take(*_ARRIVES) or word == "for"):
            if phrase.take("until", "or until", "or"):
                return WaitOn(AnyOf((FleetHere(fleet), *_alternatives(read_condition(phrase, names)))))
            goes_on = word == "until" and phrase.sees("and") and phrase.peek(1) not in names.clause_verbs
            return None if goes_on and phrase.peek(1) != "then" else cls(fleet)
        if word == "for" and not (
            phrase.sees_number() or phrase.sees("a week") or phrase.peek()[:1].isdigit()
        ):
            raise names.roster.unknown_fleet(phrase)
        return None

    def words(self) -> str:
        return f"wait for {fleet_words(self.fleet)}"


def _alternatives(condition: Condition) -> tuple[Condition, ...]:
    return condition.conditions if isinstance(condition, AnyOf) else (condition,)


def more_fleets(phrase: Phrase, names: Names) -> Iterator[str]:
    """`wait for Hammer and Mule` is for each in turn."""

    def another() -> str | None:
        if not phrase.take(", and", ",", "and"):
            return None
        is_verb = phrase.peek() in names.clause_verbs
        return names.roster.known_fleet(phrase, AFTER_LIST if is_verb else AFTER_NAME | {"at"})

    while fleet := phrase.first_of([another]):
        yield fleet


class Repair(BaseTask, frozen=True, tag="Repair"):
    verbs = ("repair",)
    in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return after_going(phrase, names, cls())


class Stop(BaseTask, frozen=True, tag="Stop"):
    verbs = ("stop", "stay", "halt", "wait")
    in_port = while_held = final = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        is_stay = phrase.peek(-1) in ("stay", "wait")
        phrase.take(*_HERE)
        going = (
            (destination(phrase, names),) if is_stay and (phrase.take("at") or phrase.sees("home")) else ()
        )
        if not names.roster.knows("orders"):
            phrase.take(*_UNTIL_TOLD)
        is_wait = phrase.sees("for", "until", "a week") or phrase.sees_number() or phrase.peek()[:1].isdigit()
        return None if is_stay and is_wait else (*going, cls())


class ScuttleFleet(BaseTask, frozen=True, tag="ScuttleFleet"):
    verbs = ("scuttle",)
    in_port = at_rest = in_place = while_held = final = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return after_going(phrase, names, cls())


class Repeat(BaseTask, frozen=True, tag="Repeat"):
    verbs = ("repeat",)
    loops = may_lie_still = final = True
