"""One side's fleets, orders in force and knowledge."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, count
from string import ascii_lowercase, digits

from msgspec import Struct, structs

from workbench.intel.fleets import Fleet
from workbench.intel.view import Pile, Recurring, Sighting
from workbench.orders.sheet import Form, Line, ToShips
from workbench.orders.standing import Standing
from workbench.rules.money import Quarters
from workbench.rules.ships import Ship, ShipType
from workbench.rules.sides import Side
from workbench.space.squares import Square
from workbench.space.zones import ZoneKind


class Glimpse(Struct, frozen=True, array_like=True):
    """A star as it was last seen (rule 13)."""

    week: int
    owner: Side | None
    gu: int | None
    besiegers: int = 0
    docks: int = 0
    """Those landed at an unowned star, which serve anyone (rule 11)."""


class Power(Struct, dict=True):
    side: Side
    fleets: dict[str, Fleet] = {}
    """By name, in small letters. Ships come and go only through the methods below."""
    pool: Quarters = 0
    next_ship: int = 1
    next_contact: int = 1
    defaults: Standing = Standing()
    agenda: list[Line] = []
    """The lines of this mailing's orders that are still to be carried out."""
    recurring: list[Recurring] = []
    last_recurring: int = 0
    advance: list[ToShips | Form] = []
    android_stars_to_android: bool = False
    lost_fleets: list[str] = []
    weeks_in_the_lead: int = 0
    conceded: bool = False
    stars_seen: dict[Square, Glimpse] = {}
    planets_seen: list[Square] = []
    zones_found: dict[ZoneKind, dict[Square, int]] = {}
    """The week in which each secret square was first entered."""
    piles_seen: dict[Square, list[Pile]] = {}
    sightings: dict[Square, Sighting] = {}

    @cached_property
    def fleet_of(self) -> dict[int, Fleet]:
        """The fleet of each ship, by the ship's number."""
        return {ship.number: fleet for fleet in self.fleets.values() for ship in fleet.ships}

    def fleet(self, name: str) -> Fleet | None:
        return self.fleets.get(name.casefold())

    def in_order(self) -> list[Fleet]:
        """The fleets by name, `Eyes 2` before `Eyes 10`: ships' numbers must not decide (rule 12)."""
        keys = sorted(self.fleets, key=lambda key: (key.rstrip(digits), len(key), key))
        return [self.fleets[key] for key in keys]

    def family(self, name: str) -> list[Fleet]:
        """The fleet of this name or, if `each` has split it, its numbered parts."""
        if fleet := self.fleet(name):
            return [fleet]
        whole = name.casefold()
        return [fleet for key, fleet in self.fleets.items() if key.startswith(whole) and whole == stem(key)]

    def has_lost(self, name: str) -> bool:
        """Whether the enemy has made an end of the fleet, or of all its numbered parts."""
        was_hit = any(name.casefold() in (key, stem(key)) for key in self.lost_fleets)
        return was_hit and not self.family(name)

    def ship(self, number: int) -> Ship:
        return next(ship for ship in self.fleet_of[number].ships if ship.number == number)

    def standing(self, fleet: Fleet) -> Standing:
        return fleet.standing.over(self.defaults)

    def new_ship(self, design: ShipType) -> Ship:
        return Ship.new(self.side, self.take_number(), design)

    def take_number(self) -> int:
        """A number is never used twice (rule 4.3)."""
        self.next_ship += 1
        return self.next_ship - 1

    def free_name(self, wanted: str) -> str:
        """The second `Guard` is `Guard 2`, and the second `Guard 2` is `Guard 2b`."""
        if not self.fleet(wanted):
            return wanted
        numbered = re.fullmatch(r"(.* [0-9]+)[b-z]?", wanted)
        lettered = [numbered[1] + letter for letter in ascii_lowercase[1:]] if numbered else []
        return next(
            name for name in chain(lettered, (f"{wanted} {n}" for n in count(2))) if not self.fleet(name)
        )

    def raise_fleet(self, name: str | None, at: Square, ships: list[Ship], week: int) -> Fleet:
        name = self.free_name(name or f"Fleet {min(ship.number for ship in ships)}")
        fleet = self.fleets[name.casefold()] = Fleet(self.side, name, at, [], since=week)
        self.enlist(fleet, ships)
        return fleet

    def enlist(self, fleet: Fleet, ships: list[Ship]) -> None:
        self.fleet_of.update((ship.number, fleet) for ship in ships)
        fleet.ships += ships

    def discharge(self, numbers: Iterable[int], *, lost: bool = False) -> list[Ship]:
        """Takes ships out of their fleets. A fleet left empty is no more."""
        leaving = dict.fromkeys(numbers)
        ships: list[Ship] = []
        for fleet in self._fleets_of(leaving):
            ships += [ship for ship in fleet.ships if ship.number in leaving]
            fleet.ships = [ship for ship in fleet.ships if ship.number not in leaving]
            if not fleet.ships:
                del self.fleets[fleet.name.casefold()]
                if lost and fleet.name.casefold() not in self.lost_fleets:
                    self.lost_fleets.append(fleet.name.casefold())
        for number in leaving:
            del self.fleet_of[number]
        return ships

    def detach(self, fleet: Fleet, numbers: Iterable[int], name: str | None = None) -> Fleet:
        """Some of a fleet's ships as a fleet with the same orders; all of them are the fleet itself."""
        numbers = list(numbers)
        if len(numbers) == len(fleet.ships):
            return fleet
        return self.offshoot(fleet, self.discharge(numbers), name or fleet.name)

    def offshoot(self, parent: Fleet, ships: list[Ship], name: str) -> Fleet:
        """A new fleet of discharged ships, in its parent's place and with its orders."""
        fleet = structs.replace(parent, name=self.free_name(name), ships=[], tasks=list(parent.tasks))
        self.fleets[fleet.name.casefold()] = fleet
        self.enlist(fleet, ships)
        return fleet

    def refit(self, ships: Iterable[Ship]) -> None:
        """Replaces ships by their new states."""
        changed = {ship.number: ship for ship in ships}
        for fleet in self._fleets_of(changed):
            fleet.ships = [changed.get(ship.number, ship) for ship in fleet.ships]

    def _fleets_of(self, numbers: Iterable[int]) -> list[Fleet]:
        return list({self.fleet_of[number].name: self.fleet_of[number] for number in numbers}.values())


def stem(name: str) -> str | None:
    """The fleet that a numbered part is named after: `Eyes` for `Eyes 2`."""
    whole, _, number = name.rpartition(" ")
    return whole if whole and number.isdecimal() else None


def by_state(ship: Ship) -> tuple[object, ...]:
    """An order for ships that owes nothing to their numbers (rule 12)."""
    return ship.type, ship.factor, ship.speed, ship.beams, ship.gu, ship.sgu, ship.docks, ship.asteroid_damage


def roll_call(ships: Iterable[Ship]) -> str:
    """Ships as a report names them: `#3 Moa, #4-6 Spy`."""
    runs: list[list[Ship]] = []
    for ship in sorted(ships, key=lambda ship: ship.number):
        if runs and (runs[-1][-1].number + 1, runs[-1][-1].type) == (ship.number, ship.type):
            runs[-1].append(ship)
        else:
            runs.append([ship])
    return ", ".join(f"#{r[0].number}{f'-{r[-1].number}' if r[1:] else ''} {r[0].type}" for r in runs)
