"""One side's orders for one mailing, as understood."""

from msgspec import Struct

from workbench.orders.combat import Plot
from workbench.orders.conditions import Condition
from workbench.orders.places import Place
from workbench.orders.standing import Standing
from workbench.orders.tasks import Task
from workbench.rules.ships import Cargo
from workbench.rules.sides import Side


class Ships(Struct, frozen=True, omit_defaults=True):
    """Whom an order is for: a fleet, some ships by number, or with neither, `all`."""

    fleet: str | None = None
    numbers: tuple[int, ...] = ()
    each: bool = False

    @property
    def is_all(self) -> bool:
        return self.fleet is None and not self.numbers


class _Order(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class Build(_Order, frozen=True, tag="Build"):
    ships: tuple[tuple[int, str], ...]
    """How many of each type, by its printed name."""
    yard: Place | None = None
    """None is the major home."""
    fleet: str | None = None
    when_affordable: bool = False


class Buy(_Order, frozen=True, tag="Buy"):
    cargo: Cargo
    count: int
    yard: Place | None = None


class LandAtYard(_Order, frozen=True, tag="LandAtYard"):
    cargo: Cargo
    count: int
    yard: Place | None = None


class Form(_Order, frozen=True, tag="Form"):
    fleet: str
    numbers: tuple[int, ...]


class Rename(_Order, frozen=True, tag="Rename"):
    fleet: str
    name: str


class PayAndroidStars(_Order, frozen=True, tag="PayAndroidStars"):
    to_android: bool


class Scuttle(_Order, frozen=True, tag="Scuttle"):
    ships: Ships


class Concede(_Order, frozen=True, tag="Concede"):
    pass


class Cancel(_Order, frozen=True, tag="Cancel"):
    number: int


class ToShips(_Order, frozen=True, tag="ToShips"):
    """A line of the form `WHO: …`."""

    ships: Ships
    tasks: tuple[Task, ...] = ()
    standing: Standing | None = None
    plot: Plot | None = None


class If(_Order, frozen=True, tag="If"):
    condition: Condition
    order: "Order"


class Every(_Order, frozen=True, tag="Every"):
    weeks: int
    order: "Order"


Order = (
    Build | Buy | LandAtYard | Form | Rename | PayAndroidStars
    | Scuttle | Concede | Cancel | ToShips | If | Every
)  # fmt: skip


def innermost(order: Order) -> Order:
    """What is to be done, within any `if` and `every`."""
    while isinstance(order, If | Every):
        order = order.order
    return order


class Line(Struct, frozen=True, omit_defaults=True):
    number: int
    text: str
    order: Order
    week: int | None = None
    """From the `week N:` above it; None is the mailing's first week."""


class Header(Struct, frozen=True, omit_defaults=True):
    campaign: str | None = None
    side: Side | None = None
    mailing: int | None = None
    password: str | None = None
    dice: str = ""


class OrderSheet(Struct, frozen=True, omit_defaults=True):
    header: Header = Header()
    lines: tuple[Line, ...] = ()
    to_referee: tuple[str, ...] = ()
    press: tuple[str, ...] = ()


class Problem(Struct, frozen=True):
    """An error or a warning about one line, or with line 0, about the orders as a whole."""

    line: int
    text: str
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}\n{self.message}" if self.line else self.message


class Reading(Struct, frozen=True):
    """The lines that could be read, and an error for each that could not."""

    sheet: OrderSheet
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """Lines that might have been meant as orders, but were read as comments or notes."""
