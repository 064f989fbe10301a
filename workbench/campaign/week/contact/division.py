"""A fleet that a battle has spread over several squares is divided, and sent to gather again (rule 9.3)."""

from collections import defaultdict

from msgspec import structs

from workbench.battle.entry import enter, without
from workbench.battle.state import Arrival
from workbench.campaign.knowledge import known_place
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.blockades import covers_the_planet
from workbench.campaign.week.contact.boards import board_at, chart_square, ship_squares
from workbench.campaign.week.contact.lapses import is_bound
from workbench.campaign.week.contact.retreats import give_up_square
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.campaign.world import Encounter
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import GoTo, Join, Tow, Wait
from workbench.rules.ships import Ship, ShipId
from workbench.rules.sides import PLAYERS
from workbench.space.squares import Direction, Square, distance, square_text, step


def divide(context: WeekContext, encounter: Encounter) -> None:
    squares = ship_squares(encounter.battle)
    for fleet in context.fleets_in(encounter):
        _divide(context, encounter, fleet, squares)


def recall_to_landings(context: WeekContext, encounter: Encounter) -> None:
    """At a battle's end, a fleet that can now land calls in its ships from the boards around."""
    fleets = context.fleets_in(encounter)
    for fleet in (fleet for fleet in fleets if goodies_to_land(context, fleet)):
        battle, ships = encounter.battle, {ship.id for ship in fleet.ships if ship.speed}
        if any(
            covers_the_planet(battle, other, fleet.at) for other in fleets if other.side is not fleet.side
        ):
            continue
        ways = {step(fleet.at, way): way for way in Direction}
        arrivals = [
            Arrival(c, way, board=board_at(battle, fleet.at))
            for c in battle.combatants
            if c.ship.id in ships
            and not (c.held or c.ship.towing)
            and (way := ways.get(chart_square(battle, c.at)))
        ]
        if arrivals:
            others = without(battle, [arrival.combatant.ship.id for arrival in arrivals])
            hidden = context.dice.hidden.within(f"recall at {square_text(fleet.at)}")
            back = enter(others, arrivals, hidden, hidden, context.world.house)
            encounter.battle = structs.replace(back, lull=battle.lull)


def gather_fugitives(context: WeekContext) -> None:
    """Ships leave a battle one by one (rule 9.4). When all are out, the foremost waits for the others."""
    for power in context.powers:
        groups: dict[str, list[Fleet]] = defaultdict(list)
        for fleet in (fleet for fleet in power.fleets.values() if fleet.fled_as):
            groups[fleet.fled_as].append(fleet)
        for name, parts in groups.items():
            parent = power.fleet(name)
            if not (parent and context.in_battle(parent)) and not any(
                context.passage(p).retreat_to for p in parts
            ):
                _gather(context, parts)


def _gather(context: WeekContext, parts: list[Fleet]) -> None:
    """New orders clear what was barred, so a part that has had any is left to them."""
    for part in parts:
        part.fled_as = ""
    free = [
        p for p in parts if p.tasks and p.barred and p.speed and not (p.grabbed or context.encounter_of(p))
    ]
    if len(free) < 2:
        return
    free.sort(key=lambda part: (len(part.tasks), -distance(part.at, part.barred[-1]), part.at, part.name))
    first, *others = free
    if weeks := max(-(-distance(part.at, first.at) // part.speed) for part in others):
        first.tasks.insert(0, Wait(weeks))
    for part in others:
        barred = part.barred
        send_to_join(part, first)
        part.barred = barred
    names = ", ".join(part.name for part in others)
    context.report(first, EventKind.MEETING, "8.3", f"waits to be joined by {names}, after their flight.")


def send_back(context: WeekContext, fleet: Fleet, square: Square) -> None:
    """A fleet that a battle carries off returns for a task that was meant for that square."""
    if fleet.tasks and fleet.tasks[0].in_place:
        fleet.tasks.insert(0, GoTo(known_place(context.world, fleet.side, square)))


def send_to_join(part: Fleet, fleet: Fleet) -> None:
    if fleet.tasks and fleet.side in PLAYERS:
        set_tasks(part, (Join(fleet.name),) if any(ship.speed for ship in part.ships) else (), None)


def _divide(context: WeekContext, encounter: Encounter, fleet: Fleet, squares: dict[ShipId, Square]) -> None:
    """The name and the tasks stay with the part that can best make its landing, or else with the largest."""
    origin, lands = fleet.at, goodies_to_land(context, fleet) > 0
    parts: dict[Square, list[Ship]] = defaultdict(list)
    for ship in fleet.ships:
        parts[squares.get(ship.id, origin)].append(ship)
    stranded = [s for at, ships in parts.items() for s in ships if s.goodies and not s.speed and at != origin]

    def rank(square: Square) -> tuple[object, ...]:
        ships = parts[square]
        at_hand = sum(ship.goodies for ship in ships if ship not in stranded) if lands else 0
        return at_hand, any(ship.speed for ship in ships), len(ships), square

    *others, main = sorted(parts, key=rank)
    for square in others:
        part = context.power(fleet).detach(fleet, [ship.number for ship in parts[square]])
        text = f"is left at {context.where(fleet.side, square)} by the battle, and is now {part.name}."
        context.report(fleet, EventKind.BATTLE, "9.3", f"has a part that {text}")
        _put(context, part, square)
        send_to_join(part, fleet)
    if lands and main != origin and _is_lost(context, encounter, fleet, squares):
        give_up_square(
            context, fleet, origin, Skipped("6.1", "the battle is over, and the enemy is still there")
        )
    elif lands and (tows := _tows(fleet, stranded)):
        fleet.tasks[:0] = [*tows, GoTo(known_place(context.world, fleet.side, origin))]
    elif main != origin:
        send_back(context, fleet, origin)
    _put(context, fleet, main)


def _put(context: WeekContext, fleet: Fleet, square: Square) -> None:
    if fleet.at != square:
        fleet.at, fleet.since = square, context.week
    fleet.ransomed = context.world.in_grabber(square)


def _is_lost(context: WeekContext, encounter: Encounter, fleet: Fleet, squares: dict[ShipId, Square]) -> bool:
    """Whether it let the battle lapse, with an armed enemy left in the square where it was to land."""
    enemies = (c.ship for c in encounter.battle.combatants if c.ship.side is not fleet.side)
    is_held = any(enemy.guns and squares[enemy.id] == fleet.at for enemy in enemies)
    return is_held and is_bound(context.world, fleet, encounter.members)


def _tows(fleet: Fleet, stranded: list[Ship]) -> list[Tow]:
    """One for each stopped carrier, as far as the fleet's free tugs go."""
    tugs = sum(any(map(ship.can_tow, stranded)) for ship in fleet.ships if not ship.towing)
    return [Tow(ship.number) for ship in sorted(stranded, key=lambda s: (-s.goodies, s.number))[:tugs]]
