"""Phase 2: conditions, read from what the side knows now."""

from collections.abc import Iterator
from typing import assert_never

from workbench.battle.sight import view
from workbench.campaign.knowledge import known_star
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.yards import money_at
from workbench.intel.battles import Counter
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar
from workbench.orders import conditions as c
from workbench.rules.sides import Side
from workbench.space.squares import Square, distance


def holds(context: WeekContext, side: Side, condition: c.Condition, fleet: Fleet | None = None) -> bool:
    """`fleet` is the one whose `on meeting` is being read: only its own meeting counts."""
    power = context.world.powers[side]
    match condition:
        case c.Not():
            return not holds(context, side, condition.condition, fleet)
        case c.AllOf():
            return all(holds(context, side, part, fleet) for part in condition.conditions)
        case c.AnyOf():
            return any(holds(context, side, part, fleet) for part in condition.conditions)
        case c.StarIs():
            return _allegiance(_star(context, side, condition.star.at), side) is condition.allegiance
        case c.StarHasMore():
            star = _star(context, side, condition.star.at)
            return star is not None and (star.gu or 0) > condition.gu
        case c.FleetAt():
            return any(part.at == condition.place.at for part in power.family(condition.fleet))
        case c.FleetIs():
            return _in_plight(context, side, condition)
        case c.MoneyAt():
            return money_at(context.world, side, condition.yard.at) >= condition.amount
        case c.EnemySeen():
            near, within = condition.place, condition.within or 0
            squares = (at for at, counter in _in_sight(context, side, None) if not counter.ship)
            return any(near is None or distance(at, near.at) <= within for at in squares)
        case c.Outnumbered():
            return sum(-1 if counter.ship else 1 for _, counter in _in_sight(context, side, fleet)) > 0
        case c.EnemyHas():
            enemies = (counter for _, counter in _in_sight(context, side, fleet) if not counter.ship)
            return any(enemy.size.rank >= condition.size.rank for enemy in enemies)
        case _:
            assert_never(condition)


def _star(context: WeekContext, side: Side, square: Square) -> KnownStar | None:
    star = context.world.galaxy.star_at(square)
    return known_star(context.world, side, star) if star else None


def _allegiance(star: KnownStar | None, side: Side) -> c.Allegiance | None:
    """A star never seen is none of the three."""
    if star is None or star.seen is None:
        return None
    if star.owner is None:
        return c.Allegiance.UNOWNED
    return c.Allegiance.OURS if star.owner is side else c.Allegiance.ENEMY


def _in_plight(context: WeekContext, side: Side, condition: c.FleetIs) -> bool:
    power = context.world.powers[side]
    fleets = power.family(condition.fleet)
    if condition.plight is c.Plight.LOST:
        return power.has_lost(condition.fleet)
    if condition.plight is c.Plight.IN_BATTLE:
        return any(context.in_battle(fleet) for fleet in fleets)
    return any(ship.is_damaged for fleet in fleets for ship in fleet.ships)


def _in_sight(context: WeekContext, side: Side, fleet: Fleet | None) -> Iterator[tuple[Square, Counter]]:
    own = context.encounter_of(fleet) if fleet else None
    for encounter in [own] if own else context.world.encounters:
        if side in encounter.sides:
            for counter in view(encounter.battle, side).counters:
                yield chart_square(encounter.battle, counter.at), counter
