"""A star or square that an order names."""

from collections.abc import Iterable

from msgspec import Struct

from workbench.space.squares import Square, square_text


class Place(Struct, frozen=True, gc=False):
    at: Square
    label: str
    """As the side's chart has it, and as an order can say it: `Rana`, `star 217` or `(88,140)`."""


def place_at(square: Square, number: int | None = None, name: str | None = None) -> Place:
    return Place(square, name or (f"star {number}" if number else square_text(square)))


def places_words(places: Iterable[Place]) -> str:
    return ", ".join(place.label for place in places)
