"""Choosing a few of many stops so that the trips round them are short (rule 7.2).

All costs are whole numbers and every tie goes to the earlier stop, so any machine gives the same trips.
"""

from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.int64]
CLOSED = 1 << 32
"""The cost of a stop that a traveller may not make."""
_WIDEST = 48
_EFFORT = 300_000
"""About how many steps are weighed for one plan, however large it is."""


class Traveller(NamedTuple):
    stops: int
    """How many it is to make."""
    outward: Costs
    """To each stop from where it starts, or CLOSED."""
    onward: Costs
    """From each stop to where it goes next."""


class Trip(NamedTuple):
    cost: int
    stops: tuple[int, ...]


def plan_trips(between: Costs, travellers: Sequence[Traveller]) -> list[tuple[int, ...]]:
    """Each traveller's stops, in order. No stop is on two trips.

    Each in turn takes the best trip that is left. Then pairs choose again, the other way round.
    """
    steps = len(between) * max(1, sum(traveller.stops for traveller in travellers))
    width = max(1, min(_WIDEST, _EFFORT // steps))
    taken = np.zeros(len(between), dtype=bool)
    trips = _in_turn(between, travellers, taken, width)
    pairs = combinations(reversed(range(len(trips))), 2)
    for pair in islice(pairs, 4 * len(trips) if width == _WIDEST else 0):
        others = taken.copy()
        others[[stop for n in pair for stop in trips[n].stops]] = False
        again = _in_turn(between, [travellers[n] for n in pair], others, width)
        if _merit(again) < _merit([trips[n] for n in pair]):
            taken, (trips[pair[0]], trips[pair[1]]) = others, again
    return [trip.stops for trip in trips]


def _merit(trips: list[Trip]) -> tuple[int, int]:
    return -sum(len(trip.stops) for trip in trips), sum(trip.cost for trip in trips)


def _in_turn(
    between: Costs, travellers: Sequence[Traveller], taken: NDArray[np.bool_], width: int
) -> list[Trip]:
    trips = []
    for traveller in travellers:
        trips.append(_best_trip(between, traveller, taken | (traveller.outward >= CLOSED), width))
        taken[list(trips[-1].stops)] = True
    return trips


def _best_trip(between: Costs, traveller: Traveller, closed: NDArray[np.bool_], width: int) -> Trip:
    """A beam search: of all the trips with one more stop, the `width` shortest are kept."""
    free = np.flatnonzero(~closed)
    onward, paths = traveller.onward[free], np.empty((1, 0), dtype=np.intp)
    ahead, best = traveller.outward[free][None, :], 0
    for made in range(min(traveller.stops, len(free))):
        ranks = ((ahead + onward) * ahead.size + np.arange(ahead.size).reshape(ahead.shape)).ravel()
        kept = min(width, len(paths) * (len(free) - made))
        rows, stops = np.divmod(np.sort(np.partition(ranks, kept - 1)[:kept]) % ahead.size, len(free))
        costs, paths = ahead[rows, stops], np.column_stack([paths[rows], stops])
        best = int(costs[0] + onward[stops[0]])
        ahead = costs[:, None] + between[free[stops]][:, free]
        np.put_along_axis(ahead, paths, CLOSED, axis=1)
    return Trip(best, tuple(free[paths[0]].tolist()))
