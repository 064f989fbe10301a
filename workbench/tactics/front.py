"""What a whole side makes of the enemy: where he may move to unseen (rule 9.1), and how to meet him."""

from functools import cached_property

import numpy as np

from workbench.intel.battles import Intent
from workbench.rules.ships import Kind
from workbench.space.board import Spots
from workbench.tactics.intents import Intents
from workbench.tactics.situation import RUNS, Flags, Floats, Friend, Indices, Situation
from workbench.tactics.worth import rates

# The chances that a foe stays, charges, goes to its own gun range, or goes half way there.
FIRST_TURN = (0.15, 0.3, 0.2, 0.35)
AT_REST = (0.76, 0.06, 0.09, 0.09)
COMING = (0.12, 0.33, 0.2, 0.35)
GOING = (0.15, 0.2, 0.3, 0.35)
RUNNING = (0.1, 0.0, 0.7, 0.2)
WRESTLING = (0.1, 0.6, 0.0, 0.3)
COURSES = 4


class EnemyReach:
    """A few places for each foe, with the chance of each."""

    def __init__(self, situation: Situation) -> None:
        self._board = situation.board
        gaps = np.maximum(situation.gaps.min(axis=0), 1)
        towards, headings, closing = situation.foe_ways_in, situation.foe_headings, situation.foe_courses
        wrestles = np.array([foe.kind is Kind.WRESTLER and not foe.hulk for foe in situation.foes])
        bolting = (closing < RUNS) & (
            gaps > (situation.foe_ranges + situation.foe_strides if self._board.corner else 0)
        )
        self.daunted = daunted = 2 * situation.foe_factors.sum() <= situation.guns
        """Whether the enemy is outmatched, and so more likely to run than to come."""
        bolting |= daunted & (situation.foe_advances < 0)
        self.runs = runs = ((situation.foe_ranges == 0) & ~wrestles) | bolting
        strides = situation.foe_strides
        to_range = np.where(runs, -strides, gaps - situation.foe_ranges)
        advances = np.stack([0 * gaps, gaps - self._board.pace, to_range, to_range / 2], axis=1)
        advances = np.clip(advances, -strides[:, None], strides[:, None])
        going_on = runs & situation.runners & headings.any(axis=1)
        ways = np.where(going_on[:, None], -headings, towards)
        spots = situation.foe_spots[:, None] + np.rint(advances[:, :, None] * ways[:, None]).astype(np.int64)
        self.spots: Spots = np.clip(spots, 1, self._board.corner) if self._board.corner else spots
        """By foe, then by course."""
        cases = [~headings.any(axis=1) & (daunted or situation.view.turn > 0), runs, wrestles, closing > 0]
        table = np.array([AT_REST, RUNNING, WRESTLING, COMING, GOING if situation.view.turn else FIRST_TURN])
        self.chances: Floats = table[np.select(cases, range(len(cases)), len(cases))]
        self.likeliest: Spots = self.spots[np.arange(len(gaps)), self.chances.argmax(axis=1)]

    def gaps(self, spots: Spots, foes: Indices | slice = slice(None)) -> Spots:
        """The distances by foe, by course and by spot."""
        found = self._board.distances(self.spots[foes].reshape(-1, 2), spots)
        return found.reshape(-1, COURSES, len(spots))

    def within(self, gaps: Spots, reach: Spots | int, foes: Indices | slice = slice(None)) -> Floats:
        """The chance, by foe and by spot, that the gap will be no more than the reach."""
        chances: Floats = (self.chances[foes, None] @ (gaps <= reach))[:, 0]
        return chances


class Front:
    """Whom the side wants and where its line is, worked out once for all its ships."""

    def __init__(self, situation: Situation, intents: Intents) -> None:
        self.situation, self.intents = situation, intents
        self.reach = EnemyReach(situation)
        guns = situation.guns * 2 // 3 + 1
        curves = (rates(foe, situation.house.zero_defence) for foe in situation.foes)
        self.appeal: Floats = np.array([c[min(guns, len(c) - 1)] for c in curves]) * situation.urgency + 1e-9
        self.wrestlers = np.array([foe.kind is Kind.WRESTLER and foe.beams > 0 for foe in situation.foes])
        wanted = situation.runners if situation.runners.any() else situation.fighters & ~self._trifles()
        self.wanted = wanted | (not wanted.any())
        """The foes worth moving for: those that could win the game, else those that can fight, else all."""
        self.quarry = np.flatnonzero(self.wanted)

    def _trifles(self) -> Flags:
        """The foes that are not worth keeping the range from, with one of 4 times their strength as near."""
        situation = self.situation
        strengths, gaps = situation.foe_strengths * situation.fighters, situation.gaps.min(axis=0)
        beside = gaps[None, :] <= gaps[:, None] + situation.board.tractor_range
        trifles: Flags = 4 * strengths <= (strengths[None, :] * beside).max(axis=1)
        return trifles & (not situation.board.corner)

    @cached_property
    def turns_to_engage(self) -> float:
        """When the middle of the side's guns can be in range; 0 if there is no need to keep together."""
        situation = self.situation
        line = [friend for friend in situation.friends if friend.gun_range and friend.points]
        strength = sum(friend.ship.guns for friend in line)
        opposed = situation.foe_factors[(situation.foe_ranges > 0) & (situation.foe_advances >= 0)].sum()
        if (
            len(line) < 2
            or (situation.stalled and situation.board.corner)
            or situation.runners.any()
            or 2 * opposed < strength
        ):
            return 0
        gaps = situation.gaps[:, self.quarry].min(axis=1)
        turns = [(gaps[f.row] - f.gun_range) / (f.points * situation.board.pace) for f in line]
        return float(np.median(np.repeat(turns, [friend.ship.guns for friend in line])))

    @cached_property
    def _line(self) -> list[Friend]:
        """The ships with guns that can move and mean to fight, shortest range first."""
        able = (f for f in self.situation.friends if f.gun_range and f.points)
        made = self.intents.decisions
        line = [f for f in able if made[f.row].intent is Intent.FIGHT or made[f.row].awaits_friends]
        return sorted(line, key=lambda friend: friend.gun_range)

    @cached_property
    def has_stragglers(self) -> bool:
        """Whether a friend under fire has lost half its speed, and cannot draw off with the rest."""
        situation = self.situation
        fired_on = (situation.gaps <= situation.foe_ranges) & situation.firing
        lame = (f for f in situation.friends if f.gun_range and 2 * f.ship.speed <= f.ship.design.speed)
        return any(fired_on[friend.row].any() for friend in lame)

    def _range_of(self, share: float) -> int:
        """The range that this share of the line's guns do not exceed; 0 where there is no need of a line."""
        if not self._line or self.reach.daunted or self.situation.board.corner:
            return 0
        guns = np.cumsum([friend.ship.guns for friend in self._line])
        return self._line[int(np.searchsorted(guns, guns[-1] * share, side="right"))].gun_range

    @cached_property
    def short_range(self) -> int:
        return self._range_of(1 / 5)

    @cached_property
    def leader(self) -> Friend | None:
        """The ship in the middle of the side's guns by their range, while it has yet to come into range.

        If only a quarter of the guns can answer the enemy's, it is one of those.
        """
        if not (reach := self._range_of(1 / 2)):
            return None
        his = self.situation.foe_ranges[self.quarry].max()
        reach = max(reach, his) if self._range_of(3 / 4) >= his else reach
        gaps = self.situation.gaps[:, self.quarry].min(axis=1)
        leader = min((f for f in self._line if f.gun_range >= reach), key=lambda friend: gaps[friend.row])
        return leader if gaps[leader.row] > leader.gun_range else None
