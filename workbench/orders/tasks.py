"""The tasks that a fleet works through."""

from msgspec import Struct

from workbench.orders.combat import Leg
from workbench.orders.places import Place
from workbench.rules.ships import Cargo


class _Task(Struct, frozen=True, tag=True, tag_field="is", omit_defaults=True, gc=False):
    pass


class GoTo(_Task, frozen=True):
    place: Place
    via: tuple[Place, ...] = ()


class GoHome(_Task, frozen=True):
    pass


class Move(_Task, frozen=True):
    legs: tuple[Leg, ...]


class Explore(_Task, frozen=True):
    places: tuple[Place, ...]


class ExploreNearest(_Task, frozen=True):
    count: int


class Colonise(_Task, frozen=True):
    stars: tuple[Place, ...]


class ColoniseNearest(_Task, frozen=True):
    count: int


class Load(_Task, frozen=True):
    cargo: Cargo
    count: int | None = None
    """None is `full`."""


class Unload(_Task, frozen=True):
    cargo: Cargo | None = None
    count: int | None = None
    """None is all of that cargo, or of every kind."""


class Give(_Task, frozen=True):
    cargo: Cargo
    count: int
    fleet: str


class Land(_Task, frozen=True):
    cargo: Cargo
    count: int | None = None
    """None is `enough`."""


class Wait(_Task, frozen=True):
    weeks: int


class WaitUntil(_Task, frozen=True):
    week: int


class Repair(_Task, frozen=True):
    pass


class Stop(_Task, frozen=True):
    pass


class Join(_Task, frozen=True):
    fleet: str


class Follow(_Task, frozen=True):
    fleet: str


class Tow(_Task, frozen=True):
    ship: int


class PayRansom(_Task, frozen=True):
    fleet: str


class Intercept(_Task, frozen=True):
    contact: int | None = None


class Patrol(_Task, frozen=True):
    places: tuple[Place, ...]


class Repeat(_Task, frozen=True):
    pass


Task = (
    GoTo | GoHome | Move | Explore | ExploreNearest | Colonise | ColoniseNearest
    | Load | Unload | Give | Land | Wait | WaitUntil | Repair | Stop
    | Join | Follow | Tow | PayRansom | Intercept | Patrol | Repeat
)  # fmt: skip
