"""A fleet that has run from a guard keeps clear of wherever its domain may lie (rules 2.5, 8.3)."""

from collections.abc import Iterator

from msgspec import structs

from workbench.campaign.knowledge import is_identified, known_place
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders import limits
from workbench.orders.areas import Between
from workbench.orders.tasks import GoTo, ListTask
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, square_text
from workbench.space.zones import ZoneKind

_SHAPES = {Side.PIRATE: [(20, 10), (10, 20)], Side.BUCCANEER: [(20, 10), (10, 20)], Side.ANDROID: [(30, 20)]}
"""The most that each domain can measure."""


def keep_clear_of_guard(context: WeekContext, fleet: Fleet, fled_from: Square) -> None:
    """It gets out by the way it came in, gives up the places that may lie in the domain, and steers round."""
    world, power = context.world, context.power(fleet)
    found, seen = power.zones_found.get(ZoneKind.DOMAIN, {}), power.sightings.get(fled_from)
    if not (fleet.side in PLAYERS and fled_from in found and seen and seen.side in GROUPS):
        return
    outside, inside = (fleet.way_in or (None, fled_from)) if fleet.at in found else (fleet.at, fled_from)
    if fleet.tasks:
        of_group = (star for star in world.galaxy.stars if star.group is seen.side)
        stars = [star.at for star in of_group if is_identified(world, fleet.side, star)]
        areas = _possible_domains(seen.side, [fled_from, inside, *stars], outside) if outside else []
        goals = [at for at in _goals(fleet) if any(area.holds(at) for area in areas)]
        goals = [at for at in goals if not is_own_yard(world, fleet.side, at)]
        fleet.barred = (*sorted({*stars, *goals} - {*fleet.barred, fleet.at}), *fleet.barred)
        for area in areas:
            _avoid(context, fleet, area)
    if outside and outside != fleet.at and outside not in fleet.barred:
        way_out = GoTo(known_place(world, fleet.side, outside))
        if fleet.tasks[:1] != [way_out]:
            fleet.tasks.insert(0, way_out)
            text = f"makes for {way_out.place.label}, to leave the domain where it came in."
            context.report(fleet, EventKind.MEETING, "8.3", text)


def _avoid(context: WeekContext, fleet: Fleet, area: Between) -> None:
    avoided = context.power(fleet).standing(fleet).avoid
    if area not in avoided and len(avoided) < limits.AREAS:
        fleet.standing = structs.replace(fleet.standing, avoid=(*fleet.standing.avoid, area))
        corners = f"{square_text(area.low)} to {square_text(area.high)}"
        text = f'will avoid {corners}, where that guard may be. "avoid nothing" lifts that.'
        context.report(fleet, EventKind.MEETING, "8.3", text)


def _goals(fleet: Fleet) -> Iterator[Square]:
    for task in (*fleet.tasks, *fleet.programme):
        if isinstance(task, GoTo):
            yield from (place.at for place in (*task.via, task.place))
        elif isinstance(task, ListTask):
            yield from (place.at for place in task.stops)


def _possible_domains(group: Side, inside: list[Square], outside: Square) -> list[Between]:
    """All that a domain with these squares could cover, beyond one that is outside it.

    Where that one lies off a corner, the domain may be beyond either its column or its row.
    """
    least = [min(square[axis] for square in inside) for axis in (0, 1)]
    most = [max(square[axis] for square in inside) for axis in (0, 1)]
    shapes = [shape for shape in _SHAPES[group] if all(most[a] - least[a] < shape[a] for a in (0, 1))]
    areas = []
    for axis in (a for a in (0, 1) if shapes and not least[a] <= outside[a] <= most[a]):
        low = [most[a] + 1 - max(shape[a] for shape in shapes) for a in (0, 1)]
        high = [least[a] - 1 + max(shape[a] for shape in shapes) for a in (0, 1)]
        if outside[axis] < least[axis]:
            low[axis] = max(low[axis], outside[axis] + 1)
        else:
            high[axis] = min(high[axis], outside[axis] - 1)
        corner = min(high[0], CHART_WIDTH), min(high[1], CHART_HEIGHT)
        areas.append(Between((max(low[0], 1), max(low[1], 1)), corner))
    return areas
