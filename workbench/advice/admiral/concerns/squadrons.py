"""The battle fleet: relieving yards, beating the independents, and carrying the war to the enemy."""

from collections.abc import Iterator

from msgspec import Struct

from workbench.advice.admiral.designs import warship_design
from workbench.advice.admiral.intelligence import guard_strength
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Assignment, Staff, bound_for
from workbench.intel.view import KnownStar
from workbench.orders.tasks import GoTo
from workbench.rules.money import MT
from workbench.rules.stars import StarKind
from workbench.space.routes import weeks_needed
from workbench.space.squares import distance

MOST_GUNS = 400
"""More warships than this would find nothing to do."""
_RESOLVE = 3
_UNSEEN_GUARD = 24
"""The guns expected at an enemy yard where none has been seen."""


class Objective(Struct, frozen=True):
    star: KnownStar
    guns: float
    """The strength that a squadron must have to go there."""
    worth: float
    why: str


def rallying_point(staff: Staff) -> KnownStar:
    """The yard nearest the best objective that is too much for any squadron."""
    strongest = max((command.fleet.guns for command in staff.with_role(Role.SQUADRON)), default=0)
    objectives = list(_objectives(staff))
    beyond = [objective for objective in objectives if objective.guns > strongest] or objectives

    def appeal(objective: Objective) -> float:
        at = objective.star.at
        return objective.worth / (distance(staff.nearest_yard(at).at, at) + 40) / max(objective.guns, 24)

    return staff.nearest_yard(max(beyond, key=appeal).star.at if beyond else staff.view.home.at)


def build_warships(staff: Staff, rally: KnownStar) -> None:
    """With what money is left: at the rallying point, then at yards whose stock can be spent nowhere else."""
    if not any(_objectives(staff)) or staff.weeks_to_go <= staff.weeks:
        return
    for yard in sorted(staff.quiet_yards, key=lambda yard: yard is not rally):
        guns = sum(command.fleet.guns for command in staff.with_role(Role.SQUADRON))
        most = max(n for n in range(0, 300 * MT, 12 * MT) if not n or staff.budget.affords(yard.at, n))
        if guns >= MOST_GUNS or not (choice := warship_design(staff, most)):
            continue
        design, why = choice
        counts = range(-((guns - MOST_GUNS) // design.factor), 0, -1)
        count = next(n for n in counts if staff.budget.affords(yard.at, n * staff.price([design])))
        host = next((c for c in staff.free(Role.SQUADRON) if c.fleet.at == yard.at), None)
        staff.build([design] * count, yard, host or Role.SQUADRON, why)


def send_squadrons(staff: Staff, rally: KnownStar) -> None:
    """The strongest chooses first. One too weak for anything gathers with the rest."""
    objectives = list(_objectives(staff))
    for command in sorted(staff.free(Role.SQUADRON), key=lambda command: -command.fleet.guns):
        fleet = command.fleet
        within_reach = [objective for objective in objectives if objective.guns <= fleet.guns]
        if within_reach:
            best = max(within_reach, key=lambda objective: _appeal(command, objective))
            objectives.remove(best)
            _send(staff, command, best.star, f"{fleet.name}, with {fleet.guns} guns, {best.why}.")
        else:
            _send(staff, command, rally, f"{fleet.name} gathers strength at {rally.place.label}.")


def _appeal(command: Assignment, objective: Objective) -> float:
    """A strong squadron is not wasted on a small task, nor lightly turned from the one that it is on."""
    fleet = command.fleet
    is_on_it = bound_for(fleet) == objective.star.at
    weeks = weeks_needed(distance(fleet.at, objective.star.at), max(1, fleet.speed))
    fit = min(1, 0.2 + 2 * objective.guns / max(1, fleet.guns))
    return objective.worth * fit / (weeks + 8) * (_RESOLVE if is_on_it else 1)


def _send(staff: Staff, command: Assignment, star: KnownStar, why: str) -> None:
    at = command.fleet.at
    sails = at != star.at and command.fleet.speed and staff.pilot.reaches(at)
    staff.order(command, [GoTo(star.place)] if sails else [], why)


def _objectives(staff: Staff) -> Iterator[Objective]:
    intelligence, margin = staff.intelligence, staff.traits.margin
    for star in staff.view.stars:
        if (star.production or 0) < MT or not staff.pilot.reaches(star.at):
            continue
        name, seen = star.place.label, intelligence.threats.get(star.at, 0)
        is_yard = star.is_yard
        if star.owner is staff.side:
            guard = sum(c.fleet.guns for c in staff.with_role(Role.GUARD) if c.fleet.at == star.at)
            if margin * seen > guard:
                guns = max(seen, margin * seen - guard)
                yield Objective(star, guns, 16 if is_yard else 1, f"drives the enemy from {name}")
        elif star.kind is StarKind.GROUP_MAJOR and star.group in intelligence.guarded:
            if star.group and staff.weeks_to_go > 24:
                guns = margin * guard_strength(star.group)
                yield Objective(star, guns, 14, f"is strong enough for the guard of {name}")
        elif star.owner is intelligence.enemy and is_yard:
            guns = margin * (seen or _UNSEEN_GUARD)
            yield Objective(
                star, guns, 10 if star.home_of else 8, f"blockades {name}, where the enemy builds"
            )
        elif star.owner is intelligence.enemy and seen:
            yield Objective(star, margin * max(seen, 6), 1, f"clears {name} for a landing")
