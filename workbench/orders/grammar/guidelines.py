"""The guidelines for battle (rule 9.7). Each has its spelling, reader and wording in one place."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import pairwise
from typing import ClassVar, TypeVar

from msgspec import structs

from workbench.orders import limits
from workbench.orders.combat import (
    BeamUse,
    GuidelineCase,
    Guidelines,
    GunShare,
    Manoeuvre,
    Plot,
    Priority,
    Stance,
    parts_given,
)
from workbench.orders.conditions import Not
from workbench.orders.conditions.enemy import SIZES
from workbench.orders.conditions.reader import read_condition
from workbench.orders.ships import fleet_words
from workbench.orders.terms import goods
from workbench.orders.terms.legs import board_range
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.rules.counting import counted
from workbench.rules.ships import SHIP_TYPES, Size

Record = TypeVar("Record", Guidelines, Plot)

_MOST_GUNS = max(design.factor for design in SHIP_TYPES.values())
_PER_CENT = ("%", "per cent", "percent")

_SET_PHRASES = {
    "close": Guidelines(Manoeuvre(Stance.CLOSE)),
    "close in": Guidelines(Manoeuvre(Stance.CLOSE)),
    "charge": Guidelines(Manoeuvre(Stance.CLOSE)),
    "flee": Guidelines(Manoeuvre(Stance.FLEE)),
    "run away": Guidelines(Manoeuvre(Stance.FLEE)),
    "run": Guidelines(Manoeuvre(Stance.FLEE)),
    "retreat": Guidelines(Manoeuvre(Stance.FLEE)),
    "hold position": Guidelines(Manoeuvre(Stance.HOLD_POSITION)),
    "stay": Guidelines(Manoeuvre(Stance.HOLD_POSITION)),
    "stay put": Guidelines(Manoeuvre(Stance.HOLD_POSITION)),
    "break off": Guidelines(Manoeuvre(Stance.BREAK_OFF)),
    "don't chase": Guidelines(chase=0),
    "dont chase": Guidelines(chase=0),
    "do not chase": Guidelines(chase=0),
    "never chase": Guidelines(chase=0),
    "as usual": Guidelines(),
    "guard the planet": Guidelines(Manoeuvre(Stance.GUARD_PLANET)),
    "guard planet": Guidelines(Manoeuvre(Stance.GUARD_PLANET)),
    "capture": Guidelines(capture=True),
    "destroy": Guidelines(capture=False),
    "never withdraw": Guidelines(withdraw_at=0),
    "withdraw never": Guidelines(withdraw_at=0),
    "lay offal": Guidelines(lay_offal=True),
    "lay no offal": Guidelines(lay_offal=False),
    "clear offal": Guidelines(clear_offal=True),
    "clear no offal": Guidelines(clear_offal=False),
    "land no GU": Guidelines(land_gu=0),
}
"""The guidelines that are always the same words. Of two spellings, the first is printed."""
_MEANINGS = {
    words.casefold().replace("'", " ' "): _SET_PHRASES[words]
    for words in sorted(_SET_PHRASES, key=len, reverse=True)
}
_PRINTED = {meaning: words for words, meaning in reversed(_SET_PHRASES.items())}
_OUTRANKS = (
    (Stance.KEEP_RANGE, Stance.CLOSE),
    (Stance.ESCORT, Stance.KEEP_RANGE),
    (Stance.GUARD_PLANET, Stance.KEEP_RANGE),
    (Stance.GUARD_PLANET, Stance.HOLD_POSITION),
    (Stance.FLEE, Stance.BREAK_OFF),
)


class _Guideline:
    """A guideline that takes a number or a name."""

    verbs: ClassVar[tuple[str, ...]]

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        """Reads what follows the verb."""
        raise NotImplementedError

    def words(self, given: Guidelines) -> str | None:
        """Its wording, if it is among these."""
        raise NotImplementedError


class _KeepRange(_Guideline):
    verbs = ("keep",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        phrase.take("at")
        phrase.expect("range", "a range", "distance")
        phrase.take("of", "between", "from", "at")
        beyond = phrase.take("over") is not None
        near = far = board_range(phrase, names.game) + beyond
        if phrase.peek() in ("to", "-", "and") and phrase.peek(1)[:1].isdigit():
            phrase.index += 1
            near, far = sorted((near, board_range(phrase, names.game)))
        return Guidelines(Manoeuvre(Stance.KEEP_RANGE, near, up_to=far if far > near else None))

    def words(self, given: Guidelines) -> str | None:
        move = given.manoeuvre
        if not move or move.stance is not Stance.KEEP_RANGE:
            return None
        return (
            "keep range"
            if move.range is None
            else f"keep range {move.range:g}" + (f" to {move.up_to:g}" if move.up_to else "")
        )


class _Escort(_Guideline):
    verbs = ("escort", "protect")

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        """With no fleet, it guards the side's merchants on the board."""
        fleet = names.roster.known_fleet(phrase)
        if fleet is None and not phrase.take("merchants", "the merchants"):
            fleet = names.roster.fleet(phrase)
        return Guidelines(Manoeuvre(Stance.ESCORT, fleet=fleet))

    def words(self, given: Guidelines) -> str | None:
        move = given.manoeuvre
        if not move or move.stance is not Stance.ESCORT:
            return None
        return f"escort {fleet_words(move.fleet)}" if move.fleet else "escort merchants"


class _Guns(_Guideline):
    verbs = ("guns",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if not phrase.sees(*_PER_CENT, ahead=1):
            guns = phrase.number("the number of guns", 0)
            if _MOST_GUNS < guns <= 100:
                phrase.doubt(f'This is read as {guns} guns, which is all. For a share, write "guns {guns}%".')
            return Guidelines(guns=GunShare(guns))
        share = phrase.number("the per cent of guns", 0, 100)
        phrase.take(*_PER_CENT)
        return Guidelines(guns=GunShare(share, percent=True))

    def words(self, given: Guidelines) -> str | None:
        return f"guns {given.guns.amount}{'%' * given.guns.percent}" if given.guns else None


class _Target(_Guideline):
    verbs = ("target",)
    _PRIORITIES = {priority.value: priority for priority in Priority} | {
        "merchant": Priority.MERCHANTS,
        "biggest": Priority.LARGEST,
    }

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if phrase.sees("contact"):
            return Guidelines(target=names.roster.contact(phrase))
        phrase.take("the")
        if not phrase.sees(*self._PRIORITIES) and (size := phrase.take(*SIZES)):
            return Guidelines(target=_of_size(phrase, names, SIZES[size]))
        wanted = '"nearest", "weakest", "largest", "merchants" or a contact'
        priority = phrase.choose(self._PRIORITIES, wanted)
        phrase.take("ship", "ships", "enemy", "one")
        return Guidelines(target=priority)

    def words(self, given: Guidelines) -> str | None:
        if given.target is None:
            return None
        return f"target {'' if isinstance(given.target, Priority) else 'contact '}{given.target}"


def _of_size(phrase: Phrase, names: Names, size: Size) -> int | Priority:
    """A guideline names one contact or a priority, so the nearest to a size category is taken."""
    contacts = names.roster.contacts_of_size(size)
    if len(contacts) == 1:
        return contacts[0]
    priority = Priority.LARGEST if size.rank >= Size.LIGHT_CRUISER.rank else Priority.WEAKEST
    target = contacts[0] if contacts else priority
    phrase.doubt(
        f'A size cannot be a target, so this is read as "target {"contact " * bool(contacts)}{target}".'
    )
    return target


class _Beams(_Guideline):
    verbs = ("beams",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        return Guidelines(
            beams=phrase.choose({use.value: use for use in BeamUse}, '"hold", "swing" or "off"')
        )

    def words(self, given: Guidelines) -> str | None:
        return f"beams {given.beams}" if given.beams else None


class _Withdraw(_Guideline):
    verbs = ("withdraw",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if phrase.peek() in ("", ";", ",", "."):
            raise phrase.error('When? Write "withdraw at 50%", or for at once, "in battle flee".')
        if phrase.sees("if", "when", "unless"):
            return Guidelines(Manoeuvre(Stance.FLEE))
        phrase.take("at")
        if phrase.sees(*_PER_CENT, ahead=1):
            share = phrase.number("the per cent of factor left", 0, 100)
            phrase.take(*_PER_CENT)
            return Guidelines(withdraw_at=share)
        said = phrase.take("factor")
        left = phrase.number("the factor left", 0)
        if not (said or phrase.take("factors", "factor")):
            raise phrase.error(
                f'Write "withdraw at {left}%" for a share of the factor, or "withdraw at {left} factors".'
            )
        phrase.take("left")
        return Guidelines(withdraw_factor=left)

    def words(self, given: Guidelines) -> str | None:
        if given.withdraw_factor is not None:
            return f"withdraw at {counted(given.withdraw_factor, 'factor').replace(',', '')}"
        return f"withdraw at {given.withdraw_at}%" if given.withdraw_at else None


class _Chase(_Guideline):
    verbs = ("chase",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if phrase.sees("contact"):
            return Guidelines(target=names.roster.contact(phrase), chase=limits.WEEKS)
        if not (phrase.take("for up to", "for", "up to") or phrase.sees_number()):
            return Guidelines(chase=limits.WEEKS)
        turns = phrase.number("the number of turns", 0, limits.WEEKS)
        phrase.take("turns", "turn", "weeks", "week")
        return Guidelines(chase=turns)

    def words(self, given: Guidelines) -> str | None:
        if given.chase == limits.WEEKS:
            return "chase"
        return f"chase {given.chase} turn{'s' * (given.chase > 1)}" if given.chase else None


class _Land(_Guideline):
    verbs = ("land",)

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        return Guidelines(land_gu=goods.goodie_units(phrase))

    def words(self, given: Guidelines) -> str | None:
        return f"land {given.land_gu} GU" if given.land_gu else None


_BY_VERB = {verb: word() for word in _Guideline.__subclasses__() for verb in word.verbs}
GUIDELINE_VERBS = tuple(
    {words.split()[0]: None for words in (*_BY_VERB, *_MEANINGS) if not words.startswith("as ")}
)
_SPELLINGS = (*_SET_PHRASES, "keep range", "withdraw at", *_BY_VERB, "defaults")


def sees_guideline(phrase: Phrase) -> bool:
    """Some of their first words also begin a task, a plot or another standing order."""
    if phrase.sees(*_BY_VERB) and not phrase.sees("keep out", "keep away", "keep clear"):
        return True
    if phrase.sees("stay landed", "stay at", "stay out", "stay until", "stay away", "keep"):
        return False
    if phrase.sees("never", "do", "don"):
        return phrase.sees(*_MEANINGS) is not None
    return phrase.sees(*GUIDELINE_VERBS) is not None


def guidelines(phrase: Phrase, names: Names) -> Guidelines:
    """A list with commas. A condition covers the guidelines that `and` joins to it."""
    items = [guideline_item(phrase, names)]
    while _takes_joint(phrase, names, ", and", ", but", ",", "but"):
        items.append(guideline_item(phrase, names))
        if len(items) > limits.ITEMS:
            raise phrase.error(f"A list may hold at most {limits.ITEMS} items.")
    for before, after in pairwise(items):
        _doubt_reach(phrase, before, after)
    return reduce(partial(combined, phrase), items)


def _doubt_reach(phrase: Phrase, before: Guidelines, after: Guidelines) -> None:
    if after.cases and not before.cases:
        plain, word = before, "if"
    elif before.cases and before.cases[0].otherwise and not after.cases:
        plain, word = after, "else"
    else:
        return
    phrase.doubt(
        f'"{_joined(plain, ", ")}" is read as holding always. '
        'If you mean that, give it an "in battle" of its own. '
        f'To put it under the "{word}", join it with "and" in place of the comma.'
    )


def guideline_item(phrase: Phrase, names: Names, depth: int = 0, alone: bool = False) -> Guidelines:
    """`A and B`, with `if CONDITION` after it or `if CONDITION then` before it, and perhaps an `else`.

    `alone`: it stands outside an `in battle` list, so what follows an `and` is another clause.
    """
    if depth > limits.DEPTH:
        raise phrase.error(f"Conditions may be at most {limits.DEPTH} deep.")
    condition = read_condition(phrase, names) if phrase.take("if") else None
    if condition:
        phrase.take(", then", "then", ",")
    then = _guideline(phrase, names)
    while not alone and _takes_joint(phrase, names, "and"):
        then = combined(phrase, then, _guideline(phrase, names))
    if condition is None and (word := phrase.take("if", "only if", "when", "once", "unless")):
        condition = read_condition(phrase, names)
        condition = Not(condition) if word == "unless" else condition
    if condition is None:
        return then
    otherwise = guideline_item(phrase, names, depth + 1) if names.take_else(phrase, of_clause=True) else None
    return Guidelines(cases=(GuidelineCase(condition, then, otherwise),))


def _takes_joint(phrase: Phrase, names: Names, *joints: str) -> bool:
    """Only if another guideline, or a slip for one, follows it."""
    start = phrase.index
    if phrase.take(*joints) and phrase.peek():
        other_clause = phrase.peek() in names.clause_verbs or phrase.sees("then", "else", "otherwise")
        if sees_guideline(phrase) or not other_clause:
            return True
    phrase.index = start
    return False


def _guideline(phrase: Phrase, names: Names) -> Guidelines:
    if phrase.sees("capture contact", "close on contact"):
        aim = _MEANINGS[phrase.peek()]
        phrase.take("capture", "close on")
        return structs.replace(aim, target=names.roster.contact(phrase))
    if wording := phrase.take(*_MEANINGS):
        return _MEANINGS[wording]
    if verb := phrase.take(*_BY_VERB):
        return _BY_VERB[verb].read(phrase, names)
    raise phrase.wanted('a guideline such as "keep range 40" or "flee"', _SPELLINGS)


def battle_clauses(given: Guidelines, afresh: bool) -> Iterator[str]:
    """The plain guidelines in one clause, then a clause for each case."""
    if plain := [*["defaults"] * afresh, *_plain_words(given)]:
        yield f"in battle {', '.join(plain)}"
    yield from (f"in battle {_case_words(case)}" for case in given.cases or ())


def _plain_words(given: Guidelines) -> Iterator[str]:
    for matter, value in parts_given(structs.replace(given, cases=None)).items():
        one = structs.replace(Guidelines(), **{matter: value})
        yield _PRINTED.get(one) or next(words for word in _BY_VERB.values() if (words := word.words(one)))


def _joined(given: Guidelines, joint: str = " and ") -> str:
    return _case_words(given.cases[0]) if given.cases else joint.join(_plain_words(given)) or "as usual"


def _case_words(case: GuidelineCase) -> str:
    words = f"{_joined(case.then)} if {case.condition.words()}"
    return f"{words}, else {_joined(case.otherwise)}" if case.otherwise else words


def _one_move(phrase: Phrase, *moves: Manoeuvre | None) -> Manoeuvre | None:
    """Of two ways to move that do not contradict each other, the one that says more."""
    given = {move.stance: move for move in moves if move}
    for kept, dropped in _OUTRANKS:
        if given.keys() == {kept, dropped}:
            words = _joined(Guidelines(given[kept]))
            phrase.doubt(f'A fleet moves in one way at a time, so "{words}" is taken and "{dropped}" is not.')
            return given[kept]
    return None


def combined(phrase: Phrase, earlier: Record, later: Record) -> Record:
    """Both at once. A line may not settle one matter in two ways."""
    given: dict[str, object] = parts_given(later)
    if isinstance(later, Guidelines):
        if isinstance(earlier, Guidelines) and (
            move := _one_move(phrase, earlier.manoeuvre, later.manoeuvre)
        ):
            earlier, given["manoeuvre"] = structs.replace(earlier, manoeuvre=move), move
        given["cases"] = (earlier.cases or ()) + (later.cases or ()) or None
        if {"withdraw_at", "withdraw_factor"} <= {*given, *parts_given(earlier)}:
            raise phrase.error("This line gives two different orders about withdrawing. Keep one.")
    for name, value in given.items():
        if name != "cases" and getattr(earlier, name) not in (None, value):
            matter = {"legs": "the move", "manoeuvre": "how to move", "capture": "capture or destroy"}
            subject = matter.get(name, f'"{name.replace("_", " ")}"')
            raise phrase.error(f"This line gives two different orders about {subject}. Keep one.")
    return structs.replace(earlier, **given)
