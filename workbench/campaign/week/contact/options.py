"""What each fleet does in the week after a meeting (rule 8.3)."""

from msgspec import structs

from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.blockades import bars, has_lapsed_here
from workbench.campaign.week.contact.chases import is_on_guard, tasks_wait
from workbench.campaign.week.contact.choices import (
    ATTACKS,
    CHASES,
    PURSUITS,
    has_nothing_to_fear,
    order_in_contact,
    passers_by,
    wards_of,
)
from workbench.campaign.week.contact.division import hold_back_carriers
from workbench.campaign.week.contact.lapses import is_bound
from workbench.campaign.week.contact.meetings import take_off_board
from workbench.campaign.week.contact.retreats import run_for_refuge, way_back
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.world import Encounter, Status
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import OnMeeting, Option
from workbench.orders.tasks import Escort


def take_options(context: WeekContext, encounter: Encounter) -> None:
    """Settles who leaves, stays or follows, and opens the battle if there is one."""
    orders = {
        context.passage(fleet): order_in_contact(context, fleet) for fleet in context.fleets_in(encounter)
    }
    present = list(orders)
    bound = [p for p in present if is_bound(context.world, p.fleet, encounter.members)]
    armed = {p.fleet.side for p in present if any(s.guns or s.working_beams for s in p.fleet.ships)}
    attackers = [
        p for p in present if orders[p].option in ATTACKS and p not in bound and p.fleet.side in armed
    ]
    carrying_on = []
    for passage, order in orders.items():
        fleet = passage.fleet
        passage.shadowing = order.option is Option.SHADOW and _can_keep_clear(passage, present, attackers)
        if order.option is not Option.RETREAT:
            continue
        if has_nothing_to_fear(context, fleet, order):
            _tell_once(context, encounter, fleet, "does not retreat: the enemy is unarmed.")
            carrying_on.append(passage)
        elif not attackers and _was_only_shadowed(encounter, passage):
            carrying_on.append(passage)
        elif _is_cornered(context, encounter, passage, attackers):
            context.report(
                fleet, EventKind.MEETING, "8.3", "cannot retreat, since the enemy has run it down."
            )
        else:
            _retreat(context, encounter, passage, order)
    stayers = [passage for passage in present if not passage.retreat_to and not passage.shadowing]
    if _come_to_blows(context, encounter, stayers, attackers):
        for passage in passers_by(context, encounter, stayers):
            _retreat(context, encounter, passage, OnMeeting(Option.RETREAT))
    stayers = [passage for passage in stayers if not passage.retreat_to]
    if _come_to_blows(context, encounter, stayers, attackers):
        _open_battle(context, encounter, present)
        return
    for passage, order in orders.items():
        enemies = _enemies(passage, present)
        if passage.retreat_to or passage in carrying_on:
            continue
        if not _goes_on(passage, order.option, bound, enemies):
            _stay_or_follow(context, passage, order.option, enemies, may_pursue=passage not in bound)
        elif passage in attackers and passage.fleet.guns:
            _tell_of_no_battle(context, encounter, passage, enemies)


def _tell_once(context: WeekContext, encounter: Encounter, fleet: Fleet, text: str) -> None:
    """In the week after it met this enemy, but not week after week while he shadows it."""
    members = encounter.members.values()
    is_new = any(member.since == context.week - 1 for member in members)
    if is_new and not any(member.followed for member in encounter.members_of(fleet)):
        context.report(fleet, EventKind.MEETING, "8.3", text)


def _tell_of_no_battle(
    context: WeekContext, encounter: Encounter, passage: Passage, enemies: list[Passage]
) -> None:
    fleet = passage.fleet
    if not any(enemy.retreat_to for enemy in enemies):
        text = "would attack, but the enemy is faster and keeps out of range."
    elif wards_of(context, fleet):
        text = "would attack, but the enemy retreats, and an escort does not follow him."
    else:
        text = (
            'would attack, but the enemy retreats. "on meeting attack and pursue" would follow a slower one.'
        )
    _tell_once(context, encounter, fleet, text)


def set_to_follow(context: WeekContext, passage: Passage, enemies: list[Passage], pursuing: bool) -> bool:
    """Gives it the slowest of them as its quarry, and says whether it is faster and free to follow."""
    passage.quarry = min(enemies, key=lambda e: (e.fleet.speed, e.retreat_to or (0, 0), e.fleet.name))
    is_needed = goodies_to_land(context, passage.fleet) or wards_of(context, passage.fleet)
    if passage.speed <= passage.quarry.fleet.speed or is_needed:
        return False
    passage.pursuing, passage.shadowing = pursuing, not pursuing
    return True


def _enemies(passage: Passage, others: list[Passage]) -> list[Passage]:
    return [other for other in others if other.fleet.side is not passage.fleet.side]


def _was_only_shadowed(encounter: Encounter, passage: Passage) -> bool:
    members = encounter.members_of(passage.fleet)
    return any(member.followed for member in members) and not any(member.forced for member in members)


def _is_cornered(
    context: WeekContext, encounter: Encounter, passage: Passage, attackers: list[Passage]
) -> bool:
    members = encounter.members_of(passage.fleet)
    pursued = any(member.forced and member.since == context.week - 1 for member in members)
    return pursued and bool(_enemies(passage, attackers))


def _retreat(context: WeekContext, encounter: Encounter, passage: Passage, order: OnMeeting) -> None:
    passage.retreat_to = way_back(context, encounter, passage, order)
    passage.was_followed = any(member.followed for member in encounter.members_of(passage.fleet))
    if passage.retreat_to:
        run_for_refuge(context, passage.fleet, order)


def _can_keep_clear(passage: Passage, present: list[Passage], attackers: list[Passage]) -> bool:
    """Faster than the enemy's slowest part, and than any part that would attack."""
    slowest = min(enemy.speed for enemy in _enemies(passage, present))
    return passage.speed > max([slowest, *(enemy.speed for enemy in _enemies(passage, attackers))])


def _come_to_blows(
    context: WeekContext, encounter: Encounter, stayers: list[Passage], attackers: list[Passage]
) -> bool:
    """Both stay and either attacks, or one means to land where the other bars it (rule 6.1)."""
    if len({passage.fleet.side for passage in stayers}) < 2:
        return False
    return bool(attackers) or any(
        bars(context, encounter, enemy.fleet, carrier.fleet)
        for carrier in stayers
        if goodies_to_land(context, carrier.fleet)
        and not has_lapsed_here(context.world, encounter, carrier.fleet)
        for enemy in stayers
    )


def _open_battle(context: WeekContext, encounter: Encounter, present: list[Passage]) -> None:
    encounter.status = Status.FIGHTING
    encounter.battle = structs.replace(encounter.battle, ended=None, turn=0)
    encounter.aloof = [ship.id for passage in present if passage.shadowing for ship in passage.fleet.ships]
    leaving = [ship.id for passage in present if passage.retreat_to for ship in passage.fleet.ships]
    take_off_board(context.world, encounter, encounter.aloof + leaving)
    for fleet in context.fleets_in(encounter):
        hold_back_carriers(context, encounter, fleet)


def _goes_on(passage: Passage, option: Option, bound: list[Passage], enemies: list[Passage]) -> bool:
    """An attacker with work to do is not kept from it by an enemy whom it cannot bring to battle.

    Nor is an escort drawn off by one who retreats.
    """
    in_vain = passage in bound or not any(enemy.retreat_to for enemy in enemies)
    has_work = bool(passage.fleet.tasks) or is_on_guard(passage.fleet)
    escorts = has_work and any(isinstance(task, Escort) for task in passage.fleet.tasks[:1])
    return option is Option.ATTACK or (option in ATTACKS and has_work and (in_vain or escorts))


def _stay_or_follow(
    context: WeekContext, passage: Passage, option: Option, enemies: list[Passage], may_pursue: bool
) -> None:
    """A follower that is too slow has a quarry too, so that only the enemy's leaving can show his speed."""
    if option not in CHASES:
        passage.points = 0
        why = "cannot retreat, so it " if option is Option.RETREAT else ""
        text = f"{why}stands at {context.where(passage.fleet.side, passage.fleet.at)}."
        text += "" if why else tasks_wait(passage.fleet)
        context.report(passage.fleet, EventKind.MEETING, "8.3", text)
        return
    was_outrun = option is Option.SHADOW and not passage.shadowing
    if not set_to_follow(context, passage, enemies, may_pursue and option in PURSUITS) or was_outrun:
        passage.points, passage.shadowing = 0, passage.shadowing and not was_outrun
