"""What follows `WHO:`. Tasks, standing orders and a plot may share the line."""

import re

from msgspec import structs

from workbench.orders import limits
from workbench.orders.areas import listed_areas
from workbench.orders.combat import Guidelines, Manoeuvre, Plot, Stance
from workbench.orders.grammar import standing
from workbench.orders.grammar.guidelines import combined, guideline_item, guidelines, sees_guideline
from workbench.orders.grammar.mending import is_slip
from workbench.orders.grammar.plots import PLOT_SPELLINGS, plot_clause
from workbench.orders.grammar.task_lists import CONDITION_WORDS, JOINTS, TaskReader
from workbench.orders.grammar.vocabulary import TASKS
from workbench.orders.keywords import ELSE, FILLERS
from workbench.orders.places import Place
from workbench.orders.sheet import Scuttle, Ships, ToShips
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks import (
    Land,
    NearestTask,
    Repeat,
    ScuttleFleet,
    Stop,
    Task,
    Tow,
)
from workbench.orders.tasks.travel import destination
from workbench.orders.terms import dates
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase
from workbench.rules.ships import Cargo

_CARRY_ON = ("carry on", "resume")
_OPTIONS_NOW = {word: option for word, option in standing.OPTIONS.items() if option is not Option.INTERCEPT}
_OPTIONS_NOW |= dict.fromkeys(("flee", "run away", "withdraw", "escape"), Option.RETREAT)
_AFTERWARDS = ("afterwards", "afterward", "after that")
_SPELLINGS = (*TASKS, *PLOT_SPELLINGS, *standing.STANDING_SPELLINGS, "afterwards")


class ClauseReader:
    def __init__(self, phrase: Phrase, names: Names, ships: Ships) -> None:
        self._phrase, self._names, self._ships = phrase, names, ships
        self._tasks: list[Task] = []
        self._afterwards = False
        self._carry_on = False
        self._loop: tuple[Task, ...] = ()
        self._standing = Standing()
        self._plot: Plot | None = None
        self._loose = Guidelines()
        """Words such as `guns 6`, which the rest of the line gives to a plot or to the guidelines."""
        self._loose_start = 0
        self._reader = TaskReader(phrase, names)
        self._skip: tuple[Place, ...] = ()
        self._like: Ships | None = None
        self._avoid_until: int | None = None
        self.has_parts = False
        """Its clauses are not all joined by `and`."""
        self._stays = False
        """The clause before was `stay` or the like, and gives way to what is to be done there."""

    def read(self) -> ToShips | Scuttle:
        """It stops before an `else`, or an `if` after the last clause."""
        phrase = self._phrase
        self._afterwards = bool(phrase.take("then", "and then"))
        self._series()
        self._place_loose_words()
        if self._plot is not None:
            self._tasks = [task for task in self._tasks if not self._taken_into_plot(task)]
        if self._standing.guidelines == Guidelines():
            self._set(guidelines=None)
            self._carry_on |= self._standing == Standing() and not (self._tasks or self._plot)
        orders = None if self._standing == Standing() else self._standing
        if self._like and (self._tasks or self._carry_on or self._afterwards):
            raise phrase.error('"same as" gives the whole list of tasks, so no other can go with it.')
        if self._afterwards and not self._tasks:
            mended = re.sub(r"(?i)\b(afterwards|and then|then),? ", "", phrase.text, count=1)
            cause = '"afterwards" goes with tasks. A standing order holds from now on, and leaves them alone.'
            raise phrase.error(cause, mend=mended)
        if self._skip and self._tasks and not (self._afterwards or self._carry_on):
            self._skip_and_tasks()
        order = ToShips(
            self._ships, tuple(self._tasks), orders, self._plot, self._afterwards, self._loop, self._carry_on,
            self._skip, self._like, self._avoid_until,
        )  # fmt: skip
        return Scuttle(self._ships) if order == ToShips(self._ships, (ScuttleFleet(),)) else order

    def _skip_and_tasks(self) -> None:
        """`skip 404 and take 257 instead` changes one stop, and keeps the rest."""
        if any(word.key == "instead" for word in self._phrase.words) and not self._tasks[-1].final:
            self._carry_on = True
        else:
            self._phrase.doubt('The new tasks replace all the others. To keep those, end with "carry on".')

    def _series(self) -> None:
        """A condition covers the tasks that `and` joins to it. If those are all, it is the line's."""
        phrase, start, joint, follows_order = self._phrase, 0, "", False
        while True:
            standing_before, tasks_before = self._standing, len(self._tasks)
            is_bracketed = phrase.sees("(", "afterwards (")
            self._clause()
            if follows_order and self._tasks[tasks_before:]:
                phrase.doubt(
                    f'"{self._tasks[tasks_before].words()}" is a task that begins now, and not after a '
                    'meeting or battle. If you mean that, put ";" before it. '
                    'To go only on meeting, write "retreat to" the place.'
                )
            if (
                (tasks := tuple(self._tasks[start:]))
                and phrase.sees(*CONDITION_WORDS)
                and (self._is_among_others() or is_bracketed or self._reader.needs_a_look(tasks))
            ):
                self._hang(start, joint)
            if not phrase.peek() or self._sees_end():
                return
            if not phrase.sees(*JOINTS, *_AFTERWARDS, "avoiding"):
                raise self._no_joint()
            joints = list(iter(lambda: phrase.take(*JOINTS), None))
            if not phrase.peek() and joints[-1] not in ("and", "then"):
                return
            if joints != ["and"]:
                start, joint, self.has_parts = len(self._tasks), joints[0] if joints else "", True
            if len(self._tasks) > limits.ITEMS:
                raise phrase.error(f"A line may hold at most {limits.ITEMS} tasks.")
            follows_order = not {";", "."} & set(joints) and _is_for_contact(self._standing, standing_before)

    def _is_among_others(self) -> bool:
        """Whether the fleet has tasks before these, or after them by a last `carry on`."""
        last = [word.key for word in self._phrase.words[-3:]]
        goes_first = last[1:] == ["carry", "on"] and last[0] in (";", "then")
        return self.has_parts or self._afterwards or (goes_first and not self._phrase.open_ifs)

    def _hang(self, start: int, joint: str) -> None:
        tasks = tuple(self._tasks[start:])
        if start and joint not in (";", "."):
            self._phrase.doubt(
                f'The condition is read as for "{tasks[0].words()}" and not for what is before it. '
                "For the whole line, begin with the condition."
            )
        self._tasks[start:] = self._reader.condition_last(tasks)

    def _no_joint(self) -> Misread:
        phrase = self._phrase
        is_a_word = phrase.sees("the", "than", "them", "they", "their", "there", "when", "ten", "a")
        error = phrase.wanted('";" or the end of the line', [] if is_a_word else ["via", "then"])
        if phrase.peek() in self._names.clause_verbs:
            error.mend = f"{phrase.text[: phrase.offset].rstrip()}; {phrase.text[phrase.offset :]}"
        return error

    def _sees_end(self) -> bool:
        phrase = self._phrase
        return bool((phrase.open_ifs and self._names.sees_else(phrase)) or phrase.sees(*CONDITION_WORDS))

    def _set(self, **parts: object) -> None:
        self._standing = structs.replace(self._standing, **parts)

    def _clause(self) -> None:
        phrase, names = self._phrase, self._names
        is_first, lead = not self._tasks, phrase.take(*FILLERS)
        ahead = int(phrase.peek() == "afterwards")
        is_plain_stop = phrase.peek(ahead) == "stop" and phrase.peek(ahead + 1) in JOINTS
        self._read_clause(phrase, names)
        self._stays = not is_plain_stop and self._tasks[-1:] == [Stop()]
        says_each = self._tasks and phrase.peek(1) in ("", *JOINTS) and phrase.take("each", "apiece")
        if (
            says_each
            and not (self._ships.each or self._ships.others)
            and isinstance(self._tasks[-1], NearestTask)
        ):
            self._ships = structs.replace(self._ships, each=True)
        elif says_each and not (self._ships.each or self._ships.others):
            phrase.doubt('The fleet does this as one. To send each ship alone, put "each" before its name.')
        trail = phrase.take(*FILLERS)
        fillers = {lead, trail} if is_first and self._tasks else set()
        if fillers & {"also", "too", "finally"}:
            self._afterwards = True
        elif fillers & {"first", "next"} and phrase.peek() in ("", "."):
            phrase.doubt('This replaces its other tasks. To keep them for later, add "then carry on".')

    def _read_clause(self, phrase: Phrase, names: Names) -> None:
        if phrase.take(*_AFTERWARDS):
            self._afterwards = self._afterwards or not self._tasks
            phrase.take(",", ":")
        if self._takes_option_now():
            pass
        elif (
            phrase.take(*standing.ON_MEETING)
            or (not self._is_in_battle and standing.sees_meeting_order(phrase))
            or self._sees_bare_retreat()
        ):
            start, meeting = phrase.offset, standing.on_meeting(phrase, names)
            if self._standing.on_meeting not in (None, meeting):
                raise Misread(
                    'A line may say "on meeting" only once. For a choice, use "if" and "else".', start
                )
            self._set(on_meeting=meeting)
        elif phrase.take(*standing.IN_BATTLE):
            self._in_battle()
        elif (areas := standing.avoid(phrase, names)) is not None:
            self._set(
                avoid=areas and self._standing.avoid + areas,
                avoid_afresh=self._standing.avoid_afresh or not areas,
            )
            if areas and phrase.take("until"):
                self._avoid_until = dates.week(phrase, names.week)
            elif areas and phrase.take("for"):
                weeks = phrase.number("the number of weeks", most=limits.WEEKS - names.week)
                phrase.expect("weeks", "week")
                self._avoid_until = names.week + weeks
        elif self._takes_edit(phrase, names):
            pass
        elif phrase.sees(*CONDITION_WORDS) and (self._tasks or self._afterwards):
            self._add_tasks(self._reader.condition_first())
        elif not phrase.sees("pay ransoms for", "pay ransom for") and (
            wording := phrase.take(*standing.RANSOMS)
        ):
            if self._standing.pay_ransoms not in (None, standing.RANSOMS[wording]):
                raise phrase.error("This line gives two different orders about ransoms. Keep one.")
            self._set(pay_ransoms=standing.RANSOMS[wording])
        elif (plot := plot_clause(phrase, names)) is not None:
            if plot.fire and not self._ships.numbers:
                phrase.doubt(
                    'This is a plot, for one week. For every turn, write "in battle target" the contact.'
                )
            self._add_to_plot(plot)
        elif phrase.sees("escort") and self._is_in_battle:
            self._add_guidelines(guideline_item(phrase, names, alone=True))
            phrase.doubt(
                'After "in battle", "escort" holds only in battle. To sail with that fleet too, put it first.'
            )
        elif phrase.take("repeat (", "repeat :"):
            self._add_tasks((Repeat(),))
            self._loop = self._reader.loop()
        elif phrase.take(*_CARRY_ON):
            if self._afterwards or Repeat() in self._tasks:
                raise phrase.error(
                    '"carry on" goes after tasks to do first, not with "afterwards" or "repeat".'
                )
            self._carry_on = True
        elif phrase.take("retreat to", "run away to", "flee to", "withdraw to"):
            self._tasks.append(destination(phrase, names))
            self._meet_with(Option.RETREAT)
            phrase.doubt(
                "It goes there now, and from now on retreats on meeting. To go only on meeting, say so."
            )
        elif not (
            self._is_in_battle
            or self._plot
            or self._ships.numbers
            or "battle" in phrase.text.casefold()
            or names.roster.is_engaged(self._ships)
        ) and phrase.take("hold position"):
            self._tasks.append(Stop())
            phrase.doubt('This is read as "stop". For the guideline, write "in battle hold position".')
        elif tasks := self._reader.task():
            self._add_tasks(tasks)
        elif sees_guideline(phrase) and (self._is_in_battle or not phrase.sees(*standing.OPTIONS)):
            self._loose_start = self._loose_start or phrase.offset
            self._loose = combined(phrase, self._loose, guideline_item(phrase, names, alone=True))
        else:
            raise self._unknown()

    def _takes_edit(self, phrase: Phrase, names: Names) -> bool:
        """`skip Rana`, `same as Haulers`, `stop avoiding Rana`."""
        if phrase.take("skip"):
            start = phrase.index
            if not names.chart.sees_name(phrase) and names.roster.known_fleet(phrase):
                phrase.index = start
                raise phrase.error('"skip" is for places, not fleets. Give the whole list of tasks again.')
            self._skip += names.chart.places(phrase)
        elif phrase.take("same as"):
            self._like = Ships(names.roster.fleet(phrase))
        elif phrase.take("stop avoiding"):
            doubts = len(phrase.doubts)
            self._set(avoid_no_more=self._standing.avoid_no_more + listed_areas(phrase, names))
            del phrase.doubts[doubts:]
        else:
            return False
        return True

    def _add_tasks(self, tasks: tuple[Task, ...]) -> None:
        if self._loop or self._carry_on:
            raise self._phrase.error('No task can follow "carry on" or "repeat (...)".')
        if self._stays and (tasks[0].in_place or tasks[0] == Stop() or self._tasks == [Stop()]):
            self._tasks.pop()
        is_there = (
            self._phrase.peek(-1) in ("it", "there") and tasks[0].journey and self._tasks[-1:] == [tasks[0]]
        )
        self._tasks += tasks[is_there:]

    def _sees_bare_retreat(self) -> bool:
        if not self._phrase.sees("run away") or self._is_in_battle:
            return False
        self._phrase.doubt(
            '"run away" is read as "on meeting retreat". To send it somewhere now, write "go to".'
        )
        return True

    def _takes_option_now(self) -> bool:
        """`attack` or `flee`, said to a fleet that faces the enemy. It may be in a battle already."""
        phrase = self._phrase
        word = phrase.sees(*_OPTIONS_NOW)
        is_alone = word and phrase.peek(word.count(" ") + 1) in ("", *JOINTS)
        if not (word and is_alone and self._names.roster.is_engaged(self._ships)) or self._is_in_battle:
            return False
        phrase.take(word)
        self._meet_with(_OPTIONS_NOW[word])
        phrase.doubt(f'This is read as "{standing.standing_words(self._standing)}", for later meetings too.')
        return True

    def _meet_with(self, option: Option) -> None:
        self._set(on_meeting=self._standing.on_meeting or OnMeeting(option))
        if option is Option.RETREAT and self._names.roster.is_engaged(self._ships, in_battle=True):
            self._add_guidelines(Guidelines(Manoeuvre(Stance.FLEE)))

    @property
    def _is_in_battle(self) -> bool:
        return (
            self._standing.guidelines is not None
            or self._standing.fresh_guidelines
            or self._standing.fresh_move
        )

    def _in_battle(self) -> None:
        phrase = self._phrase
        phrase.take(":", ",")
        if word := phrase.take("defaults", "default", "usual move"):
            self._set(**{"fresh_move" if word == "usual move" else "fresh_guidelines": True})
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
        if not (in_battle or self._names.roster.is_engaged(self._ships)) and _has_other_meaning(loose):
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
            return phrase.error('Give this a line of its own, as in "Convoy: if Rana is enemy then go home".')
        if phrase.sees("split", "scatter"):
            return phrase.error(
                'To split a fleet into single ships, put "each" before its name and give it tasks. '
                'To part with some, write "form Van from #1, #2" on a line of its own.'
            )
        if phrase.sees(*ELSE):
            return phrase.error(f'"{phrase.peek()}" needs an "if" before it.')
        if phrase.sees("build", "buy", "form", "rename"):
            return phrase.error(f'"{phrase.peek()}" is an order to the side. Put it on a line of its own.')
        word = phrase.typed(2 if phrase.sees("on", "in", "never") else 1)
        cause = f'"{word[:40]}" is not a task or a standing order.'
        alike = [words for words in _SPELLINGS if is_slip(word, words) and words[0] == word[0].casefold()]
        usual = ' The usual tasks are "go to", "explore", "colonise", "take", "load", "wait" and "escort".'
        return phrase.error(cause + usual * (not alike), word, alike)

    def _option_as_task(self, option: str) -> Misread:
        phrase, cause = self._phrase, f'"{option}" is not a task.'
        mend = phrase.with_words(0, "on meeting ")
        phrase.take(option)
        if option == "attack" and self._names.chart.sees_place(phrase):
            return phrase.error(
                f'{cause} To fight the ships at a star write "go to", and to win the star, "take".'
            )
        return phrase.error(f'{cause} Did you mean "on meeting {option}"?', mend=mend)


def _is_for_contact(now: Standing, before: Standing) -> bool:
    return (now.on_meeting, now.guidelines) != (before.on_meeting, before.guidelines)


def _has_other_meaning(loose: Guidelines) -> bool:
    """Without `in battle`, could these be meant for one turn, or for the chart?"""
    moves = loose.manoeuvre is not None and loose.manoeuvre.stance not in (
        Stance.KEEP_RANGE,
        Stance.BREAK_OFF,
    )
    guns = loose.guns is not None and not loose.guns.percent
    return moves or guns or any(part is not None for part in (loose.capture, loose.lay_offal, loose.cases))
