"""A scene as the columns that Bokeh draws. Counters and arrowheads keep their size on screen at any zoom."""

from collections.abc import Iterable, Sequence
from typing import Any

from workbench.intel.battles import Track
from workbench.post.board import counters, plane
from workbench.post.board.counter_captions import counter_captions
from workbench.post.board.diagram import beams
from workbench.post.board.fire_lines import arrowhead, fire_line, shaft
from workbench.post.board.roster import roster
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.post.drawing.figure import Line, Point
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.layout import Game, Spot
from workbench.ui.desk.model.scene import Scene

Columns = dict[str, Any]


def counter_radius(scene: Scene, scale: float) -> float:
    """In pixels, at `scale` pixels to a square: readable, and smaller where ships stand close."""
    board = board_for(scene.view.layout)
    gap = counters.narrowest_gap((board.point(counter.at) for counter in scene.view.counters), default=99.0)
    return max(min(gap * scale * 0.62, 13.0), 7.5, min(board.ship_radius * scale * 0.9, 20.0))


def layers(scene: Scene, scale: float) -> dict[str, Columns]:
    board, pixels = board_for(scene.view.layout), counter_radius(scene, scale)
    radius = pixels / scale
    moves = [(track, _points(board, track.spots)) for track in scene.arrows]
    shots = [shaft(fire_line(scene.view, shot), radius, 2 / scale) for shot in scene.shots]
    fire = [SIDE_COLOURS[shot.side].line for shot in scene.shots]
    faint = 0.3 if scene.faded else 0.9
    return {
        **_scenery(board, scene, scale),
        **_ships(board, scene, radius, pixels),
        **_selected_ship(board, scene, radius),
        "tracks": _shapes(
            (_points(board, track.spots) for track in scene.tracks),
            colour=_colours(scene.tracks),
            alpha=[faint] * len(scene.tracks),
        ),
        "shots": _shapes(shots, colour=fire, alpha=[faint] * len(shots)),
        "arrows": _shapes((line for _, line in moves), colour=_colours(scene.arrows)),
        "heads": _shapes(
            (arrowhead(line, 10 / scale) for line in (*(line for _, line in moves), *shots)),
            colour=_colours(scene.arrows) + fire,
            alpha=[1.0] * len(moves) + [faint] * len(shots),
        ),
        "beams": _shapes(_points(board, beam) for beam in beams(scene.view)),
        "lost": _places(_points(board, scene.lost)),
    }


def _scenery(board: Board, scene: Scene, scale: float) -> dict[str, Columns]:
    rings = [plane.circle(board.point(v), board.planet_radius + 3 / scale, 16) for v in board.layout.values]
    return {
        "walls": _shapes(plane.walls(board)),
        "stars": _shapes(plane.stars(board)),
        "planets": _shapes(plane.planets(board)),
        "values": _shapes(rings),
        "offal": _shapes(map(board.outline, scene.view.offal)),
    }


def _ships(board: Board, scene: Scene, radius: float, pixels: float) -> dict[str, Columns]:
    rows = roster(scene.view)
    ships = [row.counter for row in rows]
    points = [board.point(ship.at) for ship in ships]
    placed = list(zip(ships, points, strict=True))
    scale = pixels / radius
    captions = list(counter_captions([(s, (x * scale, y * scale)) for s, (x, y) in placed], pixels, 10))
    return {
        "prows": _shapes(
            counters.prow(s.size, s.heading, at, radius) for s, at in placed if s.heading is not None
        ),
        "counters": _shapes(
            (counters.outline(ship.size, at, radius) for ship, at in placed),
            fill=[SIDE_COLOURS[ship.side].fill for ship in ships],
            name=[f"{row.cells[0]}, {row.cells[1]}, at {row.cells[2]}" for row in rows],
            state=["factor {}, speed {}, beams {}. {}".format(*row.cells[3:]) for row in rows],
        ),
        "ships": _places(
            points,
            number=[str(ship.number) for ship in ships],
            colour=[SIDE_COLOURS[ship.side].text for ship in ships],
            size=[f"{pixels * (1.0 if ship.number < 10 else 0.85):.0f}px" for ship in ships],
        ),
        "captions": _places(
            [((box.left + box.right) / 2 / scale, box.top / scale) for _, box in captions],
            text=[text for text, _ in captions],
        ),
    }


def _selected_ship(board: Board, scene: Scene, radius: float) -> dict[str, Columns]:
    sights = [_points(board, line.spots) for line in scene.sight_lines]
    course = _points(board, scene.course)
    picked = [plane.circle(board.point(scene.selected), 1.45 * radius, 20)] if scene.selected else []
    return {
        "reach": _shapes(filter(None, [scene.zone, *map(board.outline, scene.reach)])),
        "picked": _shapes(picked),
        "course": _shapes([course] if len(course) > 1 else []),
        "course head": _shapes([arrowhead(course, 0.8 * radius)] if len(course) > 1 else []),
        "ring": _shapes([_ring(board, *scene.ring)] if scene.ring else []),
        "sights": _shapes(sights),
        "ranges": _places(
            [_along(line, 0.7) for line in sights],
            text=[board.range_text(line.range) for line in scene.sight_lines],
        ),
    }


def _ring(board: Board, centre: Spot, reach: int) -> Line:
    """How far guns or beams carry where nothing is in the way."""
    corners = {Game.SQUARES: 4, Game.TABLE: 60}.get(board.layout.game, 6)
    return plane.circle(board.point(centre), reach / board.unit + 0.5 * (board.unit == 1), corners)


def _along(line: Line, share: float) -> Point:
    place = share * (len(line) - 1)
    (x1, y1), (x2, y2), part = line[int(place)], line[min(int(place) + 1, len(line) - 1)], place % 1
    return x1 + (x2 - x1) * part, y1 + (y2 - y1) * part


def _points(board: Board, spots: Iterable[Spot]) -> list[Point]:
    return [board.point(spot) for spot in spots]


def _colours(tracks: Sequence[Track]) -> list[str]:
    return [SIDE_COLOURS[track.side].line for track in tracks]


def _shapes(shapes: Iterable[Line], **columns: list[Any]) -> Columns:
    lines = list(shapes)
    xs, ys = ([[round(point[axis], 2) for point in line] for line in lines] for axis in (0, 1))
    return {"xs": xs, "ys": ys, **columns}


def _places(points: Sequence[Point], **columns: list[Any]) -> Columns:
    return {"x": [x for x, _ in points], "y": [y for _, y in points], **columns}
