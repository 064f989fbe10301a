"""The tasks that move cargo without landing it (rules 5.2, 6.5, 11)."""

from workbench.campaign.week.cargo.holds import aboard, add_to_pile, break_out, count_in, room_for, stow
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.yards import is_own_yard, top_up
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import Give, Load, Unload
from workbench.rules.ships import Cargo


def load(context: WeekContext, fleet: Fleet, task: Load, line: int | None) -> None:
    """At an own yard it buys what is not lying there; elsewhere it takes what there is."""
    world, cargo = context.world, task.cargo
    room = room_for(fleet, cargo)
    wanted = room if task.count is None else task.count
    if task.count is None and not room and aboard(fleet, cargo):
        return
    if not 0 < wanted <= room:
        raise Skipped("4.2", f"it has room for {room} {cargo}")
    if is_own_yard(world, fleet.side, fleet.at):
        elsewhere = _lying(context, fleet, cargo) - count_in(world.waiting.get(fleet.at), cargo)
        top_up(context, context.power(fleet), fleet.at, cargo, wanted - elsewhere, line)
    supers = 0
    if task.count is None and cargo is Cargo.GU and _lying(context, fleet, cargo) < wanted:
        supers = _pick_up(context, fleet, Cargo.SGU, room_for(fleet, Cargo.SGU))
    taken = _pick_up(context, fleet, cargo, min(wanted, room_for(fleet, cargo)))
    if not taken and not supers:
        raise Skipped("5.2", f"there is no {cargo} to load at {context.where(fleet.side, fleet.at)}")


def unload(context: WeekContext, fleet: Fleet, task: Unload) -> None:
    world = context.world
    at_star = fleet.at in world.galaxy.numbers
    if world.owner(fleet.at) not in (None, fleet.side):
        raise Skipped("5.2", "the enemy holds this star")
    kinds = [task.cargo] if task.cargo else [cargo for cargo in Cargo if aboard(fleet, cargo)]
    amounts = {cargo: task.count or aboard(fleet, cargo) for cargo in kinds}
    for cargo, count in amounts.items():
        if not 0 < count <= aboard(fleet, cargo):
            raise Skipped("4.2", f"it has {aboard(fleet, cargo)} {cargo} aboard")
    if not amounts:
        raise Skipped("4.2", "it has no cargo")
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
