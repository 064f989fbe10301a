"""The tasks that move cargo without landing it (rules 5.2, 6.5, 11)."""

from itertools import dropwhile, takewhile

from workbench.campaign.week.cargo.holds import aboard, add_to_pile, break_out, count_in, room_for, stow
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.yards import is_own_yard, money_at, top_up
from workbench.campaign.week.takeovers import enough_to_take
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Colonise, ColoniseNearest, Give, Load, Repeat, Take, TakeNearest, Unload
from workbench.rules.money import mt_text
from workbench.rules.ships import Cargo


def load(context: WeekContext, fleet: Fleet, task: Load, line: int | None) -> None:
    """At an own yard it buys what is not lying there; elsewhere it takes what there is.

    `load full` buys what it can afford, and makes up the rest with any SGU that lie there.
    """
    cargo, room = task.cargo, room_for(fleet, task.cargo)
    wanted = room if task.count is None else task.count
    if task.count is None and not room and aboard(fleet, cargo):
        return
    if not 0 < wanted <= room:
        raise Skipped("4.2", f"it has room for {room} {cargo}")
    is_short = task.count is None and _to_be_had(context, fleet, cargo) < wanted
    takes_supers = is_short and cargo is Cargo.GU
    # An SGU is landed whole, so a fleet with several stars to win takes single GU first.
    stars = _stars_to_land_on(fleet)
    taken = _pick_up_supers(context, fleet) if takes_supers and not stars else 0
    count = min(room_for(fleet, cargo), _to_be_had(context, fleet, cargo)) if is_short else wanted
    taken += _buy_and_pick_up(context, fleet, cargo, count, line)
    taken += _pick_up_supers(context, fleet) if takes_supers else 0
    here, at_yard = context.where(fleet.side, fleet.at), is_own_yard(context.world, fleet.side, fleet.at)
    if at_yard and is_short and room_for(fleet, cargo):
        money = mt_text(money_at(context.world, fleet.side, fleet.at))
        price = mt_text(context.world.house.price(cargo.printed_name))
        why = f"each {cargo} costs {price}, and {money} can be spent at {here}"
        if not taken:
            raise Skipped("5.2", why)
        context.report(fleet, EventKind.CARGO, "5.2", f"is not full: {why}.", line=line)
    if not taken:
        raise Skipped("5.2", f"there is no {cargo} to load at {here}, which is not a yard of yours")
    singles, supers = aboard(fleet, Cargo.GU), aboard(fleet, Cargo.SGU)
    if takes_supers and singles + supers < min(stars, fleet.goodies + room_for(fleet, cargo)):
        why = "an SGU serves for only one" if supers else "there are no more GU to be had"
        text = f"sets out from {here} with enough for only {singles + supers} of its {stars} stars: {why}."
        context.report(fleet, EventKind.CAUTION, "5.2", text, line=line)


def _stars_to_land_on(fleet: Fleet) -> int:
    """Before it next loads. One star to take counts as none, since SGU serve as well for that."""
    ahead = dropwhile(lambda task: task.in_place, fleet.tasks)
    trip = list(takewhile(lambda task: not isinstance(task, Load), ahead))
    lists = sum(len(task.stops) for task in trip if isinstance(task, Colonise | Take))
    stars = lists + sum(task.count for task in trip if isinstance(task, ColoniseNearest | TakeNearest))
    return stars if stars > 1 or any(isinstance(task, Colonise | ColoniseNearest) for task in trip) else 0


def reason_to_wait(context: WeekContext, fleet: Fleet, task: Load) -> str | None:
    """Why the fleet puts off its loading for a week, if it does."""
    world, star = context.world, context.world.galaxy.star_at(fleet.at)
    if star is None or not star.kind.is_yard:
        return None
    if world.owner(fleet.at) is not fleet.side:
        is_won = enough_to_take(world, fleet.side, fleet.at) == 0
        return "it will be yours only when the GU landed there take effect" if is_won else None
    has_nothing = not (
        fleet.goodies or _to_be_had(context, fleet, task.cargo) or _lying(context, fleet, Cargo.SGU)
    )
    is_round = task == Load(Cargo.GU) and isinstance(fleet.tasks[-1], Repeat) and room_for(fleet, task.cargo)
    return "there is no money for a GU, and it has none" if is_round and has_nothing else None


def unload(context: WeekContext, fleet: Fleet, task: Unload) -> None:
    """With no count it unloads what there is, which may be nothing."""
    world = context.world
    at_star = fleet.at in world.galaxy.numbers
    kinds = [task.cargo] if task.cargo else list(Cargo)
    amounts = {cargo: count for cargo in kinds if (count := task.count or aboard(fleet, cargo))}
    if amounts and world.owner(fleet.at) not in (None, fleet.side):
        raise Skipped("5.2", "the enemy holds this star")
    for cargo, count in amounts.items():
        if not 0 < count <= aboard(fleet, cargo):
            raise Skipped("4.2", f"it has {aboard(fleet, cargo)} {cargo} aboard")
    if Cargo.DOCK in amounts and not at_star:
        raise Skipped("6.5", "a Repair Dock would be lost away from a star")
    for cargo, count in amounts.items():
        break_out(fleet, cargo, count)
        add_to_pile(world.waiting if at_star else world.drifting, fleet.at, cargo, count)
        text = f"unloads {count} {cargo} at {context.where(fleet.side, fleet.at)}."
        context.report(fleet, EventKind.CARGO, "5.2", text)


def give(context: WeekContext, fleet: Fleet, task: Give, other: Fleet) -> None:
    if other.at != fleet.at:
        raise Skipped("5.2", f"{other.name} is not in its square")
    if context.in_battle(other):
        raise Skipped("5.2", f"{other.name} is in battle")
    if task.count > aboard(fleet, task.cargo):
        raise Skipped("4.2", f"it has {aboard(fleet, task.cargo)} {task.cargo} aboard")
    if task.count > room_for(other, task.cargo):
        raise Skipped("4.2", f"{other.name} has room for {room_for(other, task.cargo)} {task.cargo}")
    break_out(fleet, task.cargo, task.count)
    stow(other, task.cargo, task.count)
    context.report(fleet, EventKind.CARGO, "5.2", f"gives {task.count} {task.cargo} to {other.name}.")


def _to_be_had(context: WeekContext, fleet: Fleet, cargo: Cargo) -> int:
    """What lies there, and what the side can afford to buy, up to the fleet's room."""
    world, price = context.world, context.world.house.price(cargo.printed_name)
    affordable = money_at(world, fleet.side, fleet.at) // price if price else room_for(fleet, cargo)
    return _lying(context, fleet, cargo) + (affordable if is_own_yard(world, fleet.side, fleet.at) else 0)


def _buy_and_pick_up(context: WeekContext, fleet: Fleet, cargo: Cargo, count: int, line: int | None) -> int:
    world = context.world
    if is_own_yard(world, fleet.side, fleet.at):
        elsewhere = _lying(context, fleet, cargo) - count_in(world.waiting.get(fleet.at), cargo)
        top_up(context, context.power(fleet), fleet.at, cargo, count - elsewhere, line)
    return _pick_up(context, fleet, cargo, count)


def _pick_up_supers(context: WeekContext, fleet: Fleet) -> int:
    return _pick_up(context, fleet, Cargo.SGU, room_for(fleet, Cargo.SGU))


def _lying(context: WeekContext, fleet: Fleet, cargo: Cargo) -> int:
    world = context.world
    count = count_in(world.drifting.get(fleet.at), cargo)
    if world.owner(fleet.at) in (None, fleet.side):
        count += count_in(world.waiting.get(fleet.at), cargo)
        count += world.holding(fleet.at).docks if cargo is Cargo.DOCK else 0
    return count


def _pick_up(context: WeekContext, fleet: Fleet, cargo: Cargo, wanted: int) -> int:
    """Takes what drifts first, then what waits, and a landed dock last."""
    world = context.world
    taken = left = min(wanted, _lying(context, fleet, cargo))
    for piles in (world.drifting, world.waiting):
        share = min(left, count_in(piles.get(fleet.at), cargo))
        add_to_pile(piles, fleet.at, cargo, -share)
        left -= share
    if left:
        world.holdings[fleet.at].docks -= left
    if taken:
        stow(fleet, cargo, taken)
        text = f"loads {taken} {cargo} at {context.where(fleet.side, fleet.at)}."
        context.report(fleet, EventKind.CARGO, "5.2", text)
    return taken
