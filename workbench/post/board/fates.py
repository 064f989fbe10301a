"""What became of the ships that left the board, as the viewer of a turn was told it.

A stored turn says so only in its log, so the log's words are read. A test holds them to the engine.
"""

import re
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from workbench.intel.battles import Counter, TurnRecord
from workbench.rules.sides import Side


class Fate(StrEnum):
    DESTROYED = "destroyed"
    TAKEN = "taken"
    SURRENDERED = "taken by surrender"
    FLED = "fled"


class ShipFate(Struct, frozen=True):
    side: Side
    """Whose ship it was."""
    kind: str
    """Its type if the viewer knows it, or else its size category (rule 13)."""
    fate: Fate


_TOLD = {
    Fate.DESTROYED: r" on {0}: .*(destroyed|destroys the hulk)|swings .*{0}.* which destroys",
    Fate.TAKEN: r"captures {0}",
    Fate.FLED: r"^{0} (leaves the battle|runs off)",
}


def type_or_size(counter: Counter) -> str:
    return counter.ship.type if counter.ship else counter.size


def identity(counter: Counter) -> tuple[Side, int]:
    return counter.side, counter.number


def departed(record: TurnRecord) -> Iterator[tuple[Counter, Fate]]:
    """An enemy that only went out of sight is not among them."""
    left = set(map(identity, record.after.counters))
    for counter in (c for c in record.before.counters if identity(c) not in left):
        name = re.escape(_name_in_log(counter, record.before.viewer)) + r"(?!\d)"
        for fate, words in _TOLD.items():
            told = re.compile(words.format(name), re.IGNORECASE)
            if any(told.search(entry.text) for entry in record.log):
                yield counter, fate
                break


def fates(record: TurnRecord) -> tuple[list[ShipFate], list[Counter]]:
    """Each departed ship's fate, and the counters that the prizes among them have become."""
    known = set(map(identity, record.before.counters))
    newcomers = [c for c in record.after.counters if identity(c) not in known]
    found, prizes = [], []
    for counter, fate in departed(record):
        same = (c for c in newcomers if c.size is counter.size and c.side is not counter.side)
        if prize := next(same, None) if fate is Fate.TAKEN else None:
            newcomers.remove(prize)
            prizes.append(prize)
        found.append(ShipFate(counter.side, type_or_size(prize if prize and prize.ship else counter), fate))
    return found, prizes


def _name_in_log(counter: Counter, viewer: Side | None) -> str:
    if counter.ship is None:
        return counter.label
    return f"{'' if viewer else f'{counter.side} '}{counter.label} ({counter.ship.type})"
