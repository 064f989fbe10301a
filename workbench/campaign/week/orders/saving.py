"""`build … first`: no other order that stands spends its money before it (rule 5.2)."""

from typing import cast

from workbench.campaign.power import Power
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.yards import is_own_yard, yard_named
from workbench.intel.view import Recurring
from workbench.orders.sheet import Build, Buy, Every, LandAtYard, Order, branches

Purchase = Build | Buy | LandAtYard


def goes_first(order: Order) -> bool:
    return any(isinstance(branch, Build) and branch.first for branch in branches(order))


def gives_way(order: Order) -> bool:
    """Whether it stands and spends, and so is tried only after all that goes first."""
    stands = isinstance(order, Every) or (isinstance(order, Build) and order.when_affordable)
    return stands and not goes_first(order) and any(isinstance(part, Purchase) for part in branches(order))


def saved_for(context: WeekContext, power: Power, order: Order) -> Recurring | None:
    """The standing build whose money this order would spend, if there is one before it."""
    if not isinstance(order, Purchase):
        return None
    for entry in [e for e in power.recurring if type(e.order) is Build and e.order.first]:
        if entry.order == order:
            return None
        if entry.due <= context.week and _shares_money(context, power, order, cast(Build, entry.order)):
            return entry
    return None


def _shares_money(context: WeekContext, power: Power, order: Purchase, saver: Build) -> bool:
    """Two homes share the pool, which is touched only when a yard's own stock falls short."""
    world = context.world
    yard, other = yard_named(world, power.side, order.yard), yard_named(world, power.side, saver.yard)
    if not (
        yard and other and is_own_yard(world, power.side, yard) and is_own_yard(world, power.side, other)
    ):
        return False
    if yard == other or not (world.star(yard).kind.is_home and world.star(other).kind.is_home):
        return yard == other
    items = order.ships if isinstance(order, Build) else ((order.count, order.cargo.printed_name),)
    price = sum(count * world.house.price(name) for count, name in items)
    return price > world.holdings[yard].stock or (isinstance(order, Build) and order.as_many)
