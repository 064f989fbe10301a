"""The admiral's working state: the view, what has been made of it, and the orders written so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from workbench.advice.admiral.budget import Budget
from workbench.advice.admiral.intelligence import Intelligence
from workbench.advice.admiral.pilot import Pilot
from workbench.advice.admiral.roles import Role, standing_for
from workbench.advice.admiral.temperament import Traits
from workbench.advice.admiral.writer import OrderWriter
from workbench.advice.forecast import MOST_WEEKS, weeks_announced
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView
from workbench.orders.sheet import Build, Ships, ToShips
from workbench.orders.standing import Standing
from workbench.orders.tasks import GoTo, Stop, Task
from workbench.rules.money import Quarters
from workbench.rules.ships import Cargo, Ship, ShipType
from workbench.rules.sides import Side
from workbench.space.squares import Square, distance


@dataclass(eq=False)
class Assignment:
    """A fleet as it will be once the orders so far are carried out."""

    role: Role
    fleet: Fleet
    ordered: bool = False


class Staff:
    def __init__(self, view: PlayerView, side: Side, traits: Traits, writer: OrderWriter) -> None:
        self.view, self.side, self.traits, self.writer = view, side, traits, writer
        self.weeks = min(weeks_announced(view), MOST_WEEKS)
        self.weeks_to_go = view.house.last_week - view.week + 1
        self.budget = Budget(view)
        self.intelligence = Intelligence(view, side)
        self.pilot = Pilot(view, self.intelligence.guarded)
        self.yards = [s for s in view.stars if s.owner is side and s.is_yard]
        self.quiet_yards = [yard for yard in self.yards if yard.at not in self.intelligence.threats]
        self.commands: list[Assignment] = []
        self._names = {fleet.name.casefold() for fleet in view.fleets}
        self._xs, self._ys = np.array([star.at for star in view.stars]).T

    def distances(self, square: Square) -> NDArray[np.int64]:
        """To every star, in catalogue order, with nothing in the way."""
        return np.asarray(abs(self._xs - square[0]) + abs(self._ys - square[1]))

    def nearest_yard(self, square: Square) -> KnownStar:
        yards = [yard for yard in self.quiet_yards if self.pilot.reaches(yard.at)]
        return min(yards or [self.view.home], key=lambda yard: distance(square, yard.at))

    def with_role(self, *roles: Role) -> list[Assignment]:
        return [command for command in self.commands if command.role in roles]

    def free(self, *roles: Role) -> list[Assignment]:
        """Those that still want orders."""
        return [command for command in self.with_role(*roles) if not command.ordered]

    @cached_property
    def cover(self) -> dict[Square, str]:
        """The squares that a squadron stronger than the enemy there lies in or is bound for, and its name."""
        cover = {}
        for fleet in (command.fleet for command in self.with_role(Role.SQUADRON)):
            square = fleet.at if fleet.name in self.intelligence.boards else bound_for(fleet)
            if fleet.guns > self.intelligence.threats.get(square, 0):
                cover[square] = fleet.name
        return cover

    def new_name(self, role: Role) -> str:
        name = next(name for n in count(1) if (name := f"{role} {n}").casefold() not in self._names)
        self._names.add(name.casefold())
        return name

    def price(self, designs: Iterable[ShipType]) -> Quarters:
        return sum(self.view.house.price(design.name) for design in designs)

    def outlay(self, carrier: ShipType) -> Quarters:
        """With its first load."""
        return self.price([carrier]) + carrier.hold * self.view.house.price(Cargo.GU.printed_name)

    def build(
        self, designs: Sequence[ShipType], yard: KnownStar, into: Role | Assignment, why: str
    ) -> Assignment | None:
        """As a new fleet, or into one that is at the yard. None if the ships cannot be paid for."""
        if not self.budget.spend(yard.at, self.price(designs)):
            return None
        if isinstance(into, Role):
            into = Assignment(into, Fleet(self.side, self.new_name(into), yard.at, []))
            self.commands.append(into)
        into.fleet.ships += [Ship.new(self.side, 0, design) for design in designs]
        names = [design.name for design in designs]
        ships = tuple((names.count(name), name) for name in dict.fromkeys(names))
        self.writer.add(why, Build(ships, yard.place, into.fleet.name))
        return into

    def order(
        self, command: Assignment, tasks: Sequence[Task], why: str, standing: Standing | None = None
    ) -> None:
        """Writes only what differs from the orders that the fleet has."""
        fleet, command.ordered = command.fleet, True
        standing = standing or standing_for(command.role, self.traits, fleet.ships)
        who, lines = Ships(fleet.name), []
        if list(tasks) != fleet.tasks or (tasks and fleet.barred and tasks is not fleet.tasks):
            lines.append(ToShips(who, tuple(tasks) or (Stop(),)))
        if changes := _changes(fleet.standing, standing):
            lines.append(ToShips(who, standing=changes))
        self.writer.add(why, *lines)


def bound_for(fleet: Fleet) -> Square:
    """Where its tasks end, if with a voyage; else where it is."""
    return fleet.tasks[-1].place.at if fleet.tasks and isinstance(fleet.tasks[-1], GoTo) else fleet.at


def _changes(present: Standing, wanted: Standing) -> Standing | None:
    changes = Standing(
        wanted.on_meeting if wanted.on_meeting != present.on_meeting else None,
        pay_ransoms=True if present.pay_ransoms is False else None,
    )
    if wanted.guidelines != present.guidelines:
        changes = structs.replace(
            changes, guidelines=wanted.guidelines, fresh_guidelines=bool(present.guidelines)
        )
    return changes if changes != Standing() else None
