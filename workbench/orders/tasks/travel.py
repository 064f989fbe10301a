"""The tasks that take a fleet somewhere (rules 7.1, 7.2)."""

from enum import StrEnum

from workbench.orders.places import Place, places_words
from workbench.orders.tasks.base import BaseTask, ListTask, Tasks
from workbench.orders.terms.chart import HOME
from workbench.orders.terms.legs import legs, legs_words
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.space.legs import Leg


class GoTo(BaseTask, frozen=True, tag="GoTo"):
    place: Place
    via: tuple[Place, ...] = ()

    verbs = (
        "go",
        "goto",
        "return",
        "move",
        "come",
        "back",
        "sail",
        "fly",
        "head",
        "proceed",
        "travel",
        "fall back",
        "pull back",
    )
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        skip_to(phrase)
        if phrase.peek(-1) == "back" and phrase.peek() in ("", ";", ","):
            raise phrase.error('Back to where? Write "go home", or "go to" and a place.')
        if phrase.sees("base"):
            raise phrase.error('Which base? Write "go home" or "go to nearest yard".')
        like_square = names.chart.sees_pair(phrase)
        *earlier, place = names.chart.stops(phrase)
        has_via = not earlier and phrase.take("via", ", via", "by way of")
        via = names.chart.places(phrase, like_square=like_square) if has_via else ()
        return (*map(cls, earlier), cls(place, via))

    def words(self) -> str:
        return f"go to {self.place.label}" + (f" via {places_words(self.via)}" if self.via else "")


class GoHome(BaseTask, frozen=True, tag="GoHome"):
    verbs = GoTo.verbs
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        skip_to(phrase)
        return (cls(),) if phrase.take(*HOME) and not phrase.sees("via", "by way of", "(") else None

    def words(self) -> str:
        return "go home"


class Facility(StrEnum):
    YARD = "yard"
    DOCK = "dock"


_FACILITIES = {
    "yard": Facility.YARD,
    "shipyard": Facility.YARD,
    "dock": Facility.DOCK,
    "repair dock": Facility.DOCK,
}


class GoToNearest(BaseTask, frozen=True, tag="GoToNearest"):
    """The side's own, by route, chosen when the task begins."""

    facility: Facility

    verbs = GoTo.verbs
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        skip_to(phrase)
        facility = _facility(phrase)
        return (cls(facility),) if facility else None

    def words(self) -> str:
        return f"go to nearest {self.facility}"


class Move(BaseTask, frozen=True, tag="Move"):
    legs: tuple[Leg, ...]

    verbs = ("move",)
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        return None if phrase.sees("to", "home") else (cls(legs(phrase)),)

    def words(self) -> str:
        return f"move {legs_words(self.legs)}"


class Patrol(ListTask, frozen=True, tag="Patrol"):
    places: tuple[Place, ...]

    verbs = ("patrol",)
    loops = may_lie_still = final = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("between")
        return (cls(names.chart.places(phrase)),)


class Intercept(BaseTask, frozen=True, tag="Intercept"):
    contact: int | None = None

    verbs = ("intercept",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("any enemy", "the enemy", "enemy", "enemies", "any enemies")
        return (cls(names.roster.contact(phrase) if phrase.sees("contact") else None),)

    def words(self) -> str:
        return "intercept" + (f" contact {self.contact}" if self.contact else "")


def destination(phrase: Phrase, names: Names) -> GoTo | GoHome | GoToNearest:
    if facility := _facility(phrase):
        return GoToNearest(facility)
    return GoHome() if phrase.take(*HOME) else GoTo(names.chart.stop(phrase))


def after_going(phrase: Phrase, names: Names, *tasks: BaseTask, at_stars: bool = False) -> Tasks:
    """`land 3 GU at Rana, 217` is `go to Rana; land 3 GU; go to 217; land 3 GU`."""
    phrase.take("here", "there")
    if phrase.sees("on the planet", "on planet", "on meeting", "on contact") or not phrase.take(
        "at", "each at", "on"
    ):
        return tasks
    phrase.take("each of")
    if phrase.sees(*_NEAREST) or (phrase.sees(*HOME) and not names.chart.sees_name(phrase, 2)):
        return (destination(phrase, names), *tasks)
    return tuple(task for place in names.chart.stops(phrase, at_stars) for task in (GoTo(place), *tasks))


_NEAREST = ("nearest", "the nearest", "our nearest", "my nearest")


def _facility(phrase: Phrase) -> Facility | None:
    if not phrase.take(*_NEAREST):
        return None
    phrase.take("own", "friendly")
    if phrase.sees("star", "named", "enemy", "unowned"):
        raise phrase.error('To choose a star, write "explore", "colonise" or "take" before "nearest".')
    return phrase.choose(_FACILITIES, '"yard" or "dock"')


def skip_to(phrase: Phrase) -> None:
    phrase.take("back", "on", "straight")
    phrase.take("to", "for", "towards")
