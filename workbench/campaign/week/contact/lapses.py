"""Ships that let a battle lapse may only shadow that enemy, or one could pin a fleet for ever (rule 9.6)."""

from collections.abc import Collection, Iterable

from workbench.battle.turn.ending import QUIET_TURNS
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Encounter, Lapse, World
from workbench.intel.battles import Intent
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side

_PEACEABLE = (Option.RETREAT, Option.STAND, Option.SHADOW)


def record_lapses(
    context: WeekContext, encounter: Encounter, sides: Iterable[Side], enemies: Collection[ShipId]
) -> None:
    fleeing = {c.ship.id for c in encounter.battle.combatants if c.intent is Intent.FLEE}
    for side in sides:
        own = [ship for ship in encounter.members if ship[0] is side]
        bind(context.world, side, own, enemies)
        willing = [
            ship for ship in own if encounter.members[ship].option not in _PEACEABLE and ship not in fleeing
        ]
        for fleet in (fleet for fleet in context.world.fleets_of(willing) if fleet.guns):
            text = f"has neither fired nor gained for {QUIET_TURNS} turns, so it may only shadow that enemy"
            text += " while he is in sight."
            text += "" if _was_lifted(context.world, fleet) else ' A new "in battle close" lifts that, once.'
            context.report(fleet, EventKind.MEETING, "9.6", text)


def bind(world: World, side: Side, ships: Iterable[ShipId], present: Iterable[ShipId]) -> None:
    enemies = sorted(ship for ship in present if ship[0] is not side)
    split = {(fleet.side, fleet.fled_as) for fleet in world.fleets_of(enemies) if fleet.fled_as}
    parts = (
        f for power in world.powers.values() for f in power.fleets.values() if (f.side, f.fled_as) in split
    )
    fled = {ship.id for part in parts for ship in part.ships}.difference(enemies)
    world.lapses.append(Lapse(side, sorted(ships), enemies, fled=sorted(fled)))


def is_bound(world: World, fleet: Fleet, enemies: Iterable[ShipId]) -> bool:
    """Whether all of the fleet let a battle lapse with all of these enemies. Its friends among them aside."""
    others = {ship for ship in enemies if ship[0] is not fleet.side} if world.lapses else set()
    lapses = (lapse for lapse in world.lapses if not lapse.lifted and _covers(lapse, others))
    return bool(world.lapses) and _ids(fleet).issubset(ship for lapse in lapses for ship in lapse.ships)


def _covers(lapse: Lapse, enemies: set[ShipId]) -> bool:
    new = enemies.difference(lapse.enemies)
    return not new or (new != enemies and new.issubset(lapse.fled))


def lift_lapse(world: World, fleet: Fleet) -> None:
    """A fleet that is told to close gets one more battle."""
    for lapse in () if _was_lifted(world, fleet) else _lapses_of(world, fleet):
        lapse.lifted = True


def forget_lapses(world: World) -> None:
    """A side cannot know an enemy again once it has lost sight of him."""
    for lapse in world.lapses:
        in_sight = _in_sight(world, lapse.side)
        lapse.enemies = [ship for ship in lapse.enemies if ship in in_sight]
    world.lapses = [lapse for lapse in world.lapses if lapse.enemies]


def _lapses_of(world: World, fleet: Fleet) -> list[Lapse]:
    return [lapse for lapse in world.lapses if not _ids(fleet).isdisjoint(lapse.ships)]


def _was_lifted(world: World, fleet: Fleet) -> bool:
    return any(lapse.lifted for lapse in _lapses_of(world, fleet))


def _ids(fleet: Fleet) -> set[ShipId]:
    return {ship.id for ship in fleet.ships}


def _in_sight(world: World, side: Side) -> set[ShipId]:
    """The ships in its meetings and, for a group, all those in its domain (rule 8.5)."""
    met = {ship for e in world.encounters if side in e.sides for ship in (*e.members, *e.aloof)}
    domain = {square for zone in world.galaxy.zones if zone.group is side for square in zone.squares}
    fleets = (fleet for power in world.powers.values() for fleet in power.fleets.values()) if domain else ()
    return met.union(*(_ids(fleet) for fleet in fleets if fleet.at in domain))
