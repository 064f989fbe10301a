"""Which option of rule 8.3 a fleet takes, from its orders, its convoy and what its side sees of the enemy."""

from collections.abc import Iterator

from msgspec import structs

from workbench.battle.sight import view
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.week.orders.conditions import holds, would_hold
from workbench.campaign.world import Encounter, Status
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Guidelines
from workbench.orders.standing import OnMeeting, Option
from workbench.orders.tasks import Escort, Intercept
from workbench.rules.ships import Kind
from workbench.rules.sides import PLAYERS
from workbench.space.square_board import FROM_ENEMIES
from workbench.space.squares import Square, distance
from workbench.tactics.chases import SOON_IF_BUSY
from workbench.tactics.estimates import estimate

ATTACKS = (Option.ATTACK, Option.ATTACK_AND_SHADOW, Option.ATTACK_AND_PURSUE, Option.PURSUE)
PURSUITS = (Option.ATTACK_AND_PURSUE, Option.PURSUE)
CHASES = (*PURSUITS, Option.ATTACK_AND_SHADOW, Option.SHADOW)
SAFE_ODDS = 4
"""A convoy with this many times the enemy's factors is in no danger from him."""


def option_of(context: WeekContext, fleet: Fleet) -> Option | None:
    """The option that its standing orders give now, if they give one."""
    order = _chosen(context, fleet)
    return order.option if order else None


def order_in_contact(context: WeekContext, fleet: Fleet) -> OnMeeting:
    """By default a fleet with guns attacks and one without retreats, but escort and ward keep together."""
    order = _chosen(context, fleet)
    if order and order.option is not Option.INTERCEPT:
        return structs.replace(order, refuge=None) if _outweighs_the_enemy(context, fleet, order) else order
    if fleet.guns:
        wards = (ward for ward in wards_of(context, fleet) if ward.at == fleet.at)
        goes_with_it = any(option_of(context, ward) is Option.RETREAT for ward in wards)
        return OnMeeting(Option.RETREAT if goes_with_it else Option.ATTACK)
    options = {order_in_contact(context, escort).option for escort in _escorts(context, fleet)}
    if options.intersection(ATTACKS):
        return OnMeeting(Option.ATTACK)
    return OnMeeting(Option.STAND if Option.STAND in options else Option.RETREAT)


def has_nothing_to_fear(context: WeekContext, fleet: Fleet, order: OnMeeting) -> bool:
    """It would retreat only for want of an order, and no enemy in sight could fire or hold."""
    is_default = option_of(context, fleet) is None and not fleet.guns
    return order.option is Option.RETREAT and is_default and not threat(context, fleet)


def battles_to_shun(context: WeekContext, fleet: Fleet) -> set[Square]:
    """The squares of the battles that its side sees, and that it would only have to flee from."""
    if fleet.side not in PLAYERS:
        return set()
    has_just_left = context.passage(fleet).retreat_to is not None
    seen = (e for e in context.world.encounters if e.status is Status.FIGHTING and fleet.side in e.sides)
    return {
        chart_square(encounter.battle, c.at)
        for encounter in seen
        if not encounter.battle.ended and (has_just_left or would_flee(context, fleet, encounter))
        for c in encounter.battle.combatants
        if c.ship.side is fleet.side or fleet.side in c.contacts
    }


def would_flee(context: WeekContext, fleet: Fleet, encounter: Encounter) -> bool:
    standing = context.power(fleet).standing(fleet)
    if standing.guidelines and standing.guidelines.shuns_battle:
        return True
    order = standing.on_meeting
    if chosen := order and order.chosen(lambda condition: would_hold(context, condition, fleet, encounter)):
        return chosen.option is Option.RETREAT
    return not (fleet.guns or has_free_escort(context, fleet))


def has_escort(context: WeekContext, fleet: Fleet) -> bool:
    friends = context.power(fleet).fleets.values()
    return any(ward is fleet for friend in friends for ward in wards_of(context, friend))


def has_free_escort(context: WeekContext, fleet: Fleet) -> bool:
    friends = (friend for friend in context.power(fleet).fleets.values() if not context.in_battle(friend))
    return any(ward is fleet for friend in friends for ward in wards_of(context, friend))


def wards_of(context: WeekContext, fleet: Fleet) -> list[Fleet]:
    """The fleets that its present task is to escort, with their ships that have yet to leave a battle."""
    task = fleet.tasks[0] if fleet.tasks else None
    if not isinstance(task, Escort):
        return []
    power = context.power(fleet)
    wards = {ward.name: ward for ward in power.family(task.fleet)}
    return list((wards | {f.name: f for f in power.fleets.values() if f.fled_as in wards}).values())


def _chosen(context: WeekContext, fleet: Fleet) -> OnMeeting | None:
    order = fleet.standing.on_meeting or context.power(fleet).defaults.on_meeting
    return order.chosen(lambda condition: holds(context, fleet.side, condition, fleet)) if order else None


def _outweighs_the_enemy(context: WeekContext, fleet: Fleet, order: OnMeeting) -> bool:
    """A convoy this strong retreats as it is told to, but does not throw up its tasks for a refuge."""
    if not order.refuge or order.condition:
        return False
    guns = fleet.guns + sum(escort.guns for escort in _escorts(context, fleet))
    is_convoy = any(ship.design.kind is Kind.MERCHANT for ship in fleet.ships)
    return is_convoy and SAFE_ODDS * threat(context, fleet) <= guns


def threat(context: WeekContext, fleet: Fleet) -> int:
    """The most factors that the enemies who could fire or hold may have, by their sizes (rule 13)."""
    encounter = context.encounter_of(fleet)
    if encounter is None:
        return 0
    known = context.fighting.threats.get((fleet.side, encounter.at))
    if known is None or known[0] is not encounter.battle:
        guesses = (estimate(c) for c in view(encounter.battle, fleet.side).counters if not c.ship)
        factors = sum(max(guess.factor, 1) for guess in guesses if guess.gun_range or guess.beams)
        known = context.fighting.threats[fleet.side, encounter.at] = encounter.battle, factors
    return known[1]


def _escorts(context: WeekContext, ward: Fleet) -> list[Fleet]:
    encounter = context.encounter_of(ward)
    armed = (f for f in (context.fleets_in(encounter) if encounter else ()) if f.side is ward.side and f.guns)
    return [fleet for fleet in armed if any(other is ward for other in wards_of(context, fleet))]


def passers_by(context: WeekContext, encounter: Encounter, stayers: list[Passage]) -> Iterator[Passage]:
    """A side's fleets go round the other player all together or not at all, so that none fights alone."""
    for side in PLAYERS if set(encounter.sides) == set(PLAYERS) else ():
        own = [passage for passage in stayers if passage.fleet.side is side]
        speeds = [ship.speed for passage in own for ship in passage.fleet.ships if ship.guns]
        if not speeds or not all(_is_bound_elsewhere(context, passage.fleet) for passage in own):
            continue
        spots = [(c.ship.side is side, c.at) for c in encounter.battle.combatants]
        gap = min(distance(a, b) for ours, a in spots if ours for friend, b in spots if not friend)
        if gap - 2 * min(speeds) * SOON_IF_BUSY > FROM_ENEMIES:
            text = f"has no order to attack, and does not wait for an enemy who is {gap} off on the board."
            for passage in own:
                context.report(passage.fleet, EventKind.MEETING, "8.3", text)
                yield passage


def _is_bound_elsewhere(context: WeekContext, fleet: Fleet) -> bool:
    """It has been told nothing of meeting or fighting the enemy, and it or its ward is under way."""
    standing = context.power(fleet).standing(fleet)
    if (
        standing.on_meeting
        or (standing.guidelines or Guidelines()) != Guidelines()
        or not fleet.speed
        or goodies_to_land(context, fleet)
    ):
        return False
    if fleet.tasks and isinstance(task := fleet.tasks[0], Escort):
        return any(
            ward.at == fleet.at and _is_under_way(ward) for ward in context.power(fleet).family(task.fleet)
        )
    return _is_under_way(fleet)


def _is_under_way(fleet: Fleet) -> bool:
    return any(
        not (task.in_place or task.may_lie_still or isinstance(task, Intercept)) for task in fleet.tasks[:1]
    )
