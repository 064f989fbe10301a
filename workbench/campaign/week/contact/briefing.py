"""What the chart tells each ship before a battle turn: its option, its landing and its duty (rule 9.7)."""

from msgspec import structs

from workbench.battle.state import Battle, Combatant
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.boards import chart_square, up_to_date
from workbench.campaign.week.contact.choices import PURSUITS, has_nothing_to_fear, order_in_contact, wards_of
from workbench.campaign.week.contact.retreats import run_for_refuge
from workbench.campaign.week.contact.surrenders import due_to_surrender
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.conditions import guidelines_now
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.campaign.world import Encounter
from workbench.intel.battles import Duty
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Guidelines, Manoeuvre, Stance
from workbench.orders.standing import Option
from workbench.rules.ships import ShipId
from workbench.space.layout import Spot


def brief_for_turn(context: WeekContext, encounter: Encounter) -> Battle:
    loads: dict[ShipId, int] = {}
    duties: dict[ShipId, Duty] = {}
    for fleet in context.fleets_in(encounter):
        _fix_option(context, encounter, fleet)
        loads |= _loads(context, fleet, encounter.battle)
        _tell_why_it_holds_fire(context, encounter, fleet)
        duties |= dict.fromkeys((ship.id for ship in fleet.ships), _duty(context, encounter, fleet))
    battle = up_to_date(context.world, encounter)
    giving_up = due_to_surrender(context, encounter, battle)

    def ready(combatant: Combatant) -> Combatant:
        ship, option, implied = combatant.ship.id, encounter.members[combatant.ship.id].option, Guidelines()
        if option is Option.RETREAT:
            implied = Guidelines(Manoeuvre(Stance.FLEE))
        elif ship in loads:
            implied = Guidelines(land_gu=combatant.delivered + loads[ship])
        fleet = context.world.powers[ship[0]].fleet_of[ship[1]]
        guidelines = guidelines_now(context, fleet, combatant.guidelines).over(implied)
        return structs.replace(
            combatant,
            guidelines=guidelines,
            stands=option is Option.STAND and not guidelines.land_gu and ship not in context.given.plots,
            surrendering=ship in giving_up,
            duty=structs.replace(duties[ship], pursues=option in PURSUITS, shadows=option is Option.SHADOW),
        )

    return structs.replace(battle, combatants=tuple(map(ready, battle.combatants)))


def _fix_option(context: WeekContext, encounter: Encounter, fleet: Fleet) -> None:
    """In battle the option is read once, though a retreat waits until there is an armed enemy (rule 8.3)."""
    members = encounter.members
    if unsettled := [ship.id for ship in fleet.ships if ship.id in members and not members[ship.id].option]:
        order = order_in_contact(context, fleet)
        if has_nothing_to_fear(context, fleet, order):
            return
        members |= {ship: structs.replace(members[ship], option=order.option) for ship in unsettled}
        run_for_refuge(context, fleet, order)


def _tell_why_it_holds_fire(context: WeekContext, encounter: Encounter, fleet: Fleet) -> None:
    """In its first turn, since the order may have been given long ago."""
    members = encounter.members_of(fleet)
    is_first = encounter.battle.turn == 0 or all(member.since == context.week - 1 for member in members)
    if not (fleet.guns and is_first):
        return
    guidelines = guidelines_now(
        context, fleet, context.power(fleet).standing(fleet).guidelines or Guidelines()
    )
    if guidelines.manoeuvre and guidelines.manoeuvre.stance is Stance.BREAK_OFF:
        text = 'holds its fire, since "in battle break off" stands. "in battle defaults" would lift that.'
    elif guidelines.guns and not guidelines.guns.amount:
        text = 'holds its fire, since "in battle guns 0" stands. "in battle defaults" would lift that.'
    elif (option := members[0].option) in (Option.STAND, Option.SHADOW):
        text = f'holds its fire until it is fired on or held, since its option is "{option}".'
    else:
        return
    context.report(fleet, EventKind.BATTLE, "9.7", text)


def _loads(context: WeekContext, fleet: Fleet, battle: Battle) -> dict[ShipId, int]:
    """The fullest carriers take the landing on, and those that are stopped come last."""
    wanted, loads = goodies_to_land(context, fleet), {}
    numbers = {ship.id for ship in fleet.ships} if wanted else set()
    carriers = [c for c in battle.combatants if c.ship.id in numbers and c.ship.goodies]
    for carrier in sorted(carriers, key=lambda c: (not c.ship.speed, -c.ship.goodies, c.at)):
        if wanted > 0:
            loads[carrier.ship.id] = min(wanted, carrier.ship.goodies)
            wanted -= carrier.ship.goodies
    return loads


def _duty(context: WeekContext, encounter: Encounter, fleet: Fleet) -> Duty:
    task = fleet.tasks[0] if fleet.tasks else None
    return Duty(
        busy=task is not None,
        star=_star_to_keep(context, encounter, fleet) if task is None or task.in_place else None,
        convoy=tuple(sorted(ward.name for ward in wards_of(context, fleet))),
        enemy_yard=any(
            is_own_yard(context.world, side, fleet.at) for side in encounter.sides if side is not fleet.side
        ),
    )


def _star_to_keep(context: WeekContext, encounter: Encounter, fleet: Fleet) -> Spot | None:
    """The value planet of its side's star, where it lies or where the battle began."""
    battle = encounter.battle
    planets = {chart_square(battle, planet): planet for planet in battle.layout.values}
    own = (at for at in (fleet.at, encounter.at) if at in planets and context.world.owner(at) is fleet.side)
    return next((planets[at] for at in own), None)
