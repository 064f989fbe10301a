"""What a side can tell of the independents' guards (rule 8.5)."""

from collections.abc import Iterable

from workbench.intel.view import KnownStar
from workbench.rules.sides import Side
from workbench.rules.stars import StarKind
from workbench.space.squares import Square, distance

_ROUND_ITS_STAR = 28
"""About as far as a domain reaches from its major star (rule 2.5)."""


def still_guarded(squares: Iterable[Square], stars: Iterable[KnownStar], side: Side | None) -> set[Square]:
    """Those of these domain squares that are not round a major star which the side has won."""
    won = [star.at for star in stars if star.kind is StarKind.GROUP_MAJOR and star.owner is side]
    return {at for at in squares if all(distance(at, star) > _ROUND_ITS_STAR for star in won)}
