"""The words that have a meaning of their own wherever they stand, whatever the order."""

import re

HEADER_KEYS = ("campaign", "side", "mailing", "password", "dice")
NOTE_KEYS = ("referee", "press")

AFTER_NAME = frozenset(
    ["", ";", ",", ".", ":", ")", "and", "or", "then", "else", "otherwise", "is", "has", "to", "via", "as",
     "when"]
)  # fmt: skip
"""What may follow the name of a star or fleet, and so shows where a mistyped one ends."""

AFTER_LIST = frozenset(["", ";", ",", ".", ")", "and", "then"])

FILLERS = ("instead", "now", "please", "immediately", "again", "next", "also", "too", "first", "finally")
"""Before or after a task, these change nothing."""
AFTER_PLACE = AFTER_NAME | set(FILLERS) | {
    "(", "-", "if", "unless", "only", "but", "with", "each", "up", "for", "until", "first", "called",
    "named", "call", "isn", "within", "in", "inside", "between", "north", "south", "east", "west",
    "northeast", "northwest", "southeast", "southwest", "by", "every", "at", "except", "outside", "not",
    "avoiding", "into", "keeping",
}  # fmt: skip
CALLED = (
    "called", "named",
    *(f"{verb} {them}" for verb in ("call", "name") for them in ("them", "it", "the fleet"))
)  # fmt: skip
"""In a build, for `as`."""
ELSE = ("else", "otherwise")

RESERVED = re.compile(
    rf"(?:{'|'.join(HEADER_KEYS + NOTE_KEYS)}|all|all ships|all fleets|each\b.*|week ?[0-9]+|#.*)", re.I
)
"""Before a colon these mean something else, so as a fleet's name they need quotes."""
