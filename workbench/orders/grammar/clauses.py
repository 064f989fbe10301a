"""What follows `WHO:`. Tasks, standing orders and a plot may share the line."""

from functools import partial
from typing import cast

from msgspec import structs

from workbench.orders import limits
from workbench.orders.combat import Guidelines, Plot
from workbench.orders.grammar import standing
from workbench.orders.grammar.guidelines import combined, guideline, guidelines, sees_guideline
from workbench.orders.grammar.plots import PLOT_SPELLINGS, plot_clause
from workbench.orders.grammar.vocabulary import TASKS
from workbench.orders.sheet import Ships, ToShips
from workbench.orders.standing import OnMeeting, Standing
from workbench.orders.tasks import GoTo, Land, Task, Tow
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase
from workbench.rules.ships import Cargo

_JOINTS = (";", ",", ".", "and", "then")
_SPELLINGS = (*TASKS, *PLOT_SPELLINGS, *standing.STANDING_SPELLINGS)


class ClauseReader:
    def __init__(self, phrase: Phrase, names: Names, ships: Ships) -> None:
        self._phrase, self._names, self._ships = phrase, names, ships
        self._tasks: list[Task] = []
        self._on_meeting: OnMeeting | None = None
        self._pay_ransoms: bool | None = None
        self._guidelines: Guidelines | None = None
        self._fresh = False
        self._plot: Plot | None = None
        self._loose = Guidelines()
        """Words such as `guns 6`, which the rest of the line gives to a plot or to the guidelines."""

    def read(self) -> ToShips:
        phrase = self._phrase
        self._clause()
        while phrase.peek():
            if not phrase.sees(*_JOINTS):
                raise phrase.wanted('";" or the end of the line', ["via", "then"])
            while joint := phrase.take(*_JOINTS):
                last = joint
            if phrase.peek() or last in ("and", "then"):
                self._clause()
            if len(self._tasks) > limits.ITEMS:
                raise phrase.error(f"A line may hold at most {limits.ITEMS} tasks.")
        self._place_loose_words()
        if self._plot is not None:
            self._tasks = [task for task in self._tasks if not self._taken_into_plot(task)]
        orders = Standing(self._on_meeting, self._pay_ransoms, self._guidelines, self._fresh)
        return ToShips(self._ships, tuple(self._tasks), None if orders == Standing() else orders, self._plot)

    def _clause(self) -> None:
        phrase, names = self._phrase, self._names
        if phrase.take("on meeting"):
            if self._on_meeting:
                raise phrase.error('A line may say "on meeting" only once.')
            self._on_meeting = standing.on_meeting(phrase, names)
        elif phrase.take("in battle"):
            self._in_battle()
        elif not phrase.sees("pay ransoms for") and (wording := phrase.take(*standing.RANSOMS)):
            if self._pay_ransoms not in (None, standing.RANSOMS[wording]):
                raise phrase.error("This line gives two different orders about ransoms. Keep one.")
            self._pay_ransoms = standing.RANSOMS[wording]
        elif (plot := plot_clause(phrase, names)) is not None:
            self._add_to_plot(plot)
        elif verb := phrase.take(*TASKS):
            self._tasks += cast(
                tuple[Task, ...], phrase.first_of(partial(task.read, phrase, names) for task in TASKS[verb])
            )
        elif sees_guideline(phrase):
            self._loose = combined(phrase, self._loose, guideline(phrase, names))
        else:
            raise self._unknown()

    def _in_battle(self) -> None:
        phrase = self._phrase
        phrase.take(":", ",")
        if phrase.take("defaults", "default"):
            self._fresh = True
            if not phrase.sees(",", "and"):
                return
            phrase.index += 1
        self._add_guidelines(guidelines(phrase, self._names))

    def _add_guidelines(self, more: Guidelines) -> None:
        self._guidelines = combined(self._phrase, self._guidelines or Guidelines(), more)

    def _add_to_plot(self, more: Plot) -> None:
        """Fire, holds and swings add up over clauses; anything else is said once."""
        plot = self._plot or Plot()
        for name in ("fire", "hold", "swings"):
            if getattr(plot, name) and getattr(more, name):
                both = {name: getattr(plot, name) + getattr(more, name)}
                plot, more = structs.replace(plot, **both), structs.replace(more, **both)
        self._plot = combined(self._phrase, plot, more)

    def _place_loose_words(self) -> None:
        loose = self._loose
        if loose == Guidelines():
            return
        in_battle = self._guidelines is not None or self._fresh
        if self._plot is not None or (self._ships.numbers and not in_battle):
            guns = loose.guns if loose.guns and not loose.guns.percent else None
            self._add_to_plot(
                Plot(guns=guns.amount if guns else None, capture=loose.capture, lay_offal=loose.lay_offal)
            )
            loose = structs.replace(loose, guns=None if guns else loose.guns, capture=None, lay_offal=None)
        if loose == Guidelines():
            return
        if not in_battle:
            raise self._phrase.error(
                'A guideline needs "in battle" before it, as in "in battle guns 60%, close".'
            )
        self._add_guidelines(loose)

    def _taken_into_plot(self, task: Task) -> bool:
        match task:
            case Tow():
                self._add_to_plot(Plot(tow=task.ship))
            case Land(cargo=Cargo.GU | Cargo.SGU, count=int(count)):
                self._add_to_plot(Plot(land_gu=count * task.cargo.room))
            case _:
                return False
        return True

    def _unknown(self) -> Misread:
        phrase = self._phrase
        if not phrase.peek():
            return phrase.wanted('a task such as "go to Rana"')
        if option := phrase.sees(*standing.OPTIONS):
            return phrase.error(f'"{option}" is not a task. Did you mean "on meeting {option}"?')
        if phrase.sees("if"):
            return phrase.error(
                'A condition goes first on its own line: "if Rana is enemy then Convoy: go home".'
            )
        if phrase.sees("build", "buy", "form", "rename", "scuttle"):
            return phrase.error(f'"{phrase.peek()}" is an order to the side. Put it on a line of its own.')
        if self._tasks and isinstance(self._tasks[-1], GoTo) and self._names.chart.sees_place(phrase):
            return phrase.error('"go to" takes one place. For several, write "explore", or add "via".')
        word = phrase.typed(2 if phrase.sees("on", "in", "never", "take") else 1)
        return phrase.error(f'"{word[:40]}" is not a task or a standing order.', word, _SPELLINGS)
