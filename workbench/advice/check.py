"""The check of a side's orders. It is given only that side's view, so its answer tells nothing else."""

import hmac
from collections.abc import Iterator

from msgspec import Struct

from workbench.advice.battle_warnings import bad_plots, battles_ahead
from workbench.advice.dangers import bound_for_avoided, dangers
from workbench.advice.forecast import Forecast, foresee
from workbench.advice.warnings import doubts, failures
from workbench.advice.workload import too_long, too_much
from workbench.errors import Illegal
from workbench.intel.view import PlayerView
from workbench.orders.grammar.vocabulary import HEADER_KEYS
from workbench.orders.header import header_of, shown
from workbench.orders.parser import parse
from workbench.orders.sheet import Header, OrderSheet, Problem
from workbench.orders.spelling import folded, prose_without_comment
from workbench.orders.statements import Statement, Statements
from workbench.post.mail.incoming.letter import orders_text, set_aside
from workbench.rules.counting import counted

NO_ORDERS = (
    "These orders are empty, so any that you sent earlier for this mailing stand. "
    'To let your fleets carry on with none, write "no new orders".'
)


class Checked(Struct, frozen=True):
    sheet: OrderSheet
    """The lines that could be read."""
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    forecast: Forecast | None = None
    refused: bool = False
    """Nothing may be filed, not even the good lines: the header is at fault, a limit is passed, or the
    campaign is over."""
    set_aside: tuple[str, ...] = ()
    """The lines that were taken for a greeting or signature, and orders that were quoted or crossed out."""

    @property
    def tally(self) -> str:
        errors, warnings = counted(len(self.errors), "error"), counted(len(self.warnings), "warning")
        return f"{counted(len(self.sheet.lines), 'order')} understood, {errors}, {warnings}."


def check(view: PlayerView, text: str, *, vouched: bool = False, forecast: bool = True) -> Checked:
    """`vouched` is the referee's word for whose orders these are, in place of header and password.

    Refused orders get no other answer, since whoever sent them may be the enemy. Text past the limits,
    or with orders only in quoted mail, raises a refusal.
    """
    if view.side is None:
        raise Illegal("Orders are checked against one side's view, not the referee's.")
    text = orders_text(text)
    faults, slips = _HeaderCheck(view, text).verdict(vouched)
    if view.outcome and not faults:
        faults = [Problem(0, "", f"The campaign ended in week {view.outcome.week}, so it takes no orders.")]
    if not faults and (excess := too_long(view, text)):
        faults = [excess]
    if faults:
        return Checked(OrderSheet(), _in_order(faults), refused=True)
    reading = parse(text, view.gazetteer())
    sheet = reading.sheet
    if excess := too_much(view, sheet):
        return Checked(OrderSheet(), (excess,), refused=True)
    foreseen = foresee(view, sheet) if forecast else None
    warnings = [*slips, *reading.warnings, *doubts(view, sheet, reading.errors), *bad_plots(view, sheet)]
    if not (reading.errors or sheet.gives_orders):
        warnings.append(Problem(0, "", NO_ORDERS))
    if foreseen:
        warnings += [*failures(view, sheet, foreseen, reading.errors), *dangers(view, sheet, foreseen)]
        warnings += [*battles_ahead(view, sheet, foreseen), *bound_for_avoided(view, sheet, foreseen)]
    return Checked(sheet, reading.errors, _in_order(warnings), foreseen, set_aside=set_aside(text))


def _in_order(problems: list[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.line))


class _HeaderCheck:
    def __init__(self, view: PlayerView, text: str) -> None:
        statements = [statement for statement in Statements(text) if statement.key in HEADER_KEYS]
        self._view = view
        self._header, self._unreadable = header_of(statements)
        self._lines: dict[str | None, Statement] = {s.key: s for s in reversed(statements) if s.text}

    def verdict(self, vouched: bool) -> tuple[list[Problem], list[Problem]]:
        """The faults for which the orders are refused, and the slips that are only warned of."""
        other_side, mismatches = list(self._other_side()), list(self._mismatches(self._header))
        if vouched:
            sides = [problem for problem in self._unreadable if problem.text.startswith("Side")]
            return other_side + sides, mismatches
        needed = ["side", "password"] if self._view.letter else ["side"]
        faults = other_side or mismatches + list(self._missing(needed))
        return self._unreadable + faults, list(self._missing(["campaign", "mailing"]))

    def _other_side(self) -> Iterator[Problem]:
        if self._header.side not in (None, self._view.side):
            yield self._problem("side", f"These are {self._header.side}'s orders, not {self._view.side}'s.")

    def _mismatches(self, header: Header) -> Iterator[Problem]:
        view = self._view
        names = {folded(view.campaign), folded(prose_without_comment(view.campaign))}
        if header.campaign and not names & {folded(header.campaign), folded(header.campaign).strip("\"'.")}:
            yield self._problem("campaign", f'These orders are not for this campaign, "{view.campaign}".')
        if header.mailing not in (None, view.mailing + 1):
            yield self._problem("mailing", f"The orders wanted now are those for mailing {view.mailing + 1}.")
        if header.password and view.letter and not same_password(header.password, view.letter.password):
            yield self._problem("password", "The password is wrong. Yours is in your latest orders.txt.")

    def _missing(self, keys: list[str]) -> Iterator[Problem]:
        for key in keys:
            if key not in self._lines:
                cause = f'There is no "{key.capitalize()}:" line.'
                yield Problem(0, "", f"{cause} Begin with the header from your latest orders.txt.")

    def _problem(self, key: str, message: str) -> Problem:
        return Problem(self._lines[key].number, shown(self._lines[key]), message)


def same_password(typed: str, right: str) -> bool:
    return hmac.compare_digest(folded(typed).encode("utf-8"), folded(right).strip("\"'").encode("utf-8"))
