"""The galaxy editor. Notebooks in work folders import its panel from here."""

from workbench.ui.galaxy.panel import GalaxyEditor

__all__ = ["GalaxyEditor"]
