"""Where each enemy may be after this turn's move, which the side cannot see (rule 9.1)."""

import numpy as np

from workbench.rules.ships import Kind
from workbench.space.board import Spots
from workbench.tactics.situation import Floats, Indices, Situation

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
        quarry = situation.friend_spots[situation.gaps.argmin(axis=0)]
        gaps = np.maximum(situation.gaps.min(axis=0), 1)
        towards = (quarry - situation.foe_spots) / gaps[:, None]
        wrestles = np.array([foe.kind is Kind.WRESTLER and not foe.hulk for foe in situation.foes])
        headings = self._headings(situation)
        came = situation.foe_advances / np.maximum(situation.foe_strides, 1)
        closing = np.where(came != 0, came, (headings * towards).sum(axis=1))
        bolting = (closing < -0.6) & (
            gaps > (situation.foe_ranges + situation.foe_strides if self._board.corner else 0)
        )
        daunted = 2 * situation.foe_factors.sum() <= sum(friend.ship.guns for friend in situation.friends)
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

    @staticmethod
    def _headings(situation: Situation) -> Floats:
        moving = np.array([[contact.heading is not None] for contact in situation.contacts])
        angles = np.radians([contact.heading or 0 for contact in situation.contacts])
        headings: Floats = np.stack([np.sin(angles), np.cos(angles)], axis=1).round(6) * moving
        return headings

    def gaps(self, spots: Spots, foes: Indices | slice = slice(None)) -> Spots:
        """The distances by foe, by course and by spot."""
        found = self._board.distances(self.spots[foes].reshape(-1, 2), spots)
        return found.reshape(-1, COURSES, len(spots))

    def within(self, gaps: Spots, reach: Spots | int, foes: Indices | slice = slice(None)) -> Floats:
        """The chance, by foe and by spot, that the gap will be no more than the reach."""
        chances: Floats = (self.chances[foes, None] @ (gaps <= reach))[:, 0]
        return chances
