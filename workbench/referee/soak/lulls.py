"""How long battles last, and how much of them passes with no shot or beam."""

from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct

from workbench.intel.battles import BattleView, Phase, TurnRecord
from workbench.space.squares import Square, distance

DULL_AFTER = 6
"""A battle is dull if it has more idle turns running than this, in which the range did not fall either."""


class BattleTally(Struct):
    began: int
    """The week."""
    square: Square | None
    turns: int = 0
    idle: int = 0
    """The turns with no shot and no beam."""
    lull: int = 0
    longest_lull: int = 0
    """Idle turns running in which the range did not fall."""

    @property
    def is_dull(self) -> bool:
        return self.longest_lull > DULL_AFTER


class Lulls:
    def __init__(self) -> None:
        self.battles: list[BattleTally] = []
        self._going_on: dict[tuple[Square | None, int], BattleTally] = {}

    def add_week(self, week: int, turns: Iterable[TurnRecord]) -> None:
        """`turns` are the referee's records."""
        earlier, self._going_on = self._going_on, {}
        for turn in turns:
            square = turn.before.square
            tally = earlier.pop((square, turn.before.turn), None)
            if tally is None:
                self.battles.append(tally := BattleTally(week, square))
            self._going_on[square, turn.after.turn] = tally
            is_idle = not turn.shots and not _beams_acted(turn)
            tally.turns, tally.idle = tally.turns + 1, tally.idle + is_idle
            tally.lull = tally.lull + 1 if is_idle and _range(turn.after) >= _range(turn.before) else 0
            tally.longest_lull = max(tally.longest_lull, tally.lull)


def _beams_acted(turn: TurnRecord) -> bool:
    holds = any(counter.held_by for counter in (*turn.before.counters, *turn.after.counters))
    return holds or any(entry.phase is Phase.BEAMS and not entry.fault for entry in turn.log)


def _range(board: BattleView) -> float:
    """Between the nearest two enemies."""
    pairs = combinations(board.counters, 2)
    return min((distance(a.at, b.at) for a, b in pairs if a.side is not b.side), default=float("inf"))
