"""What a side can tell of the independents' guards (rule 8.5)."""

from collections import Counter
from collections.abc import Collection, Iterable

from workbench.intel.view import KnownStar, Sighting
from workbench.rules.sides import GROUPS, Side
from workbench.rules.stars import StarKind
from workbench.space.squares import Square, distance

_ROUND_ITS_STAR = 28
"""About as far as a domain reaches from its major star (rule 2.5)."""
_REMEMBERED = 40
"""The weeks for which a guard is taken to be as it was last seen."""


def guards_at_large(sightings: Iterable[Sighting], week: int) -> set[Side]:
    """The groups whose guard had two ships or more when last seen, and was seen lately."""
    recent = [seen for seen in sightings if seen.side in GROUPS and week - seen.week <= _REMEMBERED]
    last = {seen.side: seen.week for seen in sorted(recent, key=lambda seen: seen.week)}
    ships = Counter(seen.side for seen in recent if seen.week == last[seen.side] for _ in seen.sizes)
    return {group for group, count in ships.items() if count >= 2}


def still_guarded(
    squares: Iterable[Square], stars: Iterable[KnownStar], side: Side | None, at_large: Collection[Side] = ()
) -> set[Square]:
    """Those of these domain squares that are not round a major star which the side has won.

    Winning it counts for nothing if its guard is `at_large`.
    """
    majors = (star for star in stars if star.kind is StarKind.GROUP_MAJOR and star.group not in at_large)
    won = [star.at for star in majors if star.owner is side]
    return {at for at in squares if all(distance(at, star) > _ROUND_ITS_STAR for star in won)}
