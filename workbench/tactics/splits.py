"""How each ship shares its factor between guns and defence (rule 9.1)."""

import numpy as np
from numpy.typing import NDArray

from workbench.orders.combat import GunShare
from workbench.space.board import Spots
from workbench.tactics.choices import Front
from workbench.tactics.situation import Friend
from workbench.tactics.worth import gains, losses, rates

NEAREST = 0.5
"""The share of enemy guns expected to fire at whatever is nearest, not at the best target."""
PICKED_OUT = 0.6
"""The chance that the enemy finds a thin defence, and fires just the guns that pay best."""
ELSEWHERE = 0.25
"""What each of those guns could have gained against some other ship."""
BOLDNESS = 1.3
"""What harm done counts for, beside harm suffered."""
SHY = 0.3
"""The same for a ship that is withdrawing."""


def ordered_guns(share: GunShare, most: int) -> int:
    """A per cent is of the factor that the ship has left, to the nearest gun; a half rounds up."""
    return min((share.amount * most + 50) // 100 if share.percent else share.amount, most)


class Exchange:
    """The fire that a side expects to give and take, once its ships are at these spots."""

    def __init__(self, front: Front, ends: Spots) -> None:
        self._front = front
        self._situation = situation = front.situation
        gaps = front.prospects.gaps(ends)
        reaches = np.array([friend.gun_range or -1 for friend in situation.friends])
        self._shots = front.prospects.within(gaps, reaches)
        threats = front.prospects.within(gaps, situation.foe_ranges[:, None, None])
        self._support = self._shots @ np.array([friend.ship.guns * 0.6 for friend in situation.friends])
        self._incoming = situation.foe_guns @ (threats > 0)
        self._danger = (threats * (situation.foe_guns[:, None] > 0)).max(axis=0)
        now = situation.board.distances(situation.foe_spots, ends)
        self._possible = (now - situation.foe_leaps[:, None]).min(axis=0) <= reaches
        likely = situation.board.distances(front.prospects.likeliest, ends)
        nearness = threats * np.exp((likely.min(axis=1, keepdims=True) - likely) / (2 * situation.board.pace))
        shares = NEAREST * _shares(nearness) + (1 - NEAREST) * _shares(threats)
        self._drawn = situation.foe_guns @ (shares * threats.max(axis=1, keepdims=True))

    def best_guns(self, friend: Friend) -> int:
        """The split with the best expected exchange; all defence when no target can be in range."""
        row, factor, zero = friend.row, friend.ship.guns, self._situation.house.zero_defence
        if not self._possible[row]:
            return 0
        incoming = round(self._incoming[row])
        if not incoming:
            return factor
        costs = losses(factor, zero)[: incoming + 1]
        temptation = (costs - ELSEWHERE * np.arange(len(costs))[:, None]).max(axis=0)
        loss = min(1.0, self._drawn[row] / incoming) * costs[-1] + PICKED_OUT * self._danger[row] * temptation
        boldness = SHY if friend.withdrawing else BOLDNESS * (1 + self._situation.view.quiet_turns)
        return int((boldness * self._gain(friend) - loss).round(9).argmax())

    def _gain(self, friend: Friend) -> NDArray[np.float64]:
        """What 0, 1, 2 ... of its guns add to the side's fire at its best target."""
        situation, shots = self._situation, self._shots[:, friend.row]
        target = int((shots * self._front.appeal * np.minimum(self._support, 10)).argmax())
        foe, own = situation.foes[target], np.arange(friend.ship.guns + 1)
        total = own + round(self._support[target] - shots[target] * friend.ship.guns * 0.6)
        if np.count_nonzero(shots) > 1:
            curve = rates(foe, situation.house.zero_defence)
            each = curve[np.minimum(total, len(curve) - 1)]
        else:
            curve = gains(foe, situation.house.zero_defence)
            each = curve[np.minimum(total, len(curve) - 1)] / np.maximum(total, 1)
        gain: NDArray[np.float64] = own * each * max(shots.max(), 0.05) * situation.urgency[target]
        return gain


def _shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    return shares
