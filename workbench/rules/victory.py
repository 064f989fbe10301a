"""The production that wins a campaign (rule 1.4)."""

from math import ceil

from workbench.rules.house import HouseRules
from workbench.rules.money import Quarters
from workbench.rules.stars import PRINTED_STARS

WEEKS_TO_HOLD = 4
GALAXY_PRODUCTION = sum(row.count * row.production for row in PRINTED_STARS)
"""The printed 174¾ MT, in a hand-made galaxy too: the players could not know any other total."""


def winning_production(house: HouseRules) -> Quarters:
    """The least that a side must produce, for `WEEKS_TO_HOLD` weeks running."""
    return ceil(house.share * GALAXY_PRODUCTION)
