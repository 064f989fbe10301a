"""The printed stars as stars of a galaxy (rule 2.2)."""

from workbench.galaxy.map import Star
from workbench.rules.sides import Side
from workbench.rules.stars import PRINTED_STARS, PrintedStar, StarKind
from workbench.space.squares import Square

STAR_COUNT = sum(row.count for row in PRINTED_STARS)
PLAIN = next(row for row in PRINTED_STARS if row.kind is StarKind.NUMBERED)


def printed_star(row: PrintedStar, at: Square, suns: int | None = None) -> Star:
    """That row's star, with the number of suns nearest to `suns` that the table allows it."""
    return Star(
        at=at,
        kind=row.kind,
        name=row.name,
        group=row.group,
        home_of=Side(row.name) if row.name and row.kind is StarKind.MAJOR_HOME else None,
        suns=min(max(suns or 0, row.fewest_suns), row.most_suns),
        production=row.production,
    )


def row_of(star: Star) -> PrintedStar | None:
    """The row of the table that the star answers to, whatever it is called."""
    alike = [
        row
        for row in PRINTED_STARS
        if (row.kind, row.group, row.production) == (star.kind, star.group, star.production)
    ]
    return next((row for row in alike if row.name == star.name), alike[0] if alike else None)
