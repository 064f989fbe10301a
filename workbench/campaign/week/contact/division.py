"""How a battle divides a fleet, and how its parts are sent to gather again (rules 8.3, 9.3)."""

from collections import defaultdict

from msgspec import structs

from workbench.battle.entry import enter, without
from workbench.battle.sight import view
from workbench.battle.state import Arrival
from workbench.campaign.knowledge import known_place
from workbench.campaign.week.cargo.landings import goodies_to_land
from workbench.campaign.week.contact.blockades import covers_the_planet
from workbench.campaign.week.contact.boards import adopt, board_at, chart_square, ship_squares, up_to_date
from workbench.campaign.week.contact.lapses import is_bound
from workbench.campaign.week.contact.retreats import give_up_square, way_back
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.movement.sailing import enter as sail_into
from workbench.campaign.week.orders.fleet_changes import set_tasks
from workbench.campaign.world import Encounter
from workbench.intel.battles import Intent
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import OnMeeting, Option
from workbench.orders.tasks import GoTo, Join, Tow
from workbench.rules.ships import Ship, ShipId
from workbench.rules.sides import PLAYERS
from workbench.space.squares import Direction, Square, distance, square_text, step
from workbench.tactics.estimates import estimate

SLOWEST_WARSHIP = 4


def divide(context: WeekContext, encounter: Encounter) -> None:
    squares = ship_squares(encounter.battle)
    for fleet in context.fleets_in(encounter):
        parts = _divide(context, encounter, fleet, squares)
        if _would_go_back(encounter, fleet, squares):
            return_to_post(context, fleet, encounter.at)
        for part in parts:
            if not part.tasks and _would_go_back(encounter, part, squares):
                send_to_join(part, fleet, even_if_idle=True)


def _would_go_back(encounter: Encounter, fleet: Fleet, squares: dict[ShipId, Square]) -> bool:
    """It was not fleeing, and no enemy is left where the battle began."""
    ships = {ship.id for ship in fleet.ships}
    flees = any(c.intent is Intent.FLEE for c in encounter.battle.combatants if c.ship.id in ships)
    is_taken = any(side is not fleet.side and at == encounter.at for (side, _), at in squares.items())
    return not (flees or is_taken)


def hold_back_carriers(context: WeekContext, encounter: Encounter, fleet: Fleet) -> None:
    """Carriers that came on under the enemy's guns step back by option 1, and return after the battle."""
    if not (_may_hold_back(context, encounter, fleet) and _is_exposed(encounter, fleet)):
        return
    passage, star = context.passage(fleet), fleet.at
    square = way_back(context, encounter, passage, OnMeeting(Option.RETREAT))
    if square is None:
        return
    text = f"came on under the enemy's guns, so it steps back to {context.where(fleet.side, square)}."
    if warships := [ship.number for ship in fleet.ships if not ship.design.fragile]:
        escort = context.power(fleet).detach(fleet, warships)
        send_to_join(escort, fleet)
        text += f" Its warships stay to clear the way, as {escort.name}."
    context.report(fleet, EventKind.MEETING, "8.3", text)
    battle = without(up_to_date(context.world, encounter), [ship.id for ship in fleet.ships])
    adopt(context.world, encounter, battle)
    send_back(context, fleet, star)
    sail_into(context, passage, square, distance(star, square))
    passage.points = 0


def _may_hold_back(context: WeekContext, encounter: Encounter, fleet: Fleet) -> bool:
    """It has just come to land, of its own will, and has not been told how to move."""
    members = [member for (side, _), member in encounter.members.items() if side is fleet.side]
    has_come = all(m.came_from and m.since == context.week - 1 and not m.followed for m in members)
    guidelines = context.power(fleet).standing(fleet).guidelines
    is_bound_up = any(ship.towing or ship.id in context.given.plots for ship in fleet.ships)
    is_free = not (is_bound_up or (guidelines and guidelines.manoeuvre))
    return has_come and is_free and goodies_to_land(context, fleet) > 0


def _is_exposed(encounter: Encounter, fleet: Fleet) -> bool:
    """It has an escort, and a carrier that could not be out of an enemy's range after the first move."""
    counters = view(encounter.battle, fleet.side).counters
    ranges = [(enemy.at, estimate(enemy).gun_range) for enemy in counters if not enemy.ship]
    carriers = [(c.at, c.ship.speed) for c in counters if c.ship and c.ship.goodies and c.fleet == fleet.name]
    return any(c.ship and c.ship.guns for c in counters) and any(
        reach and distance(at, spot) + speed <= reach + SLOWEST_WARSHIP
        for at, speed in carriers
        for spot, reach in ranges
    )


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


def send_back(context: WeekContext, fleet: Fleet, square: Square) -> None:
    """A fleet that a battle carries off returns for a task that was meant for that square."""
    if fleet.tasks and fleet.tasks[0].in_place:
        fleet.tasks.insert(0, GoTo(known_place(context.world, fleet.side, square)))


def return_to_post(context: WeekContext, fleet: Fleet, square: Square) -> None:
    """A player's fleet that was waiting, or lay idle at a star, goes back after a chase or a battle."""
    is_post = fleet.tasks[0].in_place if fleet.tasks else square in context.world.galaxy.numbers
    if is_post and square != fleet.at and fleet.side in PLAYERS and any(ship.speed for ship in fleet.ships):
        place = known_place(context.world, fleet.side, square)
        if fleet.tasks:
            fleet.tasks.insert(0, GoTo(place))
        else:
            set_tasks(fleet, (GoTo(place),), None)
        context.report(fleet, EventKind.MEETING, "8.3", f"will go back to {place.label} afterwards.")


def send_to_join(part: Fleet, fleet: Fleet, *, even_if_idle: bool = False) -> None:
    if (fleet.tasks or even_if_idle) and fleet.side in PLAYERS:
        set_tasks(part, (Join(fleet.name),) if any(ship.speed for ship in part.ships) else (), None)


def _divide(
    context: WeekContext, encounter: Encounter, fleet: Fleet, squares: dict[ShipId, Square]
) -> list[Fleet]:
    """Gives the other parts. The name and tasks stay with the one that can best land, or else the largest."""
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
    detached = [context.power(fleet).detach(fleet, [ship.number for ship in parts[at]]) for at in others]
    for square, part in zip(others, detached, strict=True):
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
    return detached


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
