"""One turn of a campaign battle, and what it means for the chart (rules 6.5, 9)."""

from collections import defaultdict

from msgspec import structs

from workbench.battle.state import Battle, Combatant, Delivery, Departure, Ruling, Turn, TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.campaign.power import roll_call
from workbench.campaign.week.cargo.holds import goodies_in, spill
from workbench.campaign.week.cargo.landings import goodies_to_land, put_down
from workbench.campaign.week.contact.boards import (
    adopt,
    chart_square,
    laid_out,
    ship_squares,
    squares_of,
    up_to_date,
)
from workbench.campaign.week.contact.meetings import note_sightings, take_off_board
from workbench.campaign.week.contact.options import option_in_contact
from workbench.campaign.week.contact.surrenders import change_sides, due_to_surrender
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.movement.sailing import look_about
from workbench.campaign.week.orders.conditions import guidelines_now
from workbench.campaign.world import Encounter, Member
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Guidelines, Manoeuvre, Stance
from workbench.orders.standing import Option
from workbench.orders.tasks import Land
from workbench.rules.ships import Cargo, ShipId
from workbench.rules.sides import Side
from workbench.space.squares import Direction, Square, distance, square_text, step


def fight(context: WeekContext, encounter: Encounter) -> None:
    world, members = context.world, set(encounter.members)
    battle, label = _prepared(context, encounter), f"at {square_text(encounter.at)}"
    plots = {ship: plot for ship, plot in context.given.plots.items() if ship in members}
    setup = TurnSetup(
        battle, plots, context.dice.public.within(label), context.dice.hidden.within(label), world.house
    )
    by_hand = tuple((ship, plot) for ship, plot in context.ruling.plots if ship in members)
    turn = play_turn(setup, Ruling(by_hand, context.ruling.dice))
    context.fighting.setups.append(setup)
    context.fighting.ships |= members
    for combatant in (*battle.combatants, *turn.battle.combatants):
        context.fighting.squares.setdefault(chart_square(battle, combatant.at), set()).add(
            combatant.ship.side
        )
    context.journal.battles += turn.records.values()
    note_sightings(context, battle)
    _announce(context, battle, turn)
    for delivery in turn.deliveries:
        _deliver(context, battle, delivery)
    _count_losses(context, encounter, battle, turn)
    _depart(context, battle, turn.departures)
    _follow_the_boards(context, encounter)


def _prepared(context: WeekContext, encounter: Encounter) -> Battle:
    """Each ship with its option and any landing that its fleet's task calls for."""
    loads: dict[ShipId, int] = {}
    for fleet in context.fleets_in(encounter):
        unsettled = [
            s.id for s in fleet.ships if s.id in encounter.members and not encounter.members[s.id].option
        ]
        option = option_in_contact(context, fleet) if unsettled else None
        encounter.members |= {
            ship: structs.replace(encounter.members[ship], option=option) for ship in unsettled
        }
        loads |= _loads(context, fleet, encounter.battle)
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
        stands = (
            option in (Option.STAND, Option.SHADOW)
            and not guidelines.land_gu
            and ship not in context.given.plots
        )
        return structs.replace(
            combatant, guidelines=guidelines, stands=stands, surrendering=ship in giving_up
        )

    return structs.replace(battle, combatants=tuple(map(ready, battle.combatants)))


def _loads(context: WeekContext, fleet: Fleet, battle: Battle) -> dict[ShipId, int]:
    """The fullest carriers take the landing on."""
    wanted, loads = goodies_to_land(context, fleet), {}
    numbers = {ship.id for ship in fleet.ships} if wanted else set()
    carriers = [c for c in battle.combatants if c.ship.id in numbers and c.ship.goodies and c.ship.speed]
    for carrier in sorted(carriers, key=lambda c: (-c.ship.goodies, c.at)):
        if wanted > 0:
            loads[carrier.ship.id] = min(wanted, carrier.ship.goodies)
            wanted -= carrier.ship.goodies
    return loads


def _announce(context: WeekContext, battle: Battle, turn: Turn) -> None:
    for side in (viewer for viewer in turn.records if viewer):
        square = min(chart_square(battle, c.at) for c in battle.combatants if c.ship.side is side)
        wrecked = {wreck.ship.id for wreck in turn.wrecks}
        kills = [c for c in battle.combatants if c.ship.id in wrecked and side in c.contacts]
        named = ", ".join(f"contact {c.contacts[side].number} ({c.ship.design.size})" for c in kills)
        origin = battle.square or square
        begun = f", which began at {context.where(side, origin)}" if origin != square else ""
        text = f"Turn {turn.battle.turn} of the battle at {context.where(side, square)}{begun}."
        text += f" Destroyed: {named}." if kills else ""
        text += f" It ends: {turn.battle.ended}." if turn.battle.ended else ""
        context.tell(side, EventKind.BATTLE, "9.6" if turn.battle.ended else "9.1", text, at=square)


def _deliver(context: WeekContext, battle: Battle, delivery: Delivery) -> None:
    side, number = delivery.ship
    fleet = context.world.powers[side].fleet_of[number]
    put_down(context, side, chart_square(battle, delivery.at), Cargo.GU, delivery.gu, fleet.name)
    task = fleet.tasks[0] if fleet.tasks else None
    if isinstance(task, Land) and task.cargo is not Cargo.DOCK:
        left = (
            goodies_to_land(context, fleet)
            if task.count is None
            else goodies_in(task.cargo, task.count) - delivery.gu
        )
        fleet.tasks[:1] = [] if left <= 0 else [task if task.count is None else Land(Cargo.GU, left)]


def _count_losses(context: WeekContext, encounter: Encounter, battle: Battle, turn: Turn) -> None:
    world, now = context.world, {combatant.ship.id: combatant for combatant in turn.battle.combatants}
    for wreck in turn.wrecks:
        ship, square = wreck.ship, chart_square(battle, wreck.at)
        cargo = spill(world, ship, square)
        text = f"{roll_call([ship])} is destroyed at {context.where(ship.side, square)}.{cargo}"
        context.tell(ship.side, EventKind.SHIP_LOST, "10.3", text, at=square, ships=-1)
    fleets = {prize.now: world.powers[prize.captor[0]].fleet_of[prize.captor[1]] for prize in turn.prizes}
    scrapped = []
    for prize in turn.prizes:
        ship = now[prize.now].ship
        if change_sides(context, prize.was, ship, chart_square(battle, now[prize.now].at), "10.5"):
            world.powers[ship.side].enlist(fleets[prize.now], [ship])
            encounter.members[prize.now] = Member(context.week, option=Option.ATTACK)
            context.fighting.ships.add(prize.now)
        else:
            scrapped.append(prize.now)
    afloat = [c.ship for c in now.values() if c.ship.id not in scrapped] + [d.ship for d in turn.departures]
    for side, power in world.powers.items():
        power.discharge((wreck.ship.number for wreck in turn.wrecks if wreck.ship.side is side), lost=True)
        power.refit(ship for ship in afloat if ship.side is side)
    adopt(world, encounter, turn.battle)
    take_off_board(world, encounter, scrapped)


def _depart(context: WeekContext, battle: Battle, departures: tuple[Departure, ...]) -> None:
    """Those that leave together by one way become a fleet, which goes on with the points left (rule 9.4)."""
    tugs = {(d.ship.side, d.ship.towing): d for d in departures if d.ship.towing}
    parties: dict[tuple[Side, str, Square, Direction], list[Departure]] = defaultdict(list)
    for departure in sorted(departures, key=lambda d: d.ship.id in tugs):
        leader = tugs.get(departure.ship.id, departure)
        fleet = context.world.powers[leader.ship.side].fleet_of[leader.ship.number]
        parties[fleet.side, fleet.name, chart_square(battle, leader.at), leader.direction].append(departure)
    for (_, _, square, direction), party in parties.items():
        power = context.world.powers[party[0].ship.side]
        parent = power.fleet_of[party[0].ship.number]
        fleet = power.offshoot(parent, power.discharge(d.ship.number for d in party), parent.name)
        fleet.at = square
        passage, ahead = context.passage(fleet), step(square, direction)
        left = min(d.points_left for d in party if d.ship.id not in tugs)
        passage.points = left + distance(square, ahead)
        passage.speed, passage.retreat_to = max(passage.speed, passage.points), ahead


def _follow_the_boards(context: WeekContext, encounter: Encounter) -> None:
    """Crossing a board's edge changes a ship's chart square, where it sees what there is (rule 9.3)."""
    battle = encounter.battle
    encounter.battle = laid_out(context.world, battle, squares_of(battle), context.dice.undated)
    squares = ship_squares(battle)
    for fleet in context.fleets_in(encounter):
        occupied = sorted({squares.get(ship.id, fleet.at) for ship in fleet.ships})
        if fleet.at not in occupied:
            fleet.at, fleet.since = occupied[0], context.week
        for square in occupied:
            look_about(context, fleet, square)
