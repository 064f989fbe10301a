"""What must hold of every week: each change has its event, and each ship its one place."""

from collections import Counter
from collections.abc import Iterable, Iterator

from workbench.campaign.journal import Journal
from workbench.campaign.week.production import standings
from workbench.campaign.world import Status, World
from workbench.rules.sides import PLAYERS
from workbench.space.squares import on_chart


def totals(world: World) -> dict[str, int]:
    fleets = [fleet for power in world.powers.values() for fleet in power.fleets.values()]
    piles = [*world.waiting.values(), *world.drifting.values()]
    return {
        **{f"{side}'s MT": standings(world, side).money for side in PLAYERS},
        **{f"{side}'s ships": sum(len(f.ships) for f in fleets if f.side is side) for side in world.powers},
        "loose GU": sum(fleet.goodies for fleet in fleets) + sum(pile.gu + 4 * pile.sgu for pile in piles),
        "landed GU": sum(held.gu + held.besiegers for held in world.holdings.values())
        + sum(sum(landed.values()) for landed in world.landed.values()),
    }


def discrepancies(before: World, after: World, journals: Iterable[Journal]) -> list[str]:
    """Empty if the events of these weeks explain every change, and the position is a legal one."""
    expected = Counter(totals(before))
    for event in (event for journal in journals for event in journal.events):
        changes = {"loose GU": event.gu, "landed GU": event.landed}
        expected.update({f"{event.side}'s MT": event.mt, f"{event.side}'s ships": event.ships, **changes})
    found = totals(after)
    sums = [
        f"{what}: {n}, but the events give {expected[what]}"
        for what, n in found.items()
        if n != expected[what]
    ]
    return [*sums, *_faults_of_fleets(after), *_faults_of_encounters(after), *_faults_of_holdings(after)]


def _faults_of_fleets(world: World) -> Iterator[str]:
    for side, power in world.powers.items():
        numbers = [ship.number for fleet in power.fleets.values() for ship in fleet.ships]
        if len(set(numbers)) < len(numbers) or max(numbers, default=0) >= power.next_ship:
            yield f"{side} uses a ship's number twice"
        for key, fleet in power.fleets.items():
            if not fleet.ships or key != fleet.name.casefold():
                yield f"{side}'s {fleet.name} is empty or misfiled"
            if not on_chart(fleet.at) or fleet.at in world.galaxy.impassable:
                yield f"{side}'s {fleet.name} is in a closed square"
            if any(
                ship.side is not side or min(ship.room, ship.gu, ship.sgu, ship.docks) < 0
                for ship in fleet.ships
            ):
                yield f"{side}'s {fleet.name} has a stranger or an overloaded ship"


def _faults_of_encounters(world: World) -> Iterator[str]:
    engaged = Counter(ship for encounter in world.encounters for ship in encounter.members)
    if any(
        times > 1 or number not in world.powers[side].fleet_of for (side, number), times in engaged.items()
    ):
        yield "a ship is in two meetings, or in one after it was lost"
        return
    for encounter in world.encounters:
        on_board = {combatant.ship.id for combatant in encounter.battle.combatants}
        if on_board != set(encounter.members) or len(encounter.sides) < 2:
            yield f"the meeting at {encounter.at} does not match its board"
        squares = {world.powers[side].fleet_of[number].at for side, number in encounter.members}
        if encounter.status is not Status.FIGHTING and squares != {encounter.at}:
            yield f"the meeting at {encounter.at} has a fleet that is elsewhere"


def _faults_of_holdings(world: World) -> Iterator[str]:
    amounts = [power.pool for power in world.powers.values()]
    amounts += (min(h.stock, h.gu, h.besiegers, h.debt, h.docks) for h in world.holdings.values())
    amounts += (min(p.gu, p.sgu, p.docks) for p in (*world.waiting.values(), *world.drifting.values()))
    if min(amounts) < 0:
        yield "a stock or a count of cargo is below 0"
