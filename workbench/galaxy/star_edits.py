"""The referee's changes to the stars. Each gives a new galaxy, or refuses."""

import re
import unicodedata
from collections import Counter

from msgspec import structs

from workbench.errors import Illegal
from workbench.galaxy.catalogue import PLAIN, printed_star, row_of
from workbench.galaxy.map import Galaxy, Star
from workbench.rules.stars import PRINTED_STARS, PrintedStar
from workbench.space.squares import Square, check_on_chart, square_text

LONGEST_NAME = 30
_NAME = re.compile(r"[^\W\d_][\w '’-]*")


def unplaced(galaxy: Galaxy) -> list[PrintedStar]:
    """The rows of the printed table, but for the numbered stars, that the galaxy still lacks."""
    names = {star.name for star in galaxy.stars}
    placed = Counter(row_of(star) for star in galaxy.stars if not star.name)
    rows = (row for row in PRINTED_STARS if row is not PLAIN)
    return [row for row in rows if (row.name not in names if row.name else placed[row] < row.count)]


def add(galaxy: Galaxy, at: Square, row: PrintedStar = PLAIN, suns: int | None = None) -> Galaxy:
    _check_free(galaxy, at)
    _check_unused(galaxy, row.name)
    return galaxy.with_star(printed_star(row, at, suns))


def delete(galaxy: Galaxy, at: Square) -> Galaxy:
    star = galaxy.expect_star(at)
    return Galaxy.of((other for other in galaxy.stars if other is not star), galaxy.zones)


def move(galaxy: Galaxy, start: Square, end: Square) -> Galaxy:
    rest = delete(galaxy, start)
    _check_free(rest, end)
    return rest.with_star(structs.replace(galaxy.expect_star(start), at=end))


def swap(galaxy: Galaxy, first: Square, second: Square) -> Galaxy:
    """Each star becomes the other. Planets that have been dealt stay where they are (rule 3.1)."""
    one, other = galaxy.expect_star(first), galaxy.expect_star(second)
    galaxy = galaxy.with_star(structs.replace(other, at=first, system=one.system))
    return galaxy.with_star(structs.replace(one, at=second, system=other.system))


def rename(galaxy: Galaxy, at: Square, name: str) -> Galaxy:
    """A printed name brings its kind and production with it; no name makes a numbered star."""
    star, name = galaxy.expect_star(at), unicodedata.normalize("NFC", " ".join(name.split()))
    if name == (star.name or ""):
        return galaxy
    if star.home_of:
        raise Illegal(f"{star.home_of}'s home keeps its name. To put it elsewhere, move it or swap it.")
    _check_unused(delete(galaxy, at), name)
    if row := _row_named(name, star):
        return galaxy.with_star(structs.replace(printed_star(row, at, star.suns), system=star.system))
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name) or re.fullmatch(r"(?i)star ?\d*", name):
        raise Illegal(
            f'"{name[:40]}" would not do in orders. A name begins with a letter, has at most {LONGEST_NAME} '
            'letters, digits, spaces, hyphens and apostrophes, and is not like "star 12".'
        )
    return galaxy.with_star(structs.replace(star, name=name))


def set_suns(galaxy: Galaxy, at: Square, suns: int) -> Galaxy:
    star = galaxy.expect_star(at)
    row = row_of(star)
    if row and not row.fewest_suns <= suns <= row.most_suns:
        allowed = " to ".join(map(str, sorted({row.fewest_suns, row.most_suns})))
        raise Illegal(f"The suns of {galaxy.place(at).label} must number {allowed} (rule 2.2).")
    return galaxy.with_star(structs.replace(star, suns=suns))


def _row_named(name: str, star: Star) -> PrintedStar | None:
    if name:
        return next((row for row in PRINTED_STARS if (row.name or "").casefold() == name.casefold()), None)
    return next((row for row in PRINTED_STARS if not row.name and row.group is star.group), PLAIN)


def _check_free(galaxy: Galaxy, at: Square) -> None:
    check_on_chart(at)
    if at in galaxy.numbers:
        raise Illegal(f"{square_text(at)} already holds {galaxy.place(at).label} (rule 2.2).")
    if at in galaxy.impassable:
        raise Illegal(f"{square_text(at)} is impassable, so no ship could reach a star there (rule 2.3).")


def _check_unused(galaxy: Galaxy, name: str | None) -> None:
    for star in galaxy.stars:
        if name and star.name and star.name.casefold() == name.casefold():
            raise Illegal(
                f"{star.name} is already at {square_text(star.at)}. Move it, or swap the two stars."
            )
