"""Questions put to a chart: where a star is, and how far it is. The answers use only what the view knows."""

import re
from collections.abc import Sequence

from msgspec import Struct

from workbench.errors import Ambiguous, Illegal, Unreadable, did_you_mean
from workbench.galaxy.map import Galaxy, Star
from workbench.intel.view import KnownStar, PlayerView
from workbench.space.routes import route_cost, terrain
from workbench.space.squares import Square, on_chart, square_text
from workbench.space.zones import ZoneKind, impassable_squares

Where = str | int | tuple[int, int]
"""A star's name or number, or a square."""

_LONGEST_WORDS = 210


class MeasuredRoute(Struct, frozen=True):
    squares: tuple[Square, ...]
    """From the start to the end."""
    cost: int
    crosses: tuple[ZoneKind, ...]
    """The secret zones on the way."""


def find_star(view: PlayerView, words: str) -> KnownStar:
    return view.stars[_star_number(view.stars, words) - 1]


def find_square(view: PlayerView, words: str) -> Square:
    """A typed square of the chart, or that of the star which these words name."""
    square = _typed_square(words) or find_star(view, words).at
    _check_on_chart(square)
    return square


def square_of(galaxy: Galaxy, where: Where) -> Square:
    """A square, given as a pair or typed, or that of the star which these words name."""
    if not isinstance(where, str | int):
        return int(where[0]), int(where[1])
    return _typed_square(str(where)) or galaxy.star(_star_number(galaxy.stars, str(where))).at


def _typed_square(words: str) -> Square | None:
    pair = re.fullmatch(r"\(?\s*(\d{1,9})\s*[,\s]\s*(\d{1,9})\s*\)?", words.strip()[:_LONGEST_WORDS])
    return (int(pair[1]), int(pair[2])) if pair else None


def _check_on_chart(square: Square) -> None:
    if not on_chart(square):
        raise Illegal(f"{square_text(square)} is off the chart (rule 2.1).")


def _star_number(stars: Sequence[Star | KnownStar], words: str) -> int:
    """That of the star with this catalogue number, or this name or beginning of a name."""
    words = " ".join(words.split())[:_LONGEST_WORDS]
    if number := re.fullmatch(r"(?i)(?:star ?|#)?(\d+)", words):
        if not 1 <= int(number[1]) <= len(stars):
            raise Unreadable(f"There is no star {number[1]}: the chart has {len(stars)} stars.")
        return int(number[1])
    named = {star.name: number for number, star in enumerate(stars, 1) if star.name}
    typed, bare = words.casefold(), words.casefold().removeprefix("star ")
    found = [name for name in named if name.casefold() == typed]
    found = found or [name for name in named if name.casefold() == bare]
    found = found or sorted(name for name in named if bare and name.casefold().startswith(bare))
    if not found:
        raise Unreadable(f'There is no star "{words}" on this chart.{did_you_mean(bare, named)}')
    if found[1:]:
        raise Ambiguous(f'"{words}" could be {" or ".join(found[:6])}.')
    return named[found[0]]


def passage(view: PlayerView, start: Square, end: Square) -> MeasuredRoute:
    """The cheapest way round the impassable zones (rule 7.2), for a fleet that has found no hazard."""
    for square in (start, end):
        _check_on_chart(square)
    route = terrain(impassable_squares(view.zones)).route(start, end)
    if route is None:
        raise Illegal(f"There is no way from {square_text(start)} to {square_text(end)} (rule 2.3).")
    entered = set(route)
    kinds = (zone.kind for zone in view.zones if not entered.isdisjoint(zone.squares))
    return MeasuredRoute((start, *route), route_cost(start, route), tuple(dict.fromkeys(kinds)))
