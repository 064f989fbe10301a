"""What an attack is expected to be worth, in rough units of factor. Quick floats, for choosing only."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.rules.damage import GUNS_TO_DESTROY, hit_chances
from workbench.rules.odds import ROWS, Kill, ZeroDefence, odds_row
from workbench.rules.ships import Kind
from workbench.tactics.estimates import Estimate

Curve = NDArray[np.float64]

HULK = 0.5
MERCHANT = 1.0
SPY = 0.2
SIZE_BONUS = 1.2
"""Worth grows faster than factor, since a large ship is also harder to hit."""
LOST_PRIZE = -1.0
"""To a side that wants captures, the share of a ship's worth that destroying it gains."""

_FACTOR_LOSSES = [(damage.factor, float(chance)) for damage, chance in hit_chances().items()]


def _worth(strength: int) -> float:
    return HULK + float(strength**SIZE_BONUS)


@cache
def _worth_after(strength: int, hits: int, spare_hulk: bool) -> float:
    if hits == 0:
        return _worth(strength)
    if strength == 0:
        return HULK if spare_hulk else 0.0
    return sum(p * _worth_after(max(strength - lost, 0), hits - 1, spare_hulk) for lost, p in _FACTOR_LOSSES)


@lru_cache(maxsize=65536)
def _harm(strength: int, guns: int, defence: int, zero_defence: ZeroDefence, capture: bool) -> float:
    row = odds_row(guns, defence, zero_defence)
    if row is None:
        return 0.0
    whole = _worth(strength)
    kill = whole * (LOST_PRIZE if capture else 1)
    faces = (kill if h is Kill.DESTROYED else whole - _worth_after(strength, h, capture) for h in row.hits)
    return sum(faces) / len(row.hits)


def _defence_guesses(foe: Estimate) -> list[tuple[int, float]]:
    if not foe.gun_range:
        return [(foe.factor, 1.0)]
    return [(foe.factor - foe.guns, 0.5), (foe.factor // 2, 0.3), ((3 * foe.factor + 2) // 4, 0.2)]


def guns_enough(foe: Estimate) -> int:
    """The guns beyond which more are wasted, whatever its split."""
    if foe.fragile:
        return GUNS_TO_DESTROY if foe.top_speed else 1
    return int(ROWS[-1].ratio) * foe.factor or int(ROWS[-1].ratio) // 2


@lru_cache(maxsize=4096)
def gains(foe: Estimate, zero_defence: ZeroDefence, capture: bool = False) -> Curve:
    """What firing 0, 1, 2 ... guns at it gains, up to `guns_enough`."""
    if foe.fragile:
        whole = MERCHANT if foe.kind is Kind.MERCHANT else SPY
        steps = [0.45, LOST_PRIZE if capture else 1] if foe.top_speed else [LOST_PRIZE if capture else 0.55]
        return np.array([0, *steps], dtype=np.float64) * whole
    strength = max(foe.factor, foe.beams)
    danger = 0.3 if not foe.gun_range and strength else 1.0
    guesses = tuple(_defence_guesses(foe))
    return danger * _gains(strength, guesses, guns_enough(foe), zero_defence, capture)


@lru_cache(maxsize=2048)
def _gains(
    strength: int, guesses: tuple[tuple[int, float], ...], most: int, zero_defence: ZeroDefence, capture: bool
) -> Curve:
    return np.array(
        [
            sum(p * _harm(strength, guns, defence, zero_defence, capture) for defence, p in guesses)
            for guns in range(most + 1)
        ]
    )


@lru_cache(maxsize=4096)
def rates(foe: Estimate, zero_defence: ZeroDefence) -> Curve:
    """The best gain for each gun, with up to 0, 1, 2 ... guns to fire at it."""
    curve = gains(foe, zero_defence)
    return np.maximum.accumulate(curve / np.maximum(np.arange(len(curve)), 1))


@cache
def losses(factor: int, zero_defence: ZeroDefence) -> Curve:
    """What an attack costs an own ship: by the guns fired at it, then by the guns that it mans itself."""
    fired, manned = range(int(ROWS[-1].ratio) * factor + 1), range(factor + 1)
    return np.array([[_harm(factor, n, factor - own, zero_defence, False) for own in manned] for n in fired])
