"""One whole order: to the side, or to some of its ships."""

import re

from workbench.orders import limits
from workbench.orders.grammar import goods
from workbench.orders.grammar.clauses import ClauseReader
from workbench.orders.grammar.conditions import ConditionReader
from workbench.orders.grammar.names import Names
from workbench.orders.grammar.phrase import Misread, Phrase
from workbench.orders.grammar.roster import RESERVED
from workbench.orders.grammar.vocabulary import CLAUSE_VERBS, HEADER_KEYS, NOTE_KEYS, SIDE_VERBS
from workbench.orders.places import Place
from workbench.orders.sheet import (
    Build,
    Buy,
    Cancel,
    Concede,
    Every,
    Form,
    If,
    LandAtYard,
    Order,
    PayAndroidStars,
    Rename,
    Scuttle,
    Ships,
)

_RUNS_ON = re.compile(r"(?:[;,] |:| as | (?:and|&) [0-9]+ |[;,](?:build|buy)\b)", re.I)
"""In a name without quotes, the sign that a second order may have been run into it."""
_KEYS = [key.capitalize() for key in HEADER_KEYS + NOTE_KEYS]


def read_order(text: str, names: Names) -> Order:
    phrase = Phrase(text)
    order = _OrderReader(phrase, names).order()
    while phrase.take(".", ";"):
        if phrase.sees(*SIDE_VERBS):
            raise phrase.error("Write each order to the side on a line of its own.")
    if phrase.peek():
        raise phrase.wanted("the end of the line")
    return order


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
        return {
            "build": self._purchase,
            "buy": self._purchase,
            "land": self._land,
            "every": self._every,
            "form": self._form,
            "rename": self._rename,
            "pay": self._pay,
            "if": self._if,
            "scuttle": lambda: Scuttle(self._roster.ships(phrase)),
            "concede": Concede,
            "cancel": self._cancel,
        }[verb]()

    def _is_only_a_name(self) -> bool:
        """`If Only: go home` is for a fleet, which a later line may build."""
        phrase = self._phrase
        stop = phrase.length_to([":", "then", "as", "from", "to", "is", "at", "week", "weeks"])
        return phrase.peek(stop) == ":"

    def _purchase(self) -> Order:
        if not goods.sees_cargo(self._phrase):
            return self._build()
        cargo, count = goods.cargo(self._phrase)
        if self._phrase.sees(",", "and"):
            raise self._phrase.error("Buy each kind of cargo, and build ships, on a line of its own.")
        return Buy(cargo, count, self._yard() if self._phrase.take("at") else None)

    def _build(self) -> Build:
        phrase = self._phrase
        ships = phrase.listed(
            lambda: goods.ships_of_a_type(phrase), lambda: not phrase.sees("at", "as", "when")
        )
        yard, fleet, when_affordable = None, None, False
        unsaid = ["at", "as", "when"]
        while word := phrase.take(*unsaid, *(f", {word}" for word in unsaid)):
            unsaid.remove(word := word.removeprefix(", "))
            if word == "at":
                yard = self._yard()
            elif word == "as":
                fleet = self._new_name(self._name_length(yard_may_follow="at" in unsaid))
            else:
                when_affordable = bool(phrase.expect("affordable"))
        return Build(ships, yard, fleet, when_affordable)

    def _yard(self) -> Place | None:
        return None if self._phrase.take("home") else self._names.chart.yard(self._phrase)

    def _name_length(self, yard_may_follow: bool = False) -> int:
        phrase = self._phrase
        length = phrase.length_to(["at", "when"] if yard_may_follow else ["when"])
        while length and phrase.peek(length - 1) in (".", ",") + ((";",) if "&" not in phrase.text else ()):
            length -= 1
        return length

    def _new_name(self, length: int) -> str:
        phrase = self._phrase
        name, quoted = phrase.typed(length), length == 1 and phrase.sees_quoted()
        if not name:
            raise phrase.wanted("a name for the fleet")
        if len(name) > limits.NAME_LENGTH:
            raise phrase.error(f"A fleet's name may have at most {limits.NAME_LENGTH} characters.")
        if not quoted and RESERVED.fullmatch(name):
            raise phrase.error(f'"{name}" means something else in orders. Choose another name.')
        if not quoted and _RUNS_ON.search(re.sub(r'"[^"]*"|&\w+;', "", name)):
            raise phrase.error(
                f'Is all of "{name}" one name? If so, put it in quotes; if not, use two lines.'
            )
        phrase.index += length
        return name

    def _land(self) -> LandAtYard:
        phrase = self._phrase
        cargo, count = goods.cargo(phrase)
        if not phrase.take("at", "on"):
            raise phrase.error('Say where, as in "land 4 GU at Phrog", or who, as in "Convoy: land 4 GU".')
        return LandAtYard(cargo, count, self._yard())

    def _form(self) -> Form:
        phrase = self._phrase
        length = phrase.length_to(["from"])
        if not phrase.peek(length):
            raise phrase.error('Write it as in "form Guard from #1, #4-6".')
        name = self._roster.usual_spelling(self._new_name(length))
        phrase.expect("from")
        phrase.take("ships", "ship")
        return Form(name, self._roster.numbers(phrase))

    def _rename(self) -> Rename:
        fleet = self._roster.fleet(self._phrase)
        self._phrase.expect("to", "as")
        return Rename(fleet, self._new_name(self._name_length()))

    def _pay(self) -> PayAndroidStars:
        phrase = self._phrase
        if phrase.sees("ransom", "ransoms"):
            raise phrase.error('Say which fleet, as in "Convoy: pay ransoms" or "all: pay ransoms".')
        phrase.take("the")
        for word in ("android", "stars", "to"):
            phrase.expect(word)
        phrase.take("the")
        return PayAndroidStars(phrase.expect("android", "pool") == "android")

    def _cancel(self) -> Cancel:
        self._phrase.take("order")
        self._phrase.take("#")
        return Cancel(self._roster.recurring(self._phrase))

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
