"""What the view says of the enemy and the independents, weighed up."""

from collections.abc import Iterable
from statistics import mean

from workbench.advice.admiral.suspects import Suspects
from workbench.campaign.world import GUARDS
from workbench.intel.battles import BattleView
from workbench.intel.domains import guards_at_large
from workbench.intel.view import KnownStar, PlayerView, Sighting
from workbench.rules.ships import SHIP_TYPES, Size
from workbench.rules.sides import GROUPS, Side, opponent
from workbench.rules.stars import StarKind
from workbench.space.squares import Square

STALE = 24
"""The weeks after which ships are no longer expected where they were seen."""

_USUAL_FACTOR = {
    size: mean(design.factor * design.armed for design in SHIP_TYPES.values() if design.size is size)
    for size in Size
} | {Size.WRESTLERS: 8}
"""Wrestlers have no guns, but take a cruiser's fire to stop."""


def strength_of(sizes: Iterable[Size]) -> float:
    return sum(_USUAL_FACTOR[size] for size in sizes)


def guard_strength(group: Side) -> int:
    """That of its fleet at the start (rule 8.5)."""
    return sum(SHIP_TYPES[name].factor for name in GUARDS[group])


def balance(board: BattleView) -> tuple[float, float]:
    """The side's own guns on a board, and what the enemy's seem to be."""
    own = sum(counter.ship.guns for counter in board.counters if counter.ship)
    enemies = (counter for counter in board.counters if not counter.ship)
    return own, sum(max(0, _USUAL_FACTOR[enemy.size] - enemy.factor_lost) for enemy in enemies)


class Intelligence:
    def __init__(self, view: PlayerView, side: Side) -> None:
        self.enemy = opponent(side)
        self.enemy_stars = [star for star in view.stars if star.owner is self.enemy]
        self.enemy_home = next((star for star in view.stars if star.home_of is self.enemy), None)
        self.suspects = Suspects(view, self.enemy_home)
        self.met: list[Sighting] = [seen for seen in view.sightings if seen.side is self.enemy]
        self.at_war = bool(self.enemy_stars or self.met)
        self.boards = {
            counter.fleet: met for met in view.contacts for counter in met.board.counters if counter.fleet
        }
        """The meeting or battle that each fleet in contact is in."""
        self.threats = self._threats(view)
        """The strength to be expected in each square where armed enemies were lately seen."""
        self.guarded = {group: stars for group in GROUPS if (stars := self._guarded(view, group))}
        """The known stars of each group whose guard may still be afloat."""

    def _threats(self, view: PlayerView) -> dict[Square, float]:
        clear = {fleet.at for fleet in view.fleets if fleet.name not in self.boards}
        recent = (seen for seen in self.met if view.week - seen.week <= STALE and seen.at not in clear)
        threats = {seen.at: strength for seen in recent if (strength := strength_of(seen.sizes))}
        for met in view.contacts:
            if met.board.square and (strength := balance(met.board)[1]):
                threats[met.board.square] = strength
        return threats

    def _guarded(self, view: PlayerView, group: Side) -> list[KnownStar]:
        """A guard attacks whatever lies at its major star, so a ship left in peace there shows it gone.

        But one that was only driven off comes back, and is known by being seen again.
        """
        stars = [star for star in view.stars if star.group is group]
        major = next((star for star in stars if star.kind is StarKind.GROUP_MAJOR), None)
        if major is None:
            return stars if view.house.star_names == "found" else []
        at_peace = any(
            fleet.at == major.at and fleet.since < view.week - 1 and fleet.name not in self.boards
            for fleet in view.fleets
        )
        if group in guards_at_large(view.sightings, view.week):
            return stars
        return [] if at_peace or major.owner or major.landing else stars
