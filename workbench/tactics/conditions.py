"""The facts that a side can read from its view of a board, and guidelines that turn on them (rule 9.7)."""

from functools import partial

from workbench.intel.battles import BattleView, Counter
from workbench.orders import conditions as c
from workbench.orders.combat import Guidelines
from workbench.rules.house import HouseRules
from workbench.space.boards import board_for
from workbench.tactics.estimates import estimate
from workbench.tactics.situation import fleet_key


def guidelines_now(own: Counter, board: BattleView, house: HouseRules) -> Guidelines:
    """An own ship's guidelines, with each condition decided."""
    return (own.guidelines or Guidelines()).now(partial(_truth, board, own, house))


def holds(
    condition: c.EnemyFact, board: BattleView, own: Counter | None = None, house: HouseRules | None = None
) -> bool:
    """Ranges are from the `own` ship, or with none from the side's nearest."""
    enemies = [counter for counter in board.counters if not counter.ship]
    match condition:
        case c.Outnumbered():
            return 2 * len(enemies) > len(board.counters)
        case c.EnemyHas(size, count, or_larger):
            sizes = [enemy.size for enemy in enemies]
            return count <= sum(other is size or (or_larger and other.rank > size.rank) for other in sizes)
        case c.EnemyIs():
            return any(enemy.side is condition.side for enemy in enemies)
        case c.EnemyLooks():
            return bool(enemies) and _looks(condition.look, enemies, board)
        case c.ContactIs():
            return _is(condition, _named(condition.contact, enemies), board.turn)
        case c.ContactWithin():
            geometry = board_for(board.layout, house)
            ours = [own] if own else [counter for counter in board.counters if counter.ship]
            gaps = (geometry.distance(a.at, b.at) for a in ours for b in _named(condition.contact, enemies))
            return any(gap <= geometry.read_range(condition.range) for gap in gaps)


def _named(contact: int | c.Contacts, enemies: list[Counter]) -> list[Counter]:
    return [enemy for enemy in enemies if isinstance(contact, c.Contacts) or enemy.number == contact]


def _looks(look: c.Look, enemies: list[Counter], board: BattleView) -> bool:
    """Sides are compared by the guns that they could man. A wrestler is armed, with its beams."""
    guesses = [estimate(enemy) for enemy in enemies]
    if look is c.Look.UNARMED:
        return not any(guess.gun_range or guess.beams for guess in guesses)
    theirs = sum(guess.factor for guess in guesses if guess.gun_range or guess.beams)
    ships = (counter.ship for counter in board.counters if counter.ship)
    ours = sum(ship.working_factor for ship in ships if ship.guns or ship.working_beams)
    return theirs < ours if look is c.Look.SMALLER else theirs > ours


def _is(condition: c.ContactIs, named: list[Counter], turn: int) -> bool:
    every = all if condition.contact is c.Contacts.ALL else any
    fired = [enemy for enemy in named if enemy.most_guns]
    match condition.state:
        case c.ContactState.FIRED:
            return bool(fired)
        case c.ContactState.HULK:
            return bool(named) and every(enemy.hulk for enemy in named)
        case c.ContactState.STOPPED_FIRING:
            known = [enemy for enemy in named if enemy.most_guns or enemy.hulk]
            return bool(known) and every(enemy.hulk or enemy.fired_in < turn for enemy in known)


def _truth(board: BattleView, own: Counter, house: HouseRules, fact: c.Fact) -> bool:
    """A campaign decides the facts of the chart before the turn. A battle by itself has only its fleets."""
    if isinstance(fact, c.EnemyFact):
        return holds(fact, board, own, house)
    if not isinstance(fact, c.FleetIs | c.FleetCarries):
        return isinstance(fact, c.EnemySeen) and fact.place is None
    name = fleet_key(fact.fleet or own.fleet)
    fleet = [other for other in board.counters if fleet_key(other.fleet) == name] if name else [own]
    ships = [counter.ship for counter in fleet if counter.ship]
    if isinstance(fact, c.FleetCarries):
        return sum(ship.goodies for ship in ships) > fact.gu
    if fact.plight is c.Plight.DAMAGED:
        return any(ship.is_damaged for ship in ships)
    return bool(ships) is (fact.plight is c.Plight.IN_BATTLE)
