"""A fleet with its tasks and standing orders (rule 4.3). It holds nothing that its side does not know."""

from msgspec import Struct

from workbench.orders.areas import Area
from workbench.orders.standing import Standing
from workbench.orders.tasks import Task
from workbench.rules.ships import Ship
from workbench.rules.sides import Side
from workbench.space.squares import Square


class Course(Struct, frozen=True, array_like=True, gc=False):
    """The rest of a route, kept from week to week while the side learns of no new hazard."""

    start: Square
    end: Square
    steps: str
    """A digit for each step: 0 is north, and so on clockwise."""
    hazards_known: int
    """The number of dangerous squares that the side had found."""
    avoid: tuple[Area, ...] = ()


class Fleet(Struct, omit_defaults=True):
    side: Side
    name: str
    at: Square
    ships: list[Ship]
    tasks: list[Task] = []
    """What is left to do. The first is under way."""
    programme: tuple[Task, ...] = ()
    """The tasks as given, for `repeat`."""
    lines: tuple[int | None, ...] = ()
    """For each task of the programme, the line of this mailing's orders that gave it."""
    standing: Standing = Standing()
    course: Course | None = None
    since: int = 0
    """The week in which it came to this square."""
    barred: tuple[Square, ...] = ()
    """Squares that it retreated from, closed to it until new tasks (rule 8.3)."""
    grabbed: bool = False
    ransomed: bool = False
    """Safe from the grabber that it is in (rule 7.4)."""
    turned_back: tuple[int, ...] = ()
    """The weeks of its latest run of retreats (rule 8.3)."""
    passed: tuple[Square, ...] = ()
    """The pointless stops of its present tasks that the side has been told of (rule 7.2)."""
    fled_as: str = ""
    """The fleet that leaving a battle has split it from, until the parts are sent to gather (rule 8.3)."""
    way_in: tuple[Square, Square] | None = None
    """The step by which it entered the domain that it is in (rule 8.3)."""
    chosen: tuple[Square, ...] = ()
    """The stars that `nearest` last chose for it, as against those that the player named (rule 7.2)."""

    @property
    def speed(self) -> int:
        """That of its slowest ship; a towed ship goes with its tug (rules 4.3, 7.5)."""
        if len(self.ships) == 1 and not self.ships[0].towing:
            return self.ships[0].speed
        towed = {ship.towing for ship in self.ships}
        speeds = (s.points for s in self.ships if s.number not in towed)
        return min(speeds, default=0)

    @property
    def guns(self) -> int:
        return sum(ship.guns for ship in self.ships)

    @property
    def goodies(self) -> int:
        return sum(ship.goodies for ship in self.ships)
