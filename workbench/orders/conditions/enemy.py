"""The conditions about the enemy: whether he is in sight, what he looks like, and what he has done."""

from workbench.orders import limits
from workbench.orders.conditions.facts import (
    AnyOf,
    Condition,
    ContactIs,
    Contacts,
    ContactState,
    ContactWithin,
    EnemyHas,
    EnemyIs,
    EnemyLooks,
    EnemySeen,
    Look,
    Not,
    Outnumbered,
)
from workbench.orders.conditions.parts import IS, comparison, negated
from workbench.orders.keywords import AFTER_NAME
from workbench.orders.terms import goods
from workbench.orders.terms.legs import board_range
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.rules.ships import SHIP_TYPES, Size
from workbench.rules.sides import GROUPS, Side

_SUBJECTS = {
    "enemy": Contacts.ALL, "the enemy": Contacts.ALL, "an enemy": Contacts.ANY, "any enemy": Contacts.ANY,
    "a contact": Contacts.ANY, "any contact": Contacts.ANY,
}  # fmt: skip
SIZES = {
    form: size
    for size in Size
    for form in (size.casefold(), size.casefold().removesuffix("s"), size.casefold() + "s")
} | {"fortress": Size.FORTRESSES, "spies": Size.SPY}
_SIDES: dict[str, tuple[Side, ...]] = {
    side.casefold() + plural: (side,) for side in Side for plural in ("", "s")
}
_SIDES |= {"independent": GROUPS, "independents": GROUPS}
_LOOKS = {look.value: look for look in Look} | {
    "bigger": Look.LARGER,
    "stronger": Look.LARGER,
    "weaker": Look.SMALLER,
}
_DEEDS = {
    "has fired": (ContactState.FIRED, False), "fires": (ContactState.FIRED, False),
    "has not fired": (ContactState.FIRED, True), "hasn ' t fired": (ContactState.FIRED, True),
    "has stopped firing": (ContactState.STOPPED_FIRING, False),
    "stops firing": (ContactState.STOPPED_FIRING, False),
    "has not stopped firing": (ContactState.STOPPED_FIRING, True),
}  # fmt: skip
_LARGER = ("or larger", "or bigger")
_SEEN = ("seen", "sighted", "in sight")
_ABOUT_ALL = '"seen", a side, "unarmed", "smaller", "larger", "a hulk" or "within N"'


def about_enemy(phrase: Phrase, names: Names) -> Condition | None:
    if phrase.take("outnumbered", "we are outnumbered"):
        return Outnumbered()
    if phrase.sees("no enemy"):
        phrase.index += 1
        return Not(_said_of(Contacts.ALL, phrase, names) if phrase.take("enemy") else EnemySeen())
    if phrase.sees("contact"):
        return _said_of(names.roster.contact(phrase), phrase, names)
    subject = phrase.take(*_SUBJECTS)
    return _said_of(_SUBJECTS[subject], phrase, names) if subject else None


def _said_of(who: int | Contacts, phrase: Phrase, names: Names) -> Condition:
    if deed := phrase.take(*_DEEDS):
        return negated(ContactIs(who, _DEEDS[deed][0]), _DEEDS[deed][1])
    if isinstance(who, Contacts) and phrase.take("has"):
        return _ships(phrase)
    denied = IS[phrase.take(*IS) or "is"]
    return negated(_state(who, phrase, names), denied)


def _state(who: int | Contacts, phrase: Phrase, names: Names) -> Condition:
    phrase.take("a", "an", "the")
    if phrase.take("hulk", "hulks"):
        return ContactIs(who, ContactState.HULK)
    if isinstance(who, Contacts):
        on_chart = phrase.sees("at") or (phrase.sees("within") and "of" in (phrase.peek(2), phrase.peek(3)))
        if phrase.take(*_SEEN) or on_chart:
            return _sighting(phrase, names)
        if phrase.sees(*_SIDES):
            return _sides(phrase)
        if phrase.sees(*_LOOKS, "armed"):
            looks = [_look(phrase)]
            while (
                phrase.sees("or")
                and phrase.sees(*_LOOKS, "armed", ahead=1)
                and phrase.peek(2) not in ("is", "has")
            ):
                phrase.index += 1
                looks.append(_look(phrase))
            return AnyOf(tuple(looks)) if looks[1:] else looks[0]
    if isinstance(who, int) and phrase.take("in sight"):
        return ContactWithin(who, limits.STEPS)
    if phrase.take("within range", "within"):
        reach = board_range(phrase, names.game)
        phrase.take("squares", "hexes")
        return ContactWithin(who if isinstance(who, int) else Contacts.ANY, reach)
    if isinstance(who, int):
        raise phrase.wanted(
            '"has fired", "has stopped firing", "is a hulk" or "is within N"', ["hulk", "within"]
        )
    raise phrase.wanted(_ABOUT_ALL, ["seen", "hulk", "within", *Look, *Side])


def _look(phrase: Phrase) -> Condition:
    look = phrase.expect(*_LOOKS, "armed")
    phrase.take("than us", "than we are", "than me")
    return Not(EnemyLooks(Look.UNARMED)) if look == "armed" else EnemyLooks(_LOOKS[look])


def _sighting(phrase: Phrase, names: Names) -> EnemySeen:
    if phrase.take("at"):
        phrase.last_places = (names.chart.place(phrase),)
        return EnemySeen(0, phrase.last_places[0])
    if not phrase.take("within"):
        return EnemySeen()
    within = phrase.number("the distance", 0, limits.STEPS)
    phrase.take("squares", "square")
    phrase.expect("of")
    return EnemySeen(within, names.chart.place(phrase))


def _sides(phrase: Phrase) -> Condition:
    """`Pirate or Buccaneer`, unless the second is a star with a condition of its own."""
    sides = [*phrase.choose(_SIDES, "a side")]
    while (
        phrase.peek() in ("or", ",") and phrase.peek(1) in _SIDES and phrase.peek(2) not in ("is", "has", "(")
    ):
        phrase.index += 1
        sides += phrase.choose(_SIDES, "a side")
    return AnyOf(tuple(map(EnemyIs, sides))) if sides[1:] else EnemyIs(sides[0])


def _ships(phrase: Phrase) -> Condition:
    """`2 or more Phantoms`, `Cats or larger`, `more than 3 ships`."""
    found: list[tuple[Size, bool]] = []

    def size() -> bool:
        if phrase.take("ships", "ship"):
            found.append((Size.SPY, True))
        elif wording := phrase.take(*SIZES):
            found.append((SIZES[wording], bool(phrase.take(*_LARGER))))
        return bool(found)

    is_counted = phrase.sees_number() or phrase.sees(
        "more", "at", "fewer", "less", "over", "under", "no", "any", "a", "an"
    )
    count = comparison(phrase, lambda: phrase.number("the number of ships"), size) if is_counted else None
    if not (found or size()):
        raise _no_size(phrase)
    more_than, denied = count or (0, False)
    return negated(EnemyHas(found[0][0], more_than + 1, found[0][1]), denied)


def _no_size(phrase: Phrase) -> Exception:
    length = phrase.length_to(AFTER_NAME)
    types = goods.types_called(phrase.typed(length))
    if len(types) != 1:
        return phrase.wanted("a size category such as Birds or Heavy Cruiser", list(Size))
    size = SHIP_TYPES[types[0]].size
    cause = f"You see only an enemy's size category (rule 13). That of a {types[0]} is {size}."
    return phrase.error(cause, mend=phrase.with_words(length, size))
