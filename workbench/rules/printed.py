"""The printed tables, shipped as CSV."""

import csv
from importlib.resources import files


def table(name: str) -> list[dict[str, str]]:
    text = files("workbench.rules").joinpath("tables", f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
