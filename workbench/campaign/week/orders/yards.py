"""Building, buying and paying (rule 5.2)."""

from collections import Counter

from workbench.campaign.power import Power, roll_call
from workbench.campaign.week.cargo.holds import add_to_pile, count_in, goodies_in, room_for
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.world import World
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import limits
from workbench.orders.places import Place
from workbench.orders.sheet import Build, Buy
from workbench.orders.tasks import Load, Unload
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ships import SHIP_TYPES, Cargo
from workbench.rules.sides import Side
from workbench.space.squares import Square


def is_own_yard(world: World, side: Side, square: Square) -> bool:
    star = world.galaxy.star_at(square)
    return star is not None and star.kind.is_yard and world.owner(square) is side


def money_at(world: World, side: Side, square: Square) -> Quarters:
    """What can be spent there: the yard's stock and, at a home, the pool."""
    if not is_own_yard(world, side, square):
        return 0
    is_home = world.star(square).kind.is_home
    return world.holdings[square].stock + (world.powers[side].pool if is_home else 0)


def yard_named(world: World, side: Side, named: Place | None) -> Square | None:
    home = world.galaxy.home(side)
    return named.at if named else home.at if home else None


def own_yard(context: WeekContext, side: Side, named: Place | None) -> Square:
    square = yard_named(context.world, side, named)
    if square is None or not is_own_yard(context.world, side, square):
        raise Skipped("5.1", f"{named.label if named else 'that'} is not a yard of yours")
    return square


def pay(context: WeekContext, power: Power, yard: Square, price: Quarters) -> None:
    """From the yard's stock first, then the pool; in full or not at all."""
    money = money_at(context.world, power.side, yard)
    if price > money:
        name = context.where(power.side, yard)
        raise Skipped("5.2", f"it costs {mt_text(price)}, and {mt_text(money)} can be spent at {name}")
    holding = context.world.holdings[yard]
    from_stock = min(price, holding.stock)
    holding.stock -= from_stock
    power.pool -= price - from_stock


def build(context: WeekContext, power: Power, order: Build, line: int | None) -> None:
    yard = own_yard(context, power.side, order.yard)
    for _, name in order.ships:
        if (first_week := SHIP_TYPES[name].first_week) > context.week:
            raise Skipped("4.1", f"a {name} cannot be built before week {first_week}")
    price = sum(count * context.world.house.price(name) for count, name in order.ships)
    lots = _lots(context, power, yard, price, order.reserve) if order.as_many else 1
    price *= lots
    pay(context, power, yard, price)
    ships = [power.new_ship(SHIP_TYPES[name]) for count, name in order.ships for _ in range(lots * count)]
    fleet = power.fleet(order.fleet) if order.fleet else None
    if fleet and fleet.at == yard and not context.in_battle(fleet):
        power.enlist(fleet, ships)
    else:
        fleet = power.raise_fleet(order.fleet, yard, ships, context.week)
    text = f"gets {roll_call(ships)}, built at {context.where(power.side, yard)} for {mt_text(price)}."
    context.report(fleet, EventKind.BUILD, "5.2", text, mt=-price, ships=len(ships), line=line)


def _lots(context: WeekContext, power: Power, yard: Square, price: Quarters, reserve: Quarters) -> int:
    """`as many` leaves its reserve, and what the fleets that are about to load will need."""
    world, money = context.world, money_at(context.world, power.side, yard)
    needs: Counter[Square] = Counter()
    for fleet in power.fleets.values():
        task = next((task for task in fleet.tasks if not isinstance(task, Unload)), None)
        if isinstance(task, Load) and is_own_yard(world, power.side, fleet.at):
            room = room_for(fleet, task.cargo) if task is fleet.tasks[0] else _room(fleet, task.cargo)
            needs[fleet.at] += min(task.count or room, room) * world.house.price(task.cargo.printed_name)
    kept = reserve + needs.pop(yard, 0)
    if world.star(yard).kind.is_home:
        homes = (at for at in needs if world.star(at).kind.is_home)
        kept += min(power.pool, sum(max(0, needs[at] - world.holdings[at].stock) for at in homes))
    if price <= money < price + kept:
        raise Skipped("5.2", f"of the {mt_text(money)} there, {mt_text(min(kept, money))} is kept back")
    return max(1, min((money - kept) // max(price, 1), limits.COUNT))


def _room(fleet: Fleet, cargo: Cargo) -> int:
    """Once it has unloaded."""
    return room_for(fleet, cargo) + fleet.goodies // cargo.room


def buy(context: WeekContext, power: Power, order: Buy, line: int | None) -> None:
    _purchase(context, power, own_yard(context, power.side, order.yard), order.cargo, order.count, line)


def top_up(
    context: WeekContext, power: Power, yard: Square, cargo: Cargo, count: int, line: int | None
) -> None:
    """Buys what is not already waiting at the yard."""
    lacking = count - count_in(context.world.waiting.get(yard), cargo)
    if lacking > 0:
        _purchase(context, power, yard, cargo, lacking, line)


def _purchase(
    context: WeekContext, power: Power, yard: Square, cargo: Cargo, count: int, line: int | None
) -> None:
    price = count * context.world.house.price(cargo.printed_name)
    pay(context, power, yard, price)
    add_to_pile(context.world.waiting, yard, cargo, count)
    text = f"{count} {cargo} bought at {context.where(power.side, yard)} for {mt_text(price)}."
    gu = goodies_in(cargo, count)
    context.tell(power.side, EventKind.BUILD, "5.2", text, at=yard, mt=-price, gu=gu, line=line)
