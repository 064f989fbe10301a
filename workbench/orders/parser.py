"""From the text of a side's orders to its order sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from workbench.orders import limits
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.grammar.mending import mended
from workbench.orders.grammar.paraphrase import Paraphraser
from workbench.orders.grammar.side import foretell, read_order
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, SIDE_VERBS
from workbench.orders.header import header_of, shown
from workbench.orders.likeness import END, NO_NEW_ORDERS, WEEK, may_be_order, names_given
from workbench.orders.sheet import Header, Line, Order, OrderSheet, Problem, Reading
from workbench.orders.spelling import folded
from workbench.orders.statements import Part, Statement, Statements
from workbench.orders.terms import dates
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase

HINTS = 40
"""How many errors get a nearest spelling and a mended line. The search is slow, and nobody reads further."""
_PASSES = 4
_SLIP_FOR_WEEK = re.compile(r"(?:(?:in |from )?w[ek]{1,4}s?|weak|turn)(?: ?#? ?[0-9].*| ?:.*)?", re.I)
_BUILDS = re.compile(r"(?:^|\bthen |\belse |\bweeks? )b\w{2,5} ", re.I)


def read_header(text: str) -> Header:
    """As much of the header as can be read. It needs no knowledge of the campaign."""
    limits.refuse_if_too_long(text)
    return header_of(_until_end(list(Statements(text)))[0])[0]


def parse(text: str, gazetteer: Gazetteer) -> Reading:
    """Every line that can be read, and an error for each that cannot. Refuses only orders past the limits."""
    limits.refuse_if_too_long(text)
    source = Statements(text, gazetteer.fleets)
    statements, after_end = _until_end(list(source))
    header, errors = header_of(statements)
    orders = [statement for statement in statements if not statement.key]
    waivers = [statement for statement in orders if NO_NEW_ORDERS.fullmatch(statement.text)]
    reader = _SheetReader(gazetteer, sum(len(statement.text) for statement in orders))
    reader.read(
        [statement for statement in orders if not (waivers and NO_NEW_ORDERS.fullmatch(statement.text))]
    )
    errors += [*reader.errors(), *_stragglers(after_end)]
    warnings, lines = [*source.warnings, *reader.warnings()], reader.lines()
    if lines:
        warnings += (
            Problem(s.number, s.text, "There are orders on other lines, and they are taken.") for s in waivers
        )
    notes = _notes(statements, "referee"), _notes(statements, "press")
    sheet = OrderSheet(header, lines, *notes, no_new_orders=bool(waivers) and not lines)
    return Reading(sheet, _in_order(errors), _in_order(warnings))


def _in_order(problems: list[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.line))


def _until_end(statements: list[Statement]) -> tuple[list[Statement], list[Statement]]:
    for index, statement in enumerate(statements):
        if not statement.key and END.fullmatch(statement.text):
            return statements[:index], statements[index + 1 :]
    return statements, []


def _stragglers(statements: list[Statement]) -> list[Problem]:
    advice = 'This comes after "end". Move it above that line, or take it out.'
    return [
        Problem(s.number, shown(s) if s.key else s.text, advice)
        for s in statements
        if s.text and (s.key or (may_be_order(s.text) and not END.fullmatch(s.text)))
    ]


def _notes(statements: list[Statement], key: str) -> tuple[str, ...]:
    return tuple(statement.text for statement in statements if statement.key == key and statement.text)


@dataclass
class _Entry:
    statement: Statement
    week: int | None
    result: Order | Misread
    doubts: list[str] = field(default_factory=list)
    held_back: bool = False
    """It stands under a `week` line that could not be read."""
    is_week_line: bool = False
    known: tuple[int, ...] = ()
    """How much the roster knew when it was read."""
    is_paraphrased: bool = False


class _SheetReader:
    def __init__(self, gazetteer: Gazetteer, length: int) -> None:
        self._names = Names(gazetteer, CLAUSE_VERBS, SIDE_VERBS)
        self._roster = self._names.roster
        self._first_week = gazetteer.week
        self._week: int | None = None
        self._week_is_bad = False
        self._entries: list[_Entry] = []
        self._hints_left = HINTS
        self._inline_week = 0
        """The last line, if it gave a later week and an order together."""
        self._asides: list[Problem] = []
        self._names_given: set[str] = set()
        self._paraphraser = Paraphraser(self._names, self._fault_as_typed, length)

    def read(self, statements: list[Statement]) -> None:
        """A line that failed is read again once later lines have made more fleets and ships known."""
        waiting = statements[::-1]
        self._names_given = {name for statement in statements for name in names_given(statement.text)}
        while waiting:
            waiting += self._read(waiting.pop())
        for _ in range(_PASSES):
            failed = [e for e in self._entries if isinstance(e.result, Misread) and not e.is_week_line]
            extent = self._roster.extent
            for entry in (entry for entry in failed if entry.known != extent):
                self._settle(entry)
            if extent == self._roster.extent:
                break
        for entry in self._entries:
            if not isinstance(entry.result, Misread) and self._may_be_outranked(entry):
                again, doubts = self._attempt(entry.statement.text, entry.week)
                if not isinstance(again, Misread):
                    entry.result, entry.doubts = again, doubts
        for entry in [entry for entry in self._entries if isinstance(entry.result, Misread)][:HINTS]:
            self._part(entry)
        self._entries.sort(key=lambda entry: entry.statement.number)

    def _part(self, entry: _Entry) -> None:
        """A good line is not blamed for a bad one that was taken for the rest of it."""
        halves = (
            ()
            if entry.is_week_line or len(entry.statement.text) > _SHOWN
            else entry.statement.guessed_halves()
        )
        for first, rest in halves:
            if not first.text.endswith((",", ";")) and not self._fault_in(first.text):
                more = _Entry(rest, entry.week, entry.result, held_back=entry.held_back)
                entry.statement = first
                self._entries.append(more)
                self._settle(entry)
                self._settle(more)
                return

    def _may_be_outranked(self, entry: _Entry) -> bool:
        """`Hit and Run:` was read as two fleets, say, before a later line gave one fleet that name.

        So too the words of a paraphrase may have turned out to be a name.
        """
        names = self._roster.long_names_since(entry.known)
        return entry.is_paraphrased or (
            bool(names)
            and (len(names) > limits.DEPTH or any(name in folded(entry.statement.text) for name in names))
        )

    def _read(self, statement: Statement) -> list[Statement]:
        """Reads one statement, and gives back any part of it that is another."""
        if self._is_week_line(statement.text):
            return self._read_week(statement)
        entry = _Entry(statement, self._week, Misread("", 0), held_back=self._week_is_bad)
        self._entries.append(entry)
        if self._inline_week and statement.number != self._inline_week:
            self._question_week(statement)
        self._settle(entry, as_typed=True)
        rest = []
        if isinstance(entry.result, Misread):
            if halves := self._halves(statement, entry.result):
                entry.statement, rest = halves[0], [halves[1]]
                self._settle(entry)
            elif not self._is_early(statement.text.partition(":")[0]):
                self._paraphrase(entry, entry.result)
        if isinstance(entry.result, Misread):
            self._learn_from_slip(entry.statement.text[:400])
        return rest

    def _is_early(self, name: str) -> bool:
        """Whether a later line makes this fleet, so that its orders will be read again anyway."""
        return name in self._names_given and not self._roster.knows(name)

    def _halves(self, statement: Statement, fault: Misread) -> tuple[Statement, Statement] | None:
        """Lines were joined as if one had been wrapped. They are parted where that makes more sense."""
        halves = statement.split_at(fault.at)
        if halves and not halves[0].text.endswith((",", ";")) and not self._fault_in(halves[0].text):
            return halves
        guesses = statement.guessed_halves() if len(statement.text) <= _SHOWN else ()
        return next((pair for pair in guesses if not self._fault_in(pair[1].pieces()[0].text)), None)

    def _question_week(self, statement: Statement) -> None:
        """`week 28: build 3 Moa` may have been meant for that order alone."""
        week, line = self._week, self._inline_week
        advice = (
            f"This and the lines below it wait for week {week} too, as line {line} says. If you mean that, "
            f'put "week {week}:" on a line by itself. If not, begin line {line} with "in week {week},".'
        )
        self._asides.append(Problem(statement.number, _shortened(statement.text), advice))
        self._inline_week = 0

    def _settle(self, entry: _Entry, as_typed: bool = False) -> None:
        """A wrapped line that begins with a verb may have been taken for a task. Then it is rejoined."""
        entry.known, statement = self._roster.extent, entry.statement
        entry.result, entry.doubts = self._attempt(statement.text, entry.week)
        result: Order | Misread = entry.result
        for _ in range(min(len(statement.parts), limits.DEPTH) - 1):
            if not (isinstance(result, Misread) and (rejoined := statement.rejoined_at(result.at))):
                break
            statement = rejoined
            result, doubts = self._attempt(statement.text, entry.week)
            if not isinstance(result, Misread):
                entry.statement, entry.result, entry.doubts = statement, result, doubts
        if not isinstance(entry.result, Misread):
            foretell(entry.result, self._names)
        elif not as_typed:
            self._paraphrase(entry, entry.result)

    def _paraphrase(self, entry: _Entry, fault: Misread) -> None:
        """Not a line that may be the rest of a note: talk must not become an order."""
        statement = entry.statement
        may_be_talk = (statement.below or statement.follows_note) and ":" not in statement.text
        found = fault if may_be_talk else self._paraphraser.reword(statement.text, fault)
        if isinstance(found, Misread):
            entry.result = found
            return
        entry.result, doubts = self._attempt(found.orders[0], entry.week)
        entry.doubts, entry.is_paraphrased = [*found.doubts, *doubts], True
        if not isinstance(entry.result, Misread):
            foretell(entry.result, self._names)
        for text in found.orders[1:]:
            more = _Entry(
                Statement([Part(statement.number, text)]), entry.week, fault, held_back=entry.held_back
            )
            self._entries.append(more)
            self._settle(more)

    def _learn_from_slip(self, text: str) -> None:
        """What a bad line would have made may still be named, so that one slip makes one error."""
        names = names_given(text)
        if _BUILDS.search(text):
            self._roster.add_ships(limits.ITEMS, names[0] if names else None)
        for name in names:
            self._roster.add_fleet(name, limits.ITEMS)

    def _is_week_line(self, text: str) -> bool:
        if not (WEEK.match(text) or _SLIP_FOR_WEEK.fullmatch(text)):
            return False
        name = text.partition(":")[0]
        return not self._roster.knows(name) or bool(
            re.fullmatch(r"week ?\w+ ?", name, re.I) and WEEK.match(text)
        )

    def _read_week(self, statement: Statement) -> list[Statement]:
        first, *more = statement.parts
        found = WEEK.match(first.text)
        if found and found[2] and first.text[:3].casefold() in ("in ", "on ", "at "):
            return self._read_for_one_week(found[1], Statement([Part(first.number, found[2]), *more]))
        self._inline_week = 0
        try:
            self._week, self._week_is_bad = self._week_number(found[1] if found else ""), False
        except Misread as error:
            self._week_is_bad = True
            cause = Misread(f"{error.with_hint()} No order under this line is taken until it is mended.", 0)
            self._entries.append(_Entry(statement, None, cause, is_week_line=True))
            return []
        if found and found[2] and self._week != self._first_week:
            self._inline_week = first.number
        return [Statement([Part(first.number, found[2]), *more])] if found and found[2] else []

    def _read_for_one_week(self, words: str, order: Statement) -> list[Statement]:
        """`in week 52, build 1 Moa` does not put off the lines below it."""
        try:
            week = self._week_number(words)
        except Misread as error:
            self._entries.append(_Entry(order, None, Misread(error.with_hint(), 0), is_week_line=True))
            return []
        before, self._week, self._inline_week = (self._week, self._inline_week), week, 0
        rest = self._read(order)
        self._week, self._inline_week = before
        return rest

    def _week_number(self, words: str) -> int:
        phrase = Phrase(words)
        week = dates.week(phrase, self._first_week) if words else 0
        if phrase.peek() or not week:
            raise phrase.error(f'Write a week as in "week {self._first_week}:".')
        if week < self._first_week:
            cause = f"Week {week} has been played. Weeks count from the campaign's start"
            raise phrase.error(f"{cause}, and these orders begin with week {self._first_week}.")
        return week

    def _attempt(self, text: str, week: int | None) -> tuple[Order | Misread, list[str]]:
        if len(text) > limits.LINE_LENGTH:
            return Misread(f"An order may have at most {limits.LINE_LENGTH:,} characters.", 0), []
        self._names.week = week or self._first_week
        try:
            return read_order(text, self._names)
        except Misread as error:
            return error.with_traceback(None), []

    def _fault_as_typed(self, text: str) -> Misread | None:
        result, _ = self._attempt(text, self._names.week)
        return result if isinstance(result, Misread) else None

    def _fault_in(self, text: str) -> Misread | None:
        fault = self._fault_as_typed(text)
        found = fault and self._paraphraser.reword(text, fault)
        return found if isinstance(found, Misread) else None

    def lines(self) -> tuple[Line, ...]:
        return tuple(
            Line(entry.statement.number, entry.statement.text, entry.result, entry.week)
            for entry in self._entries
            if not isinstance(entry.result, Misread) and not entry.held_back
        )

    def warnings(self) -> Iterator[Problem]:
        yield from self._asides
        for entry in self._entries:
            text = _shortened(entry.statement.text)
            yield from (Problem(entry.statement.number, text, doubt) for doubt in dict.fromkeys(entry.doubts))

    def errors(self) -> Iterator[Problem]:
        for entry in self._entries:
            if isinstance(entry.result, Misread):
                yield from self._problems(entry.statement, entry.result)

    def _problems(self, statement: Statement, error: Misread) -> Iterator[Problem]:
        """One for each bad line of the statement, since lines may have been joined that are not one order."""
        whole = self._problem(statement, error)
        pieces = (
            statement.pieces() if self._hints_left > 0 and (statement.is_list or not whole.mended) else []
        )
        faults = [(piece, fault) for piece in pieces if (fault := self._fault_in(piece.text))]
        is_hidden = (
            len(faults) > 1 and faults[0][1].at < len(faults[0][0].text) and error.at < statement.last_start
        )
        if not is_hidden:
            yield whole
            return
        problems = [self._problem(piece, fault) for piece, fault in faults]
        if statement.is_list:  # A slip in the fleet's name is in every piece.
            problems = list({problem.message: problem for problem in reversed(problems)}.values())
        yield from problems

    def _problem(self, statement: Statement, error: Misread) -> Problem:
        self._hints_left -= 1
        if self._hints_left < 0:
            return Problem(statement.number, _shortened(statement.text), error.cause)
        message = error.with_hint()
        if statement.below:
            message += f' If it is the rest of the line above, begin it with "{statement.below}:" too.'
        mend = None if len(statement.text) > _SHOWN else mended(statement.text, error, self._fault_as_typed)
        return Problem(statement.number, _shortened(statement.text), message, mend)


_SHOWN = 400


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "..."
