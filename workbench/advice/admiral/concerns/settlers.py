"""Colonising and taking stars by return on cost, and building the carriers that would pay their way."""

from workbench.advice.admiral.concerns.takeover import reassign
from workbench.advice.admiral.designs import CARRIERS, escort_design
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Staff
from workbench.advice.admiral.star_values import Costs, StarValues
from workbench.advice.admiral.voyages import VoyagePlan
from workbench.intel.view import KnownStar
from workbench.rules.money import MT, Quarters
from workbench.rules.ships import ShipType
from workbench.space.routes import weeks_needed

MOST_CARRIERS = 40
_HOP = 9
"""The usual points from one open star to the next."""
_LEAST_RETURN = 1.3
_LONGEST_VIEW = 96
_WORTH_AT_THE_END = 24
"""Production decides the campaign (rule 1.4), so a star held at the end counts for this many more weeks."""
_LOADING_MONEY = 60 * MT


def escort_convoys(staff: Staff) -> None:
    """In wartime a large carrier that calls at a yard is given a warship to sail with."""
    design, yards = escort_design(staff), {yard.at: yard for yard in staff.quiet_yards}
    for command in staff.free(Role.SETTLER) if staff.intelligence.met else ():
        fleet, price = command.fleet, staff.price([design])
        is_due = fleet.at in yards and fleet.name not in staff.intelligence.boards
        if (
            is_due
            and fleet.ships[0].design.hold >= 4
            and staff.budget.affords(fleet.at, price + _LOADING_MONEY)
        ):
            why = "The enemy's pickets take lone merchants, so this one gets an escort."
            staff.build([design], yards[fleet.at], reassign(staff, command, Role.CONVOY, why), why)


def plan_voyages(staff: Staff, values: StarValues, voyages: list[VoyagePlan]) -> None:
    """Whichever carrier would land soonest has the first choice."""
    costs = {voyage: found for voyage in voyages if (found := _set_out(staff, values, voyage))}
    choices = {voyage: best for voyage, found in costs.items() if (best := values.best(found))}
    while choices:
        voyage, (index, _) = min(choices.items(), key=lambda plan: plan[0].week + plan[1][1])
        star = staff.view.stars[index]
        why = "takes the enemy's stars" if star.owner else "settles the stars that repay it best"
        values.claim(index, voyage.land(star, int(values.need[index]), why))
        if found := _set_out(staff, values, voyage):
            costs[voyage] = found
        else:
            del choices[voyage]
        for rival in [rival for rival, choice in choices.items() if choice[0] == index]:
            if best := values.best(costs[rival]):
                choices[rival] = best
            else:
                del choices[rival]
    for voyage in voyages:
        voyage.file()


def build_carriers(staff: Staff, values: StarValues, keep: Quarters) -> None:
    """One at a time, at the yard and of the type with the best return, until only `keep` is left."""
    while len(staff.with_role(Role.SETTLER, Role.CONVOY)) < MOST_CARRIERS:
        offers = [
            (_return_on(staff, values, yard, design), yard, design)
            for yard in staff.quiet_yards
            for design in CARRIERS
            if staff.budget.affords(yard.at, cost := staff.outlay(design))
            and staff.budget.left - cost >= keep
        ]
        gain, yard, design = max(
            offers, key=lambda offer: offer[0], default=(0, staff.view.home, CARRIERS[0])
        )
        if gain < _LEAST_RETURN:
            return
        why = f"A {design.name} from {yard.place.label} should earn {gain:.0f} times its cost."
        command = staff.build([design], yard, Role.SETTLER, why)
        assert command
        plan_voyages(staff, values, [VoyagePlan(staff, command)])


def _set_out(staff: Staff, values: StarValues, voyage: VoyagePlan) -> Costs | None:
    """Loads if that comes first, and weighs the stars from there. None if it can land nothing."""
    if not staff.pilot.reaches(voyage.at):
        return None
    may_top_up = not voyage.tasks and voyage.gu < voyage.hold
    if (may_top_up or not voyage.goodies) and not voyage.is_written and values.worth.any():
        yard = staff.nearest_yard(voyage.at)
        if yard in staff.quiet_yards and (voyage.at == yard.at or not voyage.goodies):
            voyage.load(yard)
    if not voyage.goodies:
        return None
    guns, weeks = voyage.command.fleet.guns, staff.weeks_to_go - voyage.week
    return values.costs(voyage.at, voyage.speed, voyage.goodies, guns, weeks)


def _return_on(staff: Staff, values: StarValues, yard: KnownStar, design: ShipType) -> float:
    """What its stars would yield over its round trips, for each MT of the ship and its first load."""
    reach, worth, stars = values.around(yard.at, design.hold)
    out = reach / design.speed + 1
    landing = (stars - 1) * (weeks_needed(_HOP, design.speed) if stars else 0)
    trip, weeks = 2 * out + landing, min(staff.weeks_to_go, _LONGEST_VIEW) - out - landing / 2
    trips = [weeks - n * trip for n in range(3) if weeks > n * trip]
    yields = sum(stars * worth * (left + _WORTH_AT_THE_END) / (n + 1) for n, left in enumerate(trips))
    return yields / staff.outlay(design)
