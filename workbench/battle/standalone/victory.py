"""Who has won a battle by itself (rule 14)."""

from msgspec import Struct

from workbench.battle.sight import sides_in
from workbench.battle.state import Battle
from workbench.intel.battles import Goal, Mission
from workbench.rules.counting import counted
from workbench.rules.ships import Kind
from workbench.rules.sides import Side


class BattleOutcome(Struct, frozen=True):
    winner: Side | None
    """None is a draw."""
    reason: str

    def __str__(self) -> str:
        return f"{f'{self.winner} wins' if self.winner else 'A draw'}: {self.reason}."


def outcome(battle: Battle) -> BattleOutcome | None:
    """The result, or None while the battle goes on. A draw is what rule 9.6 leaves."""
    return decision(battle) or (BattleOutcome(None, battle.ended) if battle.ended else None)


def decision(battle: Battle) -> BattleOutcome | None:
    """The result if one of the ways to win has settled it. A goal that is met comes before any loss."""
    mission = battle.mission or Mission()
    if mission.goal is Goal.DESTROY:
        return _last_side(battle) or _time_up(battle, mission, None)
    return _goal_met(battle, mission) or _last_side(battle) or _goal_lost(battle, mission)


def _last_side(battle: Battle) -> BattleOutcome | None:
    sides = sides_in(battle)
    if len(sides) > 1:
        return None
    if not sides:
        return BattleOutcome(None, "no ship is left on the board")
    if any(ship.side is not sides[0] for ship in battle.escaped):
        return BattleOutcome(sides[0], "no enemy ship is left on the board")
    return BattleOutcome(sides[0], "every enemy ship is destroyed or captured")


def _goal_met(battle: Battle, mission: Mission) -> BattleOutcome | None:
    if mission.goal is Goal.STAR:
        done = [side for side in mission.runners if side in battle.landed]
        feat = "a merchant has landed on the value planet"
    else:
        done = [side for side in mission.runners if _escaped(battle, side) >= mission.needed]
        feat = f"{counted(mission.needed, 'merchant')} got off the far end"
    if len(done) > 1:
        return BattleOutcome(None, f"for both sides in the same turn, {feat}")
    return BattleOutcome(done[0], feat) if done else None


def _goal_lost(battle: Battle, mission: Mission) -> BattleOutcome | None:
    """A lone runner who cannot succeed has lost. Two such may still fight it out until their time is up."""
    others = [side for side in sides_in(battle) if side not in mission.runners]
    winner = others[0] if others else None
    if winner and all(_merchants(battle, mission, side) < mission.needed for side in mission.runners):
        task = "land on the value planet" if mission.goal is Goal.STAR else "get off the far end"
        return BattleOutcome(winner, f"the enemy has too few merchants left to {task}")
    return _time_up(battle, mission, winner)


def _time_up(battle: Battle, mission: Mission, winner: Side | None) -> BattleOutcome | None:
    if mission.turns is None or battle.turn < mission.turns:
        return None
    return BattleOutcome(winner, f"time is up after {counted(mission.turns, 'turn')}")


def _escaped(battle: Battle, side: Side) -> int:
    return sum(ship.side is side and ship.design.kind is Kind.MERCHANT for ship in battle.escaped)


def _merchants(battle: Battle, mission: Mission, side: Side) -> int:
    """Those that can still move, and those that have got off if that is the goal."""
    ships = (combatant.ship for combatant in battle.combatants if combatant.ship.speed)
    off = _escaped(battle, side) if mission.way_out(side) else 0
    return off + sum(s.side is side and s.design.kind is Kind.MERCHANT for s in ships)
