"""A fleet's steps on the chart, and what it finds and suffers on the way (rules 7, 13)."""

from collections.abc import Iterable

from msgspec import structs

from workbench.campaign.knowledge import glimpse, is_identified
from workbench.campaign.power import Glimpse, by_state, roll_call
from workbench.campaign.week.contact.blockades import waits_for_yard
from workbench.campaign.week.contact.choices import battles_to_shun
from workbench.campaign.week.context import Passage, Skipped, WeekContext
from workbench.campaign.week.movement.navigation import OFFSETS, Navigator, digits, squares_along
from workbench.campaign.week.movement.skips import OutOfReach
from workbench.campaign.week.towing import regroup
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.places import Place
from workbench.rules.money import mt_text
from workbench.rules.sides import PLAYERS
from workbench.space.squares import Square, distance, square_text
from workbench.space.zones import Zone, ZoneKind

_FOUND = {
    ZoneKind.ASTEROIDS: "an asteroid zone",
    ZoneKind.GRABBER: "a Galactic Grabber",
    ZoneKind.DOMAIN: "the domain of an independent group",
}


def sail_to(context: WeekContext, passage: Passage, end: Square, navigator: Navigator | None = None) -> bool:
    """Moves along the route to `end` while points last, and says whether the fleet is there."""
    fleet = passage.fleet
    if fleet.at == end:
        return True
    if end in fleet.barred:
        if waits_for_yard(context.world, fleet, end):
            return False
        raise OutOfReach("8.3", f"{_why_barred(context, fleet, end)}, so it keeps away until new orders")
    if passage.points == 0:
        return False
    navigator = navigator or context.navigator(fleet.side)
    steps = navigator.steps(fleet, end)
    if steps is None:
        raise OutOfReach("7.2", "there is no open way there")
    taken, battles = 0, battles_to_shun(context, fleet)
    while taken < len(steps) and passage.points:
        if battles and _would_stop_in(battles, passage, steps[taken:]):
            _keep_out_of_battle(context, passage)
            break
        dx, dy = OFFSETS[steps[taken]]
        ahead = (fleet.at[0] + dx, fleet.at[1] + dy)
        if dx and dy and passage.points == 1:
            corner = _corner(navigator, fleet, ahead, end)
            steps, taken = digits([corner, ahead]) + steps[taken + 1 :], 0
            enter(context, passage, corner, 1)
        else:
            taken += 1
            enter(context, passage, ahead, 2 if dx and dy else 1)
    fleet.course = navigator.course(fleet, end, steps[taken:])
    return fleet.at == end


def _would_stop_in(squares: set[Square], passage: Passage, steps: str) -> bool:
    """Whether the next step is among them, and its points or its way end before it is out again."""
    last, points = passage.fleet.at, passage.points
    for taken, square in enumerate(squares_along(last, steps)):
        points -= distance(last, square)
        if points < 0:
            return bool(taken) or not squares.isdisjoint([(last[0], square[1]), (square[0], last[1])])
        if square not in squares:
            return False
        last = square
    return True


def _keep_out_of_battle(context: WeekContext, passage: Passage) -> None:
    passage.points = 0
    if passage.moved or context.week in (context.world.mailing_start, passage.fleet.since + 1):
        here = context.where(passage.fleet.side, passage.fleet.at)
        context.report(
            passage.fleet, EventKind.MEETING, "8.3", f"waits at {here}, to keep out of the battle ahead."
        )


def _why_barred(context: WeekContext, fleet: Fleet, square: Square) -> str:
    star = context.world.galaxy.star_at(square)
    is_guarded = star and star.group and is_identified(context.world, fleet.side, star)
    if any(area.holds(square) for area in fleet.standing.avoid):
        return "that may be in the domain of the guard that it ran from"
    return "it has run from the guard of that group" if is_guarded else "the enemy turned it back from there"


def reach(context: WeekContext, passage: Passage, place: Place) -> bool:
    """As `sail_to`, and the side is told of the arrival."""
    fleet = passage.fleet
    if fleet.at == place.at:
        return True
    if not passage.speed:
        raise Skipped("4.3", "it cannot move")
    arrived = sail_to(context, passage, place.at)
    if arrived:
        context.report(fleet, EventKind.ARRIVAL, "7.2", f"reaches {context.where(fleet.side, place.at)}.")
    return arrived


def sail_along(context: WeekContext, passage: Passage, squares: Iterable[Square]) -> None:
    """Takes these very steps, as far as the points go."""
    for square in squares:
        points = distance(passage.fleet.at, square)
        if points > passage.points:
            return
        enter(context, passage, square, points)


def retraces(context: WeekContext, passage: Passage) -> bool:
    """One that makes for a fleet and is stopped head-on keeps its steps, wherever that fleet now ends."""
    halt = context.moves.halts.get(passage.key)
    if halt:
        sail_along(context, passage, halt[len(passage.squares) :])
    return bool(halt)


def enter(context: WeekContext, passage: Passage, square: Square, points: int) -> None:
    fleet, galaxy = passage.fleet, context.world.galaxy
    left, fleet.at, fleet.since = fleet.at, square, context.journal.week
    passage.points -= points
    passage.squares.append(square)
    passage.spent.append(passage.speed - passage.points)
    if len(passage.spent) == passage.halt_after:
        passage.points = 0
    zones = galaxy.secret_zones.get(square, ())
    if zones or fleet.way_in:
        _note_way_in(context, fleet, left)
    if not zones and not fleet.ransomed and square not in galaxy.numbers:
        return
    look_about(context, fleet, square)
    behind = galaxy.secret_zones.get(left, ())
    if fleet.ransomed:
        fleet.ransomed = any(zone.kind is ZoneKind.GRABBER and zone in behind for zone in zones)
    for zone in zones:
        if zone.kind is ZoneKind.ASTEROIDS and zone not in behind:
            _run_the_asteroids(context, fleet)
        elif zone.kind is ZoneKind.GRABBER and not fleet.ransomed:
            fleet.grabbed, passage.points = True, 0
            text = f"is held by a Galactic Grabber at {square_text(square)}. The ransom is 1 GU a ship."
            context.report(fleet, EventKind.HAZARD, "7.4", text)


def _note_way_in(context: WeekContext, fleet: Fleet, left: Square) -> None:
    was_in, is_in = (
        any(zone.kind is ZoneKind.DOMAIN for zone in context.world.galaxy.secret_zones.get(at, ()))
        for at in (left, fleet.at)
    )
    if fleet.side in PLAYERS and not (was_in and is_in):
        fleet.way_in = (left, fleet.at) if is_in else None


def look_about(context: WeekContext, fleet: Fleet, square: Square) -> None:
    """The side learns of the star and the secret zones in a square that one of its ships is in."""
    if fleet.side not in PLAYERS:
        return
    world, power = context.world, context.power(fleet)
    for zone in world.galaxy.secret_zones.get(square, ()):
        _chart(context, fleet, zone, square)
    if square in world.galaxy.numbers:
        before = power.stars_seen.get(square)
        now = glimpse(world, fleet.side, square, context.week)
        if now.owner is not fleet.side and (not before or (before.owner, before.gu) != (now.owner, now.gu)):
            _announce(context, fleet, square, now, is_new=before is None)


def _corner(navigator: Navigator, fleet: Fleet, ahead: Square, end: Square) -> Square:
    """Half of a diagonal, so that the week's last point is not wasted (rule 7.2)."""
    corners = [(ahead[0], fleet.at[1]), (fleet.at[0], ahead[1])]
    if abs(end[1] - fleet.at[1]) > abs(end[0] - fleet.at[0]):
        corners.reverse()
    avoided = navigator.avoided(fleet)

    def drawbacks(corner: Square) -> tuple[bool, ...]:
        is_avoided = any(area.holds(corner) for area in avoided)
        is_closed = not navigator.open.is_open(corner)
        return (
            is_closed,
            corner in fleet.barred,
            is_avoided,
            corner in navigator.hazards,
            corner in navigator.domains,
        )

    return min(corners, key=drawbacks)


def _chart(context: WeekContext, fleet: Fleet, zone: Zone, square: Square) -> None:
    found = context.power(fleet).zones_found.setdefault(zone.kind, {})
    if square in found:
        return
    x, y = square
    if not any((x + dx, y + dy) in found for dx, dy in OFFSETS.values()):
        text = f"{fleet.name} finds {_FOUND[zone.kind]} at {square_text(square)}."
        context.tell(fleet.side, EventKind.DISCOVERY, "13", text, at=square, fleet=fleet.name)
    found[square] = context.week


def _announce(context: WeekContext, fleet: Fleet, square: Square, seen: Glimpse, *, is_new: bool) -> None:
    star = context.world.star(square)
    name = context.where(fleet.side, square)
    facts = [f"held by {seen.owner} with {seen.gu} GU" if seen.owner else "unowned"]
    if is_new:
        facts.insert(0, f"worth {mt_text(star.production)} a week")
        if star.group:
            facts.insert(0, f"one of the {star.group} group")
        if star.home_of:
            facts.insert(0, f"star {context.world.galaxy.numbers[square]}, the enemy's home")
    kind = EventKind.SIGHTING if seen.owner else EventKind.DISCOVERY
    text = f"{fleet.name} sees {name}: {', '.join(facts)}."
    context.tell(fleet.side, kind, "13", text, at=square, fleet=fleet.name)


def _run_the_asteroids(context: WeekContext, fleet: Fleet) -> None:
    """Rule 7.3. Each side's rolls are counted apart, so that the enemy's passing cannot shift them."""
    event = f"asteroids at {square_text(fleet.at)}"
    before = context.moves.asteroid_rolls[fleet.side, fleet.at]
    context.moves.asteroid_rolls[fleet.side, fleet.at] += len(fleet.ships)
    ships = context.dice.hidden.shuffled(f"{event} order {before}", sorted(fleet.ships, key=by_state))
    rolls = tuple(context.dice.hidden.roll(f"{event} roll {before + n}") for n in range(1, len(ships) + 1))
    struck = [ship for ship, roll in zip(ships, rolls, strict=True) if roll.value == 1]
    context.power(fleet).refit(structs.replace(ship, asteroid_damage=True) for ship in struck)
    result = "No ship rolls a 1."
    if struck:
        result = f"A roll of 1 leaves {roll_call(struck)} unable to fire, defend or use beams."
    context.report(fleet, EventKind.HAZARD, "7.3", f"enters asteroids at {square_text(fleet.at)}. {result}")
    if any(ship.towing for ship in struck):
        regroup(context, fleet)
    faces = ", ".join(f"#{ship.number} {roll.value}" for ship, roll in zip(ships, rolls, strict=True))
    text = f"Asteroid dice for {fleet.side}'s {fleet.name}: {faces}."
    context.tell(None, EventKind.HAZARD, "7.3", text, at=fleet.at, rolls=rolls)
