"""The marks of a line drawing, in points with y upwards. `pdf` and `svg` render them alike."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from workbench.post.drawing.colours import INK

Point = tuple[float, float]
Line = Sequence[Point]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def corners(self) -> list[Point]:
        left, bottom, right, top = self
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    @property
    def rim(self) -> list[Point]:
        """The corners as a line that ends where it began."""
        return [*self.corners, (self.left, self.bottom)]

    def at_least(self, width: float, height: float) -> "Box":
        """Grown about its centre."""
        dx, dy = max(width - self.width, 0) / 2, max(height - self.height, 0) / 2
        return Box(self.left - dx, self.bottom - dy, self.right + dx, self.top + dy)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top


class Pen(Struct, frozen=True):
    stroke: str | None = INK
    fill: str | None = None
    width: float = 0.5
    dash: tuple[float, ...] = ()
    opacity: float = 1
    """Of the fill."""


class Lines(Struct, frozen=True):
    """Open lines or, if the pen fills, closed outlines."""

    lines: Sequence[Line]
    pen: Pen


class Disc(Struct, frozen=True):
    centre: Point
    radius: float
    pen: Pen


class Words(Struct, frozen=True):
    at: Point
    """On the baseline."""
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Mark = Lines | Disc | Words


class Pinned(Struct, frozen=True):
    """Marks drawn around the origin and set at a point. They keep their size when a page zooms the figure."""

    at: Point
    marks: Sequence[Mark]


class Figure(Struct, frozen=True):
    width: float
    height: float
    marks: Sequence[Mark | Pinned]


def discs(centres: Iterable[Point], radius: float, pen: Pen) -> list[Mark]:
    return [Disc(centre, radius, pen) for centre in centres]
