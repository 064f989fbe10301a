"""Writing a position as a campaign file: never the secret, tasks or knowledge."""

from collections.abc import Iterator, Mapping

import msgspec
import tomli_w
from msgspec import structs

from workbench.campaign.file.read import standard_star
from workbench.campaign.file.schema import (
    CampaignFile,
    CargoEntry,
    FleetEntry,
    PlayerEntry,
    ShipEntry,
    StarEntry,
    ZoneEntry,
)
from workbench.campaign.week.contact.boards import ship_squares
from workbench.campaign.world import World
from workbench.galaxy.map import Galaxy, Star
from workbench.rules.house import HouseRules
from workbench.rules.money import megatons
from workbench.rules.ships import Ship
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square
from workbench.space.zones import Zone, runs

_WARNING = "# SECRET: this file shows the whole galaxy. Do not send it to a player.\n"


def galaxy_toml(galaxy: Galaxy) -> str:
    return _toml(CampaignFile(stars=[_star(star) for star in galaxy.stars], zones=_zones(galaxy)))


def world_toml(world: World, emails: Mapping[Side, str]) -> str:
    piles = [(pile, False) for pile in world.waiting.values()]
    piles += [(pile, True) for pile in world.drifting.values()]
    return _toml(
        CampaignFile(
            name=world.name,
            week=min(world.week, world.house.last_week),
            guards=False,
            house_rules=world.house,
            players={s.value: PlayerEntry(emails.get(s), megatons(world.powers[s].pool)) for s in PLAYERS},
            stars=[_held(world, star) for star in world.galaxy.stars],
            zones=_zones(world.galaxy),
            fleets=list(_fleets(world)),
            cargo=[CargoEntry(pile.at, pile.gu, pile.sgu, pile.docks, drifts) for pile, drifts in piles],
        )
    )


def _star(star: Star) -> StarEntry:
    """Only what does not follow from its name."""
    usual, system = standard_star(star.name, star.at, star.group), star.system
    is_usual = (usual.kind, usual.home_of) == (star.kind, star.home_of)
    return StarEntry(
        name=star.name,
        at=star.at,
        kind=None if is_usual else star.kind.value,
        group=None if standard_star(star.name, star.at).group is star.group else star.group,
        home_of=None if is_usual else star.home_of,
        suns=None if usual.suns == star.suns else star.suns,
        production=None if is_usual and usual.production == star.production else megatons(star.production),
        planets=list(system.planets) if system else None,
        value=system.value if system else None,
        cards=list(system.cards) if system else [],
    )


def _held(world: World, star: Star) -> StarEntry:
    holding = world.holding(star.at)
    return structs.replace(
        _star(star),
        owner=holding.owner,
        gu=holding.gu,
        besiegers=holding.besiegers,
        landing={side.value: gu for side, gu in world.landed.get(star.at, {}).items()},
        stock=megatons(holding.stock) if holding.stock or star.home_of else None,
        debt=megatons(holding.debt),
        docks=holding.docks,
    )


def _zones(galaxy: Galaxy) -> list[ZoneEntry]:
    return [
        ZoneEntry(kind=zone.kind.value, name=zone.name, group=zone.group, rectangles=_rectangles(zone))
        for zone in galaxy.zones
    ]


def _rectangles(zone: Zone) -> list[tuple[int, int, int, int]]:
    """Runs up each column, joined with the same run in the column before."""
    rectangles: dict[tuple[int, int, int], tuple[int, int, int, int]] = {}
    for (x, south), (_, north) in runs(set(zone.squares)):
        west, *_ = rectangles.pop((x - 1, south, north), (x,))
        rectangles[x, south, north] = west, south, x, north
    return sorted(rectangles.values())


def _fleets(world: World) -> Iterator[FleetEntry]:
    """A fleet that a battle has spread over several squares is written as a fleet in each."""
    squares = {ship: at for met in world.encounters for ship, at in ship_squares(met.battle).items()}
    for power in world.powers.values():
        for fleet in sorted(power.fleets.values(), key=lambda f: min(ship.number for ship in f.ships)):
            parts: dict[Square, list[str | ShipEntry]] = {}
            for ship in sorted(fleet.ships, key=lambda ship: ship.number):
                parts.setdefault(squares.get(ship.id, fleet.at), []).append(_ship(ship))
            for at, ships in parts.items():
                name = fleet.name if at == fleet.at else f"{fleet.name[:150]} at {at[0]}-{at[1]}"
                yield FleetEntry(side=fleet.side, name=name, at=at, ships=ships, grabbed=fleet.grabbed)


def _ship(ship: Ship) -> str | ShipEntry:
    factor, speed, beams = (ship.factor, ship.speed, ship.beams) if ship.is_damaged else (None, None, None)
    entry = ShipEntry(
        ship.type,
        factor=factor,
        speed=speed,
        beams=beams,
        gu=ship.gu,
        sgu=ship.sgu,
        docks=ship.docks,
        asteroid_damage=ship.asteroid_damage,
    )
    return ship.type if entry == ShipEntry(ship.type) else entry


def _toml(content: CampaignFile) -> str:
    """Laid out as a referee would type it: tomli_w spreads every pair of coordinates over four lines."""
    data = msgspec.to_builtins(content)
    if content.house_rules == HouseRules():
        data.pop("house_rules", None)
    tables = {key: data.pop(key, []) for key in ("stars", "zones", "fleets", "cargo")}
    entries = (
        f"\n[[{key}]]\n" + "".join(f"{k} = {_value(v)}\n" for k, v in entry.items())
        for key, entries in tables.items()
        for entry in entries
    )
    return _WARNING + tomli_w.dumps(data) + "".join(entries)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
