"""The pages of the workbench. As the last line of a cell, each draws itself on the current work folder.

    from workbench.notebooks import WeekPanel

    WeekPanel()

The notebooks in a referee's work folder import from here, so these names never change.
"""

from workbench.ui.desk.panel import BattlePanel, GamesPanel
from workbench.ui.galaxy.panel import GalaxyEditor
from workbench.ui.home.panel import HomePanel
from workbench.ui.mail.panel import MailPanel
from workbench.ui.odds.panel import OddsPanel
from workbench.ui.planets.panel import PlanetsPanel
from workbench.ui.practice.panel import PracticePanel
from workbench.ui.week.panel import WeekPanel

__all__ = [
    "BattlePanel",
    "GalaxyEditor",
    "GamesPanel",
    "HomePanel",
    "MailPanel",
    "OddsPanel",
    "PlanetsPanel",
    "PracticePanel",
    "WeekPanel",
]
