"""Buying ships out of a Galactic Grabber (rule 7.4)."""

from collections import defaultdict

from workbench.campaign.power import Power, by_state, roll_call
from workbench.campaign.week.cargo.holds import aboard, break_out, goodies_in
from workbench.campaign.week.context import WeekContext
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import PayRansom
from workbench.rules.ships import Cargo, Ship
from workbench.space.squares import Square

_TENDER = (Cargo.GU, Cargo.SGU)


def pay_ransoms(context: WeekContext, power: Power) -> None:
    squares = {fleet.at for fleet in power.fleets.values() if fleet.grabbed}
    friends: dict[Square, list[Fleet]] = defaultdict(list)
    for fleet in power.in_order() if squares else ():
        if fleet.at in squares:
            friends[fleet.at].append(fleet)
    for fleets in friends.values():
        _ransom(context, power, fleets)


def _ransom(context: WeekContext, power: Power, fleets: list[Fleet]) -> None:
    held = _in_turn(fleets)
    payers = sorted((fleet for fleet in fleets if _is_willing(power, fleet)), key=lambda f: not f.grabbed)
    gu, sgu = _price(len(held), *(sum(aboard(payer, cargo) for payer in payers) for cargo in _TENDER))
    _pay(context, payers, {Cargo.GU: gu, Cargo.SGU: sgu})
    freed = {ship.number for ship in held[: gu + goodies_in(Cargo.SGU, sgu)]}
    for fleet in fleets:
        if any(ship.number in freed for ship in fleet.ships):
            _free(context, power, fleet, freed)


def _in_turn(fleets: list[Fleet]) -> list[Ship]:
    """The held ships: a fleet that a rescuer names, then those that can move, with GU aboard, and dearest."""
    tasks = (fleet.tasks[0] for fleet in fleets if fleet.tasks)
    named = {task.fleet.casefold() for task in tasks if isinstance(task, PayRansom)}
    held = [(f.name.casefold() not in named, ship) for f in fleets if f.grabbed for ship in f.ships]
    held.sort(key=lambda pair: (pair[0], _urgency(pair[1])))
    return [ship for _, ship in held]


def _urgency(ship: Ship) -> tuple[object, ...]:
    return not ship.speed, not ship.goodies, -ship.design.cost, by_state(ship)


def _pay(context: WeekContext, payers: list[Fleet], owed: dict[Cargo, int]) -> None:
    for payer in payers:
        share = {cargo: n for cargo in _TENDER if (n := min(owed[cargo], aboard(payer, cargo)))}
        for cargo, count in share.items():
            break_out(payer, cargo, count)
            owed[cargo] -= count
        if share:
            paid = " and ".join(f"{count} {cargo}" for cargo, count in share.items())
            gu = sum(goodies_in(cargo, count) for cargo, count in share.items())
            context.report(payer, EventKind.CARGO, "7.4", f"pays a ransom of {paid}.", gu=-gu)


def _free(context: WeekContext, power: Power, fleet: Fleet, freed: set[int]) -> None:
    """The freed ships keep the fleet's name."""
    left = [ship.number for ship in fleet.ships if ship.number not in freed]
    rest = f" The rest are still held, as {power.detach(fleet, left).name}." if left else ""
    fleet.grabbed, fleet.ransomed = False, True
    context.report(
        fleet, EventKind.HAZARD, "7.4", f"is freed from the grabber: {roll_call(fleet.ships)}.{rest}"
    )


def _is_willing(power: Power, fleet: Fleet) -> bool:
    sent_to_pay = bool(fleet.tasks) and isinstance(fleet.tasks[0], PayRansom)
    return sent_to_pay or power.standing(fleet).pay_ransoms is not False


def _price(ships: int, gu: int, sgu: int) -> tuple[int, int]:
    """An SGU frees up to 4 and gives no change, so it is broken into only when single GU will not do."""
    supers = min(sgu, ships // 4)
    if supers < sgu and gu < ships - 4 * supers:
        return 0, supers + 1
    return min(gu, ships - 4 * supers), supers
