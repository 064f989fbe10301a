"""Phase 5: who is now in contact with whom (rules 8.1, 8.2, 9.3, 9.6)."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain, zip_longest

from msgspec import structs

from workbench.battle.entry import enter, without
from workbench.battle.sight import view
from workbench.battle.state import MOST_SHIPS, Arrival, Battle, Combatant, Observation
from workbench.campaign.power import by_state
from workbench.campaign.week.contact.boards import (
    adopt,
    board_at,
    briefed,
    chart_square,
    laid_out,
    ship_squares,
    squares_of,
    up_to_date,
)
from workbench.campaign.week.contact.division import divide
from workbench.campaign.week.contact.lapses import lift_lapse
from workbench.campaign.week.context import Passage, WeekContext
from workbench.campaign.week.movement.sailing import look_about
from workbench.campaign.world import Encounter, Member, Status, World
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import Sighting
from workbench.orders.combat import Stance
from workbench.orders.standing import Standing
from workbench.rules.dice import Roll
from workbench.rules.ships import Ship, ShipId
from workbench.rules.sides import Side
from workbench.space.layout import Layout
from workbench.space.square_board import on_the_first_board
from workbench.space.squares import Square, direction_to, square_text

SHADOW_RANGE = 61
SIGHTINGS_KEPT = 200

Acquaintance = dict[ShipId, dict[Side, Observation]]
"""What is known of followers and the followed, who stay in contact from one square to the next."""


def part_company(context: WeekContext) -> Acquaintance:
    """Takes the fleets that have moved on out of their meetings."""
    chases = [passage for passage in context.moves.passages.values() if _has_caught_up(passage)]
    in_sight = (*chases, *_followed(context, chases))
    still_seen = {ship.id for passage in in_sight for ship in passage.fleet.ships}
    known = {ship: seen for ship, seen in context.fighting.observed.items() if ship in still_seen}
    for encounter in context.world.encounters:
        known |= {c.ship.id: c.contacts for c in encounter.battle.combatants if c.ship.id in still_seen}
        if encounter.status is not Status.FIGHTING:
            moved = [fleet for fleet in context.fleets_in(encounter) if context.passage(fleet).moved]
            take_off_board(context.world, encounter, [ship.id for fleet in moved for ship in fleet.ships])
    return known


def meet(context: WeekContext, known: Acquaintance) -> None:
    """Ends what is over, brings newcomers onto the boards and opens new meetings."""
    claimed = break_up(context)
    members = {
        ship for encounter in context.world.encounters for ship in chain(encounter.members, encounter.aloof)
    }
    loose: dict[Square, list[Fleet]] = defaultdict(list)
    for power in context.powers:
        for fleet in power.in_order():
            if not fleet.grabbed and (not members or any(ship.id not in members for ship in fleet.ships)):
                loose[fleet.at].append(fleet)
    shared = [at for at, fleets in loose.items() if at in claimed or fleets[0].side is not fleets[-1].side]
    for square in sorted(shared):
        encounter = claimed.get(square)
        if encounter is None and not context.world.in_grabber(square):
            encounter = Encounter(square, Battle(Layout(), square=square))
            context.world.encounters.append(encounter)
        if encounter and (joining := _those_that_join(context, encounter, loose[square])):
            _bring_in(context, encounter, joining, members, known)


def break_up(context: WeekContext) -> dict[Square, Encounter]:
    """Drops the encounters that are over, and returns the rest by the squares that they cover.

    Where a battle has spread into another encounter's square, that one's ships join it where they are.
    """
    claimed: dict[Square, Encounter] = {}
    going_on = []
    for old in sorted(
        context.world.encounters, key=lambda encounter: encounter.status is not Status.FIGHTING
    ):
        for encounter in _remains(context, old):
            squares = squares_of(encounter.battle)
            if claimed.keys().isdisjoint(squares):
                claimed |= dict.fromkeys(squares, encounter)
                going_on.append(encounter)
            else:
                divide(context, encounter)
                for combatant in encounter.battle.combatants:
                    context.fighting.places[combatant.ship.id] = on_the_first_board(combatant.at)
    context.world.encounters = going_on
    return claimed


def take_off_board(world: World, encounter: Encounter, ships: Collection[ShipId]) -> None:
    if ships:
        adopt(world, encounter, without(up_to_date(world, encounter), ships))


def stir(world: World, encounter: Encounter, fleet: Fleet, standing: Standing | None) -> None:
    """A new option holds in a battle that has begun, and a new order to close lifts a lapse (rule 9.6)."""
    for ship in fleet.ships if standing and standing.on_meeting else ():
        if ship.id in encounter.members:
            encounter.members[ship.id] = structs.replace(encounter.members[ship.id], option=None)
    manoeuvre = standing.guidelines.manoeuvre if standing and standing.guidelines else None
    if manoeuvre and manoeuvre.stance is Stance.CLOSE and encounter.status is not Status.FIGHTING:
        lift_lapse(world, fleet)


def note_sightings(context: WeekContext, battle: Battle) -> None:
    """Each side remembers the enemies and the planets that it sees (rule 13)."""
    for side in sorted({combatant.ship.side for combatant in battle.combatants}):
        power, seen = context.world.powers[side], view(battle, side)
        enemies = defaultdict(list)
        for counter in seen.counters:
            if not counter.ship:
                enemies[chart_square(battle, counter.at)].append(counter)
        for square, counters in enemies.items():
            sizes = [counter.size for counter in counters if counter.side is counters[0].side]
            sizes.sort(key=lambda size: -size.rank)
            power.sightings.pop(square, None)
            power.sightings[square] = Sighting(context.week, square, counters[0].side, tuple(sizes))
        for square in list(power.sightings)[:-SIGHTINGS_KEPT]:
            del power.sightings[square]
        stars = (chart_square(battle, star) for star in seen.layout.stars)
        power.planets_seen += [square for square in stars if square not in power.planets_seen]


def _has_caught_up(passage: Passage) -> bool:
    return passage.quarry is not None and passage.moved and passage.fleet.at == passage.quarry.fleet.at


def _followed(context: WeekContext, chases: list[Passage]) -> set[Passage]:
    """Their quarries, and the friends that took the very same steps, such as an escort."""
    trails = {(p.quarry.fleet.side, *p.quarry.squares) for p in chases if p.quarry}
    passages = context.moves.passages.values() if trails else ()
    return {passage for passage in passages if (passage.fleet.side, *passage.squares) in trails}


def _remains(context: WeekContext, encounter: Encounter) -> list[Encounter]:
    """Itself if it goes on; for a battle that is over, a truce in each square that enemies still share."""
    contested = len(encounter.sides) > 1
    if encounter.status is not Status.FIGHTING or (contested and not encounter.battle.ended):
        return [encounter] if contested else []
    divide(context, encounter)
    battle, truces = encounter.battle, []
    for square in squares_of(battle):
        members = {ship: structs.replace(member, option=None) for ship, member in encounter.members.items()}
        truce = Encounter(square, battle, members, Status.TRUCE)
        take_off_board(
            context.world, truce, [ship for ship, at in ship_squares(battle).items() if at != square]
        )
        if len(truce.sides) > 1 and not context.world.in_grabber(square):
            truces.append(truce)
    return truces


def _those_that_join(context: WeekContext, encounter: Encounter, fleets: list[Fleet]) -> list[Fleet]:
    """All, where enemies share the square. A battle that only friends fight there draws in new warships."""
    on_board = (side for (side, _), at in ship_squares(encounter.battle).items() if at == fleets[0].at)
    if len({*on_board, *(fleet.side for fleet in fleets)}) > 1:
        return fleets
    return [fleet for fleet in fleets if fleet.guns and fleet.since == context.week]


def _bring_in(
    context: WeekContext, encounter: Encounter, fleets: list[Fleet], members: set[ShipId], known: Acquaintance
) -> None:
    world, square = context.world, fleets[0].at
    battle = laid_out(world, up_to_date(world, encounter), [square], context.dice.undated)
    ships = _those_that_fit([s for fleet in fleets for s in fleet.ships if s.id not in members], battle)
    chases = [passage for passage in map(context.passage, fleets) if _has_caught_up(passage)]
    followed, pursued = _followed(context, chases), _followed(context, [p for p in chases if p.pursuing])
    longest_gun = max((s.design.gun_range for fleet in fleets for s in fleet.ships if s.guns), default=1)
    gaps = {passage: longest_gun if passage.pursuing else SHADOW_RANGE for passage in chases}
    lots = {power.side: lot for lot, power in enumerate(context.powers)}
    board, arrivals = board_at(battle, square), []
    for ship in ships:
        passage = context.passage(world.powers[ship.side].fleet_of[ship.number])
        origin = passage.squares[-2] if passage.moved else None
        member = encounter.members[ship.id] = Member(
            context.week, origin, passage in followed, passage in pursued
        )
        combatant = briefed(world, Combatant(ship, (0, 0), contacts=known.get(ship.id, {})), ship)
        came_from = direction_to(square, origin) if origin else None
        gap, lot = gaps.get(passage), lots[ship.side]
        place = context.fighting.places.get(ship.id)
        arrivals.append(Arrival(combatant, came_from, passage.time, board, member.followed, gap, lot, place))
    label = f"at {square_text(square)}"
    dice = context.dice.public.afresh(context.ruling.dice).within(label)
    adopt(world, encounter, enter(battle, arrivals, dice, context.dice.hidden.within(label), world.house))
    for fleet in fleets:
        look_about(context, fleet, square)
    _announce(context, encounter, square, ships, tuple(dice.rolls))


def _those_that_fit(ships: list[Ship], battle: Battle) -> list[Ship]:
    """Past the limit of a battle, the sides take turns to send in their strongest; the rest wait."""
    room = MOST_SHIPS - len(battle.combatants)
    if len(ships) <= room:
        return ships
    ships = sorted(ships, key=lambda ship: (-ship.factor, by_state(ship)))
    ranks = zip_longest(*([ship for ship in ships if ship.side is side] for side in Side))
    chosen: list[Ship] = []
    for rank in ranks:
        if len(chosen) + len(present := [ship for ship in rank if ship]) <= room:
            chosen += present
    return chosen


def _announce(
    context: WeekContext, encounter: Encounter, square: Square, ships: list[Ship], rolls: tuple[Roll, ...]
) -> None:
    new = {ship.id for ship in ships}
    for side in sorted(encounter.sides):
        fleet_of = context.world.powers[side].fleet_of
        own = ", ".join(dict.fromkeys(fleet_of[ship.number].name for ship in ships if ship.side is side))
        seen = [c for c in encounter.battle.combatants if side in c.contacts and (own or c.ship.id in new)]
        by_side = defaultdict(list)
        for combatant in sorted(seen, key=lambda c: c.contacts[side].number):
            contact = f"contact {combatant.contacts[side].number} ({combatant.ship.design.size})"
            by_side[combatant.ship.side].append(contact)
        if by_side:
            enemies = "; ".join(f"{enemy}: {', '.join(contacts)}" for enemy, contacts in by_side.items())
            who = f"{own} in contact with" if own else "New arrivals from"
            text = f"At {context.where(side, square)}: {who} {enemies}."
            context.tell(side, EventKind.SIGHTING, "8.1", text, at=square, rolls=rolls)
