"""The style sheet of the desk, which the shipyard and the odds share."""

from functools import cache
from importlib.resources import files

import ipywidgets


def style() -> ipywidgets.HTML:
    return ipywidgets.HTML(f"<style>{_style_sheet()}</style>", layout={"display": "none"})


@cache
def _style_sheet() -> str:
    return files("workbench.ui.desk").joinpath("desk.css").read_text(encoding="utf-8")
