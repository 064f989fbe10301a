"""Choosing the stars for `explore nearest` and `colonise nearest`, from what the side knows."""

from workbench.campaign.knowledge import known_place
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.intel.fleets import Fleet
from workbench.orders.places import Place
from workbench.orders.tasks import Colonise, Explore
from workbench.space.routes import UNREACHABLE
from workbench.space.squares import Square, distance


def to_explore(context: WeekContext, fleet: Fleet, count: int) -> Explore:
    world, seen = context.world, context.power(fleet).stars_seen
    unseen = [at for at in world.galaxy.numbers if at not in seen and world.owner(at) is not fleet.side]
    return Explore(_tour(context, fleet, unseen, count, Explore))


def to_colonise(context: WeekContext, fleet: Fleet, count: int) -> Colonise:
    world, seen = context.world, context.power(fleet).stars_seen
    free = [
        at
        for at in world.galaxy.numbers
        if not (at in seen and seen[at].owner)
        and world.owner(at) is not fleet.side
        and fleet.side not in world.landed.get(at, {})
    ]
    return Colonise(_tour(context, fleet, free, count, Colonise))


def _tour(
    context: WeekContext, fleet: Fleet, stars: list[Square], count: int, kind: type
) -> tuple[Place, ...]:
    """The nearest that are on no other fleet's list, each next one the nearest to the last."""
    claimed = _claimed(context, fleet, kind)
    stars = [at for at in stars if at not in claimed and at not in fleet.barred]
    if stars:
        cost = context.navigator(fleet.side).open.distances(fleet.at).item
        stars = sorted((at for at in stars if cost(at) != UNREACHABLE), key=cost)[:count]
    if not stars:
        raise Skipped("7.2", "no such star is left that is not on another fleet's list")
    claimed.update(stars)
    tour = [stars.pop(0)]
    while stars:
        tour.append(min(stars, key=lambda at: distance(tour[-1], at)))
        stars.remove(tour[-1])
    return tuple(known_place(context.world, fleet.side, at) for at in tour)


def _claimed(context: WeekContext, fleet: Fleet, kind: type) -> set[Square]:
    if (fleet.side, kind) not in context.moves.claims:
        context.moves.claims[fleet.side, kind] = {
            place.at
            for other in context.power(fleet).fleets.values()
            for task in other.tasks
            if isinstance(task, Explore | Colonise) and isinstance(task, kind)
            for place in task.stops
        }
    return context.moves.claims[fleet.side, kind]
