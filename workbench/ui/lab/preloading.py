"""What the pages' kernel does while the browser is busy with Lab, so that no visit waits for it."""

import gc
from importlib import import_module

from workbench.post.report.handbook import handbook_outline
from workbench.post.templating import templates
from workbench.ui.desk.panel import BattlePanel, GamesPanel
from workbench.ui.framework.panel import Panel
from workbench.ui.galaxy.panel import GalaxyEditor
from workbench.ui.home.panel import HomePanel
from workbench.ui.mail.panel import MailPanel
from workbench.ui.odds.panel import OddsPanel
from workbench.ui.planets.panel import PlanetsPanel
from workbench.ui.practice.panel import PracticePanel
from workbench.ui.week.panel import WeekPanel

PANELS: dict[str, type[Panel]] = {
    "home": HomePanel,
    "galaxy": GalaxyEditor,
    "planets": PlanetsPanel,
    "week": WeekPanel,
    "mail": MailPanel,
    "battle": BattlePanel,
    "games": GamesPanel,
    "odds": OddsPanel,
    "practice": PracticePanel,
}


def preload() -> None:
    import_module("chardet")
    handbook_outline()
    for pages in map(templates, ("workbench.post.report", "workbench.post.board")):
        for name in pages.list_templates(["html"]):
            pages.get_template(name)
    # Frozen, all this is not swept for garbage while each page is built.
    gc.freeze()


def build_early(notebook: str) -> None:
    PANELS[notebook.removesuffix(".ipynb")].build_early()
