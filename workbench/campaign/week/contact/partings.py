"""After a battle turn: who leaves, who is left behind, and who follows (rules 8.3, 9.3, 9.4)."""

from collections import defaultdict
from collections.abc import Iterable

from workbench.battle.state import Battle, Combatant, Departure
from workbench.battle.turn.ending import lapsed_sides
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.boards import chart_square, laid_out, ship_squares, squares_of
from workbench.campaign.week.contact.chases import is_on_guard
from workbench.campaign.week.contact.choices import CHASES, PURSUITS
from workbench.campaign.week.contact.division import divide, recall_to_landings, send_back, send_to_join
from workbench.campaign.week.contact.fugitives import break_away
from workbench.campaign.week.contact.lapses import bind, record_lapses
from workbench.campaign.week.contact.meetings import take_off_board
from workbench.campaign.week.contact.options import set_to_follow
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.week.movement.sailing import look_about
from workbench.campaign.week.towing import regroup
from workbench.campaign.world import Encounter
from workbench.intel.battles import Intent
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.layout import Spot
from workbench.space.square_board import FROM_ENEMIES, board_of
from workbench.space.squares import Direction, Square, distance, step

FAR_BEHIND = 2 * FROM_ENEMIES
"""From so far off, a ship gets to the fight sooner by the chart than over the boards."""


def part_ways(
    context: WeekContext, encounter: Encounter, before: Battle, departures: tuple[Departure, ...]
) -> None:
    """All who stay have had their week, unless the last enemy left and they follow him."""
    leavers = _depart(context, encounter, before, departures)
    for fleet in (leaver.fleet for leaver in leavers if is_on_guard(leaver.fleet)):
        bind(context.world, fleet.side, (ship.id for ship in fleet.ships), encounter.members)
    _follow_the_boards(context, encounter)
    if encounter.battle.ended:
        recall_to_landings(context, encounter)
    stayers = [*encounter.members, *encounter.aloof]
    if len(encounter.sides) < 2:
        _follow_leavers(context, encounter, leavers)
    elif encounter.battle.ended:
        record_lapses(context, encounter, lapsed_sides(encounter.battle), encounter.members)
    else:
        _release_those_left_behind(context, encounter, before)
    for passage in map(context.passage, context.world.fleets_of(stayers)):
        passage.engaged = passage.quarry is None


def _depart(
    context: WeekContext, encounter: Encounter, battle: Battle, departures: tuple[Departure, ...]
) -> list[Passage]:
    """Those that leave together by one way become a fleet, which goes on with the points left (rule 9.4)."""
    tugs = {(d.ship.side, d.ship.towing): d for d in departures if d.ship.towing}
    parties: dict[tuple[Side, str, Square, Direction], list[Departure]] = defaultdict(list)
    for departure in sorted(departures, key=lambda d: d.ship.id in tugs):
        leader = tugs.get(departure.ship.id, departure)
        fleet = context.world.powers[leader.ship.side].fleet_of[leader.ship.number]
        parties[fleet.side, fleet.name, chart_square(battle, leader.at), leader.direction].append(departure)
    staying = {c.ship.id for c in encounter.battle.combatants if c.ship.speed and not _is_on_its_way_out(c)}
    leavers = []
    for (_, _, square, direction), party in parties.items():
        power = context.world.powers[party[0].ship.side]
        parent = power.fleet_of[party[0].ship.number]
        if tows := [d.ship.number for d in party if power.fleet_of[d.ship.number] is not parent]:
            power.enlist(parent, power.discharge(tows))
        all_flee = staying.isdisjoint(ship.id for ship in parent.ships)
        fleet = break_away(power, parent, [d.ship for d in party], all_flee=all_flee)
        fleet.at = square
        passage, ahead = context.passage(fleet), step(square, direction)
        passage.speed, passage.squares = fleet.speed, [square]
        passage.was_followed = any(d.ship.id in context.fighting.followed for d in party)
        left = min(d.points_left for d in party if d.ship.id not in tugs)
        passage.points = left + distance(square, ahead)
        passage.speed, passage.retreat_to = max(passage.speed, passage.points), ahead
        leavers.append(passage)
    return leavers


def _follow_the_boards(context: WeekContext, encounter: Encounter) -> None:
    """Crossing a board's edge changes a ship's chart square, where it sees what there is (rule 9.3).

    A fleet that is there to land belongs to the star's square until the battle is over.
    """
    battle = encounter.battle
    encounter.battle = laid_out(context.world, battle, squares_of(battle), context.dice.undated)
    squares = ship_squares(battle)
    for fleet in context.fleets_in(encounter):
        occupied = sorted({squares.get(ship.id, fleet.at) for ship in fleet.ships})
        if fleet.at not in occupied and not goodies_to_land(context, fleet):
            send_back(context, fleet, fleet.at)
            fleet.at, fleet.since = occupied[0], context.week
        for square in occupied:
            look_about(context, fleet, square)


def _follow_leavers(context: WeekContext, encounter: Encounter, leavers: list[Passage]) -> None:
    """Leaving a battle is no better an escape than a retreat.

    But a pursuer who ran them down and then did nothing has let the battle lapse, and may only shadow.
    """
    options: dict[ShipId, Option | None] = dict.fromkeys(encounter.aloof, Option.SHADOW)
    options |= {ship: member.option for ship, member in encounter.members.items()}
    chasers = [ship for ship, option in options.items() if option in CHASES]
    if not (leavers and chasers):
        return
    idle = lapsed_sides(encounter.battle) if any(leaver.was_followed for leaver in leavers) else []
    record_lapses(context, encounter, idle, [ship.id for leaver in leavers for ship in leaver.fleet.ships])
    divide(context, encounter)
    take_off_board(context.world, encounter, list(encounter.members))
    for fleet in context.world.fleets_of(chasers):
        regroup(context, fleet)
        enemies = [p for p in leavers if p.fleet.side is not fleet.side and _adjoin(p.fleet.at, fleet.at)]
        passage = context.passage(fleet)
        passage.speed, passage.points, passage.squares = fleet.speed, fleet.speed, [fleet.at]
        pursuing = fleet.side not in idle and any(options.get(ship.id) in PURSUITS for ship in fleet.ships)
        if enemies and not set_to_follow(context, passage, enemies, pursuing):
            passage.quarry = None


def _adjoin(one: Square, other: Square) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def _release_those_left_behind(context: WeekContext, encounter: Encounter, before: Battle) -> None:
    """Ships with tasks drop out once the fight has left their square.

    A fleet's warships and hulks do so together.
    One that has itself fled over the edge is not left behind: it must leave by rule 9.4.
    """
    battle = encounter.battle
    if len(squares_of(battle)) < 2:
        return
    combatants = {combatant.ship.id: combatant for combatant in battle.combatants}
    starts = {combatant.ship.id: combatant.at for combatant in before.combatants}
    spots = {side: (_enemy_spots(battle, side), _enemy_spots(before, side)) for side in encounter.sides}
    for fleet in [fleet for fleet in context.fleets_in(encounter) if fleet.tasks]:
        own = [combatants[ship.id] for ship in fleet.ships if ship.id in combatants]
        enemies, were = spots[fleet.side]
        has_stayed = all(member.since >= fleet.since for member in encounter.members_of(fleet))
        clear = [
            c
            for c in own
            if chart_square(battle, c.at) == fleet.at
            and (has_stayed or c.intent is Intent.LET_GO)
            and _is_left_behind(c, enemies, starts.get(c.ship.id, c.at), were)
        ]
        if len(clear) < len(own):
            tows = {c.ship.towing for c in own}
            free = [c for c in clear if not (_is_armed(c) or c.ship.is_hulk or c.ship.number in tows)]
            clear = free if _may_split(context, fleet, own) else []
        if any(combatant.ship.speed or combatant.ship.goodies for combatant in clear):
            _release(context, encounter, fleet, [combatant.ship.id for combatant in clear])


def _is_armed(combatant: Combatant) -> bool:
    return bool(combatant.ship.guns or combatant.ship.working_beams)


def _may_split(context: WeekContext, fleet: Fleet, own: list[Combatant]) -> bool:
    """Merchants with no work here do not sail off from an escort that only waits for the end."""
    has_work = fleet.tasks[0].in_place or goodies_to_land(context, fleet) > 0
    return has_work or any(_is_armed(c) and c.intent not in (Intent.LET_GO, Intent.WAIT) for c in own)


def _is_left_behind(combatant: Combatant, enemies: list[Spot], start: Spot, were: list[Spot]) -> bool:
    """`start` and `were` are where it and the enemies began the turn."""
    if combatant.surrendering or (combatant.duty.pursues and combatant.ship.guns):
        return False
    is_alone = board_of(combatant.at) not in map(board_of, enemies)
    return is_alone and _gap(combatant.at, enemies) >= max(FROM_ENEMIES, min(_gap(start, were), FAR_BEHIND))


def _enemy_spots(battle: Battle, side: Side) -> list[Spot]:
    return [combatant.at for combatant in battle.combatants if side in combatant.contacts]


def _gap(spot: Spot, others: Iterable[Spot]) -> int:
    return min((distance(spot, other) for other in others), default=FROM_ENEMIES)


def _release(context: WeekContext, encounter: Encounter, fleet: Fleet, ships: list[ShipId]) -> None:
    take_off_board(context.world, encounter, ships)
    text = (
        f"is left behind by the battle at {context.where(fleet.side, fleet.at)}, and goes on with its tasks."
    )
    if rest := [ship.number for ship in fleet.ships if ship.id in encounter.members]:
        part = context.power(fleet).detach(fleet, rest)
        part.at = min(ship_squares(encounter.battle)[fleet.side, number] for number in rest)
        send_to_join(part, fleet)
        text += f" Its ships that are still in the battle are now {part.name}."
    context.report(fleet, EventKind.BATTLE, "9.3", text)


def _is_on_its_way_out(ship: Combatant) -> bool:
    """It flees, or has tasks elsewhere and only keeps its distance."""
    return ship.intent is Intent.FLEE or (ship.intent is Intent.KEEP_OFF and ship.duty.busy)
