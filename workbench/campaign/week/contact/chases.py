"""Moves made after the enemy's: following, intercepting and guarding a domain (rules 8.3, 8.5)."""

from contextlib import suppress
from functools import lru_cache
from itertools import takewhile

from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.contact.division import return_to_post
from workbench.campaign.week.contact.lapses import is_bound
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.navigation import Navigator
from workbench.campaign.week.movement.sailing import enter, retraces, sail_along, sail_to
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.rules.sides import GROUPS, Side
from workbench.space.routes import route_cost
from workbench.space.squares import Direction, Square, distance, on_chart, step
from workbench.space.zones import Zone


def is_on_guard(fleet: Fleet) -> bool:
    """An independent fleet that has no tasks from the referee."""
    return fleet.side in GROUPS and not fleet.tasks


def follow(context: WeekContext, passage: Passage, quarry: Passage) -> None:
    """A follower takes the very steps of its quarry, and goes no further."""
    fleet, trail = passage.fleet, quarry.squares[1:]
    is_slower = passage.speed <= quarry.fleet.speed
    if is_on_guard(fleet):
        domain = _domain(_zones(context, fleet.side))[0]
        trail = list(takewhile(domain.__contains__, trail))
    if trail and passage.points and fleet.at != quarry.squares[0]:
        # He left a battle from the next board, and crossing a board's edge costs no chart points (rule 9.3).
        enter(context, passage, quarry.squares[0], 0)
    if not retraces(context, passage):
        sail_along(context, passage, trail)
    passage.points = 0
    if passage.moved and passage.pursuing:
        return_to_post(context, fleet, passage.squares[0])
    if passage.moved and fleet.at == quarry.fleet.at:
        _tell_quarry(context, quarry.fleet)
    if passage.moved:
        deed = "pursues the enemy to" if passage.pursuing else "shadows the enemy to"
    else:
        deed = "is not faster than the enemy, so it stands at" if trail and is_slower else "stands at"
    text = f"{deed} {context.where(fleet.side, fleet.at)}."
    context.report(fleet, EventKind.MEETING, "8.3", text + ("" if quarry.moved else tasks_wait(fleet)))


def tasks_wait(fleet: Fleet) -> str:
    """For a fleet that its option keeps from a journey."""
    if not fleet.tasks or fleet.tasks[0].in_place or fleet.tasks[0].may_lie_still:
        return ""
    return ' It sails on when the enemy has gone, or under "on meeting retreat".'


def _tell_quarry(context: WeekContext, fleet: Fleet) -> None:
    """Once, however many follow it and for however long."""
    members = (member for encounter in context.world.encounters for member in encounter.members_of(fleet))
    if any(member.followed for member in members):
        return
    text = f"is followed by the enemy to {context.where(fleet.side, fleet.at)}."
    if not any(e.side is fleet.side and e.text == f"{fleet.name} {text}" for e in context.journal.events):
        context.report(fleet, EventKind.MEETING, "8.3", text)


def intercept(context: WeekContext, passage: Passage, contact: int | None) -> Fleet | bool:
    """Whether it has reached the enemy; or the enemy's fleet, if that has yet to move.

    It makes for where he now is only if it can get there or a friend is with him. Else its course would tell
    its side where he went, so it makes for where he was last seen.
    """
    fleet = passage.fleet
    sighted = enemies_in_sight(context, fleet.side, contact)
    if not sighted and context.world.imagined:
        return False
    if not sighted:
        raise Skipped("8.3", f"{f'contact {contact}' if contact else 'the enemy'} is not in sight")
    last_seen, enemy = min(sighted, key=lambda seen: (distance(fleet.at, seen[0]), seen[0], seen[1].speed))
    if not context.passage(enemy).begun:
        return enemy
    goal = enemy.at if context.passage(enemy).moved else last_seen
    if not retraces(context, passage):
        route = context.navigator(fleet.side).route(fleet, goal)
        in_reach = route is not None and route_cost(fleet.at, route) <= passage.points
        watched = any(friend.at == goal for friend in context.power(fleet).fleets.values())
        sail_to(context, passage, goal if in_reach or watched else last_seen)
    passage.points = 0
    return fleet.at == goal


def enemies_in_sight(
    context: WeekContext, side: Side, contact: int | None = None
) -> list[tuple[Square, Fleet]]:
    return [
        (chart_square(encounter.battle, c.at), context.world.powers[c.ship.side].fleet_of[c.ship.number])
        for encounter in context.world.encounters
        for c in encounter.battle.combatants
        if side in c.contacts and contact in (None, c.contacts[side].number)
    ]


def guard(context: WeekContext, passage: Passage) -> None:
    """It makes for an intruder at a star, else the nearest; with none it goes home.

    With no guns it lies still until they have gone, or it would flee a battle at its home and sail back in.
    For the same reason it stays away from an enemy that has driven it off.
    """
    fleet, home = passage.fleet, context.world.galaxy.home(passage.fleet.side)
    domain, edge = _domain(_zones(context, fleet.side))
    if not passage.points or retraces(context, passage):
        return
    inside = fleet.at in domain
    intruders = _intruders(context, fleet, domain) if inside or not fleet.guns else []
    if intruders and not fleet.guns:
        return
    stars = context.world.galaxy.numbers
    goal = min(
        intruders, key=lambda at: (at not in stars, distance(fleet.at, at), at), default=home and home.at
    )
    if goal and goal != fleet.at and not _has_fled(context, fleet, goal):
        confined = Navigator(context.world.galaxy.impassable | edge) if inside and goal in domain else None
        with suppress(Skipped):
            sail_to(context, passage, goal, confined)


def _intruders(context: WeekContext, fleet: Fleet, domain: frozenset[Square]) -> list[Square]:
    return [
        other.at
        for power in context.powers
        if power.side is not fleet.side
        for other in power.fleets.values()
        if other.at in domain and context.passage(other).begun and not _is_out_of_reach(context, fleet, other)
    ]


def _is_out_of_reach(context: WeekContext, fleet: Fleet, intruder: Fleet) -> bool:
    """It is in a grabber or shadows the guard, or the guard has fled from it or let their battle lapse."""
    passage = context.passage(intruder)
    return (
        context.world.in_grabber(intruder.at)
        or (passage.shadowing and passage.quarry is context.passage(fleet))
        or is_bound(context.world, fleet, (ship.id for ship in intruder.ships))
    )


def _has_fled(context: WeekContext, fleet: Fleet, square: Square) -> bool:
    """Whether an enemy lies there whom it will not fight again."""
    world = context.world
    others = (f for power in context.powers if power.side is not fleet.side for f in power.fleets.values())
    ships = (ship.id for other in others if other.at == square and other.guns for ship in other.ships)
    return bool(world.lapses) and any(is_bound(world, fleet, [ship]) for ship in ships)


def _zones(context: WeekContext, group: Side) -> tuple[Zone, ...]:
    return tuple(zone for zone in context.world.galaxy.zones if zone.group is group)


@lru_cache(maxsize=12)
def _domain(zones: tuple[Zone, ...]) -> tuple[frozenset[Square], frozenset[Square]]:
    """Its squares, and the squares around it, which are a wall to its guard."""
    inside = frozenset(square for zone in zones for square in zone.squares)
    around = (step(square, direction) for square in inside for direction in Direction)
    return inside, frozenset(square for square in around if on_chart(square)) - inside
