"""Orders that wait for a fleet yet to be built or a navy yet to join (rules 4.3, 6.4)."""

from collections.abc import Iterator

from msgspec import structs

from workbench.campaign.knowledge import known_star
from workbench.campaign.power import Power, stem
from workbench.campaign.week.context import FleetKey, Skipped, WeekContext
from workbench.campaign.week.orders.commands import command
from workbench.campaign.week.orders.fleet_changes import form
from workbench.campaign.week.orders.selection import is_present
from workbench.intel.events import EventKind
from workbench.orders.sheet import Build, Form, Order, Rename, SplitFleet, ToShips, branches
from workbench.orders.ships import Ships, is_part_name
from workbench.orders.wording import say
from workbench.rules.stars import StarKind


def hold(context: WeekContext, power: Power, order: ToShips | Form) -> None:
    """As with a fleet that exists, a later week's tasks replace an earlier week's."""
    key = _key(power, order)
    if isinstance(order, ToShips) and order.tasks and key not in context.given.tasked_in_advance:
        context.given.tasked_in_advance.add(key)
        if not (order.afterwards or order.carry_on):
            earlier = [
                _without_tasks(old) if _is_same(old.ships, order.ships) else old for old in power.advance
            ]
            power.advance = [old for old in earlier if isinstance(old, Form) or old != ToShips(old.ships)]
    if not (isinstance(order, Form) and order in power.advance):
        power.advance.append(order)


def hand_out(context: WeekContext, power: Power, new: str = "") -> None:
    """Gives waiting orders to the fleets that have now appeared. This week's tasks replace older ones.

    `new` is the name of the fleet that has just come about, if that is known.
    """
    stale: set[FleetKey] = set()
    waiting, power.advance, start = power.advance, [], new.casefold()
    while waiting:
        left, made = [], False
        for order in waiting:
            is_new = order.ships.others or (order.ships.fleet or "").casefold().startswith(start)
            if (is_new or made) and is_present(power, order.ships):
                stale |= _obey(context, power, order)
                made = made or makes_fleets(order)
            else:
                left.append(order)
        waiting, power.advance, start = left if made else [], left, ""
    context.given.tasked -= stale


def makes_fleets(order: Order) -> bool:
    if isinstance(order, ToShips):
        return order.ships.each or order.ships.pick is not None
    return isinstance(order, Build | Form | Rename | SplitFleet)


def drop_hopeless(context: WeekContext, power: Power) -> None:
    """Those for a fleet that, by what the side knows, is not coming."""
    expected = set(_expected_fleets(context, power)) if power.advance else set()
    for name in dict.fromkeys(name for order in power.advance for name in _awaited(power, order)):
        if not _is_among(name, expected):
            power.advance = [
                order for order in power.advance if name not in (p.fleet for p in order.ships.parts)
            ]
            text = f"The orders for {name} are skipped: you have no such fleet, and none is to come."
            context.tell(power.side, EventKind.ORDER_FAILED, "4.3", text, fleet=name)


def is_expected(context: WeekContext, power: Power, name: str) -> bool:
    """Whether the side's orders, or an allied home, may yet bring about a fleet of this name."""
    return _is_among(name, set(_expected_fleets(context, power)))


def _is_among(name: str, expected: set[str]) -> bool:
    kin = {name.casefold(), stem(name.casefold())}
    return not expected.isdisjoint(kin) or any(is_part_name(name, fleet) for fleet in expected)


def tell_skipped(
    context: WeekContext, power: Power, order: Order, skipped: Skipped, line: int | None
) -> None:
    text = f'"{say(order)}" is skipped: {skipped}.'
    context.tell(power.side, EventKind.ORDER_FAILED, skipped.rule, text, line=line)


def _obey(context: WeekContext, power: Power, order: ToShips | Form) -> set[FleetKey]:
    """Gives the fleets whose tasks now come from an earlier week."""
    try:
        if isinstance(order, Form):
            form(context, power, order, None)
            return set()
        fleets = command(context, power, order, None)
    except Skipped as skipped:
        tell_skipped(context, power, order, skipped, None)
        return set()
    is_stale = order.tasks and _key(power, order) not in context.given.tasked_in_advance
    return {(power.side, fleet.name.casefold()) for fleet in fleets if is_stale}


def _key(power: Power, order: ToShips | Form) -> FleetKey:
    return power.side, structs.replace(order.ships, each=False).words().casefold()


def _is_same(one: Ships, other: Ships) -> bool:
    same_fleet = (one.fleet or "").casefold() == (other.fleet or "").casefold()
    return same_fleet and (one.pick, one.others) == (other.pick, other.others)


def _without_tasks(order: ToShips | Form) -> ToShips | Form:
    return (
        order
        if isinstance(order, Form)
        else structs.replace(order, tasks=(), afterwards=False, loop=(), carry_on=False)
    )


def _awaited(power: Power, order: ToShips | Form) -> Iterator[str]:
    return (part.fleet for part in order.ships.parts if part.fleet and not is_present(power, part))


def _expected_fleets(context: WeekContext, power: Power) -> Iterator[str]:
    orders = [
        *(line.order for line in power.agenda),
        *(entry.order for entry in power.recurring),
        *power.advance,
    ]
    for branch in (branch for order in orders for branch in branches(order)):
        match branch:
            case Build(fleet=str(name)) | Form(fleet=name) | Rename(name=name):
                yield name.casefold()
    for star in context.world.galaxy.stars:
        if star.kind is StarKind.ALLIED_HOME:
            known = known_star(context.world, power.side, star)
            if known.name and not known.owner:
                yield known.name.casefold()
