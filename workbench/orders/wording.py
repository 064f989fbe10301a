"""Orders put back into words. What is said here parses to the same record."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from workbench.orders.combat import Guidelines, Plot
from workbench.orders.conditions import Condition
from workbench.orders.grammar.plots import plot_words
from workbench.orders.grammar.standing import standing_words
from workbench.orders.places import places_words
from workbench.orders.sheet import Every, If, Order, ToShips
from workbench.orders.ships import fleet_words as fleet_words
from workbench.orders.ships import numbers_words as numbers_words
from workbench.orders.standing import OnMeeting, Standing
from workbench.orders.tasks import GoTo, Land, Repeat, Stop, Task
from workbench.space.layout import Game

Sayable = Order | Task | Standing | OnMeeting | Guidelines | Condition | Plot


def say(record: Sayable, game: Game = Game.SQUARES) -> str:
    """`game` matters only for a swing on the table, whose place is in inches."""
    match record:
        case If():
            lead = "when" if record.lasts else "if"
            words = f"{lead} {record.condition.words()} then {say(record.order, game)}"
            return f"{words}, else {say(record.otherwise, game)}" if record.otherwise else words
        case Every():
            weeks = "week" if record.weeks == 1 else f"{record.weeks} weeks"
            return f"every {weeks} {say(record.order, game)}"
        case ToShips():
            tasks = "afterwards " * record.afterwards + _list_words(record.tasks, record.loop)
            clauses = (
                record.skip and f"skip {places_words(record.skip)}",
                record.like and f"same as {record.like.words()}",
                tasks,
                record.carry_on and "carry on",
                record.plot is not None and say(record.plot, game),
                record.standing and standing_words(record.standing, record.avoid_until),
            )
            return f"{record.ships.words()}: " + "; ".join(clause for clause in clauses if clause)
        case Plot():
            return plot_words(record, game)
        case Standing():
            return standing_words(record)
        case OnMeeting():
            return standing_words(Standing(on_meeting=record))
        case Guidelines():
            return standing_words(Standing(guidelines=record))
    return record.words()


def tasks_words(tasks: Sequence[Task], programme: Sequence[Task]) -> str:
    """What a fleet has left to do, with the whole of the loop that its `repeat` will begin."""
    left, loop = (
        tuple(takewhile(lambda task: not isinstance(task, Repeat), some)) for some in (tasks, programme)
    )
    if len(left) == len(tasks):
        return "; ".join(_briefly(left))
    again = f" ({'; '.join(_briefly(loop))})" if loop and loop != left else ""
    return "; ".join([*_briefly(left), f"repeat{again}"])


def _briefly(tasks: Sequence[Task]) -> Iterator[str]:
    """The same landing at one place after another is said once: `land enough GU at Rana, star 217`."""
    index = 0
    while index < len(tasks):
        landing, places = tasks[min(index + 1, len(tasks) - 1)], []
        for at in range(index, len(tasks) - 1, 2):
            going = tasks[at]
            if not (
                isinstance(going, GoTo)
                and not going.via
                and isinstance(landing, Land)
                and tasks[at + 1] == landing
            ):
                break
            places.append(going.place)
        yield f"{landing.words()} at {places_words(places)}" if places[1:] else tasks[index].words()
        index += 2 * len(places) if places[1:] else 1


def _list_words(tasks: Sequence[Task], loop: Sequence[Task]) -> str:
    words = "; ".join(task.words() for task in tasks)
    return f"{words} ({_list_words(loop, ())})" if loop else words


def dead_end(tasks: Sequence[Task], start: int = 1) -> str | None:
    """Which task from `start` on cannot be reached, and why. A needless `repeat` is let pass."""
    for index, task in enumerate(tasks[:-1]):
        if not (task.final or task.lasting):
            continue
        later = next(
            (other for other in tasks[max(index + 1, start) :] if not isinstance(other, Repeat)), None
        )
        if later is None:
            return None
        if task.lasting:
            return (
                f'"{task.words()}" lasts as long as that fleet does, so "{later.words()}" will wait till then'
            )
        if index == 0 and isinstance(task, Stop):
            return f'"stop" drops "{later.words()}" too. New tasks replace the old, so leave "stop" out'
        how = "never ends" if task.loops else "ends its tasks"
        return f'"{task.words()}" {how}, so "{later.words()}" will not be reached'
    return None
