"""The hits table (rule 10.2)."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from workbench.rules.house import DEFAULT_RULES
from workbench.rules.house import ZeroDefence as ZeroDefence
from workbench.rules.printed import table


class Kill(StrEnum):
    DESTROYED = "destroyed"


Hits = int | Kill


class Odds(Struct, frozen=True):
    name: str
    ratio: Fraction
    hits: tuple[Hits, ...]
    """The result for each face of the die, from 1 to 6."""


ROWS = tuple(
    Odds(
        name=row["odds"],
        ratio=Fraction(row["odds"].replace(":", "/")),
        hits=tuple(
            Kill.DESTROYED if (cell := row[f"die{face}"]) == Kill.DESTROYED else int(cell)
            for face in range(1, 7)
        ),
    )
    for row in table("hits")
)


@lru_cache(maxsize=8192)
def odds_row(guns: int, defence: int, zero_defence: ZeroDefence = DEFAULT_RULES.zero_defence) -> Odds | None:
    """The row of the hits table for an attack, or None below 1:5 (rule 10.2)."""
    if guns > 0 and defence == 0 and zero_defence == "top":
        return ROWS[-1]
    against = Fraction(defence) if defence else Fraction(1, 2)
    return next((row for row in reversed(ROWS) if row.ratio * against <= guns), None)
