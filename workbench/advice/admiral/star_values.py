"""What each star is worth to a settler, and the GU that it would take."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.advice.admiral.staff import Staff
from workbench.intel.takeovers import LOYAL_GU, gu_to_take
from workbench.intel.view import KnownStar
from workbench.rules.stars import NUMBERED_PRODUCTION, StarKind
from workbench.space.squares import Square

_WEEKS_PER_GU = 3
"""About what the voyage back for more adds to the cost of each GU that is landed."""
_WEEKS_TO_HALVE = 8
"""A star counts for half with each such span of the voyage: the enemy may be there first, and a near star's
yield buys more carriers in the meantime."""
_YARD_BONUS = 3
_PICKETED = 4
"""Quarters a week. The enemy is expected to keep a ship at any star that yields this much."""


class Costs(NamedTuple):
    """In weeks, for each star."""

    passage: NDArray[np.int64]
    in_all: NDArray[np.float64]
    """With the GU that it would take, and the risk of a long voyage."""


class StarValues:
    """The stars in catalogue order. One that a carrier has been sent to is closed to the others."""

    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        stars, intelligence = staff.view.stars, staff.intelligence
        self.worth = np.array([self._worth(star) for star in stars], dtype=float)
        """Quarters a week gained on the enemy."""
        self.need = np.array([gu_to_take(star.kind, star, staff.view.house) for star in stars])
        self._besiegeable = np.array([star.kind is StarKind.ALLIED_HOME for star in stars])
        held = {c.fleet.at for c in staff.commands if c.fleet.guns and c.fleet.at not in intelligence.threats}
        covered = held | staff.cover.keys()
        self._danger = np.array([0 if star.at in covered else self._guns_at(star) for star in stars])

    def costs(self, square: Square, speed: int, goodies: int, guns: int, weeks: int) -> Costs:
        """For a carrier there. A star that it cannot take, or not in under `weeks`, costs infinitely."""
        passage = np.maximum(1, -(-self._staff.distances(square) // speed))
        can_land = (self.need <= goodies) | (self._besiegeable & (goodies >= LOYAL_GU))
        possible = can_land & (passage < weeks) & (2 * self._danger <= guns)
        in_all = (passage + _WEEKS_PER_GU * self.need) * np.exp2(passage / _WEEKS_TO_HALVE)
        return Costs(passage, np.where(possible, in_all, np.inf))

    def best(self, costs: Costs) -> tuple[int, int] | None:
        """The open star with the best return on its cost, and the weeks to it."""
        returns = self.worth / costs.in_all
        index = int(returns.argmax())
        return (index, int(costs.passage[index])) if returns[index] > 0 else None

    def around(self, square: Square, count: int) -> tuple[float, float, int]:
        """Of the best `count` open stars for a yard: their mean distance, their mean worth, and how many."""
        distances = self._staff.distances(square)
        returns = self.worth / (distances + 20) / self.need
        best = [index for index in np.argsort(-returns, kind="stable")[:count] if returns[index] > 0]
        if not best:
            return 0, 0, 0
        return float(distances[best].mean()), float((self.worth / self.need)[best].mean()), len(best)

    def claim(self, index: int, goodies: int) -> None:
        """An allied home may be besieged by several carriers in turn (rule 6.4)."""
        if goodies < self.need[index]:
            self.need[index] -= goodies
        else:
            self.worth[index] = 0

    def _worth(self, star: KnownStar) -> float:
        staff = self._staff
        if star.owner is staff.side or star.landing or star.home_of or not staff.pilot.is_safe(star.at):
            return 0
        if star.kind is StarKind.ALLIED_HOME and star.seen is None:
            return 0
        worth = star.production or NUMBERED_PRODUCTION * (4 if star.suns > 2 else 1)
        worth *= _YARD_BONUS if star.is_yard else 1
        return 2 * worth if star.owner else worth

    def _guns_at(self, star: KnownStar) -> float:
        intelligence = self._staff.intelligence
        if star.at in intelligence.threats:
            return intelligence.threats[star.at]
        if star.owner is not intelligence.enemy or not intelligence.met:
            return 0
        return 12 if star.is_yard else 2 * ((star.production or 0) >= _PICKETED)
