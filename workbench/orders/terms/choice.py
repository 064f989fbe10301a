"""Whom an order is for: fleets by name, and ships by number, type or kind."""

from msgspec import structs

from workbench.orders import limits
from workbench.orders.areas import Within, read_area
from workbench.orders.keywords import AFTER_NAME, RESERVED
from workbench.orders.ships import Pick, Ships, Sort, fleet_words
from workbench.orders.terms import goods
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Misread, Phrase, is_figure
from workbench.orders.terms.roster import Roster

_EACH = ("each of", "each ship of", "each ship in", "each")
_ALL = ("all of the", "all the", "all of my", "all of our", "all my", "all our", "all of", "all", "every")
_EVERYONE = (
    "all ships",
    "all fleets",
    "all my ships",
    "all my fleets",
    "every ship",
    "every fleet",
    "everyone",
    "all",
)
_AFTER_SHIPS = AFTER_NAME | {"if", "except"}
_OF = ("of", "in", "from", "at")
_SORTS = {
    form: sort
    for sort in Sort
    for words in (sort.value, sort.value.removesuffix(" ships"), sort.value.removesuffix("s") + " ships")
    for form in (words, words.removesuffix("s"))
}
_ALSO_A_FAMILY = ("Cargo Ship", "Transport")


def read_ships(phrase: Phrase, names: Names) -> Ships:
    """A fleet's own name outranks every other reading."""
    roster = names.roster
    if name := _whole_name(phrase, roster):
        return Ships(name)
    each = bool(phrase.take(*_EACH))
    everyone = phrase.sees(*_EVERYONE)
    if everyone and phrase.peek(everyone.count(" ") + 1) in (":", ".", ",", "", "else", "otherwise"):
        phrase.take(everyone)
        return Ships(each=each)
    parts = phrase.listed(
        lambda: _numbered_parts(phrase, roster) or [_part(phrase, names, each)],
        lambda: phrase.peek() not in _AFTER_SHIPS,
    )
    first, *others = dict.fromkeys(_with_their_fleets(phrase, [part for some in parts for part in some]))
    if phrase.take("except", ", except"):
        listed = phrase.listed(lambda: _left_out(phrase, roster), lambda: phrase.peek() not in _AFTER_SHIPS)
        but = tuple(ships for some in listed for ships in some)
        if others or first.pick is None:
            raise phrase.error('"except" goes after one choice, as in "all Moas except Guard".')
        first = structs.replace(first, pick=structs.replace(first.pick, but=but))
    return structs.replace(first, each=each, others=tuple(others))


def _left_out(phrase: Phrase, roster: Roster) -> list[Ships]:
    if phrase.sees("#"):
        return [Ships(numbers=roster.numbers(phrase))]
    parts = [ships for ships, _ in _numbered_parts(phrase, roster)]
    return parts or [Ships(roster.known_group(phrase) or roster.fleet(phrase))]


def _whole_name(phrase: Phrase, roster: Roster) -> str | None:
    start = phrase.index
    typed = phrase.typed(phrase.length_to((":",)))
    name = roster.known_fleet(phrase) if phrase.sees_quoted() or not RESERVED.fullmatch(typed) else None
    if name and phrase.peek() in (":", "", "."):
        return name
    phrase.index = start
    return None


def _numbered_parts(phrase: Phrase, roster: Roster) -> list[tuple[Ships, bool]]:
    """`Eyes 1-3` and `Eyes 1, 2`."""
    start = phrase.index
    first = (
        None
        if roster.knows(phrase.typed(phrase.length_to((":",))))
        else roster.known_group(phrase, before=("-", "to", ",", "and"))
    )
    whole, _, number = (first or "").rpartition(" ")
    numbers = [int(number)] if whole and is_figure(number) else []
    while (
        numbers
        and is_figure(phrase.peek(1))
        and phrase.peek(2) in (":", ",", "and", "-", "to", "")
        and (joint := phrase.take("-", "to", ",", "and"))
    ):
        last = phrase.number("the part's number", numbers[-1] + 1, numbers[0] + limits.ITEMS)
        numbers += range(numbers[-1] + 1, last + 1) if joint in ("-", "to") else [last]
    if len(numbers) < 2:
        phrase.index = start
        return []
    names = [
        name for number in numbers if (name := roster.known_group(Phrase(fleet_words(f"{whole} {number}"))))
    ]
    if names[-1] != f"{whole} {numbers[-1]}":
        raise phrase.error(f'You have no fleet "{whole} {numbers[-1]}".')
    return [(Ships(name), False) for name in names]


def _owned(phrase: Phrase, roster: Roster) -> Ships | None:
    """`Polliwog's Moas`, `the Polliwog Moas`, `the Polliwog navy`."""
    length = phrase.length_to(AFTER_NAME)
    name = roster.known_group(phrase, before={phrase.peek(n) for n in range(1, min(length, 12))})
    phrase.take("' s")
    if name and phrase.take("navy", "fleet"):
        return Ships(name)
    is_plural = phrase.peek(phrase.length_to(AFTER_NAME) - 1).endswith("s") and not phrase.sees_number()
    pick = _pick(phrase, plain=True) if name and is_plural else None
    return Ships(name, pick=pick) if pick and phrase.peek() in AFTER_NAME else None


def _part(phrase: Phrase, names: Names, each: bool) -> tuple[Ships, bool]:
    """Also says whether it is a pick that needs the `of FLEET` of a later part."""
    roster = names.roster
    if each:
        phrase.take(*_EACH)
    if phrase.sees("#", "ship #", "ships #"):
        phrase.take("ship", "ships")
        return Ships(numbers=roster.numbers(phrase)), False
    start = phrase.index
    if name := roster.known_group(phrase, each):
        return Ships(name), False
    if not phrase.sees(*_ALL) and (owned := phrase.first_of([lambda: _owned(phrase, roster)])):
        return owned, False
    if phrase.sees("half of", "half the", "some of"):
        raise phrase.error('How many ships? Write it as in "5 of Guard" or "5 Moas of Guard".')
    is_all = bool(phrase.take(*_ALL))
    if (is_all or phrase.take("the rest of", "rest of")) and (name := roster.known_group(phrase)):
        return Ships(name), False
    phrase.take("the", "my", "our")
    is_rest = phrase.take("other", "remaining", "rest of the")
    is_each_of_type = each and not phrase.peek(phrase.length_to(AFTER_NAME) - 1).endswith("s")
    is_all = is_all or phrase.sees("idle") is not None
    pick = _pick(phrase, plain=bool(is_all or is_each_of_type or is_rest))
    if pick is None:
        phrase.index = start
        raise roster.unknown_fleet(phrase)
    if (is_all or pick.idle) and pick.count is None and _sees_location(phrase, names):
        phrase.index += 1
        return Ships(pick=structs.replace(pick, at=names.chart.place(phrase))), False
    if phrase.sees("within") and pick.count is None and isinstance(area := read_area(phrase, names), Within):
        return Ships(pick=structs.replace(pick, at=area.place, within=area.distance)), False
    if is_rest and not phrase.sees(*_OF):
        if not (name := roster.picked_from(pick)):
            raise phrase.error(f'The other {pick.plural} of which fleet? Add "of" and its name.')
        return Ships(name, pick=pick), False
    if phrase.take(*_OF):
        name = roster.known_group(phrase)
        if name is None:
            raise roster.unknown_fleet(phrase)
        return Ships(name, pick=None if pick == Pick() else pick), False
    if pick.type in _ALSO_A_FAMILY and is_all:
        phrase.doubt(
            f'This is for the type {pick.type} alone. For the fast and super ones too, write "all merchants".'
        )
    return Ships(pick=pick), pick.count is not None or not (is_all or is_each_of_type)


def _sees_location(phrase: Phrase, names: Names) -> bool:
    """`all Moas at Tadpole` are those that are there, unless the navy of that name has yet to join."""
    start = phrase.index
    is_place = phrase.take("at") and names.chart.sees_place(phrase)
    fleet = names.roster.known_fleet(phrase) if is_place else None
    phrase.index = start
    return bool(is_place) and not (fleet and names.roster.is_to_come(fleet))


def _pick(phrase: Phrase, plain: bool) -> Pick | None:
    """Unless it is `plain` that a type is meant, a fleet must follow: `Scouts:` may be a mistyped name."""
    length = phrase.length_to(AFTER_NAME | {*_OF, "if", "into", "except", "within"})
    ahead = range(length, min(phrase.length_to((":", ";", "else", "otherwise")), length + 60))
    has_fleet = any(phrase.peek(n) in _OF for n in ahead)
    count = None
    if length > 1 and phrase.take("a", "an"):
        count, length = 1, length - 1
    elif phrase.sees_number() and (length > 1 or phrase.peek(1) in _OF):
        count, length = phrase.number("the number of ships", most=limits.COUNT), length - 1
    if not (plain or has_fleet or count):
        return None
    idle = bool(length and phrase.take("idle"))
    length -= idle
    typed = phrase.typed(length).casefold()
    is_narrowed = count or idle or phrase.peek(length) in ("except", "within") or (has_fleet and typed)
    if typed in _SORTS or (is_narrowed and typed in ("", "ship", "ships", "fleet", "fleets")):
        phrase.index += length
        return Pick(sort=_SORTS.get(typed), count=count, idle=idle)
    sort = _SORTS[state] if length > 1 and (state := phrase.take("damaged", "undamaged")) else None
    length -= sort is not None
    try:
        return Pick(goods.ship_type(phrase, length), sort, count, idle)
    except Misread:
        if phrase.peek(length) in _OF and (count or plain):
            raise
        return None


def _with_their_fleets(phrase: Phrase, parts: list[tuple[Ships, bool]]) -> list[Ships]:
    """In `2 Moas and 1 Shark of Polliwog`, the Moas are Polliwog's too."""
    found: list[Ships] = []
    for ships, needs_fleet in reversed(parts):
        if needs_fleet and not (found and found[-1].pick and found[-1].fleet):
            raise phrase.error('Of which fleet? Write it as in "2 Moas of Guard", or as in "all Moas".')
        found.append(structs.replace(ships, fleet=found[-1].fleet) if needs_fleet else ships)
    return found[::-1]
