"""What follows `WHO:`. Tasks, standing orders and a plot may share the line."""

from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec import structs

from workbench.orders import limits
from workbench.orders.combat import Guidelines, Plot, Stance
from workbench.orders.grammar import standing
from workbench.orders.grammar.guidelines import combined, guideline_item, guidelines, sees_guideline
from workbench.orders.grammar.plots import PLOT_SPELLINGS, plot_clause
from workbench.orders.grammar.vocabulary import TASKS
from workbench.orders.keywords import ELSE, FILLERS
from workbench.orders.sheet import Scuttle, Ships, ToShips
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks import (
    ExploreNearest,
    GoTo,
    Land,
    ListTask,
    Repair,
    Repeat,
    ScuttleFleet,
    Stop,
    Task,
    Tow,
)
from workbench.orders.tasks.travel import destination
from workbench.orders.terms.legs import sees_direction
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase
from workbench.rules.ships import Cargo

_JOINTS = (";", ",", ".", "and", "then")
_CARRY_ON = ("carry on as before", "carry on", "resume", "continue as before")
_DROPPING = (
    "stop exploring",
    "stop colonising",
    "stop colonizing",
    "stop patrolling",
    "stop waiting",
    "turn back",
    "turn round",
    "cancel orders",
    "cancel your orders",
    "cancel tasks",
    "cancel all orders",
    "cancel all tasks",
)
_PARTING = ("leave", "stop escorting", "stop following")
_USUAL_TOUR = 5
_AFTERWARDS = ("afterwards", "afterward", "after that", "when done", "when finished")
_SPELLINGS = (*TASKS, *PLOT_SPELLINGS, *standing.STANDING_SPELLINGS, "afterwards")


class ClauseReader:
    def __init__(self, phrase: Phrase, names: Names, ships: Ships) -> None:
        self._phrase, self._names, self._ships = phrase, names, ships
        self._tasks: list[Task] = []
        self._afterwards = False
        self._carry_on = self._drops = False
        self._loop: tuple[Task, ...] = ()
        self._standing = Standing()
        self._plot: Plot | None = None
        self._loose = Guidelines()
        """Words such as `guns 6`, which the rest of the line gives to a plot or to the guidelines."""
        self._loose_start = 0
        self.clauses = 0
        self._stays = False
        """The clause before was `stay at`, so what is to be done there comes before its `stop`."""

    def read(self) -> ToShips | Scuttle:
        """It stops before an `else`, or an `if` after the last clause."""
        phrase = self._phrase
        self._afterwards = bool(phrase.take("then", "and then"))
        self._series(self._clause)
        if self._drops and not self._tasks:
            if "turn" in (word.key for word in phrase.words):
                raise phrase.error('Where to? Write "go to" and a place, or "stop".')
            self._tasks.append(Stop())
        self._place_loose_words()
        if self._plot is not None:
            self._tasks = [task for task in self._tasks if not self._taken_into_plot(task)]
        orders = None if self._standing == Standing() else self._standing
        if self._afterwards and not self._tasks:
            raise phrase.error('"afterwards" goes with tasks. A standing order holds from now on.')
        order = ToShips(
            self._ships, tuple(self._tasks), orders, self._plot, self._afterwards, self._loop, self._carry_on
        )
        return Scuttle(self._ships) if order == ToShips(self._ships, (ScuttleFleet(),)) else order

    def _series(self, clause: Callable[[], None], until: str = "") -> None:
        phrase = self._phrase
        clause()
        while phrase.peek() not in ("", until) and not self._sees_end():
            if not phrase.sees(*_JOINTS, *_AFTERWARDS, "avoiding"):
                is_verb = phrase.peek() in self._names.clause_verbs
                error = phrase.wanted('";" or the end of the line', ["via", "then"])
                error.mend = (
                    f"{phrase.text[: phrase.offset].rstrip()}; {phrase.text[phrase.offset :]}" * is_verb
                )
                raise error
            last = ""
            while joint := phrase.take(*_JOINTS):
                last = joint
            if phrase.peek() not in ("", until) or last in ("and", "then"):
                clause()
            if len(self._tasks) > limits.ITEMS:
                raise phrase.error(f"A line may hold at most {limits.ITEMS} tasks.")

    def _sees_end(self) -> bool:
        phrase = self._phrase
        return bool(
            (phrase.open_ifs and self._names.sees_else(phrase)) or phrase.sees("if", "unless", ", unless")
        )

    def _set(self, **parts: object) -> None:
        self._standing = structs.replace(self._standing, **parts)

    def _clause(self) -> None:
        phrase, names = self._phrase, self._names
        self.clauses += 1
        phrase.take(*FILLERS)
        is_stay = bool(phrase.sees("stay at", "remain at"))
        self._read_clause(phrase, names)
        self._stays = is_stay and self._tasks[-1:] == [Stop()]
        if self._tasks and self._tasks[-1].journey and phrase.take("for repairs", "for repair", "to repair"):
            self._tasks.append(Repair())
        phrase.take("at full speed", "at once")
        says_each = self._tasks and phrase.peek(1) in ("", *_JOINTS) and phrase.take("each", "apiece")
        if says_each and not (self._ships.each or self._ships.others):
            phrase.doubt('The fleet does this as one. To send each ship alone, put "each" before its name.')
        if phrase.take(*FILLERS) == "first" and phrase.peek() in ("", "."):
            phrase.doubt('This replaces its other tasks. To keep them for later, add "then carry on".')

    def _read_clause(self, phrase: Phrase, names: Names) -> None:
        if phrase.take(*_AFTERWARDS):
            self._afterwards = self._afterwards or not self._tasks
            phrase.take(",", ":")
        if (
            phrase.take(*standing.ON_MEETING)
            or (not self._is_in_battle and standing.sees_meeting_order(phrase))
            or self._sees_bare_retreat()
        ):
            if self._standing.on_meeting:
                raise phrase.error('A line may say "on meeting" only once.')
            self._set(on_meeting=standing.on_meeting(phrase, names))
        elif phrase.take(*standing.IN_BATTLE):
            self._in_battle()
        elif phrase.take("attack the enemy at", "attack the ships at", "attack the fleet at"):
            self._tasks.append(destination(phrase, names))
            self._set(on_meeting=self._standing.on_meeting or OnMeeting(Option.ATTACK))
        elif (areas := standing.avoid(phrase, names)) is not None:
            self._set(
                avoid=areas and self._standing.avoid + areas,
                avoid_afresh=self._standing.avoid_afresh or not areas,
            )
        elif not phrase.sees("pay ransoms for", "pay ransom for") and (
            wording := phrase.take(*standing.RANSOMS)
        ):
            if self._standing.pay_ransoms not in (None, standing.RANSOMS[wording]):
                raise phrase.error("This line gives two different orders about ransoms. Keep one.")
            self._set(pay_ransoms=standing.RANSOMS[wording])
        elif not self._tasks and self._takes_dropping():
            self._drops = True
        elif (plot := plot_clause(phrase, names)) is not None:
            self._add_to_plot(plot)
        elif phrase.sees("escort") and self._is_in_battle:
            self._add_guidelines(guideline_item(phrase, names, alone=True))
            phrase.doubt(
                'After "in battle", "escort" holds only in battle. To sail with that fleet too, put it first.'
            )
        elif phrase.take("repeat (", "repeat :"):
            self._read_loop(")" if phrase.peek(-1) == "(" else "")
        elif phrase.take(*_CARRY_ON):
            if not self._tasks or self._afterwards or Repeat() in self._tasks:
                raise phrase.error(
                    'A fleet carries on by itself. Write "carry on" only after tasks to do first.'
                )
            self._carry_on = True
        elif phrase.take("keep exploring", "continue exploring", "go on exploring", "keep scouting"):
            self._loop, self._tasks = (ExploreNearest(_USUAL_TOUR),), [*self._tasks, Repeat()]
        elif phrase.take("retreat to", "run away to", "flee to", "withdraw to"):
            self._tasks.append(destination(phrase, names))
            self._set(on_meeting=self._standing.on_meeting or OnMeeting(Option.RETREAT))
            phrase.doubt(
                "It goes there now, and from now on retreats on meeting. To go only on meeting, say so."
            )
        elif not (
            self._is_in_battle or self._plot or self._ships.numbers or "battle" in phrase.text.casefold()
        ) and phrase.take("hold position"):
            self._tasks.append(Stop())
            phrase.doubt('This is read as "stop". For the guideline, write "in battle hold position".')
        elif tasks := self._task():
            if self._stays and tasks[0].in_place:
                self._tasks.pop()
            self._tasks += tasks
        elif sees_guideline(phrase) and (self._is_in_battle or not phrase.sees(*standing.OPTIONS)):
            self._loose_start = self._loose_start or phrase.offset
            self._loose = combined(phrase, self._loose, guideline_item(phrase, names, alone=True))
        else:
            raise self._unknown()

    def _takes_dropping(self) -> bool:
        """`cancel orders`, `leave Army`: new tasks do that anyway, and with none it is `stop`."""
        phrase, roster = self._phrase, self._names.roster
        if phrase.take(*_DROPPING) or (phrase.peek(2) in ("", *_JOINTS) and phrase.take(*_PARTING[1:])):
            return True
        is_plot = phrase.sees("leave") and sees_direction(Phrase(phrase.typed(1, 1)))
        return not is_plot and bool(
            phrase.first_of([lambda: phrase.take(*_PARTING) and roster.known_fleet(phrase)])
        )

    def _task(self) -> tuple[Task, ...]:
        phrase = self._phrase
        verb = phrase.take(*TASKS)
        if verb is None:
            return ()
        if self._loop or self._carry_on:
            raise phrase.error('No task can follow "carry on" or "repeat (...)".')
        tasks = phrase.first_of(partial(task.read, phrase, self._names) for task in TASKS[verb])
        phrase.index -= tasks is None
        for task in tasks or ():
            if not task.in_place:
                phrase.last_places = (
                    (task.place,)
                    if isinstance(task, GoTo)
                    else task.stops
                    if isinstance(task, ListTask)
                    else ()
                )
        return cast(tuple[Task, ...], tasks or ())

    def _read_loop(self, until: str) -> None:
        phrase, before = self._phrase, len(self._tasks)

        def task() -> None:
            tasks = self._task()
            if not tasks or Repeat() in tasks:
                raise phrase.wanted("a task to repeat", TASKS)
            self._tasks += tasks

        self._series(task, until)
        if until:
            phrase.expect(until)
        self._loop, self._tasks[before:] = tuple(self._tasks[before:]), [Repeat()]

    def _sees_bare_retreat(self) -> bool:
        if not self._phrase.sees("run away") or self._is_in_battle:
            return False
        self._phrase.doubt(
            '"run away" is read as "on meeting retreat". To send it somewhere now, write "go to".'
        )
        return True

    @property
    def _is_in_battle(self) -> bool:
        return self._standing.guidelines is not None or self._standing.fresh_guidelines

    def _in_battle(self) -> None:
        phrase = self._phrase
        phrase.take(":", ",")
        if phrase.take("defaults", "default"):
            self._set(fresh_guidelines=True)
            if not phrase.sees(",", "and") or self._names.sees_else(phrase):
                return
            phrase.index += 1
        self._add_guidelines(guidelines(phrase, self._names))

    def _add_guidelines(self, more: Guidelines) -> None:
        self._set(guidelines=combined(self._phrase, self._standing.guidelines or Guidelines(), more))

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
        in_battle = self._is_in_battle
        if self._plot is not None or (self._ships.numbers and not in_battle):
            guns = loose.guns if loose.guns and not loose.guns.percent else None
            self._add_to_plot(
                Plot(guns=guns.amount if guns else None, capture=loose.capture, lay_offal=loose.lay_offal)
            )
            loose = structs.replace(loose, guns=None if guns else loose.guns, capture=None, lay_offal=None)
        if loose == Guidelines():
            return
        if not in_battle and _has_other_meaning(loose):
            text, cause = (
                self._phrase.text,
                'A guideline needs "in battle" before it, as in "in battle guns 60%, close".',
            )
            raise self._phrase.error(
                cause, mend=f"{text[: self._loose_start]}in battle {text[self._loose_start :]}"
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
            return self._option_as_task(option)
        if phrase.sees("if"):
            cause = 'A condition goes first on its own line: "if Rana is enemy then Convoy: go home".'
            return phrase.error(f'{cause} To hold the fleet here until then, write "wait until".')
        if phrase.sees("split", "scatter"):
            return phrase.error(
                'To split a fleet into single ships, put "each" before its name and give it tasks. '
                'To part with some, write "form Van from #1, #2" on a line of its own.'
            )
        if phrase.sees("skip", "drop"):
            return phrase.error("To leave out a star, copy the fleet's tasks from your form without it.")
        if phrase.sees(*ELSE):
            return phrase.error(f'"{phrase.peek()}" needs an "if" before it.')
        if phrase.sees("build", "buy", "form", "rename"):
            return phrase.error(f'"{phrase.peek()}" is an order to the side. Put it on a line of its own.')
        word = phrase.typed(2 if phrase.sees("on", "in", "never") else 1)
        cause = f'"{word[:40]}" is not a task or a standing order.'
        return phrase.error(cause, word, _SPELLINGS)

    def _option_as_task(self, option: str) -> Misread:
        phrase, cause = self._phrase, f'"{option}" is not a task.'
        mend = phrase.with_words(0, "on meeting ")
        phrase.take(option)
        if option == "attack" and self._names.chart.sees_place(phrase):
            return phrase.error(
                f'{cause} To fight the ships at a star write "go to", and to win the star, "take".'
            )
        return phrase.error(f'{cause} Did you mean "on meeting {option}"?', mend=mend)


def _has_other_meaning(loose: Guidelines) -> bool:
    """Without `in battle`, could these be meant for one turn, or for the chart?"""
    moves = loose.manoeuvre is not None and loose.manoeuvre.stance not in (
        Stance.KEEP_RANGE,
        Stance.BREAK_OFF,
    )
    guns = loose.guns is not None and not loose.guns.percent
    return moves or guns or any(part is not None for part in (loose.capture, loose.lay_offal, loose.cases))
