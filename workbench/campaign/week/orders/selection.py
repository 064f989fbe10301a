"""The ships and fleets that an order is for (rule 4.3)."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from workbench.campaign.power import Power, by_state, stem
from workbench.campaign.week.context import Skipped
from workbench.intel.fleets import Fleet
from workbench.orders.ships import Pick, Ships, is_part_name
from workbench.rules.counting import counted
from workbench.space.squares import distance


def groups(ships: Ships) -> Iterator[Ships]:
    """Each item of a list acts by itself, but ships picked from one fleet stay together."""
    for _, parts in groupby(ships.parts, lambda part: (part.fleet or "").casefold() if part.pick else part):
        first, *others = parts
        yield structs.replace(first, others=tuple(others)) if others else first


def is_present(power: Power, ships: Ships) -> bool:
    """Whether every fleet that it names has come about."""
    return all(
        part.fleet is None or _sources(power, part) or parent_of(power, part.fleet) for part in ships.parts
    )


def parent_of(power: Power, name: str) -> Fleet | None:
    """The fleet `Eyes` for `Eyes 2`, if it is still whole and `each Eyes` would make such a part."""
    parent = power.fleet(stem(name) or "")
    if parent is None or power.fleet(name) or name.casefold() in power.lost_fleets:
        return None
    number = int(name.rpartition(" ")[2][:9])
    taken = sum(
        power.fleet(f"{parent.name} {n}") is not None
        for n in range(1, min(number, len(power.fleets) + len(parent.ships)))
    )
    return parent if 1 <= number <= taken + sum(not ship.towing for ship in parent.ships) else None


def ships_named(power: Power, ships: Ships) -> list[int]:
    """The numbers of those that still exist, of which there must be one."""
    numbers: dict[int, None] = {}
    for part in ships.parts:
        if part.numbers:
            numbers |= dict.fromkeys(number for number in part.numbers if number in power.fleet_of)
        elif part.pick:
            numbers |= dict.fromkeys(_picked(power, part, part.pick, numbers))
        else:
            numbers |= dict.fromkeys(
                ship.number for fleet in fleets_named(power, part) for ship in fleet.ships
            )
    if not numbers and not ships.is_all:
        raise Skipped("4.3", "you have no such ship")
    return list(numbers)


def fleets_named(power: Power, ships: Ships) -> list[Fleet]:
    fleets = _sources(power, ships)
    if ships.fleet is not None and not fleets:
        raise Skipped("4.3", f"you have no fleet {ships.fleet}")
    return fleets


def _sources(power: Power, ships: Ships) -> list[Fleet]:
    """`the Moas of Guard` are still found once they have left it as `Guard Moas`."""
    if ships.fleet is None:
        return list(power.fleets.values())
    parts = (
        (fleet for fleet in power.in_order() if is_part_name(fleet.name, ships.fleet)) if ships.pick else ()
    )
    return [*power.family(ships.fleet), *parts]


def _picked(power: Power, ships: Ships, pick: Pick, taken: dict[int, None]) -> list[int]:
    """A number of them are those in the best state, so that ships' numbers decide nothing (rule 12)."""
    left_out = {
        number
        for but in pick.but
        for number in but.numbers
        or (s.number for fleet in power.family(but.fleet or "") for s in fleet.ships)
    }
    fleets = fleets_named(power, ships)
    types = {ship.type for fleet in fleets for ship in fleet.ships}
    kin = [name for name in types if pick.type and name.endswith(f" {pick.type}")]
    if ships.fleet and pick.type not in types and len(kin) == 1:  # `the Cargo Ships of Tadpole` are Super.
        pick = structs.replace(pick, type=kin[0])
    fitting = [
        ship.number
        for fleet in fleets
        if not (pick.idle and fleet.tasks)
        and (pick.at is None or distance(pick.at.at, fleet.at) <= pick.within)
        for ship in (sorted(fleet.ships, key=by_state, reverse=True) if pick.count else fleet.ships)
        if pick.admits(ship) and ship.number not in taken and ship.number not in left_out
    ]
    if pick.count and pick.count > len(fitting):
        raise Skipped("4.3", f"{ships.fleet} has {counted(len(fitting), 'such ship')}")
    return fitting[: pick.count]
