"""One task after another, and those of them that hang on a condition."""

from functools import partial
from typing import cast

from workbench.orders import limits
from workbench.orders.conditions import (
    Condition,
    EnemyFact,
    EnemySeen,
    FleetIs,
    Not,
    StarHasMore,
    StarIs,
    facts_in,
)
from workbench.orders.conditions.reader import read_condition
from workbench.orders.grammar.vocabulary import TASKS
from workbench.orders.keywords import AFTER_LIST
from workbench.orders.places import Place
from workbench.orders.tasks import Give, GoTo, ListTask, OnlyIf, Repair, Repeat, Task, WaitFor, WaitOn
from workbench.orders.tasks.base import FleetTask
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase

JOINTS = (";", ",", ".", "and", "then")
CONDITION_WORDS = ("if", "unless", ", unless", "when")
_TAKE_STARS = ("go", "explore", "scout", "colonise", "settle", "take", "retake", "garrison")


def doubt_reach(phrase: Phrase, condition: Condition, tasks: tuple[Task, ...]) -> None:
    """In `take Rana, 217 if it is enemy`, what is asked of one star decides for them all."""
    stars = {fact.star for fact in facts_in(condition) if isinstance(fact, StarIs | StarHasMore)}
    stops = {stop for task in tasks if isinstance(task, ListTask) for stop in task.stops}
    if stops & stars and stops - stars:
        phrase.doubt(
            'The condition decides for the whole list. For one star alone, put ";" and its task before it.'
        )


class TaskReader:
    def __init__(self, phrase: Phrase, names: Names) -> None:
        self._phrase, self._names = phrase, names
        self._verb: str | None = None
        self._depth = 0

    def task(self) -> tuple[Task, ...]:
        """What one verb gives, or nothing if no task begins here."""
        phrase, start = self._phrase, self._phrase.index
        if phrase.sees("(") and not phrase.sees_number(1):
            return self._bracketed()
        if phrase.sees(*TASKS) and phrase.sees_number(1) and (fleet := self._fleet_here()):
            raise phrase.error(f'"{fleet}" is a fleet. Put a task before it, as in "escort {fleet}".')
        verb = phrase.take(*TASKS) or self._verb_left_out()
        if verb is None:
            return ()
        kinds = [kind for kind in TASKS[verb] if phrase.index > start or not kind.in_place]
        tasks = phrase.first_of(partial(kind.read, phrase, self._names) for kind in kinds)
        if tasks is None:
            phrase.index = start
            return ()
        self._verb = verb
        for task in tasks:
            if not task.in_place:
                phrase.last_places = (task.place,) if isinstance(task, GoTo) else getattr(task, "stops", ())
            if isinstance(task, FleetTask | WaitFor | Give):
                phrase.last_fleet = task.fleet
        return cast(tuple[Task, ...], tasks)

    def loop(self) -> tuple[Task, ...]:
        """After `repeat (` or `repeat:`."""
        if self._phrase.peek(-1) == ":":
            return self._list(JOINTS)
        self._phrase.index -= 1
        return self._bracketed()

    def condition_first(self) -> tuple[Task, ...]:
        """`if Rana is ours then load full, else go home`. It reaches to the next semicolon."""
        word, condition = self._condition()
        self._phrase.take(", then", "then", ",", ":")
        tasks = self._hung(word, condition, self._list(JOINTS[1:]))
        has_more = self._phrase.peek() == ";" and self._phrase.sees(*TASKS, ahead=1)
        if (
            has_more
            and isinstance(task := tasks[-1], OnlyIf)
            and task.then[-1].journey
            and not task.otherwise
        ):
            self._phrase.doubt(
                'What follows the ";" is done whether the condition holds or not. For one or the other, '
                'write "else" in its place.'
            )
        return tasks

    def condition_last(self, tasks: tuple[Task, ...]) -> tuple[Task, ...]:
        """`take Rana if it is enemy` goes to look, if Rana has never been seen."""
        is_printed = self._phrase.peek(-1) == ")"
        word, condition = self._condition()
        star = None if is_printed else self._to_look_at(condition, tasks)
        return (*([GoTo(star)] if star else []), *self._hung(word, condition, tasks))

    def needs_a_look(self, tasks: tuple[Task, ...]) -> bool:
        """Whether the condition that comes next can be read only at the star that these tasks are for."""
        phrase, start = self._phrase, self._phrase.index
        found = phrase.first_of([lambda: self._to_look_at(self._condition()[1], tasks)])
        phrase.index = start
        return found is not None

    def _to_look_at(self, condition: Condition, tasks: tuple[Task, ...]) -> Place | None:
        stars = {fact.star for fact in facts_in(condition) if isinstance(fact, StarIs | StarHasMore)}
        first = tasks[0].stops[0] if isinstance(tasks[0], ListTask) else None
        return first if first and first in stars and self._names.chart.is_unseen(first) else None

    def _fleet_here(self) -> str | None:
        """In `escort Convoy and Guard 2`, nobody is to guard star 2."""
        phrase, start = self._phrase, self._phrase.index
        is_listed = phrase.peek(-1) in (",", "and") and phrase.typed()[0].isupper()
        fleet = self._names.roster.known_fleet(phrase, AFTER_LIST) if is_listed else None
        phrase.index = start
        return fleet

    def _verb_left_out(self) -> str | None:
        """`explore Rana, then nearest 6`, `go to Rana, then to Tadpole`."""
        phrase, chart = self._phrase, self._names.chart
        if self._verb not in _TAKE_STARS:
            return None
        chooses = any(phrase.peek(ahead) == "nearest" for ahead in range(3)) and (
            phrase.sees("nearest", "the") or phrase.sees_number()
        )
        goes_on = phrase.peek(-1) == "then" and (
            chart.sees_place(phrase) or (self._verb == "go" and phrase.sees("to", "on to"))
        )
        return self._verb if chooses or goes_on else None

    def _condition(self) -> tuple[str, Condition]:
        word = self._phrase.expect(*CONDITION_WORDS)
        condition = read_condition(self._phrase, self._names, self._depth)
        return word, Not(condition) if word.endswith("unless") else condition

    def _hung(self, word: str, condition: Condition, tasks: tuple[Task, ...]) -> tuple[Task, ...]:
        if word == "when":
            return WaitOn(condition), *tasks
        if Repeat() in tasks:
            raise self._phrase.error('"repeat" cannot hang on a condition. Put "stop if ..." before it.')
        is_bracketed = any(word.key == "(" for word in self._phrase.words)
        can_change = any(isinstance(fact, EnemyFact | EnemySeen | FleetIs) for fact in facts_in(condition))
        if can_change and Repair() not in tasks and not is_bracketed:
            self._phrase.doubt(
                f'"{condition.words()}" is read once, when the fleet gets to that task. '
                'To have it read every week, give it a line of its own, with "when".'
            )
        if not is_bracketed:
            doubt_reach(self._phrase, condition, tasks)
        has_else = self._names.take_else(self._phrase, of_clause=True)
        return (OnlyIf(condition, tasks, self._list(JOINTS[1:]) if has_else else ()),)

    def _bracketed(self) -> tuple[Task, ...]:
        self._phrase.expect("(")
        tasks = self._list(JOINTS)
        self._phrase.take(";", ".")
        self._phrase.expect(")")
        return tasks

    def _list(self, joints: tuple[str, ...]) -> tuple[Task, ...]:
        """Tasks alone, with no standing order among them."""
        phrase, tasks = self._phrase, list[Task]()
        self._depth += 1
        if self._depth > limits.DEPTH:
            raise phrase.error(f"Conditions may be at most {limits.DEPTH} deep.")
        while True:
            more = self.condition_first() if phrase.sees(*CONDITION_WORDS) else self.task()
            if not more or Repeat() in more:
                raise phrase.wanted('a task such as "go to Rana"', TASKS)
            tasks += self.condition_last(more) if ";" in joints and phrase.sees(*CONDITION_WORDS) else more
            if len(tasks) > limits.ITEMS:
                raise phrase.error(f"A line may hold at most {limits.ITEMS} tasks.")
            end = phrase.index
            while phrase.take(*joints):
                pass
            if phrase.index == end or phrase.peek() in ("", ")", "else", "otherwise", "repeat"):
                phrase.index = end
                self._depth -= 1
                return tuple(tasks)
