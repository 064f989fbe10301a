"""From the lines of a mail to its statements: one for each order, note or heading."""

from workbench.orders.statements.joints import NARROWEST_ORDER, NARROWEST_PROSE
from workbench.orders.statements.reader import Statements
from workbench.orders.statements.statement import Part, Statement

__all__ = ["NARROWEST_ORDER", "NARROWEST_PROSE", "Part", "Statement", "Statements"]
