"""Damaged ships: mended, towed to a yard, or given up (rules 7.5, 11)."""

from workbench.advice.admiral.concerns.takeover import reassign
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Assignment, Staff
from workbench.intel.view import KnownStar
from workbench.orders.sheet import Scuttle, Ships
from workbench.orders.tasks import GoTo, Repair, Task, Tow
from workbench.rules.money import MT
from workbench.rules.ships import Ship
from workbench.space.squares import distance

_WORTH_A_TOW = 40 * MT
_TUG_REACH = 20


def send_for_repair(staff: Staff) -> None:
    for command in staff.free(Role.INVALID):
        fleet = command.fleet
        yard = _repair_yard(staff, command)
        if fleet.at == yard.at:
            staff.order(command, [], f"{fleet.name} is mended while it lies at {yard.place.label}.")
        elif fleet.speed and staff.pilot.reaches(fleet.at):
            tasks: list[Task] = [GoTo(yard.place), Repair()]
            staff.order(command, tasks, f"{fleet.name} is too damaged to fight, and goes to be mended.")
        elif fleet.name not in staff.intelligence.boards:
            _salvage(staff, command, yard)


def _repair_yard(staff: Staff, command: Assignment) -> KnownStar:
    """Only the major home mends asteroid damage."""
    if any(ship.asteroid_damage for ship in command.fleet.ships):
        return staff.view.home
    return staff.nearest_yard(command.fleet.at)


def _salvage(staff: Staff, command: Assignment, yard: KnownStar) -> None:
    fleet, command.ordered = command.fleet, True
    dead = [ship for ship in fleet.ships if not ship.speed]
    for ship in dead:
        if staff.price([ship.design]) < _WORTH_A_TOW or not _send_tug(staff, command, ship, yard):
            why = "What cannot move, and is not worth a tow or has no tug near, is scuttled."
            staff.writer.add(why, Scuttle(Ships(numbers=(ship.number,))))


def _send_tug(staff: Staff, wreck: Assignment, ship: Ship, yard: KnownStar) -> bool:
    at = wreck.fleet.at
    tugs = [
        (distance(command.fleet.at, at), tug.factor, tug.number, command, tug)
        for command in staff.free(Role.SQUADRON, Role.PICKET)
        if command.fleet.name not in staff.intelligence.boards
        and distance(command.fleet.at, at) <= _TUG_REACH
        for tug in command.fleet.ships
        if tug.can_tow(ship)
    ]
    if not tugs or not staff.pilot.is_safe(at):
        return False
    *_, command, tug = min(tugs, key=lambda offer: offer[:3])
    why = f"The {ship.type} is worth towing to {yard.place.label}."
    tasks: list[Task] = [Tow(ship.number), GoTo(yard.place), Repair()]
    staff.order(reassign(staff, command, Role.INVALID, why, [tug]), tasks, why)
    return True
