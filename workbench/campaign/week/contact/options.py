"""What each fleet does in the week after a meeting (rule 8.3)."""

from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.meetings import take_off_board
from workbench.campaign.week.contact.retreats import way_back
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.week.orders.conditions import holds
from workbench.campaign.world import Encounter, Status
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option

_ATTACKS = (Option.ATTACK, Option.ATTACK_AND_SHADOW, Option.ATTACK_AND_PURSUE, Option.PURSUE)
_PURSUITS = (Option.ATTACK_AND_PURSUE, Option.PURSUE)
_CHASES = (*_PURSUITS, Option.ATTACK_AND_SHADOW, Option.SHADOW)


def option_of(context: WeekContext, fleet: Fleet) -> Option | None:
    """The option that its standing orders give now, if they give one."""
    order = context.power(fleet).standing(fleet).on_meeting
    if order is None:
        return None
    return (
        order.option
        if order.condition is None or holds(context, fleet.side, order.condition, fleet)
        else order.otherwise
    )


def option_in_contact(context: WeekContext, fleet: Fleet) -> Option:
    option = option_of(context, fleet)
    if option is None or option is Option.INTERCEPT:
        return Option.ATTACK if fleet.guns else Option.RETREAT
    return option


def take_options(context: WeekContext, encounter: Encounter) -> None:
    """Settles who leaves, stays or follows, and opens the battle if there is one."""
    options = {
        context.passage(fleet): option_in_contact(context, fleet) for fleet in context.fleets_in(encounter)
    }
    attackers = [
        p for p, option in options.items() if option in _ATTACKS and encounter.status is Status.FACING
    ]
    for passage, option in options.items():
        if option is Option.RETREAT and not _is_cornered(context, encounter, passage, attackers):
            passage.retreat_to = way_back(context, encounter, passage)
    if encounter.status is Status.TRUCE:
        return
    for passage, option in options.items():
        passage.shadowing = option is Option.SHADOW and _can_keep_clear(passage, list(options), attackers)
    stayers = [passage for passage in options if not passage.retreat_to and not passage.shadowing]
    if _come_to_blows(context, stayers, attackers):
        _open_battle(context, encounter, list(options))
        return
    for passage, option in options.items():
        if not passage.retreat_to:
            _stay_or_follow(context, passage, option, _enemies(passage, list(options)))


def _enemies(passage: Passage, others: list[Passage]) -> list[Passage]:
    return [other for other in others if other.fleet.side is not passage.fleet.side]


def _is_cornered(
    context: WeekContext, encounter: Encounter, passage: Passage, attackers: list[Passage]
) -> bool:
    members = (encounter.members.get(ship.id) for ship in passage.fleet.ships)
    pursued = any(member and member.forced and member.since == context.week - 1 for member in members)
    return pursued and bool(_enemies(passage, attackers))


def _can_keep_clear(passage: Passage, present: list[Passage], attackers: list[Passage]) -> bool:
    """Faster than the enemy's slowest part, and than any part that would attack."""
    slowest = min(enemy.speed for enemy in _enemies(passage, present))
    return passage.speed > max([slowest, *(enemy.speed for enemy in _enemies(passage, attackers))])


def _come_to_blows(context: WeekContext, stayers: list[Passage], attackers: list[Passage]) -> bool:
    """Both stay and either attacks, or one means to land where the other bars it (rule 6.1)."""
    if len({passage.fleet.side for passage in stayers}) < 2:
        return False
    return bool(attackers) or any(
        enemy.fleet.guns and enemy.fleet.since <= carrier.fleet.since
        for carrier in stayers
        if goodies_to_land(context, carrier.fleet)
        for enemy in _enemies(carrier, stayers)
    )


def _open_battle(context: WeekContext, encounter: Encounter, present: list[Passage]) -> None:
    encounter.status = Status.FIGHTING
    encounter.aloof = [ship.id for passage in present if passage.shadowing for ship in passage.fleet.ships]
    leaving = [ship.id for passage in present if passage.retreat_to for ship in passage.fleet.ships]
    take_off_board(context.world, encounter, encounter.aloof + leaving)


def _stay_or_follow(context: WeekContext, passage: Passage, option: Option, enemies: list[Passage]) -> None:
    """A follower that is too slow has a quarry too, so that only the enemy's leaving can show his speed."""
    if option is Option.ATTACK:
        return
    if option not in _CHASES:
        passage.points = 0
        text = f"stands at {context.where(passage.fleet.side, passage.fleet.at)}."
        context.report(passage.fleet, EventKind.MEETING, "8.3", text)
        return
    passage.quarry = min(enemies, key=lambda e: (e.speed, e.retreat_to or (0, 0), e.fleet.name))
    if passage.speed > passage.quarry.speed and (passage.shadowing or option is not Option.SHADOW):
        passage.pursuing = option in _PURSUITS
        passage.shadowing = not passage.pursuing
    else:
        passage.points = 0
