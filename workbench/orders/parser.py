"""From the text of a side's orders to its order sheet."""

import re
from dataclasses import dataclass

from workbench.orders import limits
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.grammar.side import foretell, read_order
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS
from workbench.orders.header import header_of, shown
from workbench.orders.likeness import END, WEEK, may_be_order
from workbench.orders.sheet import Header, Line, Order, OrderSheet, Problem, Reading
from workbench.orders.statements import Part, Statement, Statements
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase
from workbench.orders.terms.roster import NotYet

HINTS = 100
"""How many errors get a nearest spelling. The search is slow, and nobody reads further."""
_PASSES = 4
_SLIP_FOR_WEEK = re.compile(r"(?:(?:in |from )?w[ek]{1,4}s?|weak|turn)(?: ?#? ?[0-9].*| ?:.*)?", re.I)
_NAME_GIVEN = re.compile(r"""\bas ["']?(.{1,80}?)["']?(?: when .*)?$|^form ["']?(.{1,80}?)["']? from""", re.I)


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
    reader = _SheetReader(gazetteer)
    reader.read([statement for statement in statements if not statement.key])
    errors += reader.errors() + _stragglers(after_end)
    sheet = OrderSheet(header, reader.lines(), _notes(statements, "referee"), _notes(statements, "press"))
    return Reading(sheet, tuple(sorted(errors, key=lambda error: error.line)), tuple(source.warnings))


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
    held_back: bool = False
    """It stands under a `week` line that could not be read."""


class _SheetReader:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._names = Names(gazetteer, CLAUSE_VERBS)
        self._first_week = gazetteer.week
        self._week: int | None = None
        self._week_is_bad = False
        self._entries: list[_Entry] = []

    def read(self, statements: list[Statement]) -> None:
        """Lines that name a fleet or ship are read again once later lines have made it known."""
        waiting = statements[::-1]
        while waiting:
            waiting += self._read(waiting.pop())
        for _ in range(_PASSES):
            early = [entry for entry in self._entries if isinstance(entry.result, NotYet)]
            for entry in early:
                entry.result = self._order(entry.statement.text)
            if all(isinstance(entry.result, NotYet) for entry in early):
                break

    def _read(self, statement: Statement) -> list[Statement]:
        """Reads one statement, and gives back any part of it that is another."""
        if self._is_week_line(statement.text):
            return self._read_week(statement)
        result, rest = self._order(statement.text), []
        if isinstance(result, Misread) and (halves := statement.split_at(result.at)):
            first = self._order(halves[0].text)
            if not isinstance(first, Misread) and not halves[0].text.endswith((",", ";")):
                statement, result, rest = halves[0], first, [halves[1]]
        if isinstance(result, Misread) and (given := _NAME_GIVEN.search(statement.text[:400])):
            self._names.roster.add_fleet(given[1] or given[2])  # so that one slip makes one error
        self._entries.append(_Entry(statement, self._week, result, self._week_is_bad))
        return rest

    def _is_week_line(self, text: str) -> bool:
        if WEEK.match(text):
            return True
        return bool(_SLIP_FOR_WEEK.fullmatch(text)) and not self._names.roster.knows(text.partition(":")[0])

    def _read_week(self, statement: Statement) -> list[Statement]:
        first, *more = statement.parts
        found = WEEK.match(first.text)
        try:
            self._week, self._week_is_bad = self._week_number(found[1] if found else ""), False
        except Misread as error:
            self._week_is_bad = True
            cause = Misread(f"{error} No order under this line is taken until it is mended.", 0)
            self._entries.append(_Entry(statement, None, cause))
            return []
        return [Statement([Part(first.number, found[2]), *more])] if found and found[2] else []

    def _week_number(self, word: str) -> int:
        phrase = Phrase(word)
        if len(phrase.words) != 1 or not phrase.sees_number():
            raise phrase.error(f'Write a week as in "week {self._first_week}:".')
        week = phrase.number("the week", most=limits.WEEKS)
        if week < self._first_week:
            cause = f"Week {week} has been played. Weeks count from the campaign's start"
            raise phrase.error(f"{cause}, and these orders begin with week {self._first_week}.")
        return week

    def _order(self, text: str) -> Order | Misread:
        if len(text) > limits.LINE_LENGTH:
            return Misread(f"An order may have at most {limits.LINE_LENGTH:,} characters.", 0)
        try:
            order = read_order(text, self._names)
        except Misread as error:
            return error.with_traceback(None)
        foretell(order, self._names)
        return order

    def lines(self) -> tuple[Line, ...]:
        return tuple(
            Line(entry.statement.number, entry.statement.text, entry.result, entry.week)
            for entry in self._entries
            if not isinstance(entry.result, Misread) and not entry.held_back
        )

    def errors(self) -> list[Problem]:
        failed = [(e.statement, e.result) for e in self._entries if isinstance(e.result, Misread)]
        return [
            Problem(
                statement.number, _shortened(statement.text), error.with_hint() if n < HINTS else error.cause
            )
            for n, (statement, error) in enumerate(failed)
        ]


def _shortened(text: str) -> str:
    return text if len(text) <= 400 else text[:400] + "..."
