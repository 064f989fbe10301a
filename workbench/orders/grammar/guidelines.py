"""The guidelines for battle (rule 9.7). Each has its spelling, reader and wording in one place."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from msgspec import structs

from workbench.orders import limits
from workbench.orders.combat import (
    BeamUse,
    Guidelines,
    GunShare,
    Manoeuvre,
    Plot,
    Priority,
    Stance,
    parts_given,
)
from workbench.orders.ships import fleet_words
from workbench.orders.terms import goods
from workbench.orders.terms.legs import inch_mark
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.space.layout import Game

Record = TypeVar("Record", Guidelines, Plot)

_PER_CENT = ("%", "per cent", "percent")

_SET_PHRASES = {
    "close": Guidelines(Manoeuvre(Stance.CLOSE)),
    "flee": Guidelines(Manoeuvre(Stance.FLEE)),
    "hold position": Guidelines(Manoeuvre(Stance.HOLD_POSITION)),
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
_MEANINGS = {words.casefold(): meaning for words, meaning in _SET_PHRASES.items()}
_PRINTED = {meaning: words for words, meaning in reversed(_SET_PHRASES.items())}


class _Guideline:
    """A guideline that takes a number or a name."""

    verb: ClassVar[str]

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        """Reads what follows the verb."""
        raise NotImplementedError

    def words(self, given: Guidelines) -> str | None:
        """Its wording, if it is among these."""
        raise NotImplementedError


class _KeepRange(_Guideline):
    verb = "keep"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        phrase.take("at")
        phrase.expect("range")
        if names.game is not Game.TABLE:
            return Guidelines(Manoeuvre(Stance.KEEP_RANGE, phrase.number("the range", 0, limits.STEPS)))
        inches = phrase.measure("the range in inches", limits.STEPS)
        inch_mark(phrase)
        return Guidelines(Manoeuvre(Stance.KEEP_RANGE, round(float(inches), 2)))

    def words(self, given: Guidelines) -> str | None:
        move = given.manoeuvre
        if not move or move.stance is not Stance.KEEP_RANGE:
            return None
        return "keep range" if move.range is None else f"keep range {move.range:g}"


class _Escort(_Guideline):
    verb = "escort"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        return Guidelines(Manoeuvre(Stance.ESCORT, fleet=names.roster.fleet(phrase)))

    def words(self, given: Guidelines) -> str | None:
        move = given.manoeuvre
        if not move or move.stance is not Stance.ESCORT:
            return None
        return f"escort {fleet_words(move.fleet)}" if move.fleet else "escort"


class _Guns(_Guideline):
    verb = "guns"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if not phrase.sees(*_PER_CENT, ahead=1):
            return Guidelines(guns=GunShare(phrase.number("the number of guns", 0)))
        share = phrase.number("the per cent of guns", 0, 100)
        phrase.take(*_PER_CENT)
        return Guidelines(guns=GunShare(share, percent=True))

    def words(self, given: Guidelines) -> str | None:
        return f"guns {given.guns.amount}{'%' * given.guns.percent}" if given.guns else None


class _Target(_Guideline):
    verb = "target"
    _PRIORITIES = {priority.value: priority for priority in Priority} | {"merchant": Priority.MERCHANTS}

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        if phrase.sees("contact"):
            return Guidelines(target=names.roster.contact(phrase))
        phrase.take("the")
        wanted = '"nearest", "weakest", "largest", "merchants" or a contact'
        return Guidelines(target=phrase.choose(self._PRIORITIES, wanted))

    def words(self, given: Guidelines) -> str | None:
        if given.target is None:
            return None
        return f"target {'' if isinstance(given.target, Priority) else 'contact '}{given.target}"


class _Beams(_Guideline):
    verb = "beams"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        return Guidelines(
            beams=phrase.choose({use.value: use for use in BeamUse}, '"hold", "swing" or "off"')
        )

    def words(self, given: Guidelines) -> str | None:
        return f"beams {given.beams}" if given.beams else None


class _Withdraw(_Guideline):
    verb = "withdraw"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        phrase.take("at")
        share = phrase.number("the per cent of factor left", 0, 100)
        phrase.expect(*_PER_CENT)
        return Guidelines(withdraw_at=share)

    def words(self, given: Guidelines) -> str | None:
        return f"withdraw at {given.withdraw_at}%" if given.withdraw_at else None


class _Land(_Guideline):
    verb = "land"

    def read(self, phrase: Phrase, names: Names) -> Guidelines:
        return Guidelines(land_gu=goods.goodie_units(phrase))

    def words(self, given: Guidelines) -> str | None:
        return f"land {given.land_gu} GU" if given.land_gu else None


_BY_VERB = {word.verb: word() for word in _Guideline.__subclasses__()}
GUIDELINE_VERBS = tuple(dict.fromkeys([*_BY_VERB, *(words.split()[0] for words in _MEANINGS)]))
_SPELLINGS = (*_MEANINGS, "keep range", "withdraw at", *_BY_VERB, "defaults")


def sees_guideline(phrase: Phrase) -> bool:
    """`never` may also begin an order about ransoms."""
    return phrase.sees(*GUIDELINE_VERBS) is not None and (
        phrase.peek() != "never" or bool(phrase.sees(*_MEANINGS))
    )


def guidelines(phrase: Phrase, names: Names) -> Guidelines:
    def goes_on() -> bool:
        return sees_guideline(phrase) or not (phrase.peek() in names.clause_verbs or phrase.sees("then"))

    found = Guidelines()
    for one in phrase.listed(lambda: guideline(phrase, names), goes_on):
        found = combined(phrase, found, one)
    return found


def guideline(phrase: Phrase, names: Names) -> Guidelines:
    if wording := phrase.take(*_MEANINGS):
        return _MEANINGS[wording]
    if verb := phrase.take(*_BY_VERB):
        return _BY_VERB[verb].read(phrase, names)
    raise phrase.wanted('a guideline such as "keep range 40" or "flee"', _SPELLINGS)


def guidelines_words(given: Guidelines) -> Iterator[str]:
    for matter, value in parts_given(given).items():
        one = structs.replace(Guidelines(), **{matter: value})
        yield _PRINTED.get(one) or next(words for word in _BY_VERB.values() if (words := word.words(one)))


def combined(phrase: Phrase, earlier: Record, later: Record) -> Record:
    """Both at once. A line may not settle one matter in two ways."""
    given = parts_given(later)
    for name, value in given.items():
        if getattr(earlier, name) not in (None, value):
            matter = {"legs": "the move", "manoeuvre": "how to move", "capture": "capture or destroy"}
            subject = matter.get(name, f'"{name.replace("_", " ")}"')
            raise phrase.error(f"This line gives two different orders about {subject}. Keep one.")
    return structs.replace(earlier, **given)
