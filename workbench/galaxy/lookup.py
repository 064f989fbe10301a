"""Questions put to a chart: where a star is, and how far it is. The answers use only what the view knows."""

import re

from msgspec import Struct

from workbench.errors import Ambiguous, Illegal, Unreadable, did_you_mean
from workbench.intel.view import KnownStar, PlayerView
from workbench.space.routes import route_cost, terrain
from workbench.space.squares import Square, on_chart, square_text
from workbench.space.zones import ZoneKind, impassable_squares


class MeasuredRoute(Struct, frozen=True):
    squares: tuple[Square, ...]
    """From the start to the end."""
    cost: int
    crosses: tuple[ZoneKind, ...]
    """The secret zones on the way."""


def find_star(view: PlayerView, words: str) -> KnownStar:
    """The star with this catalogue number, or this name or beginning of a name."""
    words = " ".join(words.split())[:80]
    if number := re.fullmatch(r"(?i)(?:star ?|#)?([0-9]+)", words):
        if not 1 <= int(number[1]) <= len(view.stars):
            raise Unreadable(f"There is no star {number[1]}: the chart has {len(view.stars)} stars.")
        return view.stars[int(number[1]) - 1]
    named = {star.name: star for star in view.stars if star.name}
    found = [name for name in named if name.casefold() == words.casefold()]
    found = found or sorted(name for name in named if name.casefold().startswith(words.casefold()))
    if not found:
        raise Unreadable(f'There is no star "{words}" on this chart.{did_you_mean(words, named)}')
    if found[1:]:
        raise Ambiguous(f'"{words}" could be {" or ".join(found[:6])}.')
    return named[found[0]]


def passage(view: PlayerView, start: Square, end: Square) -> MeasuredRoute:
    """The cheapest way round the impassable zones (rule 7.2), for a fleet that has found no hazard."""
    for square in (start, end):
        if not on_chart(square):
            raise Illegal(f"{square_text(square)} is off the chart (rule 2.1).")
    route = terrain(impassable_squares(view.zones)).route(start, end)
    if route is None:
        raise Illegal(f"There is no way from {square_text(start)} to {square_text(end)} (rule 2.3).")
    entered = set(route)
    kinds = (zone.kind for zone in view.zones if not entered.isdisjoint(zone.squares))
    return MeasuredRoute((start, *route), route_cost(start, route), tuple(dict.fromkeys(kinds)))
