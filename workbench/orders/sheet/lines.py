"""Orders to ships, orders that hold others, and the sheet that they all stand on."""

from collections.abc import Iterator

from msgspec import Struct

from workbench.orders.combat import Plot
from workbench.orders.conditions import Condition
from workbench.orders.places import Place
from workbench.orders.sheet.affairs import Cancel, Concede, PayAndroidStars
from workbench.orders.sheet.base import BaseOrder
from workbench.orders.sheet.fleets import Form, Rename, Scuttle, SplitFleet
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
    afterwards: bool = False
    """The tasks are added to those that the ships have."""
    loop: tuple[Task, ...] = ()
    """What the last task, `repeat`, goes round, if that is not the whole list."""
    carry_on: bool = False
    """The tasks go before those that the ships have."""
    skip: tuple[Place, ...] = ()
    """These are struck from the tasks that the ships have."""
    like: Ships | None = None
    """`same as`: the fleet whose tasks are given."""
    avoid_until: int | None = None
    """The week in which the areas of `standing` are no longer avoided."""


class If(BaseOrder, frozen=True, tag="If"):
    condition: Condition
    order: "Order"
    otherwise: "Order | None" = None
    """With this the condition is read once. Without it, it is read each week until it holds."""
    lasts: bool = False
    """`when`: it does not lapse with the mailing."""


class Every(BaseOrder, frozen=True, tag="Every"):
    weeks: int
    order: "Order"


ToSide = Build | Buy | LandAtYard | Form | SplitFleet | Rename | PayAndroidStars | Scuttle | Concede | Cancel
"""Of the orders that share a verb, the last is tried first."""
Order = ToSide | ToShips | If | Every


def branches(order: Order) -> Iterator[ToSide | ToShips]:
    """All that may be done, within any `if`, `else` and `every`."""
    if isinstance(order, If | Every):
        yield from branches(order.order)
    else:
        yield order
    if isinstance(order, If) and order.otherwise:
        yield from branches(order.otherwise)


def whole_fleets_addressed(order: Order) -> Ships | None:
    """The fleets to which every branch of the order speaks, if it speaks to whole fleets and does no more."""
    whom = {part.ships if isinstance(part, ToShips | Scuttle) else None for part in branches(order)}
    ships = whom.pop()
    return None if whom or not ships or any(part.numbers or part.pick for part in ships.parts) else ships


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
    no_new_orders: bool = False

    @property
    def gives_orders(self) -> bool:
        """A blank form or a note alone does not, and `no new orders` does."""
        return bool(self.lines) or self.no_new_orders


class Problem(Struct, frozen=True):
    """An error or a warning about one line, or with line 0, about the orders as a whole."""

    line: int
    text: str
    message: str
    mended: str | None = None
    """The order put right, where there is just one way to do that."""

    def __str__(self) -> str:
        message = f"{self.message}\nMended: {self.mended}" if self.mended else self.message
        return f"Line {self.line}: {self.text}\n{message}" if self.line else message


class Reading(Struct, frozen=True):
    """The lines that could be read, and an error for each that could not."""

    sheet: OrderSheet
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """Lines that could be read in another way than they were."""
