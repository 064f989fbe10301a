"""The gridless table of Game IV (rule 14). Everything is measured in hundredths of an inch."""

import math
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.space.board import (
    FAR,
    OFFAL_STEP,
    Board,
    Fault,
    Moves,
    Point,
    Spots,
    Walk,
    spots_array,
    too_far,
)
from workbench.space.layout import Layout, Spot
from workbench.space.legs import Bearing, Legs, turn_between
from workbench.space.squares import Direction
from workbench.space.trails import Trails

SIDE = 4800
PACE = 50
STAR, PLANET, SHIP = 200, 50, 25
"""Radii."""
GUN_RANGES = {40: 800, 32: 650, 24: 500, 16: 350}
FAN_DEGREES = 15
TURN_FAULT = Fault("14", 'a ship turns at most 90° per ½"')
WALL_FAULT = Fault("14", "the edge of the table is a wall")


class TableFan(NamedTuple):
    """Moves of one or two legs on an empty table, as offsets."""

    legs: list[Legs]
    bends: Spots
    """The end of the first ½", after which every move runs straight."""
    ends: Spots


class TableBoard(Board):
    unit = 100
    pace = PACE
    tractor_range = 200
    star_radius = STAR / 100
    planet_radius = PLANET / 100
    ship_radius = SHIP / 100
    corner = (SIDE, SIDE)
    centre = (SIDE // 2, SIDE // 2)

    def __init__(self, layout: Layout, offal: frozenset[Spot]) -> None:
        super().__init__(layout, offal)
        self._bodies = dict.fromkeys(layout.planets, PLANET) | dict.fromkeys(layout.stars, STAR)

    @cached_property
    def _trails(self) -> Trails:
        return Trails(self.offal)

    def on_board(self, spot: Spot) -> bool:
        return 0 <= spot[0] <= SIDE and 0 <= spot[1] <= SIDE

    def body_at(self, spot: Spot) -> Spot | None:
        return self._body_across(spot, spot, SHIP)

    def _bodies_near(self, spot: Spot, reach: int) -> list[tuple[Spot, int]]:
        x, y = spot
        return [
            (body, radius)
            for body, radius in self._bodies.items()
            if abs(body[0] - x) < reach + radius > abs(body[1] - y)
        ]

    def _body_across(self, a: Spot, b: Spot, margin: int) -> Spot | None:
        near = self._bodies_near(a, max(abs(b[0] - a[0]), abs(b[1] - a[1])) + margin)
        return next((body for body, radius in near if _cuts(a, b, body, radius + margin)), None)

    def beside(self, a: Spot, b: Spot) -> bool:
        return a != b and self.distance(a, b) <= 2 * SHIP + PACE

    def beside_body(self, spot: Spot, body: Spot) -> bool:
        return body in self._bodies and self.distance(spot, body) <= self._bodies[body] + SHIP + PACE

    def overlap(self, a: Spot, b: Spot) -> bool:
        return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < (2 * SHIP) ** 2

    def footprint(self, spot: Spot) -> tuple[Spot, ...]:
        x, y = spot[0] // (2 * SHIP), spot[1] // (2 * SHIP)
        return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)

    def spots_round(self, near: Spot) -> Iterator[Spot]:
        return ((near[0] + dx, near[1] + dy) for dx, dy in _lattice())

    def degrees(self, direction: Direction) -> int | None:
        return direction.degrees

    def walk(
        self, start: Spot, heading: int | None, points: int, legs: Legs, off: Direction | None = None
    ) -> Walk:
        spots, headings, spent = [start], list[int | None]([None]), [0]
        made: dict[int, Bearing] = {}
        fault, entered, ran_off = None, None, False
        for step in _steps(start, heading, points, legs):
            if isinstance(step, Fault):
                fault = step
                break
            offal = self._trails.entered(spots[-1], step.end) if self.offal else None
            if entered or (offal and len(spots) > 1):
                fault = OFFAL_STEP
            elif body := self._body_across(spots[-1], step.end, SHIP):
                name = "star" if body in self.layout.stars else "planet"
                fault = Fault("9.2", f"the {name} at {self.spot_text(body)} blocks its way")
            elif not self.on_board(step.end):
                ran_off = off is not None and self.edge_crossed(step.end) is off
                fault = None if ran_off else WALL_FAULT
            if not fault:
                made[step.leg] = step.so_far
            if fault or ran_off:
                break
            entered = offal
            spots.append(step.end)
            headings.append(step.so_far.degrees)
            spent.append(math.ceil(step.gone / PACE))
        return Walk(tuple(spots), tuple(headings), tuple(spent), (*made.values(),), fault, entered, ran_off)

    def reachable(self, start: Spot, heading: int | None, points: int) -> dict[Spot, Legs]:
        walks = (self.walk(start, heading, points, legs) for legs in _fan(heading, points).legs)
        return {walk.end: walk.legs for walk in walks if not walk.fault}

    def route(self, start: Spot, heading: int | None, points: int, goal: Spot) -> Legs | None:
        """A short lead-in and a straight run, which ends as near the goal as whole degrees allow."""
        for first in _fan(heading, points).legs:
            x, y = self.walk(start, heading, points, first).end
            degrees = round(math.degrees(math.atan2(goal[0] - x, goal[1] - y))) % 360
            legs = (*first, Bearing(degrees, self.distance((x, y), goal)))
            if not (walk := self.walk(start, heading, points, legs)).fault:
                return walk.legs
        return None

    def moves(self, start: Spot, heading: int | None, points: int) -> Moves:
        fan, reach = _fan(heading, points), points * PACE + 2
        ends = fan.ends + start
        clear = np.ones(len(ends), dtype=np.bool_)
        if not reach <= min(start) <= max(start) <= SIDE - reach:
            both = np.hstack([ends, fan.bends + start])
            clear &= ((both >= 0) & (both <= SIDE)).all(axis=1)
        if near := self._bodies_near(start, reach + SHIP):
            clear &= _clear_of(fan, start, near)
        if self.offal:
            clear &= self._trails.passable(start, fan.bends + start, ends, reach)
        clear[0] = True
        rows = np.flatnonzero(clear)
        return Moves(ends[rows], lambda row: fan.legs[rows[row]])

    def way_to(self, start: Spot, goal: Spot, points: int) -> Spot:
        """The corner of the shortest way with one bend, if the straight way is not clear."""
        if self._clear_way(start, goal, SHIP):
            return goal
        lengths = (max(points, 2) * PACE * times for times in (1, 2, 4))
        marks = [
            ahead(start, degrees, length) for length in lengths for degrees in range(0, 360, FAN_DEGREES)
        ]
        marks.sort(key=lambda mark: self.distance(start, mark) + self.distance(mark, goal))
        seen = (mark for mark in marks if self.on_board(mark) and self._clear_way(mark, goal, 0))
        return next((mark for mark in seen if self._clear_way(start, mark, SHIP)), goal)

    def _clear_way(self, a: Spot, b: Spot, margin: int) -> bool:
        return not (self._body_across(a, b, margin) or (self.offal and self._trails.block(a, b)))

    def run_off(self, start: Spot, heading: int | None, points: int, edge: Direction) -> Legs | None:
        fan = _fan(heading, points)
        over = np.flatnonzero(self.edge_distances(fan.ends + start, edge) < 0)
        walks = (self.walk(start, heading, points, fan.legs[row], edge) for row in over)
        return next((walk.legs for walk in walks if walk.ran_off), None)

    def gun_range(self, printed: int) -> int:
        return GUN_RANGES.get(min(printed, 40), 0)

    def distance(self, a: Spot, b: Spot) -> int:
        return math.ceil(math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2))

    def distances(self, these: Spots, those: Spots) -> NDArray[np.int64]:
        dx, dy = these[:, :1] - those[:, 0], these[:, 1:] - those[:, 1]
        found: NDArray[np.int64] = np.ceil(np.sqrt(dx * dx + dy * dy)).astype(np.int64)
        return found

    def range(self, a: Spot, b: Spot, limit: int = 2 * SIDE) -> int:
        found = self.distance(a, b)
        return found if found <= limit and self._clear_way(a, b, 0) else FAR

    def line_of_fire(self, a: Spot, b: Spot) -> tuple[Spot, ...]:
        return () if self.range(a, b) == FAR else (a, b)

    def point(self, spot: Spot) -> Point:
        return spot[0] / 100, spot[1] / 100

    def spot_at(self, point: Point) -> Spot:
        return round(point[0] * 100), round(point[1] * 100)

    def outline(self, spot: Spot) -> tuple[Point, ...]:
        return tuple(self.point(ahead(spot, degrees, SHIP)) for degrees in range(0, 360, 30))

    @property
    def extent(self) -> tuple[Point, Point]:
        return (0, 0), self.point(self.corner)

    def range_text(self, amount: int) -> str:
        return f'{amount / 100:g}"'


class TableStep(NamedTuple):
    leg: int
    so_far: Bearing
    end: Spot
    gone: int


def ahead(spot: Spot, degrees: int, length: int) -> Spot:
    angle = math.radians(degrees)
    return spot[0] + round(length * math.sin(angle)), spot[1] + round(length * math.cos(angle))


def _steps(start: Spot, heading: int | None, points: int, legs: Legs) -> Iterator[TableStep | Fault]:
    """The legs in steps of at most ½", up to the first breach of speed or turning."""
    gone, turns = 0, list[tuple[int, int]]()
    for number, leg in enumerate(legs):
        if not isinstance(leg, Bearing):
            yield Fault("14", 'on the table a leg is degrees and inches, such as 45° 2.5"')
            return
        if leg.hundredths <= 0:
            continue
        turns = [(at, turn) for at, turn in turns if gone - at < PACE]
        turns.append((gone, turn_between(heading, leg.degrees)))
        if sum(turn for _, turn in turns) > 90:
            yield TURN_FAULT
            return
        heading, length = leg.degrees % 360, min(leg.hundredths, points * PACE - gone)
        for part in (*range(PACE, length, PACE), length) if length else ():
            yield TableStep(number, Bearing(heading, part), ahead(start, heading, part), gone + part)
        if length < leg.hundredths:
            yield too_far(points)
            return
        start, gone = ahead(start, heading, length), gone + length


def _cuts(a: Spot, b: Spot, centre: Spot, radius: int) -> bool:
    """Whether a line passes inside a circle. Whole numbers decide it, so a graze never does."""
    dx, dy, cx, cy = b[0] - a[0], b[1] - a[1], centre[0] - a[0], centre[1] - a[1]
    along, length = dx * cx + dy * cy, dx * dx + dy * dy
    if along <= 0:
        return cx * cx + cy * cy < radius * radius
    if along >= length:
        return (cx - dx) ** 2 + (cy - dy) ** 2 < radius * radius
    return (dx * cy - dy * cx) ** 2 < radius * radius * length


def _clear_of(fan: TableFan, start: Spot, bodies: list[tuple[Spot, int]]) -> NDArray[np.bool_]:
    """The moves that pass every body. Beyond the first ½", a hundredth is spared for rounding."""
    centres = spots_array(body for body, _ in bodies) - start
    radii = np.array([[radius + SHIP] for _, radius in bodies])
    first = _passes(0 * fan.bends, fan.bends, centres, radii)
    rest = _passes(fan.bends, fan.ends, centres, radii + 1) | (fan.bends == fan.ends).all(axis=1)
    return np.asarray(first & rest)


def _passes(starts: Spots, ends: Spots, centres: Spots, radii: Spots) -> NDArray[np.bool_]:
    dx, dy = (ends - starts).T
    cx, cy = centres[:, :1] - starts[:, 0], centres[:, 1:] - starts[:, 1]
    along = np.clip((dx * cx + dy * cy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    return np.asarray(((cx - along * dx) ** 2 + (cy - along * dy) ** 2 >= radii**2).all(axis=0))


@lru_cache(maxsize=1024)
def _fan(heading: int | None, points: int) -> TableFan:
    legs: list[Legs] = [()]
    bends, ends = [(0, 0)], [(0, 0)]
    for length in range(PACE, points * PACE + 1, PACE):
        for degrees in range(0, 360, FAN_DEGREES):
            first: tuple[Bearing, ...] = ()
            if heading is not None and turn_between(heading, degrees) > 90:
                first = (Bearing((heading + (90 if (degrees - heading) % 360 < 180 else -90)) % 360, PACE),)
            if rest := length - PACE * len(first):
                legs.append((*first, Bearing(degrees, rest)))
                bends.append(ahead((0, 0), first[0].degrees if first else degrees, PACE))
                ends.append(ahead(bends[-1] if first else (0, 0), degrees, rest))
    return TableFan(legs, spots_array(bends), spots_array(ends))


@cache
def _lattice() -> list[Spot]:
    """Offsets a ship's width apart that cover the table from any point of it, nearest first."""
    line = range(-SIDE, SIDE + 1, 2 * SHIP)
    return sorted(((x, y) for x in line for y in line), key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
