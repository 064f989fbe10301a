"""The printed list of stars (rule 2.2)."""

from enum import StrEnum

from msgspec import Struct

from workbench.rules.money import Quarters, quarters
from workbench.rules.printed import table
from workbench.rules.sides import Side


class StarKind(StrEnum):
    MAJOR_HOME = "major home"
    ALLIED_HOME = "allied home"
    GROUP_MAJOR = "group major"
    GROUP_SECONDARY = "group secondary"
    DOUBLE = "double"
    MULTIPLE = "multiple"
    NUMBERED = "numbered"

    @property
    def is_home(self) -> bool:
        return self in (StarKind.MAJOR_HOME, StarKind.ALLIED_HOME)

    @property
    def is_yard(self) -> bool:
        """The six homes and the three groups' major stars (rule 5.1)."""
        return self.is_home or self is StarKind.GROUP_MAJOR


class PrintedStar(Struct, frozen=True):
    name: str | None
    count: int
    kind: StarKind
    group: Side | None
    production: Quarters
    fewest_suns: int
    most_suns: int


PRINTED_STARS = tuple(
    PrintedStar(
        name=row["name"] or None,
        count=int(row["count"]),
        kind=StarKind(row["kind"]),
        group=Side(row["group"]) if row["group"] else None,
        production=quarters(row["production_mt"]),
        fewest_suns=int(row["suns"].split("-")[0]),
        most_suns=int(row["suns"].split("-")[-1]),
    )
    for row in table("stars")
)
NUMBERED_PRODUCTION = next(row.production for row in PRINTED_STARS if row.kind is StarKind.NUMBERED)
