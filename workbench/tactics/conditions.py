"""The facts about the enemy that a side can read from its view of a board."""

from workbench.intel.battles import BattleView, Counter
from workbench.orders import conditions as c


def holds(condition: c.EnemyFact, board: BattleView, own: Counter | None = None) -> bool:
    enemies = [counter for counter in board.counters if not counter.ship]
    match condition:
        case c.Outnumbered():
            return 2 * len(enemies) > len(board.counters)
        case c.EnemyHas(size, count, or_larger):
            sizes = [enemy.size for enemy in enemies]
            return count <= sum(other is size or (or_larger and other.rank > size.rank) for other in sizes)
        case c.EnemyIs():
            return any(enemy.side is condition.side for enemy in enemies)
    return False
