"""What every page is built on."""

IN_LAB = "WORKBENCH_LAB"
"""The environment variable set in the kernels of `workbench lab`, whose page has BokehJS loaded."""

PAGES = ("home", "galaxy", "planets", "week", "mail", "battle", "games", "odds", "practice")
"""The notebooks that run by themselves, in the order of the title bar's links."""
