"""How large orders may be. Within these bounds no order can hold up a week."""

from workbench.errors import Unreadable
from workbench.files import MEGABYTE

MESSAGE_BYTES = 25 * MEGABYTE
ORDERS_BYTES = MEGABYTE
LINES = 20_000
LINE_LENGTH = 10_000
DEPTH = 20
NAME_LENGTH = 80
COUNT = 10_000
"""Of ships of one type, cargo, guns or stars, and of steps in a plot's leg, which the battle cuts short."""
WEEKS = 10_000
STEPS = 400
"""In one leg of a move on the chart. Also the longest range or distance."""
ITEMS = 500
"""In one list, and tasks on one line."""
MEGATONS = 1_000_000_000
NUMBER = 1_000_000
"""The highest number of a ship, a contact or a mailing."""
SHIPS_NAMED = 500_000
"""By number, over the whole of one side's orders."""
CHARACTERS, CHARACTERS_PER_SHIP = 40_000, 100
"""Of the orders that a check takes, without their comments. A side with more ships may write more."""
WORK, WORK_PER_SHIP = 12_000, 30
"""In the points of `advice.workload`."""
AREAS = 50
"""That one fleet, or the side, may avoid."""
CASES = 20
"""The guidelines on a condition that one fleet, or the side, may have."""


def refuse_if_too_long(text: str) -> None:
    if len(text) > ORDERS_BYTES or len(text.encode("utf-8", "replace")) > ORDERS_BYTES:
        raise Unreadable(f"The orders are larger than the limit of {ORDERS_BYTES // MEGABYTE} MB.")
    if text.rstrip().count("\n") >= LINES:
        raise Unreadable(f"The orders are longer than the limit of {LINES:,} lines.")
