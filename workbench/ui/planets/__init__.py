"""The planets page. Notebooks in work folders import its panel from here."""

from workbench.ui.planets.panel import PlanetsPanel

__all__ = ["PlanetsPanel"]
