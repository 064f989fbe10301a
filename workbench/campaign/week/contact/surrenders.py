"""Lone unarmed ships give up (rule 8.4), and prizes change sides (rules 8.5, 10.5)."""

from itertools import chain

from msgspec import structs

from workbench.battle.state import Battle
from workbench.campaign.power import roll_call
from workbench.campaign.week.contact.boards import chart_square, up_to_date
from workbench.campaign.week.contact.meetings import take_off_board
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Encounter, Member
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.rules.ships import Kind, Ship, ShipId
from workbench.rules.sides import PLAYERS, Side
from workbench.space.square_board import board_of
from workbench.space.squares import Square

_FOLLOWED = " A faster enemy had followed it there, and it had no armed friend with it."
_ALONE = " It had been two weeks before the enemy with no armed friend."


def overawes(enemy: Ship, ship: Ship) -> bool:
    kind = ship.design.kind
    if kind is Kind.MERCHANT:
        return enemy.guns >= 1 and enemy.speed > ship.speed
    if kind is Kind.SPY:
        return enemy.guns >= 1 and enemy.speed >= 5
    return kind in (Kind.WRESTLER, Kind.GULPER) and enemy.guns >= 5 and enemy.speed >= 5


def due_to_surrender(context: WeekContext, encounter: Encounter, battle: Battle) -> dict[ShipId, Side]:
    """Each ship that gives up at the end of this week as things stand, and to whom: the best armed.

    The captor must be in its square, but one that began its turn due to give up cannot step out of it.
    """
    armed = sorted((c for c in battle.combatants if c.ship.guns), key=lambda c: (-c.ship.guns, c.at))
    escorted = _escorted_sides(context, encounter, battle)
    due = {}
    for prey in (c for c in battle.combatants if c.ship.side not in escorted and not c.ship.design.armed):
        if not _has_been_alone(encounter.members[prey.ship.id], context.week):
            continue
        was_due = prey.surrendering and prey.ship.id in context.fighting.ships
        near = (c.ship for c in armed if was_due or board_of(c.at) == board_of(prey.at))
        if captor := next((enemy for enemy in near if overawes(enemy, prey.ship)), None):
            due[prey.ship.id] = captor.side
    return due


def take_surrenders(context: WeekContext) -> bool:
    """Says whether there were any."""
    world, any_taken = context.world, False
    for encounter in world.encounters:
        battle = up_to_date(world, encounter)
        due = due_to_surrender(context, encounter, battle)
        _note_escorts(context, encounter, battle)
        followed = {ship for ship in due if encounter.members[ship].followed}
        take_off_board(world, encounter, due)
        for combatant in (c for c in battle.combatants if c.ship.id in due):
            captor, square = world.powers[due[combatant.ship.id]], chart_square(battle, combatant.at)
            prize = structs.replace(
                combatant.ship, side=captor.side, number=captor.take_number(), towing=None
            )
            why = _FOLLOWED if combatant.ship.id in followed else _ALONE
            if change_sides(context, combatant.ship.id, prize, square, "8.4", why):
                captor.raise_fleet(None, square, [prize], context.week)
                context.fighting.ships.add(prize.id)
            any_taken = True
    return any_taken


def change_sides(
    context: WeekContext, was: ShipId, prize: Ship, square: Square, rule: str, why: str = ""
) -> bool:
    """Takes a ship from its owner and tells both sides. Says whether the captor keeps it."""
    loser, number = was
    fleet = context.world.powers[loser].fleet_of[number]
    (ship,) = context.world.powers[loser].discharge([number], lost=True)
    if not fleet.ships:
        _forget_skips(context, fleet)
    how = "surrenders to" if rule == "8.4" else "is captured by"
    cargo = f", with {prize.goodies} GU" if prize.goodies else ""
    text = f"{roll_call([ship])} {how} {prize.side} at {context.where(loser, square)}{cargo}.{why}"
    context.tell(loser, EventKind.SHIP_LOST, rule, text, at=square, ships=-1, fleet=fleet.name)
    where = context.where(prize.side, square)
    if prize.side in PLAYERS:
        text = f"You take a {prize.type} from {loser} at {where}{cargo}. It is now #{prize.number}."
        context.tell(prize.side, EventKind.SHIP_GAINED, rule, text, at=square, ships=1)
    else:
        text = f"{prize.side} scraps the {prize.type} taken at {where}{cargo}."
        context.tell(prize.side, EventKind.BATTLE, "8.5", text, at=square, gu=-prize.goodies)
    return prize.side in PLAYERS


def _has_been_alone(member: Member, week: int) -> bool:
    """For two weeks before the enemy, or for the week in which he followed it."""
    return max(member.since, member.escorted + 1) < week or (member.followed and member.since == week)


def _escorted_sides(context: WeekContext, encounter: Encounter, battle: Battle) -> set[Side]:
    aloof = (ship for fleet in context.world.fleets_of(encounter.aloof) for ship in fleet.ships)
    return {ship.side for ship in chain(aloof, (c.ship for c in battle.combatants)) if ship.guns}


def _note_escorts(context: WeekContext, encounter: Encounter, battle: Battle) -> None:
    escorted = _escorted_sides(context, encounter, battle)
    for ship in (c.ship for c in battle.combatants if c.ship.side in escorted and not c.ship.design.armed):
        encounter.members[ship.id] = structs.replace(encounter.members[ship.id], escorted=context.week)


def _forget_skips(context: WeekContext, fleet: Fleet) -> None:
    """What a fleet could not do is no news in the week that it is lost."""
    skip = EventKind.ORDER_FAILED, fleet.side, fleet.name
    context.journal.events = [e for e in context.journal.events if (e.kind, e.side, e.fleet) != skip]
