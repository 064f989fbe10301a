"""What squares and hexes share: moving from cell to cell, and fire that bends (rules 9.2, 10.1)."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from heapq import heappop, heappush
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from workbench.space.board import FAR, OFFAL_STEP, Board, Fault, Moves, Spots, Walk, spots_array, too_far
from workbench.space.fans import TOP_SPEED, Fan, Path, Way, legs_of
from workbench.space.layout import Layout, Spot
from workbench.space.legs import Leg, Legs, turn_between
from workbench.space.squares import Direction

DETOUR = 24
"""The most extra points that going round is worth."""


_FANS: dict[tuple[type, int, int | None, int], Fan] = {}


class GridBoard(Board):
    compass: ClassVar[dict[Direction, int]]
    """The heading of each direction."""
    sharpest_turn: ClassVar[int]
    turn_fault: ClassVar[Fault]

    def __init__(self, layout: Layout, offal: frozenset[Spot]) -> None:
        super().__init__(layout, offal)
        self._bodies = {cell: star for star in layout.stars for cell in self.star_cells(star)}
        self._bodies |= {planet: planet for planet in layout.planets}
        self._opaque = offal.union(self._bodies)

    @abstractmethod
    def neighbour(self, spot: Spot, direction: Direction) -> Spot: ...

    @abstractmethod
    def touching(self, spot: Spot) -> Iterable[Spot]:
        """The cells that share a side with this one."""

    @abstractmethod
    def steps(self, a: Spot, b: Spot) -> int:
        """The points between two cells with nothing in the way."""

    @abstractmethod
    def _walls_near(self, spot: Spot, reach: int) -> NDArray[np.bool_] | None:
        """The cells beyond a wall in the window round a spot; None if there are none."""

    @abstractmethod
    def _unobstructed(self, a: Spot, b: Spot) -> bool:
        """A quick test, true only if a shortest path is clear."""

    def _flanks(self, spot: Spot, direction: Direction) -> tuple[Spot, ...]:
        """The two cells beside a diagonal step."""
        return ()

    def star_cells(self, star: Spot) -> list[Spot]:
        return [star, *(self.neighbour(star, direction) for direction in self.compass)]

    def body_at(self, spot: Spot) -> Spot | None:
        return self._bodies.get(spot)

    def beside(self, a: Spot, b: Spot) -> bool:
        return any(self.neighbour(a, direction) == b for direction in self.compass)

    def beside_body(self, spot: Spot, body: Spot) -> bool:
        return any(self._bodies.get(self.neighbour(spot, direction)) == body for direction in self.compass)

    def degrees(self, direction: Direction) -> int | None:
        return self.compass.get(direction)

    def _clear(self, spot: Spot) -> bool:
        return spot not in self._opaque and self.on_board(spot)

    def _step_fault(self, spot: Spot, heading: int | None, direction: Direction) -> Fault | None:
        if turn_between(heading, self.compass[direction]) > self.sharpest_turn:
            return self.turn_fault
        there = self.neighbour(spot, direction)
        if not self.on_board(there):
            return Fault("14" if self.corner else "9.3", f"{self.spot_text(there)} is beyond a wall")
        if body := self._bodies.get(there):
            name = "star" if body in self.layout.stars else "planet"
            return Fault("9.2", f"a {name} blocks {self.spot_text(there)}")
        if (flanks := self._flanks(spot, direction)) and not any(map(self._clear, flanks)):
            return Fault("7.1", "a diagonal needs one of the two squares beside it open")
        return None

    def walk(
        self, start: Spot, heading: int | None, points: int, legs: Legs, off: Direction | None = None
    ) -> Walk:
        spots, spent, path = [start], [0], list[Direction]()
        wanted, fault = self._directions(legs, points + 1)
        entered, ran_off = None, False
        for direction in wanted:
            here, there = spots[-1], self.neighbour(spots[-1], direction)
            cost = spent[-1] + self.steps(here, there)
            stop = too_far(points) if cost > points else self._step_fault(here, heading, direction)
            if not stop and path and (entered or there in self.offal):
                stop = OFFAL_STEP
            if stop:
                may_step = cost <= points and stop is not self.turn_fault and not entered
                ran_off = may_step and off is not None and self.edge_crossed(there) is off
                fault = None if ran_off else stop
                break
            spots.append(there)
            spent.append(cost)
            path.append(direction)
            heading, entered = self.compass[direction], there if there in self.offal else None
        headings = (None, *(self.compass[direction] for direction in path))
        made = legs_of(wanted[: len(path) + ran_off])
        return Walk(tuple(spots), headings, tuple(spent), made, fault, entered, ran_off)

    def _directions(self, legs: Legs, most: int) -> tuple[list[Direction], Fault | None]:
        """The steps of the legs, up to the first leg that means nothing on this board."""
        wanted: list[Direction] = []
        for leg in legs:
            if not isinstance(leg, Leg) or leg.direction not in self.compass:
                return wanted, Fault("14", f"the directions on this board are {', '.join(self.compass)}")
            wanted += [leg.direction] * min(leg.steps, most - len(wanted))
        return wanted, None

    def _ways(self, start: Spot, heading: int | None, points: int) -> list[Way]:
        """A way to each spot and heading: cheapest first, and of those the one with fewest legs."""
        turns = {
            facing: [
                step for step in self.compass.items() if turn_between(facing, step[1]) <= self.sharpest_turn
            ]
            for facing in (heading, *self.compass.values())
        }
        cluttered = self._opaque or self._walls_near(start, points) is not None or self.layout.walls
        queue: list[tuple[int, int, Path, Spot, int | None]] = [(0, 0, (), start, heading)]
        found: dict[tuple[Spot, int | None], Way] = {}
        while queue:
            spent, bends, path, spot, facing = heappop(queue)
            if (spot, facing) in found:
                continue
            found[spot, facing] = Way(spent, spot, path)
            if spent == points or (path and spot in self.offal):
                continue
            for direction, degrees in turns[facing]:
                there = self.neighbour(spot, direction)
                if (there, degrees) in found or (path and there in self.offal):
                    continue
                cost = spent + self.steps(spot, there)
                if cost <= points and not (cluttered and self._step_fault(spot, facing, direction)):
                    bent = bends + (path[-1:] != (direction,))
                    heappush(queue, (cost, bent, (*path, direction), there, degrees))
        return list(found.values())

    def reachable(self, start: Spot, heading: int | None, points: int) -> dict[Spot, Legs]:
        found: dict[Spot, Legs] = {}
        for _, spot, path in self._ways(start, heading, points):
            if spot not in found:
                found[spot] = legs_of(path)
        return found

    def way_to(self, start: Spot, goal: Spot, points: int) -> Spot:
        if self._unobstructed(start, goal) or not self.is_open(goal):
            return goal
        path = self._way_round(start, goal, self.steps(start, goal) + DETOUR)
        return path[min(points, len(path) - 1)] if path else goal

    def run_off(self, start: Spot, heading: int | None, points: int, edge: Direction) -> Legs | None:
        if self.corner is None or self.edge_distances(spots_array([start]), edge)[0] >= points:
            return None
        for _, spot, path in self._ways(start, heading, points - 1):
            for direction in self.compass:
                if self.edge_crossed(self.neighbour(spot, direction)) is edge:
                    legs = legs_of((*path, direction))
                    if self.walk(start, heading, points, legs, edge).ran_off:
                        return legs
        return None

    def moves(self, start: Spot, heading: int | None, points: int) -> Moves:
        fan = self._fan(start[0] % 2 if self.corner else 0, heading, max(points, TOP_SPEED))
        solid = fan.window(self._body_cells, start)
        if (walls := self._walls_near(start, fan.reach)) is not None:
            solid = walls if solid is None else solid | walls
        return fan.moves(start, points, solid, fan.window(self._offal_cells, start))

    @cached_property
    def _body_cells(self) -> Spots:
        return spots_array(self._bodies)

    @cached_property
    def _offal_cells(self) -> Spots:
        return spots_array(self.offal)

    def _fan(self, parity: int, heading: int | None, reach: int) -> Fan:
        key = type(self), parity, heading, reach
        if key not in _FANS:
            empty = type(self)(Layout(self.layout.game), frozenset())
            x, y = empty.centre
            _FANS[key] = Fan(empty._ways((x + (x + parity) % 2, y), heading, reach), reach, self._flanks)
        return _FANS[key]

    def range(self, a: Spot, b: Spot, limit: int = 200) -> int:
        steps = self.steps(a, b)
        if steps > limit:
            return FAR
        if self._unobstructed(a, b):
            return steps
        return self._steps_round(a, b, limit)

    def _steps_round(self, a: Spot, b: Spot, limit: int) -> int:
        path = self._way_round(a, b, limit)
        return len(path) - 1 if path else FAR

    def line_of_fire(self, a: Spot, b: Spot) -> tuple[Spot, ...]:
        return self._way_round(a, b, self.steps(a, b) + 100)

    def _way_round(self, a: Spot, b: Spot, limit: int) -> tuple[Spot, ...]:
        """A cheapest path, near the straight line. What lies under either end does not block it."""
        (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
        came: dict[Spot, Spot] = {}
        queue = [(0, 0, 0, a, a)]
        while queue:
            _, back, _, spot, before = heappop(queue)
            if spot in came:
                continue
            came[spot] = before
            if spot == b:
                path = [b]
                while path[-1] != a:
                    path.append(came[path[-1]])
                return tuple(reversed(path))
            for there in self.touching(spot):
                if there in came or not (there == b or self._clear(there)):
                    continue
                if (least := 1 - back + self.steps(there, b)) <= limit:
                    astray = abs((there[0] - ax) * dy - (there[1] - ay) * dx)
                    heappush(queue, (least, back - 1, astray, there, spot))
        return ()
