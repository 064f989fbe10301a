"""One whole order: to the side, or to some of its ships."""

from functools import partial
from typing import cast

from msgspec import structs

from workbench.orders import limits
from workbench.orders.conditions import Condition, MoneyAt, Not, facts_in, is_about_own_fleet
from workbench.orders.conditions.reader import read_condition
from workbench.orders.grammar.clauses import ClauseReader
from workbench.orders.grammar.standing import sees_meeting_order
from workbench.orders.grammar.task_lists import CONDITION_WORDS, doubt_reach
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, HEADER_KEYS, NOTE_KEYS, SIDE_ORDERS, SIDE_VERBS
from workbench.orders.keywords import ELSE
from workbench.orders.sheet import (
    Build,
    Every,
    If,
    Order,
    Rename,
    Ships,
    ToShips,
    branches,
    whole_fleets_addressed,
)
from workbench.orders.terms.choice import read_ships
from workbench.orders.terms.names import Names
from workbench.orders.terms.new_names import name_length, new_name
from workbench.orders.terms.phrase import Misread, Phrase
from workbench.rules.calendar import WEEKS_IN_MONTH

_KEYS = [key.capitalize() for key in HEADER_KEYS + NOTE_KEYS]
_WHEN_AFFORDABLE = tuple(
    f"{when} {how}"
    for when in ("when", "whenever", "as soon as")
    for how in ("affordable", "i can afford it", "we can afford it")
)
_WHENEVER = tuple(words for words in _WHEN_AFFORDABLE if words.startswith("whenever"))
_REPEATS = 52
"""How often an `every` order is taken to build, when its ships' numbers are named in advance."""


def read_order(text: str, names: Names) -> tuple[Order, list[str]]:
    """The order, and a warning for each part of it that had another sensible reading."""
    phrase = Phrase(text)
    order = _OrderReader(phrase, names).order()
    while phrase.take(".", ";"):
        if phrase.sees(*SIDE_VERBS):
            raise phrase.error("Write each order to the side on a line of its own.")
    if phrase.peek():
        raise phrase.wanted("the end of the line")
    return order, phrase.doubts


def foretell(order: Order, names: Names) -> None:
    """Notes the fleets and ships that an order will make, so that other lines may name them."""
    outer = order
    while isinstance(outer, If):
        outer = outer.order
    for branch in branches(order):
        if isinstance(branch, ToShips):
            for part in branch.ships.parts:
                names.roster.add_parts(part, bool(branch.tasks))
        else:
            branch.foretell(names.roster, _REPEATS if isinstance(outer, Every) else 1)


class _OrderReader:
    def __init__(self, phrase: Phrase, names: Names) -> None:
        self._phrase, self._names, self._roster = phrase, names, names.roster
        self._depth = 0
        self._recurs = False
        self._ships: Ships | None = None
        """Those last addressed, to whom the words after an `else` may go on speaking."""

    def order(self) -> Order:
        phrase, start = self._phrase, self._phrase.index
        addressed = self._roster.known_fleet(phrase) and phrase.sees(":")
        phrase.index = start
        verb = None if addressed or self._is_only_a_name() else phrase.take(*SIDE_VERBS, "first build")
        if verb is None:
            return self._saving_first() or self._to_ships()
        if verb == "every":
            return self._every()
        if verb == "if":
            return self._if()
        readers = (partial(order.read, phrase, self._names) for order in SIDE_ORDERS[verb.split()[-1]])
        order = cast(Order, phrase.first_of(readers))
        if verb == "first build" and isinstance(order, Build):
            order = structs.replace(order, first=not order.as_many, when_affordable=True)
        if isinstance(order, Build) and not self._recurs and phrase.take(*_WHENEVER):
            return Every(1, structs.replace(order, when_affordable=True))
        order = self._if_after(order)
        return self._every(order) if phrase.take("every", ", every") else order

    def _saving_first(self) -> Order | None:
        """`when affordable, build a Shark`; with `whenever`, again and again."""
        phrase = self._phrase
        lead = phrase.take(*_WHEN_AFFORDABLE)
        if lead is None:
            return None
        phrase.take(",")
        phrase.expect("build", "buy")
        build = structs.replace(Build.read(phrase, self._names), when_affordable=True)
        return Every(1, build) if lead.startswith("whenever") and not self._recurs else build

    def _is_only_a_name(self) -> bool:
        """`If Only: go home` is for a fleet, which a later line may build."""
        phrase = self._phrase
        stop = phrase.length_to(
            [
                ":",
                "then",
                "as",
                "from",
                "to",
                "is",
                "at",
                "week",
                "weeks",
                "month",
                "months",
                "seen",
                "mt",
                "has",
                *ELSE,
            ]
        )
        return phrase.peek(stop) == ":"

    def _every(self, order: Order | None = None) -> Every:
        """`order` is given if it came first: `build 1 Moa every 4 weeks`."""
        phrase = self._phrase
        if self._recurs:
            raise phrase.error('One "every" cannot hold another.')
        self._recurs = True
        weeks = 1 if phrase.sees("week", "month") else phrase.number("the number of weeks", most=limits.WEEKS)
        if phrase.expect("weeks", "week", "months", "month").startswith("month"):
            weeks = min(weeks * WEEKS_IN_MONTH, limits.WEEKS)
        if order is None:
            phrase.take(",", ":")
        return Every(weeks, order or self.order())

    def _condition(self) -> Condition:
        self._depth += 1
        return read_condition(self._phrase, self._names, self._depth - 1)

    def _if(self, ships: Ships | None = None) -> If:
        phrase = self._phrase
        lasts = phrase.peek(-1) == "when"
        condition = self._condition()
        if not phrase.take(", then", ",", ":") and not (ships and phrase.peek() in CLAUSE_VERBS):
            if not phrase.sees("then") and self._names.sees_order(phrase):
                raise phrase.error(
                    '"then" is missing after the condition.', mend=phrase.with_words(0, "then ")
                )
            phrase.expect("then")
        phrase.open_ifs += 1
        order = self._clauses(ships) if ships else self.order()
        phrase.open_ifs -= 1
        return self._either(condition, order, lasts)

    def _if_after(self, order: Order) -> Order:
        """`build 1 Moa if …`, `Guard: go home if …`."""
        word = self._phrase.take("if", ", if", "unless", ", unless", "when", ", when")
        if word is None:
            return order
        condition = self._condition()
        doubt_reach(self._phrase, condition, order.tasks if isinstance(order, ToShips) else ())
        return self._either(Not(condition) if word.endswith("unless") else condition, order, "when" in word)

    def _either(self, condition: Condition, order: Order, lasts: bool) -> If:
        phrase, ships, otherwise = self._phrase, self._ships, None
        if self._names.take_else(phrase):
            otherwise = self._clauses(ships) if ships and self._speaks_on() else self.order()
        if isinstance(otherwise, ToShips) and otherwise == ToShips(otherwise.ships, carry_on=True):
            otherwise = None
        yards = {fact.yard for fact in facts_in(condition) if isinstance(fact, MoneyAt)}
        if isinstance(order, Build) and order.yard is None and yards and self._names.chart.home not in yards:
            phrase.doubt('This builds at your major home. For the yard whose money is counted, add "there".')
        found = If(condition, order, otherwise, lasts and not otherwise)
        if is_about_own_fleet(condition) and not whole_fleets_addressed(found):
            raise phrase.error(
                'Of which fleet? "outnumbered", "smaller" and "it is ..." go with an order to whole fleets, '
                'as in "Guard: if outnumbered then go home". '
                'Elsewhere name the fleet: "if Guard is damaged".'
            )
        return found

    def _speaks_on(self) -> bool:
        """Whether the words after `else` are for the same ships as those before it."""
        phrase = self._phrase
        if phrase.sees("if"):
            return not self._names.sees_order(phrase, phrase.length_to(["then"]) + 1)
        if not self._names.sees_order(phrase):
            return True
        if not phrase.sees("land") or phrase.peek(phrase.length_to([":", ";", *ELSE])) == ":":
            return False
        start, phrase.index = phrase.index, phrase.index + phrase.length_to(["at"]) + 1
        at_yard = phrase.sees("home") or self._names.chart.may_be_yard(self._names.chart.place(phrase))
        phrase.index = start
        if at_yard:
            phrase.doubt(
                'After "else", the yard itself lands them. For a fleet to do it, put its name after "else".'
            )
        return not at_yard

    def _to_ships(self) -> Order:
        phrase = self._phrase
        if not self._roster.knows(phrase.typed(phrase.length_to([":"]))) and phrase.take("when"):
            return self._if()
        if not phrase.peek(phrase.length_to([":"])):
            raise self._no_order()
        if not (phrase.sees("#", "each", "all") or self._roster.knows(phrase.typed(phrase.length_to([":"])))):
            self._check_for_slip()
        ships = read_ships(phrase, self._names)
        phrase.expect(":")
        if phrase.take("each ship", "each"):
            ships = structs.replace(ships, each=True)
        if ships == Ships(ships.fleet) and ships.fleet and phrase.take("rename to", "rename as", "rename"):
            return Rename(ships.fleet, new_name(phrase, self._names, name_length(phrase, self._names)))
        return self._clauses(ships)

    def _clauses(self, ships: Ships) -> Order:
        phrase, self._ships = self._phrase, ships
        phrase.origin = self._roster.square_of(ships.fleet or "")
        if not sees_meeting_order(phrase) and phrase.take("if", "when"):
            return self._if(ships)
        reader = ClauseReader(phrase, self._names, ships)
        order = reader.read()
        if reader.has_parts and phrase.sees(*CONDITION_WORDS):
            raise phrase.error(
                "Is the condition for the whole line, or for its last part? "
                'For the whole, begin with "if ... then". '
                'For a task that is to wait for it, put "wait until" and the condition before that task.'
            )
        return self._if_after(order)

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
            addressed = self._roster.knows(who.rstrip(" ,;-")) or phrase.sees("#", "all", "each")
            if addressed and phrase.peek(length) in CLAUSE_VERBS:
                mend = phrase.with_words(length, f"{who.rstrip(' ,;-')}:")
                return phrase.error(f'A colon is missing after "{who}".', mend=mend)
        if phrase.sees("abandon", "disband"):
            return phrase.error(
                'To sink ships of your own, write "scuttle".', mend=phrase.with_words(1, "scuttle")
            )
        if phrase.sees("avoid"):
            return phrase.error(
                'For which ships? For every fleet, write "all:".', mend=phrase.with_words(0, "all: ")
            )
        if phrase.sees(*ELSE):
            return phrase.error(f'"{phrase.peek()}" needs an "if" before it.')
        if phrase.peek() in CLAUSE_VERBS:
            return phrase.error(
                f'Which fleet? Put its name first, as in "Convoy: {phrase.text[phrase.offset :][:40]}".'
            )
        cause = 'This is not an order. For a remark, begin the line with "//" or "Referee:".'
        return phrase.error(cause, phrase.typed(), (*SIDE_VERBS, "week", "end", *_KEYS))
