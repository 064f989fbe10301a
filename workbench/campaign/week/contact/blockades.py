"""When an enemy bars a landing (rule 6.1), and when he closes a side's own yard to a fleet (rule 8.3)."""

from workbench.battle.state import Battle
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.contact.lapses import is_bound
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.yards import is_own_yard
from workbench.campaign.world import Encounter, Status, World
from workbench.intel.fleets import Fleet
from workbench.orders.tasks import GoHome, GoTo
from workbench.space.squares import Square, distance


def landing_bar(context: WeekContext, carrier: Fleet) -> str | None:
    """What keeps the fleet from landing where it is, if anything does."""
    if context.fighting.squares.get(carrier.at, set()) - {carrier.side}:
        return "there is a battle"
    encounter = context.encounter_of(carrier)
    if encounter and any(bars(context, encounter, enemy, carrier) for enemy in context.fleets_in(encounter)):
        return "an armed enemy is there"
    return None


def bars(context: WeekContext, encounter: Encounter, enemy: Fleet, carrier: Fleet) -> bool:
    if enemy.side is carrier.side or not enemy.guns:
        return False
    if has_lapsed_here(context.world, encounter, enemy):
        return covers_the_planet(encounter.battle, enemy, encounter.at)
    return enemy.since <= carrier.since and not context.passage(enemy).shadowing


def has_lapsed_here(world: World, encounter: Encounter | None, fleet: Fleet) -> bool:
    if encounter is None or encounter.status is not Status.TRUCE:
        return False
    return is_bound(world, fleet, encounter.members)


def waits_for_yard(world: World, fleet: Fleet, square: Square) -> bool:
    """Whether its task is to go to an own yard that is barred to it, for as long as the enemy is there."""
    task = fleet.tasks[0] if fleet.tasks else None
    home = world.galaxy.home(fleet.side)
    is_sent = (isinstance(task, GoHome) and home is not None and home.at == square) or (
        isinstance(task, GoTo) and not task.via and task.place.at == square
    )
    return is_sent and square in fleet.barred and is_own_yard(world, fleet.side, square)


def covers_the_planet(battle: Battle, fleet: Fleet, square: Square) -> bool:
    """Whether its guns reach the value planet of the star in that square."""
    ships = {ship.id for ship in fleet.ships if ship.guns}
    planets = [planet for planet in battle.layout.values if chart_square(battle, planet) == square]
    return any(
        distance(combatant.at, planet) <= combatant.ship.design.gun_range
        for combatant in battle.combatants
        if combatant.ship.id in ships
        for planet in planets
    )
