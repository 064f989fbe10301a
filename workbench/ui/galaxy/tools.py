"""The galaxy editor's tools: what a click or a drag on the chart does."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Protocol

import ipywidgets

from workbench.errors import Illegal
from workbench.galaxy import star_edits, zone_edits
from workbench.galaxy.catalogue import PLAIN
from workbench.galaxy.lookup import passage
from workbench.galaxy.map import Galaxy
from workbench.intel.view import PlayerView
from workbench.rules.counting import counted
from workbench.rules.sides import GROUPS, Side
from workbench.space.routes import weeks_needed
from workbench.space.squares import Square, square_text
from workbench.space.zones import ZoneKind
from workbench.ui.chart.star_chart import StarChart
from workbench.ui.framework import look
from workbench.ui.framework.bokeh_widget import Point

_KINDS = [(kind.capitalize(), kind) for kind in ZoneKind if kind is not ZoneKind.DOMAIN]


class Editor(Protocol):
    """What a tool needs of the page."""

    chart: StarChart
    view: PlayerView

    @property
    def galaxy(self) -> Galaxy: ...

    def change(self, galaxy: Galaxy, told: str, select: Square | None = None) -> None: ...

    def select(self, at: Square | None) -> None: ...

    def say(self, text: str) -> None: ...

    def watch(self, widget: ipywidgets.Widget, action: Callable[[Any], object]) -> Any: ...


class Click(NamedTuple):
    square: Square
    near: Square | None
    """The star that it was meant for, if any."""

    @classmethod
    def on(cls, chart: StarChart, point: Point) -> "Click":
        star = chart.star_near(*point)
        return cls((round(point[0]), round(point[1])), star.at if star else None)

    @property
    def star(self) -> Square:
        if not self.near:
            raise Illegal(f"There is no star at {square_text(self.square)}.")
        return self.near


def _dropdown(label: str, options: object, **more: object) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, layout={"width": "auto"}, **more)


class LookTool:
    """The plainest tool, and the base of the others."""

    name = "Look"
    """On its button, and in the work folder's memory of the page."""
    hint = "Drag to pan, and turn the wheel to zoom. Click a star to rename it."
    edits: ClassVar[bool] = False
    pans: ClassVar[bool] = True
    drags_stars: ClassVar[bool] = False

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.first: Square | None = None
        """The first click of a pair."""
        self.options = look.row(*self.build_options(), flex_flow="row wrap")

    def build_options(self) -> list[ipywidgets.Widget]:
        return []

    def click(self, click: Click) -> None:
        self.editor.select(click.near)

    def drag(self, points: list[Point]) -> None:
        """Reached only by a drag that does not pan."""

    def refresh(self) -> None:
        """Called when the galaxy has changed."""

    def label(self, at: Square) -> str:
        return self.editor.galaxy.place(at).label


class MoveTool(LookTool):
    name = "Move"
    hint = "Drag a star to its new square, or click the star and then the square."
    edits, drags_stars = True, True

    def click(self, click: Click) -> None:
        if self.first is None:
            self.first = click.star
            self.editor.select(self.first)
            self.editor.say(f"Now click the square that {self.label(self.first)} is to move to.")
        else:
            start, self.first = self.first, None
            self._move(start, click.square)

    def drag(self, points: list[Point]) -> None:
        start, end = (Click.on(self.editor.chart, point) for point in (points[0], points[-1]))
        self._move(start.star, end.square)

    def _move(self, start: Square, end: Square) -> None:
        if start == end:
            self.editor.say(f"{self.label(start)} stays at {square_text(start)}. Zoom in for a short move.")
            return
        told = f"Moved {self.label(start)} from {square_text(start)} to {square_text(end)}."
        self.editor.change(star_edits.move(self.editor.galaxy, start, end), told, select=end)


class AddTool(LookTool):
    name = "Add"
    hint = "Click an empty square. The list holds the printed stars that are still to be placed."
    edits = True

    def build_options(self) -> list[ipywidgets.Widget]:
        self.which = _dropdown("Star", [])
        return [self.which]

    def refresh(self) -> None:
        options = [("Numbered, one sun", (PLAIN, 1)), ("Numbered, two suns", (PLAIN, 2))] + [
            (f"{row.name or row.group} ({row.kind})", (row, row.fewest_suns))
            for row in star_edits.unplaced(self.editor.galaxy)
        ]
        if tuple(options) != tuple(self.which.options):
            # Once a named star is placed, the next one slides into its place in the list.
            index = self.which.index or 0
            self.which.options = options
            self.which.index = index if index < len(options) else 0

    def click(self, click: Click) -> None:
        at = click.square
        galaxy = star_edits.add(self.editor.galaxy, at, *self.which.value)
        self.editor.change(galaxy, f"Added {galaxy.place(at).label} at {square_text(at)}.", select=at)


class DeleteTool(LookTool):
    name = "Delete"
    hint = "Click a star to delete it."
    edits = True

    def click(self, click: Click) -> None:
        at = click.star
        told = f"Deleted {self.label(at)} at {square_text(at)}."
        self.editor.change(star_edits.delete(self.editor.galaxy, at), told)


class SwapTool(LookTool):
    name = "Swap"
    hint = "Click two stars. Each takes the other's name, suns and worth."
    edits = True

    def click(self, click: Click) -> None:
        at = click.star
        if self.first is None:
            self.first = at
            self.editor.select(at)
            self.editor.say(f"Now click the star to swap with {self.label(at)}.")
            return
        first, self.first = self.first, None
        told = f"Swapped {self.label(first)} and {self.label(at)}."
        self.editor.change(star_edits.swap(self.editor.galaxy, first, at), told, select=at)


class PaintTool(LookTool):
    name = "Paint"
    hint = "Click or drag. Paint joins a like zone that it touches."
    edits, pans = True, False

    def kinds(self) -> list[tuple[str, object]]:
        domains = [(f"{group} domain", (ZoneKind.DOMAIN, group)) for group in GROUPS]
        return [*((label, (kind, None)) for label, kind in _KINDS), *domains]

    def build_options(self) -> list[ipywidgets.Widget]:
        self.kind = _dropdown("Zone", self.kinds())
        self.brush = _dropdown("Brush", [1, 3, 5, 7, 11], value=3)
        self.mirrored = ipywidgets.Checkbox(
            value=True, description="Keep the symmetry of rule 2.4", indent=False, layout={"width": "auto"}
        )
        return [self.kind, self.brush, self.mirrored]

    def click(self, click: Click) -> None:
        self.drag([click.square])

    def drag(self, points: list[Point]) -> None:
        kind, group = self.kind.value
        squares = zone_edits.stroke(points, self.brush.value)
        galaxy = zone_edits.paint(self.editor.galaxy, kind, squares, group, mirrored=self.mirrored.value)
        zone = galaxy.zones[-1]
        self.editor.change(galaxy, f"Painted {zone.name or zone.kind}: {len(zone.squares)} squares in all.")


class EraseTool(PaintTool):
    name = "Erase"
    hint = "Click or drag over a zone."

    def kinds(self) -> list[tuple[str, object]]:
        return [("Every kind", None), *_KINDS, ("Domain", ZoneKind.DOMAIN)]

    def drag(self, points: list[Point]) -> None:
        before, squares = self.editor.galaxy, zone_edits.stroke(points, self.brush.value)
        after = zone_edits.erase(before, squares, self.kind.value, mirrored=self.mirrored.value)
        gone = sum(len(zone.squares) for zone in before.zones) - sum(
            len(zone.squares) for zone in after.zones
        )
        self.editor.change(after, f"Squares erased: {gone}.")


class DomainTool(LookTool):
    name = "Domain"
    hint = "Click the middle of the domain. Android's goes to the centre; trim it with Erase."
    edits = True

    def build_options(self) -> list[ipywidgets.Widget]:
        self.group = _dropdown("Group", [(group.value, group) for group in GROUPS])
        self.upright = _dropdown("Shape", [("20 wide, 10 high", False), ("10 wide, 20 high", True)])
        return [self.group, self.upright]

    def click(self, click: Click) -> None:
        group: Side = self.group.value
        galaxy = zone_edits.place_domain(self.editor.galaxy, group, click.square, upright=self.upright.value)
        self.editor.change(galaxy, f"Placed the {group} domain.")


class RouteTool(LookTool):
    name = "Route"
    hint = "Click two stars or squares."

    def build_options(self) -> list[ipywidgets.Widget]:
        self.ends: tuple[Square, Square] | None = None
        self.speed = self.editor.watch(_dropdown("Speed", range(1, 21), value=5), lambda _: self._measure())
        return [self.speed]

    def click(self, click: Click) -> None:
        at = click.near or click.square
        if self.first is None:
            self.first, self.ends = at, None
            self.editor.chart.mark([at])
            self.editor.say(f"From {square_text(at)}. Now click where the route ends.")
        else:
            self.ends = (self.first, at)
            self.first = None
            self._measure()

    def _measure(self) -> None:
        if not self.ends:
            return
        way, speed = passage(self.editor.view, *self.ends), self.speed.value
        weeks = weeks_needed(way.cost, speed)
        warning = f" It crosses: {', '.join(way.crosses)}." if way.crosses else ""
        self.editor.chart.mark(self.ends, way.squares)
        self.editor.say(
            f"From {' to '.join(map(square_text, self.ends))}: {way.cost} points, "
            f"{counted(weeks, 'week')} at speed {speed}.{warning}"
        )


TOOLS = (LookTool, MoveTool, AddTool, DeleteTool, SwapTool, PaintTool, EraseTool, DomainTool, RouteTool)
