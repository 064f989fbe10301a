"""The tasks that visit stars, given by name or chosen by the fleet."""

from typing import ClassVar, Self

from msgspec import structs

from workbench.orders import limits
from workbench.orders.areas import Area, Outside, listed_areas, read_area
from workbench.orders.places import Place
from workbench.orders.tasks.base import BaseTask, ListTask, Tasks
from workbench.orders.terms import goods
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase, is_figure
from workbench.rules.ships import Cargo
from workbench.space.squares import Square


class NearestTask(BaseTask, frozen=True):
    """It chooses its stars when it begins, and becomes the task that lists them."""

    count: int
    """At its limit, it is written `all stars`."""
    areas: tuple[Area, ...] = ()
    """A star must lie in all of these."""
    named: bool = False

    adjectives: ClassVar[tuple[str, ...]] = ()
    """Words for those among which it chooses anyway."""

    def admits(self, square: Square, has_name: bool) -> bool:
        return (has_name or not self.named) and all(area.holds(square) for area in self.areas)

    @classmethod
    def choice(cls, phrase: Phrase, names: Names) -> Self | None:
        """`nearest 6`, `the 6 nearest named stars`, `the nearest star north of home`, `all stars in …`."""
        if names.chart.sees_name(phrase):
            return None
        phrase.take("the")
        count = _count(phrase, cls.adjectives)
        named = False
        while word := phrase.take("named", *cls.adjectives):
            named = named or word == "named"
        if count == 1 and phrase.sees_number():
            count = phrase.number("the number of stars", most=limits.ITEMS)
        if count == 1 and phrase.sees("stars") and phrase.peek(-1) not in ("1", "one"):
            raise phrase.error(f'How many? Write it as in "{cls.verbs[0]} nearest 4".')
        phrase.take("stars", "star", "ones")
        areas = _areas(phrase, names)
        if count is None and not (areas or named):
            return None
        if phrase.sees("to", "near", "around"):
            raise phrase.error(
                '"nearest" counts from the fleet. For stars near a place, add "within 20 of" it.'
            )
        return cls(count or limits.ITEMS, areas, named)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        task = cls.choice(phrase, names)
        return (task,) if task else None

    def words(self) -> str:
        named = " named" * self.named
        stars = f"all{named} stars" if self.count == limits.ITEMS else f"nearest {self.count}{named}"
        return " ".join([self.verbs[0], stars, *(area.words() for area in self.areas)])


_BUT_NOT = tuple(f"{comma}{words}" for comma in ("", ", ") for words in ("but not", "except", "not"))


def _count(phrase: Phrase, adjectives: tuple[str, ...]) -> int | None:
    if phrase.sees_number() and phrase.sees("nearest", "more", "stars", "named", *adjectives, ahead=1):
        count = phrase.number("the number of stars", most=limits.ITEMS)
        phrase.take("nearest", "more")
        return count
    if phrase.take("nearest", "next nearest"):
        return phrase.number("the number of stars", most=limits.ITEMS) if phrase.sees_number() else 1
    return limits.ITEMS if phrase.take("all the", "all", "every", "everything") else None


def _areas(phrase: Phrase, names: Names) -> tuple[Area, ...]:
    areas: list[Area] = []
    while len(areas) <= limits.DEPTH:
        start = phrase.index
        if phrase.take(*_BUT_NOT):
            areas += map(Outside, listed_areas(phrase, names, of_stars=True))
            continue
        phrase.take(",", "and", "that are", "to the")
        area = read_area(phrase, names)
        if area is None:
            phrase.index = start
            return tuple(areas)
        areas.append(area)
    raise phrase.error(f"Stars may be chosen by at most {limits.DEPTH} areas.")


def _doubt_count(phrase: Phrase) -> None:
    number = phrase.peek()
    if len(number) == 1 and is_figure(number) and phrase.peek(1) in ("", ";", "."):
        phrase.doubt(f'This is read as "star {number}". For so many stars, write "nearest {number}".')


class _StarsTask(ListTask, frozen=True):
    stars: tuple[Place, ...]

    at_rest = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        _doubt_count(phrase)
        return (cls(names.chart.places(phrase, only_stars=True)),)


class Explore(ListTask, frozen=True, tag="Explore"):
    places: tuple[Place, ...]

    verbs = ("explore", "scout")
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        _doubt_count(phrase)
        return (cls(names.chart.places(phrase)),)


class ExploreNearest(NearestTask, frozen=True, tag="ExploreNearest"):
    verbs = Explore.verbs
    adjectives = ("unexplored", "unseen", "unknown", "new")

    def listing(self, stars: tuple[Place, ...]) -> Explore:
        return Explore(stars)


class Colonise(_StarsTask, frozen=True, tag="Colonise"):
    verbs = ("colonise", "settle")


class ColoniseNearest(NearestTask, frozen=True, tag="ColoniseNearest"):
    verbs = Colonise.verbs
    adjectives = ("unowned", "free", "empty", "new")

    def listing(self, stars: tuple[Place, ...]) -> Colonise:
        return Colonise(stars)


class Take(_StarsTask, frozen=True, tag="Take"):
    """At each star that is not ours on arrival, it lands the fewest GU that win it."""

    verbs = ("take", "retake", "conquer", "capture", "recapture")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        if phrase.peek(-1) == "capture" and not names.chart.sees_place(phrase):
            return None
        phrase.take("back")
        _doubt_count(phrase)
        return (cls(names.chart.places(phrase, only_stars=True)),)


class TakeNearest(NearestTask, frozen=True, tag="TakeNearest"):
    verbs = Take.verbs
    adjectives = ("enemy - held", "enemy", "of his")

    def listing(self, stars: tuple[Place, ...]) -> Take:
        return Take(stars)


class Garrison(_StarsTask, frozen=True, tag="Garrison"):
    """It brings each of our stars up to so many GU."""

    gu: int = 1

    verbs = ("garrison",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return (cls(names.chart.places(phrase, only_stars=True), _strength(phrase)),)

    def words(self) -> str:
        return f"{ListTask.words(self)} with {self.gu} GU"


class GarrisonNearest(NearestTask, frozen=True, tag="GarrisonNearest"):
    gu: int = 1

    verbs = Garrison.verbs
    adjectives = ("of our", "of my", "of ours", "our", "my", "own")

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        task = cls.choice(phrase, names)
        return (structs.replace(task, gu=_strength(phrase)),) if task else None

    def listing(self, stars: tuple[Place, ...]) -> Garrison:
        return Garrison(stars, self.gu)

    def words(self) -> str:
        return f"{NearestTask.words(self)} with {self.gu} GU"


def _strength(phrase: Phrase) -> int:
    if not phrase.take("with", ", with", "each with", "up to", "to"):
        raise phrase.wanted('the GU to bring each star up to, as in "with 3 GU"', ["with"])
    count = phrase.number("the number of GU")
    if goods.cargo_kind(phrase) not in (None, Cargo.GU):
        raise phrase.error("Write a garrison in GU. An SGU counts as 4.")
    phrase.take("each")
    return count
