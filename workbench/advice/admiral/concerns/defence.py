"""Holding the yards: landed GU, guard fleets, a Repair Dock, and breaking a blockade."""

from workbench.advice.admiral.designs import specialist_design, warship_design
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Assignment, Staff
from workbench.intel.view import KnownStar
from workbench.orders.sheet import LandAtYard
from workbench.orders.tasks import GoTo
from workbench.rules.money import MT
from workbench.rules.ships import Cargo
from workbench.space.squares import distance

_RICH = 400 * MT
"""With this much unspent, the admiral buys what is useful but not needed."""


def land_garrisons(staff: Staff) -> None:
    """SGU that wait at a yard are landed first, since they are paid for and too coarse for settling."""
    fighting = {met.board.square for met in staff.view.contacts if met.fighting}
    price = staff.view.house.price(Cargo.GU.printed_name)
    for yard in staff.yards if staff.intelligence.at_war else ():
        short = staff.traits.garrison + yard.besiegers - (yard.gu or 0) - yard.landing
        if short <= 0 or yard.at in fighting:
            continue
        waiting = sum(pile.sgu for pile in staff.view.piles if pile.at == yard.at and not pile.drifting)
        why = f"{yard.place.label} needs more GU to stand a landing."
        if supers := min(waiting, -(-short // Cargo.SGU.room)):
            staff.writer.add(why, LandAtYard(Cargo.SGU, supers, yard.place))
        elif staff.budget.spend(yard.at, short * price):
            staff.writer.add(why, LandAtYard(Cargo.GU, short, yard.place))


def break_blockades(staff: Staff) -> None:
    """Ships built under the enemy's guns are lost one by one, so it builds there only enough to win."""
    for yard in staff.yards:
        enemy = staff.intelligence.threats.get(yard.at)
        choice = warship_design(staff, staff.budget.left, for_guard=True) if enemy else None
        if enemy and choice:
            own = sum(command.fleet.guns for command in staff.commands if command.fleet.at == yard.at)
            count = -int((own - 1.2 * enemy) // choice[0].factor)
            if count > 0:
                why = f"Enough to drive about {enemy:.0f} guns from {yard.place.label}. {choice[1]}"
                staff.build([choice[0]] * count, yard, Role.GUARD, why)


def build_guards(staff: Staff) -> None:
    """The yard nearest the last sighting comes first. Each may have half of the money that is left."""
    if not staff.intelligence.met:
        return
    latest = staff.intelligence.met[-1].at
    for yard in sorted(staff.quiet_yards, key=lambda yard: distance(yard.at, latest)):
        guard = _guard_at(staff, yard)
        ships, budget = guard.fleet.ships if guard else [], staff.budget.left // 2
        short, count = staff.traits.guard - sum(ship.guns for ship in ships), 1
        if short > 0 and (choice := warship_design(staff, budget, for_guard=True)):
            count = min(-(-short // choice[0].factor), budget // staff.price([choice[0]]))
        else:
            is_rich = short <= 0 and staff.budget.left >= _RICH
            choice = specialist_design(staff, {ship.design.kind for ship in ships}) if is_rich else None
        if choice:
            why = f"For the guard of {yard.place.label}. {choice[1]}"
            staff.build([choice[0]] * count, yard, guard or Role.GUARD, why)


def build_dock(staff: Staff, yard: KnownStar) -> None:
    """The major home needs none (rule 11)."""
    has_none = not any(star.docks for star in staff.view.stars)
    is_needed = (
        has_none and len(staff.with_role(Role.INVALID)) > 1 and not yard.home_of and yard in staff.quiet_yards
    )
    price = staff.view.house.price(Cargo.DOCK.printed_name)
    if is_needed and staff.budget.left >= _RICH and staff.budget.spend(yard.at, price):
        why = f"A dock at {yard.place.label} mends ships near the front in one week."
        staff.writer.add(why, LandAtYard(Cargo.DOCK, 1, yard.place))


def post_guards(staff: Staff) -> None:
    for command in staff.free(Role.GUARD):
        at = command.fleet.at
        yard = next((yard for yard in staff.yards if yard.at == at), None) or staff.nearest_yard(at)
        sails = at != yard.at and staff.pilot.reaches(at)
        tasks = [GoTo(yard.place)] if sails else []
        staff.order(command, tasks, f"{command.fleet.name} guards {yard.place.label}.")


def _guard_at(staff: Staff, yard: KnownStar) -> Assignment | None:
    return next((command for command in staff.free(Role.GUARD) if command.fleet.at == yard.at), None)
