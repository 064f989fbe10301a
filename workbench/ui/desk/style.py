"""The style sheet of the desk, which the shipyard and the odds share."""

import ipywidgets

from workbench.ui.framework import look


def style() -> ipywidgets.HTML:
    return look.style("desk/desk.css")
