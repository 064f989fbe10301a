"""The tasks that hold a fleet where it is, end its list, or begin it again."""

from workbench.orders import limits
from workbench.orders.tasks.base import BaseTask, Tasks
from workbench.orders.tasks.travel import after_going
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class Wait(BaseTask, frozen=True, tag="Wait"):
    weeks: int

    verbs = ("wait",)
    in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("for")
        weeks = 1 if phrase.take("a week") else phrase.number("the number of weeks", most=limits.WEEKS)
        phrase.take("weeks", "week")
        return (cls(weeks),)

    def words(self) -> str:
        return f"wait {self.weeks}"


class WaitUntil(BaseTask, frozen=True, tag="WaitUntil"):
    week: int

    verbs = Wait.verbs
    in_place = may_lie_still = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        if not phrase.take("until"):
            return None
        phrase.take("week")
        return (cls(phrase.number("the week", most=limits.WEEKS)),)

    def words(self) -> str:
        return f"wait until week {self.week}"


class Repair(BaseTask, frozen=True, tag="Repair"):
    verbs = ("repair",)
    in_place = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return after_going(phrase, names, cls())


class Stop(BaseTask, frozen=True, tag="Stop"):
    verbs = ("stop",)
    in_port = while_held = True


class Repeat(BaseTask, frozen=True, tag="Repeat"):
    verbs = ("repeat",)
    loops = may_lie_still = True
