"""The tasks that take a fleet somewhere (rules 7.1, 7.2)."""

from workbench.orders.combat import Leg
from workbench.orders.places import Place, places_words
from workbench.orders.tasks.base import BaseTask, ListTask, Tasks
from workbench.orders.terms.legs import legs, legs_words
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class GoTo(BaseTask, frozen=True, tag="GoTo"):
    place: Place
    via: tuple[Place, ...] = ()

    verbs = ("go", "goto", "return", "move")
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        _skip_to(phrase)
        place = names.chart.place(phrase)
        return (cls(place, names.chart.places(phrase) if phrase.take("via", ", via") else ()),)

    def words(self) -> str:
        return f"go to {self.place.label}" + (f" via {places_words(self.via)}" if self.via else "")


class GoHome(BaseTask, frozen=True, tag="GoHome"):
    verbs = GoTo.verbs
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        _skip_to(phrase)
        return (cls(),) if phrase.take("home") and not phrase.sees("via") else None

    def words(self) -> str:
        return "go home"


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
    loops = may_lie_still = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return (cls(names.chart.places(phrase)),)


class Intercept(BaseTask, frozen=True, tag="Intercept"):
    contact: int | None = None

    verbs = ("intercept",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return (cls(names.roster.contact(phrase) if phrase.sees("contact") else None),)

    def words(self) -> str:
        return "intercept" + (f" contact {self.contact}" if self.contact else "")


def after_going(phrase: Phrase, names: Names, *tasks: BaseTask) -> Tasks:
    """`land 3 GU at Rana` is `go to Rana; land 3 GU`."""
    if phrase.sees("on the planet", "on planet", "on meeting") or not phrase.take("at", "on"):
        return tasks
    return (GoHome() if phrase.take("home") else GoTo(names.chart.place(phrase)), *tasks)


def _skip_to(phrase: Phrase) -> None:
    phrase.take("back")
    phrase.take("to")
