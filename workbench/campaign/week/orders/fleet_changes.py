"""Changes to fleets: forming, renaming, joining and scuttling (rule 4.3)."""

from workbench.campaign.power import Power, by_state, roll_call
from workbench.campaign.week.cargo.holds import spill
from workbench.campaign.week.context import Skipped, WeekContext
from workbench.campaign.week.orders.selection import parent_of, ships_named
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.mentions import renamed
from workbench.orders.sheet import Form, Rename, Scuttle, Ships, SplitFleet
from workbench.orders.tasks import Join, Task


def form(context: WeekContext, power: Power, order: Form, line: int | None) -> None:
    name_members(context, power, order.ships, line)
    numbers = _with_tows(power, ships_named(power, order.ships))
    if not numbers:
        raise Skipped("4.3", "you have no ships")
    host = power.fleet(order.fleet)
    coming = _far_off(context, power, order, numbers)
    numbers = [number for number in numbers if not any(power.fleet_of[number] is far for far in coming)]
    if len({context.whereabouts(fleet) for fleet in [*map(power.fleet_of.get, numbers), host] if fleet}) > 1:
        why = "the ships of a fleet must be together in one square, all free or all held"
        raise Skipped("4.3", f'{why}. To bring fleets together, give them the task "join"')
    if host:
        power.enlist(host, power.discharge(n for n in numbers if power.fleet_of[n] is not host))
    else:
        host = gather(power, numbers, order.fleet)
        set_tasks(host, (), None)
    context.report(host, EventKind.ORDER, "4.3", f"now has {roll_call(host.ships)}.", line=line)
    for far in coming:
        set_tasks(far, (Join(host.name),), line)
        context.report(
            far, EventKind.CAUTION, "4.3", f"is elsewhere, so it goes to join {host.name}.", line=line
        )
    for tug in (ship for other in power.fleets.values() if other is not host for ship in other.ships):
        if tug.towing in numbers:
            text = f"does not keep #{tug.towing}, which stays with its tug. Name #{tug.number} too."
            context.report(host, EventKind.CAUTION, "7.5", text, line=line)


def _far_off(context: WeekContext, power: Power, order: Form, numbers: list[int]) -> list[Fleet]:
    """Of whole fleets that are to form one, those that are not with the first."""
    if any(part.fleet is None or part.pick for part in order.ships.parts):
        return []
    first = power.fleet(order.fleet) or power.fleet_of[numbers[0]]
    fleets = {power.fleet_of[number].name: power.fleet_of[number] for number in numbers}
    return [fleet for fleet in fleets.values() if context.whereabouts(fleet) != context.whereabouts(first)]


def gather(power: Power, numbers: list[int], name: str) -> Fleet:
    """A new fleet of ships that are together, with the orders of the first one's old fleet."""
    parent = power.fleet_of[numbers[0]]
    latest = max(power.fleet_of[number].since for number in numbers)
    fleet = power.offshoot(parent, power.discharge(numbers), name)
    fleet.since = latest
    return fleet


def regroup(context: WeekContext, power: Power, numbers: list[int]) -> list[Fleet]:
    """Ships given orders by number leave their fleets: one new fleet for each square that they are in."""
    groups: dict[object, list[int]] = {}
    for number in _with_tows(power, numbers):
        groups.setdefault(context.whereabouts(power.fleet_of[number]), []).append(number)
    fleets = []
    for group in groups.values():
        old = power.fleet_of[group[0]]
        is_whole = len(old.ships) == len(group) and all(power.fleet_of[number] is old for number in group)
        fleets.append(old if is_whole else gather(power, group, f"Fleet {min(group)}"))
    return fleets


def pick_out(power: Power, ships: Ships) -> list[tuple[Fleet, Fleet]]:
    """Ships chosen by type or kind leave their fleets, each for a new one. Gives the old and the new."""
    chosen: dict[str, list[int]] = {}
    for number in _with_tows(power, ships_named(power, ships)):
        chosen.setdefault(power.fleet_of[number].name, []).append(number)
    pick = ships.pick if all(part.pick and not part.pick.count for part in ships.parts) else None
    found = []
    for numbers in chosen.values():
        old = power.fleet_of[numbers[0]]
        name = pick.part_name(old.name) if pick else f"Fleet {min(numbers)}"
        if ships.each and pick and ships.fleet and old is power.fleet(ships.fleet):
            # Even if none is left behind, so that a player can foresee the parts' names.
            found.append((old, gather(power, numbers, name)))
        else:
            found.append((old, power.detach(old, numbers, name)))
    return found


def name_members(context: WeekContext, power: Power, ships: Ships, line: int | None) -> None:
    """An order for `Eyes 2`, while Eyes is still whole, splits it as `each Eyes` would."""
    for part in ships.parts:
        if part.fleet and (parent := parent_of(power, part.fleet)):
            kind = EventKind.CAUTION if len({ship.type for ship in parent.ships}) > 1 else EventKind.ORDER
            text = f"is split into fleets of one ship each, since an order is for {part.fleet}."
            context.report(parent, kind, "4.3", text, line=line)
            split_up(context, power, parent, keep_lone_name=False)


def split_up(context: WeekContext, power: Power, fleet: Fleet, *, keep_lone_name: bool) -> list[Fleet]:
    """`each`. A second line of tasks in this week still adds to one that the whole fleet had."""
    was_tasked = (fleet.side, fleet.name.casefold()) in context.given.tasked
    parts = _scatter(power, fleet, keep_lone_name=keep_lone_name)
    context.given.tasked.update((part.side, part.name.casefold()) for part in parts if was_tasked)
    return parts


def _scatter(power: Power, fleet: Fleet, *, keep_lone_name: bool) -> list[Fleet]:
    """Every ship becomes a fleet of its own, but for a tow, which stays with its tug."""
    tows = {ship.towing for ship in fleet.ships}
    if keep_lone_name and sum(ship.number not in tows for ship in fleet.ships) == 1:
        return [fleet]
    ships = {ship.number: ship for ship in power.discharge([ship.number for ship in fleet.ships])}
    parts, suffix = [], 0
    for ship in ships.values():
        if ship.number not in tows:
            suffix += 1
            while power.fleet(f"{fleet.name} {suffix}"):
                suffix += 1
            crew = [ship, ships[ship.towing]] if ship.towing in ships else [ship]
            parts.append(power.offshoot(fleet, crew, f"{fleet.name} {suffix}"))
    return parts


def split(context: WeekContext, power: Power, order: SplitFleet, line: int | None) -> None:
    """Like ships are dealt round, so that the parts are as alike as can be. A tow stays with its tug."""
    fleet = power.fleet(order.fleet)
    if fleet is None:
        raise Skipped("4.3", f"you have no fleet {order.fleet}")
    tows = {ship.towing for ship in fleet.ships}
    ships = sorted((s for s in fleet.ships if s.number not in tows), key=lambda s: (s.type, by_state(s)))
    if len(ships) < order.parts:
        raise Skipped("4.3", f"{fleet.name} has too few ships")
    shares = [
        _with_tows(power, [ship.number for ship in ships[n :: order.parts]]) for n in range(order.parts)
    ]
    for number, crew in enumerate([power.discharge(share) for share in shares], 1):
        part = power.offshoot(fleet, crew, f"{fleet.name} {number}")
        if (fleet.side, fleet.name.casefold()) in context.given.tasked:
            context.given.tasked.add((part.side, part.name.casefold()))
        context.report(part, EventKind.ORDER, "4.3", f"now has {roll_call(part.ships)}.", line=line)


def set_tasks(fleet: Fleet, tasks: tuple[Task, ...], line: int | None) -> None:
    fleet.tasks, fleet.programme, fleet.lines = list(tasks), tasks, (line,) * len(tasks)
    fleet.passed = fleet.chosen = ()
    fleet.barred, fleet.course = (), None


def rename(context: WeekContext, power: Power, order: Rename, line: int | None) -> None:
    fleet, holder = power.fleet(order.fleet), power.fleet(order.name)
    if fleet is None:
        raise Skipped("4.3", f"you have no fleet {order.fleet}")
    if holder is not None and holder is not fleet:
        raise Skipped("4.3", f"you already have a fleet {holder.name}")
    old, fleet.name = fleet.name, order.name
    power.fleets = {other.name.casefold(): other for other in power.fleets.values()}
    if (power.side, old.casefold()) in context.given.tasked:
        context.given.tasked.add((power.side, order.name.casefold()))
    for other in power.fleets.values():
        orders = other.tasks, other.programme, other.standing
        other.tasks, other.programme, other.standing = renamed(orders, old, order.name)
    power.defaults = renamed(power.defaults, old, order.name)
    context.report(fleet, EventKind.ORDER, "4.3", f"is the new name of {old}.", line=line)


def scuttle(context: WeekContext, power: Power, order: Scuttle, line: int | None) -> None:
    name_members(context, power, order.ships, line)
    numbers = ships_named(power, order.ships)
    if any(context.encounter_of(power.fleet_of[number]) for number in numbers):
        raise Skipped("4.3", "a ship in contact with the enemy cannot be scuttled")
    squares = {number: power.fleet_of[number].at for number in numbers}
    for ship in power.discharge(numbers):
        at = squares[ship.number]
        cargo = spill(context.world, ship, at)
        text = f"{roll_call([ship])} is scuttled at {context.where(power.side, at)}.{cargo}"
        context.tell(power.side, EventKind.SHIP_LOST, "4.3", text, at=at, ships=-1, line=line)


def join(context: WeekContext, fleet: Fleet, host: Fleet) -> None:
    if context.whereabouts(fleet) != context.whereabouts(host):
        raise Skipped("4.3", f"{host.name} is held or in battle, and it is not")
    context.report(fleet, EventKind.ORDER, "4.3", f"joins {host.name}.")
    host.since = max(host.since, fleet.since)
    power = context.power(fleet)
    power.enlist(host, power.discharge([ship.number for ship in fleet.ships]))


def _with_tows(power: Power, numbers: list[int]) -> list[int]:
    tows = (power.ship(number).towing for number in numbers)
    return list(dict.fromkeys([*numbers, *(tow for tow in tows if tow and tow in power.fleet_of)]))
