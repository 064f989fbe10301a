"""Which prize a captor goes for, reckoned to the turn in which it would be taken (rule 10.5)."""

import numpy as np

from workbench.rules.damage import TURNS_TO_CAPTURE
from workbench.space.board import FAR, Spots
from workbench.space.square_board import FROM_ENEMIES
from workbench.tactics.situation import Flags, Friend, Indices, Situation

SOON_FOR_PRIZE = 12
"""The turns that a captor will spend to overtake a prize, while tasks or other warships wait for it."""
WEIGHED = 8
"""How many of the nearest prizes it weighs against each other."""


def slipping_away(situation: Situation) -> Flags:
    """The hulks that will soon be out of range, and far off before the captors have won their fight."""
    lost = np.array([foe.hulk and not situation.board.corner for foe in situation.foes], dtype=np.bool_)
    if not (lost.any() and situation.is_hard_fought):
        return np.zeros_like(lost)
    captors, strides = [f.row for f in situation.friends if f.guidelines.capture], situation.foe_strides
    lost &= (situation.gaps + 2 * strides > situation.gun_ranges[:, None]).all(axis=0)
    lost &= situation.gaps[captors].min(axis=0, initial=FAR) > 2 * situation.board.tractor_range
    lost &= 2 * strides > situation.strides[captors].max(initial=0)
    return lost


class Prizes:
    """One captor's reckoning, if each foe runs on as he is going."""

    def __init__(self, situation: Situation, captor: Friend) -> None:
        self._situation, self._board, self._captor = situation, situation.board, captor
        self._speeds = situation.foe_strides * situation.foe_headings.any(axis=1)
        self.turns = self._turns_to_overtake(situation.gaps[captor.row])
        """By foe, until it could seize him."""

    def _turns_to_overtake(self, gaps: Spots) -> Indices:
        gains = self._situation.strides[self._captor.row] - self._speeds
        short = gaps - self._board.tractor_range
        turns: Indices = np.where(gains > 0, -(-short // np.maximum(gains, 1)), FAR * (short > gains))
        return turns.clip(min=1)

    def _spots_after(self, turns: Indices | int) -> Spots:
        headings = self._situation.foe_headings
        ways = headings / np.maximum(np.abs(headings).sum(axis=1, keepdims=True), 1)
        moves: Spots = np.rint(ways * (self._speeds * turns)[:, None]).astype(np.int64)
        return self._situation.foe_spots + moves

    def first(self, prey: Flags) -> int:
        """The one that leaves it most to take before they get away (rule 9.4).

        Of equals it is the handiest, but a stopped hulk comes last, since it would have to be towed.
        """
        situation = self._situation
        handiness = situation.gaps[self._captor.row] + 2 * situation.foe_strides
        foes: list[int] = np.flatnonzero(prey)[np.argsort(handiness[prey], kind="stable")[:WEIGHED]].tolist()
        if self._board.corner or not self._captor.guidelines.capture or len(foes) == 1:
            return foes[0]
        can_wait = (self._speeds == 0) & (situation.foe_ranges == 0)
        return max(foes, key=lambda foe: (self._haul(foe, prey), not can_wait[foe]))

    def _haul(self, foe: int, prey: Flags) -> int:
        """The size of all that it could still take, if it took this one first."""
        turns = int(self.turns[foe])
        if turns > SOON_FOR_PRIZE:
            return 0
        here, later = self._spots_after(turns)[[foe]], self._spots_after(turns + TURNS_TO_CAPTURE - 1)
        gaps = self._board.distances(here, later)[0]
        kept = (self._speeds == 0) | (
            (gaps < FROM_ENEMIES) & (self._turns_to_overtake(gaps) <= SOON_FOR_PRIZE)
        )
        kept[foe] = True
        return int((self._situation.foe_sizes + 1)[kept & prey].sum())

    def unguarded(self) -> Flags:
        """The gunless foes that it could take before any other had it in reach, or could shut it in.

        There are none while it is in reach of its own strength.
        """
        situation, captor = self._situation, self._captor
        prey: Flags = (situation.foe_ranges == 0) & (situation.foe_beams < captor.ship.working_beams)
        guards, turns = situation.fighters & ~prey, np.minimum(self.turns, SOON_FOR_PRIZE)
        leaps = situation.foe_speeds_feared[guards, None]
        moves = np.where(situation.only_running[guards, None], 1, turns + TURNS_TO_CAPTURE)
        is_faster = leaps > situation.strides[captor.row]
        berths = np.where(is_faster, FROM_ENEMIES, situation.foe_reaches[guards, None]) + moves * leaps
        marks = self._spots_after(turns)
        is_clear = self._board.distances(situation.foe_spots[guards], marks) > berths
        half_way = self._board.distances(situation.foe_spots[guards], (marks + captor.at) // 2)
        is_clear &= half_way >= np.minimum(berths, situation.gaps[captor.row, guards, None])
        is_upon_it = situation.gaps[captor.row] <= situation.foe_reaches
        if situation.foe_strengths[guards & is_upon_it].sum() >= captor.ship.working_beams:
            return np.zeros_like(prey)
        return prey & (self.turns <= SOON_FOR_PRIZE) & is_clear.all(axis=0)
