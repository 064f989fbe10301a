"""All that one side's orders may name."""

from workbench.orders.gazetteer import Gazetteer
from workbench.orders.terms.chart import Chart
from workbench.orders.terms.roster import Roster


class Names:
    def __init__(self, gazetteer: Gazetteer, clause_verbs: frozenset[str]) -> None:
        self.clause_verbs = clause_verbs
        """The words that begin a new clause, and so end a list."""
        self.chart = Chart(gazetteer, clause_verbs)
        self.roster = Roster(gazetteer)
        self.game = gazetteer.game
