"""The tasks that a fleet works through."""

from msgspec import Struct

from workbench.orders.combat import Leg
from workbench.orders.places import Place
from workbench.rules.ships import Cargo


class _Task(Struct, frozen=True, tag_field="is", omit_defaults=True, gc=False):
    pass


class GoTo(_Task, frozen=True, tag="GoTo"):
    place: Place
    via: tuple[Place, ...] = ()


class GoHome(_Task, frozen=True, tag="GoHome"):
    pass


class Move(_Task, frozen=True, tag="Move"):
    legs: tuple[Leg, ...]


class Explore(_Task, frozen=True, tag="Explore"):
    places: tuple[Place, ...]


class ExploreNearest(_Task, frozen=True, tag="ExploreNearest"):
    count: int


class Colonise(_Task, frozen=True, tag="Colonise"):
    stars: tuple[Place, ...]


class ColoniseNearest(_Task, frozen=True, tag="ColoniseNearest"):
    count: int


class Load(_Task, frozen=True, tag="Load"):
    cargo: Cargo
    count: int | None = None
    """None is `full`."""


class Unload(_Task, frozen=True, tag="Unload"):
    cargo: Cargo | None = None
    count: int | None = None
    """None is all of that cargo, or of every kind."""


class Give(_Task, frozen=True, tag="Give"):
    cargo: Cargo
    count: int
    fleet: str


class Land(_Task, frozen=True, tag="Land"):
    cargo: Cargo
    count: int | None = None
    """None is `enough`."""


class Wait(_Task, frozen=True, tag="Wait"):
    weeks: int


class WaitUntil(_Task, frozen=True, tag="WaitUntil"):
    week: int


class Repair(_Task, frozen=True, tag="Repair"):
    pass


class Stop(_Task, frozen=True, tag="Stop"):
    pass


class Join(_Task, frozen=True, tag="Join"):
    fleet: str


class Follow(_Task, frozen=True, tag="Follow"):
    fleet: str


class Tow(_Task, frozen=True, tag="Tow"):
    ship: int


class PayRansom(_Task, frozen=True, tag="PayRansom"):
    fleet: str


class Intercept(_Task, frozen=True, tag="Intercept"):
    contact: int | None = None


class Patrol(_Task, frozen=True, tag="Patrol"):
    places: tuple[Place, ...]


class Repeat(_Task, frozen=True, tag="Repeat"):
    pass


Task = (
    GoTo | GoHome | Move | Explore | ExploreNearest | Colonise | ColoniseNearest
    | Load | Unload | Give | Land | Wait | WaitUntil | Repair | Stop
    | Join | Follow | Tow | PayRansom | Intercept | Patrol | Repeat
)  # fmt: skip
