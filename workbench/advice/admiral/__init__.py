"""The computer admiral. It is given one side's view, and answers with that side's orders."""

from workbench.advice.admiral.council import write_orders
from workbench.advice.admiral.temperament import Temperament

__all__ = ["Temperament", "write_orders"]
