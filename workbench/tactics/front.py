"""How a whole side means to meet the enemy."""

from functools import cached_property

import numpy as np

from workbench.intel.battles import Intent
from workbench.rules.ships import Kind
from workbench.tactics.intents import Intents
from workbench.tactics.reach import EnemyReach
from workbench.tactics.situation import GREAT, HARMLESS, Flags, Floats, Friend, Indices, Situation
from workbench.tactics.weapons.worth import rates

GROUP = 20
"""Enemies within so many steps of one are his group."""
CRAWL = 3
"""An enemy who is slower than this can be left for later."""


class Front:
    """Whom the side wants and where its line is, worked out once for all its ships."""

    def __init__(self, situation: Situation, intents: Intents) -> None:
        self.situation, self.intents = situation, intents
        self.reach = EnemyReach(situation)
        guns = situation.guns * 2 // 3 + 1
        curves = (rates(foe, situation.house.zero_defence) for foe in situation.foes)
        self.appeal: Floats = np.array([c[min(guns, len(c) - 1)] for c in curves]) * situation.urgency + 1e-9
        self.wrestlers = np.array([foe.kind is Kind.WRESTLER and foe.beams > 0 for foe in situation.foes])
        staying = situation.fighters & ~situation.gone
        fighters = staying if staying.any() else situation.fighters
        wanted = situation.runners if situation.runners.any() else fighters & ~self._trifles(fighters)
        self.wanted = wanted | (not wanted.any())
        """The foes worth moving for: those that could win the game, else those that can fight, else all."""
        self.quarry = np.flatnonzero(self.wanted)

    def _trifles(self, fighters: Flags) -> Flags:
        """The foes that are not worth keeping the range from, beside one of 3 times their strength.

        That one is nearly as near, or within a move of firing. A ship that is held counts for half, and a
        wrestler by its beams only while it may soon use them. Against one that is stopped, all that are
        under way and at hand count together.
        """
        situation = self.situation
        gaps, held = situation.gaps.min(axis=0), np.array([bool(c.held_by) for c in situation.contacts])
        strengths = (
            situation.foe_strengths * fighters * np.where(situation.harmless, HARMLESS, 1) / (1 + held)
        )
        is_at_hand = (gaps <= situation.foe_threats) & ~situation.runaways
        beside = is_at_hand | (gaps[None, :] <= gaps[:, None] + situation.board.tractor_range)
        groups = (situation.foes_apart <= GROUP * situation.board.pace) @ strengths
        trifles: Flags = 3 * strengths <= (strengths[None, :] * beside).max(axis=1)
        trifles |= 3 * groups <= (groups[None, :] * beside).max(axis=1)
        is_stopped = situation.foe_strides == 0
        trifles |= is_stopped & (3 * strengths <= (strengths * ~is_stopped * is_at_hand).sum())
        return trifles & (not situation.board.corner)

    @cached_property
    def escaping(self) -> Flags:
        """The foes who run, and not at a crawl, while those who stay are too weak to matter.

        A great ship that stays does matter, while it has a friend who cannot get out of its range in a move.
        """
        situation = self.situation
        running = self.reach.runs & (situation.foe_advances < 0)
        running &= (situation.foe_strides >= CRAWL) | ~situation.firing
        theirs = situation.foe_factors * (situation.foe_ranges > 0)
        is_rout = (
            max(theirs.sum(), 3 * theirs[~running].sum()) <= situation.guns and not situation.board.corner
        )
        is_caught = (situation.gaps + situation.strides[:, None] <= situation.foe_ranges).any(axis=0)
        is_rout = is_rout and not (is_caught & (theirs > GREAT) & (situation.foe_strides < CRAWL)).any()
        escaping: Flags = running & (situation.foe_strides >= CRAWL) & is_rout
        return escaping

    @cached_property
    def lag(self) -> int:
        """How far short of a shot a third of the line's guns will be after their best move.

        It is 0 if there is no need to keep together, or no time.
        """
        situation, line = self.situation, self._line
        guns = [friend.ship.guns for friend in line]
        opposed = situation.foe_factors[(situation.foe_ranges > 0) & (situation.foe_courses >= 0)].sum()
        is_urgent = (
            situation.under_fire.any()
            or situation.runners.any()
            or (situation.stalled and situation.board.corner)
        )
        is_alone = sum(friend.is_armed for friend in situation.friends) < 2
        if is_alone or not line or is_urgent or 2 * opposed < sum(guns):
            return 0
        gaps = situation.board.distances(self.reach.likeliest[self.quarry], situation.friend_spots).min(
            axis=0
        )
        gaps -= situation.strides * (self.fighting_guns > 0)
        short = [gaps[f.row] - max(f.gun_range, self.line_range) for f in line]
        return max(int(np.quantile(np.repeat(short, guns), 2 / 3, method="higher")), 0)

    @cached_property
    def fighting_guns(self) -> Indices:
        """By row; 0 for a ship that does not mean to fight."""
        made = self.intents.decisions
        return np.array([f.ship.guns * (made[f.row].intent is Intent.FIGHT) for f in self.situation.friends])

    @cached_property
    def _line(self) -> list[Friend]:
        """The ships with guns that can move and mean to fight, shortest range first."""
        able = (f for f in self.situation.friends if f.gun_range and f.points)
        made = self.intents.decisions
        line = [f for f in able if made[f.row].intent is Intent.FIGHT or made[f.row].awaits_friends]
        return sorted(line, key=lambda friend: friend.gun_range)

    def _range_of(self, share: float) -> int:
        """The range that this share of the line's guns do not exceed; 0 where there is no need of a line."""
        if not self._line or self.reach.daunted or self.situation.board.corner:
            return 0
        guns = np.cumsum([friend.ship.guns for friend in self._line])
        return self._line[int(np.searchsorted(guns, guns[-1] * share, side="right"))].gun_range

    @property
    def longest_range(self) -> int:
        return self._line[-1].gun_range if self._line else 0

    @cached_property
    def short_range(self) -> int:
        return self._range_of(1 / 5)

    @cached_property
    def line_range(self) -> int:
        """That of half its guns; or the enemy's, if a quarter of them can answer his."""
        reach, his = self._range_of(1 / 2), int(self.situation.foe_ranges[self.quarry].max())
        return max(reach, his) if self._range_of(3 / 4) >= his else reach
