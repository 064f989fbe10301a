"""Where the enemy may move to unseen (rule 9.1)."""

import numpy as np

from workbench.rules.ships import Kind
from workbench.space.board import Spots
from workbench.tactics.situation import RUNS, Floats, Indices, Situation

# The chances that a foe stays, charges, goes to its own gun range, or stops short to let the side come on.
FIRST_TURN = (0.15, 0.3, 0.2, 0.35)
WAVERING = (0.45, 0.1, 0.35, 0.1)
AT_REST = (0.76, 0.06, 0.09, 0.09)
COMING = (0.12, 0.33, 0.2, 0.35)
GOING = (0.15, 0.2, 0.3, 0.35)
RUNNING = (0.1, 0.0, 0.7, 0.2)
CHARGING = (0.1, 0.6, 0.0, 0.3)
COURSES = 4
STAY, CHARGE = 0, 1
"""The first two of the courses."""
DAUNTED = 1.6
"""An enemy is expected to run from so many times his weight."""


class EnemyReach:
    """A few places for each foe, with the chance of each."""

    def __init__(self, situation: Situation) -> None:
        self._board = situation.board
        gaps = np.maximum(situation.gaps.min(axis=0), 1)
        towards, headings, closing = situation.foe_ways_in, situation.foe_headings, situation.foe_courses
        wrestles = np.array([foe.kind is Kind.WRESTLER and not foe.hulk for foe in situation.foes])
        bolting = (closing < RUNS) & (gaps > (situation.foe_threats if self._board.corner else 0))
        self.daunted = daunted = situation.superiority >= DAUNTED
        """Whether the enemy is outmatched, and so more likely to run than to come."""
        bolting |= daunted & (situation.foe_advances < 0)
        self.runs = runs = ((situation.foe_ranges == 0) & ~wrestles) | bolting
        wavers = daunted & (situation.view.turn == 0) & ~runs & ~wrestles
        strides = np.where(wavers, situation.foe_leaps, situation.foe_strides)
        to_range = np.where(runs | wavers, -strides, gaps - situation.foe_ranges)
        met = situation.strides[situation.gaps.argmin(axis=0)] * (gaps > situation.foe_ranges)
        short_of_it = np.where(
            (runs | wavers | wrestles | (met == 0)) | bool(self._board.corner), to_range / 2, to_range - met
        )
        advances = np.stack([0 * gaps, gaps - self._board.pace, to_range, short_of_it], axis=1)
        advances = np.clip(advances, -strides[:, None], strides[:, None])
        going_on = runs & situation.runners & headings.any(axis=1)
        if not self._board.corner:
            going_on |= runs & (situation.foe_advances < 0) & ((headings * towards).sum(axis=1) < 0)
            headings = headings / np.maximum(np.abs(headings).sum(axis=1, keepdims=True), 1)
        ways = np.where(going_on[:, None], -headings, towards)
        spots = situation.foe_spots[:, None] + np.rint(advances[:, :, None] * ways[:, None]).astype(np.int64)
        self.spots: Spots = np.clip(spots, 1, self._board.corner) if self._board.corner else spots
        """By foe, then by course."""
        reaches = situation.gun_ranges[situation.gaps.argmin(axis=0)]
        must_close = (closing >= 1) & (situation.foe_ranges < np.minimum(gaps, reaches))
        rests = ~headings.any(axis=1) & (daunted or situation.view.turn > 0)
        rests |= situation.foes_holding
        cases = [wavers, rests, runs, wrestles | must_close, closing > 0]
        table = np.array(
            [WAVERING, AT_REST, RUNNING, CHARGING, COMING, GOING if situation.view.turn else FIRST_TURN]
        )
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
