"""All that one side's orders may name."""

from workbench.orders.gazetteer import Gazetteer
from workbench.orders.grammar.chart import Chart
from workbench.orders.grammar.roster import Roster


class Names:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self.chart = Chart(gazetteer)
        self.roster = Roster(gazetteer)
        self.game = gazetteer.game
