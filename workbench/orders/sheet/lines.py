"""Orders to ships, orders that hold others, and the sheet that they all stand on."""

from msgspec import Struct

from workbench.orders.combat import Plot
from workbench.orders.conditions import Condition
from workbench.orders.sheet.affairs import Cancel, Concede, PayAndroidStars
from workbench.orders.sheet.base import BaseOrder
from workbench.orders.sheet.fleets import Form, Rename, Scuttle
from workbench.orders.sheet.purchases import Build, Buy, LandAtYard
from workbench.orders.ships import Ships
from workbench.orders.standing import Standing
from workbench.orders.tasks import Task
from workbench.rules.sides import Side


class ToShips(BaseOrder, frozen=True, tag="ToShips"):
    """A line of the form `WHO: …`."""

    ships: Ships
    tasks: tuple[Task, ...] = ()
    standing: Standing | None = None
    plot: Plot | None = None


class If(BaseOrder, frozen=True, tag="If"):
    condition: Condition
    order: "Order"


class Every(BaseOrder, frozen=True, tag="Every"):
    weeks: int
    order: "Order"


ToSide = Build | Buy | LandAtYard | Form | Rename | PayAndroidStars | Scuttle | Concede | Cancel
"""Of the orders that share a verb, the last is tried first."""
Order = ToSide | ToShips | If | Every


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
