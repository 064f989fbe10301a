"""Tows on the chart, and ships that cannot move (rules 4.3, 7.5)."""

from msgspec import structs

from workbench.campaign.power import Power, by_state, roll_call
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.campaign.week.repairs import can_mend
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Repair


def take_in_tow(context: WeekContext, fleet: Fleet, number: int) -> None:
    power = context.power(fleet)
    ship, its_fleet = power.ship(number), power.fleet_of[number]
    if any(other.towing == number for other in its_fleet.ships):
        raise Skipped("10.5", f"#{number} is already in tow")
    if ship.speed:
        raise Skipped("10.5", f"#{number} can move by itself")
    if context.whereabouts(its_fleet) != context.whereabouts(fleet):
        raise Skipped("10.5", f"#{number} is held or in battle")
    tugs = [other for other in fleet.ships if other.can_tow(ship) and not other.towing]
    if not tugs:
        raise Skipped("10.5", f"it has no free ship with {max(1, -(-ship.design.beams // 2))} or more beams")
    tug = max(tugs, key=lambda other: (other.speed, by_state(other)))
    if its_fleet is not fleet:
        power.enlist(fleet, power.discharge([number]))
    power.refit([structs.replace(tug, towing=number)])
    context.report(fleet, EventKind.ORDER, "10.5", f"takes {roll_call([ship])} in tow behind #{tug.number}.")


def regroup_tows_and_hulks(context: WeekContext, power: Power) -> None:
    """Out of battle, a tow goes with its tug or is cast off, and a ship that cannot move drops out."""
    if not any(ship.towing or not ship.speed for fleet in power.fleets.values() for ship in fleet.ships):
        return
    for fleet in list(power.fleets.values()):
        if any(ship.towing for ship in fleet.ships) and not context.in_battle(fleet):
            _secure_tows(context, power, fleet)
    for fleet in list(power.fleets.values()):
        if (
            len(fleet.ships) > 1
            and not all(ship.speed for ship in fleet.ships)
            and not context.in_battle(fleet)
        ):
            _drop_stragglers(context, power, fleet)


def regroup(context: WeekContext, fleet: Fleet) -> None:
    """The same for one fleet, in the middle of its move."""
    _secure_tows(context, context.power(fleet), fleet)
    _drop_stragglers(context, context.power(fleet), fleet)


def _secure_tows(context: WeekContext, power: Power, fleet: Fleet) -> None:
    for tug in [ship for ship in fleet.ships if ship.towing]:
        its_fleet = power.fleet_of.get(tug.towing or 0)
        together = its_fleet is not None and context.whereabouts(its_fleet) == context.whereabouts(fleet)
        if not together or not tug.can_tow(tow := power.ship(tug.towing or 0)):
            power.refit([structs.replace(tug, towing=None)])
            if its_fleet:
                text = f"casts off #{tug.towing}, which #{tug.number} no longer tows."
                context.report(fleet, EventKind.ORDER, "7.5", text)
        elif its_fleet is not fleet:
            power.enlist(fleet, power.discharge([tow.number]))


def _drop_stragglers(context: WeekContext, power: Power, fleet: Fleet) -> None:
    tows = {ship.towing for ship in fleet.ships}
    stragglers = [ship for ship in fleet.ships if not ship.speed and ship.number not in tows]
    lands_first = any(ship.goodies for ship in stragglers) and goodies_to_land(context, fleet)
    mends_first = fleet.tasks[:1] == [Repair()] and can_mend(context, fleet)
    if 0 < len(stragglers) < len(fleet.ships) and not (lands_first or mends_first):
        name = f"Fleet {min(ship.number for ship in stragglers)}"
        adrift = power.detach(fleet, [ship.number for ship in stragglers], name)
        set_tasks(adrift, (), None)
        text = f"leaves behind {roll_call(stragglers)}, unable to move, as {adrift.name}."
        context.report(fleet, EventKind.ORDER, "4.3", text)
