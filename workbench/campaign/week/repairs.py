"""Repairs (rules 11, 8.5)."""

from collections.abc import Callable

from msgspec import structs

from workbench.campaign.power import Power, roll_call
from workbench.campaign.week.context import WeekContext
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.rules.ships import Ship
from workbench.rules.stars import StarKind


def repair(context: WeekContext, power: Power) -> None:
    """For ships that spent the whole week at the star, out of battle."""
    for fleet in power.fleets.values():
        if (
            fleet.at not in context.world.galaxy.numbers
            or context.passage(fleet).moved
            or context.in_battle(fleet)
        ):
            continue
        mend = _facility(context, fleet, context.new_docks[fleet.at])
        mended = [
            new
            for ship in fleet.ships
            if ship.id not in context.fighting.ships and (new := mend(ship)) != ship
        ]
        if mended:
            power.refit(mended)
            state = "in part" if any(ship.is_damaged for ship in mended) else "in full"
            text = f"has {roll_call(mended)} repaired {state} at {context.where(power.side, fleet.at)}."
            context.report(fleet, EventKind.REPAIR, "11", text)


def can_mend(context: WeekContext, fleet: Fleet) -> bool:
    mend = _facility(context, fleet, 0)
    return any(mend(ship) != ship for ship in fleet.ships)


def _facility(context: WeekContext, fleet: Fleet, idle_docks: int) -> Callable[[Ship], Ship]:
    star, holding = context.world.galaxy.star_at(fleet.at), context.world.holding(fleet.at)
    if star is None:
        return _nothing
    if holding.owner not in (None, fleet.side):
        return _nothing
    if holding.owner and star.kind is StarKind.MAJOR_HOME:
        return lambda ship: structs.replace(_in_dock(ship), asteroid_damage=False)
    if holding.docks > idle_docks:
        return _in_dock
    is_base = star.kind is StarKind.GROUP_MAJOR and star.group is fleet.side
    return _by_one if is_base or (holding.owner and star.kind.is_yard) else _nothing


def _nothing(ship: Ship) -> Ship:
    return ship


def _by_one(ship: Ship) -> Ship:
    design = ship.design
    return structs.replace(
        ship,
        factor=min(ship.factor + 1, design.factor),
        speed=min(ship.speed + 1, design.speed),
        beams=min(ship.beams + 1, design.beams),
    )


def _in_dock(ship: Ship) -> Ship:
    return structs.replace(ship, factor=ship.design.factor, speed=ship.design.speed, beams=ship.design.beams)
