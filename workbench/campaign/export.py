"""Writing a position as a campaign file: never the secret, tasks or knowledge."""

from collections.abc import Iterator, Mapping
from itertools import groupby

import msgspec
import tomli_w
from msgspec import structs

from workbench.campaign import file as f
from workbench.campaign.boards import chart_square
from workbench.campaign.world import World
from workbench.galaxy.map import Galaxy, Star
from workbench.rules.house import HouseRules
from workbench.rules.money import megatons
from workbench.rules.ships import Ship
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square
from workbench.space.zones import Zone

_WARNING = "# SECRET: this file shows the whole galaxy. Do not send it to a player.\n"


def galaxy_toml(galaxy: Galaxy) -> str:
    return _toml(f.CampaignFile(stars=[_star(star) for star in galaxy.stars], zones=_zones(galaxy)))


def world_toml(world: World, emails: Mapping[Side, str]) -> str:
    piles = [(pile, False) for pile in world.waiting.values()] + [
        (pile, True) for pile in world.drifting.values()
    ]
    return _toml(
        f.CampaignFile(
            name=world.name,
            week=min(world.week, world.house.last_week),
            guards=False,
            house_rules=world.house,
            players={s.value: f.PlayerEntry(emails.get(s), megatons(world.powers[s].pool)) for s in PLAYERS},
            stars=[_held(world, star) for star in world.galaxy.stars],
            zones=_zones(world.galaxy),
            fleets=list(_fleets(world)),
            cargo=[f.CargoEntry(pile.at, pile.gu, pile.sgu, pile.docks, drifts) for pile, drifts in piles],
        )
    )


def _star(star: Star) -> f.StarEntry:
    """Only what does not follow from its name."""
    usual, system = f.standard_star(star.name, star.at, star.group), star.system
    is_usual = (usual.kind, usual.home_of) == (star.kind, star.home_of)
    return f.StarEntry(
        name=star.name,
        at=star.at,
        kind=None if is_usual else star.kind.value,
        group=None if f.standard_star(star.name, star.at).group is star.group else star.group,
        home_of=None if is_usual else star.home_of,
        suns=None if usual.suns == star.suns else star.suns,
        production=None if is_usual and usual.production == star.production else megatons(star.production),
        planets=list(system.planets) if system else None,
        value=system.value if system else None,
        cards=list(system.cards) if system else [],
    )


def _held(world: World, star: Star) -> f.StarEntry:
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


def _zones(galaxy: Galaxy) -> list[f.ZoneEntry]:
    return [
        f.ZoneEntry(kind=zone.kind.value, name=zone.name, group=zone.group, rectangles=_rectangles(zone))
        for zone in galaxy.zones
    ]


def _rectangles(zone: Zone) -> list[tuple[int, int, int, int]]:
    """Runs up each column, joined with the same run in the column before."""
    rectangles: list[tuple[int, int, int, int]] = []
    ending: dict[tuple[int, int, int], int] = {}
    for (x, _), run in groupby(
        enumerate(sorted(zone.squares)), key=lambda item: (item[1][0], item[1][1] - item[0])
    ):
        ys = [square[1] for _, square in run]
        index = ending[x, ys[0], ys[-1]] = ending.get((x - 1, ys[0], ys[-1]), len(rectangles))
        rectangles[index : index + 1] = [
            (rectangles[index][0] if rectangles[index:] else x, ys[0], x, ys[-1])
        ]
    return rectangles


def _fleets(world: World) -> Iterator[f.FleetEntry]:
    """A fleet that a battle has spread over several squares is written as a fleet in each."""
    squares = {c.ship.id: chart_square(e.battle, c.at) for e in world.encounters for c in e.battle.combatants}
    for power in world.powers.values():
        for fleet in sorted(
            power.fleets.values(), key=lambda fleet: min(ship.number for ship in fleet.ships)
        ):
            parts: dict[Square, list[str | f.ShipEntry]] = {}
            for ship in sorted(fleet.ships, key=lambda ship: ship.number):
                parts.setdefault(squares.get(ship.id, fleet.at), []).append(_ship(ship))
            for at, ships in parts.items():
                name = fleet.name if at == fleet.at else f"{fleet.name[:150]} at {at[0]}-{at[1]}"
                yield f.FleetEntry(side=fleet.side, name=name, at=at, ships=ships, grabbed=fleet.grabbed)


def _ship(ship: Ship) -> str | f.ShipEntry:
    factor, speed, beams = (ship.factor, ship.speed, ship.beams) if ship.is_damaged else (None, None, None)
    entry = f.ShipEntry(ship.type, factor, speed, beams, ship.gu, ship.sgu, ship.docks, ship.asteroid_damage)
    return ship.type if entry == f.ShipEntry(ship.type) else entry


def _toml(content: f.CampaignFile) -> str:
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
