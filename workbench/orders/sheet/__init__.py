"""One side's orders for one mailing, as understood.

An order to the side is one class, with its spelling, reader and wording.
"""

from workbench.orders.sheet.affairs import Cancel, Concede, PayAndroidStars
from workbench.orders.sheet.fleets import Form, Rename, Scuttle, SplitFleet
from workbench.orders.sheet.lines import (
    Every,
    Header,
    If,
    Line,
    Order,
    OrderSheet,
    Problem,
    Reading,
    ToShips,
    ToSide,
    branches,
    whole_fleets_addressed,
)
from workbench.orders.sheet.purchases import Build, Buy, LandAtYard
from workbench.orders.ships import Ships

__all__ = [
    "Build", "Buy", "Cancel", "Concede", "Every", "Form", "Header", "If", "LandAtYard", "Line", "Order",
    "OrderSheet", "PayAndroidStars", "Problem", "Reading", "Rename", "Scuttle", "Ships", "SplitFleet",
    "ToShips", "ToSide", "branches", "whole_fleets_addressed",
]  # fmt: skip
