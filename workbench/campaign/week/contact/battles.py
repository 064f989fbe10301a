"""One turn of a campaign battle, and what it means for the chart (rules 6.5, 9)."""

from workbench.battle.state import Battle, Delivery, Ruling, Turn, TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.campaign.power import roll_call
from workbench.campaign.week.cargo.holds import goodies_in, spill
from workbench.campaign.week.cargo.landings import goodies_to_land, put_down
from workbench.campaign.week.contact.boards import (
    adopt,
    chart_square,
)
from workbench.campaign.week.contact.briefing import brief_for_turn
from workbench.campaign.week.contact.meetings import note_sightings, take_off_board
from workbench.campaign.week.contact.partings import part_ways
from workbench.campaign.week.contact.surrenders import change_sides
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Encounter, Member
from workbench.intel.events import EventKind
from workbench.orders.standing import Option
from workbench.orders.tasks import Land
from workbench.rules.ships import Cargo
from workbench.space.squares import square_text


def fight(context: WeekContext, encounter: Encounter) -> None:
    battle = brief_for_turn(context, encounter)
    turn = _play(context, encounter, battle)
    note_sightings(context, battle)
    _announce(context, battle, turn)
    for delivery in turn.deliveries:
        _deliver(context, battle, delivery)
    _count_losses(context, encounter, battle, turn)
    part_ways(context, encounter, battle, turn.departures)


def _play(context: WeekContext, encounter: Encounter, battle: Battle) -> Turn:
    members, label = set(encounter.members), f"at {square_text(battle.square or encounter.at)}"
    plots = {ship: plot for ship, plot in context.given.plots.items() if ship in members}
    public, hidden = context.dice.public.within(label), context.dice.hidden.within(label)
    setup = TurnSetup(battle, plots, public, hidden, context.world.house)
    by_hand = tuple((ship, plot) for ship, plot in context.ruling.plots if ship in members)
    turn = play_turn(setup, Ruling(by_hand, context.ruling.dice))
    fighting = context.fighting
    fighting.setups.append(setup)
    fighting.ships |= members
    fighting.followed |= {ship for ship, member in encounter.members.items() if member.followed}
    fighting.observed |= {combatant.ship.id: combatant.contacts for combatant in battle.combatants}
    for combatant in (*battle.combatants, *turn.battle.combatants):
        fighting.squares.setdefault(chart_square(battle, combatant.at), set()).add(combatant.ship.side)
    context.journal.battles += turn.records.values()
    return turn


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
        ending = f" It ends: {turn.battle.ended}." if turn.battle.ended else ""
        if not any(combatant.ship.side is side for combatant in turn.battle.combatants):
            ending = " You have no ship left in it."
        context.tell(side, EventKind.BATTLE, "9.6" if ending else "9.1", text + ending, at=square)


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
        name = world.powers[ship.side].fleet_of[ship.number].name
        context.tell(ship.side, EventKind.SHIP_LOST, "10.3", text, at=square, ships=-1, fleet=name)
    fleets = {prize.now: world.powers[prize.captor[0]].fleet_of[prize.captor[1]] for prize in turn.prizes}
    scrapped = []
    for prize in turn.prizes:
        ship = now[prize.now].ship
        if change_sides(context, prize.was, ship, chart_square(battle, now[prize.now].at), "10.5"):
            captors = fleets[prize.now]
            if 0 < ship.speed < captors.speed:
                text = f"is slowed to speed {ship.speed} by its prize, until #{ship.number} gets a task."
                context.report(captors, EventKind.CAUTION, "7.1", text)
            world.powers[ship.side].enlist(captors, [ship])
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
