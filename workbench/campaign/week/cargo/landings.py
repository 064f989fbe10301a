"""Putting GU and docks down on a star (rules 5.2, 6.1, 11)."""

from msgspec import structs

from workbench.campaign.knowledge import known_star
from workbench.campaign.power import Power
from workbench.campaign.week.cargo.holds import aboard, add_to_pile, break_out, goodies_in
from workbench.campaign.week.contact.blockades import has_lapsed_here, landing_bar
from workbench.campaign.week.contact.boards import squares_of
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.yards import own_yard, top_up
from workbench.campaign.week.takeovers import enough_to_take
from workbench.campaign.world import Status
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.takeovers import defending_gu
from workbench.intel.view import KnownStar
from workbench.orders.sheet import LandAtYard
from workbench.orders.tasks import Colonise, Garrison, Land, Take
from workbench.rules.ships import Cargo, fewest_covering
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square

Consignment = dict[Cargo, int]
StarTask = Colonise | Take | Garrison
"""The tasks that call at a list of stars to land GU."""


def consignment(context: WeekContext, fleet: Fleet, task: Land | StarTask) -> Consignment:
    """What the task would put down here."""
    if fleet.at not in context.world.galaxy.numbers:
        raise Skipped("6.1", f"there is no star at {context.where(fleet.side, fleet.at)}")
    if fleet.side not in PLAYERS:
        raise Skipped("8.5", "independents hold no stars")
    if isinstance(task, Garrison):
        return _covering(
            fleet, min(fleet.goodies, shortfall(_star_here(context, fleet), fleet.side, task.gu))
        )
    if not isinstance(task, Land):
        return _enough(context, fleet)
    if task.cargo is Cargo.DOCK and context.world.owner(fleet.at) not in (None, fleet.side):
        raise Skipped("11", "the enemy holds this star")
    if task.all_aboard:
        if not fleet.goodies:
            raise Skipped("6.1", "it has no GU aboard")
        return _covering(fleet, fleet.goodies)
    if task.count is None and task.cargo is not Cargo.DOCK:
        return _enough(context, fleet)
    count = task.count or 1
    if task.cargo is Cargo.GU and count > aboard(fleet, Cargo.GU):
        mixed = fewest_covering(count, aboard(fleet, Cargo.GU), aboard(fleet, Cargo.SGU))
        if mixed and mixed[0] + 4 * mixed[1] == count:
            return {Cargo.GU: mixed[0], Cargo.SGU: mixed[1]}
        if mixed:
            raise Skipped("4.2", "an SGU cannot be split")
    if count > aboard(fleet, task.cargo):
        raise Skipped("6.1", f"it has {aboard(fleet, task.cargo)} {task.cargo} aboard")
    return {task.cargo: count}


def needless(star: KnownStar, side: Side, task: StarTask) -> str | None:
    """Why the task would land nothing at a star that is as the side knows it, if so."""
    is_enemys = star.owner not in (None, side)
    if isinstance(task, Garrison):
        if is_enemys and not (star.landing and star.landing >= defending_gu(star.kind, star)):
            return "the enemy holds it"
        return None if shortfall(star, side, task.gu) else f"it has {task.gu} GU already"
    if star.owner is side:
        return "it is yours already"
    if isinstance(task, Take) and star.home_of:
        return "a major home cannot be taken"
    if isinstance(task, Colonise) and is_enemys:
        return "the enemy has colonised it"
    return "your GU have landed there already" if star.landing and not is_enemys else None


def needs_none(context: WeekContext, fleet: Fleet, task: StarTask) -> str | None:
    """The same, of the star where the fleet is."""
    return needless(_star_here(context, fleet), fleet.side, task)


def shortfall(star: KnownStar, side: Side, garrison: int) -> int:
    """New GU cancel the enemy's, at a star just taken or besieged, before they add to the garrison."""
    if star.owner not in (None, side):
        return max(0, garrison + defending_gu(star.kind, star) - star.landing)
    return max(0, garrison + star.besiegers - (star.gu or 0) - star.landing)


def goodies_to_land(context: WeekContext, fleet: Fleet) -> int:
    """The GU that its present task would land on the star where it is."""
    task = fleet.tasks[0] if fleet.tasks else None
    if not isinstance(task, Land | StarTask):
        return 0
    if not isinstance(task, Land) and (task.stars[0].at != fleet.at or needs_none(context, fleet, task)):
        return 0
    try:
        goods = consignment(context, fleet, task)
    except Skipped:
        return 0
    return sum(goodies_in(cargo, count) for cargo, count in goods.items())


def land(context: WeekContext, fleet: Fleet, goods: Consignment) -> bool:
    """Lands the goods unless an enemy bars it, and says whether they are down."""
    if bar := landing_bar(context, fleet):
        if has_lapsed_here(context.world, context.encounter_of(fleet), fleet):
            raise Skipped("6.1", "the battle is over, and the enemy still bars the landing")
        text = f"cannot land at {context.where(fleet.side, fleet.at)}: {bar}."
        context.report(fleet, EventKind.LANDING, "6.1", text)
        return False
    for cargo, count in goods.items():
        if count:
            break_out(fleet, cargo, count)
            put_down(context, fleet.side, fleet.at, cargo, count, fleet.name)
    return True


def land_at_yard(context: WeekContext, power: Power, order: LandAtYard, line: int | None) -> None:
    """It needs no ship, so no enemy ship bars it, but a battle does."""
    yard = own_yard(context, power.side, order.yard)
    if any(e.status is Status.FIGHTING and yard in squares_of(e.battle) for e in context.world.encounters):
        raise Skipped("6.1", "there is a battle there")
    top_up(context, power, yard, order.cargo, order.count, line)
    add_to_pile(context.world.waiting, yard, order.cargo, -order.count)
    put_down(context, power.side, yard, order.cargo, order.count, None)


def put_down(
    context: WeekContext, side: Side, square: Square, cargo: Cargo, count: int, fleet: str | None
) -> None:
    gu = goodies_in(cargo, count)
    if gu:
        landed = context.world.landed.setdefault(square, {})
        landed[side] = landed.get(side, 0) + gu
    else:
        context.world.claim(square).docks += count
        context.new_docks[square] += count
    text = f"{fleet or 'The yard'} lands {count} {cargo} at {context.where(side, square)}."
    context.tell(
        side, EventKind.LANDING, "6.1" if gu else "11", text, at=square, fleet=fleet, gu=-gu, landed=gu
    )


def _enough(context: WeekContext, fleet: Fleet) -> Consignment:
    needed = enough_to_take(context.world, fleet.side, fleet.at)
    name = context.where(fleet.side, fleet.at)
    if needed is None:
        raise Skipped("6.3", f"{name} cannot be taken; land a number of GU to raid it")
    if needed == 0:
        raise Skipped("6.2", f"{name} needs no more GU to be yours")
    if needed > fleet.goodies:
        raise Skipped("6.2", f"{name} needs {needed} GU, and it has {fleet.goodies}")
    return _covering(fleet, needed)


def _covering(fleet: Fleet, needed: int) -> Consignment:
    mixed = fewest_covering(needed, aboard(fleet, Cargo.GU), aboard(fleet, Cargo.SGU))
    if not needed or mixed is None:
        raise Skipped("6.2", "it has no GU aboard")
    return {Cargo.GU: mixed[0], Cargo.SGU: mixed[1]}


def _star_here(context: WeekContext, fleet: Fleet) -> KnownStar:
    """A ship sees the owner and GU of the star where it is (rule 13)."""
    world, holding = context.world, context.world.holding(fleet.at)
    known = known_star(world, fleet.side, world.star(fleet.at))
    landing = world.landed.get(fleet.at, {}).get(fleet.side, 0)
    return structs.replace(
        known, owner=holding.owner, gu=holding.gu, besiegers=holding.besiegers, landing=landing
    )
