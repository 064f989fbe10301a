"""Ship types and cargo, with their counts (rule 4.1)."""

import re
from collections.abc import Iterator
from functools import lru_cache

from workbench.orders.terms.phrase import Misread, Phrase, is_figure
from workbench.rules.ships import SHIP_TYPES, Cargo

_CARGO_NAMES = {
    "super goodie unit": Cargo.SGU, "sgu": Cargo.SGU,
    "goodie unit": Cargo.GU, "gu": Cargo.GU,
    "repair dock": Cargo.DOCK, "dock": Cargo.DOCK, "rd": Cargo.DOCK,
}  # fmt: skip
_CARGO = {name + plural: cargo for name, cargo in _CARGO_NAMES.items() for plural in ("", "s")}
_OTHER_SPELLINGS = {
    "Sabre": "Saber", "Paralyser": "Paralyzer", "Pigeon": "Pidgeon", "Pharaoh's Curse": "Pharoah's Curse",
    "Tsar": "Czar", "Dreadnaught": "Dreadnought", "Fomalhaut": "Formalhaut",
}  # fmt: skip
_AFTER_TYPE = frozenset(
    [
        ",",
        "and",
        "at",
        "as",
        "when",
        "whenever",
        ";",
        ".",
        "+",
        "first",
        "for",
        "there",
        "call",
        "name",
        "every",
        "called",
        "named",
        "if",
        "else",
        "otherwise",
    ]
)
_TIMES = ("x", "*")


def _squeezed(name: str) -> str:
    return re.sub(r"[\s'-]", "", name.casefold())


def _spellings() -> Iterator[tuple[str, str]]:
    for spelling, name in ({name: name for name in SHIP_TYPES} | _OTHER_SPELLINGS).items():
        for form in (spelling, f"{spelling}s", f"{spelling}es", re.sub("y$", "ies", spelling)):
            yield form, name
    for design in SHIP_TYPES.values():
        yield design.designation, design.name
        if len(design.designation) > 1:
            yield f"{design.designation}s", design.name


def _types_by_spelling() -> dict[str, list[str]]:
    types: dict[str, list[str]] = {}
    for spelling, name in _spellings():
        if name not in (names := types.setdefault(_squeezed(spelling), [])):
            names.append(name)
    return types


_TYPES = _types_by_spelling()


def sees_type(phrase: Phrase) -> bool:
    return bool(types_called(phrase.typed(phrase.length_to(_AFTER_TYPE))))


@lru_cache(maxsize=1024)
def types_called(typed: str) -> list[str]:
    """The types with this name or designation or, failing that, whose name it begins or ends."""
    word = _squeezed(typed[:80])
    forms = [
        word,
        *(word.removesuffix(end) for end in ("ships", "ship", "s", "es") if len(word) > len(end) + 2),
    ]
    if exact := next((_TYPES[form] for form in forms[:3] if form in _TYPES), None):
        return exact
    forms = [form for form in forms if len(form) > 3]
    starts = [name for name in SHIP_TYPES if _squeezed(name).startswith(tuple(forms))]
    return starts or [name for name in SHIP_TYPES if name.casefold().split()[-1] in forms]


def sees_cargo(phrase: Phrase) -> bool:
    """Whether cargo comes next, with or without a count."""
    ahead = int(phrase.sees_number() or phrase.peek() in ("a", "an"))
    ahead += phrase.peek(ahead) in _TIMES
    return phrase.sees(*_CARGO, ahead=ahead) is not None


def cargo_kind(phrase: Phrase) -> Cargo | None:
    wording = phrase.take(*_CARGO)
    return _CARGO[wording] if wording else None


def cargo(phrase: Phrase, least: int = 1) -> tuple[Cargo, int]:
    """`4 GU`, `an SGU`, `Repair Dock`."""
    if kind := cargo_kind(phrase):
        if kind is Cargo.GU:
            raise Misread('Say how many GU, as in "4 GU".', phrase.offset - 2)
        return kind, 1
    if phrase.sees("the gu", "the gus"):
        phrase.doubt('"the GU" is read as 1 GU. For more, give the number.')
    count = 1 if phrase.take("a", "an", "the") else phrase.number("the amount of cargo", least)
    phrase.take(*_TIMES)
    kind = cargo_kind(phrase)
    if kind is None:
        raise phrase.wanted("GU, SGU or Repair Dock", list(Cargo))
    return kind, count


def goodie_units(phrase: Phrase) -> int:
    """What is to be landed in a battle."""
    kind, count = cargo(phrase, least=0)
    if kind is not Cargo.GU:
        raise phrase.error('In battle, write what to land in GU, as in "land 4 GU". An SGU counts as 4.')
    return count


def cargo_words(kind: Cargo, count: int) -> str:
    return f"{count} {kind}{'s' if kind is Cargo.DOCK and count != 1 else ''}"


def ships_of_a_type(phrase: Phrase) -> tuple[int, str]:
    """`2 Moas`, `a Shark`, `3 x Moa`, `Moa x 3`, `Shark`."""
    length = phrase.length_to(_AFTER_TYPE)
    if length > 1 and (phrase.sees_number() or phrase.sees("a", "an", "another")):
        count = 1 if phrase.take("a", "an", "another") else phrase.number("the number of ships")
        if length > 2:
            phrase.take(*_TIMES, "more", "new")
        return count, ship_type(phrase)
    if length > 2 and phrase.peek(length - 2) in _TIMES and phrase.sees_number(length - 1):
        name = ship_type(phrase, length - 2)
        phrase.index += 1
        return phrase.number("the number of ships"), name
    typed, name = phrase.typed(length).casefold(), ship_type(phrase, length, counted=False)
    is_plural = typed.endswith("s") and not name.endswith("s") and len(typed) > 3
    if is_plural and not any(word.key in ("every", "whenever") for word in phrase.words):
        phrase.doubt(
            f'With no number, this is 1 {name}. For more, give a number, or "as many ... as I can afford".'
        )
    return 1, name


def ship_type(phrase: Phrase, length: int | None = None, counted: bool = True) -> str:
    length = phrase.length_to(_AFTER_TYPE) if length is None else length
    declared = length > 1 and phrase.take("type") is not None
    length -= declared
    typed = phrase.typed(length)
    names = types_called(typed)
    if not names:
        raise _unknown_type(phrase, length)
    if len(names) > 1:
        either = " or a ".join(names)
        raise phrase.error(f'"{typed}" could be a {either}. Which? Write the name.')
    like_a_count = is_figure(typed) and typed != "00" and (len(typed) < 3 or not counted)
    if like_a_count and not declared:
        cause = f'"{typed}" could be a count, or the designation of the {names[0]}.'
        raise phrase.error(f'{cause} Which? Write a count and a name, as in "1 {names[0]}".')
    phrase.index += length
    return names[0]


def _unknown_type(phrase: Phrase, length: int) -> Misread:
    typed = phrase.typed(length)
    if not typed:
        return phrase.wanted("a ship type")
    if length == 1 and phrase.sees_number():
        return phrase.error(f'"{typed[:20]}" looks like a count. Of which type? Write it as in "2 Moa".')
    if sees_cargo(phrase):
        return phrase.error('Ships and cargo need a line each: "build 2 Moa", then "buy 4 GU".')
    for shorter in range(min(length - 1, 4), 0, -1):
        if len(start := _squeezed(phrase.typed(shorter))) > 2 and start in _TYPES:
            phrase.index += shorter
            return phrase.error(f'There is no ship type "{typed[:80]}".', typed, SHIP_TYPES)
    return phrase.error(f'There is no ship type "{typed[:80]}".', typed, SHIP_TYPES)
