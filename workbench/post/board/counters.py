"""How a ship's counter looks, on paper and on the desk: colour by side, shape by size category."""

from collections.abc import Iterable
from math import cos, dist, radians, sin

from workbench.intel.battles import Counter
from workbench.post.drawing.colours import INK, SIDE_COLOURS
from workbench.post.drawing.figure import Lines, Mark, Pen, Point, Words
from workbench.rules.ships import Size


def ahead(point: Point, degrees: float, length: float) -> Point:
    """The point so far away on a bearing, clockwise from north."""
    return point[0] + length * sin(radians(degrees)), point[1] + length * cos(radians(degrees))


def _polygon(corners: int, first: float, radius: float = 1.0) -> list[Point]:
    return [ahead((0, 0), first + 360 * n / corners, radius) for n in range(corners)]


def _star(points: int, inner: float) -> list[Point]:
    return [ahead((0, 0), 180 * n / points, inner if n % 2 else 1.15) for n in range(2 * points)]


_ROUND = _polygon(12, 15, 0.95)
_PENTAGON = _polygon(5, 0, 1.08)
_HEXAGON = _polygon(6, 30, 1.05)

_SHAPES: dict[Size, tuple[str, list[Point]]] = {
    Size.SPY: ("Spy", _polygon(3, 180, 1.35)),
    Size.MERCHANTS: ("Merchant", _polygon(4, 45, 1.2)),
    Size.SCOUTS: ("Scout", _ROUND),
    Size.BIRDS: ("Bird", _ROUND),
    Size.DEFECATION_SHIPS: ("Defecator", _polygon(4, 0, 1.2)),
    Size.GUNBOATS: ("Gunboat", _ROUND),
    Size.GARBAGE_GULPERS: ("Gulper", _polygon(3, 0, 1.35)),
    Size.WRESTLERS: ("Wrestler", _star(4, 0.7)),
    Size.LIGHT_CRUISER: ("Lt cruiser", _PENTAGON),
    Size.MEDIUM_CRUISER: ("Md cruiser", _PENTAGON),
    Size.HEAVY_CRUISER: ("Hv cruiser", _PENTAGON),
    Size.CATS: ("Cat", _HEXAGON),
    Size.POISONS: ("Poison", _HEXAGON),
    Size.ROYALTY: ("Royalty", _HEXAGON),
    Size.PHANTOMS: ("Phantom", _HEXAGON),
    Size.DREADNOUGHTS: ("Dreadnought", _HEXAGON),
    Size.FORTRESSES: ("Fortress", _star(8, 0.88)),
}


def bulk(size: Size) -> float:
    """A counter's radius, as a share of a Fortress's."""
    return 0.72 + 0.28 * size.rank / Size.FORTRESSES.rank


def narrowest_gap(centres: Iterable[Point], default: float) -> float:
    """Between two counters. Each is measured against the next few from west to east, to stay quick."""
    points = sorted(centres)
    return min((dist(a, b) for n, a in enumerate(points) for b in points[n + 1 : n + 12]), default=default)


def outline(size: Size, centre: Point, radius: float) -> list[Point]:
    reach = radius * bulk(size)
    return [(centre[0] + x * reach, centre[1] + y * reach) for x, y in _SHAPES[size][1]]


def prow(size: Size, heading: int, centre: Point, radius: float) -> list[Point]:
    """The point that shows a ship's heading from under its counter."""
    reach = radius * bulk(size)
    corners = ((-60, 0.7), (0, 1.75), (60, 0.7))
    return [ahead(centre, heading + turn, reach * length) for turn, length in corners]


def kind_of(counter: Counter) -> str:
    """An own ship's type, or all that is seen of an enemy's (rule 13)."""
    return counter.ship.type if counter.ship else _SHAPES[counter.size][0]


def losses(counter: Counter) -> tuple[int, int]:
    """The factor and the speed that the ship is known to have lost."""
    ship = counter.ship
    if ship is None:
        return counter.factor_lost, counter.speed_lost
    return ship.design.factor - ship.factor, ship.design.speed - ship.speed


def is_hulk(counter: Counter) -> bool:
    return counter.ship.is_hulk if counter.ship else counter.hulk


def damage_text(counter: Counter) -> str:
    """`−2f −1s` for two factor and one speed lost."""
    if is_hulk(counter):
        return "hulk"
    return " ".join(f"−{lost}{letter}" for lost, letter in zip(losses(counter), "fs", strict=True) if lost)


def states(counter: Counter) -> list[str]:
    facts = {
        "hulk": is_hulk(counter),
        "landed": counter.landed,
        f"held ({counter.held_turns} of 3)": counter.held_by is not None,
        "in tow": counter.towed_by is not None,
        "surrendering": counter.surrendering,
    }
    return [state for state, holds in facts.items() if holds]


def radius_to_read(counter: Counter, size: float) -> float:
    """The least radius at which its number is printed at this size."""
    return size / _number_share(counter) / bulk(counter.size)


def _number_share(counter: Counter) -> float:
    """The size of its number, over the reach of its shape."""
    return min(1.35, 2.5 / len(str(counter.number)))


def counter_marks(counter: Counter, centre: Point, radius: float) -> list[Mark]:
    colours = SIDE_COLOURS[counter.side]
    marks: list[Mark] = []
    if counter.heading is not None:
        marks.append(Lines([prow(counter.size, counter.heading, centre, radius)], Pen(None, INK)))
    marks.append(Lines([outline(counter.size, centre, radius)], Pen(INK, colours.fill)))
    size = radius * bulk(counter.size) * _number_share(counter)
    marks.append(
        Words((centre[0], centre[1] - 0.36 * size), str(counter.number), size, colours.text, bold=True)
    )
    return marks
