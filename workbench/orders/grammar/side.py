"""One whole order: to the side, or to some of its ships."""

from functools import partial
from typing import cast

from workbench.orders import limits
from workbench.orders.conditions.reader import ConditionReader
from workbench.orders.grammar.clauses import ClauseReader
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, HEADER_KEYS, NOTE_KEYS, SIDE_ORDERS, SIDE_VERBS
from workbench.orders.sheet import (
    Every,
    If,
    Order,
    Ships,
    ToShips,
)
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase

_KEYS = [key.capitalize() for key in HEADER_KEYS + NOTE_KEYS]
_REPEATS = 52
"""How often an `every` order is taken to build, when its ships' numbers are named in advance."""


def read_order(text: str, names: Names) -> Order:
    phrase = Phrase(text)
    order = _OrderReader(phrase, names).order()
    while phrase.take(".", ";"):
        if phrase.sees(*SIDE_VERBS):
            raise phrase.error("Write each order to the side on a line of its own.")
    if phrase.peek():
        raise phrase.wanted("the end of the line")
    return order


def foretell(order: Order, names: Names, repeats: int = 1) -> None:
    """Notes the fleets and ships that an order will make, so that other lines may name them."""
    if isinstance(order, If | Every):
        foretell(order.order, names, _REPEATS if isinstance(order, Every) else repeats)
    elif isinstance(order, ToShips):
        names.roster.add_parts(order.ships, bool(order.tasks))
    else:
        order.foretell(names.roster, repeats)


class _OrderReader:
    def __init__(self, phrase: Phrase, names: Names) -> None:
        self._phrase, self._names, self._roster = phrase, names, names.roster
        self._depth = 0
        self._recurs = False

    def order(self) -> Order:
        phrase, start = self._phrase, self._phrase.index
        addressed = self._roster.known_fleet(phrase) and phrase.sees(":")
        phrase.index = start
        verb = None if addressed or self._is_only_a_name() else phrase.take(*SIDE_VERBS)
        if verb is None:
            return self._to_ships()
        if verb in SIDE_ORDERS:
            readers = (partial(order.read, phrase, self._names) for order in SIDE_ORDERS[verb])
            return cast(Order, phrase.first_of(readers))
        return self._every() if verb == "every" else self._if()

    def _is_only_a_name(self) -> bool:
        """`If Only: go home` is for a fleet, which a later line may build."""
        phrase = self._phrase
        stop = phrase.length_to([":", "then", "as", "from", "to", "is", "at", "week", "weeks"])
        return phrase.peek(stop) == ":"

    def _every(self) -> Every:
        phrase = self._phrase
        if self._recurs:
            raise phrase.error('One "every" cannot hold another.')
        self._recurs = True
        weeks = 1 if phrase.sees("week") else phrase.number("the number of weeks", most=limits.WEEKS)
        phrase.expect("weeks", "week")
        phrase.take(",", ":")
        return Every(weeks, self.order())

    def _if(self, ships: Ships | None = None) -> If:
        phrase = self._phrase
        self._depth += 1
        condition = ConditionReader(phrase, self._names, on_meeting=False).read(self._depth - 1)
        phrase.take(",")
        phrase.expect("then")
        return If(condition, ClauseReader(phrase, self._names, ships).read() if ships else self.order())

    def _to_ships(self) -> Order:
        phrase = self._phrase
        if not phrase.peek(phrase.length_to([":"])):
            raise self._no_order()
        if not (phrase.sees("#", "each", "all") or self._roster.knows(phrase.typed(phrase.length_to([":"])))):
            self._check_for_slip()
        ships = self._roster.ships(phrase)
        if phrase.sees(",", "and") and ships.fleet:
            raise phrase.error("Give each fleet a line of its own.")
        phrase.expect(":")
        return self._if(ships) if phrase.take("if") else ClauseReader(phrase, self._names, ships).read()

    def _check_for_slip(self) -> None:
        """A mistyped `Password:` or `Press:` is no fleet."""
        phrase = self._phrase
        if phrase.peek(1) == ":" and phrase.peek(2) not in CLAUSE_VERBS:
            slip = phrase.error(
                f'"{phrase.typed()[:40]}:" is no fleet of yours and no heading.', phrase.typed(), _KEYS
            )
            if slip.with_hint() != slip.cause:
                raise slip

    def _no_order(self) -> Misread:
        phrase = self._phrase
        if not phrase.peek():
            return phrase.wanted("an order")
        for length in range(1, min(len(phrase.words) - phrase.index, 12)):
            who = phrase.typed(length)
            addressed = self._roster.knows(who) or phrase.sees("#", "all", "each")
            if addressed and phrase.peek(length) in CLAUSE_VERBS:
                return phrase.error(f'A colon is missing. Did you mean "{who}: {phrase.peek(length)} ..."?')
        if phrase.peek() in CLAUSE_VERBS:
            return phrase.error(
                f'Which fleet? Put its name first, as in "Convoy: {phrase.text[phrase.offset :][:40]}".'
            )
        cause = 'This is not an order. For a remark, begin the line with "//" or "Referee:".'
        return phrase.error(cause, phrase.typed(), (*SIDE_VERBS, "week", "end", *_KEYS))
