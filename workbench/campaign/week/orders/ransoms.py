"""Buying ships out of a Galactic Grabber (rule 7.4)."""

from collections import defaultdict

from workbench.campaign.power import Power, by_state, roll_call
from workbench.campaign.week.cargo.holds import aboard, break_out, goodies_in
from workbench.campaign.week.context import WeekContext
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import PayRansom, Task
from workbench.rules.ships import Cargo, Ship, fewest_covering
from workbench.space.squares import Square

_TENDER = (Cargo.GU, Cargo.SGU)
Units = tuple[int, int]
"""So many single GU, and so many SGU."""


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
    purses = [_purse(power, payer) for payer in payers]
    gu, sgu = _price(len(held), sum(gu for gu, _ in purses), sum(sgu for _, sgu in purses))
    freed = {ship.number for ship in held[: gu + goodies_in(Cargo.SGU, sgu)]}
    for payer, share in zip(payers, _shares(payers, purses, freed, gu, sgu), strict=True):
        _pay(context, payer, share)
    for fleet in fleets:
        if any(ship.number in freed for ship in fleet.ships):
            _free(context, power, fleet, freed)
    for fleet in (fleet for fleet in power.fleets.values() if fleet.at == fleets[0].at):
        while fleet.tasks and _is_paid(power, fleet.tasks[0]):
            del fleet.tasks[0]


def _in_turn(fleets: list[Fleet]) -> list[Ship]:
    """The held ships: a fleet that a rescuer names, then as many of each fleet as its own GU will free."""
    named = {name for fleet in fleets for name in _named_by(fleet)}
    held = [
        ((fleet.name.casefold() not in named, rank >= fleet.goodies, not fleet.goodies, _urgency(ship)), ship)
        for fleet in fleets
        if fleet.grabbed
        for rank, ship in enumerate(sorted(fleet.ships, key=_urgency))
    ]
    return [ship for _, ship in sorted(held, key=lambda pair: pair[0])]


def _urgency(ship: Ship) -> tuple[object, ...]:
    return not ship.speed, not ship.goodies, -ship.design.cost, by_state(ship)


def _named_by(fleet: Fleet) -> list[str]:
    return [task.fleet.casefold() for task in fleet.tasks if isinstance(task, PayRansom)]


def _is_paid(power: Power, task: Task) -> bool:
    named = power.fleet(task.fleet) if isinstance(task, PayRansom) else None
    return named is not None and not named.grabbed


def _purse(power: Power, fleet: Fleet) -> Units:
    """What it can spend here. It keeps what it brings for fleets held elsewhere, unless to free itself."""
    gu, sgu = (aboard(fleet, cargo) for cargo in _TENDER)
    named = (power.fleet(name) for name in set(_named_by(fleet)))
    owed = sum(len(other.ships) for other in named if other and other.grabbed and other.at != fleet.at)
    kept = fewest_covering(owed, gu, sgu) or (gu, sgu)
    spare = gu - kept[0], sgu - kept[1]
    is_short = fleet.grabbed and spare[0] + goodies_in(Cargo.SGU, spare[1]) < len(fleet.ships)
    return _price(len(fleet.ships), gu, sgu) if is_short and owed else spare


def _shares(payers: list[Fleet], purses: list[Units], freed: set[int], gu: int, sgu: int) -> list[Units]:
    """Each pays single GU for its own ships before any pays for another's."""
    own = []
    for payer, (singles, _) in zip(payers, purses, strict=True):
        own.append(min(gu, singles, sum(ship.number in freed for ship in payer.ships)))
        gu -= own[-1]
    shares = []
    for paid, (singles, supers) in zip(own, purses, strict=True):
        more, large = min(gu, singles - paid), min(sgu, supers)
        gu, sgu = gu - more, sgu - large
        shares.append((paid + more, large))
    return shares


def _pay(context: WeekContext, payer: Fleet, units: Units) -> None:
    share = {cargo: count for cargo, count in zip(_TENDER, units, strict=True) if count}
    for cargo, count in share.items():
        break_out(payer, cargo, count)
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


def _price(ships: int, gu: int, sgu: int) -> Units:
    """An SGU frees up to 4 and gives no change, so it is broken into only when single GU will not do."""
    supers = min(sgu, ships // 4)
    if supers < sgu and gu < ships - 4 * supers:
        return 0, supers + 1
    return min(gu, ships - 4 * supers), supers
