"""What `nearest` chooses, from what the side knows: stars for a trip, or a yard or dock (rule 7.2)."""

from itertools import product

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from workbench.campaign.knowledge import known_place, known_star
from workbench.campaign.week.cargo.landings import needless
from workbench.campaign.week.context import Skipped, StarSearch, WeekContext
from workbench.campaign.week.movement.skips import line_of
from workbench.intel.domains import guards_at_large, still_guarded
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.takeovers import gu_to_take
from workbench.intel.view import KnownStar
from workbench.orders import tasks as t
from workbench.orders.places import Place
from workbench.orders.tasks.travel import Facility
from workbench.rules.sides import Side
from workbench.space.routes import UNREACHABLE, route_cost
from workbench.space.squares import Square, distance
from workbench.space.trips import CLOSED, Costs, Traveller, plan_trips

Choice = t.ExploreNearest | t.ColoniseNearest | t.TakeNearest | t.GarrisonNearest
ENEMY_COUNTRY = 25
"""The farthest from a star of the enemy's that an unseen one is likely to be his too."""
_BY_A_DOMAIN = list(product(range(-5, 6), repeat=2))
LONG_VOYAGE = 12
"""In weeks. A player is told when `nearest` sends a fleet so far for its first star."""


def facility(context: WeekContext, fleet: Fleet, kind: Facility, *, leaving: bool = False) -> Place:
    """The side's own yard or landed dock to which the fleet's route is shortest.

    An unarmed fleet chooses last one at which the enemy was seen last week. One that is `leaving` its
    square does not choose that.
    """
    world, navigator = context.world, context.navigator(fleet.side)
    own = [
        at
        for at, holding in world.holdings.items()
        if holding.owner is fleet.side
        and (holding.docks if kind is Facility.DOCK else world.star(at).kind.is_yard)
    ]
    closest = min(own, key=lambda at: (distance(fleet.at, at), at), default=fleet.at)
    if not fleet.guns:
        sightings = context.power(fleet).sightings
        own = [at for at in own if at not in sightings or sightings[at].week < context.week - 1] or own
    best: tuple[int, Square] | None = None
    for at in sorted(own, key=lambda at: (distance(fleet.at, at), at)):
        if at in fleet.barred or (leaving and at == fleet.at) or (best and distance(fleet.at, at) >= best[0]):
            continue
        if (route := navigator.route(fleet, at)) is not None:
            found = route_cost(fleet.at, route), at
            best = min(best or found, found)
    if best is None:
        raise Skipped("7.2", f"you have no {kind} that it can get to")
    place = known_place(world, fleet.side, best[1])
    if closest not in own and not leaving:
        shunned = context.where(fleet.side, closest)
        text = f"makes for {place.label}, since the enemy was just seen at {shunned}."
        context.report(fleet, EventKind.CAUTION, "7.2", text, line=line_of(fleet))
    return place


def choose_stars(context: WeekContext, fleet: Fleet, task: Choice) -> None:
    """Turns the task into a list of stars, for this fleet and for all that are about to begin the same."""
    if not _is_equipped(fleet, task):
        raise Skipped("6.2", "it has no GU aboard")
    claimed = _claimed(context, fleet, task)
    search = _search(context, fleet, task)
    wanted = _wanted(context, fleet, task, context.moves.stars_left.get(search))
    stars = context.moves.stars_left[search] = [star for star in wanted if star.at not in claimed]
    fleets = [fleet, *_others(context, fleet, task)][: len(stars)]
    trips = _plan(context, fleets, task, stars) if stars else [[]]
    for member, trip in zip(fleets, trips, strict=False):
        if trip:
            member.tasks[0] = task.listing(tuple(star.place for star in trip))
            member.chosen = tuple(star.at for star in trip)
            _mind_the_distance(context, member, trip[0])
            claimed.update(star.at for star in trip)
            context.moves.claims.get((fleet.side, t.ListTask), set()).update(star.at for star in trip)
    if not trips[0]:
        enough = ", and that its GU can take" if isinstance(task, t.TakeNearest) and stars else ""
        raise Skipped("7.2", f"no such star is left that is not on another fleet's list{enough}")


def _mind_the_distance(context: WeekContext, fleet: Fleet, first: KnownStar) -> None:
    if (weeks := distance(fleet.at, first.at) // max(fleet.speed, 1)) >= LONG_VOYAGE:
        text = f'has chosen {first.place.label}, some {weeks} weeks off. An area would limit "nearest".'
        context.report(fleet, EventKind.CAUTION, "7.2", text, line=line_of(fleet))


def chosen_by(fleet: Fleet, task: t.ListTask) -> Choice | None:
    """The `nearest` task from which this list came, unless the player named its first star himself."""
    if task.stops[0].at not in fleet.chosen:
        return None
    choices = (given for given in fleet.programme if isinstance(given, Choice))
    return next((choice for choice in choices if isinstance(choice.listing(()), type(task))), None)


def choose_afresh(context: WeekContext, fleet: Fleet, task: t.ListTask) -> bool:
    """A colonist that has found the enemy at a star of its own choosing picks the rest of its stars again."""
    choice = chosen_by(fleet, task)
    if not isinstance(choice, t.ColoniseNearest) or not task.stops[1:]:
        return False
    _claimed(context, fleet, choice).difference_update(place.at for place in task.stops)
    fleet.tasks[0] = structs.replace(choice, count=len(task.stops) - 1)
    text = f"has found the enemy at {task.stops[0].label}, so it chooses the rest of its stars again."
    context.report(fleet, EventKind.ORDER, "7.2", text)
    return True


def _search(context: WeekContext, fleet: Fleet, task: Choice) -> StarSearch:
    return fleet.side, task, context.navigator(fleet.side).avoided(fleet)


def _is_equipped(fleet: Fleet, task: Choice) -> bool:
    return isinstance(task, t.ExploreNearest) or fleet.goodies > 0


def _others(context: WeekContext, fleet: Fleet, task: Choice) -> list[Fleet]:
    """Those whose first task is the same, and that avoid the same areas. They are handed out once."""
    choosing = context.moves.choosing
    if fleet.side not in choosing:
        choosing[fleet.side] = {}
        for other in context.power(fleet).in_order():
            if other.tasks and isinstance(other.tasks[0], Choice):
                choosing[fleet.side].setdefault(_search(context, other, other.tasks[0]), []).append(other)
    return [
        other
        for other in choosing[fleet.side].pop(_search(context, fleet, task), [])
        if other is not fleet
        and other.tasks[:1] == [task]
        and _is_equipped(other, task)
        and not (context.passage(other).begun or context.encounter_of(other))
    ]


def _wanted(
    context: WeekContext, fleet: Fleet, task: Choice, left: list[KnownStar] | None
) -> list[KnownStar]:
    """The stars that the task is for. Nothing is landed or changes hands while fleets move."""
    known, side = context.moves.known_stars, fleet.side
    if side not in known:
        known[side] = [known_star(context.world, side, star) for star in context.world.galaxy.stars]
    if left is None:
        avoided = context.navigator(side).avoided(fleet)
        admitted = (star for star in known[side] if task.admits(star.at, star.name is not None))
        left = [star for star in admitted if not any(area.holds(star.at) for area in avoided)]
    seen = context.power(fleet).stars_seen
    if isinstance(task, t.ExploreNearest):
        stars = [star for star in left if star.at not in seen and star.owner is not side]
    elif isinstance(task, t.ColoniseNearest):
        stars = [s for s in left if not (s.owner or s.landing or (s.at in seen and seen[s.at].owner))]
    else:
        is_ours, listing = isinstance(task, t.GarrisonNearest), task.listing(())
        held = (star for star in left if star.owner and (star.owner is side) == is_ours)
        stars = [star for star in held if not needless(star, side, listing) and (is_ours or not star.landing)]
    return stars


def _claimed(context: WeekContext, fleet: Fleet, task: Choice) -> set[Square]:
    """The stars on the side's lists to the same end. An explorer leaves those on any list."""
    kind = t.ListTask if isinstance(task, t.ExploreNearest) else type(task.listing(()))
    kind = t.Take if kind is t.Colonise else kind
    if (fleet.side, kind) not in context.moves.claims:
        tasks = (listed for other in context.power(fleet).fleets.values() for listed in other.tasks)
        kinds = (t.Take, t.Colonise) if kind is t.Take else kind
        lists = (listed for listed in tasks if isinstance(listed, kinds))
        context.moves.claims[fleet.side, kind] = {place.at for listed in lists for place in listed.stops}
    return context.moves.claims[fleet.side, kind]


def _plan(
    context: WeekContext, fleets: list[Fleet], task: Choice, stars: list[KnownStar]
) -> list[list[KnownStar]]:
    """Too few stars are shared evenly. The choice is among about three times as many as are wanted."""
    chart = context.navigator(fleets[0].side).open
    xs, ys = np.array([star.at for star in stars]).T
    total, unsafe = min(len(stars), task.count * len(fleets)), _unsafe(context, fleets[0].side, stars)
    if isinstance(task, t.ColoniseNearest):
        unsafe = list(np.logical_or(unsafe, _likely_the_enemys(context, fleets[0].side, stars)))
    outward = [
        _outward(context, fleet, task, stars, chart.distances(fleet.at)[xs, ys], unsafe) for fleet in fleets
    ]
    shares = [-((n - total) // len(fleets)) for n in range(len(fleets))]
    if len(fleets) > 1 and not isinstance(task, t.ExploreNearest):
        # No fleet keeps from the others more stars than it has GU and SGU to land on.
        landings = (sum(ship.gu + ship.sgu for ship in fleet.ships) for fleet in fleets)
        shares = list(map(min, shares, landings))
    near = np.unique(
        [np.argsort(costs, kind="stable")[: 3 * total + 8 if total > 1 else 1] for costs in outward]
    )
    xs, ys = xs[near], ys[near]

    def costs_from(square: Square | None) -> Costs:
        return chart.distances(square)[xs, ys].astype(np.int64) if square else np.zeros(len(near), np.int64)

    travellers = [
        Traveller(share, costs[near], costs_from(_next_place(context, fleet)))
        for fleet, share, costs in zip(fleets, shares, outward, strict=True)
    ]
    trips = plan_trips(np.array([costs_from(stars[n].at) for n in near]), travellers)
    return [[stars[near[stop]] for stop in trip] for trip in trips]


def _outward(
    context: WeekContext,
    fleet: Fleet,
    task: Choice,
    stars: list[KnownStar],
    costs: NDArray[np.uint16],
    unsafe: list[bool],
) -> Costs:
    """An unsafe star is chosen only if no other is left."""
    closed = costs == UNREACHABLE
    if fleet.barred:
        closed |= [star.at in fleet.barred for star in stars]
    if isinstance(task, t.TakeNearest):
        closed |= [gu_to_take(star.kind, star, context.world.house) > fleet.goodies for star in stars]
    if not (closed | unsafe).all():
        closed |= unsafe
    return np.where(closed, CLOSED, costs.astype(np.int64))


def _unsafe(context: WeekContext, side: Side, stars: list[KnownStar]) -> list[bool]:
    """Whether each is unowned, and is in a known hazard, is a guarded group's, or is by its domain."""
    navigator, known = context.navigator(side), context.moves.known_stars[side]
    at_large = guards_at_large(context.world.powers[side].sightings.values(), context.week)
    squares = navigator.domains.union(star.at for star in stars if star.group)
    guarded = still_guarded(squares, known, side, at_large)
    near = {(x + dx, y + dy) for x, y in guarded & navigator.domains for dx, dy in _BY_A_DOMAIN}
    dangerous = navigator.hazards | guarded | near
    return [star.at in dangerous and not star.owner for star in stars]


def _likely_the_enemys(context: WeekContext, side: Side, stars: list[KnownStar]) -> list[bool]:
    """Whether each has never been seen, and of the stars that have, the nearest is close and the enemy's."""
    seen = context.world.powers[side].stars_seen
    his = [at for at, glimpse in seen.items() if glimpse.owner not in (None, side)]
    if not his:
        return [False] * len(stars)
    ours = (star.at for star in context.moves.known_stars[side] if star.owner is side)
    squares = np.array([star.at for star in stars])
    to_his, to_others = (
        np.abs(squares[:, None] - np.array(marks).reshape(-1, 2)).sum(axis=2).min(axis=1, initial=CLOSED)
        for marks in (his, sorted({*seen, *ours}.difference(his)))
    )
    return list((to_his < to_others) & (to_his <= ENEMY_COUNTRY))


def _next_place(context: WeekContext, fleet: Fleet) -> Square | None:
    """Where it goes after the trip, if its tasks say."""
    match fleet.tasks[1:2]:
        case [t.GoTo() as go]:
            return (*go.via, go.place)[0].at
        case [t.GoHome()] if home := context.world.galaxy.home(fleet.side):
            return home.at
    return None
