"""Reading a campaign file: first its galaxy, then the position on it."""

from itertools import product
from typing import TypeVar

from workbench.campaign.file.schema import (
    CampaignFile,
    CargoEntry,
    FleetEntry,
    PlayerEntry,
    ShipEntry,
    StarEntry,
    ZoneEntry,
)
from workbench.campaign.positions import (
    check_holding,
    check_open,
    check_playable,
)
from workbench.campaign.world import Holding, World
from workbench.errors import Illegal, Unreadable, did_you_mean
from workbench.galaxy.catalogue import printed_star
from workbench.galaxy.map import Galaxy, Star
from workbench.intel.view import Pile
from workbench.rules.money import quarters
from workbench.rules.ship_keys import checked_ship
from workbench.rules.ships import type_named
from workbench.rules.sides import GROUPS, PLAYERS, Side, side_named
from workbench.rules.stars import PRINTED_STARS, StarKind
from workbench.space.squares import Square, check_on_chart, square_text
from workbench.space.systems import BOARD_SIZE, CENTRE, System
from workbench.space.zones import Zone, ZoneKind
from workbench.tomlfile import TomlFile

MOST_ZONE_SQUARES = 200_000

Source = TomlFile[CampaignFile]
_Kind = TypeVar("_Kind", StarKind, ZoneKind)
_PRINTED = {row.name.casefold(): row for row in PRINTED_STARS if row.name}


def read_galaxy(text: str, source: str) -> Galaxy:
    """The stars and zones of a campaign file, which need not be playable yet."""
    return galaxy_in(TomlFile(text, CampaignFile, source))


def galaxy_in(file: Source) -> Galaxy:
    stars: dict[Square, Star] = {}
    names: set[str] = set()
    for index, entry in enumerate(file.content.stars):
        with file.blaming("stars", index):
            star = _star(entry)
            if star.at in stars:
                raise Illegal(
                    f"There is already a star at {square_text(star.at)}; a square holds one (rule 2.2)."
                )
            labels = {
                label.casefold() for label in (star.name, star.home_of and f"home of {star.home_of}") if label
            }
            if labels & names:
                raise Illegal(f"There is already a star {star.name or star.home_of}.")
            stars[star.at] = star
            names |= labels
    zones, room = [], MOST_ZONE_SQUARES
    for index, zone in enumerate(file.content.zones):
        with file.blaming("zones", index):
            zones.append(_zone(zone, room, list(stars.values())))
            room -= len(zones[-1].squares)
    return Galaxy.of(stars.values(), zones)


def players_in(file: Source) -> dict[Side, PlayerEntry]:
    with file.blaming("players"):
        return {side_named(name, PLAYERS): entry for name, entry in file.content.players.items()}


def world_in(file: Source, name: str, galaxy: Galaxy) -> World:
    content = file.content
    with file.blaming("stars"):
        check_playable(galaxy)
    with file.blaming("week"):
        if content.week > content.house_rules.last_week:
            raise Illegal(
                f"Week {content.week} is after the last week, {content.house_rules.last_week} (rule 1.4)."
            )
    world = World.begin(name, galaxy, content.house_rules, content.week)
    for group in () if content.guards else GROUPS:
        world.powers[group].discharge(list(world.powers[group].fleet_of))
        world.powers[group].next_ship = 1
    for side, player in players_in(file).items():
        with file.blaming("players"):
            world.powers[side].pool = quarters(player.pool)
    for table, place in (("stars", _hold), ("fleets", _add_fleet), ("cargo", _stack)):
        for index, entry in enumerate(getattr(content, table)):
            with file.blaming(table, index):
                place(world, entry)
    return world


def standard_star(name: str | None, at: Square, group: Side | None = None) -> Star:
    """What a name implies. Any other name, or none, is a numbered star, or with a group one of its own."""
    printed = _PRINTED.get((name or "").casefold())
    if printed is None and group:
        row = next(row for row in PRINTED_STARS if row.kind is StarKind.GROUP_SECONDARY)
        return Star(at, row.kind, name, group, production=row.production)
    if printed is None:
        return Star(at, name=name)
    return printed_star(printed, at)


def _word(text: str, choices: type[_Kind], what: str) -> _Kind:
    wanted = " ".join(text.casefold().replace("_", " ").split())
    if wanted not in list(choices):
        hint = did_you_mean(text, choices) or f" Choose from {', '.join(choices)}."
        raise Unreadable(f'There is no kind of {what} "{text}".{hint}')
    return choices(wanted)


def _star(entry: StarEntry) -> Star:
    check_on_chart(entry.at)
    name = " ".join((entry.name or "").split()) or None
    if name and name.isdecimal():
        raise Illegal(f'A star cannot be named "{name}": that would read as a catalogue number.')
    group = side_named(entry.group, GROUPS) if entry.group else None
    star = standard_star(name, entry.at, group)
    kind = _word(entry.kind, StarKind, "star") if entry.kind else star.kind
    home_of = side_named(entry.home_of, PLAYERS) if entry.home_of else star.home_of
    if (kind is StarKind.MAJOR_HOME) != bool(home_of):
        raise Illegal('A major home is named Phrog or Tode, or has both kind = "major home" and home_of.')
    group = group or star.group
    if (kind in (StarKind.GROUP_MAJOR, StarKind.GROUP_SECONDARY)) != bool(group):
        raise Illegal(f"A star of the kind {kind} {'cannot have' if group else 'needs'} a group.")
    usual = star if kind is star.kind else next(row for row in PRINTED_STARS if row.kind is kind)
    production = usual.production if entry.production is None else quarters(entry.production)
    return Star(
        entry.at, kind, star.name, group, home_of, entry.suns or star.suns, production, _system(entry)
    )


def _system(entry: StarEntry) -> System | None:
    if entry.planets is None:
        if entry.value:
            raise Illegal("A value planet needs the list of planets.")
        return None
    for x, y in entry.planets:
        on_the_star = max(abs(x - CENTRE[0]), abs(y - CENTRE[1])) <= 1
        if on_the_star or not (1 <= x <= BOARD_SIZE and 1 <= y <= BOARD_SIZE):
            raise Illegal(
                f"A planet at {square_text((x, y))} would be off the board or in the star (rule 3.3)."
            )
    if len(set(entry.planets)) < len(entry.planets):
        raise Illegal("Two planets may not share a spot (rule 3.2).")
    value = entry.value or (entry.planets[0] if entry.planets else CENTRE)
    if value not in (entry.planets or [CENTRE]):
        raise Illegal(f"The value planet, {square_text(value)}, is not among the planets (rule 3.4).")
    return System(tuple(entry.planets), value, tuple(entry.cards))


def _zone(entry: ZoneEntry, room: int, stars: list[Star]) -> Zone:
    kind, squares = _word(entry.kind, ZoneKind, "zone"), set(entry.squares)
    for x1, y1, x2, y2 in entry.rectangles:
        check_on_chart((x1, y1))
        check_on_chart((x2, y2))
        room -= (abs(x2 - x1) + 1) * (abs(y2 - y1) + 1)
        if room < 0:
            raise Illegal(f"The zones cover more than the limit of {MOST_ZONE_SQUARES:,} squares.")
        squares.update(product(range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)))
    for square in entry.squares:
        check_on_chart(square)
    if not squares:
        raise Illegal("A zone needs rectangles or squares.")
    if kind is not ZoneKind.DOMAIN and entry.group:
        raise Illegal("Only a domain has a group.")
    group = _domain_of(entry, squares, stars) if kind is ZoneKind.DOMAIN else None
    return Zone(kind, tuple(sorted(squares)), entry.name, group)


def _domain_of(entry: ZoneEntry, squares: set[Square], stars: list[Star]) -> Side:
    """By its `group`, else its name, else the one group whose stars it holds."""
    if entry.group:
        return side_named(entry.group, GROUPS)
    named = {group for group in GROUPS if group.casefold() in (entry.name or "").casefold()}
    groups = named or {star.group for star in stars if star.group and star.at in squares}
    if len(groups) != 1:
        raise Illegal('Say whose domain this is: group = "Pirate", "Buccaneer" or "Android".')
    return groups.pop()


def _hold(world: World, entry: StarEntry) -> None:
    star = world.star(entry.at)
    owner = side_named(entry.owner) if entry.owner else star.home_of
    check_holding(star, owner, entry.gu)
    if entry.stock and not star.kind.is_yard:
        raise Illegal("Only a yard has a stock (rule 5.1).")
    if entry.debt and not star.home_of:
        raise Illegal("Only a major home has a debt (rule 6.3).")
    if entry.besiegers and not (owner and star.kind is StarKind.ALLIED_HOME):
        raise Illegal("Only an allied home with an owner has besiegers (rule 6.4).")
    stock = world.holding(star.at).stock if entry.stock is None else quarters(entry.stock)
    holding = Holding(owner, entry.gu, entry.besiegers, stock, quarters(entry.debt), entry.docks, bool(owner))
    if holding != Holding():
        world.holdings[star.at] = holding
    if landing := {side_named(name, PLAYERS): gu for name, gu in entry.landing.items() if gu}:
        world.landed[star.at] = landing


def _add_fleet(world: World, entry: FleetEntry) -> None:
    check_open(world.galaxy, entry.at)
    power, name = world.powers[side_named(entry.side)], " ".join((entry.name or "").split())
    if power.fleet(name):
        raise Illegal(f"{power.side} already has a fleet {name}.")
    in_grabber = world.in_grabber(entry.at)
    if entry.grabbed and not in_grabber:
        raise Illegal(f"There is no grabber at {square_text(entry.at)}.")
    entries = [ShipEntry(ship) if isinstance(ship, str) else ship for ship in entry.ships]
    ships = [checked_ship(ship.applied_to(power.new_ship(type_named(ship.type)))) for ship in entries]
    fleet = power.raise_fleet(name, entry.at, ships, world.week - 1)
    fleet.grabbed, fleet.ransomed = entry.grabbed, in_grabber and not entry.grabbed


def _stack(world: World, entry: CargoEntry) -> None:
    check_open(world.galaxy, entry.at)
    piles = world.waiting if entry.at in world.galaxy.numbers and not entry.drifting else world.drifting
    if entry.at in piles:
        raise Illegal(f"There is already cargo at {square_text(entry.at)}.")
    piles[entry.at] = Pile(entry.at, entry.gu, entry.sgu, entry.docks)
