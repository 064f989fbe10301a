"""The measures of a fair galaxy (rule 2.6), shared by the generator and the checklist."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.galaxy.map import Galaxy, Star
from workbench.rules.money import Quarters
from workbench.rules.stars import NUMBERED_PRODUCTION, StarKind
from workbench.space.routes import terrain
from workbench.space.squares import Square
from workbench.space.zones import ZoneKind

HOMES_APART = 100
CLEAR_OF_DOMAINS = 15
NEIGHBOURHOOD = 40
TOLERANCE = Fraction(15, 100)
ALLIES_EACH = 2
DECOYS = 30

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Survey:
    """Route-steps and production about each star, by its place in the catalogue (from 0).

    The homes count as numbered stars here, so that any single star can be tried in a home's place.
    """

    def __init__(self, galaxy: Galaxy, home_production: Quarters) -> None:
        self._galaxy = galaxy
        self._terrain = terrain(galaxy.impassable)
        self._xs, self._ys = np.array([star.at for star in galaxy.stars]).T
        self._worth = np.array([NUMBERED_PRODUCTION if s.home_of else s.production for s in galaxy.stars])
        self._home_bonus = home_production - NUMBERED_PRODUCTION
        allies = [star.at for star in galaxy.stars if star.kind is StarKind.ALLIED_HOME]
        self._to_allies = np.array([self.steps_from(at) for at in allies]).reshape(-1, len(galaxy.stars))
        domains = [at for zone in galaxy.zones if zone.kind is ZoneKind.DOMAIN for at in zone.squares]
        self.to_domains: Numbers = self._at_stars(self._terrain.nearest(domains))

    def steps_from(self, square: Square) -> Numbers:
        return self._at_stars(self._terrain.distances(square))

    def hiding_places(self) -> Numbers:
        """The single numbered stars that are clear of the domains."""
        single = np.array([_could_be_home(star) for star in self._galaxy.stars])
        return np.flatnonzero(single & (self.to_domains >= CLEAR_OF_DOMAINS))

    def production_near(self, stars: Sequence[int] | Numbers) -> Numbers:
        """What lies within 40 steps of a home at each of these stars."""
        near = _neighbourhoods(self._galaxy.impassable)
        totals = [self._worth[near.holds(self._galaxy.stars[n].at, self._xs, self._ys)].sum() for n in stars]
        return np.array(totals, dtype=np.int64) + self._home_bonus

    def allies_nearer(self, stars: Sequence[int] | Numbers, rivals: Sequence[int] | Numbers) -> Numbers:
        """How many allied homes are strictly nearer to each star (rows) than to each rival (columns)."""
        nearer: Numbers = (self._to_allies[:, stars, None] < self._to_allies[:, None, rivals]).sum(axis=0)
        return nearer

    def share_allies(self, stars: Sequence[int] | Numbers, rivals: Sequence[int] | Numbers) -> Flags:
        ours, theirs = self.allies_nearer(stars, rivals), self.allies_nearer(rivals, stars).T
        shared: Flags = (ours == ALLIES_EACH) & (theirs == ALLIES_EACH)
        return shared

    def _at_stars(self, field: NDArray[np.uint16]) -> Numbers:
        return field[self._xs, self._ys].astype(np.int64)


def evenly_matched(ours: Numbers, theirs: Numbers) -> Flags:
    """Whether the richer exceeds the poorer by no more than 15% of the poorer."""
    gap, poorer = np.abs(ours - theirs), np.minimum(ours, theirs)
    even: Flags = gap * TOLERANCE.denominator <= poorer * TOLERANCE.numerator
    return even


def _could_be_home(star: Star) -> bool:
    return star.kind is StarKind.NUMBERED and star.suns == 1 and not star.name


class _Neighbourhoods:
    """The squares within 40 steps of a star, kept while the impassable zones stay as they are."""

    def __init__(self, closed: frozenset[Square]) -> None:
        self._terrain = terrain(closed)
        self._packed = lru_cache(maxsize=1024)(self._search)

    def holds(self, centre: Square, xs: Numbers, ys: Numbers) -> Flags:
        inside: Flags = (self._packed(centre)[xs, ys >> 3] >> (ys & 7)) & 1 == 1
        return inside

    def _search(self, centre: Square) -> NDArray[np.uint8]:
        return np.packbits(self._terrain.within(centre, NEIGHBOURHOOD), axis=1, bitorder="little")


@lru_cache(maxsize=2)
def _neighbourhoods(closed: frozenset[Square]) -> _Neighbourhoods:
    return _Neighbourhoods(closed)
