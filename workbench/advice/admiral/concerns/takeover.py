"""Taking command: whatever fleets the side has are sorted into fleets with one role each."""

from collections import defaultdict

from msgspec import structs

from workbench.advice.admiral.intelligence import balance
from workbench.advice.admiral.roles import Role, role_for, role_named
from workbench.advice.admiral.staff import Assignment, Staff
from workbench.intel.fleets import Fleet
from workbench.intel.view import Contact
from workbench.orders.sheet import Cancel, Form, Ships, ToShips
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks import GoTo
from workbench.rules.ships import Ship
from workbench.rules.stars import StarKind

_HOPELESS = 1.5
"""A fleet breaks off when the enemy seems this many times as strong."""


def take_command(staff: Staff) -> None:
    _withdraw_old_orders(staff)
    if staff.pilot.areas != staff.view.defaults.avoid:
        why = "All fleets keep clear of where the independents' domains and the grabbers probably lie."
        staff.writer.add(why, ToShips(Ships(), standing=Standing(avoid=staff.pilot.areas, avoid_afresh=True)))
    for fleet in staff.view.fleets:
        met = staff.intelligence.boards.get(fleet.name)
        if met or fleet.grabbed:
            _keep_whole(staff, fleet, met)
        else:
            _sort_out(staff, fleet)
    _leave_wardens(staff)
    _merge(staff, Role.SQUADRON)
    _merge(staff, Role.GUARD)


def reassign(
    staff: Staff, command: Assignment, role: Role, why: str, ships: list[Ship] | None = None
) -> Assignment:
    """Some of a fleet's ships, or all, as a new fleet with another role."""
    old = command.fleet
    ships = ships or old.ships
    fleet = structs.replace(old, name=staff.new_name(role), ships=list(ships), tasks=[])
    old.ships = [ship for ship in old.ships if ship not in ships]
    staff.writer.add(why, Form(fleet.name, tuple(ship.number for ship in ships)))
    staff.commands = [*(other for other in staff.commands if other.fleet.ships), Assignment(role, fleet)]
    return staff.commands[-1]


def _withdraw_old_orders(staff: Staff) -> None:
    """A player's lasting orders would spend money and steer fleets behind the admiral's back."""
    view = staff.view
    why = "Orders left by the last commander are withdrawn: the admiral plans each mailing afresh."
    staff.writer.add(why, *(Cancel(entry.number) for entry in view.recurring))
    if view.defaults.guidelines or view.defaults.pay_ransoms is False:
        staff.writer.add(why, ToShips(Ships(), standing=Standing(pay_ransoms=True, fresh_guidelines=True)))


def _keep_whole(staff: Staff, fleet: Fleet, met: Contact | None) -> None:
    """A fleet that is held or in contact is not divided. In a battle it fights on or breaks off."""
    roles = {role_for(ship, role_named(fleet)) for ship in fleet.ships}
    by_rank = (Role.SQUADRON, Role.GUARD, Role.CONVOY, Role.SETTLER, Role.PICKET, Role.EXPLORER, Role.INVALID)
    role = next(role for role in by_rank if role in roles)
    command = Assignment(role, structs.replace(fleet, ships=list(fleet.ships)), ordered=fleet.grabbed)
    staff.commands.append(command)
    if met is None:
        return
    own, enemy = balance(met.board)
    is_hopeless = enemy > _HOPELESS * own
    if is_hopeless and (met.fighting or role in (Role.SQUADRON, Role.GUARD)):
        yard = staff.nearest_yard(fleet.at)
        tasks = [GoTo(yard.place)] if yard.at != fleet.at and fleet.speed else []
        why = f"{fleet.name} breaks off: {own:.0f} guns against about {enemy:.0f}."
        staff.order(command, tasks, why, Standing(OnMeeting(Option.RETREAT)))
    elif met.fighting or not fleet.speed:
        kept = fleet.tasks if any(ship.speed for ship in fleet.ships) else []
        staff.order(command, kept, f"{fleet.name} has {own:.0f} guns against about {enemy:.0f}.")


def _sort_out(staff: Staff, fleet: Fleet) -> None:
    present = role_named(fleet)
    whole = Assignment(present or Role.SQUADRON, structs.replace(fleet, ships=list(fleet.ships)))
    staff.commands.append(whole)
    parts = _parts(fleet, present)
    kept = next((ships for role, ships in parts if role is present), None)
    for role, ships in parts:
        if ships is not kept:
            reassign(staff, whole, role, f"The ships of {fleet.name} go to the work that suits them.", ships)


def _parts(fleet: Fleet, present: Role | None) -> list[tuple[Role, list[Ship]]]:
    tows = {ship.towing for ship in fleet.ships}
    by_role: dict[Role, list[Ship]] = defaultdict(list)
    for ship in fleet.ships:
        in_harness = ship.towing or ship.number in tows
        by_role[Role.INVALID if in_harness else role_for(ship, present)].append(ship)
    return [
        (role, part)
        for role, ships in by_role.items()
        for part in ([[ship] for ship in ships] if role.sails_alone else [ships])
    ]


def _leave_wardens(staff: Staff) -> None:
    """One ship stays at a beaten group's major star until it is settled, as the proof that it is beaten."""
    for star in staff.view.stars:
        if star.kind is not StarKind.GROUP_MAJOR or star.owner or star.group in staff.intelligence.guarded:
            continue
        here = [c for c in staff.commands if c.fleet.at == star.at and not c.ordered]
        if not here or any(command.fleet.goodies for command in here):
            continue
        warden = min(here, key=lambda command: command.fleet.guns)
        why = f"The guard of {star.place.label} is gone. One ship waits there for the settlers."
        if len(warden.fleet.ships) > 1 and not any(ship.towing for ship in warden.fleet.ships):
            least = min(warden.fleet.ships, key=lambda ship: ship.guns)
            warden = reassign(staff, warden, warden.role, why, [least])
        staff.order(warden, [], why)


def _merge(staff: Staff, role: Role) -> None:
    hosts: dict[object, Assignment] = {}
    for command in sorted(staff.free(role), key=lambda command: -command.fleet.guns):
        if command.fleet.name in staff.intelligence.boards:
            continue
        host = hosts.setdefault(command.fleet.at, command)
        if host is not command:
            numbers = tuple(ship.number for ship in command.fleet.ships)
            staff.writer.add("Warships in one square fight as one fleet.", Form(host.fleet.name, numbers))
            host.fleet.ships += command.fleet.ships
            staff.commands.remove(command)
