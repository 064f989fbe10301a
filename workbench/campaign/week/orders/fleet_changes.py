"""Changes to fleets: forming, renaming, joining and scuttling (rule 4.3)."""

from typing import TypeVar

from msgspec import structs

from workbench.campaign.power import Power, roll_call
from workbench.campaign.week.cargo.holds import spill
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.sheet import Form, Rename, Scuttle, Ships
from workbench.orders.standing import Standing
from workbench.orders.tasks import Task

_Tasks = TypeVar("_Tasks", list[Task], tuple[Task, ...])


def ships_named(power: Power, ships: Ships) -> list[int]:
    """The numbers of those that still exist, of which there must be one."""
    if ships.numbers:
        numbers = [number for number in dict.fromkeys(ships.numbers) if number in power.fleet_of]
        if not numbers:
            raise Skipped("4.3", "you have no such ship")
        return numbers
    return [ship.number for fleet in fleets_named(power, ships) for ship in fleet.ships]


def fleets_named(power: Power, ships: Ships) -> list[Fleet]:
    fleets = list(power.fleets.values()) if ships.fleet is None else power.family(ships.fleet)
    if ships.fleet is not None and not fleets:
        raise Skipped("4.3", f"you have no fleet {ships.fleet}")
    return fleets


def form(context: WeekContext, power: Power, order: Form, line: int | None) -> None:
    numbers = _with_tows(power, ships_named(power, Ships(numbers=order.numbers)))
    host = power.fleet(order.fleet)
    if len({context.whereabouts(fleet) for fleet in [*map(power.fleet_of.get, numbers), host] if fleet}) > 1:
        raise Skipped("4.3", "the ships of a fleet must be together in one square, all free or all held")
    if host:
        power.enlist(host, power.discharge(n for n in numbers if power.fleet_of[n] is not host))
    else:
        host = gather(power, numbers, order.fleet)
        set_tasks(host, (), None)
    context.report(host, EventKind.ORDER, "4.3", f"now has {roll_call(host.ships)}.", line=line)


def gather(power: Power, numbers: list[int], name: str) -> Fleet:
    """A new fleet of ships that are together, with the orders of the first one's old fleet."""
    parent = power.fleet_of[numbers[0]]
    latest = max(power.fleet_of[number].since for number in numbers)
    fleet = power.offshoot(parent, power.discharge(numbers), name)
    fleet.since = latest
    return fleet


def regroup(context: WeekContext, power: Power, numbers: list[int]) -> list[Fleet]:
    """Ships given orders by number leave their fleets: one new fleet for each square that they are in."""
    groups: dict[object, list[int]] = {}
    for number in _with_tows(power, numbers):
        groups.setdefault(context.whereabouts(power.fleet_of[number]), []).append(number)
    fleets = []
    for group in groups.values():
        old = power.fleet_of[group[0]]
        is_whole = len(old.ships) == len(group) and all(power.fleet_of[number] is old for number in group)
        fleets.append(old if is_whole else gather(power, group, f"Fleet {min(group)}"))
    return fleets


def scatter(power: Power, fleet: Fleet, *, keep_lone_name: bool) -> list[Fleet]:
    """`each`: every ship becomes a fleet of its own, but for a tow, which stays with its tug."""
    tows = {ship.towing for ship in fleet.ships}
    if keep_lone_name and sum(ship.number not in tows for ship in fleet.ships) == 1:
        return [fleet]
    ships = {ship.number: ship for ship in power.discharge([ship.number for ship in fleet.ships])}
    parts, suffix = [], 0
    for ship in ships.values():
        if ship.number not in tows:
            suffix += 1
            while power.fleet(f"{fleet.name} {suffix}"):
                suffix += 1
            crew = [ship, ships[ship.towing]] if ship.towing in ships else [ship]
            parts.append(power.offshoot(fleet, crew, f"{fleet.name} {suffix}"))
    return parts


def set_tasks(fleet: Fleet, tasks: tuple[Task, ...], line: int | None) -> None:
    fleet.tasks, fleet.programme, fleet.lines = list(tasks), tasks, (line,) * len(tasks)
    fleet.barred, fleet.course = (), None


def rename(context: WeekContext, power: Power, order: Rename, line: int | None) -> None:
    fleet, holder = power.fleet(order.fleet), power.fleet(order.name)
    if fleet is None:
        raise Skipped("4.3", f"you have no fleet {order.fleet}")
    if holder is not None and holder is not fleet:
        raise Skipped("4.3", f"you already have a fleet {holder.name}")
    old, fleet.name = fleet.name, order.name
    power.fleets = {other.name.casefold(): other for other in power.fleets.values()}
    if (power.side, old.casefold()) in context.given.tasked:
        context.given.tasked.add((power.side, order.name.casefold()))
    for other in power.fleets.values():
        other.tasks = _renamed(other.tasks, old, order.name)
        other.programme = _renamed(other.programme, old, order.name)
        other.standing = _escorting_renamed(other.standing, old, order.name)
    context.report(fleet, EventKind.ORDER, "4.3", f"is the new name of {old}.", line=line)


def scuttle(context: WeekContext, power: Power, order: Scuttle, line: int | None) -> None:
    numbers = ships_named(power, order.ships)
    if any(context.encounter_of(power.fleet_of[number]) for number in numbers):
        raise Skipped("4.3", "a ship in contact with the enemy cannot be scuttled")
    squares = {number: power.fleet_of[number].at for number in numbers}
    for ship in power.discharge(numbers):
        at = squares[ship.number]
        cargo = spill(context.world, ship, at)
        text = f"{roll_call([ship])} is scuttled at {context.where(power.side, at)}.{cargo}"
        context.tell(power.side, EventKind.SHIP_LOST, "4.3", text, at=at, ships=-1, line=line)


def join(context: WeekContext, fleet: Fleet, host: Fleet) -> None:
    if context.whereabouts(fleet) != context.whereabouts(host):
        raise Skipped("4.3", f"{host.name} is held or in battle, and it is not")
    context.report(fleet, EventKind.ORDER, "4.3", f"joins {host.name}.")
    host.since = max(host.since, fleet.since)
    power = context.power(fleet)
    power.enlist(host, power.discharge([ship.number for ship in fleet.ships]))


def _with_tows(power: Power, numbers: list[int]) -> list[int]:
    tows = (power.ship(number).towing for number in numbers)
    return list(dict.fromkeys([*numbers, *(tow for tow in tows if tow and tow in power.fleet_of)]))


def _renamed(tasks: _Tasks, old: str, new: str) -> _Tasks:
    return type(tasks)(
        structs.replace(task, fleet=new) if getattr(task, "fleet", "").casefold() == old.casefold() else task
        for task in tasks
    )


def _escorting_renamed(standing: Standing, old: str, new: str) -> Standing:
    guidelines = standing.guidelines
    manoeuvre = guidelines.manoeuvre if guidelines else None
    if not guidelines or not manoeuvre or (manoeuvre.fleet or "").casefold() != old.casefold():
        return standing
    manoeuvre = structs.replace(manoeuvre, fleet=new)
    return structs.replace(standing, guidelines=structs.replace(guidelines, manoeuvre=manoeuvre))
