"""What every task declares."""

from typing import ClassVar, Self

from msgspec import Struct, structs

from workbench.orders.places import Place, places_words
from workbench.orders.ships import fleet_words
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class BaseTask(Struct, frozen=True, tag_field="is", omit_defaults=True, gc=False):
    verbs: ClassVar[tuple[str, ...]]
    """The words with which it may begin. The first is the one that is printed."""

    in_port: ClassVar[bool] = False
    """It can be done in phase 3, before anything moves (rule 12)."""
    at_rest: ClassVar[bool] = False
    """It can be finished in phase 6, after everything has moved."""
    while_held: ClassVar[bool] = False
    """It can be done in a grabber (rule 7.4)."""
    journey: ClassVar[bool] = False
    in_place: ClassVar[bool] = False
    """It is meant for the square that a journey before it leads to, and is skipped with it (rule 7.2)."""
    loops: ClassVar[bool] = False
    final: ClassVar[bool] = False
    """No task after it is ever begun."""
    lasting: ClassVar[bool] = False
    """It goes on for as long as the other fleet exists."""
    may_lie_still: ClassVar[bool] = False
    """A fleet may spend any number of weeks on it without moving."""

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> "Tasks | None":
        """Reads what follows the verb. None leaves it to another task with the same verb."""
        return (cls(),)

    def words(self) -> str:
        return self.verbs[0]


Tasks = tuple[BaseTask, ...]


class ListTask(BaseTask, frozen=True):
    """A task whose first field is a list of places, which are visited in turn."""

    @property
    def stops(self) -> tuple[Place, ...]:
        stops: tuple[Place, ...] = getattr(self, self.__struct_fields__[0])
        return stops

    def with_stops(self, stops: tuple[Place, ...]) -> Self:
        return structs.replace(self, **{self.__struct_fields__[0]: stops})

    def rest(self) -> Self | None:
        """The task without its first stop."""
        return self.with_stops(self.stops[1:]) if len(self.stops) > 1 else None

    def words(self) -> str:
        return f"{self.verbs[0]} {places_words(self.stops)}"


class FleetTask(BaseTask, frozen=True):
    """A task that is about another fleet of the side."""

    fleet: str

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        return (cls(cls.fleet_named(phrase, names)),)

    @staticmethod
    def fleet_named(phrase: Phrase, names: Names) -> str:
        fleet = names.roster.known_fleet(phrase)
        if fleet is None:
            phrase.take("up with", "with", "into")
        return fleet or names.roster.fleet(phrase)

    def words(self) -> str:
        return f"{self.verbs[0]} {fleet_words(self.fleet)}"
