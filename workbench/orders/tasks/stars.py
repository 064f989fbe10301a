"""The tasks that visit stars, given by name or chosen by the fleet."""

from workbench.orders import limits
from workbench.orders.places import Place
from workbench.orders.tasks.base import BaseTask, ListTask, Tasks
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class NearestTask(BaseTask, frozen=True):
    """It chooses its stars when it begins, and becomes the task that lists them."""

    count: int

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        """`nearest 6`, `the 6 nearest stars`, or `the nearest star`."""
        phrase.take("the")
        if phrase.sees_number() and phrase.peek(1) == "nearest":
            count = phrase.number("the number of stars", most=limits.ITEMS)
            phrase.index += 1
        elif phrase.take("nearest"):
            count = 1 if phrase.sees("star") else phrase.number("the number of stars", most=limits.ITEMS)
        else:
            return None
        phrase.take("stars", "star")
        return (cls(count),)

    def words(self) -> str:
        return f"{self.verbs[0]} nearest {self.count}"


class Explore(ListTask, frozen=True, tag="Explore"):
    places: tuple[Place, ...]

    verbs = ("explore",)
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("the")
        phrase.take("stars")
        return (cls(names.chart.places(phrase)),)


class ExploreNearest(NearestTask, frozen=True, tag="ExploreNearest"):
    verbs = Explore.verbs


class Colonise(ListTask, frozen=True, tag="Colonise"):
    stars: tuple[Place, ...]

    verbs = ("colonise",)
    at_rest = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("the")
        phrase.take("stars")
        return (cls(names.chart.stars(phrase)),)


class ColoniseNearest(NearestTask, frozen=True, tag="ColoniseNearest"):
    verbs = Colonise.verbs
