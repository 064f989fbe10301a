"""The exact odds of an attack, and the best split of a factor against each guess (rules 10.2 to 10.4)."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from workbench.errors import Illegal
from workbench.rules.damage import after_guns, after_hit, hit_chances
from workbench.rules.house import DEFAULT_RULES
from workbench.rules.odds import Hits, Kill, Odds, ZeroDefence, odds_row
from workbench.rules.ships import Ship

T = TypeVar("T")

CERTAIN = Fraction(1)


class Chances(Struct, frozen=True):
    """What one attack does. Each table adds up to 1; a destroyed ship has lost all its factor and speed."""

    odds: Odds | None
    """None below 1:5, and against a Spy or merchant, which needs no roll."""
    hits: dict[Hits, Fraction]
    factor_lost: dict[int, Fraction]
    speed_lost: dict[int, Fraction]
    destroyed: Fraction
    hulk: Fraction
    """The chance that it is left a hulk."""

    @property
    def mean_factor_lost(self) -> Fraction:
        return _mean(self.factor_lost)

    @property
    def mean_speed_lost(self) -> Fraction:
        return _mean(self.speed_lost)


class Split(Struct, frozen=True):
    """One turn of a duel, with each ship's guns settled and the rest of its factor in defence."""

    guns: int
    enemy_guns: int
    dealt: Chances
    taken: Chances

    @property
    def advantage(self) -> Fraction:
        """The factor that the enemy is expected to lose, less the ship's own loss."""
        return self.dealt.mean_factor_lost - self.taken.mean_factor_lost


def hit_odds(
    guns: int, defence: int, zero_defence: ZeroDefence = DEFAULT_RULES.zero_defence
) -> dict[Hits, Fraction]:
    """The chance of each result of the hits die."""
    if guns < 0 or defence < 0:
        raise Illegal("Guns and defence cannot be less than 0.")
    row = odds_row(guns, defence, zero_defence)
    faces = row.hits if row else (0,)
    ordered = sorted(faces, key=lambda hits: (hits is Kill.DESTROYED, hits))
    return _added((hits, Fraction(1, len(faces))) for hits in ordered)


def chances(
    guns: int,
    defence: int,
    target: Ship,
    zero_defence: ZeroDefence = DEFAULT_RULES.zero_defence,
    spare_hulk: bool = False,
) -> Chances:
    """The odds of an attack on a ship. With `spare_hulk` the hits stop at a hulk (rule 10.3)."""
    hits = hit_odds(guns, defence, zero_defence)
    if target.design.fragile:
        after = after_guns(target, guns)
        result: Hits = Kill.DESTROYED if after is None else min(guns, 1)
        return _summed(None, {result: CERTAIN}, target, {after: CERTAIN})
    return _rolled(odds_row(guns, defence, zero_defence), tuple(hits.items()), target, spare_hulk)


@lru_cache(maxsize=1024)
def _rolled(odds: Odds | None, hits: tuple[tuple[Hits, Fraction], ...], target: Ship, spare: bool) -> Chances:
    fates = _added((ship, p * q) for count, p in hits for ship, q in _fates(target, count, spare).items())
    return _summed(odds, dict(hits), target, fates)


@lru_cache(maxsize=1024)
def _fates(target: Ship, hits: Hits, spare_hulk: bool) -> dict[Ship | None, Fraction]:
    """What is left of the target after so many hits; None is nothing."""
    if hits is Kill.DESTROYED:
        return {None: CERTAIN}
    if hits == 0:
        return {target: CERTAIN}
    results = hit_chances().items()
    return _added(
        (ship and after_hit(ship, damage, spare_hulk), p * q)
        for ship, p in _fates(target, hits - 1, spare_hulk).items()
        for damage, q in results
    )


def _summed(
    odds: Odds | None, hits: dict[Hits, Fraction], target: Ship, fates: dict[Ship | None, Fraction]
) -> Chances:
    return Chances(
        odds=odds,
        hits=hits,
        factor_lost=_added(sorted((target.factor - (s.factor if s else 0), p) for s, p in fates.items())),
        speed_lost=_added(sorted((target.speed - (s.speed if s else 0), p) for s, p in fates.items())),
        destroyed=fates.get(None, Fraction(0)),
        hulk=sum((p for ship, p in fates.items() if ship and ship.is_hulk), Fraction(0)),
    )


def splits(
    ship: Ship, enemy: Ship, enemy_guns: int, zero_defence: ZeroDefence = DEFAULT_RULES.zero_defence
) -> list[Split]:
    """Every split of the ship's factor, from no guns up, against one guess at the enemy's."""
    if not 0 <= enemy_guns <= enemy.guns:
        raise Illegal(f"That {enemy.type} can fire 0 to {enemy.guns} guns, not {enemy_guns} (rule 9.1).")
    return [
        Split(
            guns,
            enemy_guns,
            dealt=chances(guns, enemy.working_factor - enemy_guns, enemy, zero_defence),
            taken=chances(enemy_guns, ship.working_factor - guns, ship, zero_defence),
        )
        for guns in range(ship.guns + 1)
    ]


def best_splits(
    ship: Ship, enemy: Ship, zero_defence: ZeroDefence = DEFAULT_RULES.zero_defence
) -> list[Split]:
    """For each guess at the enemy's guns, from none up, the split with the greatest advantage.

    Of equals it takes the one likelier to destroy than be destroyed, then the one with fewest guns.
    """
    return [max(splits(ship, enemy, guess, zero_defence), key=_merit) for guess in range(enemy.guns + 1)]


def _merit(split: Split) -> tuple[Fraction, Fraction]:
    return split.advantage, split.dealt.destroyed - split.taken.destroyed


def _added(shares: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    totals: defaultdict[T, Fraction] = defaultdict(Fraction)
    for outcome, chance in shares:
        totals[outcome] += chance
    return dict(totals)


def _mean(table: dict[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in table.items()), Fraction(0))
