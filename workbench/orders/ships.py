"""Which of a side's ships an order is for, and how they are written."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from workbench.orders.keywords import AFTER_NAME, RESERVED
from workbench.orders.spelling import in_quotes

_SIMPLE_NAME = re.compile(r"[^\W\d_]\w*(?:[-' ]\w+)*")
_MISLEADING_IN_A_NAME = AFTER_NAME | {
    "at", "from", "not", "week", "turn", "end", "weak", "build", "buy", "land", "every", "form", "rename",
    "pay", "if", "scuttle", "concede", "cancel",
}  # fmt: skip


class Ships(Struct, frozen=True, omit_defaults=True):
    """Whom an order is for: a fleet, some ships by number, or with neither, `all`."""

    fleet: str | None = None
    numbers: tuple[int, ...] = ()
    each: bool = False

    @property
    def is_all(self) -> bool:
        return self.fleet is None and not self.numbers

    def words(self) -> str:
        who = fleet_words(self.fleet) if self.fleet else numbers_words(self.numbers) or "all"
        return f"each {who}" if self.each else who


def fleet_words(name: str) -> str:
    """A fleet's name as an order must write it: in quotes wherever it could be taken for something else."""
    words = set(re.findall(r"[^\W\d_]+", name.casefold()))
    is_plain = _SIMPLE_NAME.fullmatch(name) and not RESERVED.fullmatch(name)
    return name if is_plain and not words & _MISLEADING_IN_A_NAME else in_quotes(name)


def numbers_words(numbers: Iterable[int]) -> str:
    """`#1, #4-6`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"#{run[0]}" if len(run) == 1 else f"#{run[0]}-{run[-1]}" for run in runs)
