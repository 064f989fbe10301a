"""The one geometry interface behind which squares, hexes and the table differ (rules 9, 10, 14).

Every range is a whole number in the measure of a `Spot`: squares, hexes, or hundredths of an inch.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from workbench.errors import Unreadable
from workbench.rules.counting import counted
from workbench.space.layout import Layout, Spot
from workbench.space.legs import Legs
from workbench.space.squares import Direction

Point = tuple[float, float]
"""A place in a drawing: y grows north, and a square, the gap between two hexes or an inch measures 1."""

Spots = NDArray[np.int64]
"""Many spots, one to a row."""

FAR = 10**9
"""The range between two spots that no fire can join."""


class Fault(Struct, frozen=True):
    """Why the rest of a plot was cut off."""

    rule: str
    text: str


class Walk(Struct, frozen=True):
    """The legal part of a plot, step by step. Index 0 of each tuple is the start."""

    spots: tuple[Spot, ...]
    headings: tuple[int | None, ...]
    """The heading on reaching each spot; None at the start, as for a ship that does not move."""
    spent: tuple[int, ...]
    """The points spent on reaching each spot."""
    legs: Legs = ()
    fault: Fault | None = None
    offal: Spot | None = None
    """The offal that its only step entered, which a Gulper clears (rule 10.6)."""
    ran_off: bool = False
    """Its next step took it off the edge that it was allowed to cross (rule 14)."""

    @property
    def end(self) -> Spot:
        return self.spots[-1]

    @property
    def heading(self) -> int | None:
        return self.headings[-1]

    @property
    def points(self) -> int:
        return self.spent[-1]

    def backed_up(self, steps: int = 1) -> "Walk":
        """The walk without its last steps (rule 9.2). `legs` stay as they were plotted."""
        kept = max(1, len(self.spots) - steps)
        offal = self.offal if kept > 1 else None
        return Walk(self.spots[:kept], self.headings[:kept], self.spent[:kept], self.legs, self.fault, offal)


class Moves(NamedTuple):
    """Places where a ship can end its move, cheapest first, for weighing all at once."""

    spots: Spots
    legs: Callable[[int], Legs]
    """The legs to the spot in a row."""


class Board(ABC):
    """A board with its stars, planets and offal. It never changes, and knows nothing of ships."""

    unit = 1
    """How much of a range makes one of the measure that players write: 100 to the inch on the table."""
    pace = 1
    """How far a point of speed goes."""
    tractor_range: int
    star_radius: float
    planet_radius = 0.5
    ship_radius = 0.5
    """Radii are for drawing, in the measure of a `Point`."""
    corner: Spot | None = None
    """The north-east spot of a board whose edge is a wall (rule 14); None if it runs on (rule 9.3)."""
    centre: Spot

    def __init__(self, layout: Layout, offal: frozenset[Spot]) -> None:
        self.layout = layout
        self.offal = offal

    @abstractmethod
    def on_board(self, spot: Spot) -> bool:
        """False beyond a wall."""

    @abstractmethod
    def body_at(self, spot: Spot) -> Spot | None:
        """The centre of the star or planet that a ship here would hit."""

    def is_open(self, spot: Spot) -> bool:
        """Whether a ship may be here, other ships aside."""
        return self.on_board(spot) and self.body_at(spot) is None

    @abstractmethod
    def beside(self, a: Spot, b: Spot) -> bool:
        """Whether two ships are near enough to tow (rule 10.5)."""

    @abstractmethod
    def beside_body(self, spot: Spot, body: Spot) -> bool:
        """Whether a ship here can land on the star or planet with this centre (rule 9.5)."""

    def overlap(self, a: Spot, b: Spot) -> bool:
        """Whether two ships would be on one spot (rules 9.2, 10.5)."""
        return a == b

    def footprint(self, spot: Spot) -> tuple[Spot, ...]:
        """Keys for finding overlaps quickly: two ships that overlap share at least one."""
        return (spot,)

    @abstractmethod
    def spots_round(self, near: Spot) -> Iterator[Spot]:
        """Spots that do not overlap each other, nearest first, whether open or not."""

    def free_spots(self, near: Spot, taken: Iterable[Spot] = ()) -> Iterator[Spot]:
        """Open spots clear of the ships at `taken` and of each other, nearest first (rule 8.2)."""
        crowd = Crowd(self, taken)
        return (spot for spot in self.spots_round(near) if self.is_open(spot) and not crowd.at(spot))

    @abstractmethod
    def degrees(self, direction: Direction) -> int | None:
        """The heading of a compass direction; None if this board has no such direction."""

    @abstractmethod
    def walk(
        self, start: Spot, heading: int | None, points: int, legs: Legs, off: Direction | None = None
    ) -> Walk:
        """Follow the legs as far as the rules allow. A merchant may run over the edge `off` (rule 14)."""

    @abstractmethod
    def reachable(self, start: Spot, heading: int | None, points: int) -> dict[Spot, Legs]:
        """Where a ship can end its move, with the cheapest legs. On the table, a fan of such spots."""

    def route(self, start: Spot, heading: int | None, points: int, goal: Spot) -> Legs | None:
        """Legs that end at the goal, if there are any."""
        return self.reachable(start, heading, points).get(goal)

    @abstractmethod
    def moves(self, start: Spot, heading: int | None, points: int) -> Moves:
        """Like `reachable` but quick: it may miss a spot that only a winding path leads to."""

    @abstractmethod
    def way_to(self, start: Spot, goal: Spot, points: int) -> Spot:
        """What to steer for this turn: the goal itself, or a spot on the way round what lies between."""

    @abstractmethod
    def run_off(self, start: Spot, heading: int | None, points: int, edge: Direction) -> Legs | None:
        """Legs that take a merchant over this edge, if it is near enough (rule 14)."""

    @abstractmethod
    def gun_range(self, printed: int) -> int:
        """How far guns with this printed range fire here (rule 14)."""

    @abstractmethod
    def distance(self, a: Spot, b: Spot) -> int:
        """The range with nothing in the way."""

    @abstractmethod
    def distances(self, these: Spots, those: Spots) -> NDArray[np.int64]:
        """`distance` from each of these, by row, to each of those, by column."""

    @abstractmethod
    def range(self, a: Spot, b: Spot, limit: int = 200) -> int:
        """The range round stars, planets and offal (rule 10.1); FAR if it is blocked or over the limit."""

    def in_range(self, a: Spot, b: Spot, limit: int) -> bool:
        return self.range(a, b, limit) <= limit

    @abstractmethod
    def line_of_fire(self, a: Spot, b: Spot) -> tuple[Spot, ...]:
        """The path of the fire, for drawing, from `a` to `b`; empty if there is none."""

    def edge_distances(self, spots: Spots, edge: Direction) -> NDArray[np.int64]:
        """How far each spot lies from an edge of a walled board."""
        dx, dy = edge.offset
        axis, outward = (1, dy) if dy else (0, dx)
        last = (self.corner or self.centre)[axis]
        gaps: NDArray[np.int64] = last - spots[:, axis] if outward > 0 else spots[:, axis] - 1
        return gaps

    def edge_crossed(self, spot: Spot) -> Direction | None:
        """The edge of a walled board that a spot lies beyond."""
        if self.corner is None or self.on_board(spot):
            return None
        (x, y), (cx, cy) = spot, self.centre
        if not self.on_board((cx, y)):
            return Direction.N if y > cy else Direction.S
        return Direction.E if x > cx else Direction.W

    @abstractmethod
    def point(self, spot: Spot) -> Point:
        """Where a spot is drawn."""

    @abstractmethod
    def spot_at(self, point: Point) -> Spot:
        """The spot under a point of the drawing."""

    @abstractmethod
    def outline(self, spot: Spot) -> tuple[Point, ...]:
        """The corners of a spot's square or hex; on the table, of a ship's disc."""

    @property
    @abstractmethod
    def extent(self) -> tuple[Point, Point]:
        """The south-west and north-east corners of the drawing; in Game I, of the first board."""

    def read_spot(self, x: float, y: float) -> Spot:
        """A place as a file or an order gives it."""
        if not (abs(x) <= 10**6 and abs(y) <= 10**6) or (self.unit == 1 and (x % 1 or y % 1)):
            raise Unreadable(f"({x:g},{y:g}) is not a place on this board.")
        return round(x * self.unit), round(y * self.unit)

    def written(self, spot: Spot) -> tuple[float, float]:
        """A place as a file gives it."""
        return spot if self.unit == 1 else (spot[0] / self.unit, spot[1] / self.unit)

    def spot_text(self, spot: Spot) -> str:
        x, y = self.written(spot)
        return f"({x:g},{y:g})"

    def read_range(self, amount: float) -> int:
        return round(amount * self.unit)

    def range_text(self, amount: int) -> str:
        return str(amount)


class Crowd:
    """Where ships are, for asking which of them a ship at some spot would overlap."""

    def __init__(self, board: Board, spots: Iterable[Spot] = ()) -> None:
        self._board = board
        self._spots: dict[Spot, list[Spot]] = {}
        for spot in spots:
            self.add(spot)

    def add(self, spot: Spot) -> None:
        for key in self._board.footprint(spot):
            self._spots.setdefault(key, []).append(spot)

    def remove(self, spot: Spot) -> None:
        for key in self._board.footprint(spot):
            self._spots[key].remove(spot)

    def at(self, spot: Spot) -> list[Spot]:
        """The occupied spots that overlap this one, each once."""
        near = {other for key in self._board.footprint(spot) for other in self._spots.get(key, ())}
        return sorted(other for other in near if self._board.overlap(spot, other))


def spots_array(spots: Iterable[Spot]) -> Spots:
    return np.array(list(spots), dtype=np.int64).reshape(-1, 2)


def too_far(points: int) -> Fault:
    return Fault("9.2", f"it has only {counted(points, 'point')} of speed")


OFFAL_STEP = Fault("10.6", "entering offal must be its only step")
