"""Where the enemy's home may be, reasoned from what makes a galaxy fair (rule 2.6)."""

from workbench.galaxy.fairness import ALLIES_EACH, HOMES_APART
from workbench.intel.view import KnownStar, PlayerView
from workbench.rules.stars import StarKind
from workbench.space.routes import terrain
from workbench.space.zones import impassable_squares


class Suspects:
    def __init__(self, view: PlayerView, enemy_home: KnownStar | None) -> None:
        chart, self._home = terrain(impassable_squares(view.zones)), view.home.at
        allies = [star for star in view.stars if star.kind is StarKind.ALLIED_HOME]
        self._from_ally = {ally.at: chart.distances(ally.at) for ally in allies}
        from_home = chart.distances(self._home)
        unseen = [star for star in view.stars if star.kind is None and star.suns == 1]
        far = [star for star in unseen if from_home[star.at] >= HOMES_APART]
        fair = [s for s in far if sum(self._is_ours(ally, s) for ally in allies) == ALLIES_EACH]
        self.stars = [enemy_home] if enemy_home else fair or far or unseen
        """A hand-made galaxy may not be fair, so the tests that no star passes are dropped."""

    def chance_of_being_first(self, ally: KnownStar) -> float:
        """The share of the suspects that lie further from this allied home than the side's own does."""
        return sum(self._is_ours(ally, star) for star in self.stars) / len(self.stars) if self.stars else 1

    def _is_ours(self, ally: KnownStar, suspect: KnownStar) -> bool:
        distances = self._from_ally[ally.at]
        return bool(distances[self._home] <= distances[suspect.at])
